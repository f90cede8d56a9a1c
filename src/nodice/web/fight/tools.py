"""All else that can be done with one combatant. It is drawn when its dialog is opened."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from nodice import monsters
from nodice.character import Edge
from nodice.messages import Text, _, listed
from nodice.rules.base import GM
from nodice.rules.combat.sentences import condition_name
from nodice.rules.frozen import frozen
from nodice.rules.rolls.rerolls import FateOffer
from nodice.rules.views.bodies import Body, CountedBody
from nodice.rules.views.creatures import Stock
from nodice.rules.views.initiative import Entry, GmEntry
from nodice.web.controls import Button
from nodice.web.fight import names
from nodice.web.fight.row import is_hidden
from nodice.web.fight.rows import offered
from nodice.web.parts import Fixed, Part
from nodice.web.roster import numbers
from nodice.web.roster.numbers import Number
from nodice.web.scene import Scene

EDGES: dict[Edge, Text] = {
    "level_headed": _("Level Headed"),
    "improved_level_headed": _("Improved Level Headed"),
    "quick": _("Quick"),
    "hesitant": _("Hesitant"),
}


@frozen
class Edges(Part):
    template: ClassVar[str] = "fight/edges.html"
    held: tuple[Edge, ...]

    @property
    def edges(self) -> dict[Edge, Text]:
        return EDGES


@frozen
class Tools(Part):
    """The dialog stays open after one of `moves`, and closes after one of `buttons`."""

    template: ClassVar[str] = "fight/tools.html"
    entry: Entry
    moves: tuple[Button, ...]
    buttons: tuple[Button, ...]
    sets_total: bool
    names_card: bool

    @property
    def title(self) -> str:
        return names.title(self.entry)

    @property
    def gm(self) -> bool:
        return isinstance(self.entry, GmEntry)

    @property
    def notes(self) -> tuple[str, ...]:
        name = self.entry.monster if isinstance(self.entry, GmEntry) else None
        monster = monsters.find(name) if name else None
        return monster.notes if monster else ()


@frozen
class Edit(Part):
    template: ClassVar[str] = "fight/edit.html"
    entry: GmEntry
    in_use: tuple[str, ...]
    game: str
    edges: Edges | None
    players: tuple[tuple[str, str], ...]

    @property
    def seats(self) -> dict[str, Text]:
        return {GM: _("The GM"), **dict(self.players)}

    @property
    def numbers(self) -> list[Number]:
        entry = self.entry
        full = {"fp": entry.max_fp, "speed": None if entry.speed_assumed else entry.speed}
        shown = ("count", *(name for name in self.in_use if name != "hp"))
        boxes = [Number(name, full.get(name, getattr(entry, name))) for name in shown]
        return boxes + numbers.own(self.game, entry)


@frozen
class HitPoints(Part):
    """`current` has the id, name and hit points of each who stands. The GM sets the maximum."""

    template: ClassVar[str] = "fight/hit_points.html"
    current: tuple[tuple[str, str, int], ...]
    maximum: int | str | None
    gm: bool
    combatant: str


@frozen
class Abilities(Part):
    """What a creature has left to spend, and what is special about it."""

    template: ClassVar[str] = "fight/abilities.html"
    stock: Stock
    members: tuple[tuple[str, str], ...]
    condition_immunities: tuple[str, ...]

    @property
    def immune_to(self) -> Text:
        return listed(map(condition_name, self.condition_immunities), "comma")


@frozen
class Pace(Part):
    """What decides a player's place. With no `combatant`, they enter the fight with it."""

    template: ClassVar[str] = "fight/pace.html"
    combatant: str | None
    numbers: tuple[Number, ...]
    edges: Edges | None


def pace(scene: Scene, combatant: str | None) -> Pace:
    own, needs = scene.view.creatures.pace, scene.view.initiative.needs
    assert own
    values = {name: getattr(own, name) for name in numbers.in_use(scene.view) if name in needs}
    if own.speed_assumed and "speed" in values:
        values["speed"] = None
    return Pace(
        combatant=combatant,
        numbers=tuple([Number(name, value) for name, value in values.items()]),
        edges=Edges(own.edges) if "edges" in needs else None,
    )


