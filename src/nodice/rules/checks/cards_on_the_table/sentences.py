"""The log of Cards on the Table."""

from nodice.messages import listed
from nodice.rules.checks.cards_on_the_table import events
from nodice.rules.checks.cards_on_the_table.values import Kind, Mode, Outcome
from nodice.rules.wording import EventBook, Names, Words
from nodice.text import added, counted

EVENTS = EventBook()

OUTCOMES: dict[Outcome, str] = {
    "critical_success": "Critical success",
    "success": "Success",
    "success_at_cost": "Success, at a cost",
    "tie": "Tie",
    "failure": "Failure",
    "critical_failure": "Critical failure",
}
_ATTACKS: dict[Outcome, str] = {
    "critical_success": "Critical hit",
    "success": "Hit",
    "success_at_cost": "Hit, at a cost",
    "failure": "Miss",
}
KINDS: dict[Kind, str] = {
    "check": "a check",
    "save": "a save",
    "attack": "an attack",
    "death_save": "a death save",
    "initiative": "initiative",
}
PLACES: dict[events.Place, str] = {
    "table": "the table",
    "hand": "the hand",
    "deck": "the deck",
    "discard": "the discard pile",
    "scored": "the score pile",
    "resting": "the resting Kings",
}


def _purpose(kind: Kind, label: str, mode: Mode) -> str:
    return (label or KINDS[kind]) + ("" if mode == "normal" else f" with {mode}")


def _gains(roll: events.Roll) -> list[str]:
    return ["+1 XP"] * roll.experience + ["+1 treasure"] * roll.treasure


def _verdict(roll: events.Roll) -> str:
    if roll.outcome is None:
        return ""
    verdict = OUTCOMES[roll.outcome]
    if roll.kind == "attack":
        verdict = _ATTACKS.get(roll.outcome, verdict)
    elif roll.kind == "initiative":
        verdict = "Acts first, at a cost" if roll.outcome == "success_at_cost" else "Acts last"
    return ", ".join([verdict, *_gains(roll)])


@EVENTS.worded
def _roll(roll: events.Roll, names: Names) -> Words:
    text = (
        f"{names.seat(roll.seat)} {'secretly ' * roll.secret}plays {names.cards(roll.cards)}"
        f" for {_purpose(roll.kind, roll.label, roll.mode)}"
    )
    if len(roll.cards) > 1:
        text += f"; {names.card(roll.used)} counts"
    if roll.natural is not None:
        text += f": {roll.natural}"
        if roll.modifier:
            text += f" {added(roll.modifier)} = {roll.total}"
        if roll.target is not None:
            text += f" against {roll.target}"
    verdict = _verdict(roll)
    return Words(f"{text}. {verdict}." if verdict else f"{text}.", verdict or str(roll.total))


@EVENTS.worded
def _drew_blind(event: events.DrewBlind, names: Names) -> Words:
    return Words(f"The hand is empty, so the GM draws {names.cards(event.cards)} blind.")


@EVENTS.worded
def _roll_called(event: events.RollCalled, names: Names) -> Words:
    players = listed([names.seat(player) for player in event.players])
    if event.contest:
        about = f" of {event.label}" if event.label else ""
        return Words(f"The GM commits face down to a contest{about} with {players}.")
    against = "" if event.target is None else f" against {event.target}"
    purpose = _purpose(event.kind, event.label, event.mode)
    return Words(f"The GM asks {players} for {purpose}{against}.")


@EVENTS.worded
def _target_hidden(event: events.TargetHidden, names: Names) -> Words:
    return Words(f"The hidden target is {event.target}.")


@EVENTS.worded
def _call_cancelled(event: events.CallCancelled, names: Names) -> Words:
    players = listed([names.seat(player) for player in event.players])
    return Words(f"The GM no longer needs a roll from {players}.")


@EVENTS.worded
def _death_saves(event: events.DeathSavesTallied, names: Names) -> Words:
    name = names.seat(event.player)
    return Words(
        {
            "dying": f"{name} has passed {event.successes} and failed {event.failures}.",
            "stable": f"{name} has passed three death saves and is stable.",
            "dead": f"{name} has failed three death saves and dies.",
            "revived": f"{name} is back with 1 hit point.",
            "cleared": f"{name} is no longer dying.",
        }[event.result]
    )


@EVENTS.worded
def _level_gained(event: events.LevelGained, names: Names) -> Words:
    return Words(f"The party reaches level {event.level}!")


@EVENTS.worded
def _treasure_given(event: events.TreasureGiven, names: Names) -> Words:
    return Words(f"The party finds {event.what}.", "Treasure")


@EVENTS.worded
def _treasure_listed(event: events.TreasureListed, names: Names) -> Words:
    return Words(f"The GM's list holds {counted(event.entries, 'treasure')}.")


@EVENTS.worded
def _complication_added(event: events.ComplicationAdded, names: Names) -> Words:
    what = f": {event.what}" if event.what else ""
    return Words(f"The GM adds a complication{what}.", "Complication")


@EVENTS.worded
def _scene_started(event: events.SceneStarted, names: Names) -> Words:
    return Words(f"A new scene begins, which brings back {names.cards(event.cards)}.")


@EVENTS.worded
def _session_ended(event: events.SessionEnded, names: Names) -> Words:
    session = event.session
    standing = "gained a level and is now" if session.levels else "is"
    if session.levels > 1:
        standing = f"gained {session.levels} levels and is now"
    text = (
        f"Session {session.number} earned {session.experience} XP and"
        f" {counted(session.treasure, 'treasure')}. The party {standing} level {event.level}"
        f" with {event.experience} XP."
    )
    debts = {"treasure": event.treasure_owed, "complication": event.complications_owed}
    if owed := [counted(number, noun) for noun, number in debts.items() if number]:
        text += f" Still owed: {listed(owed)}."
    return Words(text, f"End of session {session.number}")


@EVENTS.worded
def _card_moved(event: events.CardMoved, names: Names) -> Words:
    card = names.card(event.card) if event.card else "a card"
    instead = f", in place of {names.card(event.replacing)}" if event.replacing else ""
    return Words(
        f"Override: the GM moves {card} from {PLACES[event.source]} to {PLACES[event.to]}{instead}."
    )


@EVENTS.worded
def _unseen_shuffled(event: events.UnseenShuffled, names: Names) -> Words:
    return Words("Override: the GM shuffles the deck and the discard pile together.")


@EVENTS.worded
def _rewards_corrected(event: events.RewardsCorrected, names: Names) -> Words:
    return Words(
        f"Override: the party is level {event.level} with {event.experience} XP, and is owed"
        f" {counted(event.treasure, 'treasure')} and"
        f" {counted(event.complications, 'complication')}."
    )
