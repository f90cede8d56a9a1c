"""The party and the foes with which each system is tried."""

from collections.abc import Callable
from typing import Any

from nodice.character import Character, Shortcut
from nodice.messages import _
from nodice.odds.fights.parties import ready_made
from nodice.rules.frozen import frozen, replace


@frozen
class Lineup:
    """`setup` is the request for the table, and each of the `foes` that for a combatant."""

    setup: dict[str, Any]
    party: tuple[Character, ...]
    foes: tuple[dict[str, Any], ...]


def _cards_on_the_table() -> Lineup:
    names = {"Rogue": _("Rogue"), "Cleric": _("Cleric"), "Wizard": _("Wizard")}
    heroes = (each for each in ready_made(1) if each.name in names)
    return Lineup(
        setup={"initiative": {"method": "d20"}},
        party=tuple(replace(each, name=str(names[each.name])) for each in heroes),
        foes=(
            {"name": str(_("Goblin")), "monster": "Goblin"},
            {"name": str(_("Wolf")), "monster": "Wolf"},
        ),
    )


def _suit_checks() -> Lineup:
    """In the order of the suits that they are given: strong, nimble and clever."""
    return Lineup(
        setup={"checks": {"system": "suit-checks"}, "initiative": {"method": "savage"}},
        party=tuple(Character(str(name)) for name in (_("Knight"), _("Scout"), _("Wizard"))),
        foes=({"name": str(_("Ogre"))},),
    )


def _ranked_draw() -> Lineup:
    def fighter(name: object, weapon: object, level: int, damage: str, **more: Any) -> Character:
        attack = Shortcut(str(weapon), "attack", level=level, damage=damage)
        return Character(str(name), shortcuts=(attack,), **more)

    orc = {"name": str(_("Orc")), "dx": 10, "ht": 11, "hp": 12, "dodge": 8, "dr": 1}
    axe = {"name": str(_("Axe")), "kind": "attack", "level": 12, "damage": "1d+3 cut"}
    wolf = {"name": str(_("Wolf")), "dx": 12, "ht": 12, "hp": 9, "dodge": 9}
    bite = {"name": str(_("Bite")), "kind": "attack", "level": 13, "damage": "1d-1 cut"}
    knight = {"dx": 11, "ht": 11, "hp": 13, "dodge": 7, "parry": 10, "dr": 4}
    scout = {"dx": 14, "ht": 12, "hp": 10, "dodge": 9, "parry": 10, "dr": 1}
    return Lineup(
        setup={"checks": None, "initiative": {"method": "ranked-draw"}},
        party=(
            fighter(_("Knight"), _("Sword"), 14, "2d cut", **knight),
            fighter(_("Scout"), _("Spear"), 15, "1d+1 imp", **scout),
        ),
        foes=(orc | {"shortcuts": [axe]}, wolf | {"shortcuts": [bite]}),
    )


LINEUPS: dict[str, Callable[[], Lineup]] = {
    "cards-on-the-table": _cards_on_the_table,
    "suit-checks": _suit_checks,
    "ranked-draw": _ranked_draw,
}
"""By the system's name. Each is made afresh, in the reader's language."""
