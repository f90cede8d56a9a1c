"""The settings of Cards on the Table, as a GM knows them."""

from nodice.messages import _, ngettext
from nodice.rules.switch import Switch

SWITCHES = (
    Switch("real_pack", _("We play with a real pack, and name the cards"), published=True),
    Switch("hours", _("Hours of play, which choose the deck"), published=True),
    Switch("treasure", _("Queens give treasure"), published=True),
    Switch("experience", _("Jacks give experience"), published=True),
    Switch("secret_hand", _("The size of the GM's hand is secret"), published=True),
    Switch(
        "deck",
        _("Deck"),
        {
            None: _("By the hours"),
            **{size: ngettext("{count} card", "{count} cards", size) for size in (26, 50, 52)},
            54: _("54, with jokers"),
        },
    ),
    Switch("starting_level", _("Starting level")),
    Switch("experience_per_level", _("XP a level")),
    Switch("table_size", _("Face-up cards")),
    Switch("starting_hand", _("Starting hand")),
    Switch("hand_limit", _("Hand limit")),
    Switch("blind_disadvantage", _("With disadvantage, the second card is drawn blind")),
    Switch("kings_rest", _("A played King rests until the next scene")),
    Switch("initiative_cards", _("Cards are played for d20 initiative too")),
)
