// The start page: a new table from the settings, or from a backup.

import { insist, newKey, request } from "../api.js";
import { attempt, on } from "../notice.js";
import { settingsIn, showSettings } from "./settings.js";

const form = document.getElementById("start");

// One key for each visit to the page, so that however often Start is tapped it is one table.
let key;

function setup() {
  const { game, system, name } = form.elements;
  return {
    name: name.value,
    game: game.value,
    checks: system.value ? { system: system.value, ...settingsIn(form, "checks") } : null,
    initiative: settingsIn(form, "initiative"),
    switches: settingsIn(form, "switches"),
    ...settingsIn(form, "table"),
  };
}

function open(make) {
  attempt(form, async () => {
    const hostKey = document.getElementById("host-key")?.value;
    const { id } = await make(hostKey ? { "X-Host-Key": hostKey.replace(/[^ -~]/g, "?") } : {});
    location.assign(`/t/${id}`);
  });
}

const chosenCards = () => form.querySelector("[name=system]:checked");

/** Offer the cards that go with the chosen game, and no others. */
function showCards() {
  for (const cards of form.querySelectorAll("[data-game]")) {
    cards.hidden = cards.dataset.game !== form.elements.game.value;
  }
  if (chosenCards().closest("[hidden]")) {
    form.querySelector("[data-game]:not([hidden]) input").checked = true;
  }
}

on("change", "[name=system], [name=game]", () => {
  showCards();
  form.elements.method.value = chosenCards().dataset.method;
});
on("change", "#start", () => showSettings(form, form.elements.system.value));
on("submit", "#start", () => open((headers) => insist("/api/tables", setup(), { key, headers })));
on("click", "[data-try]", ({ dataset }) =>
  open((headers) => request("POST", "/try", { system: dataset.try }, { headers })),
);
on("change", "#backup", (input) => {
  const [file] = input.files;
  if (file) open((headers) => request("POST", "/api/tables/import", file, { headers }));
  input.value = "";
});

// After the browser has put back what was chosen before a reload or a step back.
addEventListener("pageshow", () => {
  key = newKey();
  showCards();
  showSettings(form, form.elements.system.value);
});
