// Naming an initiative card: one tap picks it, and the next says so.

import { act } from "../api.js";
import { _ } from "../messages.js";
import { amend } from "../patch.js";
import { confirmButton, kinds } from "../picker.js";

kinds.naming = {
  most: () => 1,

  show(form, [card]) {
    const textContent = card ? _("Play {card}", { card: card.dataset.name }) : _("Play a card");
    amend(confirmButton(form), { disabled: !card, textContent });
  },

  async take(form, [card]) {
    const dialog = form.closest("dialog");
    await act({ type: "name_card", combatant: form.dataset.combatant, card: card.dataset.card });
    dialog?.close();
  },
};
