"""The four methods: what each combatant draws, and how the draws compare."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from nodice.cards import Card, Cards, french
from nodice.cards.chance import Chance
from nodice.limits import MAX_NUMBER
from nodice.messages import Text, _
from nodice.rules.frozen import replace
from nodice.rules.model.fight import Combatant, Draw, Fight, Profile, Shoe
from nodice.rules.model.initiative import MethodName, Pack, pack

Strength = tuple[float, ...]
"""The greater acts first."""


def hand_size(speed: float, speeds: Iterable[float]) -> int:
    """The cards of the ranked draw: one more than there are different slower speeds."""
    return len({other for other in speeds if other < speed}) + 1


def draw_lot(chance: Chance) -> int:
    return chance.of("initiative").roll(MAX_NUMBER)


class Method:
    title: ClassVar[Text]
    needs: ClassVar[tuple[str, ...]]
    """The fields of a combatant that decide their place."""
    deals_each_round: ClassVar[bool] = False

    def pack(self, fight: Fight) -> Pack:
        return Pack((), {})

    def hand_sizes(self, fight: Fight, drawing: Sequence[Combatant]) -> list[int]:
        """In a method with a pack, how many cards each of `drawing` starts with."""
        raise NotImplementedError

    def deciding_edge(self, profile: Profile) -> str:
        """The Edge by which another card counts than the best of the hand, if there is one."""
        return ""

    def draw(
        self, fight: Fight, drawing: Sequence[Combatant], chance: Chance
    ) -> tuple[Shoe, list[Draw | None]]:
        """A draw for each of `drawing`, who are in the fight. None is a draw still to come."""
        raise NotImplementedError

    def strength(self, fight: Fight, profile: Profile, draw: Draw) -> Strength:
        raise NotImplementedError


class RankedDraw(Method):
    title = _("Ranked draw")
    needs = ("speed", "dx", "ht")

    def pack(self, fight: Fight) -> Pack:
        return pack(fight.settings.deck, fight.settings.top_trump)

    def hand_sizes(self, fight: Fight, drawing: Sequence[Combatant]) -> list[int]:
        speeds = {each.profile.basic_speed for each in fight.order if not each.out}
        return [hand_size(each.profile.basic_speed, speeds) for each in drawing]

    def draw(
        self, fight: Fight, drawing: Sequence[Combatant], chance: Chance
    ) -> tuple[Shoe, list[Draw | None]]:
        deck, shoe, sizes = self.pack(fight), fight.shoe, self.hand_sizes(fight, drawing)
        cards, packs = shoe.draw, shoe.packs
        if (short := sum(sizes) - len(cards)) > 0:
            more = -(-short // len(deck.cards))
            cards, packs = chance.shuffle(cards + deck.cards * more), packs + more
        draws: list[Draw | None] = []
        dealt = 0
        for size in sizes:
            hand = cards[dealt : dealt + size]
            draws.append(Draw(draw_lot(chance), hand, max(hand, key=deck.level.__getitem__)))
            dealt += size
        return Shoe(cards[dealt:], shoe.dealt + cards[:dealt], (), packs), draws

    def strength(self, fight: Fight, profile: Profile, draw: Draw) -> Strength:
        level = self.pack(fight).level.get(draw.best or "", -1)
        return level, profile.basic_speed, profile.dexterity, draw.lot


class Static(Method):
    title = _("Static order")
    needs = ("speed", "dx", "ht")

    def draw(
        self, fight: Fight, drawing: Sequence[Combatant], chance: Chance
    ) -> tuple[Shoe, list[Draw | None]]:
        # Lots are drawn once for the fight.
        return fight.shoe, [each.draw or Draw(draw_lot(chance)) for each in drawing]

    def strength(self, fight: Fight, profile: Profile, draw: Draw) -> Strength:
        return profile.basic_speed, profile.dexterity, draw.lot


class D20(Method):
    title = _("d20 initiative")
    needs = ("initiative",)

    def draw(
        self, fight: Fight, drawing: Sequence[Combatant], chance: Chance
    ) -> tuple[Shoe, list[Draw | None]]:
        return fight.shoe, [
            None if fight.by_cards else self._roll(each.profile.initiative, chance)
            for each in drawing
        ]

    def _roll(self, bonus: int, chance: Chance) -> Draw:
        return Draw(draw_lot(chance), total=chance.roll(20) + bonus, bonus=bonus)

    def strength(self, fight: Fight, profile: Profile, draw: Draw) -> Strength:
        return draw.tier, draw.total or 0, draw.bonus, draw.lot


_SAVAGE_ORDER = (*(rank + suit for rank in french.RANKS for suit in "CDHS"), *french.JOKERS)
_SAVAGE = Pack(_SAVAGE_ORDER, {card: min(level, 52) for level, card in enumerate(_SAVAGE_ORDER)})
_QUICK_KEEPS = _SAVAGE.level["6C"]
_HAND = {"level_headed": 2, "hesitant": 2, "improved_level_headed": 3}


class Savage(Method):
    title = _("A card each round")
    needs = ("edges",)
    deals_each_round = True

    def pack(self, fight: Fight) -> Pack:
        return _SAVAGE

    def hand_sizes(self, fight: Fight, drawing: Sequence[Combatant]) -> list[int]:
        return [max([1, *(_HAND.get(edge, 1) for edge in each.profile.edges)]) for each in drawing]

    def deciding_edge(self, profile: Profile) -> str:
        return next((each for each in profile.edges if each in ("hesitant", "quick")), "")

    def draw(
        self, fight: Fight, drawing: Sequence[Combatant], chance: Chance
    ) -> tuple[Shoe, list[Draw | None]]:
        shoe = fight.shoe
        draws: list[Draw | None] = []
        for combatant, size in zip(drawing, self.hand_sizes(fight, drawing), strict=True):
            edges = combatant.profile.edges
            shoe, hand = self._take(shoe, size, chance)
            best = self._keep(hand, hesitant="hesitant" in edges)
            while "quick" in edges and _SAVAGE.level[best] < _QUICK_KEEPS:
                shoe, (best,) = self._take(shoe, 1, chance)
                hand += (best,)
            draws.append(Draw(draw_lot(chance), hand, best))
        return shoe, draws

    def redraw(self, shoe: Shoe, draw: Draw, chance: Chance) -> tuple[Shoe, Draw]:
        """One more card, which is kept if it is better."""
        shoe, (card,) = self._take(shoe, 1, chance)
        if _SAVAGE.level[card] > _SAVAGE.level.get(draw.best or "", -1):
            return shoe, replace(draw, cards=(*draw.cards, card), best=card)
        # A part of a split group acts on a card that it does not hold, so it cannot hold this one.
        return shoe, replace(draw, cards=(*draw.cards, card)) if draw.cards else draw

    def _keep(self, hand: Cards, *, hesitant: bool) -> Card:
        best = max(hand, key=_SAVAGE.level.__getitem__)
        if hesitant and best not in french.JOKERS:
            return min(hand, key=_SAVAGE.level.__getitem__)
        return best

    def _take(self, shoe: Shoe, count: int, chance: Chance) -> tuple[Shoe, Cards]:
        """A short deck takes back the earlier rounds' cards, and then another pack."""
        if len(shoe.draw) < count and shoe.spent:
            shoe = replace(shoe, draw=shoe.draw + chance.shuffle(shoe.spent), spent=())
        if len(shoe.draw) < count:
            more = chance.shuffle(_SAVAGE.cards)
            shoe = replace(shoe, draw=shoe.draw + more, packs=shoe.packs + 1)
        hand = shoe.draw[:count]
        return replace(shoe, draw=shoe.draw[count:], dealt=shoe.dealt + hand), hand

    def strength(self, fight: Fight, profile: Profile, draw: Draw) -> Strength:
        return _SAVAGE.level.get(draw.best or "", -1), draw.lot


METHODS: dict[MethodName, Method] = {
    "ranked-draw": RankedDraw(),
    "static": Static(),
    "savage": Savage(),
    "d20": D20(),
}


def method_of(fight: Fight) -> Method:
    return METHODS[fight.settings.method]


def strength(fight: Fight, combatant: Combatant) -> Strength:
    """One who has drawn nothing comes after everyone who has."""
    if combatant.draw is None:
        return ()
    return method_of(fight).strength(fight, combatant.profile, combatant.draw)
