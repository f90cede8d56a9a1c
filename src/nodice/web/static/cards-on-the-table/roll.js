// A player's roll. The GM has the same form, with a choice of player.

import { isTyping } from "../fields.js";
import { _, listed, ngettext } from "../messages.js";
import { on } from "../notice.js";
import { amend } from "../patch.js";
import { confirmButton, kinds, namesOf } from "../picker.js";
import * as drafts from "./draft.js";
import { markCards, preview } from "./forecast.js";

const { data, draftOf, setDraft } = drafts;
const suggestions = new WeakMap();

function rollerOf(form) {
  const all = [...form.querySelectorAll("[data-roller]")];
  const roller = all.find((each) => each.dataset.roller === form.elements.as?.value) ?? all[0];
  const { roller: seat, attacker } = roller.dataset;
  return { seat, attacker, asks: data(roller, "asks"), aim: data(roller, "aim") };
}

/** A roll answers the first ask of its kind. So a draft is about that one, and the most pressing. */
function momentOf({ seat, asks }, kind) {
  return JSON.stringify([seat, asks[0], asks.find((ask) => ask.kind === kind)]);
}

/** A draft of this kind. What is asked for fills it, and nothing comes from the draft before. */
function begin(form, kind, fields = {}) {
  const roller = rollerOf(form);
  const ask = roller.asks.find((each) => each.kind === kind);
  const asked = ask && {
    mode: ask.mode,
    modifier: ask.modifier,
    shortcut: drafts.shortcutIn(form, roller.seat, ask.shortcut),
    fixed: ask.hidden || ask.target !== null,
    target: ask.hidden ? "?" : String(ask.target ?? ""),
  };
  const moment = momentOf(roller, kind);
  return setDraft(form, drafts.blank({ ...asked, ...fields, kind, ask, moment }));
}

function beginAfresh(form) {
  const { seat, asks, aim } = rollerOf(form);
  if (asks.length > 0) return begin(form, asks[0].kind);
  const remembered = drafts.aimed(form, seat, aim);
  return begin(form, remembered.kind ?? "check", { ...remembered, untouched: JSON.stringify(aim) });
}

function isOver(form, draft, picked) {
  const roller = rollerOf(form);
  if (draft?.moment !== momentOf(roller, draft?.kind)) return true;
  if (drafts.isOutdated(form, roller.seat, draft)) return true;
  // What only memory filled in goes with the fight that it came from.
  const forgotten = draft.untouched && draft.untouched !== JSON.stringify(roller.aim);
  return Boolean(forgotten) && picked.length === 0;
}

/** Follow whose roll is wanted, but never while a card is picked. */
function suggestPlayer(form, picked) {
  const { suggested } = form.dataset;
  if (picked.length > 0 || suggested === suggestions.get(form)) return;
  suggestions.set(form, suggested);
  if (suggested) form.elements.as.value = suggested;
}

function picksFor(form, draft) {
  if (draft && drafts.isEffect(draft)) return 0;
  return data(form.querySelector("[data-picks]"), "picks")[draft?.mode ?? "normal"];
}

/** The two lines of the button: what it does, and what would come of it. */
function wording(form, draft, picked, terms) {
  const title = drafts.titleOf(
    form,
    draft,
    draft.ask?.title ?? form.elements.kind.selectedOptions[0].text,
  );
  if (drafts.isEffect(draft)) {
    return [
      drafts.castWords(draft),
      draft.victims.length > 0 ? title : _("Tap all whom it reaches"),
    ];
  }
  const most = picksFor(form, draft);
  if (picked.length < most) {
    const idle = draft.shortcut || draft.victims.length > 0 ? title : _("Tap to see what it does");
    const advice = picked.length > 0 ? _("Tap one more") : (draft.ask?.words ?? idle);
    return [ngettext("Play a card", "Play {count} cards", most), advice];
  }
  let outlook = preview(picked, terms);
  if (draft.mode === "disadvantage" && most === 1) {
    outlook = _("{outlook}, unless the deck's is lower", { outlook });
  }
  const cards = listed(picked.map((card) => card.dataset.name));
  return [
    _("Play {cards}", { cards }),
    draft.victims.length > 0 ? outlook : `${title} · ${outlook}`,
  ];
}

