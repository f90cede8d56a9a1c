"""What holds at every step of random legal games, in each system and method."""

import random
from dataclasses import dataclass, replace
from itertools import pairwise

import pytest

from nodice import Refusal, i18n, table
from nodice.messages import reading_in
from nodice.rules.wording import Names
from nodice.table.actions import all_actions
from tests.table.played import TABLES, each_table, games, seats, states, stored, stride, unoffered
from tests.table.random_play import fill, plain


def test_the_games_take_every_action():
    taken = {step.action["type"] for each in TABLES for game in games(*each) for step in game}
    missing = {action.type for action in all_actions()} - taken
    # A rare action comes and goes with every change to the moves, so it is taken on purpose.
    rng = random.Random(0)
    for state in (state for each in TABLES for state in states(*each)):
        if not missing:
            break
        views = table.Views(state)
        for seat in seats(state):
            for offer in (offer for offer in views.offered(seat) if offer.type in missing):
                action = fill(plain(offer), plain(views.of(seat)), rng)
                table.audit(table.act(state, seat, action).state)
                missing.remove(offer.type)
    assert missing == set()


@each_table
def test_no_card_is_lost_or_doubled_and_every_state_survives_being_stored(system, method):
    for before, state in pairwise([None, *states(system, method)]):
        table.audit(state, before)
        assert stored(state) == state


@each_table
def test_every_event_reads_the_same_once_stored(system, method):
    steps = [step for game in games(system, method) for step in game]
    assert steps
    for step in steps:
        read = table.load_events(table.dump_events(step.events), table.FORMAT, Names({}))
        assert [event.data for event in read] == [event.data for event in step.events]


@each_table
def test_no_event_keeps_words_of_whoever_read_it_first(system, method):
    steps = [step for game in games(system, method) for step in game]
    assert all(event.data["text"] for step in steps for event in step.events)
    with reading_in(i18n.find("de")):
        for step in steps:
            unread = [replace(event) for event in step.events]
            assert [event.data for event in step.events] == [event.data for event in unread]


@each_table
def test_the_gm_can_always_move_the_game_on(system, method):
    for state in states(system, method, every=2):
        view = table.Views(state).of(table.GM)
        offered = {offer.type: offer for offer in view.offers}
        playing = state.system and state.system.name
        if playing == "suit-checks" and state.actor().present:
            assert offered.keys() & {"call_check", "flip", "resolve", "arrange"}
        if playing == "cards-on-the-table":
            face_up = sum(card is not None for card in view.checks.table)
            assert face_up >= 2 or view.checks.settings.real_pack
            table.act(
                state, table.GM, fill(plain(offered["gm_play"]), plain(view), random.Random(0))
            )
        if view.initiative.round and any(each.able for each in state.board.fight.order):
            assert ("deal_initiative" if view.initiative.gathering else "next_turn") in offered


@each_table
def test_every_offer_is_accepted_and_nothing_else(system, method):
    """What is not offered is tried in the words in which it was accepted at another time."""
    rng = random.Random(0)
    for game in games(system, method):
        accepted = {step.action["type"]: step.action for step in game[1:]}
        for step in game[:: stride(quick=25, long=10)]:
            state, before = step.state, table.dump_state(step.state)
            earlier = game[state.undo_to - 1].state if state.undo_to else None
            for seat in seats(state)[:4]:
                view = plain(table.Views(state).of(seat))
                for offer in view["offers"]:
                    table.act(state, seat, fill(offer, view, rng), earlier)
                for action in unoffered(view, accepted):
                    with pytest.raises(Refusal):
                        table.act(state, seat, action, earlier)
            assert table.dump_state(state) == before


@each_table
def test_undo_restores_the_game_and_the_same_action_leads_to_the_same_state(system, method):
    for game in games(system, method):
        for before, step in pairwise(game):
            was = before.state
            if step.state.undo_to != was.version:
                continue
            back = table.act(step.state, table.GM, {"type": "undo"}, was).state
            # Those who were waiting for their cards get them at once.
            # A suit that came with a change of system stays with its seat.
            # A call on a player who is away is dropped, and cards that they look at are put back.
            away, peek = was.actor().away, getattr(was.board.checks, "peek", None)
            excused = any(call.player in away for call in was.board.rolls.calls)
            excused = excused or (peek and peek.seat in away)
            waiting = any(getattr(each, "waiting", ()) for each in was.checks_by_system.values())
            if not (waiting or excused) and back.seats == was.seats:
                assert replace(back, version=was.version) == was
                again = table.act(back, step.seat, step.action).state
                assert (again.board, again.drawn) == (step.state.board, step.state.drawn)


@dataclass(frozen=True)
class Round:
    """Who has had their turn, and who has stood in the fight all through without one."""

    done: frozenset = frozenset()
    owed: frozenset = frozenset()


@each_table
def test_nobody_misses_a_turn_or_gets_two(system, method):
    for game in games(system, method):
        rounds = [Round()]
        for before, step in pairwise(game):
            if step.action["type"] == "undo":
                rounds.append(rounds[before.state.undo_to - 1])
            else:
                rounds.append(followed(rounds[-1], before.state.board.fight, step))


def followed(so_far, before, step):
    kind, target, fight = step.action["type"], step.action.get("combatant"), step.state.board.fight
    standing = {each.id for each in fight.order if each.able}
    done, owed = so_far.done, so_far.owed & standing
    fresh = fight.deals != before.deals or not (before.round and fight.round)
    if kind in ("next_turn", "end_turn", "hold") or before.current not in standing:
        done, owed = done | {before.current} - {None}, owed - {before.current}
    elif kind == "act_now":
        done -= {target}
    elif not fresh and fight.current != before.current:
        joker = kind == "place" and any(c.choosing for c in before.order)
        ambush = before.opening and before.by_cards and fight.find(fight.current).profile.hidden
        benny = kind == "name_card" and before.opening  # a redraw from a real pack
        assert joker or ambush or benny or kind in ("keep_card", "redraw")
    if fresh or fight.round != before.round:
        assert fresh or (fight.round == before.round + 1 and not owed)
        savage = fight.settings.method == "savage"
        on_hold = {each.id for each in fight.order if each.holding and savage}
        done, owed = frozenset(), frozenset(standing - on_hold if fight.round else ())
    assert fight.current not in done
    assert fight.current in standing or (fight.current is None and not owed)
    return Round(done, owed)
