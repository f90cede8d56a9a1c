"""One line of the order, or of the party outside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from nodice.cards import Card
from nodice.messages import Text, _
from nodice.odds.formatting import percent
from nodice.odds.live import first_chances
from nodice.rules.creatures.bodies import Body
from nodice.rules.creatures.sentences import condition_name
from nodice.rules.creatures.view import Hero
from nodice.rules.initiative.view import Entry, GmEntry, PartyEntry
from nodice.web.fight import wounds
from nodice.web.fight.wounds import Tag
from nodice.web.parts import Part
from nodice.web.roster import numbers
from nodice.web.scene import Scene

# What cannot wait for a dialog to be opened.
_AT_HAND = ("act_now", "keep_card")
_AT_A_PLAYERS_HAND = (*_AT_HAND, "hold", "redraw")
_OTHER_CARDS = 4


@dataclass(frozen=True, slots=True)
class Member:
    """One of a group. `differences` are what the group's own line does not say of it."""

    id: str
    name: str
    number: str
    hit_points: str
    defeated: bool
    wounds: str
    differences: list[Tag]
    conditions: dict[str, Text]


@dataclass(frozen=True, slots=True)
class Setting:
    """What all rows have in common. `facts` are the numbers that the GM wants at a glance."""

    gm: bool
    begun: bool
    awaits_cards: bool
    deals_cards: bool
    facts: tuple[str, ...]


def _conditions(*bodies: Body) -> dict[str, Text]:
    return {name: condition_name(name) for body in bodies for name in body.conditions}


@dataclass(frozen=True, slots=True)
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

    @property
    def hidden(self) -> bool:
        return isinstance(self.entry, GmEntry) and self.entry.hidden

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
        facts = [
            each.fact for each in numbers.known(entry, self.setting.facts) if each.name != "speed"
        ]
        if "speed" in self.setting.facts:
            speed = _("Speed {speed}", speed=float(entry.speed))
            assumed = _("Speed {speed} (assumed)", speed=float(entry.speed))
            facts.append(assumed if entry.speed_assumed else speed)
        if self.first is not None:
            facts.append(_("{chance} first", chance=percent(self.first, places=0)))
        return facts

    @property
    def other_cards(self) -> list[Card]:
        cards = list(self.entry.cards)
        if self.entry.best in cards:
            cards.remove(self.entry.best or "")
        return cards

    @property
    def shown_cards(self) -> list[Card]:
        return self.other_cards[:_OTHER_CARDS]

    @property
    def members(self) -> list[Member]:
        """Those who only watch a group are shown the members that something has happened to."""
        entry = self.entry
        members = [] if entry.defeated else [self._member(each) for each in entry.members]
        return members if self.pickable else [each for each in members if each.differences]

    def _member(self, body: Body) -> Member:
        shared = [wounds.condition(self.entry, name) for name in self.entry.conditions]
        tags = wounds.tags(body, secret=not self.entry.seat)
        return Member(
            id=body.id,
            name=body.name,
            number=body.name.rpartition(" ")[2],
            hit_points=wounds.bare_hit_points(body),
            defeated=body.defeated,
            wounds=body.wounds or "",
            differences=[tag for tag in tags if tag.words not in shared],
            conditions=_conditions(body),
        )


@dataclass(frozen=True, slots=True)
class HeroRow(wounds.Own):
    template: ClassVar[str] = "fight/hero.html"
    pickable: bool

    @property
    def conditions(self) -> dict[str, Text]:
        return _conditions(self.body)


def _picks(scene: Scene, seat: str | None) -> bool:
    """Players reach their own, and where they apply damage themselves they heal each other."""
    if scene.gm or seat is None or scene.watching:
        return scene.gm
    return seat == scene.seat or scene.view.creatures.switches.players_apply_damage


def offered(scene: Scene, action: str) -> tuple[str, ...]:
    """The combatants for whom this seat may take an action."""
    return getattr(scene.offers.get(action), "combatants", ())


def order(scene: Scene) -> dict[str, Part]:
    view, fight, gm = scene.view, scene.view.initiative, scene.gm
    setting = Setting(
        gm=gm,
        begun=fight.round > 0,
        awaits_cards=fight.round > 0 or fight.gathering,
        deals_cards=fight.method != "static",
        facts=tuple([name for name in numbers.in_use(view) if name in ("ac", "dr", "speed")]),
    )
    may: dict[str, tuple[str, ...]] = {}
    for action in _AT_HAND if gm else _AT_A_PLAYERS_HAND:
        may |= {id: (*may.get(id, ()), action) for id in offered(scene, action)}
    first = (first_chances(fight) if gm and view.live_odds else None) or {}
    return {
        entry.id: Row(
            entry=entry,
            setting=setting,
            current=entry.id == fight.current,
            pickable=isinstance(entry, PartyEntry) and _picks(scene, entry.seat),
            has_tools=gm or entry.seat == scene.seat,
            may=may.get(entry.id, ()),
            first=first.get(entry.id),
        )
        for entry in fight.order
    }


def _has_news(hero: Hero) -> bool:
    return hero.max_hp is not None or bool(hero.damage_taken or hero.temp_hp or hero.conditions)


def party(scene: Scene) -> dict[str, Part]:
    """The players' characters who are not in the order, as far as there is anything to keep."""
    return {
        hero.seat: HeroRow(body=hero, pickable=_picks(scene, hero.seat))
        for hero in scene.view.creatures.party
        if not hero.listed and _has_news(hero)
    }


def own(scene: Scene) -> wounds.Own | None:
    heroes = (hero for hero in scene.view.creatures.party if hero.seat == scene.seat)
    return next((wounds.Own(hero) for hero in heroes if _has_news(hero)), None)
