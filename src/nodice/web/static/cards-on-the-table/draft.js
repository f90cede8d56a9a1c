// A half-made roll. It is one object, all of it is in view, and it belongs to one `moment`: when
// that has passed, it is dropped whole, with the cards that were picked for it.

import { fill, signed, wholeNumber } from "../fields.js";
import { _, listed } from "../messages.js";
import { on } from "../notice.js";
import { amend } from "../patch.js";
import { exactly, readModifier } from "./forecast.js";

const drafts = new WeakMap();

export function blank(fields) {
  return {
    kind: "check",
    mode: "normal",
    modifier: "",
    target: "",
    shortcut: null,
    victims: [],
    ...fields,
  };
}

export function draftOf(form) {
  return drafts.get(form);
}

export function setDraft(form, draft) {
  drafts.set(form, draft);
  return draft;
}

/** Have the picker draw the form again. */
export function changed(form) {
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The JSON that the server has put in a data attribute. */
export function data(element, name) {
  return JSON.parse(element?.dataset[name] ?? "null");
}

/** The shortcut of this name in the kit of `owner`. */
export function shortcutIn(form, owner, name) {
  const kit = [...form.querySelectorAll("[data-kit]")].find((each) => each.dataset.kit === owner);
  const chips = [...(kit?.querySelectorAll("[data-shortcut]") ?? [])];
  return chips.map((chip) => data(chip, "shortcut")).find((each) => each.name === name) ?? null;
}

export function withShortcut(shortcut) {
  const kind = shortcut.kind === "effect" ? "check" : shortcut.kind;
  return { shortcut, kind, modifier: shortcut.modifier };
}

/** The attack that was made last, as far as its weapon is still there. */
export function aimed(form, owner, aim) {
  const shortcut = aim && shortcutIn(form, owner, aim.shortcut);
  if (shortcut?.kind !== "attack") return {};
  return { ...withShortcut(shortcut), victims: aim.against ? [aim.against] : [] };
}

export function isEffect(draft) {
  return draft.shortcut?.kind === "effect";
}

/** Whether the draft's shortcut has been changed or taken away since it was chosen. */
export function isOutdated(form, owner, { shortcut }) {
  if (shortcut === null) return false;
  return JSON.stringify(shortcutIn(form, owner, shortcut.name)) !== JSON.stringify(shortcut);
}

function candidatesIn(form) {
  return [...form.querySelectorAll("[data-victim]")].map((chip) => data(chip, "victim"));
}

function mayAimAt(victim, draft) {
  if (isEffect(draft)) return true;
  const itself = victim.leads && (victim.of || victim.id) === draft.attacker;
  return draft.kind === "attack" && !victim.group && !draft.fixed && !itself;
}

/** Those whom the draft is aimed at. One who has fallen or gone is dropped, never replaced. */
function victimsOf(form, draft) {
  if (draft.victims.length === 0) return [];
  return candidatesIn(form).filter(
    (each) => draft.victims.includes(each.id) && mayAimAt(each, draft),
  );
}

/** What the roll has to beat, as far as its roller may know. */
export function goalOf(form, draft) {
  const [victim] = victimsOf(form, draft);
  if (victim) return { hits: victim.hits, misses: victim.misses };
  return exactly(wholeNumber(draft.target));
}

/** `Longsword on Goblin 2`. */
export function titleOf(form, draft, otherwise) {
  const attack = draft.shortcut?.title ?? otherwise;
  const names = victimsOf(form, draft).map((victim) => victim.name);
  return names.length > 0 ? _("{attack} on {victim}", { attack, victim: listed(names) }) : attack;
}

/** Make the chips and boxes say what the draft holds. `owner` is whose shortcuts are at hand. */
export function showDraft(form, draft, owner) {
  draft.victims = victimsOf(form, draft).map((victim) => victim.id);
  for (const kit of form.querySelectorAll("[data-kit]")) {
    amend(kit, { hidden: kit.dataset.kit !== owner });
  }
  for (const chip of form.querySelectorAll("[data-shortcut]")) {
    press(chip, !chip.parentElement.hidden && data(chip, "shortcut").name === draft.shortcut?.name);
  }
  const row = form.querySelector(".victims");
  const chips = [...row.querySelectorAll("[data-victim]")];
  for (const chip of chips) {
    const victim = data(chip, "victim");
    amend(chip, { hidden: !mayAimAt(victim, draft) });
    press(chip, draft.victims.includes(victim.id) || draft.victims.includes(victim.of));
  }
  amend(row, { hidden: chips.every((chip) => chip.hidden) });
  form.classList.toggle("casting", isEffect(draft));
  if (draft.victims.length > 0) draft.target = "";
  const changes = Object.entries(draft).filter(([name, value]) => {
    return typeof value === "string" && form.elements[name]?.value !== value;
  });
  fill(form, Object.fromEntries(changes));
}

/** A chip that the draft holds is brought into view in its row. */
function press(chip, pressed) {
  if (chip.ariaPressed === String(pressed)) return;
  chip.ariaPressed = pressed;
  const row = chip.closest(".scroll");
  if (!pressed || !row) return;
  const [own, all] = [chip.getBoundingClientRect(), row.getBoundingClientRect()];
  if (own.left < all.left || own.right > all.right) row.scrollLeft += own.left - all.left - 24;
}

/** The fields of `play` and `gm_play`. */
export function fieldsFor(draft) {
  const { modifier, dice } = readModifier(draft.modifier);
  const attack = draft.shortcut?.kind === "attack";
  return {
    kind: draft.kind,
    mode: draft.mode,
    modifier,
    bonus_dice: dice || undefined,
    target: draft.target.trim() || undefined,
    against: draft.victims[0],
    shortcut: attack && draft.kind !== "attack" ? undefined : draft.shortcut?.name,
  };
}

export function effectFor(draft) {
  return { type: "use_effect", shortcut: draft.shortcut.name, targets: draft.victims };
}

export function castWords(draft) {
  return _("Use {effect}", { effect: draft.shortcut.title });
}

function toggled(form, victims, { id, of }) {
  const all = candidatesIn(form);
  const members = (group) => all.filter((each) => each.of === group).map((each) => each.id);
  if (victims.includes(id)) return victims.filter((other) => other !== id);
  if (!victims.includes(of)) return [...victims.filter((v) => !members(id).includes(v)), id];
  // One is let off from a group that was chosen whole.
  return [...victims.filter((other) => other !== of), ...members(of).filter((v) => v !== id)];
}

on("click", "[data-victim]", (chip) => {
  const [draft, victim] = [draftOf(chip.form), data(chip, "victim")];
  if (isEffect(draft)) draft.victims = toggled(chip.form, draft.victims, victim);
  else draft.victims = draft.victims.includes(victim.id) ? [] : [victim.id];
  draft.untouched = null;
  changed(chip.form);
});

on("click", "[data-nudge]", (button) => {
  const draft = draftOf(button.form);
  const { modifier, dice } = readModifier(draft.modifier);
  const rest = dice && !dice.startsWith("-") ? `+${dice}` : dice;
  draft.modifier = signed(modifier + Number(button.dataset.nudge)) + rest;
  draft.untouched = null;
  changed(button.form);
});

/** Hear of what is typed or chosen in the form `id` before the picker does, which would undo it. */
export function onEdit(id, handle) {
  const hear = ({ target }) => {
    if (target.form?.id === id && target.name) handle(target.form, target.name, target.value);
  };
  document.addEventListener("input", hear, { capture: true });
}
