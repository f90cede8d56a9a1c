"""Success rolls in GURPS."""

from collections.abc import Sequence

from nodice.character import Character, Shortcut
from nodice.errors import Malformed
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.dice.formula import DicePool
from nodice.rules.games.dice_rules import DiceRules
from nodice.rules.model.fight import AVERAGE
from nodice.rules.model.member import Owed
from nodice.rules.model.rolls import Kind, Outcome, Standing
from nodice.rules.model.terms import Terms, Verdict

_THREE_DICE = DicePool(count=3, sides=6)
_UNSHAKEN = ("st", "ht", "will", "per", "perception")


def outcome_of(rolled: int, skill: int) -> Outcome:
    """3d6 at or under the effective skill. The extremes succeed or fail whatever the skill."""
    if rolled <= 4 or (rolled == 5 and skill >= 15) or (rolled == 6 and skill >= 16):
        return "critical_success"
    if rolled == 18 or (rolled == 17 and skill <= 15) or rolled >= skill + 10:
        return "critical_failure"
    return "success" if rolled <= min(skill, 16) else "failure"


class GurpsDice(DiceRules):
    style = "3d6"
    advantage = False
    defended = under_level = True
    naturals = range(3, 19)
    example = damage_example = "2d+1 cut"
    usual_rolls = ("Perception", "Will", "DX", "HT")
    assumed = tuple(Shortcut(name, level=AVERAGE) for name in ("DX", "HT", "Will", "Perception"))

    def read(self, typed: str, field: str = "dice") -> dice.Formula:
        return dice.parse(typed, gurps=True, field=field)

    def takes(self, level: int | None) -> bool:
        return level is not None

    def lacking(self, level: int | None) -> Malformed | None:
        why = _("Give the level to roll against.")
        return None if self.takes(level) else Malformed("no_level", why, field="level")

    def attributes(self, stats: Character) -> tuple[Shortcut, ...]:
        levels = {"DX": stats.dx, "HT": stats.ht, "Will": stats.will, "Perception": stats.per}
        return tuple(Shortcut(name, level=level) for name, level in levels.items() if level)

    def answering(self, rolls: Sequence[Shortcut], label: str, kind: str) -> Shortcut | None:
        return super().answering(rolls, "Perception" if label.casefold() == "per" else label, kind)

    def owed(self, rolls: Sequence[Shortcut], stats: Character, owed: Owed) -> Shortcut:
        if owed.dc is not None:  # from a sheet of another game
            return super().owed(rolls, stats, owed)
        return Shortcut("", level=AVERAGE if stats.ht is None else stats.ht, based_on="HT")

    def tags(self, kind: Kind, label: str, shortcut: Shortcut) -> set[str]:
        """A skill is taken for one on DX or IQ, unless its sheet says otherwise."""
        behind = (shortcut.based_on or shortcut.name).casefold()
        nimble = {"DX or IQ"} if behind and behind not in _UNSHAKEN else set()
        return super().tags(kind, label, shortcut) | nimble

    def to_hit(self, victim: Character, shortcut: Shortcut, asked: int | None) -> int | None:
        return None

    def formula(self, terms: Terms) -> dice.Formula:
        bonus = f"-({terms.bonus_dice})" if terms.bonus_dice else ""
        return self.read(f"3d6{bonus} vs {terms.target}")

    def judge(self, terms: Terms, natural: int, total: int) -> Verdict:
        return _against(terms.target or 0, natural, total)

    def judge_typed(self, formula: dice.Formula, rolled: Sequence[dice.RolledTerm]) -> Verdict:
        """Other dice than 3d6 have no criticals."""
        goal, total = formula.goal, dice.total(rolled)
        if not goal or goal.comparison != "vs":
            return super().judge_typed(formula, rolled)
        if formula.pools == (_THREE_DICE,):
            return _against(goal.target, sum(d.face for term in rolled for d in term.dice), total)
        margin = goal.target - total
        return Verdict(goal.target, "success" if margin >= 0 else "failure", margin)

    def is_critical(self, verdict: Verdict) -> bool:
        """A critical hit allows no defence. What else it does is for the GM to say."""
        return False

    def standing(self, verdict: Verdict, total: int) -> Standing:
        """A success beats a failure, and otherwise the better margin wins."""
        return verdict.succeeded, verdict.margin or 0


def _against(skill: int, natural: int, total: int) -> Verdict:
    """What is added to the dice comes off the skill."""
    margin = skill - total
    return Verdict(skill, outcome_of(natural, skill=natural + margin), margin)
