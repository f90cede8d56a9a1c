"""Beside a table's switches: what each does to play, and where to try it out."""

from typing import Any
from urllib.parse import urlencode

from nodice.messages import Message
from nodice.odds.influences import initiative_influences, said
from nodice.odds.simulation.system import SIMULATIONS
from nodice.odds.simulation.typed import as_typed
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.frozen import frozen, replace
from nodice.rules.model.initiative import Settings, own_ranks
from nodice.web.odds import places, simulator


@frozen
class SwitchNote:
    effect: Message
    link: str


def check_notes(settings: Any) -> dict[str, SwitchNote]:
    """By switch. A system with no simulation has none, nor has a switch that changes no odds."""
    if not (simulation := SIMULATIONS.get(settings.system)):
        return {}
    notes = {}
    for each in simulation.influences:
        other = next(value for value in each.tried if value != getattr(settings, each.switch))
        if sentence := said(simulation, each):
            link = odds_link(settings, **{each.switch: other})
            notes[each.switch] = SwitchNote(effect=sentence, link=link)
    return notes


def odds_link(settings: Any, **change: object) -> str:
    """The simulator with a table's rules, beside the same with a `change`."""
    changed = replace(settings, **change)
    first, second = (simulator.switches_as_typed("a", each) for each in (settings, changed))
    query = first | (simulator.switches_as_typed("b", changed) if second != first else {})
    if SYSTEMS[changed.system].by_the_hours:
        query["hours"] = as_typed(changed.hours)
    return f"{simulator.TAB.path}?{urlencode(query)}"


def initiative_notes(settings: Settings) -> dict[str, SwitchNote]:
    ranks = own_ranks(settings.deck, ",")
    query = {"deck": "own", "cards": "\n".join(ranks)} if ranks else {"deck": settings.deck}
    link = f"{places.TAB.path}?{urlencode(query)}"
    return {
        key: SwitchNote(effect=each, link=link) for key, each in initiative_influences().items()
    }
