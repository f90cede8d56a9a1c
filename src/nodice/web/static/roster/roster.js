// The GM's roster: searching it, and keeping an encounter.

import { act } from "../api.js";
import { fieldsOf } from "../fields.js";
import { _ } from "../messages.js";
import { attempt, on } from "../notice.js";
import { open } from "../table/folds.js";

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
