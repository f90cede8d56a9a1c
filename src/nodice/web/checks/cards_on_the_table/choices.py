"""The chips that fill in a roll, for a player and for the GM: shortcuts, and whom to aim at."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from nodice.character import Shortcut
from nodice.i18n.formats import signed
from nodice.messages import Text, _
from nodice.rules.initiative.view import Entry, GmEntry
from nodice.terms import shortcut_name
from nodice.web.parts import Part
from nodice.web.scene import Scene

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
        return [_chip(each) for each in sorted(d20, key=lambda each: _KINDS.index(each.kind))]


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

    An attack is made on one creature. An effect can also take a whole `group`.
    """

    id: str
    name: str
    hits: int | None
    misses: int | None
    ally: bool
    group: int = 0
    of: str = ""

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


def for_the_party(scene: Scene) -> Victims:
    """On the GM's screen too, a player's roll goes by what the party sees and knows."""
    seen = [e for e in scene.view.initiative.order if not (isinstance(e, GmEntry) and e.hidden)]
    return _victims(seen, gm=False)


def for_the_gm(scene: Scene) -> Victims:
    return _victims(scene.view.initiative.order, gm=True)


def _victims(order: Iterable[Entry], *, gm: bool) -> Victims:
    """By name, so that no chip moves when the order does. The other side comes first."""
    standing = sorted((each for each in order if not each.defeated), key=lambda each: each.name)
    found = [victim for entry in standing for victim in _of_entry(entry, gm=gm)]
    return Victims(
        tuple(sorted(found, key=lambda victim: (victim.ally, not victim.group, bool(victim.of))))
    )


def _of_entry(entry: Entry, *, gm: bool) -> Iterator[Victim]:
    known = entry.learnt if isinstance(entry, GmEntry) and not gm else entry.armour
    members = [member for member in entry.members if not member.defeated]

    def victim(id: str, name: str, *, group: int = 0, of: str = "") -> Victim:
        ally = (entry.seat is None) == gm
        return Victim(
            id=id, name=name, hits=known.hits, misses=known.misses, ally=ally, group=group, of=of
        )

    if len(members) != 1:
        yield victim(entry.id, entry.name, group=len(members))
    for member in members[:_MEMBERS_SHOWN]:
        yield victim(member.id, member.name, of=entry.id)
