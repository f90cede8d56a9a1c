"""A card and a d20 that show the same number lead to the same game."""

import random

import pytest

from nodice import Refusal
from tests.rules.rolls.either import SOURCES, Either, threes
from tests.table.game import ADA, BO, CY, GM, Game, only, picked
from tests.table.moves import kits
from tests.table.moves.choosing import Choosing
from tests.table.moves.rolls import MODES
from tests.table.played import stride
from tests.table.random_play import fill

_WEIGHTS = {
    "make_roll": 8, "roll_owed": 25, "answer_dice": 15, "defend": 25, "roll_damage": 25,
    "call_dice": 4, "end_dice_call": 1, "use_effect": 3, "next_turn": 15, "add_condition": 2,
    "heal": 1, "damage": 1, "stabilise": 1, "rest": 0.5,
}  # fmt: skip
_ROLLS = ("make_roll", "roll_owed", "answer_dice")


def random_request(c):
    request = {"mode": c.any((None, *MODES)), "ignore": c.any(([], [], ["prone"]))}
    if c.offer["type"] == "roll_owed":
        due = c.any(c.view["creatures"]["owed"])
        return request | {"combatant": due["creature"], "owed": due["reason"]}
    if c.offer["type"] == "answer_dice":
        return request
    aimed = kits.attack(c, routines=False) or {"kind": "attack"}
    return request | aimed | {"target": c.any((None, 1)), "bonus_dice": c.any((None, "1d4"))}


def move_both(cards, dice, rng):
    seat = rng.choice((GM, GM, ADA, BO, CY))
    view = dice.view(seat)
    offers = [each for each in view["offers"] if each["type"] in _WEIGHTS]
    (offer,) = rng.choices(offers, [_WEIGHTS[each["type"]] for each in offers])
    c, kind = Choosing(offer, view, rng, None), offer["type"]
    if kind in _ROLLS:
        request, natural = random_request(c), rng.randint(1, 20)
        seat = (dice.body(request["combatant"]).get("seat") or GM) if "owed" in request else seat
        if "against" in request and seat in dice.waiting():
            request["kind"] = "attack"
        told = [game.roll(seat, natural, **request) for game in (cards, dice)]
        same = [[each.get(name) for name in ("total", "mode", "effects")] for each in told]
        assert same[0] == same[1]
    elif kind == "call_dice":
        fields = {"players": c.some_players(), "kind": c.any(("check", "save")), "target": 12}
        fields |= {"label": c.any(("Stealth", "")), "mode": c.any(MODES), "hide_outcome": c.coin()}
        cards.call(**fields), dice.call(**fields)
    else:
        action = fill(offer, view, rng)
        del action["type"]
        for game in (cards, dice):
            game.cancel(**action) if kind == "end_dice_call" else game.act(seat, kind, **action)


@pytest.mark.parametrize("seed", range(stride(quick=2, long=8)))
def test_the_same_requests_with_the_same_numbers_lead_to_the_same_game(seed):
    rng, (cards, dice) = random.Random(seed), map(Either, SOURCES)
    heroes = dict(zip((ADA, BO, CY), rng.sample(kits.FOR_A_D20[1:], 3), strict=True))
    for game in (cards, dice):
        for seat, kit in heroes.items():
            game.act(seat, "edit_character", **kit)
        for number, kit in enumerate(kits.FOR_A_D20[2:]):
            game.act(GM, "add_combatant", name=f"Foe {number}", hp=60, ac=12, speed=number, **kit)
        game.begin()
    with threes():
        for _ in range(200):
            move_both(cards, dice, rng)
            one, other = cards.state.board, dice.state.board
            assert (one.creatures, one.rolls) == (other.creatures, other.rolls)
            assert one.fight.current == other.fight.current
    assert sum(step.action["type"] in _ROLLS for step in dice.history) > 40


def test_a_bare_answer_has_the_sheets_bonus(game):
    game.call(players=[ADA], label="Stealth", target=15)
    assert picked(game.roll(ADA, 10), "total", "outcome") == (15, "success")


def test_two_calls_both_wait_and_one_is_cancelled_by_itself(game):
    game.call(players=[ADA], label="Stealth")
    game.call(players=[BO], label="Perception")
    assert game.waiting() == [ADA, BO]
    game.cancel(player=ADA)
    assert game.waiting() == [BO]
    assert game.roll(BO, 10)["total"] == 12


def test_a_call_leaves_out_whoever_is_away(game):
    game.act(BO, "set_away")
    game.call(players=[ADA, BO])
    assert game.waiting() == [ADA]
    with pytest.raises(Refusal) as refusal:
        game.call(players=[BO])
    assert refusal.value.code == "player_away"


def test_a_known_armour_class_counts_and_a_target_only_where_there_is_none(game):
    assert game.attack(ADA, game.foe(), 2, target=1)["outcome"] == "failure"
    assert game.attack(ADA, game.foe(name="Ooze", ac=None), 2, target=1)["outcome"] == "success"


def test_an_owed_save_has_the_sheets_bonus_dice(game):
    game.act(GM, "use_effect", targets=[ADA], save="Wisdom", dc=14, damage="10")
    assert picked(game.save(ADA, 10), "total", "outcome") == (14, "success")


def group_result(game):
    events = game.last_events(GM)
    if judged := [each for each in events if each["type"] == "dice_group"]:
        return picked(judged[0], "successes", "rolls", "success")
    (group,) = (each["group"] for each in events if each.get("group"))
    return group["succeeded"], group["rolled"], group["outcome"] == "success"


