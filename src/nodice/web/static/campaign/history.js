// The history and the journal. Each is fetched a page at a time, while its dialog is open.

import { inLanguage, request } from "../api.js";
import { fieldsOf } from "../fields.js";
import { explain, on } from "../notice.js";
import { parse } from "../patch.js";

const asked = new WeakMap();
const shown = new WeakMap();

async function fetchInto(dialog, query, place) {
  const form = dialog.querySelector("[data-past]");
  const url = inLanguage(`${location.pathname}/${form.dataset.past}`);
  for (const pair of Object.entries({ ...fieldsOf(form), ...query })) url.searchParams.set(...pair);
  asked.set(dialog, url);
  try {
    const { html, sessions } = await request("GET", url);
    if (asked.get(dialog) !== url) return;
    place(html);
    const { session } = form.elements;
    if (sessions && !session.value) session.innerHTML = sessions;
  } catch (error) {
    explain(error);
  }
}

function load(dialog) {
  fetchInto(dialog, {}, (html) => {
    // The same page again would close a note that is being edited, and drop the earlier pages.
    if (shown.get(dialog) !== html) dialog.querySelector(".past").replaceChildren(parse(html));
    shown.set(dialog, html);
  });
}

on("click", "[data-open=history-dialog], [data-open=journal-dialog]", ({ dataset }) => {
  const dialog = document.getElementById(dataset.open);
  shown.delete(dialog);
  load(dialog);
});
on("submit", "[data-past]", (form) => load(form.closest("dialog")));
on("change", "[data-past] select", (select) => load(select.closest("dialog")));
on("click", "[data-before]", (button) =>
  fetchInto(button.closest("dialog"), { before: button.dataset.before }, (html) =>
    button.replaceWith(parse(html)),
  ),
);

// After any action: a player hears no event when a note is made secret or deleted.
document.body.addEventListener("heard", ({ detail: events }) => {
  const journal = document.getElementById("journal-dialog");
  if (events.some(({ type }) => type.startsWith("note"))) shown.delete(journal);
  if (journal?.open) load(journal);
});
