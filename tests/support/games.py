"""A short evening of each system, played through the API, with something of everything in it."""

from tests.support.seats import new_table


def _cards_on_the_table(gm, ada, bo):
    for player in (ada, bo) * 4:
        player.act("play", cards=player.view()["checks"]["table"][:1], modifier=2, target=12)
    gm.act("gm_play", cards=gm.view()["checks"]["hand"][:1], secret=True)


def _suit_checks(gm, ada, bo):
    for player in (ada, bo) * 2:
        view = gm.act("call_check", player=player.id, skill="strength")["view"]
        while check := view["checks"]["check"]:
            view = gm.act("flip" if check["phase"] == "before" else "resolve")["view"]


def _campaign(gm, ada, bo):
    """Two sessions under two sets of rules, with damage, a save and a call left waiting."""
    _cards_on_the_table(gm, ada, bo)
    gm.act("add_note", text="The miller lies.", secret=True)
    gm.act("end_session")
    gm.act("change_rules", checks=None, game="dnd5e")
    ada.act("edit_character", hp=20, ac=15, resistances=["fire"])
    added = gm.act("add_combatant", name="Goblin", count=4, look_up=True)
    goblins = added["events"][0]["combatant"]
    gm.act("save_encounter", name="Ambush")
    gm.act("damage", targets=[ada.id], amount=9, damage_type="fire")
    gm.act("heal", targets=[ada.id], amount=3, temporary=True)
    gm.act("add_condition", targets=[goblins], name="Prone")
    ada.act("make_roll", kind="attack", modifier=30, damage="1d4", against=goblins)
    gm.act("use_effect", targets=[ada.id], label="Trap", damage="2d6", save="dex", dc=13)
    gm.act("call_dice", players=[bo.id], label="Perception", target=12, hide_target=True)


EVENINGS = {
    "cards-on-the-table": ({"system": "cards-on-the-table"}, _cards_on_the_table),
    "suit-checks": ({"system": "suit-checks"}, _suit_checks),
    "initiative": (None, lambda *_: None),
    "campaign": ({"system": "cards-on-the-table"}, _campaign),
}


def play_an_evening(server, name):
    """Gives the GM and the two players. The last action is a turn passed in a fight."""
    checks, play_checks = EVENINGS[name]
    gm = new_table(server, name=name, checks=checks, seed=name)
    ada, bo = gm.seat_player("Ada"), gm.seat_player("Bö 龍")
    gm.act("add_characters", characters=[{"name": "Orc", "speed": 5.75, "hp": 12}])
    play_checks(gm, ada, bo)
    ada.act("add_shortcut", name="Sword", kind="attack", modifier=5, damage="1d8+3")
    bo.roll(secret=True)
    gm.act("undo")
    gm.act("add_combatant", name="Ada", speed=6.25, seat=ada.id)
    gm.act("add_combatant", name="Orc", speed=5.75, count=3)
    gm.act("add_combatant", name="Lurker", speed=7, hidden=True)
    gm.act("deal_initiative")
    gm.act("next_turn")
    return gm, ada, bo
