"""Conditions, spells and traits in 5e, each with cards and with dice."""

from dataclasses import replace

import pytest

from nodice import Refusal
from nodice.cards.piles import without
from tests.rules.rolls.either import Either
from tests.table.game import ADA, BO, CY, GM, Game, only, picked

UP, DOWN, FLAT = "advantage", "disadvantage", "normal"
SLOTS = [{"name": "First", "most": 2, "slot": 1}, {"name": "Second", "most": 1, "slot": 2}]
SNEAK = {"name": "Sneak Attack", "kind": "extra", "damage": "3d6"}


def spell(name, gives, **more):
    return {"name": name, "kind": "effect", "spell": 1, "gives": [{"name": gives}]} | more


def bite(**more):
    return {"name": "Bite", "kind": "attack", "modifier": 4, "damage": "2d4+2"} | more


def mode(game, seat=ADA, **request):
    return game.terms(seat, **request)["mode"]


def save_mode(game, ability, id=ADA, **effect):
    """None for a save that fails by itself."""
    game.act(GM, "use_effect", targets=[id], save=ability, dc=12, damage="1", **effect)
    found = mode(game, ADA if id == ADA else GM, combatant=id, owed="save") if game.owed() else None
    game.act(GM, "dismiss_damage")
    return found


@pytest.mark.parametrize(
    ("condition", "attack", "in_melee", "at_range", "check", "strength", "dexterity", "wisdom"),
    [
        ("blinded", DOWN, UP, UP, FLAT, FLAT, FLAT, FLAT),
        ("frightened", DOWN, FLAT, FLAT, DOWN, FLAT, FLAT, FLAT),
        ("poisoned", DOWN, FLAT, FLAT, DOWN, FLAT, FLAT, FLAT),
        ("invisible", UP, DOWN, DOWN, FLAT, FLAT, FLAT, FLAT),
        ("prone", DOWN, UP, DOWN, FLAT, FLAT, FLAT, FLAT),
        ("restrained", DOWN, UP, UP, FLAT, FLAT, DOWN, FLAT),
        ("incapacitated", FLAT, FLAT, FLAT, FLAT, FLAT, FLAT, FLAT),
        ("stunned", FLAT, UP, UP, FLAT, None, None, FLAT),
        ("paralyzed", FLAT, UP, UP, FLAT, None, None, FLAT),
        ("unconscious", DOWN, UP, FLAT, FLAT, None, None, FLAT),  # and so prone
        ("petrified", FLAT, UP, UP, FLAT, None, None, FLAT),
        ("exhausted 2", FLAT, FLAT, FLAT, DOWN, FLAT, FLAT, FLAT),
        ("exhausted 3", DOWN, FLAT, FLAT, DOWN, DOWN, DOWN, DOWN),
        ("charmed", FLAT, FLAT, FLAT, FLAT, FLAT, FLAT, FLAT),
        ("deafened", FLAT, FLAT, FLAT, FLAT, FLAT, FLAT, FLAT),
        ("grappled", FLAT, FLAT, FLAT, FLAT, FLAT, FLAT, FLAT),
        ("dodging", FLAT, DOWN, DOWN, FLAT, FLAT, UP, FLAT),
        ("helped", UP, FLAT, FLAT, UP, FLAT, FLAT, FLAT),
        ("raging", FLAT, FLAT, FLAT, FLAT, UP, FLAT, FLAT),
        ("reckless", UP, UP, UP, FLAT, FLAT, FLAT, FLAT),
        ("hasted", FLAT, FLAT, FLAT, FLAT, FLAT, UP, FLAT),
        ("outlined", FLAT, UP, UP, FLAT, FLAT, FLAT, FLAT),
        ("BETÄUBT", FLAT, UP, UP, FLAT, None, None, FLAT),
    ],
)
def test_what_a_condition_does_to_each_roll(
    game, condition, attack, in_melee, at_range, check, strength, dexterity, wisdom
):
    orc = game.foe()
    game.give(ADA, condition)
    assert mode(game, shortcut="Sword", against=orc) == attack
    on_ada = [mode(game, GM, combatant=orc, shortcut=w, against=ADA) for w in ("Sword", "Bow")]
    assert on_ada == [in_melee, at_range]
    assert mode(game, shortcut="Stealth") == check
    saves = [save_mode(game, each) for each in ("Strength", "Dexterity", "Wisdom")]
    assert saves == [strength, dexterity, wisdom]


