"""Notes that the GM thinks better of, and undos that the players have no business hearing."""

import pytest

from nodice import Table, table
from nodice.service.loading import RECENT_EVENTS, most_recent
from nodice.web import regions
from tests.support.pages import scene_after
from tests.table.game import ADA, BO, GM, Game, only


def notes(seat):
    return [event["note"] for event in seat.log if "note" in event]


def test_a_note_is_read_as_it_stands_now():
    night = Table()
    gm, ada = night.gm, night.join("Ada")
    note = gm.act("add_note", text="one")[0]["version"]
    gm.act("edit_note", note=note, text="two", secret=False)
    gm.act("edit_note", note=note, text="three", secret=False)
    assert notes(ada) == ["three", "three"]
    gm.act("edit_note", note=note, text="four", secret=True)
    assert (notes(ada), notes(gm)[0]) == ([], "four")
    gm.act("undo")
    assert notes(ada) == ["three", "three"]
    gm.act("delete_note", note=note)
    gm.act("add_note", text="five")
    gm.act("undo")
    assert notes(ada) == []


def test_only_a_note_that_stands_can_be_changed():
    game = Game()
    game.act(GM, "add_note", text="kept")
    note = only("note", game.act(GM, "add_note", text="gone"))["version"]
    game.act(GM, "delete_note", note=note)
    for wrong in (note, 1, 99):
        assert game.refused(GM, "edit_note", note=wrong, text="x", secret=True) == "no_such_note"


def test_no_run_of_secrets_brings_a_deleted_note_back():
    game = Game()
    note = only("note", game.act(GM, "add_note", text="The mayor lies."))["version"]
    game.act(GM, "delete_note", note=note)
    for _ in range(RECENT_EVENTS + 1):
        game.act(GM, "roll_dice", dice="d6", secret=True)
    recent = most_recent([event for step in game.history for event in step.events])
    assert "mayor" not in str(table.seen(table.in_hindsight(recent), ADA))


@pytest.mark.parametrize(
    ("by", "secret", "told"),
    [(GM, True, [GM]), (ADA, True, [GM, ADA]), (ADA, False, [GM, ADA, BO])],
)
def test_an_undo_is_told_to_those_who_heard_of_the_action(by, secret, told):
    game = Game()
    game.act(by, "roll_dice", dice="d6", secret=secret)
    game.act(BO, "roll_dice", dice="d6")
    for expected in ([GM, ADA, BO], told):
        game.act(GM, "undo")
        assert [seat for seat in (GM, ADA, BO) if game.last_events(seat)] == expected


def shown(game, seat, region):
    parts = regions(scene_after(game.history, seat))
    return "".join(html for key, html in parts.items() if key.startswith(f"{region}/"))


def test_a_foe_that_is_hidden_takes_its_result_off_the_stage():
    game = Game(checks=None, game="gurps")
    spy = game.act(GM, "add_combatant", name="Spy")[0]["combatant"]
    game.act(GM, "make_roll", combatant=spy, level=12)
    game.act(GM, "add_combatant", name="Lurker", hidden=True)
    assert "Spy" in shown(game, ADA, "stage")
    game.act(GM, "hide", combatant=spy)
    assert "Spy" not in shown(game, ADA, "stage")


def test_the_button_says_what_it_undoes_and_asks_before_it_passes_over_a_seat():
    game = Game()
    game.act(ADA, "roll_dice", dice="d6", label="luck")
    assert "luck" in shown(game, GM, "undo")
    assert "data-confirm" not in shown(game, GM, "undo")
    game.act(GM, "set_away", seat=BO)
    assert 'data-confirm="Take this back? Ada rolls' in shown(game, GM, "undo")
