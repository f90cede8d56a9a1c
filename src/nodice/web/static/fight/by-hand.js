// Damage, healing or a condition by hand: pick creatures, type, and press a button or Enter.
// The server reads what was typed. Here its first character only says which button Enter presses.

import { act } from "../api.js";
import { fieldsOf } from "../fields.js";
import { _ } from "../messages.js";
import { explain, on } from "../notice.js";
import { amend } from "../patch.js";

function box() {
  return document.getElementById("by-hand");
}

function picked() {
  return [...document.querySelectorAll("[data-pick]:checked")];
}

/** What is in the box without its sign, and the action that it looks like. */
function typedIn(form) {
  const [, sign, text] = /^([-−–+]?)\s*(.*)$/.exec(form.elements.typed.value.trim());
  if (!text) return { text, likely: "nothing" };
  if (/^(?:[\p{N}({]|[dw][\d%])/iu.test(text)) {
    return { text, likely: sign === "+" ? "heal" : "damage" };
  }
  return { text, likely: sign && sign !== "+" ? "remove_condition" : "add_condition" };
}

function showOptions(form, likely = typedIn(form).likely) {
  for (const each of form.querySelectorAll("[data-when]")) {
    const needless = !each.dataset.when.split(" ").includes(likely);
    amend(each, { hidden: needless, disabled: needless });
    each.classList.toggle("primary", each.value === likely);
  }
  if (likely === "add_condition" && form.elements.of) offerTurns(form.elements.of);
}

function offerTurns(select) {
  const { value } = select;
  const rows = [...document.querySelectorAll(".order > li")].filter((row) => row.offsetParent);
  const turns = rows.map((row) => {
    const name = row.querySelector("bdi").textContent;
    return new Option(_("of {name}'s turn", { name }), row.dataset.key);
  });
  select.replaceChildren(new Option(_("of this turn's combatant"), ""), ...turns);
  select.value = turns.some((turn) => turn.value === value) ? value : "";
}

function offerEnds(place) {
  const held = picked().flatMap(({ dataset }) =>
    Object.entries(JSON.parse(dataset.conditions ?? "{}")),
  );
  const buttons = [...new Map(held)].map(([name, condition]) => {
    const button = document.createElement("button");
    button.dataset.ends = name;
    return Object.assign(button, {
      type: "button",
      textContent: _("End {condition}", { condition }),
    });
  });
  const names = (all) => JSON.stringify([...all].map(({ dataset }) => dataset.ends));
  if (names(buttons) !== names(place.children)) place.replaceChildren(...buttons);
}

function show() {
  const form = box();
  if (!form) return;
  showOptions(form);
  offerEnds(form.querySelector("#ends"));
  amend(form.elements.stabilise, { hidden: !picked().some(({ dataset }) => "dying" in dataset) });
}

/** The box is free at once for the next entry. After a refusal, all is as it was. */
async function send(form, action) {
  const [creatures, typed] = [picked(), form.elements.typed.value];
  const { half, typed: _typed, ...options } = fieldsOf(form);
  const targets = creatures.map(({ dataset }) => dataset.pick);
  const answering = act({ ...action, ...options, targets, ...(half && { half: targets }) });
  form.reset();
  form.elements.typed.blur();
  try {
    await answering;
  } catch (error) {
    if (picked().length === 0) {
      for (const creature of creatures) creature.checked = true;
      form.elements.typed.value = typed;
      show();
    }
    explain(error, form);
  }
}

on("change", "[data-pick]", (pick) => {
  // A group stands for all its members, so it is never picked together with some of them.
  const row = pick.closest("li");
  const others = pick.closest(".members") ? ".line [data-pick]" : ".members [data-pick]";
  for (const other of row.querySelectorAll(others)) other.checked = false;
  show();
  pick.closest(".subject").scrollIntoView({ block: "nearest" });
  if (pick.checked && !pick.matches(":focus-visible"))
    box().elements.typed.focus({ preventScroll: true });
});
on("input", "#by-hand [name=typed]", show);
on("submit", "#by-hand", (form, { submitter }) => {
  const { text, likely } = typedIn(form);
  if (!text) return;
  const type = submitter?.value || likely;
  showOptions(form, type);
  send(form, { type, [type.endsWith("condition") ? "name" : "amount"]: text });
});
on("click", "#stabilise", ({ form }) => send(form, { type: "stabilise" }));
on("click", "#by-hand [data-ends]", ({ form, dataset }) => {
  send(form, { type: "remove_condition", name: dataset.ends });
});
on("reset", "#by-hand", () => {
  for (const creature of picked()) creature.checked = false;
  setTimeout(show);
});
on("keydown", "#by-hand, [data-pick]", (control, { key }) => {
  if (key === "Escape") box().reset();
  if (key === "Enter" && control.checked) box().elements.typed.focus();
});
document.body.addEventListener("shown", show);
