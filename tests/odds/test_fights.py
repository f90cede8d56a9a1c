"""Trying a fight: against exact calculations, against a real table, and by its stated tactics."""

from dataclasses import replace
from fractions import Fraction

import orjson
import pytest

import nodice
from nodice import table
from nodice.character import Character, Pool, Shortcut
from nodice.errors import Refusal
from nodice.odds.fights.parties import ready_made
from nodice.odds.fights.position import WAYS, foes_by_name, position_at
from nodice.odds.fights.tactics import Tactics
from nodice.odds.fights.trial import Trial, carry_out, characters_in, position_of
from nodice.odds.fights.words import verdict
from nodice.rules.base import GM


def duellist(name, hp, ac, bonus, damage, **more):
    blade = Shortcut("Blade", "attack", bonus, damage)
    return Character(name, hp=hp, ac=ac, shortcuts=(blade, *more.pop("shortcuts", ())), **more)


def trial_of(party, foes, fights=1, checks=None, **tactics):
    return Trial(
        position_of(party, characters_in(foes), checks), Tactics(**tactics), fights, "test"
    )


def fought(trial, way="d20"):
    return list(trial.fought(way, range(trial.fights)))


def used(fight, seat):
    return [body["shortcut"] for by, body in fight.bout.taken if by == seat and "shortcut" in body]


def after(state, *actions):
    for type, fields in actions:
        state = table.act(state, GM, {"type": type, **orjson.loads(orjson.dumps(fields))}).state
    return state


def a_table(*actions, **setup):
    """The party of level 5 and four orcs, at a table whose chance is its own."""
    state = table.create(
        {"initiative": {"method": "d20"}, "game": "dnd5e", **setup}, "secret"
    ).state
    for number, hero in enumerate(ready_made(5), 1):
        sheet = orjson.loads(orjson.dumps(hero)) | {"seat": f"p{number}"}
        state = after(state, ("add_seat", {"name": hero.name}), ("add_combatant", sheet))
    return after(state, ("add_combatant", {"name": "Orc", "count": 4, "look_up": True}), *actions)


def exact_duel(hits, needed, first):
    """The chance that the hero lands so many hits first. `first` is that of going first."""

    def wins(own, other, own_turn):
        if not (own and other):
            return Fraction(not own)
        mine, theirs = hits
        lands, suffers = wins(own - 1, other, False), wins(own, other - 1, True)
        on_own = (mine * lands + (1 - mine) * theirs * suffers) / (1 - (1 - mine) * (1 - theirs))
        return on_own if own_turn else theirs * suffers + (1 - theirs) * on_own

    return first * wins(*needed, True) + (1 - first) * wins(*needed, False)


def test_a_duel_with_a_d20_has_its_exact_odds():
    # Fixed damage is not doubled, so a critical hit is only a hit.
    ada = duellist("Ada", hp=10, ac=15, bonus=2, damage="4", initiative=30)
    orc = duellist("Orc", hp=12, ac=13, bonus=2, damage="5")
    fights = fought(trial_of([ada], orc, fights=400))
    exact = exact_duel((Fraction(10, 20), Fraction(8, 20)), needed=(3, 2), first=1)
    wins = sum(each.bout.outcome == "win" for each in fights) / len(fights)
    assert 0.3 < exact < 0.6
    assert wins == pytest.approx(float(exact), abs=0.075)


def test_a_duel_with_cards_has_its_exact_odds():
    """With no hand, the orc's one blow is a blind card: 11 or more is any black number."""
    ada = duellist("Ada", hp=1, ac=11, bonus=50, damage="1")
    orc = duellist("Orc", hp=1, ac=1, bonus=0, damage="9", initiative=30)
    checks = {"starting_hand": 0, "initiative_cards": False}
    odds = nodice.fight_odds(ada, orc, fights=400, seed=1, checks=checks)
    assert (odds.cards.blind, odds.cards.rounds) == (1, 1)
    for way in (odds.cards, odds.d20):
        assert way.win == pytest.approx(0.5, abs=0.075)
        assert way.any_dead == way.any_down == pytest.approx(1 - way.win)
        assert way.margin == pytest.approx(0.05, abs=0.003)
        assert way.hit_points[0].median == 1


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("level", "foes"),
    [(1, "Wolf x2\nZombie\nGhoul"), (5, "Troll\nMage"), (11, "Adult Red Dragon\nGoblin x3")],
)
def test_a_fight_replays_on_a_real_table_to_the_same_end(level, foes, way):
    for fight in fought(trial_of(ready_made(level), foes, fights=2), way):
        state = fight.start
        for seat, body in fight.bout.taken:
            state = table.act(state, seat, orjson.loads(orjson.dumps(body))).state
        table.audit(state)
        assert fight.bout.decided
        assert state.board == fight.bout.board


