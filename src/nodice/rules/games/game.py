"""What a table needs from its game."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from nodice import terms
from nodice.character import Character
from nodice.limits import MAX_HIT_POINTS
from nodice.messages import Message, Text, _
from nodice.rules.caching import cached
from nodice.rules.dice import RolledDamage, Roller
from nodice.rules.frozen import replace
from nodice.rules.games import death_saves, effect_book
from nodice.rules.games.dice_rules import DiceRules
from nodice.rules.games.effect_book import EffectBook
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature
from nodice.rules.model.damage import Blow, Taken, Victim
from nodice.rules.model.effects import TAGS, Active, Effect, Factor, comes_to, factors
from nodice.rules.model.member import Condition, Health, Member, Owed, Restored, Wounds
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Terms, Verdict


class Game:
    """The defaults keep hit points as a plain counter, which defeats nobody.

    A method that changes a creature is given it as a `Target`, and returns its `Member`.
    """

    name: ClassVar[str]
    title: ClassVar[Text]
    known: ClassVar[bool] = True
    """It is one game, whose rules the table knows."""
    numbers: ClassVar[tuple[str, ...]] = ("hp",)
    """The fields of a character that matter in this game."""
    sheet_numbers: ClassVar[tuple[str, ...]] = ()
    """Further fields, which only the form of a sheet asks for."""
    own_numbers: ClassVar[Mapping[str, Text]] = {}
    """Those that have no field and are kept in `Character.numbers`, each with its label."""
    own_heading: ClassVar[Text] = ""
    """With one, a form folds those away under it."""
    damage_types: ClassVar[Mapping[str, Text]] = {}
    """Suggestions: a table may use any others."""
    reasons: ClassVar[Mapping[str, Message]] = {"save": _("Saving throw")}
    """What its owed rolls and defences are called."""
    locations: ClassVar[Mapping[str, Text]] = {}
    """Where an attack can be aimed."""
    rests: ClassVar[bool] = False
    """Short and long rests are among its own rules."""
    features: ClassVar[bool] = False
    """The form of a sheet has its traits and limited uses."""
    monsters: ClassVar[bool] = False
    """The built-in monsters are made for it."""
    dice: ClassVar[DiceRules] = DiceRules()

    # Effects

    @cached_property
    def effects(self) -> EffectBook:
        """Those in the `effects.toml` of its folder, and those of every game."""
        folders = (__package__, type(self).__module__.rpartition(".")[0])
        return EffectBook(each for folder in folders for each in effect_book.read(folder or ""))

    @property
    def conditions(self) -> dict[str, Text]:
        """Those that can be given by hand, with their titles."""
        known = self.effects.all.values()
        return {each.name: effect_book.title_of(each) for each in known if each.kind == "condition"}

    def book(self, board: AnyBoard) -> EffectBook:
        """With the GM's own effects."""
        own = board.creatures.effects
        return _with_own(self.effects, own) if own else self.effects

    def implied(self, target: Target) -> Iterable[Condition]:
        """The effects that its wounds amount to."""
        return ()

    def conditions_on(self, board: AnyBoard, target: Target) -> list[Active]:
        held = (*target.member.conditions, *self.implied(target))
        return self.book(board).of_conditions(held) if held else []

    def effects_on(self, board: AnyBoard, target: Target) -> list[Active]:
        """Its conditions and its traits."""
        kit = targets.kit_of(board, target.creature)
        traits = _traits(kit, self.book(board)) if kit.traits else []
        return self.conditions_on(board, target) + traits

    def adjusted(self, terms: Terms, found: list[Factor]) -> list[Factor]:
        """What the roller's effects do to a roll, with what only the roll itself can tell."""
        return found

    def knows_tag(self, tag: str) -> bool:
        """Whether a GM's own effect can bear on anything by that word."""
        used = (to for each in self.effects.all.values() for c in each.changes for to in c.to)
        rolls = terms.standard_roll(tag, "check") == tag or tag.startswith("save against ")
        return rolls or tag in (*TAGS, *self.reasons, *self.dice.usual_rolls, *used)

    def is_helpless(self, board: AnyBoard, target: Target) -> bool:
        held = self.conditions_on(board, target)
        return target.member.defeated or any(each.effect.helpless for each in held)

    def is_immune(self, board: AnyBoard, target: Target, condition: str) -> bool:
        book, held = self.book(board), self.effects_on(board, target)
        names = (*target.stats.condition_immunities, *(n for e in held for n in e.effect.immune))
        spelt = ((effect.name if (effect := book.find(name)) else name) for name in names)
        return any(name.casefold() == condition.casefold() for name in spelt)

    # Wounds

    def health(self, member: Member) -> Health:
        return member.down or "up"

    def looks(self, member: Member) -> Wounds | None:
        """What anyone can tell of its wounds."""
        if not member.missing or member.down == "dead":
            return None
        return "bloodied" if member.most and 2 * member.missing >= member.most else "hurt"

    def figures(self, creature: Creature, member: Member) -> dict[str, Any]:
        """Its own fields of a `CountedBody`."""
        successes, failures = death_saves.tally_of(member)
        return {"successes": successes, "failures": failures}

    def harm(self, target: Target, after: Member) -> dict[str, Any]:
        """Its own fields of the event that tells of damage."""
        return {}

    def fit(self, board: AnyBoard, target: Target) -> Member:
        """Bring hit points that have changed within the game's rules."""
        member = target.member
        return replace(member, down=None) if member.down in ("dying", "stable") else member

    def settle(self, board: AnyBoard, target: Target) -> Member:
        """All that follows by itself from a creature's hit points and conditions."""
        if target.member.conditions or target.member.whole_max_hp:
            held = self.conditions_on(board, target)
            target = target.changed(_drained(target.member, held))
        target = target.changed(self.fit(board, target))
        member = target.member
        for each in reversed(self.conditions_on(board, target)):
            if target.member.has(each.name) and not member.has(each.name):
                continue  # a later one has ended it
            member = member.without(*each.effect.ends)
            for name in () if member.defeated else each.effect.brings:
                if not (member.has(name) or self.is_immune(board, target, name)):
                    member = member.with_condition(Condition(name))
        return member

    def armour(self, target: Target, blow: Blow) -> int | None:
        """Its DR against that blow."""
        return target.stats.dr

    def working(
        self, board: AnyBoard, target: Target, blow: Blow, victim: Victim
    ) -> tuple[Taken, ...]:
        """What gets through of each part of a blow that has been rolled."""
        held = self.effects_on(board, target)
        evades = blow.half and comes_to("evades", factors(held, {f"{blow.save} save"}))
        found = []
        for part in blow.rolled or ():
            taken = Taken(part.amount, part.type and terms.damage_type(part.type), part.amount)
            if victim.saved:
                taken = taken.after("saved", taken.taken // 2 if blow.half else 0)
            if evades:
                taken = taken.after("evaded", 0 if victim.saved else taken.taken // 2)
            if victim.halved:
                taken = taken.after("halved", taken.taken // 2)
            found.append(self.lessen(target, held, taken, part, blow))
        return tuple(found)

    def lessen(
        self,
        target: Target,
        held: Sequence[Active],
        taken: Taken,
        part: RolledDamage,
        blow: Blow,
    ) -> Taken:
        """Immunity, then resistance, then vulnerability, always rounding down."""

        def among(field: str, more: Iterable[str] = ()) -> bool:
            own = getattr(target.stats, field) if field in self.numbers else ()
            return any(
                types & {taken.type, "all"} and passing.isdisjoint(blow.properties)
                for types, passing in map(terms.defence, (*own, *more))
            )

        if among("immunities", (kind for each in held for kind in each.effect.immune)):
            return taken.after("immune", 0)
        if among("resistances", (kind for each in held for kind in each.effect.resists)):
            taken = taken.after("resistant", taken.taken // 2)
        return taken.after("vulnerable", taken.taken * 2) if among("vulnerabilities") else taken

    def injure(self, board: AnyBoard, target: Target, parts: Sequence[Taken], blow: Blow) -> Member:
        return losing(target.member, sum(part.taken for part in parts))

    def heal(self, member: Member, amount: int) -> Member:
        """Healing stops at the maximum, and does nothing for the dead."""
        if member.down == "dead" or not amount:
            return member
        healed = min(amount, member.missing)
        hp = (member.hp or 0) + healed if healed else member.hp
        hp = hp or None if member.max_hp is None else hp
        return replace(death_saves.cleared(member), hp=hp, below_zero=0)

    def healing(self, target: Target) -> Restored:
        """What plain healing gives back."""
        return "hp"

    def restore(self, target: Target, amount: int, pool: Restored) -> tuple[Member, int]:
        """With what it gains. Temporary hit points do not add up: the higher stays."""
        member = target.member
        if pool == "temp_hp":
            gain = max(0, amount - member.temp_hp)
            return replace(member, temp_hp=member.temp_hp + gain), gain
        after = self.heal(member, amount) if pool == "hp" else member
        resting = after.resting and after.missing > 0
        return replace(after, resting=resting), member.missing - after.missing

    def rested(self, member: Member) -> Member:
        """After a long rest."""
        return self.heal(replace(member, temp_hp=0, tallies={}, owed=()), 2 * MAX_HIT_POINTS)

    # Turns and rolls

    def begin_turn(self, board: AnyBoard, target: Target) -> Member:
        return target.member

    def end_turn(self, board: AnyBoard, target: Target) -> Member:
        return target.member

    def end_fight(self, member: Member) -> Member:
        return member

    def defences(self, target: Target) -> dict[str, int]:
        """What it may roll against a hit, each with its level before any effect."""
        return {}

    def located(self, location: str | None, roller: Roller) -> str | None:
        """Where a hit lands, which may take a roll."""
        return location

    def after_roll(self, board: AnyBoard, terms: Terms, member: Member) -> Member:
        """What making a roll does to the roller."""
        return member

    def after_owed(self, target: Target, owed: Owed, verdict: Verdict) -> Member:
        """What comes of a roll that was due for one of the game's own `reasons`."""
        return target.member


@lru_cache(maxsize=64)
def _with_own(book: EffectBook, own: tuple[Effect, ...]) -> EffectBook:
    return EffectBook((*book.all.values(), *own))


@cached
def _traits(kit: Character, book: EffectBook) -> list[Active]:
    return book.of_traits(kit)


def _drained(member: Member, held: Sequence[Active]) -> Member:
    """An effect may halve the maximum, or kill."""
    if comes_to("fails", factors(held, {"life"})):
        return member.killed()
    whole = member.whole_max_hp or member.most
    if not whole:
        return member
    if not any(each.halves for each in factors(held, {"maximum"})):
        return replace(member, max_hp=whole, whole_max_hp=None)
    half = max(1, whole // 2)
    return replace(member, max_hp=half, whole_max_hp=whole, hp=min(member.hp or 0, half))


def losing(member: Member, amount: int) -> Member:
    """Temporary hit points go first."""
    absorbed = min(amount, member.temp_hp)
    if amount == absorbed:
        return replace(member, temp_hp=member.temp_hp - absorbed)
    return replace(member, temp_hp=0, hp=max(-MAX_HIT_POINTS, (member.hp or 0) - amount + absorbed))


def stopping(effect: str) -> str:
    """What a member notes when damage stops that effect until its next turn."""
    return f"stopped {effect}"
