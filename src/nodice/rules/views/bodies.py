"""What each seat is shown of one creature. Players are shown no numbers of a foe."""

from dataclasses import dataclass, field

from nodice.rules.base import extended
from nodice.rules.caching import cached_for_each
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.game import Game
from nodice.rules.model.creatures import CROWD, Armour, Creature, Switches
from nodice.rules.model.member import Health, Member, Wounds
from nodice.rules.model.targets import leader

_OF_A_CROWD = 10
"""How many are listed of those who have fared alike."""


@dataclass(frozen=True)  # as a `GmEntry` is both this and `Numbers`
class Body:
    """A creature, as anyone may see it.

    A group has the numbers of its first standing member, and the conditions that all share.
    """

    id: str
    name: str
    conditions: tuple[str, ...]
    lasting: dict[str, int] = field(hash=False)
    """The rounds that are left of each timed condition."""
    levels: dict[str, int] = field(hash=False)
    defeated: bool
    health: Health
    """Players see a foe as `up` until it is `dead`."""
    wounds: Wounds | None


@frozen(kw_only=True, slots=False)
class CountedBody(Body):
    """A creature with its hit points: one of the party, or any for the GM.

    With no `max_hp`, `hp` counts down from 0, and `damage_taken` is the number to show.
    """

    hp: int | None
    max_hp: int | None
    temp_hp: int
    damage_taken: int | None
    fp: int | None = None
    max_fp: int | None = None
    shock: int = 0
    successes: int = 0
    failures: int = 0
    wound_count: int = 0


@frozen
class Shown:
    """A group as a `whole` has its first standing member's numbers, and what all of them share."""

    whole: Body
    members: tuple[Body, ...]
    armour: Armour


@cached_for_each
def shown(creature: Creature, to_gm: bool, game: Game, switches: Switches) -> Shown:
    counted = to_gm or creature.seat is not None

    def body(member: Member) -> Body:
        held = [each for each in member.conditions if counted or not each.secret]
        seen = Body(
            id=creature.id_of(member),
            name=creature.name_of(member),
            conditions=tuple([each.name for each in held]),
            lasting={c.name: max(1, c.timer.left) for c in held if c.timer},
            levels={c.name: c.level for c in held if c.level},
            defeated=member.defeated,
            health=game.health(member) if counted or member.down else "up",
            wounds=game.looks(member) if counted or switches.show_wounds else None,
        )
        return _with_numbers(seen, game, creature, member) if counted else seen

    first = leader(creature).member
    shared = (c for c in first.conditions if all(each.has(c.name) for each in creature.members))
    whole = replace(body(first.with_conditions(tuple(shared))), id=creature.id, name=creature.name)
    ac, armour = creature.stats.ac, creature.learnt
    if counted or switches.open_armour:
        armour = Armour() if ac is None else Armour(hits=ac, misses=ac - 1)
    members = tuple(map(body, _listed(creature))) if creature.is_group else ()
    return Shown(whole=whole, members=members, armour=armour)


def _listed(group: Creature) -> list[Member]:
    most = CROWD if group.count <= CROWD else _OF_A_CROWD
    return [each.part(skip, 1) for each in group.members for skip in range(min(each.count, most))]


def _with_numbers(body: Body, game: Game, creature: Creature, member: Member) -> CountedBody:
    return extended(
        body,
        CountedBody,
        hp=member.hp,
        max_hp=member.max_hp,
        temp_hp=member.temp_hp,
        damage_taken=member.missing if member.max_hp is None else None,
        **game.figures(creature, member),
    )


def kit_key(creature: Creature) -> str | None:
    """Creatures with the same shortcuts have the same kit."""
    if creature.stats.shortcuts or creature.player:
        return creature.id
    return creature.character or creature.monster
