import pytest

from tests.support.browser import LAPTOP, SMALL_PHONE
from tests.support.seats import new_table


class Evening:
    """A seeded table with no checks: the GM at a laptop, and Ada on a small phone."""

    def __init__(self, server, devices, game, ada, foes=(), seed=1, **initiative):
        self.gm = new_table(server, checks=None, game=game, seed=seed, initiative=initiative)
        self.ada = self.gm.seat_player("Ada")
        self.ada.act("edit_character", **ada)
        if foes:
            self.ada.act("join_fight")
            self.gm.act("add_combatants", combatants=list(foes))
            self.gm.act("deal_initiative")
        self.laptop, self.phone = devices.at(self.gm, LAPTOP), devices.at(self.ada, SMALL_PHONE)

    def last_roll(self):
        return next(event for event in reversed(self.gm.log()) if event["type"] == "dice")

    def entry(self, name):
        return next(each for each in self.gm.view()["initiative"]["order"] if each["name"] == name)


@pytest.fixture
def evening(server, devices):
    return lambda *setup, **options: Evening(server, devices, *setup, **options)
