"""A character or monster, as much of one as a card table needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from annotated_types import Interval, Len, MaxLen

from nodice.limits import (
    MAX_GRANTS,
    MAX_HIT_POINTS,
    MAX_OWN_NUMBERS,
    MAX_POOLS,
    MAX_SHORTCUTS,
    MAX_TRAITS,
    Count,
    HitPoints,
    Id,
    Label,
    Modifier,
    Name,
    Note,
    Score,
    Speed,
)
from nodice.terms import standard_roll

_SKILLS_BY_ABILITY = {
    "Strength": ("Athletics",),
    "Dexterity": ("Acrobatics", "Sleight of Hand", "Stealth"),
    "Intelligence": ("Arcana", "History", "Investigation", "Nature", "Religion"),
    "Wisdom": ("Animal Handling", "Insight", "Medicine", "Perception", "Survival"),
    "Charisma": ("Deception", "Intimidation", "Performance", "Persuasion"),
}
SKILLS = {skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills}
"""The skills of D&D 5e, each with its ability."""


ShortcutKind: TypeAlias = Literal["check", "save", "attack", "effect", "healing", "extra"]
Property: TypeAlias = Literal["magical", "silvered", "adamantine"]
Properties: TypeAlias = Annotated[tuple[Property, ...], MaxLen(3)]
Takes: TypeAlias = Literal["action", "bonus action", "reaction", "legendary action"]
Rest: TypeAlias = Literal["short rest", "long rest"]
TurnPoint: TypeAlias = Literal["start", "end"]
Until: TypeAlias = Literal["hurt", "attack"]
Rounds: TypeAlias = Annotated[int, Interval(ge=1, le=9_999)]
SpellLevel: TypeAlias = Annotated[int, Interval(ge=0, le=9)]
Defence: TypeAlias = Literal["resistances", "immunities", "vulnerabilities"]
DEFENCES: tuple[Defence, ...] = ("resistances", "immunities", "vulnerabilities")
Edge: TypeAlias = Literal["level_headed", "improved_level_headed", "quick", "hesitant"]
Edges: TypeAlias = Annotated[tuple[Edge, ...], MaxLen(4)]
DamageTypes: TypeAlias = Annotated[tuple[Id, ...], MaxLen(30)]


@dataclass(frozen=True, slots=True)
class DamagePart:
    """The dice of one type of damage."""

    dice: Name
    type: Id | None = None


DamageParts: TypeAlias = Annotated[tuple[DamagePart, ...], MaxLen(6)]


@dataclass(frozen=True, slots=True)
class Grant:
    """A condition that a shortcut gives. With no `rounds`, it lasts as its effect usually does."""

    name: Id
    level: Score | None = None
    rounds: Rounds | None = None
    at: TurnPoint = "start"
    own_turns: bool = False
    """The rounds are counted in the turns of whoever gets it, and not in the giver's."""
    repeat: bool = False
    """The save is made again as each of the victim's turns ends."""
    until: Until | None = None
    """It ends early when its bearer is `hurt`, or makes an `attack` or casts a spell."""
    worsens_to: Id | None = None
    """The condition that takes its place if that save fails."""
    spares: Id | None = None
    """Whoever has this trait, or is immune to this condition, does not get it."""
    always: bool = False
    """The hit itself gives it. With `repeat` and no more at stake, there is no first save."""


