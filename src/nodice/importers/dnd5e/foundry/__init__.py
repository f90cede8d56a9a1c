"""Characters and NPCs of Foundry VTT's dnd5e system, whose files hold inputs and few totals."""

from functools import partial

from nodice.character import Character
from nodice.importers import foundry
from nodice.importers.dnd5e.foundry import attacks, checks
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.armour import armour_class
from nodice.importers.dnd5e.foundry.hit_points import hit_points
from nodice.importers.draft import Draft
from nodice.importers.node import Node

FORMAT = "Foundry VTT (D&D 5e)"


def matches(document: Node) -> bool:
    data = foundry.system_data(document)
    # Pathfinder, Starfinder and D&D 3.5 have the same abilities, but saves of their own.
    is_cousin = "saves" in data or any(key in data["attributes"] for key in ("savingThrows", "bab"))
    has_scores = "value" in data["abilities.dex"]
    return has_scores and not is_cousin and foundry.game(document) in ("", "dnd5e")


def read(document: Node, default_name: str) -> Character:
    draft = Draft(document["name"].text or default_name)
    actor = Actor(document)
    draft.work_out("ac", partial(armour_class, actor))
    draft.work_out("hp", partial(hit_points, actor))
    draft.work_out("initiative", partial(checks.initiative, actor))
    attacks.add_attacks(draft, actor)
    checks.add_shortcuts(draft, actor)
    if actor.data["attributes.exhaustion"].text not in ("", "0"):
        draft.note("Exhaustion is not counted in these values.")
    return draft.finish()
