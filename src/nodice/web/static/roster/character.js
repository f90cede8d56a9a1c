// The forms for a character's numbers, shortcuts, traits and uses.

import { act } from "../api.js";
import { fieldsOf } from "../fields.js";
import { _ } from "../messages.js";
import { attempt, on } from "../notice.js";
import { open } from "../table/folds.js";
import { read } from "./files.js";

function wasChanged(control) {
  if (control.matches("select")) return !control.selectedOptions[0].defaultSelected;
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  return control.matches("input, textarea") && control.value !== control.defaultValue;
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

/** A box called `numbers.grit` holds one entry of the field `numbers`. */
function nested(entries) {
  const fields = {};
  for (const [name, value] of entries) {
    const [field, key] = name.split(".");
    fields[field] = key ? { ...fields[field], [key]: value } : value;
  }
  return fields;
}

/** Only what was changed, so that another's edit of another box stands. An empty box clears. */
async function amendment(form) {
  const fields = await numbersOf(form);
  const changed = [...form.elements].filter(wasChanged).map(({ name }) => name);
  const kept = changed.filter((name) => name in fields).map((name) => [name, fields[name]]);
  return { ...nested(kept), clear: changed.filter((name) => !(name in fields)) };
}

async function create(form) {
  const { hp, ...character } = nested(Object.entries(await numbersOf(form)));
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

function grantOf(row) {
  const [name, rounds, repeat] = row.querySelectorAll("input");
  const typed = { name: name.value.trim(), rounds: rounds.value || null, repeat: repeat.checked };
  return { ...JSON.parse(row.dataset.grant), ...typed };
}

const enabled = (form, selector) => [...form.querySelectorAll(`:enabled > ${selector}`)];

/** What the form started from, with what is in its boxes. So what it has no box for stays. */
function entered(form) {
  const values = JSON.parse(form.dataset.values);
  const isOtherKind = form.elements.kind.value !== form.dataset.kind;
  for (const control of form.elements) {
    if (isOtherKind || !control.matches(":disabled")) delete values[control.name];
  }
  return { ...values, ...fieldsOf(form) };
}

function shortcutOf(form) {
  const { bonus, ...made } = entered(form);
  if (made.kind !== form.dataset.kind) {
    const none = { damage_type: null, more_damage: [], save_damage: [], gives: [] };
    Object.assign(made, none, bonusOf(""));
  }
  if (form.elements.bonus?.matches(":enabled")) Object.assign(made, bonusOf(bonus ?? ""));
  const [parts, grants] = [enabled(form, "[data-damage]"), enabled(form, "[data-grant]")];
  if (parts.length > 0) {
    const [first, ...more] = parts.map(partOf).filter(({ dice }) => dice);
    Object.assign(made, { damage: first?.dice, damage_type: first?.type, more_damage: more });
  }
  if (grants.length > 0) made.gives = grants.map(grantOf).filter(({ name }) => name);
  return made;
}

const FORMS = "#shortcut-form, #trait-form";

function showKind() {
  for (const form of document.querySelectorAll(FORMS)) {
    for (const part of form.querySelectorAll("[data-for]")) {
      part.hidden = part.disabled = !part.dataset.for.includes(form.elements.kind.value);
    }
  }
}

on("change", FORMS, showKind);
document.body.addEventListener("shown", showKind);

// A known name fills in a new form, unless that would lose something that was typed.
on("change", `:is(${FORMS}):not([data-was]) [name=name]`, ({ form, value, list }) => {
  const plain = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  const known = [...list.options].find((option) => plain(option.value) === plain(value))?.value;
  const others = [...form.elements].filter(({ name }) => !["name", "kind"].includes(name));
  if (!known || others.some(wasChanged)) return;
  open(form.closest("dialog").id, form.matches("#trait-form") ? `new ${known}` : known);
});

/** One of the sheet's lists, with `made` in the place of the one that `was` there. */
function replaced(json, was, made) {
  const list = JSON.parse(json);
  const index = list.findIndex(({ name }) => name === was);
  if (index >= 0) list.splice(index, 1);
  if (made && list.some(({ name }) => name === made.name.trim())) {
    throw new Error(_("The character has one of that name already."));
  }
  if (made) list.splice(Math.max(0, index), 0, made);
  return list;
}

const keptOf = (what) => document.getElementById(`kept-${what}`)?.dataset;

function keep(form, changes) {
  attempt(form, async () => {
    const dialog = form.closest("dialog");
    // Numbers that were typed above go along, or the character would look saved and not be.
    const numbers = await amendment(document.querySelector("#character [data-amends]"));
    await act({ ...JSON.parse(keptOf("shortcuts").saves), ...numbers, ...changes() });
    dialog.close();
    dialog.querySelector("form")?.reset();
  });
}

on("submit", "#shortcut-form", (form, { submitter }) =>
  keep(form, () => {
    const made = submitter?.value === "remove" ? null : shortcutOf(form);
    const shortcuts = replaced(keptOf("shortcuts").all, form.dataset.was, made);
    const pool = JSON.parse(form.dataset.pools).find(({ name }) => name === made?.pool);
    return pool
      ? { shortcuts, pools: replaced(keptOf("traits").pools, null, pool) }
      : { shortcuts };
  }),
);

on("submit", "#trait-form", (form, { submitter }) =>
  keep(form, () => {
    const { kind: before, was } = form.dataset;
    const { kind, ...made } = form.elements.kind.value === before ? entered(form) : fieldsOf(form);
    const kept = keptOf("traits");
    const changes = { [before]: replaced(kept[before], was) };
    if (submitter?.value === "remove") return changes;
    changes[kind] = replaced(kept[kind], kind === before ? was : null, made);
    if (was && before === "pools" && made.name !== was) {
      const renamed = (each) => (each.pool === was ? { ...each, pool: made.name } : each);
      changes.shortcuts = JSON.parse(keptOf("shortcuts").all).map(renamed);
    }
    return changes;
  }),
);
