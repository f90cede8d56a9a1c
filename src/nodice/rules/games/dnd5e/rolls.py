"""D&D 5e with a real d20."""

from collections.abc import Sequence
from dataclasses import replace

from nodice.rules import dice
from nodice.rules.games.rolls import Kind, Rolls, Verdict


class Dnd5eRolls(Rolls):
    def judge(
        self, formula: dice.Formula, terms: Sequence[dice.RolledTerm], kind: Kind = "check"
    ) -> Verdict:
        """A natural 20 or 1 decides an attack or a death save, and nothing else."""
        verdict = super().judge(formula, terms)
        if kind not in ("attack", "death_save"):
            return verdict
        natural = terms[0].value
        if natural == 20:
            return replace(verdict, outcome="critical_success")
        return replace(verdict, outcome="critical_failure") if natural == 1 else verdict

    def damage_formula(self, typed: str, critical: bool) -> dice.Formula:
        formula = self.read(typed)
        return dice.twice(formula) if critical else formula
