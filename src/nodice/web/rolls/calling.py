"""The GM's form for asking players to roll."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.character import SKILLS
from nodice.messages import _
from nodice.rules.games.rolls import Style
from nodice.rules.rolls.sentences import roll_name
from nodice.table.views import GmView
from nodice.terms import ABILITIES
from nodice.web.parts import Part
from nodice.web.rolls.pad import Chip
from nodice.web.scene import Regions, Scene, dialog

_DIALOG = "dice-call"
_USUAL = {"d20": (*SKILLS, *ABILITIES.values()), "3d6": ("Perception", "Will", "DX", "HT")}


@dataclass(frozen=True, slots=True)
class CallForm(Part):
    """`known` are the rolls on the players' sheets."""

    template: ClassVar[str] = "rolls/call_form.html"
    style: Style
    players: tuple[Chip, ...]
    known: tuple[str, ...]

    @property
    def suggestions(self) -> tuple[str, ...]:
        names = (*_USUAL.get(self.style, ()), *self.known)
        return tuple(dict.fromkeys(str(roll_name(name)) for name in names))


def regions(scene: Scene) -> Regions:
    view = scene.view
    if not (isinstance(view, GmView) and view.rolls.style and "dice" in view.uses):
        return
    yield dialog(_DIALOG, _("Ask for a roll"))
    if _DIALOG in scene.opened:
        shortcuts = (each for sheet in view.roster if sheet.seat for each in sheet.shortcuts)
        yield (
            _DIALOG,
            CallForm(
                style=view.rolls.style,
                players=tuple(Chip(seat.id, seat.name) for seat in view.seats if not seat.away),
                known=tuple(each.name for each in shortcuts if each.kind == "check"),
            ),
        )