def test_a_seed_gives_the_same_answer_on_any_number_of_workers():
    def odds(seed, workers):
        return nodice.fight_odds("Guard", "Orc", fights=60, seed=seed, workers=workers)

    alone = odds(1, workers=1)
    assert alone == odds(1, workers=2)
    assert alone.cards != odds(2, workers=1).cards


def test_a_fight_that_nobody_can_end_is_a_draw_after_50_rounds():
    statues = [Character(name, hp=5, ac=10) for name in ("Ada", "Statue")]
    odds = nodice.fight_odds(*statues, fights=1)
    assert (odds.d20.draw, odds.d20.win, odds.d20.rounds, odds.cards.rounds) == (1, 0, 50, 50)
    assert odds.budget is None


def test_the_most_expected_damage_counts_immunity_and_an_area():
    wizard = ready_made(5)[3]
    quick = replace(wizard, initiative=50)
    first = {
        foes: used(fought(trial_of([quick], foes))[0], "p1")[0]
        for foes in ("Orc x4", "Hell Hound x4", "Ghost")
    }
    assert first == {"Orc x4": "Fireball", "Hell Hound x4": "Shatter", "Ghost": "Magic Missile"}


def test_a_party_that_holds_back_spends_only_on_the_fallen():
    fights = fought(trial_of(ready_made(1), "Orc x4", fights=8, hold_back=True))
    spells = {name for each in fights for seat in ("p1", "p3", "p4") for name in used(each, seat)}
    assert spells == {"Longsword", "Mace", "Fire Bolt", "Healing Word"}


def test_monsters_use_routines_legendary_actions_and_pack_tactics():
    (fight,) = fought(trial_of(ready_made(11), "Adult Red Dragon"))
    assert {"Fire Breath", "Bite", "Claw", "Tail Attack"} <= set(used(fight, GM))
    for foes, effects in (("Wolf x9", {("pack tactics",)}), ("Wolf", {()})):
        (fight,) = fought(trial_of([duellist("Ada", 9, 10, 0, "1")], foes))
        bites = (body for seat, body in fight.bout.taken if body.get("shortcut") == "Bite")
        assert {body["effects"] for body in bites} == effects


def test_the_answer_names_what_was_not_played_and_the_budget():
    hold = Shortcut("Hold Person", "effect", save="Wisdom", dc=13)
    ada = duellist("Ada", 9, 12, 3, "1d8", level=3, shortcuts=(hold,), pools=(Pool("Surge", 1),))
    odds = nodice.fight_odds([ada, ready_made(5)[0]], ["Goblin x2", "Ogre"], fights=1)
    assert odds.left_out == ("Ada: Hold Person, Surge", "Goblin: Nimble Escape")
    budget = odds.budget
    assert (budget.xp, budget.low, budget.moderate, budget.high) == (550, 650, 975, 1_500)
    assert budget.difficulty == "low"


@pytest.mark.parametrize(
    ("party", "foes", "more", "code"),
    [
        ("Knight", "Goblin x51", {}, "too_many"),
        ("Knight x13", "Goblin", {}, "too_many"),
        ("Knight", "Gobiln", {}, "no_numbers"),
        ("Knight", "Goblin\nOrc x0", {}, "bad_line"),
        ("Knight", b"Name,Count\nGoblin,2\n,3", {}, "bad_line"),
        ("Knight", [], {}, "no_foes"),
        ("Knight", "Goblin", {"fights": 0}, "bad_request"),
        ("Knight", "Goblin", {"gm_strategy": "rewards"}, "bad_request"),
        ("Knight", "Goblin", {"checks": {"hand_limit": 99}}, "bad_settings"),
        ("Knight", "Goblin", {"checks": {"system": "suit-checks"}}, "bad_settings"),
    ],
)
def test_what_cannot_be_tried_is_refused(party, foes, more, code):
    with pytest.raises(Refusal) as refusal:
        nodice.fight_odds(party, foes, **more)
    assert refusal.value.code == code


