// A tick that decides who sees something changes only when its user changes it. No reload, patch or
// cleared form does. `ui.veil` makes one:
//
//   data-veil="key"       what it is remembered by, on this device and for this table
//   data-for-the-fight    it is cleared when the fight ends

import { tablePath } from "../api.js";
import { on } from "../notice.js";
import { amend } from "../patch.js";

const FIGHT = `veil for the fight ${tablePath}`;

function keyOf({ dataset }) {
  return `${"forTheFight" in dataset ? FIGHT : `veil ${tablePath}`} ${dataset.veil}`;
}

function isOn(tick) {
  return localStorage.getItem(keyOf(tick)) === "true";
}

/** A tick that is disabled belongs to the script that has disabled it. */
function restore() {
  for (const tick of document.querySelectorAll("[data-veil]:enabled")) {
    amend(tick, { checked: isOn(tick) });
  }
}

// Before any other script hears of it and draws the form anew.
addEventListener(
  "input",
  ({ target }) => {
    if (target.matches("[data-veil]")) localStorage.setItem(keyOf(target), target.checked);
  },
  { capture: true },
);

on("reset", "form", () => queueMicrotask(restore));
addEventListener("storage", restore);
document.body.addEventListener("shown", restore);
document.body.addEventListener("heard", ({ detail: events }) => {
  if (!events.some(({ type }) => type === "combat_ended")) return;
  const ending = Object.keys(localStorage).filter((key) => key.startsWith(FIGHT));
  for (const key of ending) localStorage.removeItem(key);
  restore();
});
