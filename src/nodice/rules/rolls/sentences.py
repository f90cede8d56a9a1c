"""Dice in words."""

from nodice import terms
from nodice.messages import Message, Text, _, listed, ngettext, pgettext, sentences
from nodice.rules import dice
from nodice.rules.base import GM
from nodice.rules.combat.sentences import ROLLS
from nodice.rules.games.rolls import Mode, Outcome
from nodice.rules.model.rolls import Reason
from nodice.rules.rolls.events import (
    CallEnded,
    ContestDecided,
    DeathSaveCounted,
    DiceCalled,
    DiceRolled,
    GroupResult,
    Undefended,
)
from nodice.rules.wording import EventBook, Names, Words
from nodice.text import figure

EVENTS = EventBook()

REASONS: dict[str, Message] = {
    **{str(reason): words for reason, words in ROLLS.items()},
    "dodge": _("Dodge"),
    "parry": _("Parry"),
    "block": _("Block"),
}
MODES: dict[Mode, Message | None] = {
    "normal": None,
    "advantage": _("With advantage."),
    "disadvantage": _("With disadvantage."),
}
_OUTCOMES: dict[Outcome, Message] = {
    "critical_success": _("Critical success"),
    "success": _("Success"),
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


def roll_name(label: str, reason: Reason | None = None) -> Text:
    """What a roll is for, in the reader's words where they are the game's."""
    if reason and not label:
        return REASONS[reason]
    return _ATTRIBUTES.get(label) or terms.shortcut_name(label)


def verdict(event: DiceRolled) -> Message | None:
    """`Success by 3`, `Hit with 2 raises`. A 17 can fail with margin to spare, so it has none."""
    if not event.outcome:
        return None
    # In GURPS a mere success is no hit until the defence has failed.
    decided = event.kind == "attack" and (event.style, event.outcome) != ("3d6", "success")
    outcome = (_ATTACKS if decided else _OUTCOMES)[event.outcome]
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
    )


@EVENTS.worded
def _dice(event: DiceRolled, names: Names) -> Words:
    said = verdict(event)
    text = sentences(
        _roll(event, event.name or names.seat(event.seat)),
        said and _("{verdict}.", verdict=said),
        adjustments(event) if event.shock or event.joker else None,
        _("This roll is secret.") if event.secret else None,
    )
    return Words(text, figure(event.total))


def _roll(event: DiceRolled, who: Text) -> Message:
    purpose, read = roll_name(event.label, event.reason), event.read_as or event.dice
    result = figure(event.total)
    if event.terms:
        result = f"{dice.working(event.terms)} = {result}"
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


@EVENTS.worded
def _call_ended(event: CallEnded, names: Names) -> Words:
    return Words(_("The GM waits for no more rolls."))


@EVENTS.worded
def _group(event: GroupResult, names: Names) -> Words:
    count = ngettext(
        "{count} of {rolls} succeeds.",
        "{count} of {rolls} succeed.",
        event.successes,
        rolls=event.rolls,
    )
    if event.success is None:
        return Words(count, _("Group result"))
    if event.success:
        return Words(sentences(count, _("The group succeeds.")), _("The group succeeds"))
    return Words(sentences(count, _("The group fails.")), _("The group fails"))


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