def test_a_table_is_tried_with_its_wounds_and_none_of_its_chance():
    state = a_table(("damage", {"targets": ["p1"], "amount": 40}))
    piles = state.board.checks.piles
    checks = replace(state.board.checks, piles=replace(piles, deck=piles.deck[::-1]))
    twin = replace(state, secret="another").with_board(checks=checks)
    odds, same = (carry_out(Trial(position_at(e), Tactics(), 3, "")) for e in (state, twin))
    assert odds == same
    assert odds.cards.hit_points[0].median == 4 + 38 + 38 + 32
    start = position_at(state).start("cards", "").board.checks.piles
    assert (start.table, start.hand) == (piles.table, piles.hand)


@pytest.mark.parametrize(
    "setup",
    [
        {},
        {"checks": None},
        {"checks": {"system": "suit-checks"}},
        {"checks": {"real_pack": True, "initiative_cards": False}},
        {"initiative": {"method": "ranked-draw"}, "switches": {"players_apply_damage": False}},
    ],
)
def test_a_fight_is_tried_from_its_middle_whatever_the_rules(setup):
    state = a_table(("deal_initiative", {}), **setup)
    for each in state.board.fight.order if state.board.fight.gathering else ():
        state = after(state, ("set_total", {"combatant": each.id, "total": 9}))
    latecomer = {"name": "Ogre", "look_up": True, "hidden": True}
    state = after(state, *[("next_turn", {})] * 6, ("add_combatant", latecomer))
    trial = Trial(position_at(state, counts={"Orc": 2}), Tactics(), 1, "")
    for way in WAYS:
        (fight,) = fought(trial, way)
        order = fight.start.board.fight
        assert (order.round, order.current) == (2, state.board.fight.current)
        assert foes_by_name(fight.start.board) == {"Orc": 2, "Ogre": 1}
        assert fight.bout.outcome == "win"


def test_a_saved_encounter_takes_the_place_of_the_fight():
    foes = [{"name": "Wolf", "count": 2, "look_up": True}, {"name": "Ogre", "look_up": True}]
    state = a_table(
        ("add_to_encounter", {"name": "Ford", "combatants": foes}), ("deal_initiative", {})
    )
    position = position_at(state, encounter="Ford", counts={"Wolf": 3, "Ogre": 0})
    assert foes_by_name(position.cards.board) == {"Wolf": 3}
    assert not (position.as_they_lie or position.d20.board.fight.under_way)


@pytest.mark.parametrize(
    ("win", "draw", "dead", "said"),
    [
        (1, 0, 0.2, "10 times in 10, and someone dies in 2; with a d20 it is 10 and 0."),
        (0.1, 0.9, 0, "1 time in 10, and someone dies in 0; with a d20 it is 10 and 0."),
        (0, 0, 0, "0 times in 10, and everyone goes down in 10; with a d20 it is 10 and 0."),
        (
            *(0.65, 0, 0.1),
            "7 times in 10, and everyone goes down in 3; with a d20 it is 10 and 0."
            " Someone dies before the end in 1 with cards, and in 0 with a d20.",
        ),
    ],
)
def test_the_verdict_never_calls_a_beaten_party_safe(win, draw, dead, said):
    odds = nodice.fight_odds("Knight", "Rat", fights=1, seed=1)
    odds = replace(odds, cards=replace(odds.cards, win=win, draw=draw, any_dead=dead))
    assert " ".join(map(str, verdict(odds))) == f"With cards the party wins {said}"


def test_a_doubt_about_the_spelling_of_a_name_stops_no_trial():
    file = "Name;TP;RK\nRäuberhauptmann Müller;9;12\n".encode("cp1252")
    assert nodice.read_roster(file).problems
    assert [each.hp for each in characters_in(file)] == [9]
