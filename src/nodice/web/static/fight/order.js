// The order follows the turn, and makes a moment of the deal.

import { isMotionWanted } from "../motion.js";
import { on } from "../notice.js";

const TURNING = 320;
const LAST_TURNS_AFTER = 300;
const SORTING_AFTER = 800;

let turn;
let hands;

/** A long order scrolls by itself, as nobody scrolls a TV. The page stays where it is. */
function showTurn() {
  const row = document.querySelector(".order > [aria-current]");
  const box = document.getElementById("order-box");
  if (row === turn) return;
  turn = row;
  if (!row) return;
  const above = row.offsetTop - box.scrollTop;
  if (above >= 0 && above + 2 * row.offsetHeight <= box.clientHeight) return;
  box.scrollTo({ top: row.offsetTop - box.clientHeight / 3 });
}

/** New hands turn over where they lay. Only then do they glide to their places. */
function showDeal() {
  const rows = [...document.querySelectorAll(".hands > li")];
  const before = hands;
  hands = new Map(rows.map(({ dataset }) => [dataset.key, dataset.hand]));
  const dealt = rows.filter(
    ({ dataset }) => dataset.hand && dataset.hand !== before?.get(dataset.key),
  );
  if (!before || dealt.length === 0 || !isMotionWanted()) return;
  const lay = [...new Set([...before.keys(), ...hands.keys()])];
  for (const row of dealt) {
    const delay = (LAST_TURNS_AFTER * lay.indexOf(row.dataset.key)) / lay.length;
    const timing = { id: "turn over", duration: TURNING, delay, fill: "backwards" };
    for (const card of row.querySelectorAll(".card, .score")) {
      card.animate({ transform: ["scaleX(0)", "none"] }, timing);
    }
  }
  const sorting = [...rows, ...document.querySelectorAll(".order > li")];
  for (const glide of sorting.flatMap((row) => row.getAnimations())) {
    glide.effect.updateTiming({ delay: SORTING_AFTER, fill: "backwards" });
  }
}

document.body.addEventListener("shown", showTurn);
document.body.addEventListener("heard", showDeal);

on("click", "#to-joker", () => {
  const choice = document.querySelector(".asked:has(.places)");
  choice.querySelector(":scope > details:only-child")?.setAttribute("open", "");
  choice.scrollIntoView({ block: "center" });
});

on("click", "[data-closes] button", (button) => button.closest("dialog").close());
