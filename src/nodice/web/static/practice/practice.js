// A practice table: after each action, the next hint, and the screen that it is about.

import { pagePath, request, tablePath } from "../api.js";
import { on } from "../notice.js";

const screens = [...document.querySelectorAll("iframe")];
const [gm] = screens;
const hint = document.getElementById("hint");
let latest = { version: 0 };

/** A phone shows the `chosen` screen. A wide window shows the GM's and the last `player`. */
function show(wanted) {
  // The GM plays for a seat that was added later.
  const seat = screens.some(({ name }) => name === wanted) ? wanted : gm.name;
  for (const screen of screens) {
    screen.classList.toggle("chosen", screen.name === seat);
    if (seat !== gm.name) screen.classList.toggle("player", screen.name === seat);
  }
  for (const tab of document.querySelectorAll("[data-seat]")) {
    tab.setAttribute("aria-pressed", tab.dataset.seat === seat);
  }
}

async function advise() {
  const next = await request("GET", `${pagePath}/hint`).catch(() => latest);
  if (next.version <= latest.version) return;
  if (next.text !== latest.text) hint.textContent = next.text;
  if (next.seat !== latest.seat) show(next.seat);
  latest = next;
}

function listen() {
  gm.contentDocument.body?.addEventListener("heard", advise);
  advise();
}

show(screens[1]?.name);
gm.addEventListener("load", listen);
listen();

on("click", "[data-seat]", ({ dataset }) => show(dataset.seat));

const reload = () => location.reload();
addEventListener("ended", reload);
on("click", "#done", async () => {
  removeEventListener("ended", reload);
  await request("DELETE", tablePath).catch(() => null); // else it is dropped a little later
  location.replace("/");
});

// The screens keep a few ticks in the browser, under their table's address.
addEventListener("pagehide", () => {
  for (const key of Object.keys(localStorage)) {
    if (screens.some(({ dataset }) => key.includes(dataset.table))) localStorage.removeItem(key);
  }
});
