"""What the templates that have no presenter yet are given."""

from collections.abc import Callable
from typing import Any

from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.registry import SYSTEMS
from nodice.table import Logged
from nodice.table.views import GmView
from nodice.web.parts import Loose
from nodice.web.scene import Result, Scene


def who(scene: Scene) -> dict[str, Any]:
    return {"seat": scene.seat, "gm": scene.gm, "names": scene.names}


def of_checks(scene: Scene) -> dict[str, Any]:
    view = scene.view
    types = {each.type for each in SYSTEMS[view.checks.system].actions}
    proxies = view.offers_as if isinstance(view, GmView) else {}
    return who(scene) | {
        "checks": view.checks,
        "offers": {o.type: o for o in view.offers if o.type in types},
        "offers_as": {
            seat: {o.type: o for o in offers if o.type in types} for seat, offers in proxies.items()
        },
    }


def result(template: str) -> Callable[[Scene, Logged], Result]:
    def shown(scene: Scene, logged: Logged) -> Result:
        event, events = as_json(logged), [as_json(each) for each in scene.on_stage]
        results = [each for each in events if "headline" in each]
        name = scene.names.get(event.get("seat") or event.get("player", ""), "GM")
        context = {
            "event": event,
            "events": events,
            "results": results,
            "who": name,
            "names": scene.names,
            "secret": logged.secret,
            "follow_up": None,
            "settings": scene.view.checks and scene.view.checks.settings,
        }
        tone = event.get("outcome") if len(results) == 1 or name != "GM" else ""
        return Result(Loose(template, context), tone or "")

    return shown


def as_json(logged: Logged) -> dict[str, Any]:
    return logged.data


def start(folder: str, macro: str) -> Loose:
    return Loose("table/loose_start.html", {"folder": folder, "macro": macro, "sample": Settings()})
