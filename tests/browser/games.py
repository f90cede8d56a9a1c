"""Tables in a known state, set up through the API for a browser to carry on from."""

from tests.support.seats import new_table

SUITS = {"system": "suit-checks"}


def party(server, *names, **setup):
    """The GM, and then a player for each name."""
    gm = new_table(server, **{"seed": 4, **setup})
    return gm, *(gm.seat_player(name) for name in names)


def checks(seat):
    return seat.view()["checks"]


def order(seat):
    return seat.view()["initiative"]["order"]


def last(seat, type):
    return [event for event in seat.log() if event["type"] == type][-1]


def is_number(card):
    return card[0] not in "JQK"


def numbers(seat):
    return [card for card in checks(seat)["table"] if is_number(card)]


def lay(gm, *cards):
    """Have these cards face up on the table, whatever was dealt."""
    for card in cards:
        while card not in (view := checks(gm))["table"]:
            spare = next(other for other in view["table"] if other not in cards)
            if card in view["hand"] + view["discard"]:
                gm.act("move_card", card=card, to="table", replacing=spare)
            else:
                gm.act("move_card", card=spare, to="discard")


def settle(gm):
    view = gm.view()
    while check := view["checks"]["check"]:
        view = gm.act("flip" if check["phase"] == "before" else "resolve")["view"]


def hold(gm, player, picture):
    """Make checks until the player holds this picture, and no other."""
    while picture not in checks(gm)["piles"][player.id]["held"]:
        gm.act("call_check", player=player.id)
        settle(gm)
    for other in checks(gm)["piles"][player.id]["held"]:
        if other != picture:
            gm.act("move_card", seat=player.id, card=other, to="draw")


def deal_a_joker(gm, name):
    """Deal new fights until the combatant of this name alone has a joker."""
    while True:
        gm.act("deal_initiative")
        if [entry["name"] for entry in order(gm) if entry["choosing"]] == [name]:
            return
        gm.act("end_combat")
