"""Opening a table, sitting at it, and taking actions back."""

from dataclasses import replace

import pytest

from nodice import Refusal, Table, table
from tests.table.game import ADA, BO, GM, Game, only, picked

SUIT_CHECKS = {"system": "suit-checks"}


def play_any(game, seat=ADA):
    return game.act(seat, "play", cards=game.checks()["table"][:1])


def test_a_table_plays_four_hours_and_the_ranked_draw_unless_told_otherwise():
    view = Game().view()
    assert picked(view["checks"]["settings"], "system", "hours") == ("cards-on-the-table", 4)
    assert view["initiative"]["method"] == "ranked-draw"
    assert Game(checks=None).view()["checks"] is None


@pytest.mark.parametrize("seed", [7, "seven", -1, 2**64 - 1])
def test_a_seed_repeats_the_shuffles_and_everyone_is_told_that_there_is_one(seed):
    one, other = Game(secret="one", seed=seed), Game(secret="other", seed=seed)
    assert one.view() == other.view()
    assert one.view(ADA)["seeded"]
    assert Game(secret="one").view() != Game(secret="other").view()


def test_a_player_cannot_take_the_gms_part():
    game = Game()
    assert game.refused(GM, "add_seat", name="gm") == "name_reserved"
    impostor = game.join("gm.")
    assert "hand" not in game.checks(impostor)
    assert game.refused(impostor, "end_session") == "gm_only"
    assert game.refused(impostor, "end_session", as_=GM) == "gm_only"
    assert game.refused(impostor, "leave", as_=ADA) == "gm_only"
    assert game.refused(impostor, "rename_seat", seat=ADA, name="Oaf") == "not_yours"


def test_a_spectator_sees_what_a_player_does_and_can_do_nothing():
    game = Game()
    assert game.checks(table.SPECTATOR) == game.checks(ADA)
    assert game.offers(table.SPECTATOR) == {}
    assert game.refused(table.SPECTATOR, "roll_dice", dice="d6") == "read_only"


def test_the_gm_plays_for_a_player_with_no_device():
    game = Game(0)
    seat = only("joined", game.act(GM, "add_seat", name="Ada"))["seat"]
    assert "play" in [offer["type"] for offer in game.view()["offers_as"][seat]]
    assert only("dice", game.act(GM, "roll_dice", dice="d6", as_=seat))["seat"] == seat
    assert game.refused(GM, "roll_dice", dice="d6", as_="p9") == "no_such_player"


def test_a_removed_player_is_out_and_their_seat_is_never_given_again():
    game = Game()
    game.act(BO, "join_fight")
    game.act(GM, "remove_seat", seat=BO)
    assert game.refused(BO, "roll_dice", dice="d6") == "not_seated"
    assert game.view()["initiative"]["order"][0]["seat"] is None
    assert game.join("Cy") == "p3"


def test_a_new_name_rewrites_no_history():
    game = Game()
    game.act(ADA, "rename_seat", name="  Ada\tII ")
    assert [event["text"] for event in game.log(BO)][1::2] == [
        "Ada sits down.",
        "Ada is now called Ada II.",
    ]


def test_undo_goes_back_one_action_at_a_time_and_adds_to_the_history():
    game = Game()
    before = []
    for _ in range(3):
        before.append(game.checks())
        play_any(game)
    for version in (6, 5, 4):
        assert only("undone", game.act(GM, "undo"))["undone"] == version
        assert game.checks() == before.pop()
    assert (game.refused(GM, "undo"), game.state.version) == ("nothing_to_undo", 9)


def test_an_action_taken_again_gets_the_same_cards():
    game = Game()
    game.act(GM, "end_session")
    first = game.checks()
    game.act(GM, "undo")
    game.act(GM, "end_session")
    assert game.checks() == first


def test_undo_tells_players_nothing_of_a_secret_action():
    game = Game()
    card = game.checks()["hand"][0]
    game.act(GM, "gm_play", cards=[card], secret=True, label="Ambush")
    game.act(GM, "undo")
    seen = str([game.log(ADA), game.view(ADA)])
    assert "Ambush" not in seen
    assert f"'{card}'" not in seen


def test_undo_keeps_a_newcomer_seated_with_their_cards():
    game = Game(1, checks=SUIT_CHECKS)
    game.act(GM, "call_check", player=ADA)
    game.act(GM, "cancel_check")
    game.join("Bo")
    own = game.state.board.checks.piles[BO]
    game.act(GM, "undo")
    assert game.checks()["check"]["player"] == ADA
    assert game.state.board.checks.piles[BO] == own


def test_undo_does_not_bring_back_someone_who_left():
    game = Game(checks=SUIT_CHECKS)
    game.act(BO, "add_shortcut", name="Climb")
    game.act(BO, "join_fight")
    game.act(GM, "call_check", player=BO)
    game.act(BO, "flip")
    game.act(BO, "leave")
    game.act(GM, "undo")
    view = game.view()
    assert (list(view["checks"]["piles"]), view["checks"]["check"]) == ([GM, ADA], None)
    assert (view["initiative"]["order"][0]["seat"], view["roster"][0]["seat"]) == (None, None)


def test_undo_keeps_new_names():
    game = Game()
    play_any(game)
    game.act(GM, "rename_table", name="The Keep")
    game.act(GM, "undo")
    assert (game.view()["name"], len(game.checks()["hand"])) == ("The Keep", 5)


@pytest.mark.parametrize("body", [{"type": " undo"}, {" type": "undo"}])
def test_an_untidy_undo_is_no_action(body):
    state = replace(Game().state, undo_to=1)
    assert not table.wants_earlier(state, GM, body)
    with pytest.raises(Refusal) as refusal:
        table.act(state, GM, body)
    assert refusal.value.code == "unknown_action"


@pytest.mark.parametrize("name", ["\u200b", "\u200d \u2060", "\u3164"])
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(Refusal, match="cannot be empty"):
        Table().join(name)


def test_a_hidden_combatant_never_gets_the_id_of_one_who_was_undone():
    gm = Table().gm
    [seen] = gm.act("add_combatant", name="Orc")
    gm.act("undo")
    [hidden] = gm.act("add_combatant", name="Orc", hidden=True)
    assert hidden["combatant"] != seen["combatant"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("BO", "name_taken"),
        ("B\u200do", "name_taken"),
        ("the  gm", "name_reserved"),
        ("GM", "name_reserved"),
        ("Die SL", "name_reserved"),
    ],
)
def test_a_rename_takes_nobody_elses_name(name, code):
    game = Game()
    assert game.refused(ADA, "rename_seat", name=name) == code
    game.act(ADA, "rename_seat", name="ADA")


def test_nobody_sits_down_as_the_gm():
    assert Game().refused(GM, "add_seat", name="The GM") == "name_reserved"
