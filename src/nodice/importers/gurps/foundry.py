"""Actors of Foundry VTT's GURPS system."""

from functools import partial

from nodice.character import Character
from nodice.importers import foundry
from nodice.importers.draft import Draft, Stat, Unknown
from nodice.importers.node import Node
from nodice.messages import _
from nodice.text import quoted

FORMAT = "Foundry VTT (GURPS)"

# An attribute's `value` is worked out from `import` on loading, so the stored one can be stale.
_PATHS: dict[Stat, tuple[str, ...]] = {
    "speed": ("basicspeed.value",),
    "dx": ("attributes.DX.import", "attributes.DX.value"),
    "ht": ("attributes.HT.import", "attributes.HT.value"),
    "hp": ("HP.max",),
}


def matches(actor: Node) -> bool:
    data = foundry.system_data(actor)
    return "DX" in data["attributes"] and "basicspeed" in data


def read(actor: Node, default_name: str) -> Character:
    draft = Draft(actor["name"].text or default_name)
    for stat, paths in _PATHS.items():
        draft.work_out(stat, partial(_value, actor, paths))
    return draft.finish()


def _value(actor: Node, paths: tuple[str, ...]) -> float:
    for effect in filter(foundry.is_enabled, actor["effects"]):
        if any(path in paths for path, change in foundry.changes(effect)):
            raise Unknown(
                _("The effect {name} changes it.", name=quoted(foundry.effect_name(effect)))
            )
    data = foundry.system_data(actor)
    return next((data[path] for path in paths if data[path].given), Node()).number()
