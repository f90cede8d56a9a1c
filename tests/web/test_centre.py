"""Whatever is tapped in the centre of random games, it does what it shows."""

import json
import random
import re
from dataclasses import replace
from html import unescape

import pytest

from nodice import spells, table
from nodice.errors import Refusal
from nodice.web import OpenPage, regions
from nodice.web.centre.draft import read_draft
from tests.rules.creatures.layout import Battle
from tests.support.pages import scene_after
from tests.table.game import ADA, GM, Game
from tests.table.random_play import METHODS, SYSTEMS, plain, random_play, random_setup

SHEETS = dict.fromkeys(("choices", "targets", "locations"), "")
REGIONS = ("state", "decision", "buttons", "notes", "waiting", *SHEETS)
LACKING = {"none_left", "no_level", "no_dice", "too_many_conditions"}
"""The refusals that ask the user for something."""


class Centre:
    """One seat's, with the draft that its browser would keep."""

    def __init__(self, step, seat):
        self._scene, self._page = scene_after([step], seat, SHEETS), OpenPage()
        self.show({})

    def show(self, draft):
        scene = replace(self._scene, log=[], draft=read_draft(draft))
        self._page.changes(scene)
        self._html = "".join(each.__html__() for each in self._parts())
        self.state = {name: each for part in self.all("state") for name, each in part.items()}

    def _parts(self):
        return (part for name in REGIONS for part in self._page.shown.get(name, {}).values())

    def all(self, name):
        found = re.findall(f'data-{name}="([^"]*)"', self._html)
        return [json.loads(unescape(each)) for each in found]

    def on_a_phone(self):
        options = re.findall(r'class="(option[^"]*)"[^>]*>\s*<bdi>(.*?)</bdi>', self._html)
        return [words for style, words in options if "roomy" not in style]

    def chosen(self):
        return set(re.findall(r'data-pressed="true"[^>]*>\s*<bdi>(.*?)</bdi>', self._html))

    def tap(self, change):
        self.show(self.state["draft"] | change)


def check_bare_card(state, seat, shown, chance):
    """Where no badge is shown, the roll is what the card itself says."""
    offers = table.Views(state).of(seat).offers
    offer = next(each for each in offers if each.type == shown["action"]["type"])
    card = chance.choice(offer.cards)
    step = table.act(state, seat, shown["action"] | {"cards": [card], "anyway": True})
    for rolled in (each.event for each in step.events if each.event.type == "roll"):
        if rolled.used == card:
            assert rolled.total == rolled.natural


def check_cards(state, seat, shown, chance):
    """The roll comes out as its card's badge said."""
    first, *_ = shown["rolls"]
    if first["picks"] and not first["cards"]:
        check_bare_card(state, seat, shown, chance)
        return
    picks = sum(each["picks"] for each in shown["rolls"])
    cards = chance.sample(sorted({c for each in shown["rolls"] for c in each["cards"]}), picks)
    step = table.act(state, seat, shown["action"] | {"cards": cards, "anyway": True})
    rolled = next((e.event for e in step.events if e.event.type == "roll"), None)
    if not (rolled and first["picks"] and not shown["blind"] and rolled.used in cards):
        return
    own = cards[: first["picks"]]
    assert first["cards"][rolled.used][0] >= max(first["cards"][each][0] for each in own)
    verdict = first["cards"][rolled.used][2:3]
    if verdict in (["sure"], ["hopeless"]) and rolled.outcome and not rolled.contest:
        assert ("success" in rolled.outcome) == (verdict == ["sure"])


@pytest.mark.parametrize(("seed", "system"), list(enumerate(SYSTEMS * 2)))
def test_every_action_that_the_centre_offers_is_taken(seed, system):
    chance, taken = random.Random(seed), 0
    setup = random_setup(seed, system, METHODS[seed % len(METHODS)])
    for step in list(random_play(seed, setup, steps=150))[::5]:
        seat = chance.choice([table.GM, *list(step.state.players)[:1]])
        centre = Centre(step, seat)
        for _tap in range(3):
            if changes := centre.all("draft"):
                centre.tap(chance.choice(changes))
        actions = centre.all("act")
        for action in chance.sample(actions, min(3, len(actions))):
            try:
                table.act(step.state, seat, action)
                taken += 1
            except Refusal as refusal:
                assert refusal.code in LACKING, (action, refusal)
        if "rolls" in centre.state:
            check_cards(step.state, seat, centre.state, chance)
            taken += 1
    assert taken


def test_a_player_with_no_sheet_is_offered_an_attack_on_their_turn():
    game = Game(players=1, initiative={"method": "d20"})
    game.act(GM, "add_party")
    game.act(GM, "set_total", combatant=game.view()["initiative"]["order"][0]["id"], total=10)
    game.act(GM, "deal_initiative")
    buttons = Centre(game.history[-1], ADA).on_a_phone()
    assert buttons.index("Attack") < buttons.index("More…")


def test_one_with_no_sheet_starts_from_an_attack_only_on_their_turn():
    battle = Battle()
    battle.add("Thug", speed=9, hp=9)
    battle.add("Ada", speed=1)
    battle.act(GM, "deal_initiative")
    shown = {seat: Centre(battle.history[-1], seat).chosen() for seat in (GM, ADA)}
    assert shown == {GM: {"Attack"}, ADA: {"Check"}}


def test_a_foe_whose_stat_block_has_no_attack_is_offered_one_on_its_turn():
    battle = Battle("gurps")
    battle.start("Guard", character=battle.sheet("Guard", hp=9, shortcuts=[{"name": "Staff"}]))
    assert "Attack" in Centre(battle.history[-1], GM).on_a_phone()


def test_hit_dice_are_on_the_felt_only_in_a_rest():
    battle = Battle()
    die = {"name": "Hit Dice", "kind": "healing", "damage": "1d8", "pool": "Hit Dice"}
    pools = [{"name": "Hit Dice", "most": 2, "back": "hit dice"}]
    hero = {"name": "Ada", "hp": 9, "shortcuts": [die], "pools": pools}
    battle.act(ADA, "load_character", character=hero)
    battle.hit("Ada", 5)
    shown = Centre(battle.history[-1], ADA).on_a_phone()
    assert "Hit Dice" not in shown[: shown.index("More…")]
    battle.act(GM, "rest", kind="short")
    assert "Hit Dice" in Centre(battle.history[-1], ADA).on_a_phone()
    assert "your healing" not in "".join(regions(scene_after(battle.history, ADA)).values())


@pytest.mark.parametrize(("slot", "held"), [("2", 1), ("3", 2)])
def test_a_higher_slot_holds_one_more_person(slot, held):
    battle = Battle()
    hold = plain(spells.find("Hold Person"))
    hero = {"name": "Ada", "shortcuts": [hold], "pools": plain(spells.slots([0, 1, 1]))}
    battle.act(ADA, "load_character", character=hero)
    battle.start("Orc", "Ogre", "Imp")
    centre = Centre(battle.history[-1], ADA)
    centre.tap(centre.all("draft")[0])
    centre.tap({"slot": slot, "targets": battle.ids("Orc")[: held - 1]})
    casts = [each for each in centre.all("act") if each["type"] == "use_effect"]
    assert max(len(each["targets"]) for each in casts) == held
