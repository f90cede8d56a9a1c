// What a card would give, before it is played. The server decides; this only looks ahead.

import { wholeNumber } from "./fields.js";

const DEATH_SAVE_TARGET = 10;

function forecast(card, { kind, modifier, target: typed }) {
  const natural = Number(card.dataset.natural);
  const total = natural + (wholeNumber(modifier) ?? 0);
  const target = kind === "death_save" ? DEATH_SAVE_TARGET : wholeNumber(typed);
  let succeeds = target === null || kind === "initiative" ? null : total >= target;
  if (["attack", "death_save"].includes(kind) && [1, 20].includes(natural)) succeeds = natural > 1;
  return { natural, total, target, succeeds };
}

export function showTotals(form, fields) {
  for (const card of form.querySelectorAll("[data-natural]")) {
    const { natural, total, succeeds } = forecast(card, fields);
    const badge = card.querySelector(".badge");
    if (succeeds === null) badge.textContent = total === natural ? "" : `= ${total}`;
    else badge.textContent = `${succeeds ? "✓" : "✗"} ${total}`;
    badge.dataset.succeeds = succeeds;
  }
}

export function preview(picked, fields) {
  const rank = (card) => Number(card.dataset.natural ?? card.dataset.precedence);
  const sign = fields.mode === "disadvantage" ? 1 : -1;
  const [card] = [...picked].sort((one, other) => sign * (rank(one) - rank(other)));
  if (card.dataset.says) return card.dataset.says;
  const { natural, total, target, succeeds } = forecast(card, fields);
  const added = `${total < natural ? "−" : "+"} ${Math.abs(total - natural)}`;
  const sum = total === natural ? `Rolls ${total}` : `${natural} ${added} = ${total}`;
  if (succeeds === null) return sum;
  const against = target === null ? "" : ` against ${target}`;
  return `${sum}${against}: ${succeeds ? "success" : "failure"}`;
}
