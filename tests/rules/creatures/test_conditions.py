import pytest

from tests.rules.creatures.layout import Battle, texts
from tests.table.game import ADA, BO, GM, stacked


@pytest.fixture
def battle():
    battle = Battle()
    battle.start("Ada", "Orc", "Bo")
    return battle


def lasts(battle, name="Orc"):
    """Whose turns begin while the condition holds."""
    turns = []
    while battle.of(name, "conditions"):
        turns.append(battle.current())
        battle.turns()
    return " ".join(turns)


def test_two_peoples_edits_both_count(battle):
    seen = battle.state.version
    battle.to("Ada", "add_condition", name="prone", seen=seen)
    battle.to("Ada", "add_condition", ADA, name="blessed", seen=seen)
    assert battle.of("Ada", "conditions", seat=BO) == ["prone", "blessed"]
    for by in (ADA, GM):
        battle.to("Ada", "remove_condition", by, name="Prone")
    assert battle.of("Ada", "conditions") == ["blessed"]
    assert battle.refused(BO, "add_condition", targets=[ADA], name="silly") == "not_yours"


@pytest.mark.parametrize(
    ("rounds", "of", "at", "turns"),
    [
        (1, None, "start", "Ada Orc Bo"),
        (1, None, "end", "Ada Orc Bo Ada"),
        (2, None, "start", "Ada Orc Bo Ada Orc Bo"),
        (1, "Orc", "start", "Ada"),
        (1, "Orc", "end", "Ada Orc"),
        (2, "Bo", "end", "Ada Orc Bo Ada Orc Bo"),
    ],
)
def test_only_turns_that_begin_afterwards_count(battle, rounds, of, at, turns):
    of = of and battle.of(of, "id")
    battle.to("Orc", "add_condition", name="stunned", rounds=rounds, of=of, at=at)
    assert battle.of("Orc", "lasting", seat=ADA) == {"stunned": rounds}
    assert lasts(battle) == turns
    assert "Orc is no longer stunned." in texts(battle.last_events(BO))


@pytest.mark.parametrize("going", ["remove_combatant", "defeat"])
def test_if_that_combatant_goes_it_ends_with_the_round_in_which_it_was_due(battle, going):
    battle.to("Orc", "add_condition", name="stunned", rounds=2)
    battle.on("Ada", going)
    assert lasts(battle) == "Orc Bo Orc Bo Orc Bo"


def test_a_held_turn_is_one_turn(battle):
    battle.to("Orc", "add_condition", name="slow", rounds=2, of=battle.of("Orc", "id"), at="end")
    battle.turns()
    battle.on("Orc", "hold")
    battle.on("Orc", "act_now")
    assert lasts(battle) == "Orc Bo Ada Orc"


def test_timed_conditions_end_with_the_fight_and_others_stay(battle):
    battle.to("Ada", "add_condition", name="blessed", rounds=10)
    battle.to("Ada", "add_condition", name="poisoned")
    assert texts(battle.act(GM, "end_combat"))[1:] == ["Ada is no longer blessed."]
    assert battle.of("Ada", "conditions") == ["poisoned"]


def test_a_group_is_told_of_once_and_a_hidden_one_to_the_gm_alone(battle):
    battle.add("Rat", count=3, speed=0, hidden=True)
    events = battle.to("Rat", "add_condition", name="asleep", rounds=1)
    assert (texts(events), battle.last_events(ADA)) == (["Rat is asleep for 1 round."], [])
    assert texts(battle.turns(4)).count("Rat is no longer asleep.") == 1
    assert "Rat" not in str(battle.log(ADA))


def test_there_is_a_limit(battle):
    for name in "abcdefghijkl":
        battle.to("Orc", "add_condition", name=name)
    battle.to("Orc", "add_condition", name="a", rounds=1)
    refused = battle.refused(GM, "add_condition", targets=battle.ids("Orc"), name="m")
    assert refused == "too_many_conditions"


