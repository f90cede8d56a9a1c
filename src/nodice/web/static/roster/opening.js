// The ways to a character's dialog. A player's page loads what it takes only then.

import { explain, on } from "../notice.js";
import { open } from "../table/folds.js";

on("click", "[data-character]", ({ dataset }) => {
  const gm = document.body.classList.contains("gm");
  open("character-dialog", dataset.character || (gm ? "new" : ""));
});

// A file may be dropped anywhere. Left to itself, the browser would leave the table to show it.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type !== "drop" || !document.getElementById("reading")) return;
    const files = [...event.dataTransfer.files];
    import("./reading.js").then(({ load }) => load(files), explain);
  });
}
