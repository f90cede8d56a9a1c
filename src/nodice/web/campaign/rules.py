"""The rules of a table: what they are, what waits, and the GM's form that changes them."""

from dataclasses import asdict
from typing import Any, ClassVar

from nodice.messages import Text, _
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.frozen import frozen
from nodice.rules.games.registry import GAMES
from nodice.table import TableView
from nodice.table.switches import FIGHTS, INITIATIVE, switches_of
from nodice.web.campaign.settings_form import SettingsForm, settings_form
from nodice.web.checks.pages import SYSTEM_PAGES
from nodice.web.fight import pages as fight
from nodice.web.odds.notes import check_notes, initiative_notes
from nodice.web.parts import Part
from nodice.web.scene import Regions, Scene, dialog

_FORM = "change-rules"


@frozen
class Rules(Part):
    template: ClassVar[str] = "campaign/rules.html"
    game: Text
    checks: Part | None
    initiative: Part
    waiting: tuple[Text, ...]
    set_aside: tuple[tuple[str, Text], ...]
    gm: bool


@frozen
class RulesForm(Part):
    template: ClassVar[str] = "campaign/change_rules.html"
    sections: tuple[SettingsForm, ...]


def regions(scene: Scene) -> Regions:
    yield dialog("rules", _("Rules at this table"))
    if "rules" not in scene.opened:
        return
    view = scene.view
    checks, order = view.checks, view.initiative
    rules = Rules(
        game=GAMES[view.game].title,
        checks=checks and SYSTEM_PAGES[checks.system].rules(checks.settings),
        initiative=fight.rules(order.settings, by_cards=order.by_cards),
        waiting=tuple(change.sentence for change in view.campaign.waiting),
        set_aside=tuple((name, SYSTEMS[name].title) for name in view.campaign.set_aside),
        gm=scene.gm,
    )
    yield "rules", rules
    if scene.gm and _FORM in scene.opened:
        yield _FORM, RulesForm(sections=tuple(_sections(view)))


def _sections(view: TableView) -> list[SettingsForm]:
    system = view.checks.system if view.checks else None
    chosen = {"system": system, "game": view.game}
    sections = [settings_form("table", _("The table"), switches_of("table"), chosen)]
    if system and (switches := SYSTEMS[system].switches):
        values = _wanted(view, "checks", view.checks.settings)
        title, notes = SYSTEMS[system].title, check_notes(view.checks.settings)
        sections.append(settings_form("checks", title, switches, values, notes))
    values = _wanted(view, "initiative", view.initiative.settings)
    notes = initiative_notes(view.initiative.settings)
    sections.append(settings_form("initiative", _("Initiative"), INITIATIVE, values, notes))
    return [
        *sections,
        settings_form("switches", _("Fights"), FIGHTS, asdict(view.creatures.switches)),
    ]


def _wanted(view: TableView, section: str, settings: Any) -> dict[str, Any]:
    """The form shows a rule that waits as if it held, so that it can be called off there."""
    waiting = {each.name: each.value for each in view.campaign.waiting if each.section == section}
    return asdict(settings) | waiting
