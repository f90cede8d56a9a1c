"""Success rolls in GURPS."""

from collections.abc import Sequence

from nodice.character import Character, Shortcut
from nodice.rules import dice
from nodice.rules.dice.formula import Pool
from nodice.rules.games.rolls import Kind, Outcome, Rolls, Trial, Verdict

_THREE_DICE = Pool(count=3, sides=6)
_UNSHAKEN = ("st", "ht", "will", "per", "perception")


def outcome_of(rolled: int, skill: int) -> Outcome:
    """3d6 at or under the effective skill. The extremes succeed or fail whatever the skill."""
    if rolled <= 4 or (rolled == 5 and skill >= 15) or (rolled == 6 and skill >= 16):
        return "critical_success"
    if rolled == 18 or (rolled == 17 and skill <= 15) or rolled >= skill + 10:
        return "critical_failure"
    return "success" if rolled <= min(skill, 16) else "failure"


class GurpsRolls(Rolls):
    style = "3d6"
    under_level = True
    met_by = "defence"

    def read(self, typed: str, field: str = "dice") -> dice.Formula:
        return dice.parse(typed, gurps=True, field=field)

    def takes(self, level: int | None) -> bool:
        return level is not None

    def formula(self, trial: Trial) -> dice.Formula:
        return self.read(f"3d6 vs {(trial.level or 0) + trial.modifier}")

    def judge(
        self, formula: dice.Formula, terms: Sequence[dice.RolledTerm], kind: Kind = "check"
    ) -> Verdict:
        """What is added to 3d6 comes off the skill. Other dice have no criticals."""
        goal = formula.goal
        if not goal or goal.comparison != "vs":
            return super().judge(formula, terms)
        margin = goal.target - dice.total(terms)
        outcome: Outcome = "success" if margin >= 0 else "failure"
        if formula.pools == (_THREE_DICE,):
            rolled = sum(die.face for term in terms for die in term.dice)
            outcome = outcome_of(rolled, skill=rolled + margin)
        return Verdict(target=goal.target, outcome=outcome, margin=margin)

    def is_critical(self, verdict: Verdict) -> bool:
        """A critical hit allows no defence. What else it does is for the GM to say."""
        return False

    def standing(self, verdict: Verdict, total: int) -> tuple[bool, int]:
        """A success beats a failure, and otherwise the better margin wins."""
        return verdict.succeeded, verdict.margin or 0

    def attributes(self, stats: Character) -> tuple[Shortcut, ...]:
        levels = {"DX": stats.dx, "HT": stats.ht, "Will": stats.will, "Perception": stats.per}
        return tuple(Shortcut(name, level=level) for name, level in levels.items() if level)

    def in_full(self, label: str) -> str:
        return "Perception" if label.casefold() == "per" else label

    def feels_shock(self, shortcut: Shortcut) -> bool:
        """Attacks and DX and IQ rolls do. A skill is taken for one unless its sheet says not."""
        behind = (shortcut.based_on or shortcut.name).casefold()
        return shortcut.kind == "attack" or (bool(behind) and behind not in _UNSHAKEN)
