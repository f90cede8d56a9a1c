"""The GM's own effects: a list of them, and a form for one."""

from dataclasses import asdict
from typing import Any, ClassVar

from nodice import terms
from nodice.messages import Text, _, listed, pgettext
from nodice.rules.frozen import frozen
from nodice.rules.games.registry import GAMES
from nodice.rules.model.effects import Change, Effect
from nodice.rules.rolls.sentences import roll_name
from nodice.web.parts import Part
from nodice.web.scene import Regions, Scene, dialog

_BLANK = Change(to=())
_TO: dict[str, Text] = {
    "attack": _("Its attacks"),
    "melee attack": _("Its melee attacks"),
    "ranged attack": _("Its ranged attacks"),
    "damage": _("Its damage"),
    "check": _("Its checks"),
    "save": _("Its saves"),
    "initiative": _("Its initiative"),
    "attacked": _("Attacks on it"),
    "hit": _("Hits on it"),
    "armour": _("The number to hit it"),
    "defence": _("Its defence rolls"),
}
_MODES: dict[str, Text] = {"advantage": _("Advantage"), "disadvantage": _("Disadvantage")}
_RESULTS: dict[str, Text] = {
    "fails": pgettext("effect", "Fail"),
    "critical": _("Critical"),
}


@frozen
class Line:
    """One change. What the form has no box for is `kept` as it is."""

    change: Change

    @property
    def to(self) -> str:
        return ",".join(self.change.to)

    @property
    def does(self) -> str:
        return self.change.result or self.change.mode

    @property
    def adds(self) -> str:
        return self.change.dice or (f"{self.change.add:+}" if self.change.add else "")

    @property
    def kept(self) -> dict[str, Any]:
        return asdict(self.change)


@frozen
class Effects(Part):
    """An `effect` with no name is a new one."""

    template: ClassVar[str] = "fight/effects.html"
    names: tuple[str, ...]
    effect: Effect
    game: str

    @property
    def kept(self) -> dict[str, Any]:
        return asdict(self.effect)

    @property
    def lines(self) -> list[Line]:
        """With some to spare. The page shows each once the one before it is filled in."""
        return [Line(each) for each in (*self.effect.changes, _BLANK, _BLANK, _BLANK, _BLANK)]

    @property
    def rolls(self) -> dict[str, Text]:
        game = GAMES[self.game]
        saves = [f"{each} save" for each in terms.ABILITIES.values() if "ac" in game.numbers]
        named = {name: roll_name(name) for name in (*saves, *game.dice.usual_rolls)}
        known = {"": _("Choose…"), **_TO, **named}
        own = (",".join(each.to) for each in self.effect.changes)
        return known | {to: to for to in own if to not in known}

    @property
    def deeds(self) -> dict[str, Text]:
        return {"": "—", **(_MODES if GAMES[self.game].dice.advantage else {}), **_RESULTS}

    @property
    def resists(self) -> Text:
        return listed(map(terms.damage_type_name, self.effect.resists), "comma")

    @property
    def immune(self) -> Text:
        return listed(map(terms.damage_type_name, self.effect.immune), "comma")


def regions(scene: Scene) -> Regions:
    yield dialog("effects", _("Your own effects"), secret=True, script="fight/effects.js")
    if (name := scene.opened.get("effects")) is not None:
        own = {each.name: each for each in scene.view.creatures.effects}
        yield "effects", Effects(tuple(own), own.get(name, Effect("")), scene.view.game)
