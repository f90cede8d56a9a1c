// Telling the user what went wrong, and keeping a second tap from doing a thing twice.

const SHOWN_FOR = 8000;
const busy = new WeakSet();
let timer;

export function tell(text) {
  clearTimeout(timer);
  for (const notice of document.querySelectorAll(".notice")) notice.textContent = "";
  // Behind a modal dialog, a message would be neither seen nor spoken.
  const place = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  place.querySelector(":scope > .notice").textContent = text;
  if (text) timer = setTimeout(tell, SHOWN_FOR, "");
}

/** Do `work` for a control, unless its last work is still under way. */
export async function attempt(control, work) {
  if (busy.has(control)) return;
  const question = control.dataset.confirm;
  if (question && !confirm(question)) return;
  busy.add(control);
  tell("");
  try {
    await work();
  } catch (error) {
    tell(error.message);
  } finally {
    busy.delete(control);
  }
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
