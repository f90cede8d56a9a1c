"""What the traits and actions of a stat block become."""

from dataclasses import replace

import pytest

from nodice.character import DamagePart, Grant, Pool, Shortcut, Trait
from tests.importers.samples import foundry_5e, item, old_weapon, only
from tests.importers.sheets import BLOCK_2014

HEAD = BLOCK_2014.partition("Warm Coat")[0]
HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage"
WEAPONS = f"""Bite. {HIT}.
Claw. {HIT}.
Poker. Melee or Ranged Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) fire damage.
Howl. Each creature in earshot must succeed on a DC 11 Wisdom saving throw or be frightened.
"""
AGAIN = "It can repeat the saving throw at the end of each of its turns."


def hound(actions="", traits=""):
    return only(f"{HEAD}{traits}\nActions\n{actions}")


def named(monster):
    return {each.name: each for each in monster.shortcuts if each.kind not in ("check", "save")}


def test_an_attack_and_the_save_of_its_hit_are_one_shortcut():
    venom = "and the target must make a DC 13 Constitution saving throw, taking 7 (2d6) poison"
    found = hound(f"Bite. {HIT}, {venom} damage on a failed save, or half as much otherwise.")
    bite = Shortcut("Bite", "attack", 4, "1d8+2", "piercing", save="Constitution", dc=13)
    assert named(found) == {"Bite": replace(bite, save_damage=(DamagePart("2d6", "poison"),))}
    assert (found.traits, found.notes) == ((), ())


@pytest.mark.parametrize(
    ("sentences", "gives"),
    [
        ("It must succeed on a DC 11 Strength save or be knocked prone.", [Grant("prone")]),
        (
            f"It must succeed on a DC 11 Wisdom save or be paralysed for 1 minute. {AGAIN}",
            [Grant("paralyzed", rounds=10, repeat=True)],
        ),
        (
            "It must succeed on a DC 11 Wisdom save or be stunned until the end of its next turn.",
            [Grant("stunned", rounds=1, at="end", own_turns=True)],
        ),
        (
            "Wisdom Saving Throw: DC 11, one creature that is Charmed. Failure: The target has the "
            "Blinded and Deafened conditions until the start of the hound's next turn.",
            [Grant("blinded", rounds=1), Grant("deafened", rounds=1)],
        ),
        (
            "If the target is a Large or smaller creature, it is grappled (escape DC 12). "
            "Until this grapple ends, the target is restrained.",
            [Grant("grappled", always=True), Grant("restrained", always=True)],
        ),
        (
            "Wisdom Saving Throw: DC 11. Failure: It has the Poisoned condition and repeats the "
            "save at the end of each of its turns. After 1 minute, it succeeds automatically.",
            [Grant("poisoned", rounds=10, repeat=True)],
        ),
        (
            "Wisdom Saving Throw: DC 11. First Failure: It has the Blinded condition. Second "
            "Failure: It has the Stunned condition and repeats the save on each of its turns.",
            [Grant("blinded")],
        ),
        ("Wisdom Saving Throw: DC 11. Failure: If it is wet, it has the Stunned condition.", []),
        (
            "Strength Saving Throw: DC 11. Failure: It is let go, and the Grappled condition ends.",
            [],
        ),
        ("If the hound has run 20 feet, the target has the Prone condition.", []),
        (
            "It must succeed on a DC 11 Wisdom save or be poisoned for 1 hour. If the save fails "
            "by 5 or more, it is also unconscious.",
            [Grant("poisoned", rounds=600)],
        ),
    ],
)
def test_a_hit_gives_the_conditions_that_are_sure(sentences, gives):
    assert list(named(hound(f"Bite. {HIT}. {sentences}"))["Bite"].gives) == gives


@pytest.mark.parametrize(
    "more", ["The hound then hides.", "It must succeed on a DC 11 Wisdom save or forget its name."]
)
def test_an_action_that_does_more_than_its_shortcut_keeps_its_text(more):
    assert hound(f"Bite. {HIT}. {more}").traits == (Trait("Bite", text=f"{HIT}. {more}"),)


def test_each_way_to_use_a_weapon_is_a_shortcut():
    found = hound(
        "Fork. Melee or Ranged Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage, or 6 "
        "(1d8 + 2) piercing damage if held in two hands.",
        "Magic Weapons. The hound's weapon attacks are magical.",
    )
    assert {n: (e.damage, e.ranged, e.properties) for n, e in named(found).items()} == {
        "Fork": ("1d6+2", False, ("magical",)),
        "Fork (ranged)": ("1d6+2", True, ("magical",)),
        "Fork (two hands)": ("1d8+2", False, ("magical",)),
    }


@pytest.mark.parametrize(
    ("sentences", "routines"),
    [
        ("makes three attacks: one with its bite and two with its claws", "Bite Claw Claw"),
        ("makes two Claw attacks or uses Poker twice", "Claw Claw / Poker Poker"),
        ("makes one bite attack and one with its claws or poker", "Bite Claw / Bite Poker"),
        ("makes two ranged attacks", "Poker(ranged) Poker(ranged)"),
        ("can use its Howl. It then makes two claw attacks", "Claw Claw / Howl Claw Claw"),
        ("makes two Claw attacks. It can replace one with a Bite attack", "Claw Claw / Claw Bite"),
        ("makes two attacks with its claws or two with its wings", "Claw Claw"),
        ("does as it likes", ""),
    ],
)
def test_a_multiattack_is_its_routines(sentences, routines):
    found = hound(f"Multiattack. The hound {sentences}.\n{WEAPONS}")
    told = (" ".join(name.replace(" ", "") for name in each) for each in found.multiattack)
    assert " / ".join(told) == routines
    assert ("Multiattack" in [each.name for each in found.traits]) == (not routines)


