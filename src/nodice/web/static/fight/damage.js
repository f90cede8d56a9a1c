// Damage that waits: it is rolled as it stands, or with other numbers.

import { act } from "../api.js";
import { fieldsOf, wholeNumber } from "../fields.js";
import { attempt, on } from "../notice.js";

on("submit", "[data-blow]", (form, { submitter }) => {
  const { amount, ...rest } = fieldsOf(form);
  const damage = wholeNumber(amount) === null ? { dice: amount } : { amount };
  const hold = submitter?.name === "hold";
  attempt(form, async () => {
    await act({ type: "roll_damage", blow: form.dataset.blow, hold, ...damage, ...rest });
    form.reset();
  });
});

// Damage that comes to need its form unfolds once. Whoever folds it again is left in peace.
const unfolded = new WeakSet();
document.body.addEventListener("shown", () => {
  for (const blow of document.querySelectorAll(".blow[data-unfold]")) {
    blow.open ||= !unfolded.has(blow);
    unfolded.add(blow);
  }
});
