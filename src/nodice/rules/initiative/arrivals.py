"""Combatants who come, go, fall or get up. Nobody else's turn is skipped or repeated by it."""

from collections.abc import Sequence

from nodice.cards.chance import Chance
from nodice.character import Edges
from nodice.errors import Malformed
from nodice.limits import MAX_COMBATANTS
from nodice.messages import _
from nodice.rules.base import Events, Objection, refuse
from nodice.rules.frozen import replace
from nodice.rules.initiative import turns
from nodice.rules.initiative.events import changed
from nodice.rules.initiative.rounds import start_when_ready
from nodice.rules.initiative.targeting import no_round
from nodice.rules.model.fight import Combatant, Fight

FULL = (
    "fight_full",
    _("A fight holds at most {most} combatants. Group some.", most=MAX_COMBATANTS),
)


def no_room(fight: Fight, arrivals: int = 1) -> Objection:
    return FULL if len(fight.order) + arrivals > MAX_COMBATANTS else None


HESITANT_ALONE = _("Hesitant does not combine with Quick or Level Headed.")


def clash(edges: Edges) -> bool:
    return "hesitant" in edges and len(set(edges)) > 1


def check_edges(edges: Edges) -> None:
    if clash(edges):
        raise Malformed("bad_edges", HESITANT_ALONE, field="edges")


def admit(fight: Fight, arrivals: Sequence[Combatant], chance: Chance) -> tuple[Fight, Events]:
    """Those who arrive together in mid-fight count each other's speeds."""
    refuse(no_room(fight, len(arrivals)))
    fight = replace(fight, order=(*fight.order, *arrivals))
    fight, entered = draw_in(fight, [each for each in arrivals if not each.out], chance)
    return fight, (*(changed(arrival, "added") for arrival in arrivals), *entered)


def draw_in(fight: Fight, latecomers: Sequence[Combatant], chance: Chance) -> tuple[Fight, Events]:
    """Deal to latecomers, who are listed already, and give each a place."""
    if not (fight.under_way and latecomers):
        return fight, ()
    fight = turns.deal_to(fight, latecomers, chance)
    if fight.gathering:
        return fight, ()
    ids = {each.id for each in latecomers}
    dealt = [each for each in fight.order if each.id in ids]
    fight = replace(fight, order=tuple(each for each in fight.order if each.id not in ids))
    events: Events = ()
    # The best first, since in a fight with nobody standing the first to enter takes the turn.
    for newcomer in turns.in_order(replace(fight, order=tuple(dealt))).order:
        fight, entered = turns.enter(fight, newcomer)
        events += entered
    return fight, events


def restate(fight: Fight, order: Sequence[Combatant], chance: Chance) -> tuple[Fight, Events]:
    """Carry on with the combatants as they now are. Those who are not in `order` have left.

    One who gets up keeps their place, or draws as a newcomer if they have none.
    """
    now = {each.id: each for each in order}
    events: Events = ()
    back = []
    for was in fight.order:
        if (combatant := now.get(was.id)) is None:
            events += (changed(was, "removed"),)
        elif combatant.defeated and not was.defeated:
            events += (changed(combatant, "defeated"),)
        elif was.defeated and not combatant.defeated:
            # Under another name, it is a new character in the place of a dead one.
            same = combatant.profile.name == was.profile.name
            events += (changed(combatant, "revived" if same else "added"),)
        if combatant and combatant.out != was.out:
            now[was.id] = replace(combatant, holding=False, choosing=False)
            back += [now[was.id]] if was.out else []
    fight, passed = _carry_on(replace(fight, order=tuple(now.values())), chance)
    lacking = [each for each in fight.order if each in back and each.draw is None]
    fight, entered = draw_in(fight, lacking, chance)
    idle = not (fight.current or no_round(fight))
    fight, turn = turns.give_turn(fight) if back and idle else (fight, ())
    return fight, events + passed + entered + turn


def _carry_on(fight: Fight, chance: Chance) -> tuple[Fight, Events]:
    """After someone has dropped out: pass on their turn, or stop waiting for their card."""
    current = fight.find(fight.current)
    if fight.current and not (current and current.able):
        return turns.pass_turn(fight, chance)
    return start_when_ready(fight)


def split(fight: Fight, group: str, parts: Sequence[str]) -> Fight:
    """The new `parts` stand behind the group. The hand, and what a joker gave, stay with it."""
    refuse(no_room(fight, len(parts)))
    index = fight.index(group)
    whole = fight.order[index]
    draw = whole.draw and replace(whole.draw, cards=())
    part = replace(whole, draw=draw, draws=0 if draw else whole.draws, fate=False, choosing=False)
    return fight.inserting(index + 1, *(replace(part, id=id) for id in parts))
