// The GM's hand: one click for one roll, and a suggested pick for several.

import { wholeNumber } from "../fields.js";
import { _, ngettext } from "../messages.js";
import { on } from "../notice.js";
import { amend } from "../patch.js";
import { cardsOf, confirmButton, kinds, namesOf } from "../picker.js";
import { isOn } from "../table/veils.js";
import * as drafts from "./draft.js";
import { markCards } from "./forecast.js";
import { dealt, savesFor, showSaves, suggestion, termsOf } from "./saves.js";

const { data, draftOf, setDraft } = drafts;

function foeOf(form, id) {
  const option = [...form.elements.combatant.options].find((each) => each.value === id);
  return data(option, "foe");
}

const cueOf = (form) => form.querySelector("[data-turn]");

function momentOf(form) {
  const { turn, wanted } = cueOf(form).dataset;
  return `${turn} ${wanted}`;
}

/** A draft for this foe, or with none for all from whom a roll is wanted. */
function begin(form, combatant, fields) {
  const wanted = data(cueOf(form), "wanted");
  const owing = wanted?.debtors.filter((each) => !combatant || each.of === combatant) ?? [];
  const answering = owing.length > 0 && (fields?.kind ?? wanted.kind) === wanted.kind;
  const asked = answering && {
    ...wanted,
    debtors: owing,
    modifier: owing[0].modifier,
    target: String(owing[0].target ?? ""),
    combatant: owing.length === 1 ? owing[0].of : combatant,
  };
  const own = { combatant, count: "", asks: "", debtors: [], moment: momentOf(form) };
  return setDraft(form, drafts.blank({ ...own, ...asked, ...fields }));
}

/** What is wanted comes first, then a foe chosen this turn, then the one that has the turn. */
function beginAfresh(form) {
  const before = draftOf(form);
  const chosen = before?.moment === momentOf(form) ? before.combatant : "";
  const cue = cueOf(form);
  if (data(cue, "wanted")) return begin(form, "");
  const foe = foeOf(form, chosen) ?? foeOf(form, cue.dataset.turn);
  const aim = foe?.id === cue.dataset.turn ? data(cue, "aim") : null;
  return begin(form, foe?.id ?? "", drafts.aimed(form, foe?.kit, aim));
}

function isOver(form, draft) {
  if (draft?.moment !== momentOf(form)) return true;
  const foe = foeOf(form, draft.combatant);
  const kindGone = ![...form.elements.kind.options].some((each) => each.value === draft.kind);
  return kindGone || (draft.combatant && !foe) || drafts.isOutdated(form, foe?.kit, draft);
}

const isContest = (draft) => draft.kind.startsWith("contest");
const isMany = (draft) => draft.debtors.length > 1;

/** How many cards the draft takes, from the hand or blind. */
function needed(draft) {
  if (!draft || drafts.isEffect(draft)) return 0;
  if (isMany(draft)) return draft.debtors.length;
  const rolls = Math.max(1, wholeNumber(draft.count) ?? 1);
  return rolls * (draft.mode === "normal" ? 1 : 2);
}

function pickFor(form, draft, wanted) {
  const [all, cards] = [needed(draft), cardsOf(form)];
  const most = Math.min(all, cards.length);
  if (isMany(draft)) return cards.filter((card) => dealt(draft, cards).includes(card.dataset.card));
  if (all === draft.pickedFor) return all > 1 ? wanted : [];
  draft.pickedFor = all;
  const suggest = all > 1 && (most === cards.length || wholeNumber(draft.count) > 1);
  return suggest ? suggestion(cards, most) : [];
}

function showBoxes(form, draft, foe) {
  const { secret, modifier, target, count, asks, mode } = form.elements;
  const [contest, asked] = [isContest(draft), draft.debtors.length > 0];
  const aimless = contest || draft.kind === "initiative" || draft.victims.length > 0;
  const needless = [
    [modifier, isMany(draft)],
    [mode, isMany(draft)],
    [target, aimless || isMany(draft)],
    [count, contest || asked],
    [asks, !contest],
  ];
  for (const [box, hidden] of needless) amend(box.closest("label"), { hidden });
  amend(target, { disabled: asked });
  // A hidden foe's roll is secret whatever is ticked, and the GM's own choice is kept meanwhile.
  amend(secret, { disabled: Boolean(foe?.hidden) });
  secret.checked = secret.disabled || isOn(secret);
}

function playWords(named, blind) {
  if (blind === 0) return ngettext("Play this card", "Play these {count}", named);
  if (named === 0) return _("Play {blind} blind", { blind });
  return _("Play {named} and {blind} blind", { named, blind });
}

