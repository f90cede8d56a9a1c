// A roll in Cards on the Table: what each card would give, and the GM's calls and shortcuts.

import { fieldsOf, fill, signed, wholeNumber } from "./fields.js";
import { on } from "./notice.js";
import { cardsOf, confirmButton, kinds } from "./picker.js";

const BLANK = { label: "", kind: "check", modifier: "", target: "", mode: "normal" };

const presets = new WeakMap();
const suggestions = new WeakMap();

/** What a number card would come to. The server decides; this only looks ahead. */
function forecast(card, fields) {
  const natural = Number(card.dataset.natural);
  const total = natural + (wholeNumber(fields.modifier) ?? 0);
  const target = fields.kind === "death_save" ? 10 : wholeNumber(fields.target);
  const special = ["attack", "death_save"].includes(fields.kind) && [1, 20].includes(natural);
  const judged = target !== null && fields.kind !== "initiative";
  return {
    natural,
    total,
    target,
    succeeds: special ? natural > 1 : judged ? total >= target : null,
  };
}

export function showTotals(form, fields) {
  for (const card of cardsOf(form).filter((each) => each.dataset.natural)) {
    const { natural, total, succeeds } = forecast(card, fields);
    const mark = succeeds === null ? "" : succeeds ? "✓ " : "✗ ";
    const badge = card.querySelector(".badge");
    badge.textContent = mark ? mark + total : total === natural ? "" : `= ${total}`;
    badge.dataset.succeeds = succeeds;
  }
}

function preview(picked, fields) {
  const rank = (card) => Number(card.dataset.natural ?? card.dataset.precedence);
  const sign = fields.mode === "disadvantage" ? 1 : -1;
  const [card] = [...picked].sort((one, other) => sign * (rank(one) - rank(other)));
  if (card.dataset.says) return card.dataset.says;
  const { natural, total, target, succeeds } = forecast(card, fields);
  const sum =
    total === natural
      ? `Rolls ${total}`
      : `${natural} ${total < natural ? "−" : "+"} ${Math.abs(total - natural)} = ${total}`;
  if (succeeds === null) return sum;
  return `${sum}${target === null ? "" : ` against ${target}`}: ${succeeds ? "success" : "failure"}`;
}

/** Fill in a roll that is being waited for, once, and clear it again when the wait is over. */
export function applyPreset(form, preset, blank = BLANK) {
  const [wanted, applied] = [preset?.dataset.preset, presets.get(form)];
  if (wanted === applied) return false;
  presets.set(form, wanted);
  const old = Object.keys(JSON.parse(applied ?? "{}"));
  fill(form, Object.fromEntries(old.map((name) => [name, blank[name]])));
  fill(form, JSON.parse(wanted ?? "{}"));
  return true;
}

/** For the GM, follow whose roll is wanted, but never while a card is picked. */
function player(form, picked) {
  const { as } = form.elements;
  const { suggest } = form.dataset;
  if (as && !picked.length && suggest !== suggestions.get(form)) {
    suggestions.set(form, suggest);
    if (suggest) as.value = suggest;
  }
  return (element) => !as || element.dataset.for === as.value;
}

function showShortcuts(form, isTheirs, called) {
  for (const chip of form.querySelectorAll("button[data-fill]")) {
    const { label, modifier } = JSON.parse(chip.dataset.fill);
    const chosen =
      isTheirs(chip) && label.toLowerCase() === form.elements.label.value.toLowerCase();
    if (chosen && called) fill(form, { modifier: signed(modifier) });
    chip.hidden = !isTheirs(chip);
    chip.setAttribute("aria-pressed", chosen);
  }
}

kinds.roll = {
  most: (form) => JSON.parse(form.dataset.picks)[form.elements.mode.value],

  show(form, picked) {
    const isTheirs = player(form, picked);
    const call = [...form.querySelectorAll("[data-preset]")].find(isTheirs);
    showShortcuts(form, isTheirs, applyPreset(form, call));
    const fields = fieldsOf(form);
    showTotals(form, fields);

    const missing = this.most(form) - picked.length;
    const blind = fields.mode === "disadvantage" && this.most(form) === 1;
    const names = picked.map((card) => card.dataset.name).join(" and ");
    const button = confirmButton(form);
    const [what, outlook] = button.children;
    button.disabled = missing > 0;
    button.classList.toggle("asked", Boolean(call));
    what.textContent = missing
      ? `Play ${this.most(form) > 1 ? "two cards" : "a card"}`
      : `Play ${names}`;
    outlook.textContent = missing
      ? (call?.dataset.ask ?? `Tap ${picked.length ? "one more" : "to see what it does"}`)
      : preview(picked, fields) + (blind ? ", unless the deck's card is lower" : "");
  },

  action: (form, picked) => ({
    type: "play",
    ...fieldsOf(form),
    cards: picked.map((card) => card.dataset.card),
  }),

  done: (form) => fill(form, BLANK),
};

export function useShortcut(form, shortcut) {
  fill(form, { ...shortcut, modifier: shortcut.label && signed(shortcut.modifier) });
}

on("click", "button[data-fill]", (chip) => {
  const shortcut = JSON.parse(chip.dataset.fill);
  if (chip.getAttribute("aria-pressed") === "true") Object.assign(shortcut, { label: "" });
  // A roll of another kind would not answer the GM's call.
  if (presets.get(chip.form) && shortcut.kind !== "attack")
    shortcut.kind = chip.form.elements.kind.value;
  useShortcut(chip.form, shortcut);
  chip.dispatchEvent(new Event("input", { bubbles: true }));
});

// A roll's label belongs to the shortcut or the call that gave its kind.
on("change", "[data-picker] [name=kind]", ({ form }) => {
  fill(form, { label: "", combatant: "" });
  form.dispatchEvent(new Event("input", { bubbles: true }));
});
