"""The damage that can be expected of a shortcut, by which simulated creatures choose."""

from collections.abc import Sequence
from statistics import fmean

from nodice import terms
from nodice.cards.chance import Chance
from nodice.character import DamagePart, Shortcut
from nodice.rules import dice
from nodice.rules.base import GM
from nodice.rules.combat import amounts, casting
from nodice.rules.games.registry import game_of
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.damage import Blow, Victim
from nodice.rules.model.member import Owed
from nodice.rules.model.rolls import Kind, Request
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Terms
from nodice.rules.rolls.preparing import rolls_of

_HUNDREDTHS = 100
"""The rules round damage down, so they are given an average in these."""
_SAMPLES = 200


def expected_damage(board: AnyBoard, shortcut: Shortcut, higher: int, victim: Target) -> float:
    """With a plain d20, and from a slot so many levels `higher`. Cards do not change the choice."""
    parts = amounts.parts_of(shortcut, higher)
    if shortcut.kind != "attack":
        return _despite_a_save(board, shortcut, parts, victim)
    hit = _taken(board, shortcut, parts, victim, saved=False)
    hit += _despite_a_save(board, shortcut, shortcut.save_damage, victim)
    return hit * _chance(board, "attack", shortcut, victim.stats.ac)


def average(parts: Sequence[DamagePart]) -> float:
    return sum(_average(dice.parse(each.dice)) for each in parts)


def _despite_a_save(
    board: AnyBoard, shortcut: Shortcut, parts: Sequence[DamagePart], victim: Target
) -> float:
    whole = _taken(board, shortcut, parts, victim, saved=False)
    if not shortcut.save:
        return whole
    owed = Owed("save", shortcut.dc, terms.ability(shortcut.save) or shortcut.save)
    save = game_of(board).dice.owed(rolls_of(board, victim.creature), victim.stats, owed)
    saves = _chance(board, "save", save, shortcut.dc)
    return saves * _taken(board, shortcut, parts, victim, saved=True) + (1 - saves) * whole


def _chance(board: AnyBoard, kind: Kind, roll: Shortcut, target: int | None) -> float:
    asked = Terms(
        request=Request(), seat=GM, game=board.game, kind=kind, shortcut=roll, target=target
    )
    rules = game_of(board).dice
    return fmean(rules.judge(asked, n, n + roll.modifier).succeeded for n in rules.naturals)


def _taken(
    board: AnyBoard, shortcut: Shortcut, parts: Sequence[DamagePart], victim: Target, *, saved: bool
) -> float:
    rolled = tuple(
        dice.RolledDamage("", (), round(_average(run) * _HUNDREDTHS), kind)
        for part in parts
        for run, kind in dice.by_type(dice.parse(part.dice), part.type)
    )
    properties = casting.properties_of(shortcut)
    blow = Blow(seat=GM, rolled=rolled, half=shortcut.half, properties=properties)
    working = game_of(board).working(board, victim, blow, Victim(victim.id, saved))
    return sum(each.taken for each in working) / _HUNDREDTHS


def _average(formula: dice.Formula) -> float:
    """Exact for plain dice. Others, such as those that are rolled again, are sampled."""
    if bounds := dice.bounds(str(formula.sum)):
        return fmean(bounds)
    chance = Chance("average")
    return fmean(dice.total(dice.roll(formula, chance)) for _each in range(_SAMPLES))
