"""The party's standing, and the GM's dialogs: rewards, the end of a session, overrides."""

from typing import ClassVar

from nodice.cards import Card, Cards
from nodice.cards.names import card_name
from nodice.messages import Message, Text, _, ngettext
from nodice.rules.checks.cards_on_the_table import phrases
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.state import Earning, King, Session
from nodice.rules.checks.cards_on_the_table.view import CountedView, GmView, View
from nodice.rules.frozen import frozen
from nodice.web.card_art import Face
from nodice.web.centre.pages import TOOLS
from nodice.web.checks.cards_on_the_table import faces
from nodice.web.parts import Part
from nodice.web.scene import PLAY, Regions, Scene, dialog


@frozen
class Standing(Part):
    """The line above the cards, with the top of the score pile and, for the GM, of the discards."""

    template: ClassVar[str] = "cards-on-the-table/standing.html"
    settings: Settings
    level: int
    experience: int
    notes: tuple[Message, ...]
    scored: Cards
    discarded: Cards

    @property
    def faces(self) -> dict[Card, Face]:
        return {card: faces.face(card, self.settings) for card in self.scored + self.discarded}


def standing(scene: Scene) -> Regions:
    checks: View = scene.view.checks
    settings, notes = checks.settings, []
    if checks.treasure:
        notes.append(_treasures_owed(checks.treasure))
    if scene.gm and checks.complications:
        notes.append(_complications_owed(checks.complications))
    if scene.gm and settings.sessions > 1:
        number = (checks.session.number - 1) % settings.sessions + 1
        notes.append(_("Session {number} of {all}", number=number, all=settings.sessions))
    if settings.real_pack:
        notes.append(_("Real pack of {size} cards", size=settings.deck_size))
    if resting := len(checks.resting):
        notes.append(ngettext("{count} King resting", "{count} Kings resting", resting))
    if isinstance(checks, CountedView) and not scene.gm:
        notes.append(
            _("GM holds {hand}, deck {deck}", hand=checks.hand_count, deck=checks.deck_count)
        )
    line = Standing(
        settings=settings,
        level=checks.level,
        experience=checks.experience,
        notes=tuple(notes),
        scored=checks.scored[-1:],
        discarded=checks.discard[-1:] if isinstance(checks, GmView) else (),
    )
    yield PLAY, line


def _treasures_owed(count: int) -> Message:
    return ngettext("{count} treasure owed", "{count} treasures owed", count)


def _complications_owed(count: int) -> Message:
    return ngettext("{count} complication owed", "{count} complications owed", count)


@frozen
class Openers(Part):
    template: ClassVar[str] = "cards-on-the-table/openers.html"
    new_scene: bool


@frozen
class Treasure(Part):
    """What is owed, and a way to hand it over."""

    template: ClassVar[str] = "cards-on-the-table/treasure.html"
    owed: int
    given: tuple[str, ...]
    can_draw: bool

    @property
    def heading(self) -> Message:
        return _treasures_owed(self.owed)

    @property
    def found(self) -> list[Text]:
        return phrases.found(self.given)


def _treasure(checks: GmView) -> Treasure:
    given = checks.session.given
    return Treasure(owed=checks.treasure, given=given, can_draw=bool(checks.treasure_list))


@frozen
class TreasureList(Part):
    template: ClassVar[str] = "cards-on-the-table/treasure_list.html"
    treasures: tuple[str, ...]


@frozen
class Complications(Part):
    template: ClassVar[str] = "cards-on-the-table/complications.html"
    owed: int
    kings: tuple[King, ...]

    @property
    def heading(self) -> Message:
        return _complications_owed(self.owed)

    @property
    def whose(self) -> dict[int, Message]:
        """The latest first."""
        return {place: _whose(king) for place, king in reversed(list(enumerate(self.kings)))}


def _whose(card: King | Earning) -> Message:
    return _("{name}: {roll}", name=card.name, roll=phrases.title(card.kind, card.label))


@frozen
class Record(Part):
    """What may be struck as a mistake."""

    template: ClassVar[str] = "cards-on-the-table/record.html"
    earned: tuple[Earning, ...]
    kings: tuple[King, ...]
    given: tuple[str, ...]

    @property
    def lists(self) -> dict[str, list[tuple[Text, Text]]]:
        return {
            "earned": [(card_name(each.card), _whose(each)) for each in self.earned],
            "kings": [(_("Complication"), _whose(king)) for king in self.kings],
            "given": [(_("Treasure"), what) for what in self.given],
        }


@frozen
class SoFar(Part):
    template: ClassVar[str] = "cards-on-the-table/so_far.html"
    session: Session
    scored: Cards
    settings: Settings

    @property
    def treasures(self) -> Message:
        return phrases.treasures(self.session.treasure)

    @property
    def pile(self) -> list[Face]:
        return [faces.face(card, self.settings) for card in self.scored]


@frozen
class Ending(Part):
    """The hours are asked for only where they pick the deck."""

    template: ClassVar[str] = "cards-on-the-table/ending.html"
    hours: float | None
    owing: bool


@frozen
class Override(Part):
    template: ClassVar[str] = "cards-on-the-table/override.html"
    piles: tuple[tuple[Message, tuple[Card | None, ...]], ...]
    real_pack: bool
    level: int
    experience: int
    treasure: int
    complications: int

    @property
    def places(self) -> list[tuple[Message, dict[Card, Message]]]:
        return [(name, {c: card_name(c) for c in pile if c}) for name, pile in self.piles if pile]


def _override(checks: GmView) -> Override:
    return Override(
        piles=(
            (_("On the table"), checks.table),
            (_("In your hand"), checks.hand),
            (_("Discarded"), checks.discard),
            (_("Scored"), checks.scored),
            (_("Resting"), checks.resting),
        ),
        real_pack=checks.settings.real_pack,
        level=checks.level,
        experience=checks.experience,
        treasure=checks.treasure,
        complications=checks.complications,
    )


def regions(scene: Scene) -> Regions:
    checks: GmView = scene.view.checks
    settings, opened = checks.settings, scene.opened
    yield TOOLS, Openers(new_scene="new_scene" in scene.offers)
    yield dialog("rewards", _("Session and rewards"))
    yield dialog("ending", _("End the session"))
    yield dialog("override", _("Override"), secret=True)
    if "rewards" in opened:
        yield "rewards", _treasure(checks)
        yield "rewards", TreasureList(checks.treasure_list)
        yield "rewards", Complications(owed=checks.complications, kings=checks.kings)
        if "strike_reward" in scene.offers:
            given = checks.session.given
            yield "rewards", Record(earned=checks.earned, kings=checks.kings, given=given)
        yield "rewards", SoFar(session=checks.session, scored=checks.scored, settings=settings)
    if "ending" in opened:
        if checks.treasure or checks.session.given:
            yield "ending", _treasure(checks)
        hours = None if settings.deck else settings.hours
        yield "ending", Ending(hours=hours, owing=bool(checks.treasure))
    if "override" in opened:
        yield "override", _override(checks)
