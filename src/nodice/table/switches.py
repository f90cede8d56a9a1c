"""The rules that a GM chooses, by the part of a request that sets them."""

from typing import Literal, TypeAlias

from nodice.messages import Text, _
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.games.registry import GAMES
from nodice.rules.initiative.methods import METHODS
from nodice.rules.switch import Switch

Section: TypeAlias = Literal["table", "checks", "initiative", "switches"]

INITIATIVE = (
    Switch(
        "method",
        _("Method of initiative"),
        {name: method.title for name, method in METHODS.items()},
        published=True,
    ),
    Switch("real_pack", _("We draw from a real pack, and name the cards"), published=True),
    Switch(
        "deck",
        _("Initiative deck"),
        {
            "standard": _("52 cards"),
            "jokers": _("54 cards: a joker chooses its place"),
            "tarot": _("Tarot"),
        },
        published=True,
    ),
    Switch("fate_point", _("A joker also gives a Fate point"), published=True),
    Switch("top_trump", _("Highest Tarot trump"), {21: "XXI", 20: "XX"}),
)
FIGHTS = (
    Switch("players_apply_damage", _("Players apply their own damage")),
    Switch("show_wounds", _("Players see that a foe is hurt or bloodied")),
    Switch("open_armour", _("Players see a foe's AC")),
)


def switches_of(section: Section, system: str | None = None) -> tuple[Switch, ...]:
    if section == "table":
        systems: dict[object, Text] = {name: each.title for name, each in SYSTEMS.items()}
        checks = Switch("system", _("Checks"), {**systems, None: _("With dice")}, published=True)
        games: dict[object, Text] = {name: each.title for name, each in GAMES.items()}
        return checks, Switch("game", _("Rolls and wounds follow"), games, published=True)
    if section == "checks":
        return SYSTEMS[system].switches if system else ()
    return INITIATIVE if section == "initiative" else FIGHTS
