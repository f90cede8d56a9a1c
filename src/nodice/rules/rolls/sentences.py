"""Dice in words."""

from nodice import terms
from nodice.messages import Message, Text, _, listed, ngettext, pgettext, sentences
from nodice.rules import dice
from nodice.rules.base import GM
from nodice.rules.combat.sentences import REASONS, because_of
from nodice.rules.frozen import replace
from nodice.rules.games.registry import dice_of
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Outcome
from nodice.rules.rolls.events import (
    CallCancelled,
    CallEnded,
    ContestDecided,
    DeathSaveCounted,
    DiceCalled,
    DiceRolled,
    Group,
    GroupJudged,
    Reacted,
    Undefended,
)
from nodice.rules.wording import EventBook, Names, Words
from nodice.text import figure

EVENTS = EventBook()

MODES: dict[Mode, Message | None] = {
    "normal": None,
    "advantage": _("With advantage."),
    "disadvantage": _("With disadvantage."),
}
OUTCOMES: dict[Outcome, Message] = {
    "critical_success": _("Critical success"),
    "success": _("Success"),
    "success_at_cost": _("Success, at a cost"),
    "tie": _("Tie"),
    "failure": _("Failure"),
    "critical_failure": _("Critical failure"),
}
_ATTACKS: dict[Outcome, Message] = {
    "critical_success": _("Critical hit"),
    "success": pgettext("outcome", "Hit"),
    "failure": pgettext("outcome", "Miss"),
    "critical_failure": _("Critical miss"),
}
_ATTRIBUTES = {
    "DX": pgettext("GURPS", "DX"),
    "HT": pgettext("GURPS", "HT"),
    "Will": pgettext("GURPS", "Will"),
}


def roll_name(label: str, reason: str | None = None) -> Text:
    """What a roll is for, in the reader's words where they are the game's."""
    if reason and not label:
        return REASONS.get(reason, reason)
    return _ATTRIBUTES.get(label) or terms.shortcut_name(label)


def verdict(event: DiceRolled) -> Message | None:
    """`Success by 3`, `Hit with 2 raises`. A 17 can fail with margin to spare, so it has none."""
    if not event.outcome:
        return None
    rules = dice_of(event.style)
    undecided = rules and rules.defended and event.outcome == "success"
    decided = event.kind == "attack" and not undecided
    outcome = (_ATTACKS if decided else OUTCOMES).get(event.outcome, OUTCOMES[event.outcome])
    if event.raises:
        return ngettext(
            "{outcome} with a raise", "{outcome} with {count} raises", event.raises, outcome=outcome
        )
    if event.margin is None or event.outcome.endswith("success") != (event.margin >= 0):
        return outcome
    return _("{outcome} by {margin}", outcome=outcome, margin=abs(event.margin))


def adjustments(event: DiceRolled) -> Message:
    return sentences(
        _("That includes −{shock} for shock.", shock=event.shock) if event.shock else None,
        _("That includes +{bonus} for the joker.", bonus=event.joker) if event.joker else None,
        because_of([each for each in event.effects if each not in ("shock", "joker")]),
    )


@EVENTS.worded
def _dice(event: DiceRolled, names: Names) -> Words:
    said = verdict(event)
    text = sentences(
        _roll(event, event.name or names.seat(event.seat)),
        said and _("{verdict}.", verdict=said),
        adjustments(event) if event.shock or event.joker or event.effects else None,
        _("This roll is secret.") if event.secret else None,
    )
    return Words(text, figure(event.total))


def _roll(event: DiceRolled, who: Text) -> Message:
    purpose, rules = roll_name(event.label, event.reason), dice_of(event.style)
    written, thrown = event.read_as or event.dice, event.terms
    read = rules.in_words(written) if rules and written else written
    if rules and thrown:  # the game's own dice are one handful, however the notation groups them
        thrown = (replace(thrown[0], working=""), *thrown[1:])
    result = dice.equation(thrown, event.total)
    if event.against:
        attack = (
            _(
                "{name} attacks {victim} with {weapon}.",
                name=who,
                victim=event.against,
                weapon=purpose,
            )
            if purpose
            else _("{name} attacks {victim}.", name=who, victim=event.against)
        )
        if not read:
            return sentences(attack, _("The roll is {result}.", result=result))
        return sentences(attack, _("{dice}: {result}.", dice=read, result=result))
    if not read:
        if not purpose:
            return _("{name} rolls {result}.", name=who, result=result)
        return _("{name} rolls {result} ({purpose}).", name=who, result=result, purpose=purpose)
    if not purpose:
        return _("{name} rolls {dice}: {result}.", name=who, dice=read, result=result)
    return _(
        "{name} rolls {dice} ({purpose}): {result}.",
        name=who,
        dice=read,
        purpose=purpose,
        result=result,
    )


