// Requests to the JSON API, in the page's language.

import { _, language } from "./messages.js";

const RETRY_WAITS = [300, 700, 1500, 3000, 5000, 5000];
const PATIENCE = 10_000;

export const tablePath = `/api/tables/${document.body.dataset.table}`;
export const pagePath = `/t/${document.body.dataset.table}`;

/** The server's no, in its own sentence. `field` is the field to correct, if there is one. */
class Refusal extends Error {
  constructor({ code, detail, field }) {
    super(detail);
    Object.assign(this, { code, field });
  }
}

class NoAnswer extends Error {
  message = _("The server did not answer. Check the connection, and look whether that counted.");
}

export function inLanguage(path) {
  const url = new URL(path, document.baseURI);
  if (language !== "en") url.searchParams.set("lang", language);
  return url;
}

export async function request(method, path, body, options = {}) {
  const raw = body === undefined || body instanceof Blob;
  const sent = { ...options, method, body: raw ? body : JSON.stringify(body) };
  const response = await fetch(inLanguage(path), sent).catch(() => null);
  const answer = response?.status === 204 ? {} : await response?.json().catch(() => undefined);
  if (response?.ok && answer !== undefined) return answer;
  throw answer?.detail ? new Refusal(answer) : new NoAnswer();
}

// crypto.randomUUID is missing on plain HTTP, which is how phones reach a table.
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** POST until there is an answer. The key makes it safe to send the same thing again. */
export async function insist(path, body, { key = newKey(), headers = {} } = {}) {
  const all = { "Idempotency-Key": key, "Content-Type": "application/json", ...headers };
  for (const wait of [...RETRY_WAITS, null]) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE);
    try {
      return await request("POST", path, body, { headers: all, signal: patience.signal });
    } catch (error) {
      if (wait === null || !(error instanceof NoAnswer)) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    } finally {
      clearTimeout(timer);
    }
  }
}

// A page can change between a finger's landing and its lifting. The tap meant what was there first.
let pressedAt = null;

function shownVersion() {
  return Number(document.body.dataset.version);
}

function release() {
  pressedAt = null;
}

addEventListener("pointerdown", () => (pressedAt = shownVersion()), true);
addEventListener("click", () => setTimeout(release), true);
addEventListener("pointercancel", release, true);
addEventListener("keydown", release, true);

/** The version that the user is acting on. Take it before any `await`, and pass it to `act`. */
export function aimedAt() {
  return pressedAt ?? shownVersion();
}

/** Until the page shows `version`, or plainly is not about to. */
function shown(version) {
  return new Promise((resolve) => {
    const done = () => {
      document.body.removeEventListener("heard", check);
      resolve();
    };
    const check = () => shownVersion() >= version && done();
    document.body.addEventListener("heard", check);
    setTimeout(done, "live" in document.body.dataset ? PATIENCE : 0);
    check();
  });
}

let queue = Promise.resolve();

/** Take an action, after all that were asked for before it. It is done once the page shows it. */
export async function act(action, seen = aimedAt()) {
  const headers = { Prefer: "return=minimal" };
  const send = () => insist(`${tablePath}/actions`, { seen, ...action }, { headers });
  const answering = queue.then(send);
  queue = answering.catch(() => {});
  const answer = await answering;
  await shown(answer.version);
  return answer;
}
