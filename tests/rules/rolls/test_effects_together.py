"""Where two effects, or an effect and the passing of time, meet."""

import pytest

from nodice import monsters, spells
from nodice.rules.model.terms import Request
from nodice.rules.rolls.preparing import prepare_all
from tests.table.game import ADA, BO, GM
from tests.table.random_play import plain

DWARF = {"traits": [{"name": "Dwarven Resilience"}]}


def spell(name):
    return plain(spells.find(name))


def again(name):
    return plain(spells.again(spells.find(name)))


def action_of(monster, name):
    return plain(next(each for each in monsters.find(monster).shortcuts if each.name == name))


def giving(name, **grant):
    return {"name": "Hex", "kind": "effect", "gives": [{"name": name} | grant]}


def cast(game, seat, name, on):
    game.act(seat, "use_effect", shortcut=name, targets=[on])


@pytest.mark.parametrize(
    ("monster", "name", "mode"),
    [
        ("Young Green Dragon", "Poison Breath", "advantage"),
        ("Giant Spider", "Bite", "advantage"),
        ("Chuul", "Tentacles", "advantage"),
        ("Young Red Dragon", "Fire Breath", "normal"),
    ],
)
def test_a_dwarf_has_advantage_on_any_save_against_poison(game, monster, name, mode):
    game.hero(ADA, **DWARF)
    foe = game.foe(action := action_of(monster, name))
    if action["kind"] == "attack":
        game.attack(foe, ADA, shortcut=name)
    else:
        game.act(GM, "use_effect", attacker=foe, shortcut=name, targets=[ADA])
    assert game.terms(ADA, combatant=ADA, owed="save")["mode"] == mode


@pytest.mark.parametrize(
    ("immune", "left"), [([], ["charmed", "incapacitated"]), (["charmed"], [])]
)
def test_one_who_cannot_be_charmed_is_not_held_by_a_hypnotic_pattern(game, immune, left):
    game.hero(ADA, spell("Hypnotic Pattern"))
    game.hero(BO, condition_immunities=immune)
    cast(game, ADA, "Hypnotic Pattern", BO)
    game.save(BO, 2)
    assert game.conditions(BO) == left


@pytest.mark.parametrize(("immune", "left"), [([], ["paralyzed"]), (["poisoned"], [])])
def test_one_who_cannot_be_poisoned_is_not_paralysed_by_a_poison(game, immune, left):
    game.hero(ADA, condition_immunities=immune)
    chuul = game.foe(action_of("Chuul", "Tentacles"))
    game.act(GM, "use_effect", attacker=chuul, shortcut="Tentacles", targets=[ADA])
    game.save(ADA, 2)
    assert game.conditions(ADA) == left


@pytest.mark.parametrize(
    ("first", "second", "lasts"), [(None, 1, True), (10, 1, True), (1, 10, True), (1, 1, False)]
)
def test_of_two_causes_of_one_condition_the_longer_counts(game, first, second, lasts):
    game.hero(ADA, giving("poisoned", rounds=second))
    orc = game.foe()
    game.begin()
    game.give(orc, "poisoned", rounds=first)
    cast(game, ADA, "Hex", orc)
    game.turn_of(ADA)
    assert game.conditions(orc) == ["poisoned"] * lasts


def test_a_spell_takes_the_place_of_the_longer_one_that_its_caster_gives_up(game):
    game.hero(ADA, spell("Invisibility"), spell("Greater Invisibility"))
    cast(game, ADA, "Invisibility", BO)
    cast(game, ADA, "Greater Invisibility", BO)
    assert game.conditions(BO) == ["invisible"]


def test_whom_a_spell_has_felled_stays_down_when_it_ends(game):
    game.hero(ADA, spell("Hideous Laughter"))
    cast(game, ADA, "Hideous Laughter", BO)
    game.save(BO, 2)
    game.act(ADA, "remove_condition", targets=[ADA], name="concentrating")
    assert game.conditions(BO) == ["prone"]


def test_whoever_walks_into_a_web_later_is_freed_with_the_concentration_too(game):
    game.hero(ADA, spell("Web"), again("Web"))
    for name, victim in (("Web", BO), ("Web (again)", orc := game.foe())):
        cast(game, ADA, name, victim)
        game.save(victim, 2)
    assert game.conditions(BO) == game.conditions(orc) == ["restrained"]
    game.act(ADA, "remove_condition", targets=[ADA], name="concentrating")
    assert game.conditions(BO) == game.conditions(orc) == []


@pytest.mark.parametrize(("name", "left"), [("Bless", []), ("Shield of Faith", ["concentrating"])])
def test_nobody_concentrates_on_a_spell_that_has_run_out(game, name, left):
    game.hero(ADA, spell(name))
    game.begin()
    cast(game, ADA, name, BO)
    game.act(GM, "end_combat")
    assert game.conditions(ADA) == left


