"""A roll that is wanted, a defence, or a rest: what is asked, and why."""

from collections.abc import Iterator
from typing import ClassVar

from nodice.messages import Text, _, pgettext
from nodice.rules.base import GM
from nodice.rules.combat.sentences import REASONS, few
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import GAMES
from nodice.rules.rolls.sentences import roll_name
from nodice.rules.views.choices import ActionBody, Choice
from nodice.rules.views.prompts import Prompt
from nodice.table import TableView
from nodice.web.centre import rolls, terms, words
from nodice.web.centre.controls import Option, Row, change, json
from nodice.web.centre.decision import Decision
from nodice.web.centre.rolls import Roll
from nodice.web.centre.screen import Screen
from nodice.web.parts import Part
from nodice.web.roster.shortcuts import trait_die


@frozen
class Ask(Part):
    """`summons` is for the tab's title. `later` puts the prompt off."""

    template: ClassVar[str] = "centre/ask.html"
    words: Text
    summons: Text
    later: Option


def ask(decision: Decision, said: Text, summons: Text = "") -> Ask:
    later = Option(
        "later", _("Later"), draft=json(decision.turning_to(decision.own)), style="quiet"
    )
    return Ask(said, summons if decision.seat == decision.view.seat else "", later)


def screen(decision: Decision, prompt: Prompt) -> Screen:
    draft, first = decision.draft, prompt.choices[0]
    fields = rolls.fields_of(decision, first)
    if len(prompt.creatures) > 1 and not _one_of(decision, prompt):
        fields = [each for each in fields if each.name != "rolled"]

    def roll_of(choice: Choice, **more: object) -> Roll:
        if not rolls.is_roll(choice):
            return Roll(rolls.filled(choice, draft, fields if choice.kind == "healing" else ()))
        action = rolls.with_options(rolls.filled(choice, draft, fields), draft)
        return rolls.asked(decision, action | _named(decision, prompt) | more)

    made = [(each, roll_of(each)) for each in prompt.choices]
    roll = made[0][1]
    if (
        roll.refusal
        and roll.refusal.field in ("effects", "ignore")
        and (draft.effects or draft.ignore)
    ):
        return screen(replace(decision, draft=draft.without_options(draft.about)), prompt)
    buttons = [_button(decision, *each) for each in made if not each[0].cards]
    if roll.refusal and roll.refusal.field == "level":
        dice = GAMES[decision.view.game].dice.levels
        each_die = (
            Option(str(e), trait_die(e), act=json(roll_of(first, level=e).action)) for e in dice
        )
        buttons = list(each_die) or buttons
        fields = [replace(e, always=not dice) if e.name == "level" else e for e in fields]
    elif any(each.name == "level" and draft.typed.get("level") for each in fields):
        fields = [replace(e, always=True) if e.name == "level" else e for e in fields]
    title = _title(decision.view, prompt, roll)
    summons = {"defend": _("Defend"), "rest": _("Short rest")}.get(prompt.kind, _("Your roll"))
    return Screen(
        draft=draft,
        parts={
            "ask": ask(decision, _asked(decision.view, prompt, title), summons),
            "rollers": Row(_("Who rolls"), tuple(_rollers(decision, prompt)), "rollers"),
            "reasons": terms.reasons(roll for _choice, roll in made),
        },
        fields=fields,
        buttons=[*buttons, *_skipping(decision, prompt)],
        card_roll=roll if first.cards else None,
        title=title,
    )


def _one_of(decision: Decision, prompt: Prompt) -> str | None:
    """Of several who roll dice, one can be singled out, as for real dice."""
    said = decision.draft.targets or ()
    return said[0] if len(said) == 1 and said[0] in prompt.creatures else None


def _in_order(decision: Decision, prompt: Prompt) -> list[str]:
    first = [each for each in decision.draft.targets or () if each in prompt.creatures]
    return list(dict.fromkeys((*first, *prompt.creatures)))


def _named(decision: Decision, prompt: Prompt) -> ActionBody:
    if len(prompt.creatures) < 2:
        return {}
    if prompt.choices[0].cards:
        return {"combatants": _in_order(decision, prompt)}
    return {"combatant": one} if (one := _one_of(decision, prompt)) else {}


