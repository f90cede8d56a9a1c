// The space bar passes the turn, except where it types, or presses what Tab has led to.

import { act } from "../api.js";
import { explain } from "../notice.js";

// A space this soon after a letter belongs to a sentence, even if its box has just gone away.
const PAUSE_IN_A_SENTENCE = 2000;

let tabbing = false;
let writingUntil = 0;

addEventListener("pointerdown", () => {
  tabbing = false;
  writingUntil = 0;
});

addEventListener("keydown", (event) => {
  tabbing ||= event.key === "Tab";
  const { target, key, timeStamp } = event;
  const writing = timeStamp < writingUntil;
  if (key === "Enter") writingUntil = 0;
  else if (key === " " ? writing : key.length === 1) writingUntil = timeStamp + PAUSE_IN_A_SENTENCE;
  const typing = target.closest("dialog, textarea, input:not([type=checkbox], [type=radio])");
  const pressing = tabbing && target.matches("button, summary, input, select");
  if (key !== " " || typing || pressing || !document.getElementById("next-turn")) return;
  event.preventDefault();
  if (writing) return;
  target.blur();
  if (!event.repeat) act({ type: "next_turn" }).catch((error) => explain(error));
});