def test_any_advantage_and_any_disadvantage_cancel_and_each_can_be_left_out(game):
    orc = game.foe()
    game.give(ADA, "poisoned"), game.give(ADA, "frightened"), game.give(orc, "restrained")
    told = game.attack(ADA, orc, shortcut="Bow")
    assert (told["mode"], {*told["effects"]}) == (FLAT, {"poisoned", "frightened", "restrained"})
    assert len(told["cards"]) == 1 if game.cards else told["dice"].startswith("1d20")
    assert game.attack(ADA, orc, ignore=["restrained"])["mode"] == DOWN


@pytest.mark.parametrize(("weapon", "damage"), [("Sword", 9), ("Bow", 6)])
def test_a_melee_hit_on_the_paralyzed_is_critical(game, weapon, damage):
    orc = game.foe()
    game.give(orc, "paralyzed")
    game.attack(ADA, orc, shortcut=weapon)
    game.act(ADA, "roll_damage")
    assert game.hp(orc) == 50 - damage


def test_a_kings_hit_is_critical_where_any_hit_would_be():
    game = Either("cards")
    orc = game.foe()
    game.give(orc, "paralyzed")
    game.lay(2, ADA)
    piles = game.state.board.checks.piles
    table, deck = ("KS", *piles.table[1:]), (piles.table[0], *without(piles.deck, ("KS",)))
    game.rig(piles=replace(piles, table=table, deck=deck))
    game.act(ADA, "play", cards=["KS"], against=orc, shortcut="Sword", mode=DOWN)
    assert game.view()["creatures"]["blows"][0]["critical"]


def test_an_axe_on_a_dying_hero_costs_two_death_saves(game):
    orc = game.foe()
    game.begin()
    game.hurt(BO, 30)
    assert picked(game.attack(orc, BO), "mode", "outcome") == (UP, "critical_success")
    game.act(GM, "roll_damage")
    assert picked(game.body(BO), "health", "failures") == ("dying", 2)


def test_a_stunned_caster_loses_the_spell_on_everyone_and_fails_with_no_roll(game):
    game.hero(ADA, spell("Bless", "blessed", concentration=True))
    game.begin()
    game.act(ADA, "use_effect", shortcut="Bless", targets=[ADA, BO])
    assert game.conditions(BO) == ["blessed"]
    game.give(ADA, "stunned")
    assert (game.conditions(ADA), game.conditions(BO)) == (["stunned"], [])
    told = game.act(GM, "use_effect", targets=[ADA], save="Dexterity", dc=2, damage="10")
    assert picked(only("roll_settled", told), "success", "effects") == (False, ["stunned"])
    game.act(GM, "roll_damage")
    assert game.hp(ADA) == 20


@pytest.mark.parametrize(("natural", "left"), [(9, []), (10, ["blessed"])])
def test_a_spell_lasts_as_long_as_its_concentration(game, natural, left):
    game.hero(ADA, spell("Bless", "blessed", concentration=True))
    game.begin()
    game.act(ADA, "use_effect", shortcut="Bless", targets=[BO])
    game.hurt(ADA, 5)
    game.save(ADA, natural, "concentration")
    assert game.conditions(BO) == left


def test_the_petrified_resist_all_and_are_immune_to_poison(game):
    game.give(ADA, "petrified")
    game.hurt(ADA, 10, "fire"), game.hurt(ADA, 10, "poison"), game.give(ADA, "poisoned")
    assert (game.hp(ADA), game.conditions(ADA)) == (25, ["petrified"])


