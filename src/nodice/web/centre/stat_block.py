"""Around a creature's choices: who it is, and all that its runner has to keep in mind."""

from collections.abc import Iterator
from typing import ClassVar

from markupsafe import Markup

from nodice.messages import Text, _, ngettext
from nodice.rules.base import GM
from nodice.rules.combat.sentences import condition_name
from nodice.rules.frozen import frozen
from nodice.rules.games.effect_book import note_of
from nodice.rules.games.registry import GAMES
from nodice.rules.views.bodies import CountedBody
from nodice.rules.views.turns import Turn
from nodice.web.centre import words
from nodice.web.centre.controls import Lines, Option, Row, change
from nodice.web.centre.decision import Decision
from nodice.web.parts import Part

_FELLOWS = 8


@frozen
class Options(Part):
    template: ClassVar[str] = "centre/options.html"
    options: tuple[tuple[str, Text], ...]


@frozen
class Who(Part):
    """`creatures` are all that the seat can act for. The first stands for the usual one."""

    template: ClassVar[str] = "centre/who.html"
    label: Text
    creatures: tuple[tuple[str, Text], ...]
    chosen: str
    figures: Text

    @property
    def options(self) -> Markup:
        """A long list is drawn once, and not again for each whose turn comes."""
        value = Markup('value="{}"').format(self.chosen)
        return Markup(Options(self.creatures).__html__()).replace(value, value + " selected", 1)


@frozen
class Traits(Part):
    """Each has its name, its own text if the sheet had one, and whether it is worked out."""

    template: ClassVar[str] = "centre/traits.html"
    traits: tuple[tuple[str, str, bool], ...]


def head(decision: Decision) -> dict[str, Part]:
    turn, gm = decision.turn, decision.view.seat == GM
    creatures = tuple(_creatures(decision))
    parts: dict[str, Part] = {}
    if len(creatures) > 1:
        label = _("Roll for") if gm and turn.seat != GM else _("Whose roll")
        chosen = turn.creature if turn.creature in dict(creatures) else turn.seat
        parts["who"] = Who(label, creatures, chosen, _figures(decision) if turn.seat == GM else "")
    if turn.seat == GM and decision.on_turn and len(turn.fellows) > 1:
        parts["fellows"] = Row(_("Who of the group"), tuple(_fellows(turn)), "fellows")
    return parts


def _creatures(decision: Decision) -> Iterator[tuple[str, Text]]:
    """While the GM acts for a player the screen may be shared, so no foe is named."""
    view, turn = decision.view, decision.turn
    seats = {each.id: each.name for each in view.seats if view.seat in (GM, each.id)}
    heroes = {each.id: each.seat for each in view.creatures.party}
    if view.seat == GM and (turn.seat != GM or not any(each.turn for each in view.prompts)):
        yield "", _("The GM")
    for entry in view.initiative.order:
        foe = entry.seat is None and turn.seat == GM
        if foe or (entry.seat in seats and entry.id not in heroes):
            yield from ((e.id, e.name) for e in entry.members or (entry,) if not e.defeated)
    yield from seats.items()


def _figures(decision: Decision) -> Text:
    turn, order = decision.turn, decision.view.initiative.order
    found = ((e, body) for e in order for body in e.members or (e,) if body.id == turn.creature)
    entry, body = next(found, (None, None))
    hp: Text = ""
    if isinstance(body, CountedBody) and body.max_hp:
        hp = _("{hp}/{most} HP", hp=body.hp, most=body.max_hp)
    armour = words.armour(entry.armour, decision.view.game) if entry else ""
    return words.dotted(armour, hp, turn.moves, turn.senses)


def _fellows(turn: Turn) -> Iterator[Option]:
    """The next few, from the one who is acting."""
    now = next((place for place, each in enumerate(turn.fellows) if each.id == turn.creature), 0)
    for each in turn.fellows[now // _FELLOWS * _FELLOWS :][:_FELLOWS]:
        number = each.name.rpartition(" ")[2]
        yield Option(
            each.id,
            f"{number} ✓" if each.acted else number,
            draft=change(who=each.id),
            pressed=each.id == turn.creature,
            label=_("{name} has acted", name=each.name) if each.acted else each.name,
            roomy=True,
        )


def notes(turn: Turn) -> dict[str, Part]:
    """They can be long, so they come after all that is to be tapped."""
    if turn.seat != GM:
        return {}
    traits = Traits(tuple((each.name, each.text, each.worked_out) for each in turn.traits))
    return {"pools": pools(turn), "traits": traits}


def reminders(decision: Decision) -> Lines:
    return Lines(tuple(_reminders(decision)) if decision.on_turn else (), "reminders")


def pools(turn: Turn) -> Lines:
    lines = ((words.pool_name(each.name), f"{each.left}/{each.most}") for each in turn.pools)
    return Lines(tuple(lines), "pools")


def _reminders(decision: Decision) -> Iterator[tuple[Text, Text]]:
    turn, view = decision.turn, decision.view
    known = GAMES[view.game].effects.all | {each.name: each for each in view.creatures.effects}
    if turn.helpless:
        yield _("{name} cannot act.", name=turn.name), ""
    elif turn.made and turn.attacks_left:
        yield (
            ngettext("{count} attack is left.", "{count} attacks are left.", turn.attacks_left),
            "",
        )
    elif turn.made and turn.seat == GM:
        yield _("{name} has acted", name=turn.name), ""
    for name in turn.reminders:
        yield condition_name(name), note_of(known[name]) if name in known else ""
