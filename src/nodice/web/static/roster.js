// Reading character files. What was read is shown, and nothing is added until the GM says so.

import { act, request, tablePath } from "./api.js";
import { signed } from "./fields.js";
import { attempt, on } from "./notice.js";

const MOST_SHOWN = 100;
const MOST_PICKED_FOR_YOU = 20;

const source = document.getElementById("import");
const form = document.getElementById("reading");
const search = form.querySelector("[type=search]");
const part = (name) => form.querySelector(`[data-part=${name}]`);

let found = [];
let picked = new Set();

export function read(blob, query) {
  return request("POST", `${tablePath}/readings?${new URLSearchParams(query)}`, blob);
}

function summary({ count, speed, dx, initiative, hp, ac, shortcuts }) {
  const stats = {
    Speed: speed,
    DX: dx,
    Init: initiative === null ? null : signed(initiative),
    HP: hp,
    AC: ac,
  };
  const known = Object.entries(stats).filter(([, value]) => value !== null);
  const rolls = shortcuts.length > 0 && `${shortcuts.length} shortcuts`;
  return [count > 1 && `×${count}`, ...known.map((pair) => pair.join(" ")), rolls]
    .filter(Boolean)
    .join(" · ");
}

function matching() {
  const wanted = search.value.trim().toLowerCase();
  return found.filter((character) => character.name.toLowerCase().includes(wanted));
}

function row(character) {
  const item = form.querySelector("template").content.cloneNode(true);
  item.querySelector("strong").textContent = character.name;
  item.querySelector(".muted").textContent = summary(character);
  item.querySelector("small").textContent = character.notes.join(" ");
  const box = item.querySelector("input");
  box.checked = picked.has(character);
  box.onchange = () => {
    picked[box.checked ? "add" : "delete"](character);
    showCount();
  };
  return item;
}

function line(text) {
  return Object.assign(document.createElement("li"), { textContent: text });
}

function showCount() {
  part("add").textContent = `Add ${picked.size} to the roster`;
  part("add").disabled = picked.size === 0;
}

function showList() {
  const all = matching();
  const more =
    all.length > MOST_SHOWN ? [line(`Search to see ${all.length - MOST_SHOWN} more.`)] : [];
  part("found").replaceChildren(...all.slice(0, MOST_SHOWN).map(row), ...more);
  showCount();
}

/** One file that cannot be read does not stop the others. */
function readAll(files) {
  const dialog = form.closest("dialog");
  if (!dialog.open) dialog.showModal();
  attempt(source, async () => {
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
    found = characters.flat();
    picked = new Set(found.length <= MOST_PICKED_FOR_YOU ? found : []);
    part("status").textContent = [`${found.length} found`, ...formats].join(" · ");
    part("problems").replaceChildren(...problems.map(line));
    search.value = "";
    form.hidden = false;
    showList();
  });
}

on("change", "#import [type=file]", (input) => {
  readAll([...input.files]);
  input.value = "";
});
on("submit", "#import form", ({ elements: [box] }) => readAll([new Blob([box.value])]));
on("input", "#reading [type=search]", showList);
on(
  "keydown",
  "#reading [type=search]",
  (_, event) => event.key === "Enter" && event.preventDefault(),
);
on("click", "#reading [data-part=all]", () => {
  picked = new Set([...picked, ...matching().slice(0, MOST_SHOWN)]);
  showList();
});
on("reset", "#reading", () => {
  form.hidden = true;
});
on("submit", "#reading", () =>
  attempt(form, async () => {
    await act({ type: "add_characters", characters: [...picked] });
    source.querySelector("form").reset();
    form.reset();
  }),
);

// A file may be dropped anywhere. Left to itself, the browser would leave the table to show it.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") readAll([...event.dataTransfer.files]);
  });
}
