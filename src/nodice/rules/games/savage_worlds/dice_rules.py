"""Trait rolls in Savage Worlds."""

import re
from collections.abc import Sequence

from nodice.character import Character, DamagePart, Shortcut
from nodice.errors import Malformed
from nodice.messages import Text, _
from nodice.rules import dice
from nodice.rules.dice.formula import DicePool, Group
from nodice.rules.frozen import replace
from nodice.rules.games.dice_rules import DiceRules
from nodice.rules.model.creatures import Creature
from nodice.rules.model.member import Owed
from nodice.rules.model.terms import Terms, Verdict
from nodice.text import quoted

TRAIT_DICE = (4, 6, 8, 10, 12)
USUAL_TARGET = 4
RAISE = 4
ATTRIBUTES = ("Agility", "Smarts", "Spirit", "Strength", "Vigor")
SOAK, RECOVERY = "soak", "recovery"

_AVERAGE_DIE = 6
_STRENGTH = re.compile(r"^st(?:r|ä)\w*", re.IGNORECASE)
_TRAIT_ROLL = re.compile(r"(?P<wild>\{)?1(?P<die>d\d+)!(?:,1d6!\}kh1)?(?P<rest>.*)")
_ROLLED_WITH = {SOAK: "Vigor", RECOVERY: "Spirit"}


def is_wild_card(creature: Creature) -> bool:
    """Players' characters are, unless they are marked otherwise."""
    marked = creature.stats.wild_card
    return creature.player is not None if marked is None else marked


def with_strength(damage: str, die: str | None) -> str:
    if _STRENGTH.match(damage) and not die:
        why = _("{text} needs a die for Strength.", text=quoted(damage))
        raise Malformed("bad_dice", why, field="damage")
    return _STRENGTH.sub(die or "", damage)


class SavageWorldsDice(DiceRules):
    style = "trait"
    advantage = False
    raises = True
    armour = "parry"
    levels = TRAIT_DICE
    naturals = range(1, 200)
    example = "2d6!+1"
    damage_example = "1d8+1d6"
    usual_rolls = ("Notice", *ATTRIBUTES)
    assumed = tuple(Shortcut(name, level=_AVERAGE_DIE) for name in ATTRIBUTES)

    def takes(self, level: int | None) -> bool:
        return level in self.levels

    def lacking(self, level: int | None) -> Malformed | None:
        why = _("Pick a die from d4 to d12.")
        return None if self.takes(level) else Malformed("no_level", why, field="level")

    def spelt_out(self, shortcuts: Sequence[Shortcut]) -> tuple[Shortcut, ...]:
        """`Str+d8` is `d6+d8` for one whose Strength is a d6."""
        found = self.answering(shortcuts, "Strength", "check")
        die = found and found.level and f"d{found.level}{found.modifier:+}".removesuffix("+0")
        return tuple(
            replace(each, damage=each.damage and with_strength(each.damage, die or None))
            for each in shortcuts
        )

    def owed(self, rolls: Sequence[Shortcut], stats: Character, owed: Owed) -> Shortcut:
        if owed.reason not in _ROLLED_WITH:
            return super().owed(rolls, stats, owed)
        traits = [each for each in rolls if self.takes(each.level)]
        own = self.answering(traits, _ROLLED_WITH[owed.reason], "check")
        return own or Shortcut("", level=_AVERAGE_DIE)

    def to_hit(self, victim: Character, shortcut: Shortcut, asked: int | None) -> int | None:
        """Parry, in melee. A target that was typed goes before it."""
        return None if shortcut.ranged or asked is not None else victim.parry

    def formula(self, terms: Terms) -> dice.Formula:
        """Only a Wild Card has the wild die."""
        base = f"{{1d{terms.level}!,1d6!}}kh" if _is_wild(terms) else f"1d{terms.level}!"
        return self.with_modifiers(base, terms, _target(terms))

    def in_words(self, notation: str) -> Text:
        if not (found := _TRAIT_ROLL.fullmatch(notation)):
            return notation
        roll = found["die"] + found["rest"]
        return _("{roll} with the wild die", roll=roll) if found["wild"] else roll

    def judge(self, terms: Terms, natural: int, total: int) -> Verdict:
        return _against(_target(terms), total, two_ones=_is_wild(terms) and natural == 1)

    def judge_typed(self, formula: dice.Formula, rolled: Sequence[dice.RolledTerm]) -> Verdict:
        wild = _has_wild_die(formula)
        goal = formula.goal or (dice.Goal(comparison="vs", target=USUAL_TARGET) if wild else None)
        if not goal or goal.comparison != "vs":
            return super().judge_typed(formula, rolled)
        two_ones = wild and [die.face for die in rolled[0].dice] == [1, 1]
        return _against(goal.target, dice.total(rolled), two_ones=two_ones)

    def is_critical(self, verdict: Verdict) -> bool:
        return bool(verdict.raises)

    def damage_formulas(self, parts: Sequence[DamagePart], critical: bool) -> list[dice.Formula]:
        """Damage dice explode, and a hit with a raise adds a d6."""
        first, *more = super().damage_formulas(parts, critical)
        terms = (self.read("1d6").sum.terms if critical else ()) + first.sum.terms
        first = replace(first, sum=replace(first.sum, terms=terms))
        return [dice.exploding(each) for each in (first, *more)]


def _is_wild(terms: Terms) -> bool:
    if terms.request.wild is not None:
        return terms.request.wild
    return terms.roller is None or is_wild_card(terms.roller.creature)


def _target(terms: Terms) -> int:
    return USUAL_TARGET if terms.target is None else terms.target


def _against(target: int, total: int, *, two_ones: bool) -> Verdict:
    """Each full 4 over the target is a raise. A Wild Card's two 1s are a critical failure."""
    margin = total - target
    if two_ones:
        return Verdict(target, "critical_failure", margin, raises=0)
    return Verdict(target, "success" if margin >= 0 else "failure", margin, max(0, margin // RAISE))


def _has_wild_die(formula: dice.Formula) -> bool:
    match formula.sum.terms[0].part:
        case Group(rolls=(trait, wild), keeps=(keep,)) if keep.highest != keep.drop:
            parts = [term.part for term in trait.terms + wild.terms]
            return all(isinstance(part, DicePool) and part.count == 1 for part in parts)
    return False
