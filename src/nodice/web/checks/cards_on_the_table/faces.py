"""A card as it stands in for a d20: with the number that it rolls, or what it does instead."""

from markupsafe import Markup

from nodice.cards import Card
from nodice.cards.names import card_name
from nodice.messages import Message, Text, _, listed, pgettext
from nodice.rules.checks.cards_on_the_table import values
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.web.card_art import Face, french_drawing, per_language

_VERDICTS = {
    "success_at_cost": pgettext("on a card", "Success"),
    "failure": pgettext("on a card", "Fail"),
    "critical_failure": pgettext("on a card", "Fumble"),
}
_REWARDS = {
    (0, 0): pgettext("on a card", "at a cost"),
    (1, 0): pgettext("on a card", "+1 XP"),
    (0, 1): pgettext("on a card", "+1 treasure"),
    (1, 1): pgettext("on a card", "XP, treasure"),
}


def _meaning(card: Card, settings: Settings) -> tuple[Message, Message]:
    printed = values.face(card, settings)
    return _VERDICTS[printed.outcome], _REWARDS[printed.experience, printed.treasure]


def says(card: Card, settings: Settings) -> Text:
    """What a card is worth, whatever the roll."""
    natural = values.NATURAL.get(card)
    return str(natural) if natural else listed(_meaning(card, settings), "comma")


@per_language
def face(card: Card, settings: Settings) -> Face:
    name = card_name(card)
    if natural := values.NATURAL.get(card):
        spoken = _("{card}, rolls {number}", card=name, number=natural)
        return Face(spoken, french_drawing(card, str(natural)))
    lines = _meaning(card, settings)
    spoken = _("{card}: {meaning}", card=name, meaning=listed(lines, "comma"))
    return Face(spoken, french_drawing(card, lines=lines))


@per_language
def button(card: Card, settings: Settings) -> Markup:
    """The same card, to be picked."""
    drawn = face(card, settings)
    return Markup(
        '<button type="button" class="card" data-card="{0}" data-key="{0}" data-glide="{0}"'
        ' data-from="deck" data-name="{1}" aria-label="{2}" aria-pressed="false"'
        ' data-says="{3}">{4}<span class="badge" data-own></span></button>'
    ).format(card, card_name(card), drawn.name, says(card, settings), drawn.drawing)
