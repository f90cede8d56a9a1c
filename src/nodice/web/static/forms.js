// Plain buttons and forms, driven by their attributes:
//
//   data-do="{…}"        a button that takes this action
//   data-action="type"   a form, or one of its buttons, that takes an action with the form's fields
//   data-fields="a b"    a button that sends only these fields
//   data-minus="a"       a button that sends this number as a loss
//   data-combatant="id"  names the combatant for all that is inside
//   data-keep            a form that is not cleared afterwards
//   data-confirm="…"     asks first
//   data-open, data-close, data-step, data-copy: dialogs, steppers and links

import { act } from "./api.js";
import { fieldsOf, signed, wholeNumber } from "./fields.js";
import { attempt, on, tell } from "./notice.js";

function within(element) {
  return { combatant: element.closest("[data-combatant]")?.dataset.combatant };
}

function actionOf(form, button) {
  let fields = fieldsOf(form);
  const { action = form.dataset.action, fields: only, minus } = button?.dataset ?? {};
  if (only) fields = Object.fromEntries(only.split(" ").map((name) => [name, fields[name]]));
  if (minus) fields[minus] = `-${fields[minus].replace(/^\s*[-−+]/, "")}`;
  if (button?.name) fields[button.name] = button.value;
  return { type: action, ...within(form), ...fields };
}

// The second click of a double click would pass another turn, or undo another action.
on("click", "[data-do]", (button, { detail: clicks }) => {
  if (clicks > 1) return;
  attempt(button, () => act({ ...within(button), ...JSON.parse(button.dataset.do) }));
});

on("submit", "form[data-action]:not([data-picker])", (form, { submitter }) =>
  attempt(form, async () => {
    const action = actionOf(form, submitter);
    const sent = JSON.stringify(fieldsOf(form));
    await act(action);
    // What was typed while the answer was on its way is kept.
    if (!("keep" in form.dataset) && JSON.stringify(fieldsOf(form)) === sent) form.reset();
    if ("close" in form.dataset) form.closest("dialog")?.close();
  }),
);

on("click", "[data-open]", (button) => document.getElementById(button.dataset.open).showModal());
on("click", "button[data-close]", (button) => button.closest("dialog").close());
on("pointerdown", "dialog", (dialog, { target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  input.value = signed((wholeNumber(input.value) ?? 0) + Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// The clipboard API is missing on plain HTTP.
on("click", "[data-copy]", (button) => {
  button.parentElement.querySelector("input").select();
  tell(document.execCommand("copy") ? "Copied." : "Copy the selected link by hand.");
});
