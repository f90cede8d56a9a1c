"""Random legal games, in which every move comes from what a seat is shown and offered.

    for step in random_play(seed=1, setup={"checks": {"system": "suit-checks"}}): ...

`choose` needs only a view in its JSON form, so it can play over HTTP too.
"""

import random

import orjson

from nodice import table
from nodice.rules.rolls.preparing import prepare_all
from nodice.table import wire
from nodice.table.actions import action_named
from tests.table.moves import campaign, cards_on_the_table, fights, rolls, suit_checks
from tests.table.moves.choosing import Choosing, coin

SYSTEMS = ("cards-on-the-table", "suit-checks", None)
METHODS = ("ranked-draw", "static", "savage", "d20")

_CROWD = 12
_ARRIVALS = ("add_combatant", "add_combatants", "add_from_roster", "load_encounter")
_WITH_CARDS = ("play", "gm_play", "contest")
_SYSTEMS = {"cards-on-the-table": cards_on_the_table, "suit-checks": suit_checks}
_COMMON = (campaign, fights, rolls)
_WEIGHTS = {
    action: weight
    for moves in (*_SYSTEMS.values(), *_COMMON)
    for weight, actions in moves.WEIGHTS.items()
    for action in actions.split()
}
_DECKS = ("standard", "jokers", "jokers", "tarot", ["JOKER1", "Sun", ["Moon", "Star"], "JOKER2"])


def plain(value):
    """A view or an offer as the API sends it."""
    return orjson.loads(orjson.dumps(value))


def random_setup(seed, system, method):
    """A request for a table, with every switch set at random."""
    rng = random.Random(seed)
    initiative = {"method": method, "deck": rng.choice(_DECKS), "fate_point": coin(rng, 0.8)}
    initiative["top_trump"] = rng.choice((20, 21))
    initiative["real_pack"] = coin(rng, 0.25)
    return {"checks": system and _SYSTEMS[system].settings(rng), "initiative": initiative}


def random_play(seed, setup, steps=200):
    """Yield `steps` Steps, from the opening of the table on. A refused offer raises."""
    rng = random.Random(seed)
    history = [table.create(setup, f"secret {seed}")]
    yield history[0]
    while len(history) < steps:
        state = history[-1].state
        if len(state.seats) < 4 and coin(rng, 0.5 if len(history) < 12 else 0.05):
            history.append(table.join(state, {"name": f"Player {state.seats_made + 1}"}))
        else:
            earlier = history[state.undo_to - 1].state if state.undo_to else None
            history.append(table.act(state, *random_move(state, rng), earlier))
        yield history[-1]


def random_move(state, rng):
    """A seat, and an action that it is offered. Now and then the GM acts for a player."""
    views = table.Views(state)
    seats = [table.GM, *state.players]
    weights = [sum(_weight(offer.type) for offer in views.offered(seat)) for seat in seats]
    (seat,) = rng.choices(seats, weights)
    view = plain(views.of(seat))
    action = choose(view, rng)
    if action["type"] in _WITH_CARDS and coin(rng, 0.8):
        action = with_effects(state, view, action, rng)
    if seat != table.GM and action["type"] != "arrange" and coin(rng, 0.1):
        return table.GM, action | {"as": seat}
    return seat, action


def with_effects(state, view, action, rng):
    """A roll with cards that leaves no effect out, and has the cards that its terms then take."""
    action, actor = action | {"ignore": []}, state.actor(view["seat"])
    fields = {name: value for name, value in wire.cleaned(action).items() if name != "type"}
    requests = wire.read(action_named(action["type"], state), fields).requests(state.board, actor)
    (offer,) = (offer for offer in view["offers"] if offer["type"] == action["type"])
    rolls = [terms for terms in prepare_all(state.board, actor, requests) if not terms.fails]
    cards = rng.sample(offer["cards"], len(offer["cards"]))
    return action | {"cards": cards[: sum(offer["picks"][terms.mode] for terms in rolls)]}


def choose(view, rng):
    """One of the actions that `view` offers, with its fields filled in."""
    crowded = len(view["initiative"]["order"]) >= _CROWD
    offers = [offer for offer in view["offers"] if not (crowded and offer["type"] in _ARRIVALS)]
    (offer,) = rng.choices(offers, [_weight(offer["type"]) for offer in offers])
    return fill(offer, view, rng)


def fill(offer, view, rng):
    """An action that takes up `offer`."""
    action = {"type": offer["type"]}
    if "combatants" in offer:
        action["combatant"] = rng.choice(offer["combatants"])
    system = _SYSTEMS.get(view["checks"] and view["checks"]["system"])
    for moves in filter(None, (system, *_COMMON)):
        if fields := moves.FIELDS.get(offer["type"]):
            return action | fields(Choosing(offer, view, rng, action.get("combatant")))
    return action


def _weight(action):
    return _WEIGHTS.get(action, 1)