def _rollers(decision: Decision, prompt: Prompt) -> Iterator[Option]:
    """With cards, a tap brings one to the front, and the next card that is tapped is for it."""
    names, order = (
        dict(zip(prompt.creatures, prompt.names, strict=True)),
        _in_order(decision, prompt),
    )
    for place, id in enumerate(order if len(order) > 1 and prompt.choices[0].cards else ()):
        first = change(targets=list(dict.fromkeys((id, *(decision.draft.targets or ())))))
        yield Option(id, names[id], " ", draft=first, pressed=not place, style="dealt")
    for id in prompt.creatures if len(order) > 1 and not prompt.choices[0].cards else ():
        alone = id == _one_of(decision, prompt)
        if decision.draft.adjusting or alone:
            yield Option(id, names[id], draft=change(targets=[] if alone else [id]), pressed=alone)


def _button(decision: Decision, choice: Choice, roll: Roll) -> Option:
    name, note = words.choice_name(choice), words.left(choice)
    several = len(roll.each) > 1
    if choice.kind == "roll":
        name = _("Roll for each") if several else pgettext("verb", "Roll")
    if roll.terms and not several:
        note = words.figure_of(roll.terms, decision.view.game)
    if choice.kind == "decline" and decision.prompt and decision.prompt.kind != "rest":
        rolled = any(each.kind == "defence" for each in decision.prompt.choices)
        name = name if rolled else _("Let it stand")
    style = "outline" if choice.kind == "decline" else "primary"
    return Option(f"{choice.kind} {choice.name}", name, note, act=json(roll.action), style=style)


def _skipping(decision: Decision, prompt: Prompt) -> Iterator[Option]:
    """The GM may waive any roll that is owed."""
    one = prompt.creatures[0] if len(prompt.creatures) == 1 else _one_of(decision, prompt)
    if decision.view.seat == GM and prompt.kind == "owed" and one and len(prompt.choices) == 1:
        skip = {"type": "settle_roll", "creature": one, "reason": prompt.about}
        yield Option("skip", _("Skip"), act=json(skip), style="outline")


def _title(view: TableView, prompt: Prompt, roll: Roll) -> Text:
    if prompt.kind in ("defend", "rest") or not roll.terms:
        return subject(prompt)
    return words.roll_title(roll.terms, prompt.about if prompt.kind == "owed" else None)


def subject(prompt: Prompt) -> Text:
    """What it is about, without its terms."""
    match prompt.kind:
        case "owed" if prompt.about == "save":
            return roll_name(f"{prompt.choices[0].name} save")
        case "owed":
            return REASONS[prompt.about]
        case "call":
            return roll_name(prompt.about) or _("A roll")
        case "defend":
            return _("Defence")
        case "rest":
            return _("Short rest")
        case "legendary":
            return _("Legendary action")
    return _("Initiative")


def _asked(view: TableView, prompt: Prompt, title: Text) -> Text:
    names = few(prompt.names)
    match prompt.kind:
        case "defend":
            return _threat(view, prompt)
        case "rest":
            return _("Short rest: spend Hit Dice one at a time.") if prompt.choices[1:] else title
        case "initiative":
            return _("Initiative for {name}", name=names)
        case "owed" if prompt.about == "death_save":
            return _("{name} is dying: make a death save", name=names)
        case "owed":
            due = (e for e in view.creatures.owed if e.creature == prompt.creatures[0])
            cause = next((each.label for each in due if each.reason == prompt.about), "")
            return words.dotted(_("{name}: {roll}", name=names, roll=title), cause)
    if view.seat == GM:
        player = next(each.name for each in view.seats if each.id == prompt.seat)
        return _("{name}: {roll}", name=player, roll=title)
    calls = [each for each in getattr(view.checks, "calls", ()) if each.player == prompt.seat]
    if any(each and each.contest for each in (*calls, view.rolls.call)):
        return _("Contest: {roll}", roll=title)
    return _("The GM asks for: {roll}", roll=title)


def _threat(view: TableView, prompt: Prompt) -> Text:
    threat = next(each for each in view.rolls.threats if each.creature == prompt.creatures[0])
    name, attacker, weapon = threat.name, threat.attacker, threat.weapon
    if threat.failed_save:
        return _("{name} has failed a save.", name=name)
    if weapon:
        return _(
            "{name} attacks {victim} with {weapon}.", name=attacker, victim=name, weapon=weapon
        )
    if attacker:
        return _("{name} attacks {victim}.", name=attacker, victim=name)
    return _("{victim} is attacked.", victim=name)
