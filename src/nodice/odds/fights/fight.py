"""One whole fight, from its position to its end."""

from dataclasses import dataclass

from nodice.odds.fights.answers import answer_all
from nodice.odds.fights.bout import Bout
from nodice.odds.fights.moves import Playbook
from nodice.odds.fights.tactics import MOST_ROUNDS, Tactics
from nodice.odds.fights.turns import Fighter
from nodice.rules.base import GM
from nodice.rules.model import targets
from nodice.table.state import TableState


@dataclass(frozen=True, slots=True)
class Fought:
    """`hit_points` are the party's at the start, and after each round."""

    start: TableState
    bout: Bout
    hit_points: tuple[int, ...]

    @property
    def rounds(self) -> int:
        return len(self.hit_points) - 1


def fight(start: TableState, tactics: Tactics, playbook: Playbook) -> Fought:
    bout = Bout(start, tactics)
    fighters = {
        creature.id: [Fighter(bout, playbook, each) for each in targets.members_of(creature)]
        for creature in bout.board.creatures.all
        if creature.listed
    }
    legendary = [(id, each) for id, all in fighters.items() for each in all if each.is_legendary]
    hit_points = [_hit_points(bout)]
    if not bout.board.fight.round:
        bout.do(GM, {"type": "deal_initiative"})
    answer_all(bout)
    first = bout.board.fight.round
    while not bout.decided and (order := bout.board.fight).round < first + MOST_ROUNDS:
        if order.round == first + len(hit_points):
            hit_points.append(_hit_points(bout))
        for fighter in fighters.get(order.current or "", ()):
            fighter.take_turn()
        for id, fighter in legendary:
            if id != order.current:
                fighter.strike("legendary action")
        # Whoever falls on their own turn has passed it on already.
        if bout.board.fight.current == order.current and not bout.decided:
            bout.do(GM, {"type": "next_turn"})
            answer_all(bout)
    return Fought(start, bout, (*hit_points, _hit_points(bout)))


def _hit_points(bout: Bout) -> int:
    return sum(each.member.hp or 0 for each in bout.side(party=True))
