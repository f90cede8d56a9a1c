"""The d20 of D&D 5e."""

from collections.abc import Sequence

from nodice.character import DamagePart
from nodice.rules import dice
from nodice.rules.frozen import replace
from nodice.rules.games.dice_rules import DiceRules
from nodice.rules.model.terms import Terms, Verdict


class Dnd5eDice(DiceRules):
    def judge(self, terms: Terms, natural: int, total: int) -> Verdict:
        """A natural 20 or 1 decides an attack or a death save, and nothing else."""
        verdict = super().judge(terms, natural, total)
        if terms.kind not in ("attack", "death_save"):
            return verdict
        if natural >= terms.shortcut.critical_on:
            return replace(verdict, outcome="critical_success")
        return replace(verdict, outcome="critical_failure") if natural == 1 else verdict

    def damage_formulas(self, parts: Sequence[DamagePart], critical: bool) -> list[dice.Formula]:
        formulas = super().damage_formulas(parts, critical)
        return [dice.twice(each) for each in formulas] if critical else formulas
