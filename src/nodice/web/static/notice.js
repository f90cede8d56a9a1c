// Telling the user what went wrong, and keeping a second tap from doing a thing twice.

import { _ } from "./messages.js";

const SHOWN_FOR = 8000;
const underWay = new WeakMap();
let timer;

export function tell(text) {
  clearTimeout(timer);
  for (const notice of document.querySelectorAll(".notice")) notice.textContent = "";
  // Behind a modal dialog, a message would be neither seen nor spoken.
  const place = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  place.querySelector(":scope > .notice").textContent = text;
  if (text) timer = setTimeout(tell, SHOWN_FOR, "");
}

/** `checks.hours` is the control called `hours`, or one that has it as its `data-field`. */
function controlFor(field, near) {
  const form = near.form ?? near.closest("form");
  for (const name of [field, ...field.split(".").reverse()].map(CSS.escape)) {
    const named = `:is([name="${name}"], [data-field~="${name}"]):enabled:not([type=hidden])`;
    const control = form?.querySelector(named);
    if (control) return control;
  }
}

export function labelOf(box) {
  return box.getAttribute("aria-label") ?? box.labels[0]?.querySelector("span")?.textContent;
}

function pointAt(control) {
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(control);
  control.setAttribute("aria-invalid", "true");
  control.addEventListener("input", () => control.removeAttribute("aria-invalid"), { once: true });
  control.focus();
}

/** Say why something failed. A field that is to blame, in the form around `near`, is shown. */
export function explain(error, near = document.body) {
  if (error.code === "too_late") {
    return tell(_("The table moved on just before that arrived, so nothing was changed."));
  }
  const control = error.field && controlFor(error.field, near);
  if (!control) return tell(error.message);
  pointAt(control);
  const label = labelOf(control);
  if (!label) return tell(error.message);
  // The API quotes a field by its own name for it.
  const quoted = (text) => _("“{text}”", { text });
  const problem = error.message.replace(quoted(error.field), () => quoted(label));
  const named = problem.toLowerCase().includes(label.toLowerCase());
  tell(named ? problem : _("{label}: {problem}", { label, problem }));
}

/** Do `work` for a control, unless it is under way and nothing has been typed there since. */
export async function attempt(control, work) {
  if (underWay.has(control)) return;
  const question = control.dataset.confirm;
  if (question && !confirm(question)) return;
  underWay.set(control, work);
  control.setAttribute("data-waiting", "");
  tell("");
  try {
    await work();
  } catch (error) {
    explain(error, control);
  } finally {
    if (underWay.get(control) === work) underWay.delete(control);
    control.toggleAttribute("data-waiting", underWay.has(control));
  }
}

/** Let a form be sent again while it waits, once something new has been entered in it. */
export function acceptMore(form) {
  form.addEventListener("input", () => underWay.delete(form), { once: true });
}

/** Handle an event for the elements that match `selector`, now or after any patch. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (!element) return;
    if (type === "submit") event.preventDefault();
    const control = event.submitter ?? element;
    if (control.getAttribute("aria-disabled") !== "true") handle(element, event);
  });
}
