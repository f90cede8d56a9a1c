"""The GM's way from a table to the page that tries its fight."""

from typing import ClassVar

from nodice.rules.checks.cards_on_the_table.values import GAME
from nodice.rules.frozen import frozen
from nodice.web.parts import Part
from nodice.web.scene import Scene


@frozen
class TrialLink(Part):
    template: ClassVar[str] = "trial/link.html"
    address: str


def trial_address(scene: Scene) -> str | None:
    """None at a table where there is nothing to work out."""
    view = scene.view
    possible = view.game == GAME or view.initiative.method == "ranked-draw"
    return f"/t/{scene.table_id}/trial" if possible else None


def trial_links(scene: Scene) -> list[TrialLink]:
    address = trial_address(scene)
    foes = any(not each.seat for each in scene.view.initiative.order)
    return [TrialLink(address)] if address and foes else []