def joker_for_ada():
    battle = Battle("gurps", initiative={"method": "ranked-draw", "deck": "jokers"})
    for name in ("Ada", "Orc"):
        battle.add(name, hp=10)
    return battle


def put_off_the_turn(battle):
    with stacked("JOKER1 KS"):
        battle.act(GM, "deal_initiative")
    battle.on("Ada", "place", before="last")


def test_the_turn_of_a_holder_who_chose_a_later_place_counts():
    battle = joker_for_ada()
    put_off_the_turn(battle)
    battle.hit("Ada", 10)
    battle.turns()
    assert ("consciousness", "Ada") in battle.owed("reason", "name")
    assert battle.of("Ada", "shock") == 4
    battle.turns()
    assert battle.of("Ada", "shock") == 0


def test_the_turn_of_a_holder_who_chose_a_later_place_counts_only_once():
    battle = joker_for_ada()
    battle.act(GM, "deal_initiative")
    battle.to("Orc", "add_condition", name="prone", rounds=2, of=battle.of("Ada", "id"))
    put_off_the_turn(battle)
    assert "condition" not in [event["type"] for event in battle.turns(2)]
    assert "condition" in [event["type"] for event in battle.turns()]


@pytest.mark.parametrize(("game", "reason"), [("gurps", "consciousness"), ("dnd5e", "death_save")])
def test_a_holder_who_rolls_before_choosing_is_asked_again_only_in_the_next_round(game, reason):
    battle = Battle(game, initiative={"method": "ranked-draw", "deck": "jokers"})
    for name in ("Ada", "Orc"):
        battle.add(name, hp=10)
    battle.hit("Ada", 10)
    with stacked("JOKER1 KS"):
        battle.act(GM, "deal_initiative")
    battle.settle("Ada", reason, True)
    battle.on("Ada", "place", before="last")
    battle.turns()
    assert battle.current() == "Ada"
    assert (reason, "Ada") not in battle.owed("reason", "name")
    battle.turns(2)
    assert (reason, "Ada") in battle.owed("reason", "name")


def test_a_holder_who_chooses_a_later_place_regenerates_once():
    battle = Battle(initiative={"method": "ranked-draw", "deck": "jokers"})
    battle.add("Troll", hp=80, traits=[{"name": "Regeneration"}])
    battle.add("Orc")
    battle.hit("Troll", 50)
    with stacked("JOKER1 KS"):
        battle.act(GM, "deal_initiative")
    battle.on("Troll", "place", before="last")
    battle.turns()
    assert (battle.current(), battle.of("Troll", "hp")) == ("Troll", 40)
    battle.turns(2)
    assert battle.of("Troll", "hp") == 50


def with_effect(name, resistances=(), **effect):
    """Ada has the turn, and the orc is next."""
    battle = Battle()
    battle.start("Ada", "Orc", "Bo", hp=30, resistances=list(resistances))
    battle.act(GM, "define_effect", name=name, **effect)
    battle.to("Orc", "add_condition", name=name)
    return battle


@pytest.mark.parametrize(("at", "waiting"), [("start", [1, 1, 1, 2]), ("end", [0, 1, 1, 1])])
def test_an_effect_hurts_as_its_bearers_turn_starts_or_ends(at, waiting):
    battle = with_effect("seared", hurts={"dice": "4"}, hurts_at=at)
    assert [battle.turns() and len(battle.blows()) for _ in waiting] == waiting


def test_what_ends_with_a_turn_hurts_in_it():
    acid = {"hurts": {"dice": "9 acid"}, "hurts_at": "end", "rounds": 1, "at": "end"}
    battle = with_effect("splashed", ["acid"], **acid)
    battle.turns(2)
    battle.act(GM, "roll_damage")
    assert battle.of("Orc", "hp", "conditions") == (26, [])


def test_one_effect_can_both_heal_and_hurt():
    battle = with_effect("feverish", heals=True, level=5, hurts={"dice": "2"})
    battle.hit("Orc", 10)
    battle.turns()
    battle.act(GM, "roll_damage")
    assert battle.of("Orc", "hp") == 23
