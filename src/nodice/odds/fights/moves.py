"""Of the choices that a creature's turn offers, those that a simulated one plays."""

from collections.abc import Iterator
from dataclasses import dataclass

from nodice.character import Character, Shortcut
from nodice.odds.fights.expectation import average, expected_damage
from nodice.odds.fights.tactics import AREA_OF_FOES, AREA_OF_HEROES
from nodice.rules import dice
from nodice.rules.combat import amounts
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.effects import Active, Effect, factors
from nodice.rules.model.member import Member
from nodice.rules.model.targets import Target
from nodice.rules.views import turns
from nodice.rules.views.choices import Choice


@dataclass(frozen=True, slots=True)
class Move:
    """One action: several `steps` for a routine, an Extra Attack or the rays of a spell."""

    steps: tuple[Choice, ...]
    shortcut: Shortcut
    """That of the first step."""
    slot: int | None = None
    repeats: str | None = None
    """The lasting spell that has to have been cast."""

    @property
    def free(self) -> bool:
        return all(each.left is None for each in self.steps)

    @property
    def higher(self) -> int:
        return self.shortcut.levels_higher(self.slot)


class Repertoire:
    """What one creature can do with so much spent."""

    def __init__(self, board: AnyBoard, user: Target) -> None:
        self.kit = kit = targets.kit_of(board, user.creature)
        offered = turns.choices_of(board, user.runner, _unharmed(user))
        self.choices = {each.name: each for each in offered if each.shortcut and each.left != 0}
        moves = [
            Move((choice,) * _times(kit, shortcut, choice), shortcut, slot, shortcut.repeats)
            for choice in self.choices.values()
            if (shortcut := choice.shortcut) and shortcut.kind not in ("check", "save")
            for slot in choice.slots[: None if shortcut.per_slot else 1] or (None,)
        ]
        self.attacks = [*self._routines(), *(each for each in moves if harms(each.shortcut))]
        self.takes = {each.shortcut.takes for each in self.attacks}
        self.boosts = [each for each in moves if boosts(board, each.shortcut)]
        self.healing = sorted((each for each in moves if heals(kit, each.shortcut)), key=_thrift)
        traits = game_of(board).book(board).of_traits(kit)
        self.to_switch_on = tuple(each.name for each in traits if only_helps(each.effect))
        self.ranked: dict[tuple[str, int], list[Move]] = {}

    def _routines(self) -> Iterator[Move]:
        for routine in self.kit.multiattack:
            known = (self.choices[name] for name in routine if name in self.choices)
            steps = tuple(each for each in known if each.shortcut and harms(each.shortcut))
            payable = all(each.left is None or each.left >= steps.count(each) for each in steps)
            if steps and steps[0].shortcut and payable:
                yield Move(steps, steps[0].shortcut)


class Playbook:
    """All that has been worked out for the fights of one position and way.

    Nothing in it depends on wounds or conditions, so no fight depends on those before it.
    """

    def __init__(self) -> None:
        self._repertoires: dict[tuple[object, ...], Repertoire] = {}
        self._damage: dict[tuple[object, ...], float] = {}

    def of(self, board: AnyBoard, user: Target) -> Repertoire:
        key = user.id, *sorted(user.member.spent.items())
        if key not in self._repertoires:
            self._repertoires[key] = Repertoire(board, user)
        return self._repertoires[key]

    def ranked(self, board: AnyBoard, user: Target, victim: Target, standing: int) -> list[Move]:
        """The moves that harm, the best first, with so many `standing` on the victim's side."""
        repertoire, key = self.of(board, user), (victim.creature.id, standing)
        if key not in repertoire.ranked:
            rated = [(self._worth(board, user, e, victim, standing), e) for e in repertoire.attacks]
            rated.sort(key=lambda each: (-each[0], not each[1].free))
            repertoire.ranked[key] = [move for worth, move in rated if worth > 0]
        return repertoire.ranked[key]

    def _worth(
        self, board: AnyBoard, user: Target, move: Move, victim: Target, standing: int
    ) -> float:
        worth = 0.0
        for shortcut in filter(None, (each.shortcut for each in move.steps)):
            key = user.creature.id, shortcut.name, move.higher, victim.creature.id
            if key not in self._damage:
                self._damage[key] = expected_damage(board, shortcut, move.higher, _unharmed(victim))
            worth += self._damage[key] * min(caught(shortcut, victim), standing)
        return worth


def harms(shortcut: Shortcut) -> bool:
    parts = (*amounts.parts_of(shortcut), *shortcut.save_damage)
    aimed = shortcut.kind == "attack" or (shortcut.kind == "effect" and shortcut.reach != "self")
    whole = shortcut.level is None and (shortcut.dc is not None or not shortcut.save)
    readable = bool(shortcut.damage) and all(dice.is_roll(each.dice) for each in parts)
    return aimed and whole and readable and shortcut.takes != "reaction"


def heals(kit: Character, shortcut: Shortcut) -> bool:
    """Hit Dice are for a rest, and nobody gives a whole action to their own wounds."""
    resting = any(each.back == "hit dice" and each.name == shortcut.pool for each in kit.pools)
    known = dice.is_roll(shortcut.damage) if shortcut.damage else bool(shortcut.pool)
    timely = shortcut.takes == "bonus action" or (
        shortcut.takes == "action" and shortcut.reach != "self"
    )
    return shortcut.kind == "healing" and known and timely and not (shortcut.temporary or resting)


def boosts(board: AnyBoard, shortcut: Shortcut) -> bool:
    """A bonus action that adds to its user's damage from then on, such as Rage or a mark."""
    if shortcut.takes != "bonus action" or not shortcut.gives:
        return False
    given = filter(None, (game_of(board).book(board).find(each.name) for each in shortcut.gives))
    adds = factors([Active(each, each.level) for each in given], {"damage", "melee damage"})
    return shortcut.kind == "extra" or (shortcut.reach == "self" and bool(adds))


def only_helps(effect: Effect) -> bool:
    """A trait that has to be switched on, and has no drawback, such as Pack Tactics."""
    advantage = all(each.mode == "advantage" for each in effect.changes)
    return effect.optional and advantage and not effect.brings


def caught(shortcut: Shortcut, victim: Target) -> int:
    """How many of the victim's side it reaches, at most."""
    if shortcut.kind == "attack":
        return 1
    if shortcut.reach == "area":
        return AREA_OF_HEROES if victim.seat else AREA_OF_FOES
    return shortcut.reach if isinstance(shortcut.reach, int) else 1


def _unharmed(target: Target) -> Target:
    return target.changed(Member(key=target.member.key, spent=target.member.spent))


def _times(kit: Character, shortcut: Shortcut, choice: Choice) -> int:
    if shortcut.kind != "attack":
        return 1
    weapon = shortcut.spell is None and shortcut.takes == "action" and choice.left is None
    return (kit.attacks or 1) if weapon and shortcut.times == 1 else shortcut.times


def _thrift(move: Move) -> tuple[bool, int, float]:
    """A bonus action leaves the action free, and any healing gets someone up."""
    healed = average(amounts.parts_of(move.shortcut))
    return move.shortcut.takes != "bonus action", move.slot or 0, -healed
