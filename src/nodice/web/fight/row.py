"""One line of the order, or of the party outside it."""

from collections.abc import Iterator
from typing import ClassVar

from nodice.cards import Card
from nodice.messages import Text, _
from nodice.odds.formatting import percent
from nodice.rules.combat.sentences import condition_name
from nodice.rules.frozen import frozen
from nodice.rules.views.bodies import Body
from nodice.rules.views.initiative import Entry, GmEntry
from nodice.web.fight import names, wounds
from nodice.web.fight.wounds import Tag
from nodice.web.parts import Part
from nodice.web.roster import numbers


@frozen
class MemberChip:
    """One of a group. `differences` are what the group's own line does not say of it."""

    id: str
    name: str
    number: str
    hit_points: str
    defeated: bool
    acted: bool
    dying: bool
    wounds: str
    differences: list[Tag]
    conditions: dict[str, Text]


@frozen
class Setting:
    """What all rows have in common. `facts` are the numbers that the GM wants at a glance."""

    begun: bool
    awaits_cards: bool
    deals_cards: bool
    facts: tuple[str, ...]


def is_hidden(entry: Entry) -> bool:
    """Only the GM's view has such an entry."""
    return isinstance(entry, GmEntry) and entry.hidden


def other_cards(entry: Entry) -> tuple[Card, ...]:
    cards = list(entry.cards)
    if entry.best and entry.best in cards:
        cards.remove(entry.best)
    return tuple(cards)


def _conditions(*bodies: Body) -> dict[str, Text]:
    return {name: condition_name(name) for body in bodies for name in body.conditions}


@frozen
class Row(Part):
    """`pickable` for damage, healing or a condition. `may` lists the actions at hand."""

    template: ClassVar[str] = "fight/row.html"
    entry: Entry
    setting: Setting
    current: bool = False
    pickable: bool = False
    has_tools: bool = False
    may: tuple[str, ...] = ()
    first: float | None = None
    acted: tuple[str, ...] = ()
    """Those of its members who have had their part of its turn."""
    player: str = ""
    """Who plays it, unless that is its own name."""

    @property
    def title(self) -> str:
        return names.title(self.entry)

    @property
    def hidden(self) -> bool:
        return is_hidden(self.entry)

    @property
    def hit_points(self) -> Text | None:
        return None if self.entry.members else wounds.hit_points(self.entry)

    @property
    def conditions(self) -> dict[str, Text]:
        return _conditions(self.entry, *self.entry.members)

    @property
    def tags(self) -> list[Tag]:
        entry = self.entry
        if entry.members and not entry.defeated:
            state = [Tag(wounds.condition(entry, name), "ruling") for name in entry.conditions]
        else:
            state = list(wounds.tags(entry, secret=not entry.seat))
        return [*self._of_the_turn(), *state]

    def _of_the_turn(self) -> Iterator[Tag]:
        entry = self.entry
        if self.hidden:
            yield Tag(_("Hidden"))
        if entry.away:
            yield Tag(_("away"))
        elif self.setting.awaits_cards and not entry.dealt and not entry.defeated:
            yield Tag(_("Needs a card"))
        if isinstance(entry, GmEntry) and entry.wild_card and "wild_card" in self.setting.facts:
            yield Tag(numbers.LABELS["wild_card"], "secret")
        if entry.holding:
            yield Tag(_("Holding"))
        if entry.fate:
            yield Tag(_("Fate point"), "switch")
        if entry.bonus:
            yield Tag(f"+{entry.bonus}", "switch")

    @property
    def facts(self) -> list[Text]:
        entry = self.entry
        if not isinstance(entry, GmEntry) or entry.defeated:
            return []
        known = numbers.known(entry, self.setting.facts)
        facts = [each.fact for each in known if each.name != "speed" and not each.is_tick]
        if "speed" in self.setting.facts:
            speed = _("Speed {speed}", speed=float(entry.speed))
            assumed = _("Speed {speed}?", speed=float(entry.speed))
            facts.append(assumed if entry.speed_assumed else speed)
        if self.first is not None:
            facts.append(_("{chance} first", chance=percent(self.first, places=0)))
        return facts

    @property
    def other_cards(self) -> tuple[Card, ...]:
        return other_cards(self.entry)

    @property
    def members(self) -> list[MemberChip]:
        """Those who only watch a group are shown the members that something has happened to."""
        entry = self.entry
        members = [] if entry.defeated else [self._member(each) for each in entry.members]
        return members if self.pickable else [each for each in members if each.differences]

    def _member(self, body: Body) -> MemberChip:
        shared = [wounds.condition(self.entry, name) for name in self.entry.conditions]
        tags = wounds.tags(body, secret=not self.entry.seat)
        return MemberChip(
            id=body.id,
            name=body.name,
            number=names.number(body),
            hit_points=wounds.bare_hit_points(body),
            defeated=body.defeated,
            acted=body.id in self.acted,
            dying=body.health == "dying",
            wounds=body.wounds or "",
            differences=[tag for tag in tags if tag.words not in shared],
            conditions=_conditions(body),
        )


@frozen
class HeroRow(wounds.Own):
    template: ClassVar[str] = "fight/hero.html"
    pickable: bool

    @property
    def conditions(self) -> dict[str, Text]:
        return _conditions(self.body)
