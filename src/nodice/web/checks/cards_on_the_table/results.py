"""What the stage shows of a roll, a call and the end of a session."""

from typing import ClassVar

from nodice.cards import Card
from nodice.messages import Text, _, listed
from nodice.rules.base import GM
from nodice.rules.checks.cards_on_the_table import phrases
from nodice.rules.checks.cards_on_the_table.events import (
    DeathSavesTallied,
    LevelGained,
    Roll,
    RollCalled,
    SessionEnded,
)
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.view import GmView
from nodice.rules.combat.sentences import because_of
from nodice.rules.frozen import frozen
from nodice.rules.rolls.sentences import group_result
from nodice.table import Logged
from nodice.web import news
from nodice.web.card_art import Face
from nodice.web.checks.cards_on_the_table import faces
from nodice.web.news import News
from nodice.web.parts import Part
from nodice.web.rolls.results import Line, RollResults, counted
from nodice.web.scene import Result, Scene
from nodice.web.table.log import standing


def _caption(rolls: list[Roll], who: Text) -> list[Text]:
    roll = rolls[-1]
    kinds = dict.fromkeys((each.kind, each.label, each.owed) for each in rolls)
    what: Text = listed((phrases.title(*each) for each in kinds), "comma")
    if roll.contest and not roll.label:
        what = _("Contest")
    if roll.victim:
        what = _("{attack} on {victim}", attack=what, victim=roll.victim)
    mode = [] if roll.mode == "normal" else [phrases.MODES[roll.mode]]
    return [who, what, *mode, *([_("secret")] if roll.secret else [])]


@frozen
class OneRoll(Part):
    """In a contest, the GM's side is `opposed`. `sequels` say what else came of the roll."""

    template: ClassVar[str] = "cards-on-the-table/one_roll.html"
    roll: Roll
    opposed: Roll | None
    who: Text
    headline: Text
    sequels: tuple[Text, ...]
    news: News
    settings: Settings

    @property
    def sides(self) -> list[tuple[Text, list[tuple[Card, Face, bool]]]]:
        """Whose cards they are, and for each whether it counts."""
        rolls = [(self.who, self.roll)]
        rolls += [(self.opposed.name or _("GM"), self.opposed)] if self.opposed else []
        return [
            (who, [(card, faces.face(card, self.settings), card == r.used) for card in r.cards])
            for who, r in rolls
        ]

    @property
    def caption(self) -> list[Text]:
        return _caption([self.roll], self.who)

    @property
    def working(self) -> Text:
        worked = phrases.working(self.roll)
        return "" if worked == str(self.roll.natural) else worked

    @property
    def effects(self) -> Text:
        return because_of(self.roll.effects) or ""


def _who(logged: Logged, roll: Roll) -> Text:
    return roll.name or (_("GM") if roll.seat == GM else logged.names.seat(roll.seat))


def _several(scene: Scene, logged: Logged, rolls: list[Roll]) -> RollResults:
    last = rolls[-1]
    lines = (
        Line(
            name=_who(logged, roll),
            total=roll.natural if roll.total is None else roll.total,
            verdict=phrases.verdict(roll) or "",
            outcome=roll.outcome,
        )
        for roll in rolls
    )
    alone = len({roll.name for roll in rolls}) == 1
    caption = _caption(rolls, _who(logged, last) if alone else _("GM"))
    effects = because_of(list(dict.fromkeys(name for roll in rolls for name in roll.effects)))
    told = (group_result(last.group).text if last.group else None, effects)
    return RollResults(
        purpose=listed(caption, "comma"),
        lines=tuple(lines),
        sequels=tuple(filter(None, told)),
        news=news.of(scene.on_stage),
    )


def of_roll(scene: Scene, logged: Logged) -> Result:
    *earlier, roll = [each.event for each in scene.on_stage if isinstance(each.event, Roll)]
    if earlier and roll.seat == GM:
        return Result(_several(scene, logged, [*earlier, roll]))
    headline, outcome = logged.words.headline, roll.outcome
    told = [
        e.words.text for e in scene.on_stage if isinstance(e.event, LevelGained | DeathSavesTallied)
    ]
    told += filter(None, [phrases.where_to(roll)])
    if roll.group:
        fellows = [
            (_who(each, each.event), each.event.outcome)
            for each in standing(scene.log, logged.version)
            if isinstance(each.event, Roll) and each.event.seat != GM
            if (each.event.kind, each.event.label) == (roll.kind, roll.label)
        ]
        told.append(counted(fellows[-roll.group.rolled :]))
        if roll.group.outcome:
            headline, outcome = group_result(roll.group).headline, roll.group.outcome
    shown = OneRoll(
        roll=roll,
        opposed=earlier[0] if earlier else None,
        who=_who(logged, roll),
        headline=headline or "",
        sequels=tuple(told),
        news=news.of(scene.on_stage),
        settings=scene.view.checks.settings,
    )
    return Result(shown, tone=outcome or "")


@frozen
class Called(Part):
    """The GM sees the cards that they have `committed` to a contest."""

    template: ClassVar[str] = "cards-on-the-table/called.html"
    call: RollCalled
    players: Text
    committed: tuple[Face, ...]

    @property
    def headline(self) -> Text:
        title = phrases.title(self.call.kind, self.call.label)
        if not self.call.contest:
            return title
        return _("Contest: {roll}", roll=title) if self.call.label else _("Contest")

    @property
    def details(self) -> list[Text]:
        call = self.call
        target = None if call.target is None else _("Target {target}", target=call.target)
        face_down = _("The GM's card is face down") if call.contest else None
        mode = None if call.mode == "normal" else phrases.MODES[call.mode]
        return [detail for detail in (target, face_down, mode) if detail]


def of_call(scene: Scene, logged: Logged) -> Result:
    call = logged.event
    assert isinstance(call, RollCalled)
    checks = scene.view.checks
    cards = checks.committed if call.contest and isinstance(checks, GmView) else ()
    committed = tuple([faces.face(card, checks.settings) for card in cards])
    return Result(Called(call, listed(map(logged.names.seat, call.players)), committed))


@frozen
class Ended(Part):
    template: ClassVar[str] = "cards-on-the-table/ended.html"
    ended: SessionEnded
    headline: Text

    @property
    def found(self) -> list[Text]:
        return phrases.found(self.ended.session.given)


def of_session(scene: Scene, logged: Logged) -> Result:
    assert isinstance(logged.event, SessionEnded)
    return Result(Ended(ended=logged.event, headline=logged.words.headline or ""))
