// The GM's roster: searching it, and preparing encounters.

import { act } from "../api.js";
import { fieldsOf } from "../fields.js";
import { _ } from "../messages.js";
import { attempt, on, tell } from "../notice.js";
import { open } from "../table/folds.js";
import { doubtsAbout, readTyped } from "./files.js";

function search() {
  const form = document.getElementById("characters");
  if (!form?.closest("dialog").open) return;
  const wanted = form.querySelector("[type=search]")?.value.trim().toLowerCase() ?? "";
  for (const line of form.querySelector(".found").children) {
    line.hidden = !line.querySelector("bdi").textContent.toLowerCase().includes(wanted);
    if (line.hidden) line.control.checked = false;
  }
}

on("input", "#characters [type=search]", search);
document.body.addEventListener("shown", search);

on("change", "#characters [name=character]", ({ form }) => {
  form.elements.count.value = "";
});

/** How many is asked anew for each character. Of a player's there is only one. */
function askHowMany() {
  const form = document.getElementById("characters");
  if (form) form.elements.count.disabled = form.querySelector("[data-played]:checked") !== null;
}

on("change", "#characters [name=character]", ({ form }) => {
  form.elements.count.value = "";
  askHowMany();
});
document.body.addEventListener("shown", askHowMany);

on("click", "#characters [data-edits]", ({ form }) => {
  open("character-dialog", fieldsOf(form).character);
});

on("submit", "#save-encounter", (form) =>
  attempt(form, async () => {
    const { name } = fieldsOf(form);
    try {
      await act({ type: "save_encounter", name, replace: false });
    } catch (error) {
      if (error.code !== "name_taken") throw error;
      if (!confirm(_("Replace the encounter “{name}”?", { name }))) return;
      await act({ type: "save_encounter", name });
    }
    form.reset();
  }),
);

on("submit", "form[data-prepares]", (form) =>
  attempt(form, async () => {
    const { name, lines } = fieldsOf(form);
    const foes = await readTyped(lines ?? "");
    const combatants = foes.map((each) => ({ ...each, notes: [], look_up: true }));
    await act({ type: "add_to_encounter", name, combatants });
    if (fieldsOf(form).lines === lines) form.reset();
    tell(doubtsAbout(foes).join(" "));
  }),
);

on("change", "form[data-action=edit_encounter]", (form) => {
  // Safari has `requestSubmit` only from version 16.
  const submit = new Event("submit", { bubbles: true, cancelable: true });
  if (form.reportValidity()) form.dispatchEvent(submit);
});
