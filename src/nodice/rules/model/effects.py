"""What changes a roll. Conditions, traits and maneuvers are all effects, and all are data.

Each roll has a few tags, such as `save` and `Dexterity save`, and an effect's `Change` bears on the
rolls that have one of its own. docs/effects.md lists them.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Literal, TypeAlias

from annotated_types import MaxLen

from nodice.character import DamagePart, Rounds, TurnPoint
from nodice.limits import Id, Label, Modifier, Name, Note, Score
from nodice.rules.frozen import frozen, replace

Mode: TypeAlias = Literal["normal", "advantage", "disadvantage"]
Result: TypeAlias = Literal["fails", "succeeds", "critical", "evades"]
Words: TypeAlias = Annotated[tuple[Id, ...], MaxLen(30)]

TAGS = (
    "attack", "melee attack", "ranged attack", "check", "save", "initiative", "death save",
    "attacked", "attacked in melee", "attacked at range", "armour", "armour in melee",
    "damage", "melee damage", "ranged damage", "defence", "victim's defence",
    "hit", "failed save", "maximum", "life",
)  # fmt: skip
"""Those of every game. A roll's own name, such as `Stealth`, is one too."""


@frozen
class Change:
    """One thing that an effect does to some rolls or numbers."""

    to: Words
    """What it applies to. The bearer's rolls: `attack`, `check`, `save`, `initiative`, `defence` or
    `damage`, or more narrowly `melee attack`, `ranged damage`, `Stealth`, `Dexterity save`, `death
    save` or `save against magic`. Attacks on the bearer: `attacked`, `attacked in melee`, `attacked
    at range`, `hit`, and its AC or Parry, `armour`. A word that the game does not know is refused.
    """
    mode: Mode = "normal"
    add: Modifier = 0
    add_per_level: Modifier = 0
    dice: Name | None = None
    """Rolled and added. `{level}` stands for the effect's level."""
    halves: bool = False
    at_most: Score | None = None
    result: Result | None = None
    from_level: Score = 0
    """It applies only once the effect has this level."""


@frozen
class Effect:
    """Anything that changes rolls or numbers.

    A `condition` is given to a creature, and a `trait` is on its sheet. An `option` is chosen for
    one roll. A `state` follows from wounds or from the cards.
    """

    name: Id
    kind: Literal["condition", "trait", "option", "state"] = "condition"
    title: Label = ""
    note: Note = ""
    """What it does that is not worked out."""
    also: Words = ()
    """Other ways to type it."""
    changes: Annotated[tuple[Change, ...], MaxLen(12)] = ()
    level: Score | None = None
    """The usual one, for an effect that has levels."""
    most: Score | None = None
    includes: Words = ()
    """Of an option: the conditions that taking it leaves."""
    brings: Words = ()
    """Conditions that come with it, and stay when it ends."""
    ends: Words = ()
    bars: Words = ()
    """Options that its bearer cannot take."""
    resists: Words = ()
    immune: Words = ()
    """To types of damage, and to conditions."""
    rounds: Rounds | None = None
    """How long it usually lasts, in its bearer's turns."""
    at: TurnPoint = "start"
    once: bool = False
    """It ends with the first roll that it changes."""
    optional: bool = False
    """It depends on where people stand, so it counts only once it has been switched on."""
    group: Id | None = None
    """Of the options in one group, a roll takes one."""
    secret: bool = False
    """Players are not told that a foe has it. So it is with every trait."""
    helpless: bool = False
    """Its bearer takes no action, reaction or defence."""
    voluntary: bool = False
    """Its bearer can end it at will, as by standing up."""
    stance: bool = False
    """Anyone can take it as their action."""
    sustains: bool = False
    """What its bearer's spell gave ends when this does."""
    wears_off: bool = False
    """A long rest takes one level off."""
    heals: bool = False
    """Its level in hit points comes back as its bearer's turn starts."""
    hurts: DamagePart | None = None
    """Dealt in each of its bearer's turns."""
    hurts_at: TurnPoint = "start"
    stopped_by: Words = ()
    """The types of damage that stop what it `heals`, or what it does `at_zero`."""
    at_zero: Literal["down", "save"] | None = None
    """At 0 hit points its bearer is only down, or saves against its level plus the damage."""
    save: Id | None = None


@frozen
class Active:
    """An effect as one creature has it."""

    effect: Effect
    level: int | None = None
    stopped_by: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.effect.name

    @property
    def secret(self) -> bool:
        return self.effect.secret or self.effect.kind == "trait"


@frozen
class Factor:
    """What one effect does to one roll. One that does not `count` was left out, or not put in."""

    name: str
    level: int | None = None
    mode: Mode = "normal"
    add: int = 0
    dice: str | None = None
    halves: bool = False
    at_most: int | None = None
    result: Result | None = None
    counts: bool = True
    on_victim: bool = False
    on_armour: bool = False
    """It changes the target, and not the roll."""
    secret: bool = False


def factors(effects: Iterable[Active], tags: Collection[str]) -> list[Factor]:
    """What these effects do to a roll or a number with these tags."""
    wanted = set(tags)
    return [
        Factor(
            name=each.name,
            level=each.level,
            mode=change.mode,
            add=change.add + change.add_per_level * (each.level or 0),
            dice=change.dice and change.dice.replace("{level}", str(each.level)),
            halves=change.halves,
            at_most=change.at_most,
            result=change.result,
            secret=each.secret,
        )
        for each in effects
        for change in each.effect.changes
        if (each.level or 0) >= change.from_level and not wanted.isdisjoint(change.to)
    ]


def combined(modes: Iterable[Mode | None]) -> Mode:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    found = set(modes) - {None, "normal"}
    return (found.pop() or "normal") if len(found) == 1 else "normal"


def without_modes(found: Iterable[Factor]) -> list[Factor]:
    """For dice that have no advantage: those that do anything else."""
    return [
        replace(each, mode="normal")
        for each in found
        if each.mode == "normal" or each.add or each.dice or each.result
    ]


def applied(number: int, found: Sequence[Factor], more: int = 0) -> int:
    """Halved and rounded up, then with all that is added, and then capped."""
    for _each in [each for each in found if each.halves]:
        number = -(-number // 2)
    number += more + sum(each.add for each in found)
    return min([number, *(each.at_most for each in found if each.at_most is not None)])


def comes_to(result: Result, found: Iterable[Factor]) -> bool:
    return result in [each.result for each in found]


def names_of(found: Iterable[Factor]) -> tuple[str, ...]:
    return tuple({each.name: None for each in found})
