"""Cards as the source of a roll: what they give, and where they go."""

from collections.abc import Iterator, Sequence

from nodice.cards import Card, Cards
from nodice.rules import dice
from nodice.rules.base import GM, Events
from nodice.rules.checks.cards_on_the_table import values
from nodice.rules.checks.cards_on_the_table.dealer import Dealer, check_picks, place_for
from nodice.rules.checks.cards_on_the_table.events import DeathSavesTallied, Place
from nodice.rules.checks.cards_on_the_table.events import Roll as CardRolled
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.values import CARDS_NEEDED, NATURAL, Face
from nodice.rules.frozen import frozen, replace
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Outcome
from nodice.rules.model.terms import Terms
from nodice.rules.rolls.roll import Reading, Roll


@frozen(kw_only=True)
class Played(Reading):
    """`opposed` marks the GM's side of a contest. `goes` is where real cards are put."""

    card: Card
    cards: Cards
    face: Face | None = None
    bonus: int = 0
    opposed: bool = False
    goes: tuple[tuple[Card, Place], ...] = ()

    def events(self, roll: Roll) -> Events:
        if not (tally := roll.tally):
            return (self.event(roll),)
        counted = DeathSavesTallied(
            player=roll.terms.seat,
            name=roll.terms.name or "",
            successes=tally.successes,
            failures=tally.failures,
            result=tally.status,
        )
        return self.event(roll), counted

    def event(self, roll: Roll) -> CardRolled:
        terms, face, due = roll.terms, self.face, roll.terms.due
        # The card is there for all to see, so the total would give a foe's numbers away.
        shown = "working" not in roll.withheld or not _from_the_sheet(terms)
        target, outcome = self._result(roll)
        # Of two cards, one is shown if no effect that the reader knows of calls for both.
        cards = self.cards if len(self.cards) == CARDS_NEEDED[terms.mode] else (self.card,)
        return CardRolled(
            seat=terms.seat,
            kind=terms.kind,
            mode=terms.mode,
            label=(due.owed.ability or "") if due else terms.label,
            cards=cards,
            used=self.card,
            natural=self.natural,
            modifier=terms.modifier if shown else 0,
            total=self.total if shown else None,
            target=target,
            outcome=outcome,
            experience=face.experience if face else 0,
            treasure=face.treasure if face else 0,
            secret=terms.audience == GM and terms.seat == GM,
            name=terms.name or "",
            victim=terms.victim.name if terms.victim else "",
            bonus_dice=terms.bonus_dice if shown and not face else "",
            bonus=self.bonus if shown else 0,
            owed=due.owed.reason if due and terms.kind == "save" else None,
            contest=self.opposed or bool(terms.call and terms.call.contest),
            group=roll.group,
            effects=roll.effects,
            goes_to=tuple([place for card, place in self.goes if card in cards]),
        )

    def _result(self, roll: Roll) -> tuple[int | None, Outcome | None]:
        terms, target, outcome = roll.terms, roll.verdict.target, roll.verdict.outcome
        if self.face:
            return None, outcome
        if contest := roll.contest:
            won: Outcome = "success" if contest.winner == terms.seat else "failure"
            target, outcome = contest.rival.standing[1], won if contest.winner else "tie"
        elif terms.kind == "attack" and outcome == "critical_failure":
            outcome = "failure"  # with cards, that is the joker's alone
        return None if "target" in terms.withheld else target, outcome


def _from_the_sheet(terms: Terms) -> bool:
    return bool(terms.shortcut.name or terms.due or any(e.add or e.dice for e in terms.counted))


def read(dealer: Dealer, cards: Cards, terms: Terms) -> Played:
    """A face card or joker has its own outcome, so no bonus dice are rolled for it."""
    played = _bare(cards, terms, dealer.settings)
    if dealer.settings.real_pack:
        played = replace(played, goes=tuple(_ways(played, terms.seat, dealer.settings)))
    if played.total is None or not terms.bonus_dice:
        return played
    cup = dice.Cup(dealer.chance, terms.seat, terms.audience == GM)
    bonus = dice.total(dice.roll(terms.bonus_dice, cup))
    return replace(played, total=played.total + bonus, bonus=bonus)


def _ways(played: Played, seat: str, settings: Settings) -> Iterator[tuple[Card, Place]]:
    for card in played.cards:
        yield card, "discard" if seat == GM else place_for(card, played.card, settings)


def _bare(cards: Cards, terms: Terms, settings: Settings) -> Played:
    used = values.counting(cards, terms.mode, settings)
    if (natural := NATURAL.get(used)) is not None:
        return Played(card=used, cards=cards, natural=natural, total=natural + terms.modifier)
    face = values.face(used, settings)
    tier = face.initiative_tier
    return Played(card=used, cards=cards, face=face, outcome=face.outcome, tier=tier)


def on_offer(
    dealer: Dealer, seat: str, rolls: Sequence[Terms]
) -> Iterator[tuple[int, Sequence[Reading]]]:
    """Once the GM's hand has run out, the rest are drawn blind."""
    settings, spent = dealer.settings, 0
    rising = sorted(dealer.may_pick(gm=seat == GM), key=lambda e: values.precedence(e, settings))
    for terms in rolls:
        if terms.fails:
            picks = 0
        elif seat == GM:
            picks = dealer.gm_picks(CARDS_NEEDED[terms.mode], spent)
        else:
            picks = table_picks(dealer, terms.mode)
        spent += picks
        ordered = rising[::-1] if terms.mode == "disadvantage" else rising
        yield picks, [_bare((card,), terms, settings) for card in ordered if picks]


def table_picks(dealer: Dealer, mode: Mode) -> int:
    """How many cards a player picks. With `blind_disadvantage` the deck gives the second."""
    blind = mode == "disadvantage" and dealer.settings.blind_disadvantage
    return 1 if blind and (dealer.deck or dealer.discard) else CARDS_NEEDED[mode]


def from_table(dealer: Dealer, picked: Cards, terms: Terms) -> Played:
    """A player's roll. Its cards are still to be put away, after the GM's in a contest."""
    check_picks(picked, table_picks(dealer, terms.mode))
    dealer.take_from_table(picked)
    cards = picked if len(picked) == CARDS_NEEDED[terms.mode] else (*picked, dealer.draw())
    return read(dealer, cards, terms)


def from_hand(dealer: Dealer, picked: Cards, rolls: list[Terms]) -> list[tuple[Played, Cards]]:
    """The GM's rolls, each with the next of the cards picked, and those that it drew blind."""
    dealer.check_hand(picked, sum(CARDS_NEEDED[terms.mode] for terms in rolls))
    made = []
    for terms in rolls:
        needed = CARDS_NEEDED[terms.mode]
        named, picked = picked[:needed], picked[needed:]
        cards = dealer.take_from_hand(named, needed)
        dealer.discard_played(cards, secret=terms.audience == GM)
        made.append((read(dealer, cards, terms), cards[len(named) :]))
    return made
