// Loading sheets. What was read is shown with all that it would change, and then waits for a yes.

import { act, pagePath, request } from "../api.js";
import { signed } from "../fields.js";
import { _, ngettext } from "../messages.js";
import { attempt, on } from "../notice.js";
import { open } from "../table/folds.js";
import { enter, listItems, read } from "./files.js";

const MOST_SHOWN = 100;
const A_FEW = 20;
const COMPARED_AT_ONCE = 20;

const gm = document.body.classList.contains("gm");
const form = () => document.getElementById("reading");
const part = (name) => form().querySelector(`[data-part=${name}]`);

let found = [];
let picked = new Set();
/** For a character who would replace another, the differences in words. */
let changes = new Map();

function summary(character) {
  const facts = Object.entries(JSON.parse(form().dataset.labels))
    .filter(([name]) => character[name] !== null)
    .map(
      ([name, label]) =>
        `${label} ${name === "initiative" ? signed(character[name]) : character[name]}`,
    );
  const { count, shortcuts } = character;
  const rolls =
    shortcuts.length > 0 && ngettext("{count} shortcut", "{count} shortcuts", shortcuts.length);
  return [count > 1 && `×${count}`, ...facts, rolls].filter(Boolean).join(" · ");
}

function matching() {
  const wanted = part("search").querySelector("input").value.trim().toLowerCase();
  return found.filter((character) => character.name.toLowerCase().includes(wanted));
}

function row(character) {
  const item = form().querySelector("template").content.cloneNode(true);
  item.querySelector("strong").textContent = character.name;
  item.querySelector(".muted").textContent = summary(character);
  item.querySelector("small").textContent = character.notes.join(" ");
  const differences = changes.get(character);
  const told = differences?.length === 0 ? [_("Nothing would change.")] : (differences ?? []);
  item.querySelector(".changes").append(...listItems(told));
  const box = item.querySelector("input");
  box.checked = picked.has(character);
  box.onchange = () => {
    if (!gm) picked.clear();
    picked[box.checked ? "add" : "delete"](character);
    showButtons();
  };
  return item;
}

/** `next`, `new`, or empty until it has been said what a namesake's sheet is. */
const answer = () => form().elements.sheet.value;

function showButtons() {
  const known = [...picked].filter((character) => changes.has(character)).length;
  part("question").hidden = known === 0;
  part("add").disabled = picked.size === 0 || (known > 0 && !answer());
  if (!gm) return;
  part("fight").disabled = picked.size === 0;
  const updated = answer() === "new" ? 0 : known;
  const added = picked.size - updated;
  if (updated === 0) part("add").textContent = _("Add {added} to the roster", { added });
  else if (added === 0) part("add").textContent = _("Update {updated}", { updated });
  else part("add").textContent = _("Add {added}, update {updated}", { added, updated });
}

function showList() {
  const all = matching();
  const unshown = all.length - MOST_SHOWN;
  const more = unshown > 0 ? [_("Search to see {unshown} more.", { unshown })] : [];
  part("found").replaceChildren(...all.slice(0, MOST_SHOWN).map(row), ...listItems(more));
  showButtons();
}

/** Of a long list, only those with a namesake on the roster are sent to be compared. */
async function compare(characters) {
  const names = [...document.querySelectorAll("#characters bdi")].map((name) =>
    name.textContent.toLowerCase(),
  );
  const known = new Set(names);
  const asked = characters.filter(
    ({ name }, index) => index < A_FEW || known.has(name.toLowerCase()),
  );
  const compared = new Map();
  for (let start = 0; start < asked.length; start += COMPARED_AT_ONCE) {
    const some = asked.slice(start, start + COMPARED_AT_ONCE);
    const reply = await request("POST", `${pagePath}/changes`, { characters: some });
    for (const [index, lines] of reply.changes.entries())
      if (lines) compared.set(some[index], lines);
  }
  return compared;
}

/** One file that cannot be read does not stop the others. */
async function readEach(files) {
  const [characters, formats, problems] = [[], new Set(), []];
  for (const file of files) {
    const label = (text) => (file.name ? `${file.name}: ${text}` : text);
    try {
      const reading = await read(file, { filename: file.name ?? "" });
      characters.push(reading.characters);
      formats.add(reading.format);
      problems.push(...reading.problems.map(label));
    } catch (error) {
      problems.push(label(error.message));
    }
  }
  return { characters: characters.flat(), formats, problems };
}

export async function load(files) {
  await open(form().closest("dialog").id);
  attempt(document.getElementById("import"), async () => {
    const { characters, formats, problems } = await readEach(files);
    [found, changes] = [characters, await compare(characters)];
    picked = new Set(found.length <= (gm ? A_FEW : 1) ? found : []);
    const status = _("{number} found", { number: found.length });
    part("status").textContent = [status, ...formats].join(" · ");
    part("problems").replaceChildren(...listItems(problems));
    part("search").hidden = found.length <= A_FEW;
    form().reset();
    form().hidden = false;
    showList();
    form().scrollIntoView({ block: "nearest" });
  });
}

function keep(characters, submitter) {
  if (submitter?.value === "fight") return enter(characters);
  const [next, fresh] = [answer() === "next", answer() === "new"];
  if (gm) return act({ type: "add_characters", characters, update: next, succeed: fresh });
  return act({ type: "load_character", character: characters[0], new: answer() ? fresh : null });
}

on("change", "#import [type=file]", (input) => {
  load([...input.files]);
  input.value = "";
});
on("submit", "#import form", ({ elements: [box] }) => load([new Blob([box.value])]));
on("input", "#reading [type=search]", showList);
on("change", "#reading [name=sheet]", showButtons);
on("keydown", "#reading [type=search], #characters [type=search]", (_box, event) => {
  if (event.key === "Enter") event.preventDefault();
});
on("click", "#reading [data-part=all]", () => {
  picked = new Set([...picked, ...matching().slice(0, MOST_SHOWN)]);
  showList();
});
on("reset", "#reading", (reading) => {
  reading.hidden = true;
});
on("submit", "#reading", (reading, { submitter }) =>
  attempt(reading, async () => {
    await keep([...picked], submitter);
    document.querySelector("#import form").reset();
    reading.reset();
    if (submitter?.value === "fight") reading.closest("dialog").close();
  }),
);
