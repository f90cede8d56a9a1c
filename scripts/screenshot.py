"""Make the README's picture from a real game: `python -m scripts.screenshot`."""

import base64
import re
import sys
import tempfile
from pathlib import Path

from scripts.install_chromium import find_chromium
from tests.support.browser import HOST, LAPTOP, Devices, card, choose, chromium
from tests.support.seats import Seat, new_table
from tests.support.server import Server

PICTURE = Path(__file__).parents[1] / "docs" / "table.png"

_SIDE_BY_SIDE = """
<body style="margin: 0; display: flex; gap: 28px; padding: 20px; align-items: center">
<img src="{}" style="height: 768px; border: 8px solid #222; border-radius: 14px">
<img src="{}" style="height: 740px; border: 10px solid #222; border-radius: 28px">
"""


def stage_a_fight(server: Server) -> tuple[Seat, Seat]:
    """The GM, and the player whose turn it is."""
    gm = new_table(server, name="Old Keep", seed=8, initiative={"method": "d20"})
    ada, bo, *_ = [gm.seat_player(name) for name in ("Ada", "Bo", "Cy", "Dee")]
    ada.act("edit_character", hp=24, ac=17)
    ada.act("add_shortcut", name="Perception", modifier=3)
    ada.act("add_shortcut", name="Longsword", kind="attack", modifier=5, damage="1d8+3")
    goblins = {"name": "Goblin", "count": 3, "monster": "Goblin"}
    gm.act("add_combatants", combatants=[goblins, {"name": "Ogre", "hp": 59, "hidden": True}])
    gm.act("add_party")
    for entry, total in zip(gm.view()["initiative"]["order"], (12, 6, 16, 19, 9, 4), strict=True):
        gm.act("set_total", combatant=entry["id"], total=total)
    gm.act("deal_initiative")
    gm.act("next_turn")
    best = max(black_numbers(bo), key=lambda card: int(card[:-1]))
    bo.act("play", cards=[best], kind="save", label="Dexterity save", modifier=2, target=14)
    return gm, ada


def black_numbers(seat: Seat) -> list[str]:
    return [card for card in seat.view()["checks"]["table"] if re.fullmatch(r"\d+[SC]", card)]


def as_url(picture: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(picture).decode()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "tables.sqlite"), name=HOST) as server,
        chromium(find_chromium() or sys.exit("There is no Chromium. Run `make test`.")) as browser,
    ):
        gm, ada = stage_a_fight(server)
        devices = Devices(browser)
        laptop, phone = devices.at(gm, LAPTOP), devices.at(ada)
        choose(phone, "Longsword", "Goblin 2")
        card(phone, black_numbers(ada)[0]).tap()
        pictures = [as_url(page.screenshot()) for page in (laptop, phone)]

        both = devices.open("about:blank", {"viewport": {"width": 1830, "height": 824}})
        both.set_content(_SIDE_BY_SIDE.format(*pictures))
        both.screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    main()
