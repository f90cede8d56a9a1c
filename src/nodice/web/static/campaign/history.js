// The history and the journal. Each is fetched a page at a time, while its dialog is open.

import { inLanguage, request } from "../api.js";
import { fieldsOf } from "../fields.js";
import { explain, on } from "../notice.js";

const asked = new WeakMap();

async function fetchInto(dialog, query, place) {
  const form = dialog.querySelector("[data-past]");
  const url = inLanguage(`${location.pathname}/${form.dataset.past}`);
  for (const pair of Object.entries({ ...fieldsOf(form), ...query })) url.searchParams.set(...pair);
  asked.set(dialog, url);
  try {
    const { html, sessions } = await request("GET", url);
    if (asked.get(dialog) !== url) return;
    place(document.createRange().createContextualFragment(html));
    const { session } = form.elements;
    if (session && !session.value) session.innerHTML = sessions;
  } catch (error) {
    explain(error);
  }
}

function load(dialog) {
  fetchInto(dialog, {}, (page) => dialog.querySelector(".past").replaceChildren(page));
}

on("click", "[data-open=history-dialog], [data-open=journal-dialog]", ({ dataset }) =>
  load(document.getElementById(dataset.open)),
);
on("submit", "[data-past]", (form) => load(form.closest("dialog")));
on("change", "[data-past] select", (select) => load(select.closest("dialog")));
on("click", "[data-before]", (button) =>
  fetchInto(button.closest("dialog"), { before: button.dataset.before }, (page) =>
    button.replaceWith(page),
  ),
);

document.body.addEventListener("heard", ({ detail: events }) => {
  const journal = document.getElementById("journal-dialog");
  if (journal?.open && events.some(({ type }) => ["note", "undone"].includes(type))) load(journal);
});
