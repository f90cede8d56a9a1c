// The GM's box for new combatants. Lines are sent in the order in which they were typed.

import { act, aimedAt } from "../api.js";
import { fieldsOf } from "../fields.js";
import { sendAndClear } from "../forms.js";
import { _ } from "../messages.js";
import { attempt, explain, on, tell } from "../notice.js";
import { doubtsAbout, enter, listItems, readTyped } from "../roster/files.js";
import { showIn } from "../table/folds.js";

/** A name that is being typed at the end of the box, after any count. */
const NAME_BEGUN = /(?:^|[\n,;])\s*(?:\d+\s*[x×]?\s+)?(\p{L}[\p{L} '-]{1,39})$/u;

const underWay = new Set();
let earlier = Promise.resolve();

function inTurn(work) {
  const done = earlier.then(work);
  earlier = done.catch(() => {});
  return done;
}

async function add(lines, hidden) {
  const characters = await readTyped(lines);
  await enter(characters, { hidden, look_up: true });
  document.getElementById("doubts")?.append(...listItems(doubtsAbout(characters)));
}

async function deal(party, seen) {
  try {
    if (party) await act({ type: "add_party" }, seen);
  } catch (error) {
    // The lines that were just added may have named them all.
    if (error.code !== "party_present") throw error;
  }
  await act({ type: "deal_initiative" }, seen);
}

function suggest(box) {
  const region = box.form.querySelector("[data-region=suggestions]");
  showIn(region, NAME_BEGUN.exec(box.value)?.[1].replace(/.* $/, "") ?? "");
}

function send(form, lines, hidden) {
  const box = form.elements.lines;
  document.getElementById("doubts").replaceChildren();
  const adding = sendAndClear(form, () => inTurn(() => add(lines.trim(), hidden)), [box]);
  underWay.add(adding);
  adding.catch((error) => explain(error, form)).finally(() => underWay.delete(adding));
  suggest(box);
}

on("submit", "#muster", (form, { submitter }) => {
  const { lines, hidden, party } = fieldsOf(form);
  const [dealing, seen] = [submitter?.value === "deal", aimedAt()];
  tell(lines || dealing ? "" : _("Type a name to add first."));
  if (lines) send(form, lines, hidden);
  if (!dealing) return;
  // The deal waits for every line, and is off if one of them comes back.
  attempt(submitter, () => Promise.all(underWay).then(() => deal(party, seen)));
});

on("keydown", "#muster textarea", (box, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.querySelector("[value=add]").click();
});

on("input", "#muster textarea", suggest);

on("click", "[data-suggest]", ({ form, dataset }) => {
  const box = form.elements.lines;
  const begun = NAME_BEGUN.exec(box.value)?.[1] ?? "";
  box.value = `${box.value.slice(0, box.value.length - begun.length)}${dataset.suggest} `;
  box.focus();
  suggest(box);
});

on("click", "#doubts", (list) => list.replaceChildren());
