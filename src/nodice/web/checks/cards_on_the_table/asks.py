"""The rolls that are wanted of a player."""

from collections.abc import Iterator
from dataclasses import dataclass

from nodice.character import Shortcut, shortcut_for
from nodice.i18n.formats import signed
from nodice.messages import Text, _, listed
from nodice.rules.checks.cards_on_the_table import phrases
from nodice.rules.checks.cards_on_the_table.view import CallView, View
from nodice.rules.model.effects import Mode
from nodice.rules.views.creatures import OwedRoll
from nodice.rules.views.initiative import PartyEntry
from nodice.web.checks.cards_on_the_table import choices
from nodice.web.fight import names
from nodice.web.scene import Scene


@dataclass(frozen=True, slots=True, kw_only=True)
class Ask:
    """A roll that is wanted of a player, as `draft.js` begins it. `words` say who wants it."""

    words: Text
    kind: str
    title: Text
    mode: Mode = "normal"
    modifier: str = ""
    shortcut: str | None = None
    target: int | None = None
    hidden: bool = False
    owed: str | None = None
    combatant: str | None = None


def awaiting_initiative(scene: Scene, seat: str | None) -> list[PartyEntry]:
    """The combatants of a seat, or with None the GM's, whose place is waiting for a card."""
    fight = scene.view.initiative
    if not (fight.by_cards and (fight.gathering or fight.round)):
        return []
    lacking = [each for each in fight.order if not (each.dealt or each.defeated or each.away)]
    return [each for each in lacking if isinstance(each, PartyEntry) and each.seat == seat]


def asks_of(scene: Scene, seat: str, shortcuts: tuple[Shortcut, ...]) -> Iterator[Ask]:
    """The most pressing first."""
    checks: View = scene.view.checks
    owing = [due for due in scene.view.creatures.owed if due.seat == seat]
    for due in owing:
        if reason := as_owed(due.reason):
            own = any(hero.id == due.creature for hero in scene.view.creatures.party)
            yield _of_save(due, reason, shortcuts, own=own)
    for due in [due for due in owing if due.reason == "death_save"][:1]:
        words = _("{name} is dying: make a death save", name=due.name)
        yield Ask(words=words, kind="death_save", title=phrases.KINDS["death_save"])
    yield from (_of_call(call, shortcuts) for call in checks.calls if call.player == seat)
    for entry in awaiting_initiative(scene, seat)[:1]:
        yield Ask(
            words=_("Initiative for {name}", name=names.title(entry)),
            kind="initiative",
            title=phrases.KINDS["initiative"],
            modifier=signed(entry.initiative),
            combatant=entry.id,
        )


def _against(roll: Text, target: int | None) -> Text:
    return roll if target is None else _("{roll} against {target}", roll=roll, target=target)


def _of_call(call: CallView, shortcuts: tuple[Shortcut, ...]) -> Ask:
    title = phrases.title(call.kind, call.label)
    target = None if call.hide_target else call.target
    own = shortcut_for(shortcuts, call.label, call.kind)
    words = _("The GM asks for: {roll}", roll=_against(title, target))
    return Ask(
        words=_("Contest: {roll}", roll=title) if call.contest else words,
        kind=call.kind,
        title=title,
        mode=call.mode,
        modifier=choices.modifier_of(own) if own else "",
        shortcut=own.name if own and own.kind == "attack" else None,
        target=target,
        hidden=call.hide_target or call.contest,
    )


def _of_save(due: OwedRoll, reason: str, shortcuts: tuple[Shortcut, ...], *, own: bool) -> Ask:
    title = phrases.title("save", due.ability or "", reason)
    target = None if due.hide_dc else due.dc
    modifier = signed(due.modifier)
    save = shortcut_for(shortcuts, due.ability or "", "save")
    if save and save.modifier == due.modifier:
        modifier = choices.modifier_of(save)
    about = (None if own else due.name, due.label, _against(title, target))
    return Ask(
        words=listed(filter(None, about), "comma"),
        kind="save",
        title=title,
        modifier=modifier,
        target=target,
        hidden=due.hide_dc,
        owed=reason,
        combatant=due.creature,
    )


def as_owed(reason: str) -> str | None:
    return reason if reason in ("save", "concentration") else None
