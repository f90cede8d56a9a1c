"""The chips that fill in a roll, for a player and for the GM: shortcuts, and whom to aim at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import ClassVar, TypeAlias

from nodice.character import Shortcut
from nodice.i18n.formats import signed
from nodice.messages import Text, _
from nodice.rules.model.creatures import Armour
from nodice.rules.views.bodies import Body
from nodice.rules.views.initiative import GmEntry
from nodice.terms import shortcut_name
from nodice.web.fight import names
from nodice.web.fight.row import is_hidden
from nodice.web.parts import Part
from nodice.web.scene import Regions, Scene, apart

_KINDS = ("attack", "effect", "save", "check")
_MEMBERS_SHOWN = 20


def modifier_of(shortcut: Shortcut) -> str:
    """As it stands in the modifier's box: `+5`, `+5+1d4`."""
    dice = shortcut.bonus_dice or ""
    return signed(shortcut.modifier) + ("+" if dice[:1] not in ("", "+", "-") else "") + dice


@dataclass(frozen=True, slots=True)
class Chip:
    name: str
    title: Text
    kind: str
    modifier: str
    note: Text


@dataclass(frozen=True, slots=True)
class Kit(Part):
    """The shortcuts of one `owner`: a player's seat, or a kind of foe. Attacks come first."""

    template: ClassVar[str] = "cards-on-the-table/kit.html"
    owner: str
    shortcuts: tuple[Shortcut, ...]

    @property
    def chips(self) -> list[Chip]:
        # One with a `level` is rolled with other dice than the d20.
        d20 = [each for each in self.shortcuts if each.level is None]
        usable = sorted((e for e in d20 if e.kind in _KINDS), key=lambda e: _KINDS.index(e.kind))
        return list(map(_chip, usable))


def _chip(shortcut: Shortcut) -> Chip:
    modifier = modifier_of(shortcut)
    note: Text = modifier
    if shortcut.kind == "effect":
        note = "" if shortcut.dc is None else _("DC {dc}", dc=shortcut.dc)
    return Chip(
        name=shortcut.name,
        title=shortcut_name(shortcut.name),
        kind=shortcut.kind,
        modifier=modifier,
        note=note,
    )


@dataclass(frozen=True, slots=True)
class Victim:
    """A total of `hits` or more is known to hit, and one of `misses` or less to miss.

    An attack is made on one creature. An effect can also take a whole `group`. The one that
    `leads` makes its combatant's attacks: it is alone, or the first `of` its group.
    """

    id: str
    name: str
    hits: int | None
    misses: int | None
    ally: bool
    group: int = 0
    of: str = ""
    leads: bool = False

    @property
    def armour(self) -> Text:
        lowest, highest = None if self.misses is None else self.misses + 1, self.hits
        if lowest is None:
            return "" if highest is None else _("AC ≤ {highest}", highest=highest)
        if highest is None:
            return _("AC ≥ {lowest}", lowest=lowest)
        if lowest >= highest:
            return _("AC {ac}", ac=highest)
        return _("AC {lowest}–{highest}", lowest=lowest, highest=highest)


@dataclass(frozen=True, slots=True)
class Victims(Part):
    template: ClassVar[str] = "cards-on-the-table/victims.html"
    victims: tuple[Victim, ...]


# An entry's id, name, seat, known armour and members: all that a turn leaves as it is.
_Standing: TypeAlias = tuple[str, str, str | None, Armour, tuple[Body, ...]]


def for_the_party(scene: Scene) -> Regions:
    """On the GM's screen too, a player's roll goes by what the party sees and knows."""
    standing = [
        (e.id, e.name, e.seat, e.learnt if isinstance(e, GmEntry) else e.armour, e.members)
        for e in scene.view.initiative.order
        if not (e.defeated or is_hidden(e))
    ]
    yield apart(_of_the_party, standing)


def for_the_gm(scene: Scene) -> Regions:
    order = scene.view.initiative.order
    standing = [(e.id, e.name, e.seat, e.armour, e.members) for e in order if not e.defeated]
    yield apart(_of_the_gm, standing)


def _of_the_party(scene: Scene, standing: Sequence[_Standing]) -> Regions:
    yield "foes", _victims(standing, gm=False)


def _of_the_gm(scene: Scene, standing: Sequence[_Standing]) -> Regions:
    yield "victims", _victims(standing, gm=True)


def _victims(standing: Sequence[_Standing], *, gm: bool) -> Victims:
    """By name, so that no chip moves when the order does. The other side comes first."""
    by_name = sorted(standing, key=itemgetter(1))
    found = [victim for entry in by_name for victim in _of_entry(entry, gm=gm)]
    found.sort(key=lambda victim: (victim.ally, not victim.group, bool(victim.of)))
    return Victims(tuple(found))


def _of_entry(entry: _Standing, *, gm: bool) -> Iterator[Victim]:
    id, name, seat, known, bodies = entry
    members = [member for member in bodies if not member.defeated]
    victim = partial(Victim, hits=known.hits, misses=known.misses, ally=(seat is None) == gm)
    if not bodies:
        yield victim(id=id, name=name, leads=True)
    elif len(members) > 1:
        yield victim(id=id, name=names.of_group(name, bodies, len(members)), group=len(members))
    for member in members[:_MEMBERS_SHOWN]:
        yield victim(id=member.id, name=member.name, of=id, leads=member is members[0])
