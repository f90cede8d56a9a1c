// Another's action can take away a box, or change what it holds, while someone is typing in it.
// Their text then moves to a slip over the page, where they can go on.

import { act } from "../api.js";
import { TYPED } from "../fields.js";
import { attempt, labelOf, on } from "../notice.js";
import { overlay } from "./overlay.js";

const unsent = new Set();

// A box that belongs to a script is kept by it.
on("input", TYPED, (box) => "own" in box.dataset || unsent.add(box));
for (const type of ["submit", "reset"]) {
  addEventListener(type, ({ target }) => {
    for (const box of unsent) if (box.form === target) unsent.delete(box);
  });
}

function draftIn(box) {
  return {
    box,
    text: box.value,
    given: box.defaultValue,
    label: labelOf(box),
    secret: Boolean(box.closest(".secret")),
    caret: box === document.activeElement && [box.selectionStart, box.selectionEnd],
  };
}

function isLost({ box, text, given }) {
  return !box.isConnected || (box.defaultValue !== given && box.value !== text);
}

function rescue({ box, text, label, secret, caret }) {
  const slip = document.getElementById("slip").content.firstElementChild.cloneNode(true);
  slip.classList.toggle("secret", secret);
  if (label) slip.querySelector("label span").textContent = label;
  slip.elements.text.value = text;
  overlay.append(slip);
  unsent.delete(box);
  if (!caret) return;
  slip.elements.text.focus();
  slip.elements.text.setSelectionRange(...caret);
}

export function keepingText(change) {
  for (const box of unsent) if (!box.isConnected) unsent.delete(box);
  // Whoever takes an action has left their other boxes, but for the one that they are typing in.
  const acting = document.querySelector("[data-waiting]");
  const drafts = [...unsent]
    .filter((box) => box.value.trim() && box.value !== box.defaultValue)
    .map(draftIn)
    .filter(({ caret }) => caret || !acting);
  change();
  drafts.filter(isLost).forEach(rescue);
}

on("click", ".slip [data-discard]", ({ form }) => form.remove());
on("submit", ".slip", (slip) =>
  attempt(slip, async () => {
    await act({ type: "add_note", text: slip.elements.text.value, secret: true });
    slip.remove();
  }),
);
