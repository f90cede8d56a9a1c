// Plain buttons and forms, driven by their attributes:
//
//   data-do="{…}"        a button that takes this action
//   data-action="type"   a form, or one of its buttons, that takes an action with the form's fields
//   data-fields="a b"    a button that sends only these fields
//   data-combatant="id"  names the combatant for all that is inside
//   data-keep            a form that is not cleared afterwards
//   data-last            a form that first sends the others in its dialog that have text in them
//   data-stays           controls that keep their values when their form is cleared
//   data-confirm="…"     asks first
//   data-repeats         buttons for which a double click means twice, and all inside
//   data-open="id"       opens a dialog; data-about="…" tells the server what it is to show
//   data-close, data-step, data-copy: dialogs, steppers and links

import { act } from "./api.js";
import { fieldsOf, fill, signed, TYPED, wholeNumber } from "./fields.js";
import { _ } from "./messages.js";
import { acceptMore, attempt, explain, on, tell } from "./notice.js";
import { open } from "./table/folds.js";

function within(element) {
  return { combatant: element.closest("[data-combatant]")?.dataset.combatant };
}

function actionOf(form, button) {
  let fields = fieldsOf(form);
  const { action = form.dataset.action, fields: only } = button?.dataset ?? {};
  if (only) fields = Object.fromEntries(only.split(" ").map((name) => [name, fields[name]]));
  const { name, value, dataset } = button ?? {};
  if (name) fields[name] = "json" in dataset ? JSON.parse(value) : value;
  return { type: action, ...within(form), ...fields };
}

/**
 * Empty a form's boxes at once, so that the next line cannot be glued to this one, and `send` what
 * was in them. If that fails it is put back, ahead of any lines that have been typed since.
 */
export async function sendAndClear(form, send, boxes = form.querySelectorAll(TYPED)) {
  const sent = [...boxes].filter((box) => !box.defaultValue).map((box) => [box, box.value]);
  for (const [box] of sent) box.value = "";
  acceptMore(form);
  try {
    return await send();
  } catch (error) {
    for (const [box, text] of sent) {
      box.value = box.matches("textarea") ? `${text}\n${box.value}`.trim() : box.value || text;
    }
    throw error;
  }
}

async function sendTheOthers(last) {
  for (const form of last.closest("dialog").querySelectorAll("form[data-action]")) {
    const typed = [...form.querySelectorAll(TYPED)].some((box) => box.value !== box.defaultValue);
    const action = form !== last && typed && actionOf(form);
    if (action) await sendAndClear(form, () => act(action));
  }
}

function reset(form) {
  const staying = Object.entries(fieldsOf(form)).filter(([name]) => {
    return form.querySelector(`[name="${name}"]`)?.closest("[data-stays]");
  });
  form.reset();
  fill(form, Object.fromEntries(staying));
}

const DOUBLE_PRESS = 500;
/** What Enter last pressed, for as long as the user has done nothing else. */
let entered = null;

function forgetEnter({ key }) {
  if (key !== "Enter") entered = null;
}

for (const type of ["input", "pointerdown", "keydown"]) {
  addEventListener(type, forgetEnter, { capture: true });
}

/** Whether Enter comes again at once, or on a form that has been cleared since. */
function isEnteredAgain(button, { timeStamp: at }) {
  const last = entered?.button === button ? entered : null;
  const fields = JSON.stringify(button.form && fieldsOf(button.form));
  entered = { button, at, fields: last?.fields ?? fields };
  return last !== null && (at - last.at < DOUBLE_PRESS || fields !== last.fields);
}

// A second click, or a second Enter, would pass another turn or give another treasure.
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    const acts =
      button?.matches("[data-do], [data-act]") || (button?.type === "submit" && button.form);
    if (!acts || button.closest("[data-repeats]")) return;
    const byKey = event.detail === 0 && event.isTrusted;
    if (byKey ? !isEnteredAgain(button, event) : event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

on("click", "[data-do]", (button) => {
  attempt(button, () => act({ ...within(button), ...JSON.parse(button.dataset.do) }));
});

on("submit", "form[data-action]:not([data-picker])", (form, { submitter }) => {
  const action = actionOf(form, submitter);
  const send = () => act(action);
  if (submitter?.closest("[data-repeats]")) return send().catch((error) => explain(error, form));
  attempt(form, async () => {
    if ("last" in form.dataset) await sendTheOthers(form);
    const staying = "keep" in form.dataset || "close" in form.dataset;
    const sending = staying ? send() : sendAndClear(form, send);
    const left = JSON.stringify(fieldsOf(form));
    await sending;
    // What was entered while the answer was on its way is kept.
    if (!("keep" in form.dataset) && JSON.stringify(fieldsOf(form)) === left) reset(form);
    if ("close" in form.dataset) form.closest("dialog")?.close();
  });
});

on("click", "[data-open]", ({ dataset }) => open(dataset.open, dataset.about));
on("click", "button[data-close]", (button) => button.closest("dialog").close());
on("pointerdown", "dialog", (dialog, { target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  const dice = input.value.match(/[+−-]?\s*\d*[dw]\d.*/i)?.[0] ?? "";
  const number = wholeNumber(input.value.replace(dice, "")) ?? 0;
  input.value = signed(number + Number(button.dataset.step)) + dice.replace(/^(?=\w)/, "+");
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// The clipboard API is missing on plain HTTP.
on("click", "[data-copy]", (button) => {
  button.parentElement.querySelector("input").select();
  tell(document.execCommand("copy") ? _("Copied.") : _("Copy the selected link by hand."));
});
