"""What every 5e stat block has, whichever program wrote it.

The reader of each format fills in a `StatBlock`. The modules here work out what its words mean.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from nodice import terms
from nodice.character import Character, Defence, Trait
from nodice.importers.dnd5e.abilities import add_abilities, modifier
from nodice.importers.dnd5e.defences import add_condition_immunities, add_defences
from nodice.importers.dnd5e.stat_block import outline
from nodice.importers.dnd5e.stat_block.entries import Entry, add_entries
from nodice.importers.draft import Draft, Unknown, whole
from nodice.importers.node import Node
from nodice.messages import Text
from nodice.terms import ABILITIES
from nodice.text import tidy


@dataclass(frozen=True, slots=True)
class StatBlock:
    """`scores` and `saves` go by the keys of ABILITIES. Saves and skills are totals."""

    name: str
    ac: Node
    hp: Node
    scores: dict[str, Node]
    saves: dict[str, Node]
    skills: dict[str, Node]
    entries: Iterable[Entry]
    initiative: Node = field(default_factory=Node)
    added_to_initiative: Node = field(default_factory=Node)
    defences: dict[Defence, str] = field(default_factory=dict)
    condition_immunities: str = ""
    challenge: str = ""
    """As it is written, perhaps with its XP."""
    moves: str = ""
    senses: str = ""
    legendary: str = ""
    """The text that says how many legendary actions it has."""
    note: Text = ""

    def character(self) -> Character:
        draft = Draft(self.name)
        draft.note(self.note)
        draft.work_out("ac", self.ac.number)
        draft.work_out("hp", self.hp.number)
        draft.work_out("initiative", self._initiative)
        self._add_defences(draft)
        outline.add_outline(draft, self.challenge, self.moves, self.senses)
        add_entries(
            draft,
            self.entries,
            modifiers=self._modifiers(),
            rating=outline.rating(self.challenge) or 0,
            legendary=self.legendary,
        )
        for skill, total in self.skills.items():
            name = _skill_name(skill)
            with draft.attempt(name):
                draft.add_roll(name, "check", total.number())
        add_abilities(
            draft,
            save=lambda key: self._total(self.saves.get(key), key),
            check=partial(self._total, None),
        )
        return draft.finish()

    def _add_defences(self, draft: Draft) -> None:
        add_condition_immunities(draft, self.condition_immunities)
        for defence, written in self.defences.items():
            found = add_defences(draft, defence, written)
            if left := ", ".join(dict.fromkeys(found.sometimes + found.unread)):
                name = f"{defence.capitalize()} by hand: {left}"
                draft.add_trait(Trait(name, text=tidy(written[:1_000]), guards=True))

    def _modifiers(self) -> dict[str, int]:
        found = {}
        for key in ABILITIES:
            with suppress(Unknown):
                found[key] = whole(self._total(None, key))
        return found

    def _initiative(self) -> float:
        return self._total(self.initiative, "dex") + self.added_to_initiative.number(0)

    def _total(self, listed: Node | None, ability: str) -> float:
        if listed is not None and listed.given:
            return listed.number()
        return modifier(self.scores[ability].number())


def _skill_name(written: str) -> str:
    """`sleight_of_hand` is Sleight of Hand."""
    words = re.sub("[_-]", " ", written[:100]).split()
    return terms.skill(written[:100]) or " ".join(word.capitalize() for word in words)
