"""The face-up cards, and a player's roll. The GM has the same form, to play for anyone."""

from dataclasses import dataclass, replace
from typing import ClassVar

from markupsafe import Markup

from nodice.cards import Card
from nodice.character import Shortcut
from nodice.rules.base import Offer
from nodice.rules.checks.cards_on_the_table import phrases
from nodice.rules.checks.cards_on_the_table.rolls import PickOffer
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.view import View
from nodice.rules.model.creatures import Aim
from nodice.rules.model.effects import Mode
from nodice.table.views import GmView
from nodice.web.card_art import Face
from nodice.web.checks.cards_on_the_table import choices, faces
from nodice.web.checks.cards_on_the_table.asks import Ask, asks_of
from nodice.web.parts import Part
from nodice.web.scene import PLAY, Regions, Scene, apart

_USUAL_PLACES = 12


@dataclass(frozen=True, slots=True)
class Roller(Part):
    """What one player's next roll starts from. The first of the `asks` comes before the `aim`."""

    template: ClassVar[str] = "cards-on-the-table/roller.html"
    seat: str
    asks: tuple[Ask, ...]
    aim: Aim | None
    attacker: str | None
    own: bool


@dataclass(frozen=True, slots=True)
class Place(Part):
    """One of the table's, apart from the others, so that a roll sends one card and not twelve."""

    template: ClassVar[str] = "cards-on-the-table/place.html"
    card: Card | None
    settings: Settings
    playable: bool

    @property
    def face(self) -> Face | Markup | None:
        draw = faces.button if self.playable else faces.face
        return draw(self.card, self.settings) if self.card else None


@dataclass(frozen=True, slots=True)
class RollForm(Part):
    """`players` are those for whom the GM can play, and `suggested` the one who is waited for."""

    template: ClassVar[str] = "cards-on-the-table/roll.html"
    narrow: bool
    picks: tuple[tuple[Mode, int], ...]
    """How many cards to pick in each mode. It is empty for one who only watches."""
    players: tuple[tuple[str, str], ...] = ()
    suggested: str = ""

    @property
    def kinds(self) -> object:
        return phrases.KINDS

    @property
    def modes(self) -> object:
        return phrases.MODES


@dataclass(frozen=True, slots=True)
class Waiting(Part):
    template: ClassVar[str] = "cards-on-the-table/waiting.html"
    names: tuple[str, ...]
    can_cancel: bool


@dataclass(frozen=True, slots=True)
class Tally(Part):
    """The death saves of one whose hit points are not kept, so that no healing would end them."""

    template: ClassVar[str] = "cards-on-the-table/tally.html"
    seat: str
    name: str
    successes: int
    failures: int
    can_clear: bool
    gm: bool


def regions(scene: Scene) -> Regions:
    """The offers change with every card, and little else here does."""
    view = scene.view
    offer: Offer | None
    if scene.gm and isinstance(view, GmView):
        plays = {s: o for s, all in view.offers_as.items() for o in all if isinstance(o, PickOffer)}
        offer, others = next(iter(plays.values()), None), tuple(plays)
    else:
        offer, others = scene.offers.get("play"), ()
    picks = tuple(offer.picks.items()) if isinstance(offer, PickOffer) else ()
    yield apart(_form, picks, others, len(view.checks.table) > _USUAL_PLACES)
    yield apart(_spread, bool(picks))


def _spread(scene: Scene, playable: bool) -> Regions:
    checks: View = scene.view.checks
    places = (Place(card, checks.settings, playable) for card in checks.table)
    yield "spread", {str(number): place for number, place in enumerate(places)}


def _form(
    scene: Scene, picks: tuple[tuple[Mode, int], ...], others: tuple[str, ...], narrow: bool
) -> Regions:
    seats = (scene.seat,) if picks and not scene.gm else others
    rollers = {seat: _roller(scene, seat) for seat in seats}
    form = RollForm(narrow=narrow, picks=picks)
    yield PLAY, _for_anyone(form, scene, rollers) if scene.gm else form
    if rollers:
        yield "rollers", rollers
        yield "shortcuts", {seat: choices.Kit(seat, _usable(scene, seat)) for seat in rollers}
        yield apart(choices.for_the_party)
    yield from _waiting(scene)


def _for_anyone(form: RollForm, scene: Scene, rollers: dict[str, Roller]) -> RollForm:
    fight = scene.view.initiative
    wanted = [seat for seat, roller in rollers.items() if roller.asks]
    wanted += [each.seat for each in fight.order if each.id == fight.current and each.seat]
    players = tuple(scene.names.items())
    return replace(form, players=players, suggested=next(iter(wanted), ""))


def _waiting(scene: Scene) -> Regions:
    checks: View = scene.view.checks
    if names := tuple(scene.names[call.player] for call in checks.calls):
        yield "waiting", Waiting(names=names, can_cancel=scene.gm)
    uncounted = {row.seat: row.name for row in scene.view.creatures.party if row.hp is None}
    for each in checks.death_saves:
        if each.player in uncounted:
            tally = Tally(
                seat=each.player,
                name=uncounted[each.player],
                successes=each.successes,
                failures=each.failures,
                can_clear=scene.gm or each.player == scene.seat,
                gm=scene.gm,
            )
            yield "waiting", {each.player: tally}


def _shortcuts(scene: Scene, seat: str) -> tuple[Shortcut, ...]:
    view = scene.view
    if isinstance(view, GmView):
        return next((each.shortcuts for each in view.roster if each.seat == seat), ())
    return view.creatures.at_hand


def _is_up(scene: Scene, seat: str) -> bool:
    down = ("dying", "stable", "dead")
    return not any(row.seat == seat and row.health in down for row in scene.view.creatures.party)


def _usable(scene: Scene, seat: str) -> tuple[Shortcut, ...]:
    """One who is down neither attacks nor casts."""
    return _shortcuts(scene, seat) if _is_up(scene, seat) else ()


def _roller(scene: Scene, seat: str) -> Roller:
    view = scene.view
    aim = view.creatures.aims.get(seat) if isinstance(view, GmView) else view.creatures.aim
    return Roller(
        seat=seat,
        asks=tuple(asks_of(scene, seat, _shortcuts(scene, seat))),
        aim=aim if view.initiative.round and _is_up(scene, seat) else None,
        attacker=_attacker(scene, seat),
        own=not scene.gm,
    )


def _attacker(scene: Scene, seat: str) -> str | None:
    """The seat's creature on turn, which may be a pet, or else its character."""
    fight = scene.view.initiative
    on_turn = (each.id for each in fight.order if each.seat == seat and each.id == fight.current)
    own = (hero.id for hero in scene.view.creatures.party if hero.seat == seat)
    return next(on_turn, None) or next(own, None)
