"""What the centre calls choices, targets and terms."""

from nodice.i18n.formats import signed
from nodice.messages import Text, _, listed, pgettext
from nodice.rules.checks.cards_on_the_table import phrases
from nodice.rules.combat.sentences import REASONS, condition_name
from nodice.rules.games.registry import GAMES
from nodice.rules.model.creatures import Armour
from nodice.rules.rolls.sentences import roll_name
from nodice.rules.views.choices import Choice
from nodice.rules.views.previews import Reason, RollTerms
from nodice.rules.views.turns import Mark
from nodice.terms import shortcut_name
from nodice.text import figure as number
from nodice.text import group_name
from nodice.web.roster.numbers import LABELS
from nodice.web.roster.shortcuts import trait_die

_DEEDS = {"dodging": _("Dodge")}
"""What is done to get a condition, where that has a name of its own."""
_DECLINES = {
    "none": _("No defence"),
    "done": _("Done"),
}
_RESULTS = {"fails": _("Fails by itself"), "critical": _("A hit is critical")}


def choice_name(choice: Choice) -> Text:
    name = choice.name
    match choice.kind:
        case "roll" if name in phrases.KINDS:
            return phrases.KINDS[name]
        case "routine":
            return _("Multiattack")
        case "stance" if choice.action["type"] == "remove_condition":
            return _("No longer {condition}", condition=condition_name(name))
        case "stance":
            return _DEEDS.get(name) or condition_name(name)
        case "defence":
            return REASONS[name]
        case "decline":
            return _DECLINES[name]
    return roll_name(name)


def routine(choice: Choice) -> Text:
    names = choice.routine
    return listed([group_name(each, names.count(each)) for each in dict.fromkeys(names)], "comma")


def left(choice: Choice) -> Text:
    return "" if choice.left is None else _("{count} left", count=choice.left)


def figure(level: int | None, modifier: int, dice: str | None, game: str) -> Text:
    """`+5+1d4`, a level such as `13`, or `d8+1`."""
    bonus = ("+" if dice[0] not in "+-" else "") + dice.replace("-", "−") if dice else ""
    if level is None:
        return signed(modifier) + bonus
    if level in GAMES[game].dice.levels:
        return trait_die(level, (signed(modifier) if modifier else "") + bonus)
    return number(level + modifier) + bonus


def figure_of(terms: RollTerms, game: str) -> Text:
    return figure(terms.level, terms.modifier, terms.bonus_dice, game)


def mark_name(mark: Mark) -> str:
    return group_name(mark.name, mark.members)


def state_of(mark: Mark) -> Text:
    return (
        pgettext("health", "down") if mark.down else pgettext("wounds", "hurt") if mark.hurt else ""
    )


def armour(known: Armour, game: str) -> Text:
    """A total of `hits` or more is known to hit, and one of `misses` or less to miss."""
    lowest, highest = None if known.misses is None else known.misses + 1, known.hits
    if lowest is None and highest is None:
        return ""
    if lowest is None:
        span = f"≤ {highest}"
    elif highest is None:
        span = f"≥ {lowest}"
    else:
        span = str(highest) if lowest >= highest else f"{lowest}–{highest}"
    return listed([LABELS[GAMES[game].dice.armour], span], "space")


def dotted(*parts: Text | None) -> Text:
    return (
        listed([each for part in parts if part for each in ("·", part)][1:], "space")
        if any(parts)
        else ""
    )


def does(reason: Reason) -> Text:
    """`Advantage`, `+1d4`, `−4`."""
    dice = reason.dice and ("" if reason.dice[0] in "+-" else "+") + reason.dice.replace("-", "−")
    parts = [
        reason.mode != "normal" and phrases.MODES[reason.mode],
        reason.add and signed(reason.add),
        dice,
        reason.halves and _("Halved"),
        _RESULTS.get(reason.result or ""),
        reason.armour and _("{amount} to its armour", amount=signed(reason.armour)),
        reason.damage and _("{amount} damage", amount=signed(reason.damage)),
    ]
    return listed(filter(None, parts), "comma") if any(parts) else ""


def why(reason: Reason) -> Text:
    name = condition_name(reason.name, reason.level if reason.more else None)
    return _("{name} is {condition}", name=reason.on, condition=name) if reason.on else name


def roll_title(terms: RollTerms, owed: str | None = None) -> Text:
    """`Dexterity save against 13`, `Longsword on Goblin 2`."""
    if terms.level is not None and owed:
        return REASONS[owed]
    title = phrases.title(terms.kind, terms.label, owed) if terms.kind != "defence" else ""
    title = roll_name(terms.label) if terms.label and terms.kind == "check" else title
    if terms.victim:
        return _("{attack} on {victim}", attack=title, victim=terms.victim)
    if terms.target is None or terms.level is not None:
        return title
    return _("{roll} against {target}", roll=title, target=terms.target)


def pool_name(name: str) -> Text:
    return shortcut_name(name)
