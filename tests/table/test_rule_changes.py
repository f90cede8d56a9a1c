"""A campaign's rules change without a new table, and no card is lost by it."""

import pytest

from tests.rules.cards_on_the_table.layout import laid, play
from tests.table.game import ADA, BO, GM, Game, only

SUITS = {"system": "suit-checks"}
CARDS = {"system": "cards-on-the-table"}


def told(events):
    changes = only("rules_changed", events)["changes"]
    return [(each["name"], each["value"], each["waits"]) for each in changes]


def waiting(game):
    return {each["name"]: each["value"] for each in game.view(ADA)["campaign"]["waiting"]}


def dealt(game):
    checks = game.checks()
    return checks["table"], checks["hand"]


def fighting():
    game = Game(checks=None)
    game.act(GM, "add_combatants", combatants=[{"name": "Orc"}, {"name": "Elf", "speed": 7}])
    game.act(GM, "deal_initiative")
    return game


def test_a_change_that_touches_no_card_holds_at_once():
    game = Game(checks={"hours": 3})
    before = dealt(game)
    events = game.act(GM, "change_rules", checks={"kings_rest": True})
    assert told(events) == [("kings_rest", True, False)]
    assert events[0]["text"] == "The rules change. A played King rests until the next scene: on."
    settings = game.checks(ADA)["settings"]
    assert (settings["kings_rest"], settings["hours"], dealt(game)) == (True, 3, before)


def test_so_do_the_switches_of_a_fight():
    game = Game(switches={"show_wounds": False})
    events = game.act(GM, "change_rules", switches={"open_armour": True})
    assert told(events) == [("open_armour", True, False)]
    switches = game.view(ADA)["creatures"]["switches"]
    assert (switches["open_armour"], switches["show_wounds"]) == (True, False)


def test_one_that_needs_a_new_deal_waits_for_the_next_session():
    game = Game()
    before = dealt(game)
    events = game.act(GM, "change_rules", checks={"deck": 26, "secret_hand": False})
    assert told(events) == [("secret_hand", False, False), ("deck", 26, True)]
    assert events[0]["text"].endswith("Deck: 26 cards, from the next session.")
    assert (waiting(game), dealt(game)) == ({"deck": 26}, before)
    assert told(game.act(GM, "end_session")) == [("deck", 26, False)]
    checks = game.checks()
    assert checks["deck_count"] + checks["discard_count"] == 26 - 12 - 5
    assert waiting(game) == {}


def test_the_gm_can_have_it_now_and_the_party_keeps_what_it_earned():
    game = Game()
    game.act(GM, "correct_rewards", level=4, experience=7, treasure=2)
    game.act(GM, "change_rules", checks={"table_size": 8})
    event = only("rules_changed", game.act(GM, "change_rules", now=True))
    checks = game.checks()
    assert (event["redealt"], len(checks["table"]), waiting(game)) == (True, 8, {})
    assert (checks["level"], checks["experience"], checks["treasure"]) == (4, 7, 2)


def test_a_waiting_change_is_called_off_by_asking_for_the_old_rule():
    game = Game()
    game.act(GM, "change_rules", checks={"deck": 26})
    assert told(game.act(GM, "change_rules", reset=["deck"])) == [("deck", None, False)]
    assert waiting(game) == {}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"checks": {"deck": 26, "table_size": 30}}, "bad_settings"),
        ({"checks": {"system": "whist"}}, "bad_settings"),
        ({"checks": {"straight": "off"}}, "bad_request"),
        ({"checks": {"kings_rest": True}, "initiative": {"method": "whim"}}, "bad_request"),
        ({"game": "chess"}, "bad_request"),
    ],
)
def test_what_could_not_be_played_is_refused_whole(change, code):
    game = Game()
    before = game.view()
    assert game.refused(GM, "change_rules", **change) == code
    assert game.view() == before


def test_tonights_hours_choose_the_deck():
    game = Game()
    [ended] = game.act(GM, "end_session", hours=2)
    checks = game.checks()
    assert (ended["type"], checks["settings"]["hours"]) == ("session_ended", 2)
    assert checks["deck_count"] + checks["discard_count"] == 26 - 12 - 5


@pytest.mark.parametrize("checks", [SUITS, None])
def test_every_table_has_sessions(checks):
    game = Game(checks=checks)
    [ended] = game.act(GM, "end_session", hours=3)
    assert (ended["session"], game.view()["campaign"]["session"]) == ({"number": 1}, 2)


