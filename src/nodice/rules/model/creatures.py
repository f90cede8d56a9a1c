"""The creatures of a table, secrets and all."""

from collections.abc import Iterable
from dataclasses import field
from functools import cached_property, lru_cache
from typing import Annotated

from annotated_types import Len, MaxLen

from nodice.character import Character
from nodice.errors import Illegal
from nodice.limits import (
    MAX_CHARACTERS,
    MAX_COMBATANTS,
    MAX_NAME,
    MAX_SEATS,
    Id,
    Name,
    Tally,
)
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM
from nodice.rules.caching import Caching
from nodice.rules.frozen import frozen, replace
from nodice.rules.model.damage import MAX_BLOWS, Blow, NewId
from nodice.rules.model.effects import Effect, Words
from nodice.rules.model.fight import Profile
from nodice.rules.model.member import Member

CROWD = 100
"""A larger group is a crowd, whose members are told apart only once they fare differently."""
MAX_MEMBERS = 3 * CROWD
MAX_EFFECTS = 40

# The order is compared with its creatures after each action, which is quickest for the same object.
_profile = lru_cache(maxsize=1024, typed=True)(Profile)


def too_mixed() -> Illegal:
    why = _("Too many of this crowd have fared differently. Split some off first.")
    return Illegal("crowd_too_mixed", why)


@frozen
class Switches:
    players_apply_damage: bool = True
    show_wounds: bool = True
    open_armour: bool = False


@frozen
class Armour:
    """What is known of an AC: the lowest total that `hits`, and the highest that `misses`."""

    hits: int | None = None
    misses: int | None = None


@frozen
class Aim:
    """The weapon and the foe of a creature's last attack."""

    shortcut: Name | None
    against: Id | None


@frozen
class Creature(Caching):
    """While it is `listed` in the order, its id is its combatant's.

    Only a player's character is kept when it is not. It then has the id of its seat, or of its
    sheet while nobody plays it.
    """

    id: Id
    stats: Character
    """Its shortcuts, traits and pools are only those that neither sheet nor `monster` holds."""
    members: Annotated[tuple[Member, ...], Len(1, MAX_MEMBERS)]
    listed: bool = False
    seat: Id | None = None
    companion: bool = False
    """A player runs it beside their character."""
    unclaimed: bool = False
    """The GM is asked about it if a player of its name sits down."""
    nameless: bool = False
    """It goes by the name of its seat."""
    hidden: bool = False
    character: Id | None = None
    monster: Name | None = None
    learnt: Armour = Armour()
    aim: Aim | None = None
    switched: Words = ()
    """Its optional traits that are on."""
    extras: Annotated[tuple[Name, ...], MaxLen(12)] = ()
    """Those that it added to its last hit."""

    @property
    def is_group(self) -> bool:
        return len(self.members) > 1 or self.members[0].count > 1

    @property
    def count(self) -> int:
        return sum(member.count for member in self.members)

    @property
    def name(self) -> str:
        return self.stats.name if self.is_group else self.name_of(self.members[0])

    @cached_property
    def defeated(self) -> bool:
        return all(member.defeated for member in self.members)

    @property
    def player(self) -> str | None:
        """The seat whose own character this is."""
        return None if self.companion else self.seat

    @property
    def in_play(self) -> bool:
        return self.listed or self.seat is not None

    @property
    def audience(self) -> str:
        return (self.seat or GM) if self.hidden else EVERYONE

    @cached_property
    def profile(self) -> Profile:
        """All that the order knows of it."""
        stats = self.stats
        return _profile(
            name=self.name,
            speed=stats.speed,
            dx=stats.dx,
            ht=stats.ht,
            initiative=stats.initiative or 0,
            edges=stats.edges,
            hidden=self.hidden,
            seat=self.seat,
        )

    def seen_by(self, seat: str) -> bool:
        return not self.hidden or self.run_by(seat)

    def run_by(self, seat: str) -> bool:
        return seat in (GM, self.seat)

    def id_of(self, member: Member) -> str:
        return f"{self.id}.{member.key}" if self.is_group else self.id

    def name_of(self, member: Member) -> str:
        if member.number is None:
            return self.stats.name
        number = str(member.number)
        if member.count > 1:
            number += f"–{member.number + member.count - 1}"
        return f"{self.stats.name[: MAX_NAME - 1 - len(number)].rstrip()} {number}"

    def member(self, key: int) -> Member | None:
        for each in self.members:
            if each.key <= key < each.key + each.count:
                return each.part(key - each.key, 1) if each.count > 1 else each
        return None

    def with_members(self, changed: Iterable[Member]) -> "Creature":
        """One who stood in a crowd is taken out of it."""
        members = {each.key: each for each in self.members}
        for member in changed:
            same = member.key in members and members[member.key].count == member.count
            if not same:
                crowd = members[max(key for key in members if key <= member.key)]
                before = member.key - crowd.key
                rest = crowd.part(0, before), crowd.part(before + 1, crowd.count - before - 1)
                members |= {each.key: each for each in rest if each.count}
            members[member.key] = member
        if len(members) > MAX_MEMBERS:
            raise too_mixed()
        return replace(self, members=tuple(map(members.__getitem__, sorted(members))))


@frozen
class Creatures(Caching):
    all: Annotated[tuple[Creature, ...], MaxLen(MAX_COMBATANTS + MAX_SEATS + MAX_CHARACTERS)] = ()
    blows: Annotated[tuple[Blow, ...], MaxLen(MAX_BLOWS * (MAX_SEATS + 1))] = ()
    blows_struck: dict[Id, Tally] = field(default_factory=dict)
    """By seat, so that a blow's id tells nothing of anyone else's."""
    numbers: dict[str, Tally] = field(default_factory=dict)
    """For each name, the highest number that players have seen in this fight."""
    seated: dict[Id, Name] = field(default_factory=dict)
    """The players as they were last fitted to, so that a newcomer can be told from the rest."""
    away: tuple[Id, ...] = ()
    """The players whose creatures sit out."""
    effects: Annotated[tuple[Effect, ...], MaxLen(MAX_EFFECTS)] = ()
    """The GM's own."""

    @cached_property
    def by_id(self) -> dict[str, Creature]:
        return {each.id: each for each in self.all}

    @cached_property
    def by_player(self) -> dict[str, Creature]:
        return {seat: each for each in self.all if (seat := each.player)}

    def changing(self, *changed: Creature) -> "Creatures":
        """Those with a new id are added."""
        return replace(self, all=tuple((self.by_id | {each.id: each for each in changed}).values()))

    def without(self, *gone: str) -> "Creatures":
        return replace(self, all=tuple(each for each in self.all if each.id not in gone))

    def renaming(self, new_id: NewId) -> "Creatures":
        """Keep waiting blows on course when those whom they name get other ids."""
        return replace(self, blows=tuple(each.renaming(new_id) for each in self.blows))