def test_exhaustion_by_level(game):
    game.give(ADA, "exhausted 2")
    assert picked(game.body(ADA), "levels", "lasting") == ({"exhaustion": 2}, {})
    game.give(ADA, "exhaustion", level=4)
    assert picked(game.body(ADA), "hp", "max_hp") == (15, 15)
    game.act(GM, "rest", kind="long")
    assert picked(game.body(ADA), "levels", "hp") == ({"exhaustion": 3}, 30)
    game.give(ADA, "exhausted 6")
    assert game.body(ADA)["health"] == "dead"


def test_only_the_gm_is_told_that_a_foe_is_immune_to_a_condition(game):
    orc = game.foe(condition_immunities=["Poisoned"])
    assert only("condition", game.give(orc, "poisoned"))["change"] == "immune"
    assert game.conditions(orc) == game.last_events(ADA) == []


@pytest.mark.parametrize(
    ("effect", "attacks", "checks", "save"),
    [
        ("blessed", [18, 18], [15, 15], 13),
        ("baned", [12, 12], [15, 15], 7),
        ("guided", [15, 15], [18, 15], 10),
        ("inspired", [18, 15], [15, 15], 10),
    ],
)
def test_dice_that_an_effect_adds(game, effect, attacks, checks, save):
    orc = game.foe()
    game.give(ADA, effect)
    assert [game.attack(ADA, orc, 10)["total"] for _ in attacks] == attacks
    assert [game.roll(ADA, 10, shortcut="Stealth")["total"] for _ in checks] == checks
    game.act(GM, "use_effect", targets=[ADA], save="Strength", dc=12)
    assert game.save(ADA, 10)["total"] == save


def test_a_cards_preview_has_the_range_of_its_bonus_dice():
    game = Either("cards")
    game.give(ADA, "blessed")
    ten = game.lay(10, ADA)[0]
    forecast = game.terms(ADA, shortcut="Wisdom save")["forecast"]
    assert [(e["least"], e["most"]) for e in forecast if e["card"] == ten] == [(13, 19)]


def test_rage_halves_blows_and_adds_to_melee_damage(game):
    orc = game.foe()
    game.give(ADA, "raging")
    game.hurt(ADA, 11, "slashing"), game.hurt(ADA, 4, "fire")
    assert game.hp(ADA) == 21
    for weapon, left in (("Sword", 42), ("Bow", 36)):
        game.attack(ADA, orc, shortcut=weapon)
        game.act(ADA, "roll_damage")
        assert game.hp(orc) == left


@pytest.mark.parametrize(
    ("effect", "more"), [("shielded", 5), ("hasted", 2), ("half cover", 2), ("3/4 cover", 5)]
)
def test_what_adds_to_armour(game, effect, more):
    orc = game.foe()
    game.give(ADA, effect)
    outcomes = [game.attack(orc, ADA, natural + more)["outcome"] for natural in (7, 8)]
    assert outcomes == ["failure", "success"]


@pytest.mark.parametrize("effect", ["dodging", "shielded", "reckless"])
def test_some_effects_last_until_their_bearers_next_turn(game, effect):
    game.begin()
    game.give(BO, effect)
    assert game.conditions(BO) == [effect]
    game.turn_of(BO)
    assert game.conditions(BO) == []


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [({}, 0), ({"properties": ["silvered"]}, 10), ({"name": "Bite +1"}, 10), ({"spell": 0}, 10)],
)
def test_only_silver_or_magic_hurts_a_werewolf(game, weapon, damage):
    wolf = game.foe(immunities=["slashing unless magical or silvered"])
    weapon = bite(damage="10", damage_type="slashing") | weapon
    game.hero(ADA, weapon)
    game.attack(ADA, wolf, shortcut=weapon["name"])
    game.act(ADA, "roll_damage")
    assert game.hp(wolf) == 50 - damage


@pytest.mark.parametrize(("natural", "conditions"), [(10, ["prone"]), (11, [])])
def test_a_wolfs_bite_brings_a_save(game, natural, conditions):
    wolf = game.foe(bite(save="Strength", dc=11, gives=[{"name": "prone"}]))
    game.attack(wolf, ADA, shortcut="Bite")
    assert game.owed() == [("Strength", 11)]
    assert game.view(ADA)["creatures"]["owed"][0]["dc"] is None
    game.act(GM, "roll_damage")
    game.save(ADA, natural)
    assert (game.hp(ADA), game.conditions(ADA)) == (22, conditions)
    assert game.view()["creatures"]["blows"] == []


