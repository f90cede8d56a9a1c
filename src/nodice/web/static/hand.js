// The GM's hand: one click for one roll, and a suggested pick for several.

import { fieldsOf, fill, wholeNumber } from "./fields.js";
import { showTotals } from "./forecast.js";
import { cardsOf, confirmButton, kinds, namesOf } from "./picker.js";
import { followPreset, forgetPreset, isChosen } from "./presets.js";

const counts = new WeakMap();

function isContest(form) {
  return form.elements.kind.value.startsWith("contest");
}

function needed(form) {
  const { count, mode } = fieldsOf(form);
  const rolls = isContest(form) ? 1 : Math.max(1, wholeNumber(count) ?? 1);
  return rolls * (mode === "normal" ? 1 : 2);
}

/** Evenly spread over the sorted hand, so that a group rolls as well as the hand is good. */
function suggestion(cards, count) {
  return Array.from(
    { length: count },
    (_, i) => cards[Math.floor(((i + 0.5) * cards.length) / count)],
  );
}

function showFoesRoll(form) {
  const select = form.querySelector("[data-fills]");
  const chosen = [...form.querySelectorAll("[data-fill]")].find((each) => isChosen(form, each));
  if (select) select.selectedIndex = chosen?.index ?? 0;
}

kinds.hand = {
  most: (form) => Math.min(needed(form), cardsOf(form).length),
  atOnce: (form) => needed(form) === 1,

  show(form, wanted) {
    followPreset(form, form.querySelector("[data-preset]"));
    showFoesRoll(form);
    const fields = fieldsOf(form);
    showTotals(form, fields);
    const [all, most, cards] = [needed(form), this.most(form), cardsOf(form)];
    const atOnce = this.atOnce(form);
    let picked = atOnce ? [] : wanted;
    if (counts.get(form) !== all && !atOnce) {
      const forced = most === cards.length;
      picked = forced || wholeNumber(fields.count) > 1 ? suggestion(cards, most) : [];
    }
    counts.set(form, all);

    const blind = all - most;
    const button = confirmButton(form);
    button.hidden = atOnce && !blind;
    button.disabled = picked.length < most;
    button.textContent = button.disabled
      ? `Pick ${most - picked.length} more`
      : `Play ${[most && `these ${most}`, blind && `${blind} blind`].filter(Boolean).join(" and ")}`;
    return picked;
  },

  action(form, picked) {
    const fields = fieldsOf(form);
    const cards = namesOf(picked);
    if (!isContest(form)) return { type: "gm_play", ...fields, cards };
    const { kind, mode, modifier, label } = fields;
    return { type: "contest", player: kind.split(" ")[1], cards, mode, modifier, label };
  },

  // The modifier and the target stay, as a monster often rolls the same thing twice.
  done(form) {
    fill(form, { mode: "normal", count: "", ...(isContest(form) && { kind: "check" }) });
    forgetPreset(form);
  },
};
