// What fills in a roll: a call that is waiting for it (data-preset), or a shortcut (data-fill).

import { fill, signed } from "./fields.js";
import { on } from "./notice.js";

export const BLANK = {
  label: "",
  kind: "check",
  modifier: "",
  target: "",
  mode: "normal",
  combatant: "",
};

const following = new WeakMap();

function filled(form, values) {
  const given = Object.entries(values).filter(([, value]) => value !== null);
  const shown = ([name, value]) => [name, name === "modifier" ? signed(value) : value];
  fill(form, Object.fromEntries(given.map(shown)));
}

/** Start afresh when the call or the player changes. A modifier typed by hand stays. */
export function followPreset(form, element) {
  const before = following.get(form);
  const now = { player: form.elements.as?.value, preset: element?.dataset.preset };
  if (before && before.player === now.player && before.preset === now.preset) return;
  following.set(form, now);
  const labelled = form.elements.label.value && (before || now.preset);
  if (before?.preset || labelled) fill(form, BLANK);
  filled(form, JSON.parse(now.preset ?? "{}"));
}

/** After a roll, a call that it did not answer fills in the next one. */
export function forgetPreset(form) {
  if (following.get(form)?.preset) fill(form, BLANK);
  following.delete(form);
}

function callOn(form) {
  return JSON.parse(following.get(form)?.preset ?? "null");
}

/** A roll of another kind does not answer the call, so the call's target is not its own. */
function changed(form) {
  const call = callOn(form);
  const { kind, target } = form.elements;
  if (call && call.kind !== kind.value) {
    fill(form, { combatant: "", ...(target.value === String(call.target) && { target: "" }) });
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

function use(form, shortcut) {
  if (shortcut) filled(form, shortcut);
  else fill(form, { label: "", modifier: "", kind: callOn(form)?.kind ?? BLANK.kind });
  changed(form);
}

on("click", "button[data-fill]", (chip) => {
  const shortcut = JSON.parse(chip.dataset.fill);
  // Whatever the GM called it, a save or a skill is meant as the answer.
  const called = callOn(chip.form)?.kind;
  if (["check", "save"].includes(called) && shortcut.kind !== "attack") shortcut.kind = called;
  use(chip.form, chip.getAttribute("aria-pressed") === "true" ? null : shortcut);
});

// On input, and before the picker hears of it, which would put the choice back.
document.addEventListener(
  "input",
  ({ target }) => {
    if (target.matches("[data-fills]")) {
      use(target.form, JSON.parse(target.selectedOptions[0].dataset.fill ?? "null"));
    } else if (target.matches("[data-picker] [name=kind]")) {
      fill(target.form, { label: "" });
      changed(target.form);
    }
  },
  { capture: true },
);

export function isChosen(form, shortcut) {
  const { label } = JSON.parse(shortcut.dataset.fill);
  return label.toLowerCase() === form.elements.label.value.toLowerCase();
}