@pytest.mark.parametrize(("natural", "hp"), [(14, 1), (15, 12)])
def test_an_assassins_poison_is_halved_by_a_save(game, natural, hp):
    poison = [{"dice": "7d6", "type": "poison"}]
    assassin = game.foe(bite(save="Constitution", dc=15, save_damage=poison))
    game.attack(assassin, ADA, shortcut="Bite")
    game.save(ADA, natural)
    game.act(GM, "roll_damage")
    assert game.hp(ADA) == hp


def test_a_save_is_repeated_as_each_turn_ends(game):
    held = [{"name": "paralyzed", "rounds": 10, "repeat": True}]
    ghoul = game.foe(bite(save="Constitution", dc=10, gives=held))
    game.begin()
    game.attack(ghoul, BO, shortcut="Bite")
    game.save(BO, 2)
    for natural, conditions in ((9, ["paralyzed"]), (10, [])):
        assert game.owed() == []
        game.turn_of(CY)
        game.save(BO, natural)
        assert game.conditions(BO) == conditions


@pytest.mark.parametrize(
    ("natural", "fields", "damage"),
    [
        (15, {"extras": ["Sneak Attack"]}, 15),
        (20, {"extras": ["Sneak Attack"]}, 27),
        (15, {"dice": "+3d6"}, 15),
        (15, {"dice": "3d6"}, 9),
        (15, {"extras": ["Smite"]}, 12),
        (15, {"extras": ["Smite"], "slot": 2}, 15),
    ],
)
def test_extras_add_to_a_hit(game, natural, fields, damage):
    smite = {"name": "Smite", "kind": "extra", "damage": "2d8", "spell": 1, "per_slot": "1d8"}
    game.hero(ADA, SNEAK, smite, pools=SLOTS)
    orc = game.foe()
    game.attack(ADA, orc, natural)
    game.act(ADA, "roll_damage", **fields)
    assert game.hp(orc) == 50 - damage


def test_a_weapon_can_be_critical_on_19(game):
    game.hero(ADA, bite(critical_on=19))
    assert game.attack(ADA, game.foe(ac=30), 19, "Bite")["outcome"] == "critical_success"


def test_shield_is_asked_for_only_where_it_would_help_and_once_a_round(game):
    game.hero(ADA, spell("Shield", "shielded", takes="reaction"), pools=SLOTS)
    orc = game.foe()
    game.begin()
    game.turn_of(orc)
    game.attack(orc, ADA, 13)
    assert game.view()["rolls"]["threats"] == []
    game.act(GM, "dismiss_damage")
    game.attack(orc, ADA, 12)
    assert game.view()["creatures"]["blows"] == []
    game.act(GM, "defend", defence="Shield", combatant=ADA)
    assert game.view()["creatures"]["blows"] == []
    assert game.attack(orc, ADA, 12)["outcome"] == "failure"
    game.attack(orc, ADA, 14)
    assert game.view()["rolls"]["threats"] == []


@pytest.mark.parametrize(
    ("name", "effect", "landed"), [("Shield", "shielded", 0), ("Uncanny Dodge", "uncanny dodge", 2)]
)
def test_one_reaction_settles_all_the_hits_that_wait_for_it(game, name, effect, landed):
    game.hero(ADA, spell(name, effect, takes="reaction"), pools=SLOTS)
    orc = game.foe()
    game.begin()
    game.turn_of(orc)
    game.attack(orc, ADA, 12), game.attack(orc, ADA, 12)
    game.act(ADA, "defend", defence=name)
    view = game.view()
    assert (view["rolls"]["threats"], len(view["creatures"]["blows"])) == ([], landed)