def test_a_system_is_set_aside_whole_and_comes_back_as_it_was():
    game = Game(checks={"hours": 3, "kings_rest": True})
    game.act(ADA, "play", cards=game.checks()["table"][:1])
    game.act(GM, "call_roll", players=[BO], target=12)
    before = game.checks()
    game.act(GM, "change_rules", checks=SUITS | {"suit_names": "swiss"})
    assert [seat["suit"] for seat in game.view()["seats"]] == ["S", "C"]
    assert game.view()["campaign"]["set_aside"] == ["cards-on-the-table"]
    assert game.refused(ADA, "play", cards=["AS"]) == "wrong_system"
    game.act(GM, "call_check", player=ADA)
    game.act(ADA, "flip")
    scene = game.checks()
    game.act(GM, "change_rules", checks=CARDS)
    assert game.checks() == before | {"calls": []}
    game.act(GM, "change_rules", checks=SUITS)
    assert game.checks() == scene


def test_those_who_come_and_go_meanwhile_find_the_other_system_ready():
    game = Game(checks=SUITS)
    game.act(GM, "change_rules", checks=None)
    cy = game.join("Cy")
    game.act(GM, "remove_seat", seat=ADA)
    game.act(GM, "change_rules", checks=SUITS)
    assert list(game.checks()["piles"]) == [GM, BO, cy]


def test_a_system_that_seats_too_few_is_refused():
    game = Game(players=8)
    game.join("Ivy")
    assert game.refused(GM, "change_rules", checks=SUITS) == "table_full"


def test_a_change_can_be_undone():
    game = Game()
    before = game.checks()
    game.act(GM, "change_rules", game="gurps", checks=SUITS, initiative={"method": "static"})
    assert (game.view()["game"], game.view()["initiative"]["method"]) == ("gurps", "static")
    game.act(GM, "undo")
    view = game.view()
    assert (view["game"], view["initiative"]["method"]) == ("dnd5e", "ranked-draw")
    assert (view["checks"], view["campaign"]["set_aside"]) == (before, [])


def test_another_method_waits_for_the_end_of_the_fight():
    game = fighting()
    order = game.view()["initiative"]["order"]
    events = game.act(GM, "change_rules", initiative={"method": "savage"})
    assert told(events) == [("method", "savage", True)]
    assert [each["type"] for each in game.act(GM, "next_turn")] == ["turn"]
    assert [each["cards"] for each in game.view()["initiative"]["order"]] == [
        each["cards"] for each in order
    ]
    assert told(game.act(GM, "end_combat")) == [("method", "savage", False)]
    assert (game.view()["initiative"]["method"], waiting(game)) == ("savage", {})


def test_or_it_is_dealt_now():
    game = fighting()
    game.act(GM, "change_rules", initiative={"method": "savage"}, now=True)
    fight = game.view()["initiative"]
    assert (fight["method"], fight["round"]) == ("savage", 1)
    assert [len(each["cards"]) for each in fight["order"]] == [1, 1]


def test_an_empty_fight_stops_waiting_for_cards_when_the_cards_go():
    game = Game(initiative={"method": "d20"})
    orc = only("combatant", game.act(GM, "add_combatant", name="Orc"))["combatant"]
    game.act(GM, "deal_initiative")
    game.act(GM, "remove_combatant", combatant=orc)
    game.act(GM, "change_rules", checks=None)
    assert not game.view()["initiative"]["gathering"]


def test_a_system_comes_back_in_the_game_that_it_was_left_in():
    game = Game()
    game.act(GM, "change_rules", checks=None, game="gurps")
    game.act(GM, "change_rules", checks={"system": "cards-on-the-table"})
    assert game.view()["game"] == "dnd5e"
    game.act(GM, "change_rules", checks=None)
    assert game.view()["game"] == "gurps"


def test_a_session_that_ends_in_another_system_is_tallied_and_brings_what_waited():
    game = laid("JS QS")
    play(game, "JS")
    play(game, "QS")
    game.act(GM, "change_rules", checks={"table_size": 6})
    game.act(GM, "change_rules", checks={"system": "suit-checks"})
    first, second = (only("session_ended", game.act(GM, "end_session")) for _ in range(2))
    assert first["text"].startswith("Session 1 earned 1 XP and 1 treasure.")
    assert second["text"] == "Session 2 is over."
    game.act(GM, "change_rules", checks={"system": "cards-on-the-table"})
    assert (len(game.checks()["table"]), game.view()["campaign"]["waiting"]) == (6, [])


def test_an_undo_seats_no_more_than_its_system_can():
    game = Game(players=8, checks={"system": "suit-checks"})
    game.act(GM, "change_rules", checks=None)
    game.join("Ida")
    assert game.refused(GM, "undo") == "table_full"
