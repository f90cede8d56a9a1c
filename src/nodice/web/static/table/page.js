// A table's page follows its socket. Other scripts listen for two events on the body:
//
//   shown   the regions have been drawn, at first and after each change
//   heard   a message has been dealt with; `detail` has its events' type, version, text and secret

import "../forms.js";
import "./scrolls.js";
import "./summons.js";
import "./veils.js";
import { draftForHello, hearDraft } from "../centre/draft.js";
import { _ } from "../messages.js";
import { withMotion } from "../motion.js";
import { amend, patch } from "../patch.js";
import { focusOn } from "../picker.js";
import { foldsForHello, hearFolds, isLeft, reportFolds } from "./folds.js";
import { follow } from "./live.js";
import { drawRegions, receive } from "./regions.js";
import { keepingText } from "./unsent.js";

const { body } = document;
const connection = document.getElementById("connection");
const token = body.classList.contains("spectator") ? location.hash.slice(1) : undefined;
const imported = new Set();

function finish() {
  const layout = document.querySelector("[data-layout]")?.dataset.layout ?? "";
  amend(document.querySelector("main"), { className: `layout ${layout}` });
  body.dispatchEvent(new Event("shown"));
  // The table may have changed to a system whose scripts this page has not run yet.
  for (const { dataset } of document.querySelectorAll("[data-region=assets] [rel=modulepreload]")) {
    // Not by its href, which after an upgrade would run all that it imports a second time.
    if (!imported.has(dataset.key)) import(`../${dataset.key}`).then(finish);
    imported.add(dataset.key);
  }
}

/** When the control with the focus goes away, the focus stays as near as it can. */
function keepingFocus(change) {
  const around = [];
  for (let node = document.activeElement; node && node !== body; node = node.parentElement) {
    around.push(node);
  }
  keepingText(change);
  if (around.length === 0 || around[0].isConnected || document.activeElement !== body) return;
  // Not on another control, which the next key would press.
  focusOn(around.find((node) => node.isConnected));
}

function announce(events) {
  const spoken = events.filter((event) => !("covered" in body.dataset && event.secret)).slice(-12);
  if (spoken.length === 0) return;
  const words = document.createElement("span");
  words.textContent = spoken.map((event) => event.text).join(" ");
  document.getElementById("announcer").replaceChildren(words);
}

function hello() {
  const after = Number(body.dataset.version) || undefined;
  return { html: true, token, after, open: foldsForHello(send), draft: draftForHello(send) };
}

finish();
const send = follow(hello, {
  update(message) {
    connection.textContent = "";
    receive(message);
    hearFolds(message);
    hearDraft(message);
    if (message.door) patch(document.getElementById("door"), message.door);
    keepingFocus(() =>
      withMotion(() => {
        drawRegions(isLeft);
        announce(message.events); // before anything is measured, to share the one layout
        finish();
      }),
    );
    reportFolds();
    body.dataset.version = message.version;
    body.dataset.live = "";
    body.dispatchEvent(new CustomEvent("heard", { detail: message.events }));
  },
  lost() {
    connection.textContent = _("Connection lost. Trying again…");
    delete body.dataset.live;
  },
  ended(deleted) {
    // At a practice table, this page is one of several in a frame.
    if (frameElement) frameElement.dispatchEvent(new Event("ended", { bubbles: true }));
    else if (deleted && body.classList.contains("gm")) location.assign("/");
    else if (token === undefined) location.reload();
    else if (deleted) connection.textContent = _("This table has been deleted.");
    else connection.textContent = _("This link has been ended. Ask the GM for a new one.");
  },
});

// Opening the table brings back a player who was away. A reload does not: phones do that
// by themselves when they wake up.
const [arrival] = performance.getEntriesByType("navigation");
if (arrival?.type === "navigate") document.getElementById("come-back")?.click();

// A new link for watching differs from the old one only in its fragment, which loads nothing.
if (token !== undefined) addEventListener("hashchange", () => location.reload());
