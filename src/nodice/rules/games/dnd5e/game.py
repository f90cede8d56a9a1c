"""Wounds in D&D 5e."""

from dataclasses import replace

from nodice import terms
from nodice.character import Character
from nodice.limits import MAX_HIT_POINTS
from nodice.messages import pgettext
from nodice.rules.dice import RolledDamage
from nodice.rules.games.dnd5e import death_saves
from nodice.rules.games.dnd5e.rolls import Dnd5eRolls
from nodice.rules.games.game import Game, losing
from nodice.rules.model.creatures import Creature
from nodice.rules.model.damage import Harm, Taken
from nodice.rules.model.member import Member, Owed

CONCENTRATING = "concentrating"
_CONDITIONS = {
    "blinded": pgettext("condition", "blinded"),
    "charmed": pgettext("condition", "charmed"),
    CONCENTRATING: pgettext("condition", "concentrating"),
    "deafened": pgettext("condition", "deafened"),
    "exhausted": pgettext("condition", "exhausted"),
    "frightened": pgettext("condition", "frightened"),
    "grappled": pgettext("condition", "grappled"),
    "incapacitated": pgettext("condition", "incapacitated"),
    "invisible": pgettext("condition", "invisible"),
    "paralyzed": pgettext("condition", "paralyzed"),
    "petrified": pgettext("condition", "petrified"),
    "poisoned": pgettext("condition", "poisoned"),
    "prone": pgettext("condition", "prone"),
    "restrained": pgettext("condition", "restrained"),
    "stunned": pgettext("condition", "stunned"),
    "unconscious": pgettext("condition", "unconscious"),
}
_DAMAGE_TYPES = {kind: terms.damage_type_name(kind) for kind in terms.DAMAGE_TYPES}


def _among(kind: str | None, typed: tuple[str, ...]) -> bool:
    return any(terms.damage_type(each) == kind for each in typed)


class Dnd5e(Game):
    name = "dnd5e"
    title = "D&D 5e"
    numbers = ("hp", "ac", "initiative", "resistances", "immunities", "vulnerabilities")
    conditions = _CONDITIONS
    damage_types = _DAMAGE_TYPES
    rests = True
    monsters = True
    rolls = Dnd5eRolls()

    def settle(self, creature: Creature, member: Member) -> Member:
        """Hit points run from 0 to the maximum, and a player's creature at 0 is dying."""
        if not member.most:
            return super().settle(creature, member).excused("death_save")
        member = replace(member, hp=0 if member.down == "dead" else max(0, member.hp or 0))
        if not member.hp:
            down = member.down or ("dying" if creature.seat else None)
            return replace(member.without(CONCENTRATING), down=down)
        if member.down:
            return replace(member.excused("death_save"), down=None, successes=0, failures=0)
        return member

    def lessen(self, stats: Character, taken: Taken, part: RolledDamage, harm: Harm) -> Taken:
        """Immunity, then resistance, then vulnerability, always rounding down."""
        if _among(taken.type, stats.immunities):
            return taken.after("immune", 0)
        if _among(taken.type, stats.resistances):
            taken = taken.after("resistant", taken.taken // 2)
        if _among(taken.type, stats.vulnerabilities):
            taken = taken.after("vulnerable", taken.taken * 2)
        return taken

    def injure(
        self, creature: Creature, member: Member, parts: tuple[Taken, ...], harm: Harm
    ) -> Member:
        amount = sum(part.taken for part in parts)
        if not amount or member.down == "dead":
            return member
        hurt = losing(member, amount)
        if member.has(CONCENTRATING):
            dc = min(max(10, amount // 2), MAX_HIT_POINTS)
            hurt = hurt.owing(
                Owed("concentration", dc=dc, ability="Constitution", to_keep=CONCENTRATING)
            )
        hp = hurt.hp or 0
        if member.most and hp <= 0 and amount > member.temp_hp:
            if not creature.seat or -hp >= member.most:
                hurt = hurt.killed()
            elif member.down:
                hurt = death_saves.counted(hurt, failures=2 if harm.critical else 1)[0]
        return self.settle(creature, hurt)

    def begin_turn(self, member: Member) -> Member:
        if member.down != "dying":
            return member
        return member.excused("death_save").owing(Owed("death_save", dc=death_saves.DC))
