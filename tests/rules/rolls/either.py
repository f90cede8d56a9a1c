"""A 5e table at which the same roll is made with a card or with a d20."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from nodice import table
from nodice.cards.piles import without
from nodice.rules.checks.cards_on_the_table.values import NATURAL
from nodice.rules.dice import Cup
from tests.table.game import ADA, BO, GM, Game
from tests.table.random_play import plain

SOURCES = ("cards", "dice")
SWORD = {"name": "Sword", "kind": "attack", "modifier": 5, "damage": "1d8+3"}
SWORD["damage_type"] = "slashing"
BOW = SWORD | {"name": "Bow", "ranged": True, "damage_type": "piercing"}
SKILLS = [
    {"name": "Stealth", "modifier": 5},
    {"name": "Perception", "modifier": 2},
    {"name": "Wisdom save", "kind": "save", "modifier": 1, "bonus_dice": "1d4"},
]


@contextmanager
def threes():
    """Every die that is not typed in shows 3."""
    with patch.object(Cup, "roll", lambda cup, sides: 3):
        yield


class Either(Game):
    """Ada, Bo and Cy have 30 hit points and AC 13. Ada goes first, and foes go last."""

    def __init__(self, source):
        self.cards = source == "cards"
        checks = {"deck": 54, "table_size": 4, "starting_hand": 0} if self.cards else None
        initiative = {"method": "static", "fate_point": False}
        super().__init__(players=3, checks=checks, game="dnd5e", initiative=initiative)
        for seat, speed in ((ADA, 9), (BO, 8), ("p3", 7)):
            self.hero(seat, hp=30, ac=13, speed=speed)

    def hero(self, seat, *shortcuts, **numbers):
        self.act(seat, "edit_character", shortcuts=[SWORD, BOW, *SKILLS, *shortcuts], **numbers)

    def foe(self, *shortcuts, name="Orc", **numbers):
        numbers = {"hp": 50, "ac": 13, "speed": 1} | numbers
        self.act(GM, "add_combatant", name=name, shortcuts=[SWORD, BOW, *shortcuts], **numbers)
        return next(e["id"] for e in self.view()["initiative"]["order"] if e["name"] == name)

    def begin(self):
        self.act(GM, "add_party")
        self.act(GM, "deal_initiative")

    def turn_of(self, id):
        """On to its next turn."""
        wanted = self.body(id)["id"]
        self.act(GM, "next_turn")
        while self.view()["initiative"]["current"] != wanted:
            self.act(GM, "next_turn")

    def body(self, id, seat=GM):
        view = self.view(seat)
        order = view["initiative"]["order"]
        everyone = (*view["creatures"]["party"], *order, *(m for e in order for m in e["members"]))
        return next(each for each in everyone if id in (each["id"], each.get("seat")))

    def hp(self, id):
        return self.body(id)["hp"]

    def conditions(self, id):
        return self.body(id)["conditions"]

    def owed(self):
        return [(e["ability"], e["dc"]) for e in self.view()["creatures"]["owed"]]

    def give(self, id, name, **fields):
        return self.act(GM, "add_condition", targets=[id], name=name, **fields)

    def hurt(self, id, amount, damage_type=None, **fields):
        return self.act(
            GM, "damage", targets=[id], amount=amount, damage_type=damage_type, **fields
        )

    def call(self, **fields):
        return self.act(GM, "call_roll" if self.cards else "call_dice", **fields)

    def cancel(self, **fields):
        return self.act(GM, "cancel_call" if self.cards else "end_dice_call", **fields)

    def waiting(self):
        return [each.player for each in self.state.board.rolls.calls]

    def door(self, seat, request):
        """The action that makes this roll here. One with no kind, victim or debt answers a call."""
        if self.cards:
            return {"type": "gm_play" if seat == GM else "play"} | request
        if "owed" in request:
            fields = dict(request)
            return {"type": "roll_owed", "reason": fields.pop("owed")} | fields
        said = request.keys() & {"kind", "against", "shortcut"}
        return {
            "type": "answer_dice" if seat in self.waiting() and not said else "make_roll"
        } | request

    def terms(self, seat, **request):
        (terms,) = plain(table.Views(self.state).preview(seat, self.door(seat, request)))["rolls"]
        return terms

    def roll(self, seat, natural, **request):
        """Every card or d20 of the roll shows `natural`. Gives the event as the GM is told it."""
        action = self.door(seat, request)
        if self.cards:
            picks = self.terms(seat, **request)
            picks = 0 if picks["fails"] else 1 if picks["mode"] == "normal" else 2
            action["cards"] = self.lay(natural, seat)[:picks]
        else:
            action["rolled"] = natural
        self.act(seat, action.pop("type"), **action)
        return self.told(GM)

    def told(self, seat):
        rolls = (e for e in self.last_events(seat) if e["type"] in ("roll", "dice", "roll_settled"))
        return next(reversed(list(rolls)), None)

    def lay(self, natural, seat):
        """Puts both cards of that number where the seat picks from."""
        piles = self.state.board.checks.piles
        pair = tuple(card for card in NATURAL if NATURAL[card] == natural)
        loose = (*filter(None, piles.table), *piles.hand, *piles.deck, *piles.discard)
        rest = sorted(without(loose, pair), key=lambda card: card not in NATURAL)
        on_table, hand = (rest[:4], pair) if seat == GM else ((*pair, *rest[:2]), ())
        deck = tuple(card for card in rest if card not in on_table)
        self.rig(piles=replace(piles, table=tuple(on_table), hand=hand, deck=deck, discard=()))
        return list(pair)

    def attack(self, attacker, victim, natural=15, shortcut="Sword", **request):
        seat = attacker if attacker in self.state.players else GM
        return self.roll(
            seat, natural, combatant=attacker, against=victim, shortcut=shortcut, **request
        )

    def save(self, id, natural, reason="save"):
        return self.roll(id if id in self.state.players else GM, natural, combatant=id, owed=reason)
