// Picking cards. The pick stays in the browser, by the cards' names, until it is confirmed.
//
// A form's data-picker names its kind, which has:
//   most(form)            how many cards can be picked
//   show(form, picked)    dresses the form; may return another pick, to suggest it
//   action(form, picked)  the action to take, or else
//   take(form, picked)    takes it; false if it did not, and the pick is to stay
//   tapped(form, picked, card)  the pick after a tap, if that is not as usual (optional)
//   atOnce(form, picked)  whether this pick needs no button (optional)

import { act } from "./api.js";
import { _ } from "./messages.js";
import { withMotion } from "./motion.js";
import { attempt, on, tell } from "./notice.js";
import { amend } from "./patch.js";

export const kinds = {};

const picks = new WeakMap();
const playing = new WeakSet();

export function cardsOf(form) {
  return [...form.querySelectorAll("[data-card]")];
}

export function namesOf(cards) {
  return cards.map((card) => card.dataset.card);
}

/** Tab goes on from here. */
export function focusOn(container) {
  if (!container.hasAttribute("tabindex")) container.tabIndex = -1;
  container.focus({ preventScroll: true });
}

export function confirmButton(form) {
  return form.querySelector(".confirm");
}

export function pickedIn(form) {
  const names = picks.get(form) ?? [];
  return names.flatMap((name) => cardsOf(form).filter((card) => card.dataset.card === name));
}

function refresh(form, wanted = pickedIn(form)) {
  const kind = kinds[form.dataset.picker];
  const fitting = wanted.slice(Math.max(0, wanted.length - kind.most(form)));
  const picked = kind.show(form, fitting) ?? fitting;
  picks.set(form, namesOf(picked));
  for (const card of cardsOf(form)) amend(card, { ariaPressed: String(picked.includes(card)) });
}

/** After a patch. A pick whose card has gone is dropped; it never passes to the replacement. */
function refreshPickers() {
  for (const form of document.querySelectorAll("[data-picker]")) {
    if (!(form.dataset.picker in kinds)) continue;
    if (pickedIn(form).length < (picks.get(form)?.length ?? 0) && !playing.has(form)) {
      tell(_("A card that you had picked is gone. Pick again."));
    }
    refresh(form);
  }
}

function play(form, picked) {
  const kind = kinds[form.dataset.picker];
  if (document.activeElement === confirmButton(form)) focusOn(form);
  attempt(form, async () => {
    playing.add(form);
    try {
      if ((await (kind.take?.(form, picked) ?? act(kind.action(form, picked)))) === false) return;
    } finally {
      playing.delete(form);
    }
    withMotion(() => refresh(form, []));
  });
}

on("click", "[data-picker] [data-card]", (card, { detail: clicks }) => {
  const { form } = card;
  const [kind, before] = [kinds[form.dataset.picker], pickedIn(form)];
  const usual = before.includes(card) ? before.filter((each) => each !== card) : [...before, card];
  refresh(form, kind.tapped?.(form, before, card) ?? usual);
  if (kind.atOnce?.(form, pickedIn(form))) return play(form, pickedIn(form));
  // A key is no click: it takes the focus on to the button, once the pick is whole.
  const whole = pickedIn(form).length === kind.most(form);
  if (clicks === 0 && whole && !form.querySelector("[data-with]:enabled"))
    confirmButton(form).focus();
});
on("submit", "[data-picker]", (form) => {
  const button = confirmButton(form);
  if (button && !button.disabled && !button.hidden) play(form, pickedIn(form));
});
on("input", "[data-picker]", (form) => refresh(form));
document.body.addEventListener("shown", refreshPickers);
