"""The numbers by which D&D Beyond names things."""

from enum import IntEnum

from nodice.character import DEFENCES, SKILLS
from nodice.importers.dnd5e.defences import CONDITIONS
from nodice.terms import ABILITIES

ABILITY_BY_ID = dict(enumerate(ABILITIES.values(), 1))
ABILITY_IDS = {short: number for number, short in enumerate(ABILITIES, 1)}
STRENGTH, DEXTERITY, CONSTITUTION, CHARISMA = 1, 2, 3, 6
LIGHT_ARMOUR, MEDIUM_ARMOUR, HEAVY_ARMOUR, SHIELD = 1, 2, 3, 4
MELEE, RANGED = 1, 2
# They are numbered from 2, by ability and then by name.
SKILL_IDS = {skill: number for number, skill in enumerate(SKILLS, 2)}
_DEALT = "bludgeoning piercing slashing necrotic acid cold fire lightning thunder poison psychic"
DAMAGE_TYPE_BY_ID = {
    str(number): name for number, name in enumerate((*_DEALT.split(), "radiant", "force"), 1)
}
_DEFENDED = (
    "bludgeoning piercing slashing lightning thunder poison cold radiant fire necrotic acid psychic"
)
# Those that a player adds by hand.
DEFENCE_BY_ID = {
    str(number): (defence, name)
    for defence, first, force in zip(DEFENCES, (1, 17, 33), (47, 48, 49), strict=True)
    for number, name in (*enumerate(_DEFENDED.split(), first), (force, "force"))
}
CONDITION_BY_ID = {str(number): name for number, name in enumerate(CONDITIONS, 1)}


class Adjustment(IntEnum):
    """What a player has customised: the `typeId` of an entry in `characterValues`."""

    AC = 1
    AC_MAGIC = 2
    AC_MISC = 3
    BASE_ARMOUR = 4
    NAME = 8
    DAMAGE_BONUS = 10
    TO_HIT_BONUS = 12
    TO_HIT = 13
    DC_BONUS = 14
    DC = 15
    OFF_HAND = 18
    SILVERED = 20
    ADAMANTINE = 21
    SKILL = 23
    SKILL_MISC = 24
    SKILL_MAGIC = 25
    SKILL_TRAINING = 26
    SKILL_ABILITY = 27
    PACT_WEAPON = 28
    HEX_WEAPON = 29
    WEAPON_TRAINING = 33
    SAVE = 38
    SAVE_MISC = 39
    SAVE_MAGIC = 40
    SAVE_TRAINING = 41
    DEDICATED_WEAPON = 48