kinds.roll = {
  most: (form) => picksFor(form, draftOf(form)),

  show(form, wanted) {
    suggestPlayer(form, wanted);
    const over = isOver(form, draftOf(form), wanted);
    const draft = over ? beginAfresh(form) : draftOf(form);
    const picked = over ? [] : wanted;
    const { seat, attacker } = rollerOf(form);
    draft.attacker = attacker;
    drafts.showDraft(form, draft, seat);
    const aimless = ["death_save", "initiative"].includes(draft.kind);
    const hidden = aimless || draft.victims.length > 0;
    amend(form.elements.target, { hidden, disabled: Boolean(draft.fixed) });

    const terms = { ...draft, goal: drafts.goalOf(form, draft) };
    const casting = drafts.isEffect(draft);
    markCards(form, () => (casting ? null : terms));
    const button = confirmButton(form);
    const disabled = casting ? draft.victims.length === 0 : picked.length < this.most(form);
    amend(button, { disabled });
    button.classList.toggle("asked", Boolean(draft.ask));
    for (const [line, textContent] of wording(form, draft, picked, terms).entries()) {
      amend(button.children[line], { textContent });
    }
    return picked;
  },

  action(form, picked) {
    const draft = draftOf(form);
    const as = form.elements.as?.value;
    if (drafts.isEffect(draft)) return { ...drafts.effectFor(draft), as };
    const { owed, combatant } = draft.ask ?? {};
    const fields = { ...drafts.fieldsFor(draft), ...(draft.fixed && { target: undefined }) };
    return { type: "play", ...fields, owed, combatant, as, cards: namesOf(picked) };
  },

  done: beginAfresh,
};

// A phone that was left at the fight or the log comes back to the cards when one is asked for.
let lastAsked;
document.body.addEventListener("shown", () => {
  const asked = document.querySelector("[data-roller][data-summons]")?.dataset.summons;
  if (asked && asked !== lastAsked && !isTyping()) scrollTo(0, 0);
  lastAsked = asked;
});

drafts.onEdit("roll", (form, name, value) => {
  const draft = draftOf(form);
  // The GM picks a card first, and then says whose it is.
  if (name === "as") beginAfresh(form);
  else if (name === "kind")
    begin(form, value, draft.ask || draft.shortcut ? {} : typedIn(form, value));
  else Object.assign(draft, { [name]: value, untouched: null });
});

/** Numbers that were typed for no roll in particular stay, unless an ask takes over. */
function typedIn(form, kind) {
  const { modifier, target, mode } = draftOf(form);
  const asked = rollerOf(form).asks.some((ask) => ask.kind === kind);
  return asked || ["death_save", "initiative"].includes(kind) ? {} : { modifier, target, mode };
}

on("click", "#roll [data-shortcut]", (chip) => {
  const { form } = chip;
  const [draft, shortcut] = [draftOf(form), data(chip, "shortcut")];
  const first = rollerOf(form).asks[0]?.kind;
  const chosen = drafts.withShortcut(shortcut);
  // Whatever the GM called it, a save or a skill is meant as the answer.
  const answers = [first, shortcut.kind].every((kind) => ["check", "save"].includes(kind));
  const kind = answers ? first : chosen.kind;
  if (draft.shortcut?.name === shortcut.name) begin(form, first ?? "check");
  else if (kind !== draft.kind || drafts.isEffect(draft) || drafts.isEffect(chosen))
    begin(form, kind, chosen);
  else Object.assign(draft, chosen, { kind, untouched: null });
  drafts.changed(form);
});
