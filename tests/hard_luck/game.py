from nodice.messages import _
from nodice.rules.frozen import replace
from nodice.rules.games.dice_rules import DiceRules
from nodice.rules.games.game import Game
from nodice.rules.model.member import Condition

DICE = {"normal": "2d6", "advantage": "3d6kh2", "disadvantage": "3d6kl2"}
NUMBERS = {"grit": _("Grit")}


class TwoDice(DiceRules):
    style = "2d6"
    naturals = range(2, 13)

    def formula(self, terms):
        return self.with_modifiers(DICE[terms.mode], terms, terms.target)

    def judge(self, terms, natural, total):
        verdict = super().judge(terms, natural, total)
        return replace(verdict, outcome="critical_success") if natural == 12 else verdict


class HardLuck(Game):
    name = "hard-luck"
    title = "Hard Luck"
    numbers = ("hp", "ac")
    own_numbers = NUMBERS
    dice = TwoDice()

    def armour(self, target, blow):
        return target.stats.numbers.get("grit", 0)

    def lessen(self, target, held, taken, part, blow):
        grit = self.armour(target, blow)
        return taken.after("dr", max(0, taken.taken - grit), by=grit)

    def injure(self, board, target, parts, blow):
        hurt = super().injure(board, target, parts, blow)
        heavy = sum(part.taken for part in parts) >= 5
        return hurt.with_condition(Condition("rattled")) if heavy else hurt
