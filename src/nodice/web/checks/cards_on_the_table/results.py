"""What the stage shows of a roll, a call and the end of a session."""

from dataclasses import dataclass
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
from nodice.rules.model.rolls import SUCCESSES
from nodice.rules.rolls.sentences import group_result
from nodice.table import Logged
from nodice.web.card_art import Face
from nodice.web.checks.cards_on_the_table import faces
from nodice.web.parts import Part
from nodice.web.scene import Result, Scene

_FEW = 4


def _caption(roll: Roll, who: Text) -> list[Text]:
    what = phrases.title(roll.kind, roll.label, roll.owed)
    if roll.contest and not roll.label:
        what = _("Contest")
    if roll.victim:
        what = _("{attack} on {victim}", attack=what, victim=roll.victim)
    mode = [] if roll.mode == "normal" else [phrases.MODES[roll.mode]]
    return [who, what, *mode, *([_("secret")] if roll.secret else [])]


@dataclass(frozen=True, slots=True)
class OneRoll(Part):
    """In a contest, the GM's side is `opposed`. `news` is what else came of the roll."""

    template: ClassVar[str] = "cards-on-the-table/one_roll.html"
    roll: Roll
    opposed: Roll | None
    who: Text
    headline: Text
    news: tuple[Text, ...]
    settings: Settings

    @property
    def cards(self) -> list[tuple[Card, Face, bool]]:
        """Each with whether it counts."""
        sides = [side for side in (self.roll, self.opposed) if side]
        return [(c, faces.face(c, self.settings), c == s.used) for s in sides for c in s.cards]

    @property
    def caption(self) -> list[Text]:
        return _caption(self.roll, self.who)

    @property
    def working(self) -> Text:
        worked = phrases.working(self.roll)
        return "" if worked == str(self.roll.natural) else worked


@dataclass(frozen=True, slots=True)
class Line:
    card: Card
    face: Face
    name: str
    number: int | None
    outcome: str
    mark: str
    verdict: Text


@dataclass(frozen=True, slots=True)
class ManyRolls(Part):
    template: ClassVar[str] = "cards-on-the-table/many_rolls.html"
    rolls: tuple[Roll, ...]
    settings: Settings

    @property
    def caption(self) -> list[Text]:
        last = self.rolls[-1]
        counted = [group_result(last.group).text] if last.group else []
        return [*_caption(last, _("GM")), *counted][1 if counted else 0 :]

    @property
    def many(self) -> bool:
        return len(self.rolls) > _FEW

    @property
    def lines(self) -> list[Line]:
        named = len({roll.name for roll in self.rolls}) > 1
        return [
            Line(
                card=roll.used,
                face=faces.face(roll.used, self.settings),
                name=roll.name if named else "",
                number=roll.natural if roll.total is None else roll.total,
                outcome=roll.outcome or "",
                mark="" if roll.outcome is None else "✓" if roll.outcome in SUCCESSES else "✗",
                verdict=phrases.verdict(roll) or "",
            )
            for roll in self.rolls
        ]


def of_roll(scene: Scene, logged: Logged) -> Result:
    settings: Settings = scene.view.checks.settings
    *earlier, roll = [each.event for each in scene.on_stage if isinstance(each.event, Roll)]
    if earlier and roll.seat == GM:
        return Result(ManyRolls(rolls=(*earlier, roll), settings=settings))
    news = [
        e.words.text for e in scene.on_stage if isinstance(e.event, LevelGained | DeathSavesTallied)
    ]
    if roll.group:
        news.append(group_result(roll.group).text)
    shown = OneRoll(
        roll=roll,
        opposed=earlier[0] if earlier else None,
        who=roll.name or (_("GM") if roll.seat == GM else logged.names.seat(roll.seat)),
        headline=logged.words.headline or "",
        news=tuple(news),
        settings=settings,
    )
    return Result(shown, tone=roll.outcome or "")


@dataclass(frozen=True, slots=True)
class Called(Part):
    template: ClassVar[str] = "cards-on-the-table/called.html"
    call: RollCalled
    players: Text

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
    return Result(Called(call=call, players=listed(map(logged.names.seat, call.players))))


@dataclass(frozen=True, slots=True)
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
