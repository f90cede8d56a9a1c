"""An undone action comes out the same again, and tells nobody anything about another."""

from tests.table.game import ADA, BO, GM, Game

SECRETS = [f"secret {number}" for number in range(40)]


def rolled(game, seat, **more):
    return game.act(seat, "roll_dice", dice="d20", **more)[0]["total"]


def alike_after_an_undo(first, second):
    alike = 0
    for secret in SECRETS:
        game = Game(secret=secret)
        one = first(game)
        game.act(GM, "undo")
        alike += one == second(game)
    return alike


def test_an_undone_roll_does_not_foretell_a_secret_one():
    def open_roll(game):
        return rolled(game, ADA)

    for secret_roll in (
        lambda game: rolled(game, GM, secret=True),
        lambda game: rolled(game, ADA, secret=True),
    ):
        assert alike_after_an_undo(open_roll, secret_roll) < 10
        assert alike_after_an_undo(secret_roll, open_roll) < 10


def test_no_action_in_between_buys_a_new_roll():
    def after_other_things(game):
        rolled(game, BO)
        rolled(game, GM, secret=True)
        game.act(ADA, "roll_dice", dice="2d6")
        game.act(GM, "shuffle_unseen")
        game.act(GM, "add_combatant", name="Orc")
        game.act(GM, "deal_initiative")
        return rolled(game, ADA)

    assert alike_after_an_undo(lambda game: rolled(game, ADA), after_other_things) == len(SECRETS)


def test_nor_new_cards():
    def next_session(game):
        game.act(GM, "end_session")
        return game.checks()["table"]

    def after_other_things(game):
        rolled(game, ADA)
        game.act(GM, "add_combatant", name="Orc")
        game.act(GM, "deal_initiative")
        return next_session(game)

    assert alike_after_an_undo(next_session, after_other_things) == len(SECRETS)
