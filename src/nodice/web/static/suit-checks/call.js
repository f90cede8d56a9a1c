// The GM calls for a check on one player, or on several in turn.

import { act } from "../api.js";
import { fieldsOf } from "../fields.js";
import { _ } from "../messages.js";
import { attempt, on, tell } from "../notice.js";

on("click", "#call-check [data-everyone]", ({ form }) => {
  const boxes = [...form.querySelectorAll("[name=players]")];
  const all = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = !all;
});

on("submit", "#call-check", (form, { submitter }) => {
  const { players, difficulty } = fieldsOf(form);
  const [player, ...then] = players;
  if (!player) return tell(_("Pick who makes the check first."));
  attempt(form, () =>
    act({ type: "call_check", player, then, difficulty, skill: submitter.value }),
  );
});
