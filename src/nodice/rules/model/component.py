"""What a table needs from each component of the rules that all tables have."""

from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.rules.base import Action, Actor, Events, Moments, Players
from nodice.rules.model.board import AnyBoard
from nodice.rules.wording import EventBook


class Component:
    actions: ClassVar[tuple[type[Action[Any]], ...]]
    events: ClassVar[EventBook]

    def moments(self, board: AnyBoard) -> Moments:
        return {}

    def follow(
        self, before: AnyBoard, board: AnyBoard, actor: Actor, chance: Chance
    ) -> tuple[AnyBoard, Events]:
        """What comes about by itself once an action has led from `before` to `board`."""
        return board, ()

    def reseat(self, board: AnyBoard, gm: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        """Fit the board to who is seated now, what they are called and who is away."""
        return board, ()

    def audit(self, board: AnyBoard, players: Players) -> None:
        """Refuse a board that play could not have reached."""
