"""A page that stays open works out little again, and shares that with the table's other pages."""

import random
from dataclasses import replace

import pytest

from nodice.table import GM, SPECTATOR, Views
from nodice.web import OpenPage, regions
from nodice.web.memo import Memo
from tests.support.pages import scene_after, unfolded
from tests.table.random_play import METHODS, SYSTEMS, random_play, random_setup


class Browser:
    """Has only what it has been sent."""

    def __init__(self, alike):
        self.page, self.memo = OpenPage(), Memo(alike)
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
    chance, alike = random.Random(seed), Memo()
    setup = random_setup(seed, system, METHODS[seed % len(METHODS)])
    steps, browsers, views = [], {}, None
    for step in random_play(seed, setup, steps=120):
        steps.append(step)
        views = Views(step.state, views)
        seats = [GM, SPECTATOR, *step.state.players]
        for seat in chance.sample(seats, len(seats)):
            browser = browsers.setdefault(seat, Browser(alike))
            if chance.random() < 0.05:
                browser.opened = {} if browser.opened else unfolded(steps, seat).opened
            fresh = scene_after(steps, seat, browser.opened)
            view, questions = views.of(seat), views.asked_by(seat)
            kept = replace(fresh, view=view, questions=questions, once=browser.memo)
            assert browser.shown(kept) == by_region(regions(fresh))


def test_pages_share_work_only_for_equal_arguments_and_each_keeps_its_own():
    one = Memo()
    other = Memo(one)
    first = one(list, "ab")
    assert other(list, "ab") is first
    assert other(list, "cd") == ["c", "d"]
    assert one(list, "ab") is first
    assert Memo()(list, "ab") is not first
