// The forms for a character's numbers and shortcuts.

import { act } from "../api.js";
import { fieldsOf } from "../fields.js";
import { _ } from "../messages.js";
import { attempt, on, tell } from "../notice.js";
import { open } from "../table/folds.js";
import { read } from "./files.js";

function wasChanged(control) {
  if (control.matches("select")) return !control.selectedOptions[0].defaultSelected;
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  return control.matches("input") && control.value !== control.defaultValue;
}

/** The form's fields, with `fire and cold` as two types. The server reads such a box as a cell. */
async function numbersOf(form) {
  const fields = fieldsOf(form);
  for (const { name, value } of [...form.querySelectorAll("[data-defence]")].filter(wasChanged)) {
    const table = `Name\t${name}\nX\t${value.replace(/[\t"]/g, " ")}`;
    const [found] = (await read(new Blob([table]), { typed: true })).characters;
    if (found.notes.length > 0) throw new Error(found.notes.join(" "));
    fields[name] = found[name];
  }
  return fields;
}

/** Only what was changed, so that another's edit of another box stands. An empty box clears. */
async function amendment(form) {
  const fields = await numbersOf(form);
  const changed = [...form.elements].filter(wasChanged).map(({ name }) => name);
  const kept = changed.filter((name) => name in fields).map((name) => [name, fields[name]]);
  return { ...Object.fromEntries(kept), clear: changed.filter((name) => !(name in fields)) };
}

async function create(form) {
  const { hp, ...character } = await numbersOf(form);
  character[/[dw]/i.test(hp ?? "") ? "hp_dice" : "hp"] = hp;
  const { events } = await act({ type: "add_characters", characters: [character] });
  open("character-dialog", events[0].characters[0]);
}

on("submit", "[data-amends]", (form) =>
  attempt(form, async () => {
    const action = JSON.parse(form.dataset.amends);
    if (action.type === "add_characters") return create(form);
    if ([...form.elements].some(wasChanged)) await act({ ...action, ...(await amendment(form)) });
    form.reset();
    form.closest("dialog")?.close();
  }),
);

// From the cards or the dice. On the GM's page it is the character whose roll is being made.
on("click", "[data-character]", ({ dataset, form }) => {
  const gm = document.body.classList.contains("gm");
  open("character-dialog", dataset.character || (gm ? form?.elements.as?.value || "new" : ""));
});

/** `+5+1d4` is a modifier and bonus dice. The server says what it cannot read. */
function bonusOf(typed) {
  const terms = typed
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/\s/g, "")
    .split(/(?=[+-])/);
  const isNumber = (term) => /^[+-]?\d*$/.test(term) && !/^[+-]$/.test(term);
  const dice = terms.filter((term) => !isNumber(term)).join("");
  const modifier = terms.filter(isNumber).reduce((sum, term) => sum + Number(term), 0);
  return { modifier, bonus_dice: dice.replace(/^\+/, "") || null };
}

/** Where the type is written with the dice, a sheet's own stands until they are changed. */
function partOf(row) {
  const [box, choice] = [row.querySelector("input"), row.querySelector("select")];
  const type = choice?.value ?? (wasChanged(box) ? "" : row.dataset.damage);
  return { dice: box.value.trim(), type: type || null };
}

function shortcutOf(form) {
  const { bonus = "", ...fields } = fieldsOf(form);
  const parts = [...form.querySelectorAll(":enabled > [data-damage]")].map(partOf);
  const [first, ...more] = parts.filter(({ dice }) => dice);
  const damage = { damage: first?.dice, damage_type: first?.type, more_damage: more };
  return { ...fields, ...bonusOf(bonus), ...damage };
}

function showKind() {
  const form = document.getElementById("shortcut-form");
  for (const part of form?.querySelectorAll("[data-for]") ?? []) {
    part.hidden = part.disabled = !part.dataset.for.includes(form.elements.kind.value);
  }
}

on("change", "#shortcut-form", showKind);
document.body.addEventListener("shown", showKind);

on("submit", "#shortcut-form", (form, { submitter }) => {
  const { dataset } = document.getElementById("kept-shortcuts");
  const shortcuts = JSON.parse(dataset.all);
  const index = shortcuts.findIndex(({ name }) => name === form.dataset.was);
  const made = submitter?.value === "remove" ? [] : [shortcutOf(form)];
  if (index >= 0) shortcuts.splice(index, 1);
  if (shortcuts.some(({ name }) => name === made[0]?.name.trim())) {
    return tell(_("There is a shortcut of that name already."));
  }
  shortcuts.splice(Math.max(0, index), 0, ...made);
  attempt(form, async () => {
    const dialog = form.closest("dialog");
    // Numbers that were typed above go along, or the character would look saved and not be.
    const numbers = document.querySelector("#character [data-amends]");
    await act({ ...JSON.parse(dataset.saves), ...(await amendment(numbers)), shortcuts });
    dialog.close();
    dialog.querySelector("form")?.reset();
  });
});
