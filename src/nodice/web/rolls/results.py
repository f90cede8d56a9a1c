"""Dice that have been rolled: on the stage, and beside the box that they were typed in."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.messages import Text, _, listed, pgettext, sentences
from nodice.rules.base import GM
from nodice.rules.combat.events import Damaged
from nodice.rules.dice import RolledTerm
from nodice.rules.rolls.events import ContestDecided, DeathSaveCounted, DiceRolled, GroupJudged
from nodice.rules.rolls.sentences import adjustments, roll_name, verdict
from nodice.table import Logged
from nodice.text import figure
from nodice.web.controls import Plain
from nodice.web.parts import Part
from nodice.web.scene import Result, Scene

_SEQUELS = (ContestDecided, DeathSaveCounted, GroupJudged)


@dataclass(frozen=True, slots=True)
class Faces(Part):
    template: ClassVar[str] = "rolls/faces.html"
    terms: tuple[RolledTerm, ...]
    read_as: str = ""
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Roll(Part):
    """`sequels` say what came of it: a contest won, a group's result."""

    template: ClassVar[str] = "rolls/result.html"
    event: DiceRolled
    roller: Text
    sequels: tuple[Text, ...]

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
    def headline(self) -> Text | None:
        return verdict(self.event)

    @property
    def faces(self) -> Faces:
        """Typed dice are shown as they were read, and the game's own roll by its target."""
        event = self.event
        if not event.kind:
            return Faces(terms=event.terms, read_as=event.read_as or event.dice)
        return Faces(terms=event.terms, target=event.target)

    @property
    def remarks(self) -> str:
        return str(sentences(adjustments(self.event), *self.sequels)).strip()


@dataclass(frozen=True, slots=True)
class Line:
    name: Text
    total: int
    verdict: Text
    tone: str


@dataclass(frozen=True, slots=True)
class Rolls(Part):
    """Several at once, such as the saves against a fireball."""

    template: ClassVar[str] = "rolls/results.html"
    purpose: Text
    lines: tuple[Line, ...]
    sequels: tuple[Text, ...]


def result(scene: Scene, logged: Logged) -> Result:
    rolled = [(each, each.event) for each in scene.on_stage if isinstance(each.event, DiceRolled)]
    # Of a player's secret roll, the GM has both tellings: the fuller is the later.
    if _told_twice(rolled):
        rolled = rolled[-1:]
    sequels = tuple(each.words.text for each in scene.on_stage if isinstance(each.event, _SEQUELS))
    if len(rolled) == 1:
        each, event = rolled[0]
        body = Roll(event=event, roller=_roller(each, event), sequels=sequels)
        return Result(body, event.outcome or "")
    purposes = dict.fromkeys(roll_name(event.label, event.reason) for _each, event in rolled)
    lines = (
        Line(
            name=_roller(each, event),
            total=event.total,
            verdict=verdict(event) or "",
            tone=event.outcome or "",
        )
        for each, event in rolled
    )
    purpose = listed(filter(None, purposes), "comma")
    return Result(Rolls(purpose=purpose, lines=tuple(lines), sequels=sequels))


def wounds(scene: Scene, logged: Logged) -> Result:
    """What the party has suffered: one wound with its working, or several in short."""
    hurt = [each.event for each in scene.on_stage if isinstance(each.event, Damaged)]
    hurt = [each for each in hurt if each.party]
    if len(hurt) == 1:
        return Result(Plain(logged.words.headline or "", logged.words.text))
    told = (_("{name} takes {taken} damage.", name=each.name, taken=each.taken) for each in hurt)
    return Result(Plain(listed(each.name for each in hurt), sentences(*told)))


def _told_twice(rolled: list[tuple[Logged, DiceRolled]]) -> bool:
    seat = rolled[0][1].seat
    return seat != GM and [each.audience for each, _event in rolled] == [seat, GM]


def _roller(logged: Logged, event: DiceRolled) -> Text:
    return event.name or logged.names.seat(event.seat)
