// Suit checks: spending a held picture, and putting back the cards that a Diamond shows.

import { fieldsOf } from "../fields.js";
import { _ } from "../messages.js";
import { cardsOf, confirmButton, kinds, namesOf } from "../picker.js";

kinds.spend = {
  most: () => 1,

  show(form, [card]) {
    const button = confirmButton(form);
    button.hidden = !card;
    button.textContent = _("Play {card}", { card: card?.dataset.name });
    for (const extra of form.querySelectorAll("[data-with]")) {
      extra.hidden = extra.disabled = extra.dataset.with !== card?.dataset.card;
    }
  },

  action: (form, [card]) => ({ type: "spend", ...fieldsOf(form), card: card.dataset.card }),
};

kinds.arrange = {
  most: (form) => cardsOf(form).length,

  show(form, picked) {
    const places = [_("1st"), _("2nd"), _("3rd")];
    for (const card of cardsOf(form)) {
      card.querySelector(".badge").textContent = places[picked.indexOf(card)] ?? "";
    }
    const left = this.most(form) - picked.length;
    const discarding = left > 0 && "mayDiscard" in form.dataset;
    const button = confirmButton(form);
    button.disabled = left > 0 && !discarding;
    button.classList.toggle("primary", picked.length > 0);
    button.textContent = discarding
      ? _("Keep {kept}, discard {left}", { kept: picked.length, left })
      : _("Put back");
  },

  action: (form, picked) => ({
    type: "arrange",
    order: namesOf(picked),
    discard: namesOf(cardsOf(form).filter((card) => !picked.includes(card))),
  }),
};