def test_mage_armor_outlasts_a_short_rest_but_not_a_long_one(game):
    game.hero(ADA, spell("Mage Armor"))
    cast(game, ADA, "Mage Armor", ADA)
    game.act(GM, "rest", kind="short")
    assert game.conditions(ADA) == ["mage armor"]
    game.act(GM, "rest", kind="long")
    assert game.conditions(ADA) == []


@pytest.mark.parametrize(("saves", "hp"), [((19, 19), 1), ((19, 2), 0)])
def test_a_zombie_has_to_save_against_each_hit_that_fells_it(game, saves, hp):
    zombie = game.foe(hp=3, traits=[{"name": "Undead Fortitude"}])
    game.hurt(zombie, 5)
    game.hurt(zombie, 5)
    for natural in saves:
        game.save(zombie, natural)
    assert (game.hp(zombie), game.body(zombie)["defeated"]) == (hp, not hp)


def test_noisy_armour_hinders_only_stealth(game):
    game.hero(ADA, traits=[{"name": "Noisy Armor"}])
    modes = [game.terms(ADA, shortcut=name)["mode"] for name in ("Stealth", "Perception")]
    assert modes == ["disadvantage", "normal"]


def test_a_save_that_was_due_for_one_spell_is_not_made_for_the_next(game):
    game.hero(ADA, spell("Bless"), spell("Haste"))
    cast(game, ADA, "Bless", BO)
    game.hurt(ADA, 5)
    cast(game, ADA, "Haste", BO)
    assert (game.conditions(BO), game.owed()) == (["hasted"], [])


@pytest.mark.parametrize(
    ("name", "left"), [("Invisibility", []), ("Greater Invisibility", ["invisible"])]
)
def test_an_attack_ends_all_but_the_greater_invisibility(game, name, left):
    game.hero(ADA, spell(name))
    orc = game.foe()
    cast(game, ADA, name, BO)
    game.roll(BO, 10)
    game.attack(orc, BO)
    assert game.conditions(BO) == ["invisible"]
    assert game.attack(BO, orc)["mode"] == "advantage"
    assert game.conditions(BO) == left


def test_a_spell_ends_invisibility_but_not_the_one_that_it_gives(game):
    game.hero(ADA, spell("Invisibility"), spell("Mage Armor"))
    cast(game, ADA, "Invisibility", ADA)
    assert "invisible" in game.conditions(ADA)
    cast(game, ADA, "Mage Armor", BO)
    assert "invisible" not in game.conditions(ADA)


def test_of_an_imp_s_two_attacks_only_the_first_is_unseen(game):
    imp = game.foe(action_of("Imp", "Invisibility"))
    game.act(GM, "use_effect", attacker=imp, shortcut="Invisibility", targets=[imp])
    request = Request(combatant=imp, kind="attack", against=ADA)
    both = prepare_all(game.state.board, game.state.actor(), [request, request])
    assert [each.mode for each in both] == ["advantage", "normal"]


@pytest.mark.parametrize(
    ("magic", "left"),
    [
        (spell("Hypnotic Pattern"), []),
        (action_of("Young Brass Dragon", "Sleep Breath"), ["prone"]),
        (spell("Hold Person"), ["paralyzed"]),
    ],
)
def test_damage_wakes_the_entranced_and_the_sleeping(game, magic, left):
    game.hero(ADA, magic | {"pool": None})
    game.hero(BO, immunities=["fire"])
    cast(game, ADA, magic["name"], BO)
    game.save(BO, 2)
    held = game.conditions(BO)
    game.act(GM, "damage", targets=[BO], amount=5, damage_type="fire")
    assert game.conditions(BO) == held != []
    game.hurt(BO, 1)
    assert game.conditions(BO) == left


@pytest.mark.parametrize(
    ("first", "second", "saves_end_it"),
    [
        ({"repeat": True}, {"rounds": 600}, False),
        ({"rounds": 600}, {"repeat": True}, False),
        ({"rounds": 10}, {"rounds": 10, "repeat": True}, False),
        ({"rounds": 10, "repeat": True}, {"rounds": 1}, True),
    ],
)
def test_a_save_against_one_poison_does_not_end_another_that_allows_none(
    game, first, second, saves_end_it
):
    orc = game.foe()
    game.begin()
    for grant in (first, second):
        game.hero(ADA, giving("poisoned", **grant) | {"save": "Constitution", "dc": 10})
        cast(game, ADA, "Hex", orc)
        game.save(orc, 2)
    game.turn_of(ADA)
    assert (game.conditions(orc), bool(game.owed())) == (["poisoned"], saves_end_it)


def test_a_lesser_invisibility_does_not_spoil_a_greater(game):
    game.hero(ADA, spell("Greater Invisibility"))
    game.hero(BO, spell("Invisibility"))
    cast(game, ADA, "Greater Invisibility", ADA)
    cast(game, BO, "Invisibility", ADA)
    game.attack(ADA, game.foe())
    assert "invisible" in game.conditions(ADA)


