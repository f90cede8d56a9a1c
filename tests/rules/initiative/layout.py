from tests.table.game import GM, Game, stacked


class Fight(Game):
    """Combatants are written `"Ada=5.25 Orc=6"` and named in actions by name.

    Ada and Bo belong to the players of those names.
    """

    def __init__(self, combatants="", deal=None, checks=None, **settings):
        super().__init__(checks=checks, initiative=settings)
        for text in combatants.split():
            name, _, speed = text.partition("=")
            self.add(name, speed=speed or None)
        if deal is not None:
            self.deal(deal)

    def add(self, name, **fields):
        seat = next((seat.id for seat in self.state.seats if seat.name == name), None)
        return self.act(GM, "add_combatant", name=name, seat=seat, **fields)

    def deal(self, text=""):
        """The cards go to the combatants in the order in which they are listed."""
        with stacked(text):
            return self.act(GM, "deal_initiative")

    def on(self, name, action, by=GM, **fields):
        return self.act(by, action, combatant=self.entry(name)["id"], **fields)

    def refused_on(self, name, action, by=GM, **fields):
        return self.refused(by, action, combatant=self.entry(name)["id"], **fields)

    def entry(self, name, seat=GM):
        (entry,) = (each for each in self.view(seat)["initiative"]["order"] if each["name"] == name)
        return entry

    def order(self, seat=GM):
        """Such as `"Orc [Ada] Bo"`, with the turn in brackets."""
        view = self.view(seat)["initiative"]
        return " ".join(
            f"[{each['name']}]" if each["id"] == view["current"] else each["name"]
            for each in view["order"]
        )

    def turns(self, count):
        """Pass the turn `count` times. Each new round shows as its number."""
        events = [event for _ in range(count) for event in self.act(GM, "next_turn")]
        return " ".join(
            str(event.get("name") or event["round"])
            for event in events
            if event["type"] in ("turn", "round")
        )
