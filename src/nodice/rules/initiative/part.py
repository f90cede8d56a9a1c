"""Initiative, as a table sees it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from nodice.cards import french
from nodice.cards.chance import Chance
from nodice.cards.piles import same_cards
from nodice.rules.base import Action, Actor, Events, Moments, Players, require
from nodice.rules.board import AnyBoard
from nodice.rules.initiative import (
    arrivals,
    places,
    rounds,
    sentences,
    upkeep,
)
from nodice.rules.initiative.methods import method_of
from nodice.rules.initiative.state import MAX_SHOE, Fight
from nodice.rules.part import Part

ACTIONS: tuple[type[Action[Fight]], ...] = (
    arrivals.AddCombatant,
    arrivals.RemoveCombatant,
    arrivals.RemoveFoes,
    arrivals.SplitGroup,
    rounds.DealInitiative,
    rounds.SetTotal,
    rounds.NextTurn,
    rounds.EndTurn,
    rounds.EndCombat,
    places.Place,
    places.Hold,
    places.ActNow,
    places.KeepCard,
    upkeep.ChangeHp,
    upkeep.SetConditions,
    upkeep.SetSpeed,
    upkeep.Hide,
    upkeep.Defeat,
    upkeep.EditCombatant,
)


class Initiative(Part):
    actions = ACTIONS
    events = sentences.EVENTS

    def moments(self, board: AnyBoard) -> Moments:
        return {"turn": (board.fight.round, board.fight.current)}

    def reseat(self, board: AnyBoard, gm: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        return replace(board, fight=reseat(board.fight, gm.players)), ()

    def audit(self, board: AnyBoard, players: Players) -> None:
        audit(board.fight, players)


def reseat(fight: Fight, players: Collection[str]) -> Fight:
    """The GM takes over the combatants of a player who has gone."""
    for each in fight.order:
        if each.profile.seat and each.profile.seat not in players:
            fight = fight.with_combatant(replace(each, profile=replace(each.profile, seat=None)))
    return fight


def audit(fight: Fight, players: Collection[str]) -> None:
    """Refuse a fight that play could not have reached."""
    _audit_cards(fight)
    require(
        len({each.id for each in fight.order}) == len(fight.order), "two combatants share an id"
    )
    require(
        all(each.profile.seat is None or each.profile.seat in players for each in fight.order),
        "a combatant belongs to no player",
    )
    current = fight.find(fight.current)
    require(
        fight.current is None or (current and current.able and fight.round), "the turn is nobody's"
    )
    require(
        not fight.gathering or (fight.by_cards and not fight.round), "a fight waits for no cards"
    )
    require(
        all(fight.round and each.able for each in fight.order if each.holding or each.choosing)
        and (fight.round or not fight.opening),
        "someone acts outside a fight",
    )
    require(
        len(set(fight.unchosen)) == len(fight.unchosen)
        and {choice.combatant for choice in fight.choices} <= set(fight.unchosen),
        "a joker's choice is nobody's",
    )


def _audit_cards(fight: Fight) -> None:
    shoe, pack = fight.shoe, method_of(fight).pack(fight)
    cards = shoe.draw + shoe.dealt + shoe.spent
    require(
        len(cards) == len(pack.cards) * shoe.packs <= MAX_SHOE
        and same_cards(cards, pack.cards * shoe.packs)
        and (method_of(fight).deals_each_round or not shoe.spent),
        "an initiative card is missing or doubled",
    )
    draws = [each.draw for each in fight.order if each.draw]
    hands = Counter(card for draw in draws for card in draw.cards)
    require(
        fight.by_cards or hands <= Counter(shoe.dealt),
        "a combatant holds a card that was not dealt",
    )
    shown = {*hands, *(draw.best for draw in draws if draw.best is not None)}
    require(
        shown.issubset(french.PACK + french.JOKERS if fight.by_cards else pack.cards),
        "a combatant acts on a card that is not in the deck",
    )
    require(
        all(draw.best in draw.cards for draw in draws if draw.cards),
        "a combatant acts on a card that they did not draw",
    )
