// The start page: a new table from the settings, or from a backup.

import { request } from "./api.js";
import { fieldsOf, split } from "./fields.js";
import { attempt, on } from "./notice.js";

const form = document.getElementById("start");
const part = (name) => form.querySelector(`[data-part=${name}]:enabled`);

function showSettings() {
  for (const key of ["game", "method"]) {
    for (const group of form.querySelectorAll(`fieldset[data-${key}]`)) {
      group.hidden = group.disabled = group.dataset[key] !== form.elements[key].value;
    }
  }
}

function setup() {
  const { game, name } = fieldsOf(form);
  const initiative = fieldsOf(part("initiative"));
  const ranks = split(form.querySelector("#own-deck:enabled")?.value ?? "", "\n");
  if (ranks.length > 0) initiative.deck = ranks.map((rank) => split(rank, ","));
  const checks = part("checks") && { system: game, ...fieldsOf(part("checks")) };
  return { name, checks, initiative, ...fieldsOf(part("table")) };
}

function open(path, body) {
  attempt(form, async () => {
    const key = document.getElementById("host-key")?.value;
    const headers = key ? { "X-Host-Key": key.replace(/[^ -~]/g, "?") } : {};
    const { id } = await request("POST", path, body, { headers });
    location.assign(`/t/${id}`);
  });
}

on("change", "[name=game]", (game) => {
  form.elements.method.value = game.dataset.method;
});
on("change", "#start", showSettings);
on("submit", "#start", () => open("/api/tables", setup()));
on("change", "#backup", (input) => {
  if (input.files[0]) open("/api/tables/import", input.files[0]);
  input.value = "";
});

// After the browser has put back what was chosen before a reload or a step back.
addEventListener("pageshow", () => {
  form.elements.method.value = form.querySelector("[name=game]:checked").dataset.method;
  showSettings();
});
