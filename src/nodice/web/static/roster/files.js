// Characters from text or a file. The server reads them, and adds none until it is told to.

import { act, request, tablePath } from "../api.js";

export function read(blob, query) {
  return request("POST", `${tablePath}/readings?${new URLSearchParams(query)}`, blob);
}

/** Bring characters that were read into the fight. */
export function enter(characters, how) {
  const combatants = characters.map((each) => ({ ...each, notes: [], numbered: true, ...how }));
  return act({ type: "add_combatants", combatants });
}

export function listItems(texts) {
  return texts.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
}
