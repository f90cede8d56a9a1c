"""What a roll is called and how it came out, for the log and for the pages."""

from nodice.cards.names import card_name
from nodice.messages import Message, Text, _, listed, ngettext, pgettext, sentences
from nodice.rules.checks.cards_on_the_table.events import Place, Roll
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Kind, Outcome
from nodice.rules.rolls.sentences import OUTCOMES
from nodice.terms import shortcut_name, standard_roll
from nodice.text import added

KINDS: dict[Kind, Message] = {
    "check": pgettext("kind of roll", "Check"),
    "save": pgettext("kind of roll", "Save"),
    "attack": pgettext("kind of roll", "Attack"),
    "death_save": _("Death save"),
    "initiative": _("Initiative"),
}
MODES: dict[Mode, Message] = {
    "normal": _("Normal"),
    "advantage": _("Advantage"),
    "disadvantage": _("Disadvantage"),
}
_PURPOSES: dict[Kind, Message] = {
    "check": pgettext("after “for”", "a check"),
    "save": pgettext("after “for”", "a save"),
    "attack": pgettext("after “for”", "an attack"),
    "death_save": pgettext("after “for”", "a death save"),
    "initiative": pgettext("after “for”", "initiative"),
}
_ATTACKS: dict[Outcome, Message] = {
    "critical_success": _("Critical hit"),
    "success": pgettext("noun", "Hit"),
    "success_at_cost": _("Hit, at a cost"),
    "failure": pgettext("noun", "Miss"),
}


def title(kind: Kind, label: str, owed: str | None = None) -> Text:
    """`Stealth`, `Dexterity save`, `Attack`. A save always says that it is one."""
    if not label:
        return KINDS[kind]
    if kind != "save":
        return shortcut_name(label)
    standard = standard_roll(label, kind)
    named = shortcut_name(standard) if standard else _("{label} (save)", label=label)
    return _("{save} for concentration", save=named) if owed == "concentration" else named


def in_mode(roll: Text, mode: Mode) -> Text:
    if mode == "advantage":
        return _("{roll} with advantage", roll=roll)
    return _("{roll} with disadvantage", roll=roll) if mode == "disadvantage" else roll


def purpose(kind: Kind, label: str, mode: Mode = "normal", owed: str | None = None) -> Text:
    """What cards are played for."""
    return in_mode(title(kind, label, owed) if label else _PURPOSES[kind], mode)


def working(roll: Roll) -> Text:
    """`10 + 5 + 3 (1d4) = 18 against 15`. A face card has none."""
    if roll.natural is None:
        return ""
    terms = [added(roll.modifier)] if roll.modifier else []
    terms += [f"{added(roll.bonus)} ({roll.bonus_dice})"] if roll.bonus_dice else []
    whole = f"{roll.natural} {' '.join(terms)} = {roll.total}" if terms else str(roll.natural)
    if roll.target is None or roll.total is None:
        return whole
    return _("{total} against {target}", total=whole, target=roll.target)


def verdict(roll: Roll) -> Message | None:
    if roll.outcome is None:
        return None
    said = OUTCOMES[roll.outcome]
    if roll.kind == "attack":
        said = _ATTACKS.get(roll.outcome, said)
    elif roll.kind == "initiative":
        said = _("Acts first, at a cost") if roll.outcome == "success_at_cost" else _("Acts last")
    gains = [_("+1 XP")] * roll.experience + [_("+1 treasure")] * roll.treasure
    return listed([said, *gains], "comma")


def where_to(roll: Roll) -> Text | None:
    """What to do with the cards of a real pack."""
    piles: dict[Place, list[Text]] = {}
    for card, place in zip(roll.cards, roll.goes_to, strict=False):
        piles.setdefault(place, []).append(card_name(card))
    return sentences(*[_put(listed(cards), to) for to, cards in piles.items()]) if piles else None


def _put(cards: Text, place: Place) -> Message:
    return {
        "hand": _("To the GM's hand: {cards}.", cards=cards),
        "discard": _("To the discard pile: {cards}.", cards=cards),
        "scored": _("To the score pile: {cards}.", cards=cards),
        "resting": _("Out until the next scene: {cards}.", cards=cards),
    }[place]


def treasures(count: int) -> Message:
    return ngettext("{count} treasure", "{count} treasures", count)


def complications(count: int) -> Message:
    return ngettext("{count} complication", "{count} complications", count)


def found(given: tuple[str, ...]) -> list[Text]:
    """The treasures that were handed over. Those that the GM did not name are counted."""
    named: list[Text] = [what for what in given if what]
    return [*named, treasures(given.count(""))] if "" in given else named