@dataclass(frozen=True, slots=True)
class Shortcut:
    """Something that a character often does.

    An `effect` needs no roll to hit. `healing` has its dice in `damage`. An `extra`, such as Sneak
    Attack, adds its `damage` to a hit. In 5e, `damage` is the dice of the first part, `1d8+3`. In
    GURPS it is whole, `2d+1 cut`.
    """

    name: Name
    kind: ShortcutKind = "check"
    modifier: Modifier = 0
    damage: Name | None = None
    damage_type: Id | None = None
    more_damage: DamageParts = ()
    bonus_dice: Name | None = None
    """Rolled and added to the modifier: the `1d4` of `+5+1d4`."""
    save: Id | None = None
    """The ability, such as `Dexterity`, that an effect's victims save with, or those of a hit."""
    dc: Score | None = None
    """Of the save. An attack that has none keeps here the DC to escape from its grapple."""
    half: bool = True
    """Whether one who saves takes half the damage, or none."""
    level: Score | None = None
    """In GURPS, what 3d6 is rolled against. In Savage Worlds, the sides of the trait's die."""
    based_on: Id | None = None
    """The attribute or ability behind it, such as `DX` or `Strength`."""
    ranged: bool = False
    accuracy: Score | None = None
    """What aiming adds."""
    properties: Properties = ()
    critical_on: Annotated[int, Interval(ge=2, le=20)] = 20
    save_damage: DamageParts = ()
    """Of an attack: what is at stake in its save, beside the damage of the hit."""
    gives: Annotated[tuple[Grant, ...], MaxLen(MAX_GRANTS)] = ()
    """To those who fail the save. Where there is none, to all whom it reaches."""
    temporary: bool = False
    """Its healing is temporary hit points."""
    reach: Literal["self", "area"] | Count | None = None
    """Whom an effect or healing is for, or how many. None is unknown."""
    times: Annotated[int, Interval(ge=1, le=10)] = 1
    """How many attacks one use makes, as with the rays of a spell."""
    takes: Takes = "action"
    pool: Id | None = None
    cost: Score = 1
    """In points of its `pool`, or else in spell slots. Healing with no dice costs its amount."""
    spell: SpellLevel | None = None
    """A spell's level, which is 0 for a cantrip."""
    per_slot: Name | None = None
    """The dice that each level of a higher slot adds."""
    upcast: Literal["dice", "dice by twos", "dice up to three", "attack", "target"] = "dice"
    """What each level of a higher slot gives: the dice of `per_slot`, an attack or a target."""
    concentration: bool = False
    repeats: Name | None = None
    """The lasting spell that it uses once more, at the level at which that was cast."""

    def levels_higher(self, slot: int | None) -> int:
        """By how many levels that slot is above the spell."""
        return slot - self.spell if slot and self.spell else 0

    def added_by(self, higher: int) -> list[str]:
        """The dice that a slot adds, which is so many levels `higher` than the spell."""
        steps = {"dice": higher, "dice by twos": higher // 2, "dice up to three": min(higher, 3)}
        return [self.per_slot] * steps.get(self.upcast, 0) if self.per_slot else []


@dataclass(frozen=True, slots=True)
class Pool:
    """A number of uses, such as spell slots, and when they come `back`.

    Of Hit Dice, a long rest brings back half.
    """

    name: Id
    most: Annotated[int, Interval(ge=1, le=999)]
    back: Literal[Rest, "turn", "recharge", "hit dice"] = "long rest"
    recharge_on: Annotated[int, Interval(ge=2, le=6)] = 5
    """The least that the d6 of a recharge has to show."""
    slot: SpellLevel | None = None
    """They are spell slots of this level."""


@dataclass(frozen=True, slots=True)
class Trait:
    """Something that is always true of a creature, such as Pack Tactics.

    It is applied if the game has an effect called as its `effect`, or else as its `name`. Any other
    is only shown to whoever runs the creature, with the `text` that its sheet had.
    """

    name: Name
    effect: Id | None = None
    level: Score | None = None
    """The effect's figure, such as the hit points that regeneration restores."""
    stopped_by: DamageTypes = ()
    text: Annotated[str, MaxLen(2_000)] = ""
    guards: bool = False
    """It is not worked out but could change damage to the creature, which so waits for the GM."""


Shortcuts: TypeAlias = Annotated[tuple[Shortcut, ...], MaxLen(MAX_SHORTCUTS)]
Traits: TypeAlias = Annotated[tuple[Trait, ...], MaxLen(MAX_TRAITS)]
Pools: TypeAlias = Annotated[tuple[Pool, ...], MaxLen(MAX_POOLS)]
Routines: TypeAlias = Annotated[tuple[Annotated[tuple[Name, ...], Len(1, 12)], ...], MaxLen(12)]
Notes: TypeAlias = Annotated[tuple[Note, ...], MaxLen(20)]


@dataclass(frozen=True, kw_only=True)
class Numbers:
    """A character's numbers. Each game uses some of them, and one that is not known is null."""

    ac: Score | None = None
    dodge: Score | None = None
    parry: Score | None = None
    block: Score | None = None
    dr: Score | None = None
    will: Score | None = None
    per: Score | None = None
    toughness: Score | None = None
    wild_card: bool | None = None
    level: Score | None = None
    cr: Annotated[float, Interval(ge=0, le=999)] | None = None
    xp: Annotated[int, Interval(ge=0, le=MAX_HIT_POINTS)] | None = None
    attacks: Annotated[int, Interval(ge=1, le=12)] | None = None
    """How many attacks with any weapon make one action."""
    moves: Label | None = None
    senses: Label | None = None
    numbers: Annotated[dict[Id, Modifier], MaxLen(MAX_OWN_NUMBERS)] = field(
        default_factory=dict, hash=False
    )
    """Any others, by name. In GURPS, the DR of a location that differs: `{"dr skull": 6}`."""


@dataclass(frozen=True)
class Character(Numbers):
    """A hero or a monster. Where a file had only a part of a value, `notes` say why it is null."""

    name: Name
    count: Count = 1
    speed: Speed | None = None
    dx: Score | None = None
    ht: Score | None = None
    hp: HitPoints | None = None
    initiative: Modifier | None = None
    fp: Score | None = None
    hp_dice: Name | None = None
    """Hit points to be rolled for each of a group, such as `3d4`, where `hp` is not given."""
    resistances: DamageTypes = ()
    """Each is a type, perhaps with what gets past: `slashing unless magical or silvered`."""
    immunities: DamageTypes = ()
    vulnerabilities: DamageTypes = ()
    condition_immunities: DamageTypes = ()
    notes: Notes = ()
    shortcuts: Shortcuts = ()
    traits: Traits = ()
    pools: Pools = ()
    multiattack: Routines = ()
    """Each routine lists the names of the shortcuts that make one action."""
    edges: Edges = ()
    """Those that bear on its card of initiative."""


_T = TypeVar("_T")
_PARTS: dict[str, Callable[..., object]] = {
    "shortcuts": Shortcut,
    "more_damage": DamagePart,
    "save_damage": DamagePart,
    "gives": Grant,
    "pools": Pool,
    "traits": Trait,
}


def built(kind: Callable[..., _T], values: dict[str, Any]) -> _T:
    """A character, or a part of one, from one of our own data files. Nothing is checked."""

    def frozen(key: str, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return tuple(frozen(key, each) for each in value)
        return built(_PARTS[key], value) if isinstance(value, dict) else value

    return kind(**{key: frozen(key, value) for key, value in values.items()})


def basic_speed(dx: float, ht: float) -> float:
    """Basic Speed in GURPS, which is never rounded."""
    return (dx + ht) / 4


def shortcut_for(shortcuts: Iterable[Shortcut], label: str, kind: str) -> Shortcut | None:
    """The one that answers a call, in English or German.

    An untrained skill is a plain check of its ability. A check never answers for a save.
    """
    rolls = [shortcut for shortcut in shortcuts if shortcut.kind in ("check", "save", "attack")]
    if (wanted := standard_roll(label, kind)) is None:
        named = [roll for roll in rolls if roll.name.casefold() == label.strip().casefold()]
        return min(named, key=lambda roll: roll.kind != kind, default=None)
    by_meaning = {standard_roll(roll.name, roll.kind): roll for roll in reversed(rolls)}
    if wanted in SKILLS and wanted not in by_meaning:
        wanted = f"{SKILLS[wanted]} {'save' if kind == 'save' else 'check'}"
    return by_meaning.get(wanted)
