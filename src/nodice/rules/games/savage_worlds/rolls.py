"""Trait rolls in Savage Worlds."""

from collections.abc import Sequence
from dataclasses import replace

from nodice.rules import dice
from nodice.rules.dice.formula import Group, Pool
from nodice.rules.games.rolls import Kind, Rolls, Trial, Verdict

TRAIT_DICE = (4, 6, 8, 10, 12)
USUAL_TARGET = 4
RAISE = 4


class SavageWorldsRolls(Rolls):
    style = "trait"
    met_by = "target"
    raises = True

    def takes(self, level: int | None) -> bool:
        return level in TRAIT_DICE

    def formula(self, trial: Trial) -> dice.Formula:
        """Only a Wild Card has the wild die."""
        base = f"{{1d{trial.level}!,1d6!}}kh" if trial.wild else f"1d{trial.level}!"
        target = USUAL_TARGET if trial.target is None else trial.target
        return self._with_modifiers(base, replace(trial, target=target))

    def judge(
        self, formula: dice.Formula, terms: Sequence[dice.RolledTerm], kind: Kind = "check"
    ) -> Verdict:
        """Each full 4 over the target is a raise. A Wild Card's two 1s are a critical failure."""
        wild = _has_wild_die(formula)
        goal = formula.goal or (dice.Goal(comparison="vs", target=USUAL_TARGET) if wild else None)
        if not goal or goal.comparison != "vs":
            return super().judge(formula, terms)
        margin = dice.total(terms) - goal.target
        if wild and [die.face for die in terms[0].dice] == [1, 1]:
            return Verdict(target=goal.target, outcome="critical_failure", margin=margin, raises=0)
        return Verdict(
            target=goal.target,
            outcome="success" if margin >= 0 else "failure",
            margin=margin,
            raises=max(0, margin // RAISE),
        )

    def is_critical(self, verdict: Verdict) -> bool:
        return bool(verdict.raises)

    def damage_formula(self, typed: str, critical: bool) -> dice.Formula:
        """Damage dice explode, and a hit with a raise adds a d6."""
        formula = self.read(typed)
        terms = (self.read("1d6").sum.terms if critical else ()) + formula.sum.terms
        return dice.exploding(replace(formula, sum=replace(formula.sum, terms=terms)))


def _has_wild_die(formula: dice.Formula) -> bool:
    match formula.sum.terms[0].part:
        case Group(rolls=(trait, wild), keeps=(keep,)) if keep.highest != keep.drop:
            parts = [term.part for term in trait.terms + wild.terms]
            return all(isinstance(part, Pool) and part.count == 1 for part in parts)
    return False
