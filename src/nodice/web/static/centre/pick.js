// The pick of cards for the roll in the centre. The server says how many it takes, and what each
// would give. A pick is put back when another's action changes the terms that it was made on.

import { aimedAt } from "../api.js";
import { isTyping } from "../fields.js";
import { _, ngettext } from "../messages.js";
import { unsettle } from "../motion.js";
import { explain, on } from "../notice.js";
import { amend } from "../patch.js";
import { cardsOf, confirmButton, kinds, namesOf, pickedIn } from "../picker.js";
import { change, inTurn, isBehind, isChanging, press, state, take } from "./draft.js";

let terms;
let suggestion = [];
let asked;

const pileOf = (card) => card.closest("#spread, #hand, #pack").id;
const termsOf = (now) => `${now.terms} ${now.suggested}`;
const needed = ({ rolls = [] }) => rolls.reduce((sum, roll) => sum + roll.picks, 0);

/** For each roll, the cards that it has been given. */
function dealt({ rolls = [] }, picked) {
  const left = [...picked];
  return rolls.map((roll) => left.splice(0, roll.picks));
}

/** The rank, badge, verdict and line of the card that counts. Of two equal ones, the first. */
function counting(roll, cards) {
  const of = (card) => roll.cards[card.dataset.card] ?? [0];
  const [card] = [...cards].sort((one, other) => of(other)[0] - of(one)[0]);
  const [, badge = "", verdict = "", line = card?.dataset.says] = card ? of(card) : [];
  return { badge, verdict, line };
}

function mark(element, { badge: textContent, verdict }) {
  amend(element, { textContent });
  amend(element.dataset, { verdict });
}

/** A card that is picked shows its own roll, and any other the roll that it would go to. */
function markCards(form, now, picked) {
  const { rolls = [] } = now;
  const hands = dealt(now, picked);
  const next = rolls.find((roll, place) => hands[place].length < roll.picks) ?? rolls[0];
  for (const card of cardsOf(form)) {
    const roll = rolls[hands.findIndex((hand) => hand.includes(card))] ?? next;
    mark(card.querySelector(".badge"), counting(roll, roll ? [card] : []));
  }
  for (const [place, note] of [...form.querySelectorAll(".dealt small")].entries()) {
    const hand = hands[place] ?? [];
    const blind = { badge: rolls[place]?.fails ? "✗" : now.named ? "?" : _("blind"), verdict: "" };
    mark(note, hand.length > 0 ? counting(rolls[place], hand) : blind);
  }
}

/** The two lines of the button: what it does, and what would come of it. */
function wording(now, picked) {
  const { title = "", blind, rolls } = now;
  const count = needed(now);
  if (!rolls) return [_("Play a card"), ""];
  if (picked.length < count) {
    const more = ngettext("Tap one more", "Tap {count} more", count - picked.length);
    const advice = picked.length > 0 ? `${title} · ${more}` : title;
    return [ngettext("Play a card", "Play {count} cards", count), advice];
  }
  if (blind && !count) return [_("Play {blind} blind", { blind }), title];
  if (blind) return [_("Play {count} and {blind} blind", { count, blind }), title];
  if (!count) return [_("Play no card"), `${title} · ${_("fails")}`];
  if (rolls.length > 1) return [ngettext("Play a card", "Play {count} cards", count), title];
  const line = `${title} · ${counting(rolls[0], picked).line}`;
  if (count > 1) return [ngettext("Play a card", "Play {count} cards", count), line];
  return [_("Play {card}", { card: picked[0].dataset.name }), line];
}

/** The pick to go on with, now that the terms have changed. */
function carriedOver(form, now, picked) {
  const own = isChanging();
  const untouched = namesOf(picked).join() === suggestion.join();
  if (!own && terms !== undefined)
    form.querySelectorAll("[data-act], #hand .card").forEach(unsettle);
  [terms, suggestion] = [termsOf(now), now.suggested ?? []];
  const whole = suggestion.length > 0 && suggestion.length === needed(now);
  if (own && !untouched && !whole) return picked;
  return suggestion.map((name) => cardsOf(form).find((card) => card.dataset.card === name));
}

kinds.roll = {
  // A card that is tapped before the terms are known waits for them.
  most: () => Math.max(needed(state()), isBehind() ? 1 : 0),

  show(form, wanted) {
    const now = state();
    let picked = termsOf(now) === terms ? wanted : carriedOver(form, now, wanted);
    if (!isBehind()) picked = picked.filter((card) => pileOf(card) === now.pile);
    markCards(form, now, picked);
    form.classList.toggle("picking", Boolean(now.pile));
    const button = confirmButton(form);
    if (!button) return picked;
    amend(button, { disabled: !now.rolls || picked.length < needed(now) });
    for (const [line, textContent] of wording(now, picked).entries()) {
      amend(button.children[line], { textContent });
    }
    return picked;
  },

  tapped(form, picked, card) {
    const { pile, toward } = state();
    const turning = pileOf(card) !== pile && toward[pileOf(card)];
    if (turning) inTurn(() => change(turning)).catch(explain);
    if (turning) return [card];
    // Among several who are named, it goes to the one at the front.
    if (!form.querySelector(".dealt") || state().named) return undefined;
    return [card, ...picked.filter((other) => other !== card)].slice(0, needed(state()));
  },

  atOnce: (_form, picked) =>
    !isBehind() && state().atOnce && picked.length > 0 && picked.length === needed(state()),

  take(form, picked) {
    const [seen, before] = [aimedAt(), state().draft.about];
    return inTurn(() => {
      const now = state();
      const same = now.draft.about === before && pickedIn(form).length === picked.length;
      if (!(same && now.action && picked.length === needed(now))) return false;
      return take({ ...now.action, cards: namesOf(picked) }, now.choice, seen);
    });
  },
};

// Enter in a box presses the one button that is meant, and never chooses among several.
on("keydown", "#roll input[data-own]", (box, event) => {
  if (event.key !== "Enter") return;
  const [meant, other] = box.form.querySelectorAll(".buttons .primary");
  if (meant && !other) meant.matches(".confirm") ? meant.click() : press(meant);
});

// A phone that was left at the fight or the log comes back for a roll that is asked of its player,
// and for the result of one that they have made.
function showCentre() {
  if (!isTyping() && !document.body.classList.contains("gm")) scrollTo(0, 0);
}

document.body.addEventListener("shown", () => {
  const now = document.querySelector("#roll [data-summons]") ? state().draft.about : undefined;
  if (now && now !== asked) showCentre();
  asked = now;
});
on("click", "[data-act]", showCentre);
