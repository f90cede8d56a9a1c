"""The GM's form for asking the players to roll."""

from typing import ClassVar

from nodice.messages import Text, _
from nodice.rules.checks.cards_on_the_table import phrases
from nodice.rules.frozen import frozen
from nodice.rules.games.dice_rules import DiceRules
from nodice.rules.games.registry import GAMES
from nodice.rules.rolls.sentences import roll_name
from nodice.table.views import GmView
from nodice.web.parts import Part


@frozen
class CallForm(Part):
    """`style` is that of the dice, or None for cards. `known` are on the players' sheets."""

    template: ClassVar[str] = "centre/call.html"
    game: str
    style: str | None
    players: tuple[tuple[str, str], ...]
    foes: tuple[tuple[str, str], ...]
    known: tuple[str, ...]

    @property
    def dice(self) -> DiceRules:
        return GAMES[self.game].dice

    @property
    def suggestions(self) -> list[str]:
        usual = (*self.dice.usual_rolls, *self.known)
        return sorted({str(roll_name(name)) for name in usual})

    @property
    def kinds(self) -> dict[str, Text]:
        offered = ("check", "save") if self.style else ("check", "save", "attack")
        return {kind: name for kind, name in phrases.KINDS.items() if kind in offered}

    @property
    def modes(self) -> object:
        return phrases.MODES

    @property
    def opponents(self) -> dict[str, Text]:
        return {"": _("Nobody"), **dict(self.foes)}


def form(view: GmView) -> CallForm:
    shortcuts = (each for sheet in view.roster if sheet.seat for each in sheet.shortcuts)
    foes = (each for each in view.initiative.order if not (each.seat or each.defeated))
    return CallForm(
        game=view.game,
        style=view.rolls.style,
        players=tuple((seat.id, seat.name) for seat in view.seats if not seat.away),
        foes=tuple((each.id, each.name) for each in foes) if view.rolls.style else (),
        known=tuple(each.name for each in shortcuts if each.kind == "check"),
    )
