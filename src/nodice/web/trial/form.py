"""The tactics and the switches that a fight can be tried with."""

from dataclasses import field

from nodice.messages import Text, _
from nodice.odds.fights.position import SYSTEM
from nodice.odds.fights.tactics import PICKING, TARGETING, Tactics, stated
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.frozen import frozen

_SWITCHES = (
    "table_size", "starting_hand", "hand_limit", "blind_disadvantage", "kings_rest",
    "initiative_cards", "treasure", "experience",
)  # fmt: skip
"""Those that can change a fight."""


@frozen
class Options:
    settings: Settings = field(default_factory=Settings)
    tactics: Tactics = field(default_factory=Tactics)

    @property
    def choices(self) -> list[tuple[Text, str, dict[str, Text]]]:
        of_the_gm = {name: words for name, words in PICKING.items() if name != "rewards"}
        return [
            (_("The players pick"), "strategy", {**PICKING}),
            (_("The GM picks"), "gm_strategy", {**of_the_gm}),
            (_("The party attacks"), "party_targets", {**TARGETING}),
            (_("The foes attack"), "foe_targets", {**TARGETING}),
        ]

    @property
    def switches(self) -> list[tuple[Text, str, int | bool]]:
        labels = {each.name: each.label for each in SYSTEMS[SYSTEM].switches}
        return [(labels[name], name, getattr(self.settings, name)) for name in _SWITCHES]

    @property
    def stated(self) -> list[Text]:
        return [*stated()]
