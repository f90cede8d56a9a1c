// What the GM does in a fight: the box for new combatants, Edit and the space bar.

import { act } from "../api.js";
import { fieldsOf, fill } from "../fields.js";
import { attempt, on, tell } from "../notice.js";
import { read } from "../roster.js";

on("click", "[data-edit]", (button) => {
  const form = document.getElementById("edit-combatant");
  fill(form, JSON.parse(button.dataset.edit));
  form.closest("dialog").showModal();
});

async function addTyped(form, lines, hidden) {
  const { characters, problems } = await read(new Blob([lines]), { typed: true });
  if (problems.length > 0) throw new Error(problems.join(" "));
  const combatants = characters.map(({ name, count, speed, dx, ht, hp, ac, initiative }) => {
    return { name, count, speed, dx, ht, hp, ac, initiative, hidden };
  });
  const { view } = await act({ type: "add_combatants", combatants });
  if (form.elements.lines.value === lines) form.elements.lines.value = "";
  return view;
}

on("submit", "#muster", (form, { submitter }) =>
  attempt(form, async () => {
    const { lines, hidden, party } = fieldsOf(form);
    const view = lines && (await addTyped(form, lines, hidden));
    if (submitter?.value !== "deal") return lines || tell("Type a name to add first.");
    if (party && (!view || view.offers.some((offer) => offer.type === "add_party"))) {
      await act({ type: "add_party" });
    }
    await act({ type: "deal_initiative" });
  }),
);

on("keydown", "#muster textarea", (box, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
});

// The space bar passes the turn, except where it types, or presses what Tab has led to.
let tabbing = false;
addEventListener("pointerdown", () => {
  tabbing = false;
});
addEventListener("keydown", (event) => {
  tabbing ||= event.key === "Tab";
  const { target } = event;
  const typing = target.closest("dialog, textarea, input:not([type=checkbox], [type=radio])");
  const pressing = tabbing && target.matches("button, summary, input, select");
  if (event.key !== " " || typing || pressing || !document.getElementById("next-turn")) return;
  event.preventDefault();
  target.blur();
  if (!event.repeat) act({ type: "next_turn" }).catch((error) => tell(error.message));
});
