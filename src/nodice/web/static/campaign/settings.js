// The fields of a table's rules, on the start page and where they are changed.

import { fieldsOf, split } from "../fields.js";

function show(group, shown) {
  group.hidden = !shown;
  for (const control of group.querySelectorAll("input, select, textarea"))
    control.disabled = !shown;
}

/** Show the settings of `system` and of the chosen method of initiative, and no others. */
export function showSettings(form, system) {
  for (const group of form.querySelectorAll("[data-section=checks]")) {
    show(group, group.dataset.system === system);
  }
  const method = JSON.parse(form.elements.method.value);
  for (const group of form.querySelectorAll("[data-only-with]")) {
    show(group, group.dataset.onlyWith.split(" ").includes(method));
  }
  // A deck of one's own takes the place of the list.
  const own = form.querySelector("[data-own-deck]");
  if (own.value.trim()) show(own.closest("fieldset").elements.deck.closest(".setting"), false);
}

/** What the form says of one section of the request. */
export function settingsIn(form, section) {
  const groups = form.querySelectorAll(`[data-section=${section}]`);
  const fields = Object.assign({}, ...[...groups].map(fieldsOf));
  const ranks = split(groups[0]?.querySelector("[data-own-deck]:enabled")?.value ?? "", "\n");
  if (ranks.length > 0) fields.deck = ranks.map((rank) => split(rank, ","));
  return fields;
}
