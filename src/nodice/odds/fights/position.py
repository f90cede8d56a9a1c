"""Where a fight is tried from: two private copies of a table, one with cards and one with a d20."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from nodice import monsters, table
from nodice.cards.chance import Chance
from nodice.character import Character
from nodice.errors import Illegal, Malformed
from nodice.limits import MAX_NAME
from nodice.messages import _
from nodice.rules.base import GM, Action, replaces_d20
from nodice.rules.checks.cards_on_the_table import sessions
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.values import GAME
from nodice.rules.combat import editing, entering, leaving
from nodice.rules.initiative import rounds
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature
from nodice.rules.model.entrant import STATS, overlaid
from nodice.rules.model.roster import Roster
from nodice.rules.roster.encounters import LoadEncounter
from nodice.table.actions import carry_out
from nodice.table.rule_changes import ChangeRules
from nodice.table.seats import AddSeat
from nodice.table.state import SEED, Drawn, TableState
from nodice.text import quoted

Way: TypeAlias = Literal["cards", "d20"]

WAYS: tuple[Way, ...] = ("cards", "d20")
MOST_HEROES = 12
MOST_FOES = 50
SYSTEM = Settings().system
_MIDDLING = 10


@dataclass(frozen=True, slots=True)
class Position:
    """Unless the cards are taken `as_they_lie`, each fight has a new deal."""

    cards: TableState
    d20: TableState
    as_they_lie: bool

    def start(self, way: Way, seed: str) -> TableState:
        """A seeded table, at which one fight can be played."""
        state = replace(self.d20 if way == "d20" else self.cards, secret=f"{SEED}{seed}")
        if way == "d20":
            return state
        checks, chance = state.board.checks, Chance(f"deal {seed}")
        if self.as_they_lie:
            # Sorted first, so that no answer depends on the order of the real deck.
            piles = replace(checks.piles, deck=chance.shuffle(sorted(checks.piles.deck)))
            return state.with_board(checks=replace(checks, piles=piles))
        return state.with_board(checks=sessions.redealt(checks, checks.settings, chance))


def party_of(board: AnyBoard) -> list[Creature]:
    return [each for each in board.creatures.all if each.listed and each.seat]


def foes_of(board: AnyBoard) -> list[Creature]:
    return [each for each in board.creatures.all if each.listed and not each.seat]


def foes_by_name(board: AnyBoard) -> Counter[str]:
    """How many of each kind are not yet defeated."""
    return Counter(
        creature.stats.name
        for creature in foes_of(board)
        for member in creature.members
        for _each in range(0 if member.defeated else member.count)
    )


def table_for(party: Sequence[Character], foes: Sequence[Character]) -> TableState:
    """A table with these in its fight. A bare name is looked up among the built-in monsters."""
    _check_size(sum(each.count for each in party), sum(each.count for each in foes))
    setup = {"checks": {"system": SYSTEM}, "initiative": {"method": "d20"}, "seed": "trial"}
    state = table.create(setup, "").state
    for hero in _one_by_one(party):
        state = _after(state, AddSeat(name=hero.name))
        state = _after(state, _entering(hero, seat=state.seats[-1].id))
    for foe in foes:
        state = _after(state, _entering(foe, seat=GM, look_up=not foe.shortcuts, numbered=True))
    return state


def _one_by_one(party: Sequence[Character]) -> Iterator[Character]:
    """Each has a seat, and a name of their own."""
    everyone = [each for each in party for _each in range(each.count)]
    names = [each.name for each in everyone]
    for place, hero in enumerate(everyone):
        monster = None if hero.shortcuts else monsters.find(hero.name)
        name = hero.name
        if names.count(name) > 1:
            name = f"{name[: MAX_NAME - 3]} {names[: place + 1].count(name)}"
        yield replace(overlaid(monster, hero) if monster else hero, name=name, count=1)


def _entering(character: Character, **more: Any) -> entering.AddCombatant:
    return entering.AddCombatant(**{name: getattr(character, name) for name in STATS}, **more)


def position_at(
    state: TableState,
    *,
    encounter: str | None = None,
    counts: Mapping[str, int] | None = None,
    checks: Mapping[str, Any] | None = None,
    new_deal: bool = False,
) -> Position:
    """The party as it stands, against the table's foes or those of a saved `encounter`.

    `counts` are other numbers of foes, by name, and `checks` other switches for the cards. A
    real pack gives way to a virtual one.
    """
    if state.board.game != GAME:
        raise Illegal("not_5e", _("Only a fight of D&D 5e can be played out."))
    state = lined_up(state, encounter, counts or {})
    _check(state.board)
    if (checks or {}).get("system", SYSTEM) != SYSTEM:
        why = _("Only Cards on the Table takes the place of a d20 in a fight.")
        raise Malformed("bad_settings", why, field="system")
    virtual = {"real_pack": False}
    wanted = {**(checks or {}), **virtual, "system": SYSTEM}
    cards = _after(state, ChangeRules(game=GAME, checks=wanted, initiative=virtual, now=True))
    d20 = _after(_all_placed(cards), ChangeRules(game=GAME, checks=None))
    same_deal = replaces_d20(state.board.checks) and _deal(cards) == _deal(state)
    as_they_lie = same_deal and not (new_deal or encounter)
    return Position(_trimmed(cards), _trimmed(d20), as_they_lie)


def lined_up(state: TableState, encounter: str | None, counts: Mapping[str, int]) -> TableState:
    """A copy that has none of the table's chance, with all who fight in the order and in sight."""
    state = replace(state, secret=f"{SEED}trial", drawn=Drawn(), undo_to=None, earlier=None)
    if encounter is not None:
        for action in (leaving.EndCombat(), leaving.RemoveFoes()):
            state = _if_possible(state, action)
        state = _after(state, LoadEncounter(encounter))
    if not state.board.fight.round:
        state = state.with_board(fight=rounds.ended(state.board.fight))
        state = _if_possible(state, entering.AddParty())
    for each in state.board.fight.order:
        if each.out:
            state = _after(state, leaving.RemoveCombatant(each.id))
        elif each.profile.hidden:
            state = _after(state, editing.Hide(each.id, hidden=False))
    for name, count in counts.items():
        state = _with_so_many(state, name, count)
    return state


