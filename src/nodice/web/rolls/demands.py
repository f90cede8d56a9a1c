"""What the table is waiting for: defences, rolls that wounds call for, and the GM's call."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.character import Shortcut
from nodice.i18n.formats import signed
from nodice.messages import Message, Text, _, listed, ngettext, pgettext
from nodice.rules.base import GM
from nodice.rules.combat.sentences import REASONS
from nodice.rules.games.savage_worlds.dice_rules import TRAIT_DICE
from nodice.rules.initiative.targeting import CombatantOffer
from nodice.rules.model.effects import Mode
from nodice.rules.rolls.sentences import roll_name, terms_of_call
from nodice.rules.views.creatures import OwedRoll
from nodice.rules.views.rolls import CallView, Threat
from nodice.web.parts import Part
from nodice.web.rolls.pad import Chip, figure
from nodice.web.scene import PLAY, Regions, Scene

_MOST_BY_NAME = 3
_LEVELS = {"3d6": pgettext("of a skill", "Level"), "trait": _("Die")}


@dataclass(frozen=True, slots=True)
class Defence(Part):
    """`own` is whether it is this seat's to answer. The GM may answer for a player."""

    template: ClassVar[str] = "rolls/defence.html"
    creature: str
    ask: Message
    defences: tuple[Chip, ...]
    own: bool
    secret: bool


@dataclass(frozen=True, slots=True)
class Owed(Part):
    """With no `creature`, it stands for all that the GM's creatures owe."""

    template: ClassVar[str] = "rolls/owed.html"
    creature: str | None
    reason: str | None
    ask: Message
    figure: str
    d20: bool
    own: bool
    waivable: bool
    secret: bool


@dataclass(frozen=True, slots=True)
class Called(Part):
    template: ClassVar[str] = "rolls/called.html"
    style: str
    label: str
    terms: Text
    mode: Mode
    shortcut: Shortcut | None

    @property
    def ask(self) -> Message:
        if not self.label:
            return _("The GM asks you to roll.")
        return _("The GM asks you to roll {roll}.", roll=roll_name(self.label))

    @property
    def figure(self) -> Text:
        return figure(self.shortcut, self.style) if self.shortcut else ""

    @property
    def trait_dice(self) -> tuple[int, ...]:
        return TRAIT_DICE


@dataclass(frozen=True, slots=True)
class Waiting(Part):
    """`players` are those for whom the GM can roll, typing the `level` that a sheet lacks."""

    template: ClassVar[str] = "rolls/waiting.html"
    words: Message
    players: tuple[Chip, ...] = ()
    level: Text | None = None


def regions(scene: Scene) -> Regions:
    rolls = scene.view.rolls
    parts: dict[str, Part] = {
        f"defence {threat.creature}": _defence(scene, threat) for threat in rolls.threats
    }
    parts |= _owed(scene)
    if rolls.call and rolls.style:
        parts["dice call"] = _call(scene, rolls.call, rolls.style)
    yield PLAY, parts


def _defence(scene: Scene, threat: Threat) -> Part:
    name, attacker, weapon = threat.name, threat.attacker, threat.weapon
    if not threat.defences:
        return Waiting(_("Waiting for {name} to defend.", name=name))
    if weapon:
        ask = _("{name} attacks {victim} with {weapon}.", name=attacker, victim=name, weapon=weapon)
    elif attacker:
        ask = _("{name} attacks {victim}.", name=attacker, victim=name)
    else:
        ask = _("{victim} is attacked.", victim=name)
    return Defence(
        creature=threat.creature,
        ask=ask,
        defences=tuple(
            Chip(key, REASONS[key], str(threat.defences[key]))
            for key in REASONS
            if key in threat.defences
        ),
        own=(threat.seat or GM) == scene.seat,
        secret=threat.secret or not threat.seat,
    )


def _owed(scene: Scene) -> dict[str, Part]:
    """The first of each creature's. More than a few of the GM's are rolled together."""
    offer = scene.offers.get("roll_owed")
    if not isinstance(offer, CombatantOffer):
        return {}
    by_dice = [due for due in scene.view.creatures.owed if due.creature in offer.combatants]
    by_dice = [due for due in by_dice if due.level is not None or not _cards(scene)]
    first = {due.creature: due for due in reversed(by_dice)}
    foes = [due for due in by_dice if not due.seat]
    parts: dict[str, Part] = {}
    if len({due.creature for due in foes}) > 1:
        first = {creature: due for creature, due in first.items() if due.seat}
        parts["owed"] = _together(foes)
    return parts | {f"owed {key}": _alone(scene, due) for key, due in reversed(first.items())}


def _cards(scene: Scene) -> bool:
    return scene.view.rolls.style is None


def _purpose(due: OwedRoll) -> Text:
    return roll_name(f"{due.ability} save") if due.reason == "save" else REASONS[due.reason]


def _alone(scene: Scene, due: OwedRoll) -> Owed:
    ask = _("{name}: {roll}", name=due.name, roll=_purpose(due))
    if due.dc is not None:
        ask = _("{name}: {roll} against {target}", name=due.name, roll=_purpose(due), target=due.dc)
    return Owed(
        creature=due.creature,
        reason=due.reason,
        ask=ask,
        figure=signed(due.modifier) if due.level is None else str(due.level + due.modifier),
        d20=due.level is None,
        own=(due.seat or GM) == scene.seat,
        waivable=scene.gm,
        secret=scene.gm and (not due.seat or due.hide_dc),
    )


def _together(dues: list[OwedRoll]) -> Owed:
    names = list(dict.fromkeys(due.name for due in dues))
    purposes = listed(dict.fromkeys(map(_purpose, dues)))
    ask = _("{name}: {roll}", name=listed(names), roll=purposes)
    if len(names) > _MOST_BY_NAME:
        ask = ngettext(
            "{count} creature: {roll}", "{count} creatures: {roll}", len(names), roll=purposes
        )
    return Owed(
        creature=None,
        reason=None,
        ask=ask,
        figure="",
        d20=all(due.level is None for due in dues),
        own=True,
        waivable=False,
        secret=True,
    )


def _call(scene: Scene, call: CallView, style: str) -> Part:
    if scene.seat in call.waiting:
        terms = terms_of_call(call.mode, call.target, call.modifier, call.contest)
        return Called(
            style=style, label=call.label, terms=terms, mode=call.mode, shortcut=call.shortcut
        )
    players = tuple(Chip(seat, scene.names[seat]) for seat in call.waiting)
    words = _("Waiting for {players} to roll.", players=listed(each.name for each in players))
    return Waiting(words=words, players=players if scene.gm else (), level=_LEVELS.get(style))
