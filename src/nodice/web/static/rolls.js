// A player's roll in Cards on the Table. The GM has the same form, with a choice of player.

import { fieldsOf, fill } from "./fields.js";
import { preview, showTotals } from "./forecast.js";
import { confirmButton, kinds, namesOf } from "./picker.js";
import { BLANK, followPreset, forgetPreset, isChosen } from "./presets.js";

const suggestions = new WeakMap();

/** Follow whose roll is wanted, but never while a card is picked. */
function suggestPlayer(form, picked) {
  const { suggest } = form.dataset;
  if (picked.length > 0 || suggest === suggestions.get(form)) return;
  suggestions.set(form, suggest);
  if (suggest) form.elements.as.value = suggest;
}

kinds.roll = {
  most: (form) => JSON.parse(form.dataset.picks)[form.elements.mode.value],

  show(form, picked) {
    suggestPlayer(form, picked);
    const isTheirs = (each) => !form.elements.as || each.dataset.for === form.elements.as.value;
    const call = [...form.querySelectorAll("[data-preset]")].find(isTheirs);
    followPreset(form, call);
    for (const chip of form.querySelectorAll("[data-fill]")) {
      chip.hidden = !isTheirs(chip);
      chip.setAttribute("aria-pressed", isChosen(form, chip));
    }
    const fields = fieldsOf(form);
    showTotals(form, fields);

    const most = this.most(form);
    const button = confirmButton(form);
    const [what, outlook] = button.children;
    button.disabled = picked.length !== most;
    button.classList.toggle("asked", Boolean(call));
    if (button.disabled) {
      what.textContent = most > 1 ? "Play two cards" : "Play a card";
      outlook.textContent =
        call?.dataset.ask ?? (picked.length > 0 ? "Tap one more" : "Tap to see what it does");
    } else {
      const blind = fields.mode === "disadvantage" && most === 1;
      what.textContent = `Play ${picked.map((card) => card.dataset.name).join(" and ")}`;
      outlook.textContent = preview(picked, fields) + (blind ? ", unless the deck's is lower" : "");
    }
  },

  action: (form, picked) => ({ type: "play", ...fieldsOf(form), cards: namesOf(picked) }),

  done(form) {
    fill(form, BLANK);
    forgetPreset(form);
  },
};
