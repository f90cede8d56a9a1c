"""Dice that have been rolled: on the stage, and beside the box that they were typed in."""

from collections.abc import Sequence
from typing import ClassVar

from nodice.messages import Text, _, listed, pgettext, sentences
from nodice.rules.base import GM
from nodice.rules.dice import RolledTerm
from nodice.rules.frozen import frozen
from nodice.rules.model.rolls import SUCCESSES, Outcome
from nodice.rules.rolls.events import ContestDecided, DeathSaveCounted, DiceRolled, GroupJudged
from nodice.rules.rolls.sentences import adjustments, roll_name, verdict
from nodice.table import Logged
from nodice.text import figure
from nodice.web import news
from nodice.web.news import News
from nodice.web.parts import Part
from nodice.web.scene import Result, Scene
from nodice.web.table.log import standing

_SEQUELS = (ContestDecided, DeathSaveCounted, GroupJudged)
_FEW = 4


@frozen
class DiceFaces(Part):
    template: ClassVar[str] = "rolls/faces.html"
    terms: tuple[RolledTerm, ...]
    read_as: str = ""
    target: int | None = None


@frozen
class RollResult(Part):
    """`sequels` say what came of it: a contest won, a group's result."""

    template: ClassVar[str] = "rolls/result.html"
    event: DiceRolled
    roller: Text
    headline: Text | None
    sequels: tuple[Text, ...]
    news: News

    @property
    def total(self) -> str:
        return figure(self.event.total)

    @property
    def about(self) -> tuple[Text, ...]:
        event = self.event
        purpose = roll_name(event.label, event.reason)
        secret = pgettext("roll", "secret") if event.secret else ""
        return tuple(filter(None, (self.roller, purpose, event.against, secret)))

    @property
    def faces(self) -> DiceFaces:
        """Typed dice are shown as they were read, and the game's own roll by its target."""
        event = self.event
        if not event.kind:
            return DiceFaces(terms=event.terms, read_as=event.read_as or event.dice)
        return DiceFaces(terms=event.terms, target=event.target)

    @property
    def remarks(self) -> str:
        return str(sentences(adjustments(self.event), *self.sequels)).strip()


@frozen
class Line:
    name: Text
    total: int | None
    verdict: Text
    outcome: Outcome | None

    @property
    def mark(self) -> str:
        return "" if self.outcome is None else "✓" if self.outcome in SUCCESSES else "✗"


@frozen
class RollResults(Part):
    """Several at once, with cards or with dice, such as the saves against a fireball."""

    template: ClassVar[str] = "rolls/results.html"
    purpose: Text
    lines: tuple[Line, ...]
    sequels: tuple[Text, ...]
    news: News

    @property
    def many(self) -> bool:
        return len(self.lines) > _FEW

    @property
    def named(self) -> bool:
        return len({str(line.name) for line in self.lines}) > 1


def result(scene: Scene, logged: Logged) -> Result:
    rolled = [(each, each.event) for each in scene.on_stage if isinstance(each.event, DiceRolled)]
    # Of a player's secret roll, the GM has both tellings: the fuller is the later.
    if _told_twice(rolled):
        rolled = rolled[-1:]
    sequels = [each for each in scene.on_stage if isinstance(each.event, _SEQUELS)]
    told, also = tuple([each.words.text for each in sequels]), news.of(scene.on_stage)
    if len(rolled) > 1:
        purposes = dict.fromkeys(roll_name(event.label, event.reason) for _each, event in rolled)
        lines = (Line(_roller(each, e), e.total, verdict(e) or "", e.outcome) for each, e in rolled)
        return Result(
            RollResults(listed(filter(None, purposes), "comma"), tuple(lines), told, also)
        )
    each, event = rolled[0]
    headline: Text | None = verdict(event)
    outcome = event.outcome
    for sequel in sequels:
        if isinstance(group := sequel.event, GroupJudged):
            fellows = [
                (_roller(other, other.event), other.event.outcome)
                for other in standing(scene.log, logged.version)
                if isinstance(other.event, DiceRolled)
                if (other.event.label, other.event.secret) == (event.label, event.secret)
            ]
            told = (counted(fellows[-group.rolls :]), sequel.words.text)
            if group.success is not None:
                headline, outcome = sequel.words.headline, "success" if group.success else "failure"
    return Result(RollResult(event, _roller(each, event), headline, told, also), outcome or "")


def counted(rolls: Sequence[tuple[Text, Outcome | None]]) -> Text:
    """How a group has fared, by name."""
    passed = [name for name, outcome in rolls if outcome in SUCCESSES]
    failed = [name for name, outcome in rolls if outcome not in SUCCESSES]
    return sentences(
        _("Succeeded: {names}.", names=listed(passed)) if passed else None,
        _("Failed: {names}.", names=listed(failed)) if failed else None,
    )


def _told_twice(rolled: list[tuple[Logged, DiceRolled]]) -> bool:
    seat = rolled[0][1].seat
    return seat != GM and [each.audience for each, _event in rolled] == [seat, GM]


def _roller(logged: Logged, event: DiceRolled) -> Text:
    return event.name or logged.names.seat(event.seat)
