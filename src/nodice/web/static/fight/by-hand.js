// Damage, healing or a condition by hand: pick creatures, type, Enter.
//
//   7   2d6 fire   2d+1 cut     damage
//   +3  +2d4+2                  healing
//   prone   stunned 2           a condition, here for 2 rounds
//   -prone                      its end

import { act } from "../api.js";
import { fieldsOf } from "../fields.js";
import { _, ngettext } from "../messages.js";
import { explain, on } from "../notice.js";
import { amend } from "../patch.js";

const AMOUNT = /^(?:[\d({]|[dw][\d%])/i;

function box() {
  return document.getElementById("by-hand");
}

function picked() {
  return [...document.querySelectorAll("[data-pick]:checked")];
}

/** The action that some text stands for, and the words for its button. */
function read(typed) {
  const [, sign, text] = /^([-−–+]?)\s*(.*)$/.exec(typed.normalize("NFKC").trim());
  if (!text) return { words: _("Apply") };
  if (AMOUNT.test(text)) {
    if (sign === "+") return { words: _("Heal"), action: { type: "heal", amount: text } };
    return { words: _("Damage"), action: { type: "damage", amount: text } };
  }
  if (sign && sign !== "+") {
    return { words: _("Remove"), action: { type: "remove_condition", name: text } };
  }
  const [, name, digits] = /^(.+?)\s+(\d+)$/.exec(text) ?? [];
  if (!digits) return { words: _("Add"), action: { type: "add_condition", name: text } };
  const rounds = Number(digits);
  const words = ngettext("For {count} round", "For {count} rounds", rounds);
  return { words, action: { type: "add_condition", name, rounds } };
}

function showOptions(form) {
  const { words, action } = read(form.elements.typed.value);
  const moment = action?.rounds ? "timed" : (action?.type ?? "nothing");
  amend(form.querySelector(".primary"), { textContent: words, disabled: !action });
  for (const options of form.querySelectorAll("[data-when]")) {
    const needless = options.dataset.when !== moment;
    amend(options, { hidden: needless, disabled: needless });
  }
  if (moment === "timed" && form.elements.of) offerTurns(form.elements.of);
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
  offerEnds(form.querySelector("[data-when=nothing]"));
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
on("submit", "#by-hand", (form) => {
  const { action } = read(form.elements.typed.value);
  if (action) send(form, action);
});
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
