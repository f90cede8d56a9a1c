// A table's page: it follows the socket, and patches in the regions that have changed.

import "./claim.js";
import "./forms.js";
import "./hand.js";
import "./pictures.js";
import "./rolls.js";
import { follow } from "./live.js";
import { withMotion } from "./motion.js";
import { patch } from "./patch.js";
import { focusOn, refreshPickers } from "./picker.js";

const { body, title } = document;
const connection = document.getElementById("connection");
const token = body.classList.contains("spectator") ? location.hash.slice(1) : undefined;

let turn;

/** A long order scrolls by itself, as nobody scrolls a TV. The page stays where it is. */
function showTurn() {
  const row = document.querySelector(".order > [aria-current]");
  if (row === turn) return;
  turn = row;
  row?.parentElement.scrollTo({ top: row.offsetTop - row.parentElement.clientHeight / 3 });
}

function show(regions) {
  for (const [id, html] of Object.entries(regions)) {
    const region = document.getElementById(id);
    if (region) patch(region, html);
  }
  refreshPickers();
  showTurn();
  document.title = document.querySelector(".turn") ? `Your turn · ${title}` : title;
}

/** When the control with the focus goes away, the focus stays as near as it can. */
function keepingFocus(change) {
  const around = [];
  for (let node = document.activeElement; node && node !== body; node = node.parentElement) {
    around.push(node);
  }
  change();
  if (around.length === 0 || around[0].isConnected) return;
  // Not on another control, which the next key would press.
  focusOn(around.find((node) => node.isConnected));
}

function announce(events) {
  const covered = document.getElementById("cover")?.checked;
  const spoken = events.filter((event) => !(covered && event.secret)).slice(-12);
  if (spoken.length === 0) return;
  const words = document.createElement("span");
  words.textContent = spoken.map((event) => event.text).join(" ");
  document.getElementById("announcer").replaceChildren(words);
}

refreshPickers();
follow(() => ({ html: true, token, after: Number(body.dataset.version) || undefined }), {
  update({ version, events, regions }) {
    connection.textContent = "";
    keepingFocus(() => withMotion(() => show(regions)));
    announce(events);
    body.dispatchEvent(new CustomEvent("heard", { detail: events }));
    body.dataset.version = version;
    body.dataset.live = "";
  },
  lost() {
    connection.textContent = "Connection lost. Trying again…";
    delete body.dataset.live;
  },
  ended(deleted) {
    if (deleted && body.classList.contains("gm")) location.assign("/");
    else if (token === undefined) location.reload();
    else connection.textContent = "This link has been ended. Ask the GM for a new one.";
  },
});
