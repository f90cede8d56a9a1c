"""The GM's ways to other rolls than those at hand: asking the players, or rolling for anyone."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.character import SKILLS
from nodice.messages import _
from nodice.rules.rolls.sentences import roll_name
from nodice.rules.views.initiative import GmEntry
from nodice.table.views import GmView
from nodice.terms import ABILITIES
from nodice.web.fight import names
from nodice.web.parts import Part
from nodice.web.rolls.pad import Chip, pad_of, place_of
from nodice.web.scene import Regions, Scene, dialog

_CALL = "dice-call"
_ROLLERS = "rollers"
_OTHER_ROLLS = "other-rolls"
_USUAL = {"d20": (*SKILLS, *ABILITIES.values()), "3d6": ("Perception", "Will", "DX", "HT")}


@dataclass(frozen=True, slots=True)
class Tools(Part):
    template: ClassVar[str] = "rolls/tools.html"
    may_call: bool
    fighting: bool


@dataclass(frozen=True, slots=True)
class Roller(Part):
    template: ClassVar[str] = "rolls/roller.html"
    id: str
    name: str
    secret: bool


@dataclass(frozen=True, slots=True)
class CallForm(Part):
    """`known` are the rolls on the players' sheets."""

    template: ClassVar[str] = "rolls/call_form.html"
    style: str
    players: tuple[Chip, ...]
    known: tuple[str, ...]

    @property
    def suggestions(self) -> tuple[str, ...]:
        usual = (*_USUAL.get(self.style, ()), *self.known)
        return tuple(dict.fromkeys(str(roll_name(name)) for name in usual))


def regions(scene: Scene) -> Regions:
    view, style = scene.view, scene.view.rolls.style
    if not (isinstance(view, GmView) and style and "dice" in view.uses):
        return
    order = view.initiative.order
    yield place_of(view), Tools(may_call="call_dice" in scene.offers, fighting=bool(order))
    yield dialog(_CALL, _("Ask for a roll"))
    yield dialog(_OTHER_ROLLS, _("Rolls"), secret=True)
    if _CALL in scene.opened:
        yield _CALL, _call_form(view, style)
    if not scene.opened.keys() & {_ROLLERS, _OTHER_ROLLS}:
        return
    standing = [each for each in order if isinstance(each, GmEntry) and not each.defeated]
    if _ROLLERS in scene.opened:
        standing.sort(key=lambda each: bool(each.seat))
        yield (
            _ROLLERS,
            {e.id: Roller(id=e.id, name=names.title(e), secret=e.hidden) for e in standing},
        )
    for entry in standing:
        if scene.opened.get(_OTHER_ROLLS) == entry.id:
            kit = view.creatures.kits.get(entry.kit or "", ())
            yield _OTHER_ROLLS, pad_of(scene, style, entry, kit, None, in_dialog=True)


def _call_form(view: GmView, style: str) -> CallForm:
    shortcuts = (each for sheet in view.roster if sheet.seat for each in sheet.shortcuts)
    return CallForm(
        style=style,
        players=tuple(Chip(seat.id, seat.name) for seat in view.seats if not seat.away),
        known=tuple(each.name for each in shortcuts if each.kind == "check"),
    )
