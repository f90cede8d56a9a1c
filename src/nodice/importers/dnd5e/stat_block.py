"""What every 5e stat block has, whichever program wrote it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from nodice.character import Character
from nodice.importers.draft import Draft
from nodice.importers.node import Node
from nodice.text import plain_signs

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}

_MAX_PROSE = 1_000
_EMPHASIS = re.compile(r"[*_]|</?\w{1,6}>")
_TO_HIT = re.compile(
    r"(?:attack(?: roll)?[:.]? ?(?=[+-])|(?=[+-] ?\d+ to hit\b(?! with)))([+-]) ?(\d{1,3})\b"
    r"|attack: ?(\d{1,3}) to hit",
    re.IGNORECASE,
)
_ROLL = r"\d{1,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?)*"
_DAMAGE = rf"(?:\d+ ?\( ?({_ROLL}) ?\)|\(?({_ROLL}|\d{{1,3}})\)?(?=(?: [a-z,]+){{0,4}} damage))"
_HIT = re.compile(rf"\bhit[:.]? ?(?:the (?:target|creature) takes )?{_DAMAGE}", re.IGNORECASE)
_ANY_DAMAGE = re.compile(_DAMAGE, re.IGNORECASE)
_RIDER = re.compile(rf"[^.]{{0,60}}? (?:plus|and) {_DAMAGE}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Action:
    """`to_hit` and `damage` serve where the prose does not give them."""

    name: str
    prose: str
    to_hit: Node = field(default_factory=Node)
    damage: str = ""


@dataclass(frozen=True, slots=True)
class StatBlock:
    """`scores` and `saves` go by the keys of ABILITIES. Saves and skills are totals."""

    name: str
    ac: Node
    hp: Node
    scores: dict[str, Node]
    saves: dict[str, Node]
    skills: dict[str, Node]
    actions: Iterable[Action]
    initiative: Node = field(default_factory=Node)
    added_to_initiative: Node = field(default_factory=Node)
    note: str = ""

    def character(self) -> Character:
        draft = Draft(self.name)
        draft.note(self.note)
        draft.work_out("ac", self.ac.number)
        draft.work_out("hp", self.hp.number)
        draft.work_out("initiative", self._initiative)
        for action in self.actions:
            with draft.attempt(action.name):
                _add_attack(draft, action)
        for skill, total in self.skills.items():
            name = skill_name(skill)
            with draft.attempt(name):
                draft.add_shortcut(name, "check", total.number())
        for key, ability in ABILITIES.items():
            with draft.attempt(f"{ability} save"):
                draft.add_shortcut(f"{ability} save", "save", self._total(self.saves.get(key), key))
        for key, ability in ABILITIES.items():
            with draft.attempt(f"{ability} check"):
                draft.add_shortcut(f"{ability} check", "check", self._total(None, key))
        return draft.finish()

    def _initiative(self) -> float:
        return self._total(self.initiative, "dex") + self.added_to_initiative.number(0)

    def _total(self, listed: Node | None, ability: str) -> float:
        if listed is not None and listed.given:
            return listed.number()
        return modifier(self.scores[ability].number())


def modifier(score: float) -> int:
    return int((score - 10) // 2)


def skill_name(written: str) -> str:
    """`sleight_of_hand` is Sleight of Hand."""
    words = re.sub("[_-]", " ", written[:100]).split()
    return " ".join(word.capitalize() for word in words).replace(" Of ", " of ")


def note_further_damage(draft: Draft, attack: str, rolls: Iterable[str]) -> None:
    if further := " and ".join(rolls):
        draft.note(f"{attack} can also deal {further}, which is not in its damage roll.")


def _add_attack(draft: Draft, action: Action) -> None:
    prose = " ".join(_EMPHASIS.sub("", plain_signs(action.prose[:_MAX_PROSE])).split())
    if written := _TO_HIT.search(prose):
        to_hit: float = int("".join(written.groups("")))
    elif action.to_hit:  # Actions that are no attack often store a bonus of 0.
        to_hit = action.to_hit.number()
    else:
        if re.match("(melee|ranged)[a-z ]* attack", prose, re.IGNORECASE):
            draft.note(f"{action.name} has no shortcut: its bonus to hit is not a plain number.")
        return
    damage = action.damage
    if hit := _HIT.search(prose):
        damage = _roll(hit)
        if rider := _RIDER.match(prose, hit.end()):
            note_further_damage(draft, action.name, [_roll(rider)])
    elif not damage and (later := _ANY_DAMAGE.search(prose)):
        note_further_damage(draft, action.name, [_roll(later)])
    draft.add_shortcut(action.name, "attack", to_hit, damage or None)


def _roll(match: re.Match[str]) -> str:
    return (match[1] or match[2]).replace(" ", "").lower()
