// A phone may be scrolled far below the stage. It comes back for a roll that is asked of its
// player, and for the result of one that they have made. A long list of weapons opens at the
// one that is remembered.

import { isTyping } from "../fields.js";
import { on } from "../notice.js";

const { body } = document;
const opened = new WeakSet();
let asked = [];
let rolled = false;

function showStage() {
  const stage = document.getElementById("stage");
  const header = document.getElementById("header");
  const hidden = header.getBoundingClientRect().bottom - stage.getBoundingClientRect().top;
  if (hidden > stage.offsetHeight / 4) scrollBy(0, -hidden);
}

/** Not for one who is typing, nor for the GM, who is at work all over the page. */
function isFree() {
  return !isTyping() && !body.classList.contains("gm");
}

function showWeapon(list) {
  const chosen = list.querySelector("label:has(:checked)");
  if (opened.has(list) || !chosen?.offsetHeight) return;
  opened.add(list);
  list.scrollTop += chosen.getBoundingClientRect().top - list.getBoundingClientRect().top;
}

body.addEventListener("shown", () => {
  document.querySelectorAll(".pad [role=radiogroup]").forEach(showWeapon);
  const now = [...document.querySelectorAll(".demand[data-summons]")];
  if (now.some((each) => !asked.includes(each)) && isFree()) showStage();
  asked = now;
});

on("submit", "form.pad", () => {
  rolled = true;
});

body.addEventListener("heard", ({ detail: events }) => {
  if (events.length === 0) return;
  if (rolled && events.some((event) => event.type === "dice")) showStage();
  rolled = false;
});
