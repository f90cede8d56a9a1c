"""From a creature's shortcut, and what bears on it now, to the dice that it throws."""

from dataclasses import dataclass, replace

from nodice.character import Shortcut, shortcut_for
from nodice.errors import Illegal, Malformed
from nodice.messages import _
from nodice.rules.base import GM, Objection, replaces_d20
from nodice.rules.games.registry import game_of
from nodice.rules.games.rolls import Kind, Rolls, Trial
from nodice.rules.initiative.turns import joker_bonus
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature
from nodice.rules.model.rolls import Secret, Throw
from nodice.rules.model.targets import Target
from nodice.rules.rolls.throwing import ways_of_rolling

NO_D20 = ("no_d20", _("At this table, cards take the place of the d20."))


def cards_instead(board: AnyBoard) -> Objection:
    """Whether the game's usual roll is a d20 that this table does not roll."""
    return NO_D20 if game_of(board).rolls.style == "d20" and replaces_d20(board.checks) else None


def attributes(board: AnyBoard, creature: Creature) -> tuple[Shortcut, ...]:
    """The rolls that it has by its numbers, and not among its shortcuts."""
    found = game_of(board).rolls.attributes(creature.stats)
    named = {each.name for each in targets.shortcuts_of(board, creature)} if found else set()
    return tuple([each for each in found if each.name not in named])


def rolls_of(board: AnyBoard, creature: Creature) -> tuple[Shortcut, ...]:
    return targets.shortcuts_of(board, creature) + attributes(board, creature)


def answering(board: AnyBoard, creature: Creature, label: str, kind: Kind) -> Shortcut | None:
    return shortcut_for(rolls_of(board, creature), game_of(board).rolls.in_full(label), kind)


def rolls_for(board: AnyBoard, level: int | None) -> Rolls:
    """The table's way of rolling, or else the one that a sheet from another game was made for."""
    rolls = next(each for each in ways_of_rolling(board) if each.takes(level))
    if rolls.style == "d20" and replaces_d20(board.checks):
        raise Illegal(*NO_D20)
    return rolls


def check_level(board: AnyBoard, level: int | None, field: str = "level") -> None:
    """For a roll with no shortcut, which has nothing else to go by."""
    rolls = game_of(board).rolls
    if rolls.style == "trait" and not rolls.takes(level):
        raise Malformed("no_level", _("Pick a die from d4 to d12."), field=field)
    if rolls.under_level and level is None:
        raise Malformed("no_level", _("Give the level to roll against."), field=field)


@dataclass(frozen=True, slots=True)
class Attempt:
    """What `by` tries. The `trial` holds what was asked for, on top of the `shortcut`."""

    seat: str
    by: Target | None
    shortcut: Shortcut
    trial: Trial
    kind: Kind
    secret: bool = False
    withheld: tuple[Secret, ...] = ()
    owed: bool = False

    def level(self) -> int | None:
        return self.shortcut.level if self.trial.level is None else self.trial.level

    def throw(self, board: AnyBoard) -> Throw:
        """With the creature's shock and its joker. Its numbers are withheld if it is a foe."""
        by, shortcut, trial = self.by, self.shortcut, self.trial
        rolls = rolls_for(board, self.level())
        shock = by.shock if by and rolls.feels_shock(shortcut) else 0
        joker = joker_bonus(board.fight, by.creature.id) if by else 0
        trial = replace(
            trial,
            level=self.level(),
            modifier=trial.modifier + shortcut.modifier + joker - shock,
            bonus_dice="+".join(filter(None, (shortcut.bonus_dice, trial.bonus_dice))) or None,
        )
        own: tuple[Secret, ...] = ("target",) if rolls.under_level else ("working",)
        written = rolls.formula(trial).notation
        return Throw(
            seat=self.seat,
            dice=written,
            label=shortcut.name,
            secret=self.secret or bool(by and by.hidden),
            style=rolls.style,
            kind=self.kind,
            name=self._name(board),
            shock=shock,
            joker=joker,
            withheld=tuple(dict.fromkeys(self.withheld + (own if by and not by.seat else ()))),
        )

    def _name(self, board: AnyBoard) -> str | None:
        """A check or a save that a player makes, or is asked for, goes under the player's name."""
        own = self.by is not None and self.by.creature.player == self.seat
        if own and self.kind in ("check", "save") and not self.owed:
            return None
        return targets.name_in_a_fight(board, self.by, self.seat)


def runner(target: Target) -> str:
    """The seat whose dice a creature rolls, whoever presses the button."""
    return target.seat or GM
