"""Initiative, as a table sees it."""

from collections import Counter
from collections.abc import Hashable

from nodice.cards import french
from nodice.cards.piles import same_cards
from nodice.rules.base import GM, Moments, Players, require
from nodice.rules.caching import cached
from nodice.rules.initiative import other_cards, places, real_pack, rounds, sentences
from nodice.rules.initiative.methods import method_of
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.component import Component
from nodice.rules.model.fight import MAX_SHOE, Fight


class Initiative(Component):
    actions = (
        rounds.DealInitiative,
        rounds.SetTotal,
        real_pack.NameCard,
        rounds.NextTurn,
        rounds.EndTurn,
        places.Place,
        places.Hold,
        places.ActNow,
        other_cards.KeepCard,
        other_cards.Redraw,
    )
    events = sentences.EVENTS

    def moments(self, board: AnyBoard) -> Moments:
        return _moments(board.fight)

    def audit(self, board: AnyBoard, players: Players) -> None:
        _audit_cards(board.fight)
        _audit_turns(board.fight)


@cached
def _moments(fight: Fight) -> Moments:
    found: dict[str, Hashable] = {
        "deal": (fight.deals, fight.under_way, fight.gathering),
        "round": (fight.deals, fight.round),
        "turn": (fight.turns, fight.round, fight.current),
        "places": tuple([each.id for each in fight.order if not each.profile.hidden]),
        "all places": fight.ids_run_by(GM),
    }
    if fight.settings.names_cards:
        each_round = method_of(fight).deals_each_round
        found["cards called for"] = fight.deals, max(fight.round, 1) if each_round else 1
    elif method_of(fight).deals_each_round:
        hands = ((each.id, each.draw.cards) for each in fight.order if each.draw)
        found |= {f"cards of {id}": cards for id, cards in hands if len(cards) > 1}
    return found


def _audit_turns(fight: Fight) -> None:
    require(
        len({each.id for each in fight.order}) == len(fight.order), "two combatants share an id"
    )
    current = fight.find(fight.current)
    require(
        fight.current is None or (current and current.able and fight.round), "the turn is nobody's"
    )
    each_round = method_of(fight).deals_each_round
    require(
        not fight.gathering
        or (fight.asks_for_cards and not fight.current and (each_round or not fight.round)),
        "a fight waits for no cards",
    )
    require(
        all(fight.round and each.able for each in fight.order if each.holding or each.choosing)
        and (fight.round or not fight.opening),
        "someone acts outside a fight",
    )


def _audit_cards(fight: Fight) -> None:
    shoe, pack = fight.shoe, method_of(fight).pack(fight)
    named = shoe.dealt if fight.settings.names_cards else ()
    cards = shoe.draw + (() if named else shoe.dealt) + shoe.spent
    require(
        len(cards) == len(pack.cards) * shoe.packs <= MAX_SHOE
        and same_cards(cards, pack.cards * shoe.packs)
        and (method_of(fight).deals_each_round or not shoe.spent),
        "an initiative card is missing or doubled",
    )
    draws = [each.draw for each in fight.order if each.draw]
    hands = Counter(card for draw in draws for card in draw.cards)
    require(
        fight.asks_for_cards or hands <= Counter(shoe.dealt),
        "a combatant holds a card that was not dealt",
    )
    shown = {*named, *hands, *(draw.best for draw in draws if draw.best is not None)}
    require(
        shown.issubset(french.PACK + french.JOKERS if fight.by_cards else pack.cards),
        "a combatant acts on a card that is not in the deck",
    )
    require(
        all(draw.best in draw.cards for draw in draws if draw.cards),
        "a combatant acts on a card that they did not draw",
    )
