"""A page that stays open works out little again, and shares that with the table's other pages."""

import random
from dataclasses import dataclass, replace

import pytest

from nodice.table import GM, SPECTATOR, Views
from nodice.web import OpenPage, Scene, regions
from nodice.web.parts import Part
from nodice.web.scene import apart
from nodice.web.table.facts import facts_of
from nodice.web.table.fillings import Fillings
from tests.support.pages import scene_after, unfolded
from tests.table.game import Game
from tests.table.random_play import METHODS, SYSTEMS, random_play, random_setup


class Browser:
    """Has only what it has been sent."""

    def __init__(self, fillings):
        self.page = OpenPage(fillings)
        self.opened = {}
        self._html, self._orders = {}, {}

    def shown(self, scene):
        changes = self.page.changes(scene)
        self._html |= changes.regions
        self._orders |= changes.orders
        keys = [f"{name}/{key}" for name, keys in self._orders.items() for key in keys]
        self._html = {key: self._html[key] for key in keys}
        return by_region(self._html)


def by_region(parts):
    return sorted(parts.items(), key=lambda part: part[0].partition("/")[0])


@pytest.mark.parametrize(("seed", "system"), list(enumerate(SYSTEMS * 2)))
def test_after_every_action_each_seat_sees_what_a_fresh_page_would_show(seed, system):
    chance, fillings = random.Random(seed), Fillings()
    setup = random_setup(seed, system, METHODS[seed % len(METHODS)])
    steps, browsers, views = [], {}, None
    for step in random_play(seed, setup, steps=120):
        steps.append(step)
        views = Views(step.state, views)
        seats = [GM, SPECTATOR, *step.state.players]
        for seat in chance.sample(seats, len(seats)):
            browser = browsers.setdefault(seat, Browser(fillings))
            if chance.random() < 0.05:
                browser.opened = {} if browser.opened else unfolded(steps, seat).opened
            fresh = scene_after(steps, seat, browser.opened)
            kept = replace(fresh, view=views.of(seat), questions=views.asked_by(seat))
            assert browser.shown(kept) == by_region(regions(fresh))


@dataclass(frozen=True)
class Shown(Part):
    template = "shown.html"
    value: object


def facts_for(seat):
    return facts_of(Scene("table", Views(Game().state).of(seat), []))


def test_seats_share_a_filler_until_it_reads_something_of_their_own():
    def name(scene):
        yield "region", Shown(scene.view.name)

    def seat(scene):
        yield "region", Shown(scene.seat)

    fillings = Fillings()
    for fill, shared in ((name, True), (seat, False)):
        one, other = (fillings.of(apart(fill), facts_for(each), None) for each in ("p1", "p2"))
        assert (one is other) == shared


def test_a_part_cannot_keep_a_whole_view_and_read_it_unnoticed():
    def careless(scene):
        yield "region", Shown(scene.view)

    filled = Fillings().of(apart(careless), facts_for(GM), None)
    with pytest.raises(TypeError, match="kept a view"):
        _ = filled.regions["region"]["shown.html"].value.name
