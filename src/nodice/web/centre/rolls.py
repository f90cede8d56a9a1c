"""From a choice and a draft to the action that would be sent, with its terms."""

import re
from collections.abc import Iterable, Iterator, Sequence

from nodice.errors import Refusal
from nodice.messages import _, pgettext
from nodice.rules.base import GM
from nodice.rules.frozen import frozen
from nodice.rules.games.registry import GAMES
from nodice.rules.rolls.sentences import roll_name
from nodice.rules.views.choices import ActionBody, Choice
from nodice.rules.views.previews import RollTerms
from nodice.text import plain_signs
from nodice.web.centre.controls import Field
from nodice.web.centre.decision import Decision
from nodice.web.centre.draft import Draft
from nodice.web.roster.shortcuts import trait_die

_WITH_DICE = ("make_roll", "answer_dice", "roll_owed", "defend")
_NUMBER_AND_DICE = re.compile(r"([+-]?\d+(?=[+-]))?(.*\d*[dw].*)", re.IGNORECASE)


@frozen
class Roll:
    """`each` has the terms of every roll that it makes, unless it would be refused."""

    action: ActionBody
    each: tuple[RollTerms, ...] = ()
    refusal: Refusal | None = None

    @property
    def terms(self) -> RollTerms | None:
        return self.each[0] if self.each else None


def is_roll(choice: Choice) -> bool:
    plain = choice.kind not in ("reaction", "decline")
    return choice.cards or (plain and choice.action["type"] in _WITH_DICE)


def asked(decision: Decision, action: ActionBody) -> Roll:
    try:
        return Roll(action, decision.questions.prepared(action).rolls)
    except Refusal as refusal:
        return Roll(action, refusal=refusal)


def fields_of(decision: Decision, choice: Choice, *, aimed: bool = False) -> list[Field]:
    """Whatever can be typed for it. `aimed` is whether it has a victim."""
    if is_roll(choice):
        return list(_of_a_roll(decision, choice, aimed))
    if choice.kind == "healing" and choice.shortcut:
        dice = choice.shortcut.damage
        return [Field("damage", _("How much"), dice or "", always=not dice)]
    return []


def _of_a_roll(decision: Decision, choice: Choice, aimed: bool) -> Iterator[Field]:
    dice, own, gm = GAMES[decision.view.game].dice, not decision.prompt, decision.seat == GM
    bare, kind = own and choice.kind == "roll", choice.action.get("kind", choice.kind)
    d20 = choice.cards or dice.takes(None)
    # An attack needs room for its victims, so it keeps in view only the number that it lacks.
    roomy = bare and not choice.aims
    in_view = (bare and d20) or not (choice.cards or choice.aims)
    yield Field("modifier", _("Modifier"), "+0", always=in_view, numeric=False)
    from_another_game = choice.shortcut and choice.shortcut.level is not None
    if choice.cards or (dice.advantage and not from_another_game):
        modes = ("advantage", _("Advantage")), ("disadvantage", _("Disadvantage"))
        yield Field("mode", _("Mode"), options=modes, always=roomy)
    judged = kind not in ("death_save", "initiative") and (d20 or not dice.under_level)
    if own and judged and not (aimed and d20):
        yield Field("target", _("Target"), "–", always=roomy)
    if own and gm and choice.cards and choice.kind != "routine":
        yield Field("count", _("How many"), "1", always=roomy)
    if own and gm and choice.cards and kind == "check":
        yield from _of_a_contest(decision)
    if decision.prompt and decision.prompt.kind == "call":
        yield from _of_a_call(decision, choice)
    if choice.cards:
        return
    owed = choice.action["type"] == "roll_owed"
    if not d20 and (bare or owed or choice.action["type"] == "answer_dice"):
        levels = tuple((str(each), trait_die(each)) for each in dice.levels)
        label = _("Die") if levels else pgettext("of a skill", "Level")
        # Few players type in their attributes, and the die that is assumed may not be theirs.
        always = owed and not gm if levels else bare
        yield Field("level", label, options=levels and (("", "–"), *levels), always=always)
    if own and dice.raises:
        either = ("", _("As usual")), ("yes", _("With it")), ("no", _("Without it"))
        yield Field("wild", _("Wild die"), options=either)
    if choice.kind != "routine":
        yield Field("rolled", _("My own dice show"), "–")


def _of_a_contest(decision: Decision) -> Iterator[Field]:
    if here := tuple((each.id, each.name) for each in decision.view.seats if not each.away):
        yield Field("player", _("Contest with"), options=(("", _("Nobody")), *here))
        if decision.draft.typed.get("player"):
            yield Field("asks", _("The player rolls"), _("Perception"), always=True, numeric=False)


def _of_a_call(decision: Decision, choice: Choice) -> Iterator[Field]:
    """Whatever the GM has called it, the player may know better which roll is meant."""
    kinds = ("attack",) if choice.action.get("kind") == "attack" else ("check", "save")
    sheet = decision.questions.turn(decision.seat).choices
    known = tuple((each.name, roll_name(each.name)) for each in sheet if each.kind in kinds)
    if known and choice.action.get("kind") not in ("death_save", "initiative"):
        yield Field("shortcut", _("Answer with"), options=(("", _("As asked")), *known))


def filled(choice: Choice, draft: Draft, fields: Iterable[Field]) -> ActionBody:
    """Its action, with what has been typed in these fields."""
    typed: ActionBody = {each.name: value for each in fields if (value := typed_in(each, draft))}
    if both := _NUMBER_AND_DICE.fullmatch(plain_signs(typed.get("modifier", "")).replace(" ", "")):
        typed["modifier"], typed["bonus_dice"] = both.groups()
    if choice.cards and "modifier" in typed:
        typed["add"] = typed.pop("modifier")
    if "wild" in typed:
        typed["wild"] = typed["wild"] == "yes"
    return choice.action | {name: value for name, value in typed.items() if value is not None}


def typed_in(field: Field, draft: Draft) -> str:
    value = draft.typed.get(field.name, "")
    return value if not field.options or value in dict(field.options) else ""


def with_options(action: ActionBody, draft: Draft) -> ActionBody:
    chosen = {"effects": draft.effects, "ignore": draft.ignore, "location": draft.location}
    return action | {name: value for name, value in chosen.items() if value}


def as_a_contest(action: ActionBody) -> ActionBody:
    """The GM's check becomes one side of a contest once a player is named."""
    if "player" not in action:
        return action
    side = {name: each for name, each in action.items() if name not in ("kind", "shortcut")}
    return side | {"type": "contest", "label": action.get("shortcut", "")}


def shown(fields: Sequence[Field], draft: Draft) -> tuple[Field, ...]:
    return tuple(each for each in fields if draft.adjusting or each.always or typed_in(each, draft))