def test_uncanny_dodge_halves_one_hit(game):
    game.hero(ADA, spell("Uncanny Dodge", "uncanny dodge", takes="reaction", spell=None))
    game.attack(game.foe(), ADA)
    game.act(ADA, "defend", defence="Uncanny Dodge")
    game.act(GM, "roll_damage")
    assert (game.hp(ADA), game.conditions(ADA)) == (27, [])


@pytest.mark.parametrize(("natural", "hp"), [(2, 20), (19, 30)])
def test_evasion(game, natural, hp):
    game.hero(ADA, traits=[{"name": "Evasion"}])
    game.act(GM, "use_effect", targets=[ADA], save="Dexterity", dc=12, damage="20")
    game.save(ADA, natural)
    game.act(GM, "roll_damage")
    assert game.hp(ADA) == hp


def test_an_empty_pool_asks_and_no_higher_slot_is_taken_unasked(game):
    cure = {"name": "Cure", "kind": "healing", "spell": 1, "damage": "1d4", "per_slot": "1d4"}
    game.hero(ADA, cure, pools=SLOTS)
    game.hurt(BO, 30)
    cast = {"shortcut": "Cure", "targets": [BO]}
    game.act(ADA, "use_effect", **cast), game.act(ADA, "use_effect", **cast)
    assert picked(game.body(BO), "hp", "health") == (6, "up")
    assert game.refused(ADA, "use_effect", **cast) == "none_left"
    game.act(ADA, "use_effect", **cast, slot=2), game.act(ADA, "use_effect", **cast, anyway=True)
    assert game.hp(BO) == 15
    game.act(GM, "rest", kind="long")
    game.act(ADA, "use_effect", **cast)


@pytest.mark.parametrize(("back", "comes"), [({"recharge_on": 3}, True), ({}, False)])
def test_a_breath_recharges_on_a_d6(game, back, comes):
    pools = [{"name": "Breath", "most": 1, "back": "recharge"} | back]
    dragon = game.foe(bite(pool="Breath"), pools=pools)
    game.begin()
    game.attack(dragon, ADA, shortcut="Bite")
    game.turn_of(dragon)
    assert [each["type"] for each in game.last_events(ADA)] == ["turn"]
    if comes:
        game.attack(dragon, ADA, shortcut="Bite")
    else:
        with pytest.raises(Refusal, match="not enough left"):
            game.attack(dragon, ADA, shortcut="Bite")


def test_legendary_resistance_is_offered_after_a_failed_save(game):
    resist = spell("Resist", "legendary resistance", takes="reaction", spell=None, pool="Legend")
    dragon = game.foe(resist, pools=[{"name": "Legend", "most": 1}])
    game.hero(ADA, spell("Hold", "paralyzed", save="Wisdom", dc=15))
    game.act(ADA, "use_effect", shortcut="Hold", targets=[dragon])
    game.save(dragon, 2)
    assert game.view(ADA)["rolls"]["threats"] == []
    game.act(GM, "defend", defence="Resist")
    assert game.conditions(dragon) == []
    game.act(ADA, "use_effect", shortcut="Hold", targets=[dragon])
    game.save(dragon, 2)
    assert game.conditions(dragon) == ["paralyzed"]


def test_magic_resistance_counts_against_spells_and_no_player_is_told(game):
    imp = game.foe(traits=[{"name": "Magic Resistance"}])
    assert save_mode(game, "Wisdom", imp) == FLAT
    game.hero(ADA, spell("Hold", "paralyzed", save="Wisdom", dc=15))
    game.act(ADA, "use_effect", shortcut="Hold", targets=[imp])
    assert picked(game.save(imp, 16), "mode", "effects") == (UP, ["magic resistance"])
    told = game.told(ADA)
    assert picked(told, "mode", "effects", "outcome") == (FLAT, [], "success")
    assert len(told["cards"]) == 1 if game.cards else told["terms"] == []


def test_pack_tactics_is_a_switch_that_is_remembered(game):
    wolf = game.foe(traits=[{"name": "Pack Tactics"}])
    steps = ({}, {"effects": ["pack tactics"]}, {}, {"ignore": ["pack tactics"]}, {})
    assert [game.attack(wolf, ADA, **each)["mode"] for each in steps] == [FLAT, UP, UP, FLAT, FLAT]