@pytest.mark.parametrize(
    ("usage", "pool"),
    [
        ("Recharge 6", Pool("Sulk", 1, "recharge", recharge_on=6)),
        ("3/Day", Pool("Sulk", 3)),
        ("Recharges after a Short or Long Rest", Pool("Sulk", 1, "short rest")),
    ],
)
def test_uses_are_counted_even_where_the_action_is_only_shown(usage, pool):
    found = hound(f"Sulk ({usage}). The hound turns its back.")
    assert (found.pools, named(found)["Sulk"].pool) == ((pool,), "Sulk")
    assert found.traits == (Trait("Sulk", text="The hound turns its back."),)


def test_breaths_share_their_recharge():
    cough = "Each creature in a 15-foot cone must succeed on a DC 11 Dexterity save or be blinded."
    found = hound(
        "Coughs (Recharge 5-6). The hound uses one of the following.\n"
        f"Ash. {cough}\nSoot. {cough}\nBite. {HIT}.\nGlare. {cough}"
    )
    assert [each.pool for each in named(found).values()] == ["Coughs", "Coughs", None, None]


def test_legendary_actions_spend_from_one_pool():
    found = hound(
        f"{WEAPONS}Legendary Actions\nThe hound can take 2 legendary actions.\n"
        "Snap. The hound makes a bite attack.\nHowl (Costs 2 Actions). The hound uses Howl.",
        "Legendary Resistance (3/Day). It may turn a failed save.",
    )
    own, legendary = named(found), {"takes": "legendary action", "pool": "Legendary actions"}
    assert found.pools == (Pool("Legendary actions", 2, "turn"), Pool("Legendary Resistance", 3))
    assert own["Snap"] == replace(own["Bite"], name="Snap", **legendary)
    assert own["Howl (legendary)"] == replace(
        own["Howl"], name="Howl (legendary)", cost=2, **legendary
    )
    assert own["Legendary Resistance"].gives == (Grant("legendary resistance"),)


def test_spells_have_the_monsters_figures_and_the_others_are_named():
    found = hound(
        traits="""Spellcasting. The hound is a 5th-level spellcaster. Its spellcasting ability is
Dexterity (spell save DC 13, +5 to hit with spell attacks).
Cantrips (at will): fire bolt, light
1st level (4 slots): cure wounds, detect evil and good
3rd level (2 slots): fireball
Innate Spellcasting. It casts these (spell save DC 12):
At will: thunderwave (level 2 version)
2/day each: hold person, fly
Pack Tactics. It hunts in packs."""
    )
    assert {n: (e.damage, e.dc or e.modifier, e.pool, e.cost) for n, e in named(found).items()} == {
        "Fire Bolt": ("2d10", 5, None, 1),
        "Cure Wounds": ("1d8+2", 0, None, 1),
        "Fireball": ("8d6", 13, None, 1),
        "Thunderwave": ("3d8", 12, None, 0),
        "Hold Person": (None, 12, "Hold Person", 1),
    }
    assert [(each.most, each.slot) for each in found.pools] == [(4, 1), (2, 3), (2, None)]
    assert [each.name for each in found.traits] == [
        "Pack Tactics",
        "Spells at will: Light",
        "Level 1 spells: Detect Evil and Good",
        "Spellcasting",
        "Spells, 2/day each: Fly",
        "Innate Spellcasting",
    ]


@pytest.mark.parametrize(
    ("text", "trait"),
    [
        (
            "Regeneration. It regains 5 hit points at the start of its turn. If it takes cold "
            "damage, this trait rests.",
            Trait("Regeneration", "regeneration", 5, ("cold",)),
        ),
        ("Regeneration. It mends by moonlight.", Trait("Regeneration (by hand)")),
        ("Reckless. It rushes in.", Trait("Reckless", "reckless attack")),
        ("Glaze. While wet, it takes only half damage.", Trait("Glaze", guards=True)),
    ],
)
def test_a_trait_is_worked_out_or_shown(text, trait):
    assert hound(traits=text).traits == (replace(trait, text=text.partition(". ")[2]),)


def test_a_trait_may_end_in_the_word_of_a_label():
    assert [each.name for each in hound(traits="Keen Senses. It smells smoke.").traits] == [
        "Keen Senses"
    ]


def test_extra_damage_and_a_parry():
    found = hound(
        "Reactions\nDuck. The hound adds 3 to its AC against one melee attack.",
        "Ambush. The hound deals an extra 7 (2d6) damage to a sleeper.",
    )
    assert named(found)["Ambush"] == Shortcut("Ambush", "extra", damage="2d6")
    assert named(found)["Duck"].gives == (Grant("parry", level=3),)


def test_an_npc_of_foundry_keeps_its_figures_and_gains_what_its_descriptions_say():
    def described(text, **more):
        return {"description.value": f"<p>{text}</p>"} | more

    bite = old_weapon(described(f"{HIT}, and the target is &amp;Reference[prone]."))
    routine = f"The [[lookup @name]] makes two [[/item {bite['name']}]] attacks."
    items = [
        bite,
        item("feat", described(routine, **{"activation.type": "action"}), "Multiattack"),
        item("feat", described("It hunts in packs."), "Pack Tactics"),
    ]
    found = only(
        foundry_5e({"details.cr": 2, "traits.ci.value": ["charmed"]}, type="npc") | {"items": items}
    )
    [attack] = named(found).values()
    assert (attack.gives, found.multiattack) == (
        (Grant("prone", always=True),),
        ((attack.name,) * 2,),
    )
    assert attack.damage != "1d8+2"
    assert (found.xp, found.condition_immunities) == (450, ("charmed",))
    assert found.traits[0].effect == "pack tactics"
