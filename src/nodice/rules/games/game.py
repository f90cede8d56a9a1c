"""What a table needs from its game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from nodice import terms
from nodice.character import Character
from nodice.limits import MAX_HIT_POINTS
from nodice.messages import Text
from nodice.rules.dice import RolledDamage
from nodice.rules.games.rolls import Rolls
from nodice.rules.model.creatures import Creature
from nodice.rules.model.damage import Harm, Taken
from nodice.rules.model.member import Health, Member


class Game:
    """The defaults keep hit points as a plain counter, which defeats nobody."""

    name: ClassVar[str]
    title: ClassVar[Text]
    numbers: ClassVar[tuple[str, ...]] = ("hp",)
    """The fields of a character that matter in this game."""
    conditions: ClassVar[Mapping[str, Text]] = {}
    damage_types: ClassVar[Mapping[str, Text]] = {}
    """Both are suggestions: a table may use any others."""
    rests: ClassVar[bool] = False
    """Short and long rests are among its own rules."""
    monsters: ClassVar[bool] = False
    """The built-in monsters are made for it."""
    rolls: ClassVar[Rolls] = Rolls()

    def health(self, member: Member) -> Health:
        return member.down or "up"

    def settle(self, creature: Creature, member: Member) -> Member:
        """Bring a member whose hit points have changed within the rules."""
        return replace(member, down=None) if member.down in ("dying", "stable") else member

    def working(self, stats: Character, harm: Harm) -> tuple[Taken, ...]:
        """What gets through of each part of the damage."""
        return tuple(self.lessen(stats, _after_save(part, harm), part, harm) for part in harm.parts)

    def lessen(self, stats: Character, taken: Taken, part: RolledDamage, harm: Harm) -> Taken:
        return taken

    def injure(
        self, creature: Creature, member: Member, parts: tuple[Taken, ...], harm: Harm
    ) -> Member:
        return losing(member, sum(part.taken for part in parts))

    def heal(self, creature: Creature, member: Member, amount: int) -> Member:
        """Healing stops at the maximum, and does nothing for the dead."""
        if member.down == "dead" or not amount:
            return member
        healed = min(amount, member.missing)
        hp = (member.hp or 0) + healed if healed else member.hp
        hp = hp or None if member.max_hp is None else hp
        return self.settle(creature, replace(member, hp=hp, successes=0, failures=0))

    def begin_turn(self, member: Member) -> Member:
        return member

    def end_turn(self, member: Member) -> Member:
        return member

    def defences(self, creature: Creature, member: Member) -> dict[str, int]:
        """What it may roll against an attack."""
        return {}


def losing(member: Member, amount: int) -> Member:
    """Temporary hit points go first."""
    absorbed = min(amount, member.temp_hp)
    if amount == absorbed:
        return replace(member, temp_hp=member.temp_hp - absorbed)
    return replace(member, temp_hp=0, hp=max(-MAX_HIT_POINTS, (member.hp or 0) - amount + absorbed))


def _after_save(part: RolledDamage, harm: Harm) -> Taken:
    kind = part.type and terms.damage_type(part.type)
    taken = Taken(amount=part.amount, type=kind, taken=part.amount)
    return taken.after("saved", part.amount // 2) if harm.saved else taken
