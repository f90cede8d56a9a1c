// A combatant's hit points and pools, put right by hand.

import { act } from "../api.js";
import { wholeNumber } from "../fields.js";
import { attempt, explain, on } from "../notice.js";

const wasChanged = (box) => box.value !== box.defaultValue;

on("submit", "#hit-points", (form) =>
  attempt(form, async () => {
    const boxes = [...form.querySelectorAll("[data-member]")].filter(wasChanged);
    const wanted = boxes.map((box) => [box, wholeNumber(box.value)]);
    const { hp } = form.elements;
    if (wasChanged(hp)) {
      const maximum = hp.value.trim() ? { hp: hp.value } : { clear: ["hp"] };
      await act({ type: "edit_combatant", combatant: form.dataset.combatant, ...maximum });
    }
    // Only now, as a new maximum moves the hit points with it.
    for (const [box, value] of wanted) {
      const amount = value - Number(box.defaultValue);
      if (amount) await act({ type: "change_hp", combatant: box.dataset.member, amount });
    }
    form.reset();
  }),
);

on("change", "[data-pool]", (select) => {
  const { combatant } = select.closest("[data-combatant]").dataset;
  const action = { type: "set_pool", combatant, pool: select.dataset.pool, left: select.value };
  act(action).catch(explain);
});
