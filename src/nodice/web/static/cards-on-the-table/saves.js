// The saves of several foes at once: a card for each by name, which the GM can still swap.

import { _ } from "../messages.js";
import { on } from "../notice.js";
import { amend } from "../patch.js";
import { changed, draftOf } from "./draft.js";
import { badge, exactly, forecast } from "./forecast.js";

/** Evenly spread over the sorted hand, so that a group rolls as well as the hand is good. */
export function suggestion(cards, count) {
  const place = (index) => Math.floor(((index + 0.5) * cards.length) / count);
  return Array.from({ length: count }, (_each, index) => cards[place(index)]);
}

export function termsOf(debtor) {
  return { kind: "save", modifier: debtor.modifier, goal: exactly(debtor.target) };
}

/** The name of a card for each debtor, or null for one who draws blind. */
export function dealt(draft, cards) {
  const hand = cards.map((card) => card.dataset.card);
  if (draft.hand?.join() !== hand.join()) {
    const suggested = suggestion(hand, Math.min(hand.length, draft.debtors.length));
    const slots = draft.debtors.map((_debtor, place) => suggested[place] ?? null);
    Object.assign(draft, { hand, slots, slot: 0 });
  }
  return draft.slots;
}

export function showSaves(row, draft, cards) {
  const debtors = draft.slots ? draft.debtors : [];
  amend(row, { hidden: debtors.length === 0 });
  while (row.children.length > debtors.length) row.lastChild.remove();
  debtors.forEach((debtor, place) => {
    const chip = row.children[place] ?? row.appendChild(newChip(place));
    const card = cards.find((each) => each.dataset.card === draft.slots[place]);
    const ahead = card && forecast(Number(card.dataset.natural), termsOf(debtor));
    const [name, outlook] = chip.children;
    name.textContent = debtor.name;
    outlook.textContent = ahead ? badge(ahead) || String(ahead.total) : _("blind");
    outlook.dataset.verdict = ahead?.verdict ?? "";
    chip.setAttribute("aria-pressed", place === draft.slot);
  });
}

function newChip(place) {
  const chip = Object.assign(document.createElement("button"), { type: "button" });
  chip.dataset.slot = place;
  chip.append(document.createElement("bdi"), document.createElement("small"));
  return chip;
}

/** Those who draw blind go last, as the server deals the named cards first. */
export function savesFor({ debtors, slots }) {
  const named = debtors.filter((_debtor, place) => slots[place]);
  const blind = debtors.filter((_debtor, place) => !slots[place]);
  return { combatants: [...named, ...blind].map(({ id }) => id), cards: slots.filter(Boolean) };
}

on("click", "[data-slot]", (chip) => {
  draftOf(chip.form).slot = Number(chip.dataset.slot);
  changed(chip.form);
});

// The card goes to the chosen name, and whoever had it gets the other in exchange.
on("click", "#hand [data-card]", ({ form, dataset: { card } }) => {
  const draft = draftOf(form);
  if (!draft.slots) return;
  const { slots, slot } = draft;
  if (slots.includes(card)) slots[slots.indexOf(card)] = slots[slot];
  slots[slot] = card;
  draft.slot = (slot + 1) % slots.length;
  changed(form);
});
