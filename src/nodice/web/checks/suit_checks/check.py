"""What is wanted now: a call, a flip, or three cards put back."""

from collections.abc import Iterator
from typing import ClassVar

from nodice.cards import Card, Cards
from nodice.cards.french import Suit, SuitNames
from nodice.cards.names import card_name, rank_name, suit_name
from nodice.messages import Text, _, listed
from nodice.odds.suit_checks.flip import Chances
from nodice.odds.suit_checks.live import LiveCheck
from nodice.rules.checks.suit_checks.abilities import RESCUES
from nodice.rules.checks.suit_checks.sentences import SKILLS
from nodice.rules.checks.suit_checks.state import PROFICIENCY
from nodice.rules.checks.suit_checks.view import CheckView, Reordering, View
from nodice.rules.frozen import frozen
from nodice.web.card_art import Face
from nodice.web.checks.suit_checks.faces import face, suit_symbol
from nodice.web.checks.suit_checks.stage import difficulty_term
from nodice.web.parts import Part
from nodice.web.scene import Scene


@frozen
class CallButtons(Part):
    template: ClassVar[str] = "suit-checks/call.html"
    players: tuple[tuple[str, str], ...]
    suits: SuitNames

    @property
    def kinds(self) -> list[tuple[str, Text, str]]:
        """Each kind of action, with its name and the symbol of the suit that is good at it."""
        return [(kind, SKILLS[kind], suit_symbol(s, self.suits)) for s, kind in PROFICIENCY.items()]


@frozen
class Idle(Part):
    template: ClassVar[str] = "suit-checks/idle.html"
    ask: Text
    hint: Text | None = None


@frozen
class OpenCheck(Part):
    """`help` says who holds a picture for it. `accept` is the button that ends the pause."""

    template: ClassVar[str] = "suit-checks/check.html"
    title: Text
    facts: tuple[Text, ...]
    stakes: str
    help: Text | None
    odds: Chances | None
    own: bool
    flips: bool
    accept: Text | None
    cancels: bool
    several: bool
    asks_stakes: bool


@frozen
class PeekedCards(Part):
    """`cards` are empty for all but whoever is looking."""

    template: ClassVar[str] = "suit-checks/peek.html"
    doing: Text
    ask: Text
    cards: Cards
    suits: SuitNames
    discards: bool
    puts_back: bool

    @property
    def faces(self) -> dict[Card, Face]:
        return {card: face(card, self.suits) for card in self.cards}


@frozen
class CatchQuestion(Part):
    template: ClassVar[str] = "suit-checks/catch.html"
    player: str
    name: str


def now(scene: Scene, checks: View, odds: LiveCheck | None) -> Part:
    if checks.reordering:
        return _peek(scene, checks, checks.reordering)
    if checks.check:
        return _open(scene, checks, checks.check, odds)
    if "call_check" in scene.offers:
        here = tuple([(seat.id, seat.name) for seat in scene.view.seats if not seat.away])
        return CallButtons(here, checks.settings.suit_names)
    if scene.gm:
        return Idle(_("Invite a player, and then call for a check."))
    own = checks.piles.get(scene.seat)
    hint = _strengths(own.suit, checks.settings.suit_names) if own and own.suit else None
    return Idle(_("The GM will call for a check."), hint)


def _strengths(suit: Suit, suits: SuitNames) -> Text:
    return _(
        "You have the {suit} from 6 to Ace: +2 for {skill}, and +1 when the GM flips your suit.",
        suit=suit_name(suit, suits),
        skill=SKILLS[PROFICIENCY[suit]],
    )


def _open(scene: Scene, checks: View, check: CheckView, odds: LiveCheck | None) -> OpenCheck:
    own, so_far, accept = check.player == scene.seat, check.so_far, None
    if so_far and "resolve" in scene.offers:
        words = {"tie": _("Accept the tie"), "failure": _("Accept the failure")}
        accept = words.get(so_far.outcome, _("Accept the result"))
    return OpenCheck(
        title=_title(check, None if own else scene.names[check.player]),
        facts=tuple(_facts(scene, check, checks.settings.suit_names)),
        stakes=check.stakes,
        help=_help(scene, checks, check),
        odds=odds.now if odds and not so_far else None,
        own=own,
        flips="flip" in scene.offers,
        accept=accept,
        cancels="cancel_check" in scene.offers,
        several=bool(check.then),
        asks_stakes=check.ties > 0 and not so_far and "note_stakes" in scene.offers,
    )


def _title(check: CheckView, name: str | None) -> Text:
    if check.skill == "other":
        return _("{name}'s check", name=name) if name else _("Your check")
    skill = SKILLS[check.skill]
    if name:
        return _("{name}'s {skill} check", name=name, skill=skill)
    return _("Your {skill} check", skill=skill)


def _facts(scene: Scene, check: CheckView, suits: SuitNames) -> Iterator[Text]:
    yield from difficulty_term(check.difficulty)
    if check.ties:
        again = _("stakes raised ×{times}", times=check.ties)
        yield again if check.ties > 1 else _("stakes raised")
    for card in check.spent:
        yield _("{card} spent", card=card_name(card, suits))
    if check.then:
        yield _("then {names}", names=listed([scene.names[seat] for seat in check.then]))


def _help(scene: Scene, checks: View, check: CheckView) -> Text | None:
    suits, here = checks.settings.suit_names, [s for s in scene.view.seats if not s.away]
    if check.so_far:
        holders = [
            s.name for s in here if s.id in checks.piles and RESCUES & set(checks.piles[s.id].held)
        ]
        names, king = listed(holders, "or"), rank_name("K", suits)
        return _("{names} can still spend a {king}.", names=names, king=king)
    friends = [
        _(
            "{name} ({cards})",
            name=seat.name,
            cards=listed([card_name(c, suits) for c in cards], "comma"),
        )
        for seat in here
        if (cards := check.helpers.get(seat.id))
    ]
    return _("Could help: {friends}", friends=listed(friends, "comma")) if friends else None


def _peek(scene: Scene, checks: View, look: Reordering) -> PeekedCards:
    name, owner = scene.names[look.seat], scene.names[look.target]
    if look.seat == look.target:
        doing = _("{name} is reordering their own next cards.", name=name)
    elif look.target == scene.seat:
        doing = _("{name} is reordering your next cards.", name=name)
    else:
        doing = _("{name} is reordering {owner}'s next cards.", name=name, owner=owner)
    own = _("Tap your next cards in the order you want them.")
    other = _("Tap {owner}'s next cards in the order you want them.", owner=owner)
    return PeekedCards(
        doing=doing,
        ask=own if look.target == scene.seat else other,
        cards=checks.peek or (),
        suits=checks.settings.suit_names,
        discards=look.card == "KD",
        puts_back="arrange" in scene.offers,
    )
