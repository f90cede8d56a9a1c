"""How the two sides of a simulated fight behave, and the same in words."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from nodice.messages import Message, _
from nodice.odds.simulation.habits import Strategy

Targeting: TypeAlias = Literal["weakest", "random"]

MOST_ROUNDS = 50
"""A fight that lasts so long is a draw."""
AREA_OF_HEROES = 2
AREA_OF_FOES = 4

TARGETING: dict[str, Message] = {
    "weakest": _("Whoever is nearest to falling"),
    "random": _("Anyone standing, at random"),
}
PICKING: dict[str, Message] = {
    "cheapest": _("The lowest card that succeeds"),
    "best": _("The highest card"),
    "rewards": _("A Jack or Queen, for its reward"),
    "random": _("Any card, at random"),
}


@dataclass(frozen=True, slots=True)
class Tactics:
    party_targets: Targeting = "weakest"
    foe_targets: Targeting = "random"
    strategy: Strategy = "cheapest"
    gm_strategy: Literal["cheapest", "best", "random"] = "cheapest"
    hold_back: bool = False
    """The party spends spell slots and other pools only to heal those who are down."""


def stated() -> list[Message]:
    """What holds whatever the tactics are."""
    return [
        _("Each creature takes the action with the most expected damage."),
        _("The party heals whoever is down. Nobody attacks the fallen, and nobody flees."),
        _(
            "An area catches {heroes} of the party, or up to {foes} foes.",
            heroes=AREA_OF_HEROES,
            foes=AREA_OF_FOES,
        ),
        _("An ally who stands is near enough for Pack Tactics, and Sneak Attack always applies."),
        _("Both sides know the number to beat, and a King costs nothing."),
        _("Only deaths during the fight count, not what becomes of a beaten party."),
        _("A fight that lasts {rounds} rounds is a draw.", rounds=MOST_ROUNDS),
    ]