@pytest.mark.parametrize(("natural", "hp"), [(18, 0), (19, 1)])
def test_undead_fortitude(game, natural, hp):
    tough = {"name": "Constitution save", "kind": "save", "modifier": 8}
    zombie = game.foe(tough, hp=22, traits=[{"name": "Undead Fortitude"}])
    game.hurt(zombie, 22, "slashing")
    assert game.owed() == [("Constitution", 27)]
    game.save(zombie, natural)
    assert picked(game.body(zombie), "hp", "defeated") == (hp, not hp)


@pytest.mark.parametrize(
    ("amount", "kind", "hp", "defeated"),
    [
        (44, "cold", 50, False),
        (44, "fire", 40, False),
        (90, "cold", 10, False),
        (90, "fire", 0, True),
    ],
)
def test_a_troll_regenerates_unless_it_was_burnt(game, amount, kind, hp, defeated):
    trait = {"name": "Regeneration", "effect": "troll regeneration", "stopped_by": ["fire", "acid"]}
    troll = game.foe(hp=84, traits=[trait])
    game.begin()
    game.hurt(troll, amount, kind)
    assert not game.body(troll)["defeated"]
    for _hero in range(3):
        game.act(GM, "next_turn")
    assert picked(game.body(troll), "hp", "defeated") == (hp, defeated)


def test_damage_waits_for_the_gm_where_a_trait_is_not_worked_out(game):
    golem = game.foe(traits=[{"name": "Absorption", "guards": True}])
    game.attack(ADA, golem)
    game.act(ADA, "roll_damage")
    (victim,) = game.view()["creatures"]["blows"][0]["targets"]
    assert (game.hp(golem), victim["guards"][0]["name"]) == (50, "Absorption")


def test_the_gm_makes_an_effect_that_no_player_hears_of(game):
    orc = game.foe()
    game.begin()
    game.act(
        GM, "define_effect", name="doomed", secret=True, changes=[{"to": ["attack"], "add": -4}]
    )
    game.give(orc, "doomed", rounds=1)
    assert (game.conditions(orc), game.body(orc, ADA)["conditions"]) == (["doomed"], [])
    assert game.attack(orc, ADA, 11)["outcome"] == "failure"
    game.turn_of(ADA)
    assert game.conditions(orc) == []
    assert "doomed" not in str(game.log(ADA))


def test_stable_and_concentration_mean_what_they_seem_to(game):
    game.hurt(BO, 30)
    game.give(BO, "stable"), game.give(ADA, "concentration")
    assert (game.body(BO)["health"], game.conditions(ADA)) == ("stable", ["concentrating"])


@pytest.mark.parametrize("game", ["gurps", "savage-worlds"])
def test_dice_without_advantage_refuse_it(game):
    table = Game(checks=None, game=game)
    lucky = [{"to": ["attack"], "mode": "advantage"}]
    assert table.refused(ADA, "make_roll", level=8, mode="advantage") == "no_advantage"
    assert table.refused(GM, "call_dice", mode="disadvantage") == "no_advantage"
    assert table.refused(GM, "define_effect", name="lucky", changes=lucky) == "no_advantage"
    table.act(GM, "call_dice", mode="normal")
    assert table.refused(ADA, "answer_dice", level=8, mode="advantage") == "no_advantage"
    table.act(ADA, "answer_dice", level=8, mode="normal")


def test_a_roll_of_another_game_claims_no_advantage_from_a_condition_or_a_call():
    table = Game(checks=None, game="dnd5e")
    table.act(ADA, "edit_character", shortcuts=[{"name": "Stealth", "level": 12}])
    table.act(GM, "add_condition", targets=[ADA], name="poisoned")
    table.act(GM, "call_dice", players=[ADA], label="Stealth", mode="disadvantage")
    (roll,) = table.act(ADA, "answer_dice")
    assert (roll["dice"], roll["mode"], roll["effects"]) == ("3d6 vs 12", "normal", [])
