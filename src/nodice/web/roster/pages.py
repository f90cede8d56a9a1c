"""Characters and encounters, as the pages know them."""

from typing import ClassVar

from nodice import monsters
from nodice.messages import Text, _, ngettext
from nodice.rules.frozen import frozen
from nodice.rules.roster.giving import MatchOffer
from nodice.rules.views.roster import Foe, RosterEntry
from nodice.table.views import GmView
from nodice.web.parts import Part
from nodice.web.roster import numbers, sheet
from nodice.web.scene import DIALOGS, Feature, Regions, Scene, dialog, steady
from nodice.web.trial.link import trial_address


@frozen
class Dialogs(Part):
    """Files are read in the GM's roster, and in a player's own character."""

    template: ClassVar[str] = "roster/dialogs.html"
    gm: bool

    @property
    def labels(self) -> dict[str, Text]:
        return {name: numbers.LABELS[name] for name in numbers.IN_BRIEF}


@frozen
class RosterList(Part):
    """One form serves every row, which keeps a long roster light."""

    template: ClassVar[str] = "roster/roster.html"
    count: int
    players: tuple[tuple[str, str], ...]
    playing: tuple[str, ...]
    """The seats whose character has hit points."""
    matches: tuple[str, ...]

    @property
    def seats(self) -> dict[str, Text]:
        return {**dict(self.players), "": _("The GM")}


@frozen
class Line(Part):
    template: ClassVar[str] = "roster/line.html"
    entry: RosterEntry
    player: str | None

    @property
    def facts(self) -> list[Text]:
        facts = [each.fact for each in numbers.known(self.entry, numbers.IN_BRIEF)]
        if count := len(self.entry.sheet.shortcuts):
            facts.append(ngettext("{count} shortcut", "{count} shortcuts", count))
        return facts


@frozen
class Encounters(Part):
    template: ClassVar[str] = "roster/encounters.html"
    prepared: tuple[tuple[str, tuple[Foe, ...]], ...]
    saves: bool
    trial: str | None

    @property
    def credit(self) -> str:
        return monsters.CREDIT


@steady
def _regions(scene: Scene) -> Regions:
    if scene.watching:
        return
    yield DIALOGS, Dialogs(scene.gm)
    yield dialog("shortcut", _("Shortcut"), secret=scene.gm)
    yield dialog("trait", _("Trait or uses"), secret=scene.gm)
    if isinstance(scene.view, GmView) and "roster" in scene.opened:
        yield from _roster(scene, scene.view)
    if "character" in scene.opened and (whose := sheet.subject(scene, scene.opened["character"])):
        yield "character", sheet.form(scene, whose)
        if "shortcut" in scene.opened:
            yield "shortcut", sheet.shortcut_form(scene, whose, scene.opened["shortcut"])
        if "trait" in scene.opened:
            yield "trait", sheet.trait_form(whose, scene.opened["trait"])


def _roster(scene: Scene, view: GmView) -> Regions:
    offer = scene.offers.get("give_matching")
    matches = offer.matches if isinstance(offer, MatchOffer) else ()
    roster = RosterList(
        count=len(view.roster),
        players=tuple(scene.names.items()),
        playing=tuple([each.seat for each in view.roster if each.seat and each.hp is not None]),
        matches=tuple([scene.names[each.seat] for each in matches]),
    )
    yield "roster", roster
    saves = "save_encounter" in scene.offers
    yield "roster", Encounters(tuple(view.prepared.items()), saves, trial_address(scene))
    yield "characters", scene.once(_lines, view.roster, scene.names)


def _lines(roster: tuple[RosterEntry, ...], names: dict[str, str]) -> dict[str, Line]:
    return {each.id: Line(each, names.get(each.seat or "")) for each in roster}


PAGES = Feature(
    regions=_regions,
    scripts=("roster/opening.js",),
    gm_scripts=("roster/character.js", "roster/reading.js", "roster/roster.js"),
    styles=("roster/roster.css",),
)
