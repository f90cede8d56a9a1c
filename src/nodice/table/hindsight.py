"""The log is never rewritten. What the GM undoes, edits or deletes is applied as it is read."""

from collections.abc import Iterable, Sequence
from dataclasses import field

from nodice.rules.base import GM
from nodice.rules.frozen import frozen, replace
from nodice.table.events import Noted, NoteDeleted, NoteEdited, Undone, WentBack
from nodice.table.log import Logged


@frozen
class Hindsight:
    """The versions that were `undone`, and for each note its `edits` by version, oldest first."""

    undone: frozenset[int] = frozenset()
    edits: dict[int, dict[int, NoteEdited | NoteDeleted]] = field(default_factory=dict)

    def followed_by(self, log: Iterable[Logged]) -> "Hindsight":
        undone, edits = set(self.undone), dict(self.edits)
        for logged in log:
            event = logged.event
            if isinstance(event, Undone):
                undone.add(event.undone)
            elif isinstance(event, WentBack):
                undone.update(range(event.to + 1, logged.version))
            elif isinstance(event, NoteEdited | NoteDeleted):
                edits[event.of] = edits.get(event.of, {}) | {logged.version: event}
        return Hindsight(undone=frozenset(undone), edits=edits)

    def struck(self, logged: Logged) -> bool:
        """Whether it was undone, or is a note that has been deleted."""
        deleted = isinstance(self._last_edit(logged.version), NoteDeleted)
        return logged.version in self.undone or (deleted and isinstance(logged.event, Noted))

    def read(self, logged: Logged) -> Logged:
        """A note has its latest words. Those that no longer stand are the GM's alone."""
        event = logged.event
        if isinstance(event, NoteEdited) and event != self._last_edit(event.of):
            return replace(logged, audience=GM)
        if not isinstance(event, Noted):
            return logged
        if self.struck(logged):
            return replace(logged, audience=GM)
        if isinstance(edit := self._last_edit(logged.version), NoteEdited):
            edited = Noted(note=edit.note, secret=edit.secret)
            return replace(logged, event=edited, audience=edited.audience)
        return logged

    def _last_edit(self, note: int) -> NoteEdited | NoteDeleted | None:
        edits = reversed(self.edits.get(note, {}).items())
        return next((edit for version, edit in edits if version not in self.undone), None)


def in_hindsight(log: Sequence[Logged]) -> Sequence[Logged]:
    """For a log that reaches to the present."""
    if {Noted, NoteEdited}.isdisjoint([type(each.event) for each in log]):
        return log
    return tuple(map(Hindsight().followed_by(log).read, log))
