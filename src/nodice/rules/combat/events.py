"""What can happen to a creature. A foe's numbers are in events for the GM alone."""

from typing import ClassVar, Literal

from nodice.character import TurnPoint
from nodice.rules.base import Event, GmEvent
from nodice.rules.dice import RolledDamage, RolledTerm
from nodice.rules.frozen import frozen
from nodice.rules.initiative.events import About, Subject
from nodice.rules.model.damage import Taken
from nodice.rules.model.member import Health, Restored, Wounds
from nodice.rules.model.targets import Target


def about(target: Target, audience: str | None = None) -> Subject:
    return {"_audience": audience or target.audience, "combatant": target.id, "name": target.name}


@frozen
class HitPointsChanged(About):
    """Hit points were corrected with `change_hp`. Outside the party, only the GM is told."""

    type: ClassVar[str] = "hit_points"
    hp: int
    by: int
    counts_down: bool = False
    """Its maximum is not known, so `hp` is only the damage that it has taken."""


@frozen
class _LeftAt(About):
    """How a creature stands after a change to its hit points."""

    hp: int | None
    """For a creature with no `max_hp`, it counts down from 0."""
    max_hp: int | None
    temp_hp: int
    health: Health
    was: Health
    """Its health before."""


@frozen
class Damaged(_LeftAt):
    """A creature took damage. Outside the party, only the GM is told."""

    type: ClassVar[str] = "damage"
    parts: tuple[Taken, ...]
    taken: int
    absorbed: int
    failures: int
    owes: tuple[str, ...]
    party: bool
    location: str | None = None
    fatigue: int = 0
    shock: int = 0
    toughness: int | None = None
    """Where it is given, the damage is weighed against it and costs no hit points."""
    new_wounds: int = 0
    wound_count: int = 0

    @property
    def notable(self) -> bool:
        return self.party and self.health != self.was and self.health != "reeling"


@frozen
class Healed(_LeftAt):
    """A creature was healed. Outside the party, only the GM is told."""

    type: ClassVar[str] = "healed"
    pool: Restored
    by: int


@frozen
class WoundsCancelled(About):
    """A roll such as a Soak took wounds back. Outside the party, only the GM is told."""

    type: ClassVar[str] = "wounds_cancelled"
    by: int
    wound_count: int


@frozen
class Looks(About):
    """All but the GM are told only this of a foe's wounds."""

    type: ClassVar[str] = "looks"
    wounds: Wounds | None


@frozen
class ConditionsSet(About):
    """A creature's conditions were set. Only logs of earlier versions have this event."""

    type: ClassVar[str] = "conditions"
    conditions: tuple[str, ...]


@frozen
class ConditionChanged(About):
    """A creature gained or lost a condition, is immune to it, or is barred from it by another."""

    type: ClassVar[str] = "condition"
    condition: str
    change: Literal["added", "removed", "ended", "immune", "barred"]
    rounds: int | None = None
    at: TurnPoint | None = None
    level: int | None = None


@frozen
class EffectDefined(GmEvent):
    """The GM has made or changed an effect of their own, or with `kept` false has deleted it."""

    type: ClassVar[str] = "effect_defined"
    routine = True
    name: str
    kept: bool


@frozen
class PoolChanged(About):
    """A pool now has so many uses `left`.

    `rolled` is the d6, if it was rolled to recharge. Only the GM and whoever runs the creature are
    told.
    """

    type: ClassVar[str] = "pool"
    routine = True
    pool: str
    left: int
    most: int
    rolled: int | None = None


@frozen
class Stabilised(About):
    """A creature that was dying has been made stable."""

    type: ClassVar[str] = "stabilised"


@frozen
class Rested(Event):
    """The party has rested."""

    type: ClassVar[str] = "rest"
    changes_scene = True
    kind: Literal["short", "long"]
    dying: tuple[str, ...] = ()
    """The names of those who gain nothing by it."""


@frozen
class _BySeat(Event):
    """Something that a seat did to some creatures."""

    _audience: str
    seat: str
    name: str | None
    """The attacker's name, if there is one. The `targets` are names too."""
    label: str
    targets: tuple[str, ...]

    @property
    def audience(self) -> str:
        return self._audience


@frozen
class EffectUsed(_BySeat):
    """A spell or another effect was used."""

    type: ClassVar[str] = "effect"
    save: str | None
    dc: int | None
    slot: int | None = None


@frozen
class DamageRolled(_BySeat):
    """Damage was rolled. For a foe's attack, only the GM is told."""

    type: ClassVar[str] = "damage_rolled"
    parts: tuple[RolledDamage, ...]
    total: int
    critical: bool
    by_raise: bool = False
    """What made it `critical` is called a raise in the table's game."""
    effects: tuple[str, ...] = ()


@frozen
class DamageDismissed(_BySeat):
    """Waiting damage was dropped."""

    type: ClassVar[str] = "damage_dismissed"
    routine = True
    lapsed: bool = False
    """Nobody dismissed it, but its time has passed."""


@frozen
class HealingRolled(_BySeat):
    """Dice were rolled for healing."""

    type: ClassVar[str] = "healing_rolled"
    dice: str
    terms: tuple[RolledTerm, ...]
    total: int


@frozen
class RollSettled(About):
    """A roll that was made away from the screen, or not at all. No `success` means waived."""

    type: ClassVar[str] = "roll_settled"
    reason: str
    success: bool | None
    status: Literal["dying", "stable", "dead", "revived"] | None = None
    effects: tuple[str, ...] = ()
    """Those that made it fail by itself."""
    declined: bool = False