def terms_of_call(mode: Mode, target: int | None, modifier: int | None, contest: bool) -> Text:
    said = (
        _("It is a contest.") if contest else None,
        _("The target is {target}.", target=target) if target is not None else None,
        _("The modifier is {modifier}.", modifier=f"{modifier:+}".replace("-", "−"))
        if modifier
        else None,
        MODES[mode],
    )
    return sentences(*said) if any(said) else ""


@EVENTS.worded
def _called(event: DiceCalled, names: Names) -> Words:
    players = listed([names.seat(seat) for seat in event.players])
    call = (
        _("The GM asks {players} to roll {roll}.", players=players, roll=roll_name(event.label))
        if event.label
        else _("The GM asks {players} to roll.", players=players)
    )
    rest = terms_of_call(event.mode, event.target, event.modifier, event.contest)
    return Words(sentences(call, rest))


def group_result(group: Group) -> Words:
    counted = ngettext(
        "{count} of {all} succeeds.", "{count} of {all} succeed.", group.succeeded, all=group.rolled
    )
    if group.outcome is None:
        return Words(counted, _("Group result"))
    if group.outcome == "success":
        return Words(sentences(counted, _("The group succeeds.")), _("The group succeeds"))
    return Words(sentences(counted, _("The group fails.")), _("The group fails"))


@EVENTS.worded
def _group(event: GroupJudged, names: Names) -> Words:
    passed: Outcome = "success" if event.success else "failure"
    return group_result(
        Group(event.rolls, event.successes, None if event.success is None else passed)
    )


@EVENTS.worded
def _call_cancelled(event: CallCancelled, names: Names) -> Words:
    players = listed([names.seat(player) for player in event.players])
    text = _("The GM no longer needs a roll from {players}.", players=players)
    if event.group is None:
        return Words(text)
    result = group_result(event.group)
    return Words(sentences(text, result.text), result.headline)


@EVENTS.worded
def _call_ended(event: CallEnded, names: Names) -> Words:
    if event.players:
        return _call_cancelled(CallCancelled(event.players), names)
    return Words(_("The GM waits for no more rolls."))


@EVENTS.worded
def _reacted(event: Reacted, names: Names) -> Words:
    if event.averted:
        text = _("{name} uses {effect}, and is spared.", name=event.name, effect=event.label)
        return Words(text, event.label)
    return Words(_("{name} uses {effect}.", name=event.name, effect=event.label), event.label)


@EVENTS.worded
def _contest(event: ContestDecided, names: Names) -> Words:
    player = names.seat(event.player)
    if event.winner is None:
        return Words(_("The contest of {name} is a tie.", name=player), _("A tie"))
    if event.winner == GM:
        return Words(_("{name} loses the contest.", name=player), _("{name} loses", name=player))
    winner = names.seat(event.winner)
    return Words(_("{name} wins the contest.", name=winner), _("{name} wins", name=winner))


@EVENTS.worded
def _undefended(event: Undefended, names: Names) -> Words:
    return Words(_("{name} makes no defence.", name=event.name), _("No defence"))


@EVENTS.worded
def _death_save(event: DeathSaveCounted, names: Names) -> Words:
    said = {
        "dying": _(
            "{name} has {successes} and {failures}.",
            name=event.name,
            successes=ngettext("{count} success", "{count} successes", event.successes),
            failures=ngettext("{count} failure", "{count} failures", event.failures),
        ),
        "stable": _("{name} is stable.", name=event.name),
        "dead": _("{name} dies.", name=event.name),
        "revived": _("{name} gets up with 1 hit point.", name=event.name),
    }
    return Words(said[event.status])
