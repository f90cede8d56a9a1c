// The half-made decision. The server works out all that follows from it, and draws that. Here it is
// only kept, so that it outlasts a lost connection or a reload, and changed:
//
//   data-draft="{…}"   a button that changes these fields of the draft
//   data-act="{…}"     a button that takes this action, which ends the draft
//   data-who           a list of the creatures to act for
//   .closes            its buttons close the sheet that they are in

import { act, aimedAt, tablePath } from "../api.js";
import { _ } from "../messages.js";
import { attempt, explain, on } from "../notice.js";
import { amend } from "../patch.js";

const RECENT = `recent ${tablePath}`;
const KEPT = `draft ${tablePath}`;
const MOST_RECENT = 12;
const PATIENCE = 4000;
const TAKES_A_SECRET = ["gm_play", "contest", "make_roll"];

let send = () => {};
let draft = JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
let sent = 0;
let answered = 0;
let drawn = 0;
let taps = Promise.resolve();
let queued = 0;

// It is kept again once the server has taken it, so one that is refused ends with a reload.
sessionStorage.removeItem(KEPT);

const form = () => document.getElementById("roll");
const recent = () => JSON.parse(localStorage.getItem(RECENT) ?? "[]");
const whole = () => ({ ...draft, number: sent, recent: recent() });

/** What the server has said of the decision on the screen. */
export function state() {
  const parts = [...document.querySelectorAll("#roll [data-state]")];
  return Object.assign({}, ...parts.map(({ dataset }) => JSON.parse(dataset.state)));
}

/** Whether what is drawn next follows from a change to the draft. */
export function isChanging() {
  return drawn < sent;
}

/** Whether the screen has yet to show a tap. */
export function isBehind() {
  return queued > 0 || isChanging();
}

export function draftForHello(sender) {
  send = sender;
  return whole();
}

export function hearDraft({ draft: number = answered }) {
  answered = number;
}

function showBusy() {
  if (isBehind()) form()?.setAttribute("aria-busy", "true");
  else form()?.removeAttribute("aria-busy");
}

/** Until the screen shows the draft as it is now. */
function caughtUp() {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, PATIENCE, new Error(_("Connection lost. Trying again…")));
    const check = () => {
      if (drawn < sent) return document.body.addEventListener("heard", check, { once: true });
      clearTimeout(timer);
      resolve();
    };
    check();
  });
}

/** Each tap means what its button does once the taps before it are on the screen. */
export function inTurn(work) {
  queued += 1;
  showBusy();
  const done = taps.then(caughtUp).then(work);
  taps = done
    .catch(() => {})
    .then(() => {
      queued -= 1;
      showBusy();
    });
  return done;
}

function replace(next) {
  draft = next;
  sent += 1;
  send({ draft: whole() });
  showBusy();
}

export function change(fields) {
  replace({ ...state().draft, ...fields });
}

async function insisting(action, seen) {
  try {
    await act(action, seen);
  } catch (error) {
    if (error.code !== "none_left") throw error;
    if (!confirm(`${error.message} ${_("Do it anyway?")}`)) return false;
    await act({ ...action, anyway: true });
  }
  return true;
}

/** Take an action of the centre's. A draft for another decision, which it had put off, stays. */
export async function take(action, choice, seen) {
  const { draft: shown, after } = state();
  const secretly = form().elements.secret?.checked && TAKES_A_SECRET.includes(action.type);
  if (!(await insisting(secretly && !action.as ? { ...action, secret: true } : action, seen))) {
    return false;
  }
  if (choice) {
    const latest = [...new Set([choice, ...recent()])].slice(0, MOST_RECENT);
    localStorage.setItem(RECENT, JSON.stringify(latest));
  }
  if (draft.about === shown.about) replace(after);
  else if (choice) replace(draft);
  return true;
}

export function press(button, seen = aimedAt()) {
  const about = state().draft?.about;
  const inSheet = button.closest("dialog");
  return inTurn(async () => {
    const { act: action, choice, draft: fields } = button.dataset;
    if (!button.isConnected || state().draft?.about !== about) return;
    if (button.closest(".closes") || action) inSheet?.close();
    if (fields) change(JSON.parse(fields));
    else if (action) await attempt(button, () => take(JSON.parse(action), choice, seen));
  }).catch(explain);
}

on("click", "[data-draft], [data-act]", (button) => {
  if (!("waiting" in button.dataset)) press(button);
});
on("click", ".closes [data-character]", (button) => button.closest("dialog").close());
on("change", "[data-who]", ({ value }) => inTurn(() => change({ who: value })).catch(explain));
on("input", "#roll [name]:not([data-veil])", (box) => {
  const { name, value } = box;
  const about = state().draft.about;
  inTurn(() => {
    const { draft: shown } = state();
    // Of keys that come faster than answers, only the last is sent.
    if (shown.about !== about || box.value !== value) return;
    change({ typed: { ...shown.typed, [name]: value } });
  }).catch(explain);
});

function showDraft() {
  const typed = state().draft?.typed ?? {};
  for (const box of form()?.querySelectorAll(".fields [name]") ?? []) {
    const value = typed[box.name] ?? "";
    // The server tidies what it is sent, which is no reason to move the caret.
    if (box.value.trim() !== value) box.value = value;
    if (box.selectedIndex < 0) box.selectedIndex = 0;
  }
}

document.body.addEventListener("shown", () => {
  for (const button of document.querySelectorAll(".option")) {
    amend(button, { ariaPressed: button.dataset.pressed ?? null });
  }
  if (answered === sent && queued === 0) showDraft();
});

document.body.addEventListener("heard", () => {
  drawn = answered;
  if (!isBehind() && state().lapsed) replace(state().after);
  sessionStorage.setItem(KEPT, JSON.stringify(draft));
  showBusy();
});
