"""A creature's rolls, each one tap: weapons and whom to use them on, skills, and a bare roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar

from nodice.character import Shortcut
from nodice.i18n.formats import signed
from nodice.messages import Text
from nodice.rules.base import GM
from nodice.rules.games.savage_worlds.dice_rules import TRAIT_DICE
from nodice.rules.rolls.sentences import roll_name
from nodice.rules.views.initiative import Entry
from nodice.table import TableView
from nodice.web.fight import names
from nodice.web.fight.row import is_hidden
from nodice.web.parts import Part
from nodice.web.roster.rolls import trait
from nodice.web.scene import PLAY, SIDE, Regions, Scene

_MOST_FOES = 40


@dataclass(frozen=True, slots=True)
class Chip:
    """`figure` is a level or a modifier."""

    value: str
    name: Text
    figure: Text = ""
    chosen: bool = False
    secret: bool = False
    effect: bool = False


@dataclass(frozen=True, slots=True)
class Pad(Part):
    """`rollers` are the standing members of a group, of whom one makes the roll."""

    template: ClassVar[str] = "rolls/pad.html"
    style: str
    gm: bool
    creature: str | None
    name: str | None
    rollers: tuple[Chip, ...]
    shortcuts: tuple[Shortcut, ...]
    weapon: str | None
    foes: tuple[Chip, ...]
    reach: tuple[Chip, ...]
    """Those whom an effect can take in."""
    first: bool
    """It is the roller's turn, or there is no fight."""
    off_turn: bool
    in_dialog: bool

    @property
    def weapons(self) -> tuple[Chip, ...]:
        """With nobody to aim at, an attack is rolled like a skill."""
        usable = [
            each
            for each in self.shortcuts
            if (each.kind == "attack" and self.foes) or (each.kind == "effect" and self.reach)
        ]
        first = min(usable, key=lambda each: (each.name != self.weapon, each.kind), default=None)
        return tuple(self._chip(each, chosen=each is first) for each in usable)

    @property
    def skills(self) -> tuple[Chip, ...]:
        kinds = ("check", "save") if self.foes else ("attack", "check", "save")
        usable = (each for each in self.shortcuts if each.kind in kinds)
        return tuple(map(self._chip, sorted(usable, key=lambda each: each.kind == "attack")))

    @property
    def can_attack(self) -> bool:
        """A trait roll needs a die, which only a shortcut can give to an attack."""
        return bool(self.foes) and (self.style != "trait" or bool(self.weapons))

    @property
    def trait_dice(self) -> tuple[int, ...]:
        return TRAIT_DICE

    def _chip(self, shortcut: Shortcut, chosen: bool = False) -> Chip:
        return Chip(
            value=shortcut.name,
            name=roll_name(shortcut.name),
            figure=figure(shortcut, self.style),
            chosen=chosen,
            effect=shortcut.kind == "effect",
        )


@dataclass(frozen=True, slots=True)
class Panel(Part):
    """Beside a system of checks, which has the felt to itself."""

    template: ClassVar[str] = "rolls/panel.html"


def figure(shortcut: Shortcut, style: str) -> Text:
    if shortcut.kind == "effect":
        return ""
    if shortcut.level is None:
        return signed(shortcut.modifier)
    if style == "trait" and shortcut.level in TRAIT_DICE:
        return trait(shortcut.level, signed(shortcut.modifier) if shortcut.modifier else "")
    return str(shortcut.level + shortcut.modifier)


def place_of(view: TableView) -> str:
    return "rolls" if view.checks else PLAY


def regions(scene: Scene) -> Regions:
    view, style = scene.view, scene.view.rolls.style
    if not style or "dice" not in view.uses:
        return
    if view.checks:
        yield SIDE, Panel()
    current = next((e for e in view.initiative.order if e.id == view.initiative.current), None)
    on_turn = current if current and (current.seat or GM) == scene.seat else None
    if not _is_down(scene, on_turn):
        shortcuts, aim = view.creatures.at_hand + view.rolls.attributes, view.creatures.aim
        yield (
            place_of(view),
            pad_of(scene, style, on_turn, shortcuts, aim.shortcut if aim else None),
        )


def _is_down(scene: Scene, on_turn: Entry | None) -> bool:
    """A player's character who is out of action has no rolls but those that are asked of it."""
    own = next((hero for hero in scene.view.creatures.party if hero.seat == scene.seat), None)
    acting = on_turn or own
    return bool(own and acting and acting.health in ("dying", "stable", "dead"))


def pad_of(
    scene: Scene,
    style: str,
    entry: Entry | None,
    shortcuts: tuple[Shortcut, ...],
    weapon: str | None,
    *,
    in_dialog: bool = False,
) -> Pad:
    fighting = bool(entry) or not scene.gm
    party = bool(entry.seat) if entry else not scene.gm
    effects = any(each.kind == "effect" for each in shortcuts)
    members = entry.members if entry else ()
    return Pad(
        style=style,
        gm=scene.gm,
        creature=entry.id if entry else None,
        name=entry.name if entry and (scene.gm or entry.name != scene.names[scene.seat]) else None,
        rollers=tuple(Chip(each.id, each.name) for each in members if not each.defeated),
        shortcuts=shortcuts,
        weapon=weapon,
        foes=tuple(islice(_foes(scene, party), _MOST_FOES)) if fighting else (),
        reach=tuple(islice(_reach(scene, party), _MOST_FOES)) if effects else (),
        first=bool(entry) or not scene.view.initiative.order,
        off_turn=not entry and scene.view.initiative.round > 0,
        in_dialog=in_dialog,
    )


def _foes(scene: Scene, party: bool) -> Iterator[Chip]:
    """The other side from the roller, who is of the `party` or not."""
    aim = scene.view.creatures.aim
    for entry in scene.view.initiative.order:
        if bool(entry.seat) == party or entry.away:
            continue
        for body in entry.members or (entry,):
            if not body.defeated:
                chosen = bool(aim and aim.against == body.id)
                yield Chip(body.id, body.name, chosen=chosen, secret=is_hidden(entry))


def _reach(scene: Scene, party: bool) -> Iterator[Chip]:
    """The other side before one's own, and whole groups before their members one by one."""
    standing = [each for each in scene.view.initiative.order if not each.defeated]
    standing.sort(key=lambda each: bool(each.seat) == party)
    for entry in standing:
        yield Chip(entry.id, names.title(entry), secret=is_hidden(entry))
    for entry in standing:
        for member in entry.members:
            if not member.defeated:
                yield Chip(member.id, member.name, secret=is_hidden(entry))
