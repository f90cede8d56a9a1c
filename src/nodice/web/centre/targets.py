"""Whom a choice can be aimed at, and whom it is."""

from collections.abc import Callable, Sequence

from nodice.messages import Text, _
from nodice.rules.combat.sentences import few
from nodice.rules.views.choices import Choice
from nodice.rules.views.turns import Mark, Turn
from nodice.web.centre import words
from nodice.web.centre.controls import Option, Row, change, fitted
from nodice.web.parts import Part


class Targets:
    """One of those `said` who has fallen or gone is dropped, and never replaced."""

    def __init__(self, turn: Turn, choice: Choice, said: Sequence[str] | None) -> None:
        self._aims = aims = choice.aims
        self._single = aims is None or aims.most == 1
        marks = [each for each in turn.marks if aims and not (self._single and each.members)]
        attack = aims and aims.field == "against"
        self.marks = [e for e in marks if not attack or (e.in_sight and e.id != turn.creature)]
        self._usual = [e for e in self.marks if aims and e.friend == (aims.side == "friends")]
        if said is None and attack and choice.kind != "roll":
            said = [turn.victim or ""] if len(self._usual) != 1 else [self._usual[0].id]
        self.chosen = [each for each in self.marks if each.id in (said or ())]
        self._last = turn.victim

    def has(self, mark: Mark) -> bool:
        return any(each.id in (mark.id, mark.of) for each in self.chosen)

    def toggled(self, mark: Mark) -> list[Mark]:
        """Those who would be chosen after a tap on this one."""
        if self._single:
            return [] if self.has(mark) else [mark]
        others = [each for each in self.chosen if mark.id not in (each.id, each.of)]
        if not self.has(mark):
            return [*others, mark]
        if mark in self.chosen:
            return others
        # One is let off from a group that was chosen whole.
        fellows = [each for each in self.marks if each.of == mark.of and each != mark]
        return [each for each in others if each.id != mark.of] + fellows

    def named(self) -> Text:
        return few([words.mark_name(each) for each in self.chosen]) if self.chosen else ""

    def row(self, option_of: Callable[[Mark], Option], most: int) -> Row:
        """The usual side. Whoever is down comes first among friends, and groups before members."""
        groups = {each.id for each in self.marks if each.members}

        def merit(mark: Mark) -> tuple[bool, ...]:
            fallen = mark.down != mark.friend
            return mark not in self.chosen, mark.of in groups, fallen, mark.id != self._last

        likely = [each for each in self.marks if each in self._usual or each in self.chosen]
        best = sorted(likely or self.marks, key=merit)[:12]
        shown = [each for each in self.marks if each in best]
        options = [*self._everyone(), *map(option_of, shown)]
        skip = len(options) - len(shown)
        wanted = [*range(skip), *(skip + shown.index(each) for each in best)]
        more = Option("more", _("Others…"), opens="targets", style="outline")
        rest = len(shown) < len(self.marks)
        return Row(
            _("At whom"), fitted(options, wanted, more, rows=2, most=most, rest=rest), "targets"
        )

    def _everyone(self) -> list[Option]:
        """For an area, which mostly takes in all of one side."""
        groups = {each.id for each in self._usual if each.members}
        all = [each.id for each in self._usual if each.of not in groups]
        if not self._aims or self._aims.most or len(all) < 2:
            return []
        name = _("All foes") if self._aims.side == "foes" else _("All friends")
        pressed = set(all) <= {each.id for each in self.chosen}
        return [Option("all", name, draft=change(targets=[] if pressed else all), pressed=pressed)]

    def sheet(self, option_of: Callable[[Mark], Option]) -> dict[str, Part]:
        style = "closes" if self._single else ""
        sides = {"foes": (_("Foes"), False), "friends": (_("Friends"), True)}
        return {
            key: Row(
                name, tuple(option_of(e) for e in self.marks if e.friend == friend), style, True
            )
            for key, (name, friend) in sides.items()
        }
