"""What the moves of a random game choose from.

Each module beside this one has `FIELDS`, a function for each action that needs any, and `WEIGHTS`:
how often its actions come up, where that is not 1. Mostly it is the game itself that is played.
"""


def coin(rng, heads=0.5):
    return rng.random() < heads


class Choosing:
    def __init__(self, offer, view, rng, combatant):
        self.offer, self.view, self.rng = offer, view, rng
        self.checks = view["checks"]
        self.order = view["initiative"]["order"]
        self.combatant_id = combatant
        self.combatant = next((each for each in self.order if each["id"] == combatant), None)
        self.any, self.between = rng.choice, rng.randint

    def coin(self, heads=0.5):
        return coin(self.rng, heads)

    def player(self):
        return self.any(self.view["seats"])["id"]

    def present_player(self):
        return self.any([each["id"] for each in self.view["seats"] if not each["away"]])

    def some_players(self):
        """None stands for all who are here."""
        return self.any(([], [self.present_player()]))