def _with_so_many(state: TableState, name: str, count: int) -> TableState:
    """The last of that name grows or shrinks."""
    _check_size(0, count)
    while more := count - foes_by_name(state.board)[name]:
        if not (alike := [each for each in foes_of(state.board) if each.stats.name == name]):
            why = _("There is no foe called {name}.", name=quoted(name))
            raise Illegal("no_such_combatant", why)
        last = alike[-1]
        if (wanted := sum(each.count for each in last.members if not each.defeated) + more) > 0:
            # A group that shrinks loses its defeated first.
            size = wanted if more < 0 else last.count + more
            state = _after(state, editing.EditCombatant(last.id, count=size))
        else:
            state = _after(state, leaving.RemoveCombatant(last.id))
    return state


def _check(board: AnyBoard) -> None:
    party, foes = party_of(board), foes_of(board)
    if not party:
        why = _("There is no party. Seat the players, and give them their characters.")
        raise Illegal("no_party", why, field="party")
    if not foes:
        raise Illegal("no_foes", _("There are no foes to fight."), field="foes")
    _check_size(sum(each.count for each in party), foes_by_name(board).total())
    for each in (*party, *foes):
        if each.stats.ac is None or not all(member.most for member in each.members):
            why = _("{name} needs hit points and an AC to fight.", name=quoted(each.name))
            raise Illegal("no_numbers", why, field="party" if each.seat else "foes")


def _check_size(heroes: int, foes: int) -> None:
    if heroes > MOST_HEROES or foes > MOST_FOES:
        why = _(
            "That fight is too large. Try at most {heroes} in the party against {foes} foes.",
            heroes=MOST_HEROES,
            foes=MOST_FOES,
        )
        raise Malformed("too_many", why, field="party" if heroes > MOST_HEROES else "foes")


def _deal(state: TableState) -> tuple[object, int]:
    return state.board.checks.piles, state.board.checks.settings.starting_hand


def _all_placed(state: TableState) -> TableState:
    """A latecomer who still has to play a card for initiative would make the fight start over."""
    fight = state.board.fight
    for each in fight.order if fight.round and fight.by_cards else ():
        if each.draw is None:
            state = _after(state, rounds.SetTotal(each.id, _MIDDLING + each.profile.initiative))
    return state


def _trimmed(state: TableState) -> TableState:
    """Without what no fight reads, since it travels to each worker."""
    used = {each.character for each in state.board.creatures.all}
    sheets = tuple(each for each in state.roster.sheets if each.seat or each.id in used)
    return replace(state.with_board(roster=Roster(sheets)), drawn=Drawn())


def _if_possible(state: TableState, action: Action[Any]) -> TableState:
    return state if action.objection(state.board, state.actor()) else _after(state, action)


def _after(state: TableState, action: Action[Any]) -> TableState:
    chance = state.chance()
    after = carry_out(action, state, state.actor(by_gm=True), chance)[0]
    return replace(after, drawn=Drawn(chance.draws))
