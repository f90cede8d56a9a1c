"""The GM's hand, with the foes' rolls at hand."""

from dataclasses import dataclass
from typing import ClassVar

from markupsafe import Markup

from nodice.cards import Cards
from nodice.i18n.formats import signed
from nodice.messages import Text, _
from nodice.rules.checks.cards_on_the_table import phrases
from nodice.rules.checks.cards_on_the_table.rolls import MAX_GROUP
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.values import NATURAL, Kind
from nodice.rules.checks.cards_on_the_table.view import GmView
from nodice.rules.model.creatures import Aim
from nodice.rules.views.initiative import GmEntry
from nodice.web.checks.cards_on_the_table import choices, faces
from nodice.web.checks.cards_on_the_table.asks import as_owed, awaiting_initiative
from nodice.web.fight import names
from nodice.web.parts import Part
from nodice.web.scene import PLAY, Regions, Scene, apart


@dataclass(frozen=True, slots=True)
class HandForm(Part):
    template: ClassVar[str] = "cards-on-the-table/hand.html"
    rivals: tuple[tuple[str, str], ...]

    @property
    def kinds(self) -> dict[str, Text]:
        own: dict[str, Text] = {k: name for k, name in phrases.KINDS.items() if k != "death_save"}
        contests = {f"contest {s}": _("Contest with {name}", name=name) for s, name in self.rivals}
        return own | contests

    @property
    def modes(self) -> object:
        return phrases.MODES


@dataclass(frozen=True, slots=True)
class Counts(Part):
    template: ClassVar[str] = "cards-on-the-table/counts.html"
    held: int
    limit: int
    deck: int
    discards: int
    set_aside: int
    low: bool


@dataclass(frozen=True, slots=True)
class Held(Part):
    template: ClassVar[str] = "cards-on-the-table/held.html"
    hand: Cards
    settings: Settings

    @property
    def cards(self) -> list[Markup]:
        lowest_first = sorted(self.hand, key=NATURAL.__getitem__)
        return [faces.button(card, self.settings) for card in lowest_first]


@dataclass(frozen=True, slots=True)
class Foe:
    id: str
    name: str
    kit: str | None
    hidden: bool


@dataclass(frozen=True, slots=True)
class Debtor:
    """A creature from which a roll is wanted. `of` is the foe that it is, or is one of."""

    id: str
    of: str
    name: str
    modifier: str
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Wanted:
    """The same roll, wanted of one foe or of several."""

    kind: Kind
    title: Text
    debtors: tuple[Debtor, ...]
    owed: str | None = None


@dataclass(frozen=True, slots=True)
class Foes(Part):
    """Whose roll it can be."""

    template: ClassVar[str] = "cards-on-the-table/foes.html"
    foes: tuple[Foe, ...]


@dataclass(frozen=True, slots=True)
class Cue(Part):
    """What the next roll starts from: what is `wanted`, or else the turn."""

    template: ClassVar[str] = "cards-on-the-table/cue.html"
    turn: str | None
    aim: Aim | None
    wanted: Wanted | None


def regions(scene: Scene) -> Regions:
    here = tuple((seat.id, seat.name) for seat in scene.view.seats if not seat.away)
    yield PLAY, HandForm(rivals=here if "contest" in scene.offers else ())
    yield apart(_held)
    yield apart(_rolls)


def _held(scene: Scene) -> Regions:
    checks: GmView = scene.view.checks
    counts = Counts(
        held=checks.hand_count,
        limit=checks.settings.hand_limit,
        deck=checks.deck_count,
        discards=checks.discard_count,
        set_aside=len(checks.set_aside),
        low=checks.hand_low,
    )
    yield "held", Held(hand=checks.hand, settings=checks.settings)
    yield "counts", counts


def _rolls(scene: Scene) -> Regions:
    fight, creatures = scene.view.initiative, scene.view.creatures
    foes = tuple(
        Foe(id=each.id, name=names.title(each), kit=each.kit, hidden=each.hidden)
        for each in fight.order
        if isinstance(each, GmEntry) and each.seat is None and not each.defeated
    )
    yield "whose", Foes(foes)
    yield "whose", Cue(turn=fight.current, aim=creatures.aim, wanted=_wanted(scene))
    yield "kits", {kit: choices.Kit(kit, shortcuts) for kit, shortcuts in creatures.kits.items()}
    yield apart(choices.for_the_gm)


def _wanted(scene: Scene) -> Wanted | None:
    order = scene.view.initiative.order
    owing = [due for due in scene.view.creatures.owed if due.seat is None]
    if owing and (reason := as_owed(owing[0].reason)):
        ability = owing[0].ability
        groups = {member.id: entry.id for entry in order for member in entry.members}
        # A creature answers the saves that it owes one at a time.
        first = {due.creature: due for due in reversed(owing) if due.reason == reason}
        debtors = [
            Debtor(
                id=due.creature,
                of=groups.get(due.creature, due.creature),
                name=due.name,
                modifier=signed(due.modifier),
                target=due.dc,
            )
            for due in owing
            if first.get(due.creature) is due and due.ability == ability
        ]
        title = phrases.title("save", ability or "", reason)
        return Wanted(kind="save", title=title, debtors=tuple(debtors[:MAX_GROUP]), owed=reason)
    for foe in awaiting_initiative(scene, None)[:1]:
        debtor = Debtor(
            id=foe.id, of=foe.id, name=names.title(foe), modifier=signed(foe.initiative)
        )
        return Wanted(kind="initiative", title=phrases.KINDS["initiative"], debtors=(debtor,))
    return None
