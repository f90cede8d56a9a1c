"""What every 5e stat block has, whichever program wrote it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from nodice import terms
from nodice.character import Character, Defence, ShortcutKind
from nodice.importers.dnd5e.actions import ActionText, add_actions
from nodice.importers.dnd5e.defences import add_defences
from nodice.importers.draft import Draft
from nodice.importers.node import Node
from nodice.importers.stats import modifier
from nodice.messages import Text
from nodice.terms import ABILITIES


@dataclass(frozen=True, slots=True)
class StatBlock:
    """`scores` and `saves` go by the keys of ABILITIES. Saves and skills are totals."""

    name: str
    ac: Node
    hp: Node
    scores: dict[str, Node]
    saves: dict[str, Node]
    skills: dict[str, Node]
    actions: Iterable[ActionText]
    initiative: Node = field(default_factory=Node)
    added_to_initiative: Node = field(default_factory=Node)
    defences: dict[Defence, str] = field(default_factory=dict)
    note: Text = ""

    def character(self) -> Character:
        draft = Draft(self.name)
        draft.note(self.note)
        draft.work_out("ac", self.ac.number)
        draft.work_out("hp", self.hp.number)
        draft.work_out("initiative", self._initiative)
        for defence, written in self.defences.items():
            add_defences(draft, defence, written)
        add_actions(draft, self.actions)
        for skill, total in self.skills.items():
            name = skill_name(skill)
            with draft.attempt(name):
                draft.add_roll(name, "check", total.number())
        add_abilities(
            draft,
            save=lambda key: self._total(self.saves.get(key), key),
            check=partial(self._total, None),
        )
        return draft.finish()

    def _initiative(self) -> float:
        return self._total(self.initiative, "dex") + self.added_to_initiative.number(0)

    def _total(self, listed: Node | None, ability: str) -> float:
        if listed is not None and listed.given:
            return listed.number()
        return modifier(self.scores[ability].number())


def add_abilities(
    draft: Draft, *, save: Callable[[str], float], check: Callable[[str], float]
) -> None:
    """The six saves and the six checks, each worked out from its key in ABILITIES."""
    totals: dict[ShortcutKind, Callable[[str], float]] = {"save": save, "check": check}
    for kind, total in totals.items():
        for key, ability in ABILITIES.items():
            with draft.attempt(f"{ability} {kind}"):
                draft.add_roll(f"{ability} {kind}", kind, total(key))


def skill_name(written: str) -> str:
    """`sleight_of_hand` is Sleight of Hand."""
    words = re.sub("[_-]", " ", written[:100]).split()
    return terms.skill(written[:100]) or " ".join(word.capitalize() for word in words)