def test_vines_do_not_stop_one_from_turning_to_stone(game):
    game.hero(BO, spell("Entangle"))
    gaze = action_of("Basilisk", "Petrifying Gaze")
    game.act(GM, "use_effect", attacker=game.foe(gaze), shortcut=gaze["name"], targets=[ADA])
    game.save(ADA, 2)
    cast(game, BO, "Entangle", ADA)
    game.save(ADA, 2)
    game.begin()
    game.turn_of(BO)
    game.save(ADA, 2)
    assert game.conditions(ADA) == ["petrified"]


def test_an_attacker_who_is_seen_again_still_cannot_see_its_victim(game):
    imp = game.foe(action_of("Imp", "Invisibility"))
    game.act(GM, "use_effect", attacker=imp, shortcut="Invisibility", targets=[imp])
    game.give(ADA, "invisible")
    request = Request(combatant=imp, kind="attack", against=ADA)
    both = prepare_all(game.state.board, game.state.actor(), [request, request])
    assert [each.mode for each in both] == ["normal", "disadvantage"]


def test_to_move_a_moonbeam_is_not_to_cast_a_spell(game):
    game.hero(ADA, spell("Moonbeam"), again("Moonbeam"))
    game.hero(BO, spell("Invisibility"))
    cast(game, ADA, "Moonbeam", orc := game.foe())
    cast(game, BO, "Invisibility", ADA)
    cast(game, ADA, "Moonbeam (again)", orc)
    assert "invisible" in game.conditions(ADA)


@pytest.mark.parametrize(
    ("name", "given"), [("Power Word Stun", "stunned"), ("Ray of Enfeeblement", "enfeebled")]
)
def test_some_spells_allow_a_save_only_as_their_victim_s_turn_ends(game, name, given):
    game.hero(ADA, magic := spell(name))
    orc = game.foe()
    game.begin()
    if magic["kind"] == "attack":
        game.attack(ADA, orc, shortcut=name)
    else:
        cast(game, ADA, name, orc)
    assert (game.conditions(orc), game.owed()) == ([given], [])
    game.turn_of(ADA)
    assert game.owed() == [("Constitution", 10)]
    game.save(orc, 15)
    assert game.conditions(orc) == []


@pytest.mark.parametrize(
    ("name", "immune"),
    [("Stinking Cloud", "poisoned"), ("Suggestion", "charmed"), ("Mass Suggestion", "charmed")],
)
def test_a_spell_that_poisons_or_charms_spares_the_immune(game, name, immune):
    game.hero(ADA, spell(name))
    game.hero(BO, condition_immunities=[immune])
    cast(game, ADA, name, BO)
    game.save(BO, 2)
    assert game.conditions(BO) == []


def hit_points_of(game, group):
    members = game.state.board.creatures.by_id[group].members
    return [each.hp for each in members for _one in range(each.count)]


@pytest.mark.parametrize("count", [3, 60, 200])
@pytest.mark.parametrize("at", ["start", "end"])
def test_an_effect_hurts_all_of_a_group_however_large(game, count, at):
    game.act(GM, "define_effect", name="burning", hurts={"dice": "4"}, hurts_at=at)
    game.give(orcs := game.foe(count=count), "burning")
    game.begin()
    game.turn_of(ADA)
    game.act(GM, "roll_damage")
    assert hit_points_of(game, orcs) == [46] * count


def test_all_of_a_crowd_regenerate_however_they_have_fared(game):
    trolls = game.foe(count=200, traits=[{"name": "Regeneration"}])
    game.begin()
    game.hurt(trolls, 20)
    game.hurt(f"{trolls}.1", 5)
    game.turn_of(trolls)
    assert hit_points_of(game, trolls) == [35] + [40] * 199


@pytest.mark.parametrize(("name", "left"), [("Moonbeam", []), ("Hunter's Mark", ["concentrating"])])
def test_a_short_rest_outlasts_a_moonbeam_but_not_a_mark(game, name, left):
    game.hero(ADA, spell(name))
    cast(game, ADA, name, game.foe())
    game.give(BO, "concentrating")
    game.act(GM, "rest", kind="short")
    assert (game.conditions(ADA), game.conditions(BO)) == (left, ["concentrating"])


def test_what_is_left_out_of_several_attacks_may_end_with_the_first(game):
    imp = game.foe(action_of("Imp", "Invisibility"))
    game.act(GM, "use_effect", attacker=imp, shortcut="Invisibility", targets=[imp])
    request = Request(combatant=imp, kind="attack", against=ADA, ignore=("invisible",))
    both = prepare_all(game.state.board, game.state.actor(), [request, request])
    assert [each.mode for each in both] == ["normal", "normal"]