def lacking_speed(scene: Scene) -> str | None:
    """A player's own combatant, if it has been dealt in at a speed that is only assumed."""
    view = scene.view
    if not (view.creatures.pace and view.creatures.pace.speed_assumed):
        return None
    own = (hero.id for hero in view.creatures.party if hero.id in offered(scene, "set_pace"))
    return next(own, None) if "speed" in view.initiative.needs else None


def of(scene: Scene, id: str) -> dict[str, Part]:
    view = scene.view
    entry = next((each for each in view.initiative.order if each.id == id), None)
    if entry is None:
        return {"gone": Fixed("fight/gone.html")}
    if not (scene.gm or entry.seat == scene.seat):
        return {}
    tools = Tools(
        entry=entry,
        moves=tuple(_moves(scene, entry)) if scene.gm else (),
        buttons=tuple(_buttons(scene, entry)),
        names_card=id in offered(scene, "name_card"),
        sets_total=id in offered(scene, "set_total"),
    )
    parts: dict[str, Part] = {"tools": tools}
    standing = [each for each in entry.members or [entry] if each.health != "dead"]
    if isinstance(entry, CountedBody) and "hp" in numbers.in_use(view):
        parts["hit points"] = _hit_points(entry, standing)
    immunities = entry.condition_immunities if isinstance(entry, GmEntry) else ()
    members = tuple([(each.id, each.name) for each in standing])
    parts["abilities"] = Abilities(view.creatures.stocks.get(id, Stock()), members, immunities)
    if isinstance(entry, GmEntry):
        parts["edit"] = Edit(
            entry=entry,
            in_use=numbers.in_use(view),
            game=view.game,
            edges=Edges(entry.edges) if "edges" in view.initiative.needs else None,
            players=tuple(scene.names.items()),
        )
    elif any(hero.id == id for hero in view.creatures.party):
        parts["pace"] = pace(scene, id)
    return parts


def _hit_points(entry: CountedBody, standing: Sequence[Body]) -> HitPoints:
    counted = (each for each in standing if isinstance(each, CountedBody) and each.max_hp)
    return HitPoints(
        current=tuple([(each.id, each.name, each.hp or 0) for each in counted]),
        maximum=(entry.hp_dice if isinstance(entry, GmEntry) else None) or entry.max_hp,
        gm=isinstance(entry, GmEntry),
        combatant=entry.id,
    )


def _moves(scene: Scene, entry: Entry) -> Iterator[Button]:
    if entry.id not in offered(scene, "place"):
        return
    places = [each.id for each in scene.view.initiative.order] + ["last"]
    index = places.index(entry.id)
    if index > 0:
        yield Button.of(_("Earlier"), "place", {"before": places[index - 1]})
    if index + 2 < len(places):
        yield Button.of(_("Later"), "place", {"before": places[index + 2]})


def _buttons(scene: Scene, entry: Entry) -> Iterator[Button]:
    hidden = is_hidden(entry)
    possible: list[tuple[Text, str, dict[str, object]]] = [
        (_("Hold"), "hold", {}),
        (_("Benny: new card"), "redraw", {}),
        (_("Fate: spend on real dice"), "spend_fate", {"reroll": False}),
        (
            _("Get up") if entry.defeated else _("Defeat"),
            "defeat",
            {"defeated": not entry.defeated},
        ),
        (_("Reveal") if hidden else _("Hide"), "hide", {"hidden": not hidden}),
        (_("Split all"), "split_group", {}),
    ]
    if entry.count > 2:
        possible.append((_("Split one off"), "split_group", {"count": 1}))
    fate = scene.offers.get("spend_fate")
    if isinstance(fate, FateOffer) and entry.id in fate.rerolls:
        yield Button.of(_("Fate: reroll the last dice"), "spend_fate")
    for words, action, fields in possible:
        if entry.id in offered(scene, action):
            yield Button.of(words, action, fields)
    if scene.gm:
        yield Button.of(_("Remove"), "remove_combatant", style="danger")
