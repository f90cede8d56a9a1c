"""The settings of suit checks, as a GM knows them."""

from nodice.messages import _, pgettext
from nodice.rules.switch import Switch

SWITCHES = (
    Switch(
        "suit_names",
        _("Suits"),
        {
            "french": _("French: Spades, Clubs, Diamonds, Hearts"),
            "swiss": _("Swiss: Shields, Acorns, Bells, Flowers"),
        },
        published=True,
    ),
    Switch(
        "gm_deck",
        _("The GM's deck"),
        {36: _("36 cards, from the 6 up"), 52: _("52 cards, which is easier on the players")},
    ),
    Switch(
        "straight",
        _("Straights"),
        {
            "numbers": _("Numbers up to 10"),
            "any": _("Pictures and Aces too"),
            "off": pgettext("straights", "None"),
        },
    ),
)
