// Suit checks: spending a held picture, and putting back the cards that a Diamond shows.

import { fieldsOf } from "./fields.js";
import { cardsOf, confirmButton, kinds, namesOf } from "./picker.js";

kinds.spend = {
  most: () => 1,

  show(form, [card]) {
    const button = confirmButton(form);
    button.hidden = !card;
    button.textContent = `Play ${card?.dataset.name}`;
    for (const extra of form.querySelectorAll("[data-with]")) {
      extra.hidden = extra.disabled = extra.dataset.with !== card?.dataset.card;
    }
  },

  action: (form, [card]) => ({ type: "spend", ...fieldsOf(form), card: card.dataset.card }),
};

kinds.arrange = {
  most: (form) => cardsOf(form).length,

  show(form, picked) {
    for (const card of cardsOf(form)) {
      card.querySelector(".badge").textContent = ["1st", "2nd", "3rd"][picked.indexOf(card)] ?? "";
    }
    const left = this.most(form) - picked.length;
    const discarding = left > 0 && "mayDiscard" in form.dataset;
    const button = confirmButton(form);
    button.disabled = left > 0 && !discarding;
    button.classList.toggle("primary", picked.length > 0);
    button.textContent = discarding ? `Keep ${picked.length}, discard ${left}` : "Put back";
  },

  action: (form, picked) => ({
    type: "arrange",
    order: namesOf(picked),
    discard: namesOf(cardsOf(form).filter((card) => !picked.includes(card))),
  }),
};
