"""The log of suit checks, and what the pictures say."""

from nodice.cards import Card, french
from nodice.cards.french import SuitNames
from nodice.cards.names import card_name, rank_name
from nodice.messages import Message, Text, _, listed, sentences
from nodice.rules.base import GM
from nodice.rules.checks.suit_checks import events
from nodice.rules.checks.suit_checks.result import Bonus, Outcome, Result
from nodice.rules.checks.suit_checks.state import PICTURES, Skill
from nodice.rules.wording import EventBook, Names, Words
from nodice.text import added

EVENTS = EventBook()

SKILLS: dict[Skill, Message] = {
    "strength": _("Strength"),
    "dexterity": _("Dexterity"),
    "intelligence": _("Intelligence"),
    "charisma": _("Charisma"),
    "other": _("Other"),
}
OUTCOMES: dict[Outcome, Message] = {
    "success": _("Success"),
    "success_with_catch": _("Success, with a catch"),
    "tie": _("Tie: the stakes rise"),
    "failure": _("Failure"),
}
_ADVANTAGE = _("Turn one more card, keep the highest")
_DISADVANTAGE = _("The GM turns one more, keeps the lowest")
ABILITIES: dict[Card, Text] = {
    "JS": "+1",
    "QS": "+1",
    "KS": "+2",
    "JC": _ADVANTAGE,
    "QC": _ADVANTAGE,
    "KC": _ADVANTAGE,
    "JH": _DISADVANTAGE,
    "QH": _("The GM turns two more, keeps the lowest"),
    "KH": _DISADVANTAGE,
    "JD": _("Reorder your own next three cards"),
    "QD": _("Reorder another player's next three cards"),
    "KD": _("Reorder or discard any player's next three cards"),
}


def source_of(bonus: Bonus, skill: Skill, suits: SuitNames) -> Message:
    if bonus.source == "proficiency":
        return SKILLS[skill]
    return _("same suit") if bonus.source == "same_suit" else card_name(bonus.source, suits)


def verdict_of(result: Result) -> Message:
    if result.straight and result.outcome == "success":
        return _("Success: a straight")
    return OUTCOMES[result.outcome]


def verdict_so_far(result: Result) -> Message:
    """A change of the rules during the pause can make a success of it."""
    so_far = {"tie": _("Tie so far"), "failure": _("Failure so far")}
    return so_far.get(result.outcome, verdict_of(result))


def _sum(card: Card, terms: list[tuple[int, Message]], total: int) -> Text:
    """`9 + 2 Strength + 1 same suit = 12`."""
    value = str(french.VALUE[card])
    if not terms:
        return value
    addends = [part for amount, source in terms for part in (added(amount), source)]
    return listed([value, *addends, f"= {total}"], "space")


def _working(result: Result, names: Names) -> Message:
    bonuses = [(each.amount, source_of(each, result.skill, names.suits)) for each in result.bonuses]
    difficulty = [(result.difficulty, _("difficulty"))] if result.difficulty else []
    return _(
        "{name} turns {cards}, the GM {gm_cards}: {sum} against {gm_sum}.",
        name=names.seat(result.player),
        cards=names.cards(result.player_cards),
        gm_cards=names.cards(result.gm_cards),
        sum=_sum(result.player_card, bonuses, result.total),
        gm_sum=_sum(result.gm_card, difficulty, result.gm_total),
    )


@EVENTS.worded
def _result(result: Result, names: Names) -> Words:
    verdict, name = verdict_of(result), names.seat(result.player)
    said = [_working(result, names), _("{verdict}.", verdict=verdict)]
    if result.stakes:
        said.append(_("At stake: “{stakes}”", stakes=result.stakes))
    if result.player_card in PICTURES:
        said.append(_("{name} holds {card}.", name=name, card=names.card(result.player_card)))
    return Words(sentences(*said), verdict)


