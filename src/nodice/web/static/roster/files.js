// Characters from text or a file. The server reads them, and adds none until it is told to.

import { act, request, tablePath } from "../api.js";
import { _ } from "../messages.js";

export function read(blob, query) {
  return request("POST", `${tablePath}/readings?${new URLSearchParams(query)}`, blob);
}

/** With one line that cannot be read none is taken, so that the box can be corrected as it is. */
export async function readTyped(lines) {
  const { characters, problems } = await read(new Blob([lines]), { typed: true });
  if (problems.length > 0) throw new Error(problems.join(" "));
  return characters;
}

export function doubtsAbout(characters) {
  return characters.flatMap(({ name, notes }) =>
    notes.map((note) => _("{name}: {note}", { name, note })),
  );
}

/** Bring characters that were read into the fight. One may have a player's name by chance. */
export async function enter(characters, how) {
  const combatants = characters.map((each) => ({ ...each, notes: [], numbered: true, ...how }));
  const add = (more) => act({ type: "add_combatants", combatants, ...more });
  try {
    return await add({ change_party: false });
  } catch (error) {
    if (error.code !== "changes_party") throw error;
    if (confirm(_("{problem} Change it?", { problem: error.message }))) return add();
    throw new Error(_("Nobody was added. Give a foe a name that no player has."));
  }
}

export function listItems(texts) {
  return texts.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
}
