// The form for an effect of the GM's own.

import { act } from "../api.js";
import { split, wholeNumber } from "../fields.js";
import { attempt, on } from "../notice.js";
import { open } from "../table/folds.js";

/** By a box's name, the fields that it stands for. */
const BOXES = {
  to: ({ value }) => ({ to: split(value, ",") }),
  does: ({ value }) =>
    value.endsWith("advantage")
      ? { mode: value, result: null }
      : { mode: "normal", result: value || null },
  adds: ({ value }) => ({
    add: wholeNumber(value) ?? 0,
    dice: (wholeNumber(value) === null && value.trim()) || null,
  }),
  name: ({ value }) => ({ name: value }),
  resists: ({ value }) => ({ resists: split(value, ",") }),
  immune: ({ value }) => ({ immune: split(value, ",") }),
  heals: ({ value }) => ({ heals: Boolean(value.trim()), level: value.trim() || null }),
  hurts: ({ value }) => ({ hurts: value.trim() ? { dice: value } : null }),
  hurts_at: ({ value }) => ({ hurts_at: value }),
  at_zero: ({ checked }) => ({ at_zero: checked ? "down" : null }),
  rounds: ({ value }) => ({ rounds: value.trim() || null }),
  note: ({ value }) => ({ note: value }),
  once: ({ checked }) => ({ once: checked }),
};

function wasChanged(box) {
  if (box.matches("select")) return box.value !== (box.querySelector("[selected]")?.value ?? "");
  return box.type === "checkbox"
    ? box.checked !== box.defaultChecked
    : box.value !== box.defaultValue;
}

/** What the element has kept, with those of its own boxes that were changed. */
function edited(element) {
  const boxes = [...element.querySelectorAll("[name]")];
  const changed = boxes.filter((box) => box.closest("[data-kept]") === element && wasChanged(box));
  const fields = changed.map((box) => BOXES[box.name](box));
  return Object.assign(JSON.parse(element.dataset.kept), ...fields);
}

on("submit", "#effect-form", (form) =>
  attempt(form, async () => {
    const lines = [...form.querySelectorAll(".change")].map(edited);
    const changes = lines.filter(({ to }) => to.length > 0);
    const was = JSON.parse(form.dataset.kept).name;
    const { events } = await act({ type: "define_effect", ...edited(form), changes });
    const { name } = events[0];
    if (was && was.toLowerCase() !== name.toLowerCase()) {
      await act({ type: "forget_effect", name: was });
    }
    form.reset();
    open("effects-dialog", name);
  }),
);

// A line that changes nothing yet shows no more than its first box.
function show() {
  for (const line of document.querySelectorAll("#effect-form .change")) {
    line.classList.toggle("blank", !line.querySelector("select").value);
  }
}

on("change", "#effect-form", show);
document.body.addEventListener("shown", show);