function showButton(form, draft, picked) {
  const [button, all] = [confirmButton(form), needed(draft)];
  const most = Math.min(all, cardsOf(form).length);
  amend(button, { hidden: all === 1 && most === 1 });
  if (drafts.isEffect(draft)) {
    amend(button, { disabled: draft.victims.length === 0, textContent: drafts.castWords(draft) });
    return;
  }
  const disabled = picked.length < most;
  const more = _("Pick {number} more", { number: most - picked.length });
  amend(button, { disabled, textContent: disabled ? more : playWords(most, all - most) });
}

function advice(form, draft, foe) {
  if (isMany(draft))
    return _("{roll}: to swap, click a name and then a card.", { roll: draft.title });
  const name = draft.debtors[0]?.name ?? foe?.name;
  const roll = drafts.titleOf(
    form,
    draft,
    draft.title ?? form.elements.kind.selectedOptions[0].text,
  );
  if (drafts.isEffect(draft)) return _("Click all whom it reaches.");
  if (!name || !(draft.shortcut || draft.title || draft.victims.length > 0)) return "";
  return _("Click a card for {name}: {roll}.", { name, roll });
}

kinds.hand = {
  most: (form) => Math.min(needed(draftOf(form)), cardsOf(form).length),
  atOnce: (form) => needed(draftOf(form)) === 1,

  show(form, wanted) {
    const draft = isOver(form, draftOf(form)) ? beginAfresh(form) : draftOf(form);
    const foe = foeOf(form, draft.combatant);
    draft.attacker = draft.combatant;
    drafts.showDraft(form, draft, foe?.kit);
    showBoxes(form, draft, foe);
    if (isMany(draft)) dealt(draft, cardsOf(form));
    const picked = pickFor(form, draft, wanted);
    showSaves(form.querySelector(".saves"), draft, cardsOf(form));
    const terms = { ...draft, goal: drafts.goalOf(form, draft) };
    markCards(form, ({ dataset }) => {
      if (!isMany(draft)) return drafts.isEffect(draft) ? null : terms;
      const debtor = draft.debtors[draft.slots.indexOf(dataset.card)];
      return debtor && termsOf(debtor);
    });
    showButton(form, draft, picked);
    amend(form.querySelector(".ask"), { textContent: advice(form, draft, foe) });
    return picked;
  },

  action(form, picked) {
    const draft = draftOf(form);
    const combatant = (draft.debtors[0]?.id ?? draft.combatant) || undefined;
    if (drafts.isEffect(draft)) return { ...drafts.effectFor(draft), attacker: combatant };
    const [secret, owed] = [form.elements.secret.checked, draft.owed];
    if (isMany(draft)) return { type: "gm_play", owed, secret, ...savesFor(draft) };
    const fields = { ...drafts.fieldsFor(draft), combatant, secret, cards: namesOf(picked) };
    if (!isContest(draft))
      return { type: "gm_play", ...fields, owed, count: draft.count.trim() || 1 };
    const { mode, cards } = fields;
    const modifier = draft.modifier.trim() || 0;
    const side = {
      combatant,
      label: draft.shortcut?.name,
      mode,
      modifier,
      secret,
      cards,
    };
    return { type: "contest", player: draft.kind.split(" ")[1], asks: draft.asks, ...side };
  },

  done: beginAfresh,
};

drafts.onEdit("hand", (form, name, value) => {
  const draft = draftOf(form);
  if (name === "combatant") begin(form, value);
  else if (name === "kind") changeKind(form, draft, value);
  else if (name !== "secret") draft[name] = value;
});

/** A foe's skill can be its side of a contest, and numbers that were typed stay. */
function changeKind(form, draft, kind) {
  const { combatant, shortcut, modifier, target, count, mode } = draft;
  const skill = shortcut?.kind === "check" && isContest({ kind });
  const typed = !shortcut && draft.debtors.length === 0;
  const next = begin(form, combatant, { kind });
  if (next.debtors.length > 0 || !(skill || typed)) return;
  Object.assign(next, { shortcut, modifier, mode }, !isContest(next) && { target, count });
}

on("click", "#hand [data-shortcut]", (chip) => {
  const { form } = chip;
  const [draft, shortcut] = [draftOf(form), data(chip, "shortcut")];
  const chosen = drafts.withShortcut(shortcut);
  const alike = [draft.kind, shortcut.kind].join() === "attack,attack";
  if (draft.shortcut?.name === shortcut.name) begin(form, draft.combatant);
  else if (alike) Object.assign(draft, chosen);
  else if (isContest(draft) && shortcut.kind === "check")
    Object.assign(draft, chosen, { kind: draft.kind });
  else begin(form, draft.combatant, chosen);
  drafts.changed(form);
});
