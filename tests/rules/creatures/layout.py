from tests.table.game import GM, Game, picked


class Battle(Game):
    """Ada and Bo at a table with no checks, whose order goes by speed. All are named by name."""

    def __init__(self, game="dnd5e", players=2, method="static", **setup):
        setup.setdefault("initiative", {"method": method})
        super().__init__(players, game=game, checks=None, **setup)

    def add(self, name, **fields):
        return self.act(GM, "add_combatant", name=name, **fields)

    def start(self, *names, **fields):
        """They act in the order given, and the first has the turn."""
        for place, name in enumerate(names):
            self.add(name, speed=9 - place, **fields)
        self.act(GM, "deal_initiative")

    def bodies(self, seat=GM):
        view = self.view(seat)
        order = view["initiative"]["order"]
        members = [member for entry in order for member in entry["members"]]
        return {each["name"]: each for each in (*view["creatures"]["party"], *members, *order)}

    def of(self, name, *fields, seat=GM):
        body = self.bodies(seat)[name]
        return picked(body, *fields) if len(fields) > 1 else body[fields[0]]

    def ids(self, names):
        return [self.of(name, "id") for name in names.split(", ")]

    def names(self, seat=GM):
        """Such as `["Ada", ["Orc 1", "Orc 2"]]`."""
        order = self.view(seat)["initiative"]["order"]
        return [[each["name"] for each in entry["members"]] or entry["name"] for entry in order]

    def on(self, name, action, by=GM, **fields):
        return self.act(by, action, combatant=self.of(name, "id"), **fields)

    def to(self, names, action, by=GM, /, **fields):
        return self.act(by, action, targets=self.ids(names), **fields)

    def hit(self, names, amount, damage_type=None, **fields):
        return self.to(names, "damage", amount=amount, damage_type=damage_type, **fields)

    def heal(self, names, amount, **fields):
        return self.to(names, "heal", amount=amount, **fields)

    def turns(self, count=1):
        return [event for _ in range(count) for event in self.act(GM, "next_turn")]

    def current(self):
        order = self.view()["initiative"]
        return next((e["name"] for e in order["order"] if e["id"] == order["current"]), None)

    def owed(self, *fields, seat=GM):
        return [picked(each, *fields) for each in self.view(seat)["creatures"]["owed"]]

    def settle(self, name, reason, success, by=GM):
        creature = self.of(name, "id")
        return self.act(by, "settle_roll", creature=creature, reason=reason, success=success)

    def blows(self, seat=GM):
        return self.view(seat)["creatures"]["blows"]

    def sheet(self, name, **fields):
        (event,) = self.act(GM, "add_characters", characters=[{"name": name, **fields}])
        return event["characters"][0]


def texts(events):
    return [event["text"] for event in events]
