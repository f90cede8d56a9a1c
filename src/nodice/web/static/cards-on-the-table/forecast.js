// What a card would give, before it is played. The server decides; a test holds the two together.

import { wholeNumber } from "../fields.js";
import { _ } from "../messages.js";
import { amend } from "../patch.js";

const DEATH_SAVE_TARGET = 10;
const MARKS = { sure: "✓", hopeless: "✗", unknown: "?" };

/** `+5+1d4` as its `modifier` and its `dice`. What is neither is left for the server to refuse. */
export function readModifier(text = "") {
  const plain = text.normalize("NFKC").replace(/[−–—]/g, "-").replace(/\s/g, "");
  const terms = plain.match(/[+-]?[^+-]+/g) ?? [];
  if (terms.join("") !== plain) return { modifier: 0, dice: plain };
  const numbers = terms.map((term) => wholeNumber(term));
  const dice = terms.filter((_term, place) => numbers[place] === null).join("");
  return { modifier: numbers.reduce((sum, each) => sum + each, 0), dice: dice.replace(/^\+/, "") };
}

/** The least and the most that bonus dice add. Of dice that are not plain, nothing is promised. */
function reach(dice) {
  let [least, most] = [0, 0];
  for (const term of dice.match(/[+-]?[^+-]+|[+-]/g) ?? []) {
    const [plain, sign, count, sides] = term.match(/^([+-]?)(\d*)[dw](\d+)$/i) ?? [];
    if (!plain) return [-Infinity, Infinity];
    const [low, high] = [Number(count || 1), (count || 1) * sides];
    least += sign === "-" ? -high : low;
    most += sign === "-" ? -low : high;
  }
  return [least, most];
}

/** A target as what is known of it: a total that `hits`, and one that `misses`. */
export function exactly(target) {
  return target === null ? null : { hits: target, misses: target - 1, target };
}

/**
 * How a number card would do: `sure`, `hopeless`, `unknown`, or null with nothing to beat.
 * The `total` is without the bonus dice.
 */
export function forecast(natural, { kind, modifier: typed, goal }) {
  const { modifier, dice } = readModifier(typed);
  const total = natural + modifier;
  const against = { death_save: exactly(DEATH_SAVE_TARGET), initiative: null }[kind];
  const known = against === undefined ? goal : against;
  const [least, most] = reach(dice);
  let verdict = known ? "unknown" : null;
  if (total + least >= (known?.hits ?? Number.NaN)) verdict = "sure";
  else if (total + most <= (known?.misses ?? Number.NaN)) verdict = "hopeless";
  const extreme = ["attack", "death_save"].includes(kind) && [1, 20].includes(natural);
  if (extreme) verdict = natural === 20 ? "sure" : "hopeless";
  return { natural, modifier, dice, total, verdict, target: known?.target };
}

/** `✓ 17`, or `= 17` with nothing to beat. A `+` says that dice are still to come. */
export function badge({ natural, total, dice, verdict }) {
  const sum = `${total}${dice && (dice.startsWith("-") ? "−" : "+")}`;
  if (verdict) return `${MARKS[verdict]} ${sum}`;
  return sum === String(natural) ? "" : `= ${sum}`;
}

/** Mark each number card of a form. `termsOf` gives the terms of the roll that it is for. */
export function markCards(form, termsOf) {
  for (const card of form.querySelectorAll("[data-natural]")) {
    const terms = termsOf(card);
    const ahead = terms && forecast(Number(card.dataset.natural), terms);
    const mark = card.querySelector(".badge");
    amend(mark, { textContent: ahead ? badge(ahead) : "" });
    amend(mark.dataset, { verdict: ahead?.verdict ?? "" });
  }
}

/** Of two equal cards, the first. */
export function counting(picked, mode) {
  const sign = mode === "disadvantage" ? 1 : -1;
  const rank = (card) => sign * card.dataset.precedence;
  return [...picked].sort((one, other) => rank(one) - rank(other))[0];
}

function verdictInWords(verdict, kind) {
  if (kind !== "attack") return { sure: _("succeeds"), hopeless: _("fails") }[verdict];
  return { sure: _("hits"), hopeless: _("misses"), unknown: _("may hit") }[verdict];
}

export function preview(picked, terms) {
  const card = counting(picked, terms.mode);
  if (card.dataset.says) return card.dataset.says;
  const ahead = forecast(Number(card.dataset.natural), terms);
  const { natural, modifier, total, dice, target } = ahead;
  let sum = modifier
    ? `${natural} ${modifier < 0 ? "−" : "+"} ${Math.abs(modifier)} = ${total}`
    : `${total}`;
  if (dice) sum += dice.startsWith("-") ? ` − ${dice.slice(1)}` : ` + ${dice}`;
  if (target !== undefined) sum = _("{total} against {target}", { total: sum, target });
  const verdict = verdictInWords(ahead.verdict, terms.kind);
  return verdict ? _("{sum}: {verdict}", { sum, verdict }) : sum;
}