@pytest.mark.parametrize("has_rolled", [False, True])
def test_one_who_is_called_again_stays_in_the_group(game, has_rolled):
    game.call(label="Stealth", target=15)
    game.roll(ADA, 18)
    if has_rolled:
        game.roll(BO, 19)
    game.call(players=[BO], label="Stealth", mode="disadvantage")
    assert picked(game.roll(BO, 2), "mode", "target") == ("disadvantage", 15)
    game.roll(CY, 3)
    assert group_result(game) == (1, 3, False)


@pytest.mark.parametrize("how", ["leave", "set_away", "cancel"])
def test_a_group_is_judged_without_one_who_does_not_roll(game, how):
    game.call(label="Stealth", target=15)
    game.roll(ADA, 18)
    game.roll(BO, 2)
    game.cancel(player=CY) if how == "cancel" else game.act(CY, how)
    assert group_result(game) == (1, 2, True)


def test_a_hidden_outcome_is_the_gms(game):
    game.call(players=[ADA], label="Stealth", target=15, hide_outcome=True)
    assert game.roll(ADA, 12)["outcome"] == "success"
    assert picked(game.told(ADA), "total", "target", "outcome") == (17, None, None)


def test_an_attack_whose_outcome_is_hidden_looks_the_same_either_way():
    def seen(ac):
        game = Either("cards")
        orc = game.foe(ac=ac)
        game.call(players=[ADA], kind="attack", hide_outcome=True)
        game.attack(ADA, orc, 10)
        return len(game.view()["creatures"]["blows"]), game.view(ADA), game.log(ADA)

    hit, miss = seen(5), seen(25)
    assert (hit[0], miss[0]) == (1, 0)
    assert hit[1:] == miss[1:]


@pytest.mark.parametrize("kind", ["death_save", "initiative"])
def test_an_outcome_that_all_will_see_cannot_be_hidden(kind):
    assert Either("cards").refused(GM, "call_roll", kind=kind, hide_outcome=True) == "bad_request"


def test_a_called_disadvantage_and_a_players_advantage_cancel(game):
    game.call(players=[ADA], mode="disadvantage")
    assert game.roll(ADA, 10, mode="advantage")["mode"] == "normal"


def test_a_late_roll_does_not_cross_the_end_of_a_session(game):
    game.call(players=[BO])
    late = game.door(ADA, {"seen": game.state.version})
    game.act(GM, "end_session")
    late |= {"cards": game.checks()["table"][:1]} if game.cards else {}
    assert game.refused(ADA, late.pop("type"), **late) == "too_late"
    assert game.waiting() == []


def test_anyone_attacks_anyone_but_themselves(game):
    ally, orcs = game.foe(name="Guard"), game.foe(count=3)
    game.begin()
    for attacker, victim in ((ADA, BO), (BO, ADA), (ally, f"{orcs}.2"), (f"{orcs}.3", ally)):
        game.attack(attacker, victim)
        name = game.told(GM)["name"]
        game.act(attacker if attacker in (ADA, BO) else GM, "roll_damage")
        assert game.body(victim)["max_hp"] - game.hp(victim) == 6
    assert name == "Orc 3"
    for attacker in (ADA, ally):
        with pytest.raises(Refusal) as refusal:
            game.attack(attacker, attacker)
        assert refusal.value.code == "not_yourself"


def test_a_number_that_real_dice_cannot_show_is_refused():
    assert Either("dice").refused(ADA, "make_roll", rolled=21) == "bad_number"


def test_a_contest_sets_one_skill_against_another(game):
    spy = game.foe({"name": "Stealth", "modifier": 7}, name="Spy")
    if game.cards:
        cards = game.lay(3, GM)[:1]
        fields = {"label": "Stealth", "asks": "Perception", "combatant": spy}
        game.act(GM, "contest", player=ADA, cards=cards, **fields)
        assert game.checks()["committed"] == cards
    else:
        game.call(players=[ADA], label="Perception", opponent_label="Stealth", combatant=spy)
    game.roll(ADA, 9)
    log = game.log(GM)
    sides = [(e["label"], e["total"]) for e in log if e["type"] in ("roll", "dice")]
    assert sides == [("Stealth", 10), ("Perception", 11)]
    if game.cards:
        assert game.told(ADA)["outcome"] == "success"
    else:
        assert only("dice_contest", log)["winner"] == ADA


def test_two_players_contest_with_dice_beside_the_cards():
    game = Game(game="gurps")
    game.act(GM, "call_dice", players=[ADA, BO], label="Brawling", contest=True)
    game.act(ADA, "answer_dice", level=12, rolled=9)
    events = game.act(BO, "answer_dice", level=12, rolled=11)
    assert [each["winner"] for each in events if "winner" in each] == [ADA]


def test_one_who_is_dying_waits_for_their_turn_while_initiative_is_gathered():
    table = Game(initiative={"method": "d20"})
    table.act(ADA, "edit_character", hp=10)
    table.act(ADA, "join_fight")
    table.act(GM, "deal_initiative")
    table.act(GM, "damage", targets=[ADA], amount=10)
    assert table.view()["creatures"]["owed"] == []


def test_a_condition_that_would_end_at_once_is_said_not_to_take():
    table = Game()
    table.act(GM, "add_condition", targets=[ADA], name="unconscious")
    (told,) = table.act(GM, "add_condition", targets=[ADA], name="concentrating")
    assert told["text"] == "Ada cannot be concentrating now."
