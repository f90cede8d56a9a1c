// The start page: a new table from the settings, or from a backup.

import { insist, newKey, request } from "../api.js";
import { attempt, on } from "../notice.js";
import { settingsIn, showSettings } from "./settings.js";

const form = document.getElementById("start");

// One key for each visit to the page, so that however often Start is tapped it is one table.
let key;

function setup() {
  const { system, name } = form.elements;
  return {
    name: name.value,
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

function suggestMethod() {
  const ofTheGame = JSON.parse(form.dataset.methods)[JSON.parse(form.elements.game.value)];
  const ofTheCards = form.querySelector("[name=system]:checked").dataset.method;
  form.elements.method.value = ofTheGame ? JSON.stringify(ofTheGame) : ofTheCards;
}

on("change", "[name=system], [name=game]", suggestMethod);
on("change", "#start", () => showSettings(form, form.elements.system.value));
on("submit", "#start", () => open((headers) => insist("/api/tables", setup(), { key, headers })));
on("change", "#backup", (input) => {
  const [file] = input.files;
  if (file) open((headers) => request("POST", "/api/tables/import", file, { headers }));
  input.value = "";
});

// After the browser has put back what was chosen before a reload or a step back.
addEventListener("pageshow", () => {
  key = newKey();
  showSettings(form, form.elements.system.value);
});