@EVENTS.worded
def _paused(event: events.Paused, names: Names) -> Words:
    verdict, king = verdict_so_far(event.so_far), rank_name("K", names.suits)
    hope = _("{verdict}, but a {king} could help.", verdict=verdict, king=king)
    return Words(sentences(_working(event.so_far, names), hope), verdict)


@EVENTS.worded
def _check_called(event: events.CheckCalled, names: Names) -> Words:
    name = names.seat(event.player)
    said = [
        _("The GM asks {name} for a check.", name=name)
        if event.skill == "other"
        else _("The GM asks {name} for a check of {skill}.", name=name, skill=SKILLS[event.skill])
    ]
    if event.difficulty:
        said.append(_("The difficulty is {difficulty}.", difficulty=f"{event.difficulty:+}"))
    if event.then:
        said.append(_("Then: {names}.", names=listed(map(names.seat, event.then))))
    return Words(sentences(*said))


@EVENTS.worded
def _check_cancelled(event: events.CheckCancelled, names: Names) -> Words:
    return Words(_("The check is called off."))


@EVENTS.worded
def _group_checked(event: events.GroupChecked, names: Names) -> Words:
    asked = event.passed + event.failed
    return Words(_("Checks passed: {passed} of {asked}.", passed=event.passed, asked=asked))


@EVENTS.worded
def _stakes_noted(event: events.StakesNoted, names: Names) -> Words:
    name = names.seat(event.player)
    return Words(_("At stake for {name}: “{stakes}”", name=name, stakes=event.stakes))


@EVENTS.worded
def _catch_noted(event: events.CatchNoted, names: Names) -> Words:
    blanks = {"name": names.seat(event.player), "catch": event.catch}
    if event.skill == "other":
        return Words(_("The catch of {name}'s Ace: “{catch}”", **blanks))
    skill = SKILLS[event.skill]
    return Words(_("The catch of {name}'s Ace on {skill}: “{catch}”", skill=skill, **blanks))


@EVENTS.worded
def _spent(event: events.Spent, names: Names) -> Words:
    blanks = {"name": names.seat(event.seat), "card": names.card(event.card)}
    own, other = event.target == event.seat, names.seat(event.target)
    if french.suit(event.card) == "D" and own:
        return Words(_("{name} spends {card} to reorder their own next three cards.", **blanks))
    blanks["other"] = other
    if french.suit(event.card) == "D":
        return Words(_("{name} spends {card} to reorder {other}'s next three cards.", **blanks))
    blanks["ability"] = ABILITIES[event.card]
    if own:
        return Words(_("{name} spends {card} on their own check: {ability}.", **blanks))
    return Words(_("{name} spends {card} on {other}'s check: {ability}.", **blanks))


@EVENTS.worded
def _arranged(event: events.Arranged, names: Names) -> Words:
    name, cards = names.seat(event.target), names.cards(event.discarded)
    if event.discarded:
        return Words(_("The cards go back on {name}'s pile, less {cards}.", name=name, cards=cards))
    return Words(_("The cards go back on {name}'s pile.", name=name))


@EVENTS.worded
def _card_moved(event: events.CardMoved, names: Names) -> Words:
    blanks = {"name": names.seat(event.seat), "card": names.card(event.card)}
    match event.to, event.seat == GM:
        case "draw", True:
            said = _("Override: the GM shuffles {card} into their own draw pile.", **blanks)
        case "draw", False:
            said = _("Override: the GM shuffles {card} into {name}'s draw pile.", **blanks)
        case "discard", True:
            said = _("Override: the GM lays {card} on top of their own discards.", **blanks)
        case "discard", False:
            said = _("Override: the GM lays {card} on top of {name}'s discards.", **blanks)
        case _:
            said = _("Override: the GM gives {name} {card} to hold.", **blanks)
    return Words(said, _("Override"))


@EVENTS.worded
def _unseen_shuffled(event: events.UnseenShuffled, names: Names) -> Words:
    return Words(_("Override: the GM shuffles every draw pile."), _("Override"))
