// The space bar passes the turn, except where it types, or presses what Tab has led to.

import { act } from "../api.js";
import { explain } from "../notice.js";

let tabbing = false;

addEventListener("pointerdown", () => {
  tabbing = false;
});

addEventListener("keydown", (event) => {
  tabbing ||= event.key === "Tab";
  const { target } = event;
  const typing = target.closest("dialog, textarea, input:not([type=checkbox], [type=radio])");
  const pressing = tabbing && target.matches("button, summary, input, select");
  if (event.key !== " " || typing || pressing || !document.getElementById("next-turn")) return;
  event.preventDefault();
  target.blur();
  if (!event.repeat) act({ type: "next_turn" }).catch((error) => explain(error));
});
