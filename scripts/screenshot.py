"""Make the manual's pictures from real games: `python -m scripts.screenshot`.

Each evening is one that docs/first-evening.md tells, and pauses wherever a picture is taken.
"""

import base64
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from scripts.install_chromium import find_chromium
from tests.support.browser import (
    HOST,
    SMALL_LAPTOP,
    SMALL_PHONE,
    Devices,
    card,
    choose,
    chromium,
    settled,
)
from tests.support.seats import Seat, new_table
from tests.support.server import Server
from tests.support.tabs import Tabs

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"

_SIDE_BY_SIDE = """
<body style="margin: 0; display: flex; gap: 24px; align-items: start">
<img src="{}" style="border: 8px solid #222; border-radius: 14px">
<img src="{}" style="border: 13px solid #222; border-radius: 28px">
"""
_BOTH = {"viewport": {"width": 1792, "height": 666}}


@dataclass(frozen=True)
class Picture:
    """The GM's laptop beside a player's phone, with what each has tapped so far."""

    name: str
    gm: Seat
    player: Seat
    gm_chose: tuple[str, ...] = ()
    player_chose: tuple[str, ...] = ()
    card: str | None = None


def cards_on_the_table(gm: Seat) -> Iterator[Picture]:
    ada, bo = gm.seat_player("Ada"), gm.seat_player("Bo")
    ada.act("edit_character", hp=12, ac=16)
    ada.act("add_shortcut", name="Longsword", kind="attack", modifier=5, damage="1d8+3")
    gm.act("call_roll", players=[bo.id], label="Perception", target=13)
    bo.act("play", cards=["9C"])

    gm.act("add_combatants", combatants=[{"name": "Goblin", "count": 2, "monster": "Goblin"}])
    gm.act("add_party")
    gm.act("deal_initiative")
    ada.act("play", cards=["8S"], kind="initiative")
    bo.act("play", cards=["4H"], kind="initiative")
    gm.act("gm_play", cards=["4H"], kind="initiative")
    first, second = (each["id"] for each in combatant(gm, "Goblin")["members"])

    yield Picture("a-hero-attacks", gm, ada, player_chose=("Longsword", "Goblin 1"), card="8C")
    ada.act("play", cards=["8C"], shortcut="Longsword", against=first)
    ada.act("roll_damage")
    ada.act("end_turn")

    yield Picture("a-goblin-attacks", gm, ada, gm_chose=("Scimitar", "Ada"))
    gm.act("gm_play", cards=["3S"], combatant=second, shortcut="Scimitar", against=ada.id)
    gm.act("roll_damage")
    gm.act("next_turn")
    bo.act("play", cards=["JC"], against=second)


def suit_checks(gm: Seat) -> Iterator[Picture]:
    ada, *_ = (gm.seat_player(name) for name in ("Ada", "Bo", "Cy"))
    gm.act("call_check", player=ada.id, skill="strength")
    ada.act("flip")
    gm.act("call_check", player=ada.id, skill="dexterity")
    yield Picture("a-suit-check", gm, ada)
    ada.act("spend", card="JS")
    ada.act("flip")


def ranked_draw(gm: Seat) -> Iterator[Picture]:
    ada, bo = gm.seat_player("Ada"), gm.seat_player("Bo")
    gm.act("add_combatant", name="Orc", speed=5.75, hp=12, dr=2)
    ada.act("join_fight", speed=6, hp=12)
    bo.act("join_fight", speed=5.25)
    gm.act("deal_initiative")
    gm.act("make_roll", combatant=combatant(gm, "Orc")["id"], level=12, against=ada.id)
    yield Picture("a-ranked-draw", gm, ada)
    ada.act("defend", defence="dodge")
    gm.act("roll_damage", dice="1d cut")
    gm.act("next_turn")


EVENINGS = {
    cards_on_the_table: {"seed": 8, "initiative": {"method": "d20"}},
    suit_checks: {
        "seed": 3,
        "checks": {"system": "suit-checks"},
        "initiative": {"method": "savage"},
    },
    ranked_draw: {"seed": 3, "checks": None},
}


def combatant(gm: Seat, name: str) -> dict:
    return next(each for each in gm.view()["initiative"]["order"] if each["name"] == name)


def as_url(picture: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(picture).decode()


def take(picture: Picture, devices: Devices) -> None:
    laptop, phone = devices.at(picture.gm, SMALL_LAPTOP), devices.at(picture.player, SMALL_PHONE)
    choose(laptop, *picture.gm_chose)
    choose(phone, *picture.player_chose)
    if picture.card:
        card(phone, picture.card).tap()
    screens = [as_url(settled(page).screenshot()) for page in (laptop, phone)]

    both = devices.open("about:blank", _BOTH)
    both.set_content(_SIDE_BY_SIDE.format(*screens))
    both.screenshot(path=PICTURES / f"{picture.name}.png", omit_background=True)
    devices.close()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "tables.sqlite"), name=HOST) as server,
        chromium(find_chromium() or sys.exit("There is no Chromium. Run `make test`.")) as browser,
    ):
        for evening, setup in EVENINGS.items():
            for picture in evening(new_table(server, name="Old Keep", **setup)):
                take(picture, Devices(Tabs(browser)))


if __name__ == "__main__":
    main()
