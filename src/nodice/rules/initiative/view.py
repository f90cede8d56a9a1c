"""What each seat is shown of a fight."""

from dataclasses import dataclass

from nodice.cards import Card, Cards
from nodice.rules.base import GM
from nodice.rules.initiative.methods import method_of
from nodice.rules.initiative.settings import MethodName, Settings
from nodice.rules.initiative.state import Combatant, Draw, Edge, Fight
from nodice.rules.initiative.turns import up_next

_NOTHING = Draw(0)


@dataclass(frozen=True, slots=True)
class Entry:
    """A combatant as anyone may see them."""

    id: str
    name: str
    count: int
    seat: str | None
    dealt: bool
    cards: Cards
    best: Card | None
    total: int | None
    fate: bool
    conditions: tuple[str, ...]
    defeated: bool
    acted: bool
    holding: bool
    choosing: bool


@dataclass(frozen=True, slots=True)
class PartyEntry(Entry):
    hp: int | None
    max_hp: int | None
    initiative: int


@dataclass(frozen=True, slots=True)
class GmEntry(PartyEntry):
    speed: float
    speed_assumed: bool
    dx: int | None
    ac: int | None
    edges: tuple[Edge, ...]
    hidden: bool
    character: str | None


@dataclass(frozen=True, slots=True)
class View:
    method: MethodName
    settings: Settings
    by_cards: bool
    gathering: bool
    round: int
    order: tuple[Entry, ...]
    current: str | None
    next: str | None


def view(fight: Fight, seat: str) -> View:
    seen = [each for each in fight.order if each.seen_by(seat)]
    others = [each for each in seen if each.id != fight.current]
    following = up_next(others) if fight.round else None
    if fight.round and not following and not method_of(fight).deals_each_round:
        following = next((each for each in others if each.able), None)
    return View(
        fight.settings.method,
        fight.settings,
        fight.by_cards,
        fight.gathering,
        fight.round,
        tuple([_entry(each, seat) for each in seen]),
        fight.current if len(others) < len(seen) else None,
        following.id if following else None,
    )


def _entry(combatant: Combatant, seat: str) -> Entry:
    profile, draw = combatant.profile, combatant.draw or _NOTHING
    public = (
        combatant.id,
        profile.name,
        profile.count,
        profile.seat,
        combatant.draw is not None,
        draw.cards,
        draw.best,
        draw.total,
        combatant.fate,
        combatant.conditions,
        combatant.defeated,
        # Whether the fallen were passed over would tell where a hidden turn is.
        combatant.acted and not combatant.defeated,
        combatant.holding,
        combatant.choosing,
    )
    party = (combatant.hp, profile.hp, profile.initiative)
    if seat != GM:
        return PartyEntry(*public, *party) if profile.seat else Entry(*public)
    return GmEntry(
        *public,
        *party,
        profile.basic_speed,
        profile.speed_assumed,
        profile.dx,
        profile.ac,
        profile.edges,
        profile.hidden,
        profile.character,
    )
