// With the cover on, the GM's screen can be shown to the players: all that is .secret is gone.

import { tablePath } from "../api.js";
import { on } from "../notice.js";

const COVERED = `covered ${tablePath}`;
const { body } = document;

on("change", "#cover", (box) => {
  localStorage.setItem(COVERED, body.toggleAttribute("data-covered", box.checked));
});

// Secrets stay out of sight until it is known that the cover was not left on.
const covered = localStorage.getItem(COVERED) === "true";
document.getElementById("cover").checked = body.toggleAttribute("data-covered", covered);
body.dataset.ready = "";
