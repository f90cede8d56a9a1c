"""The answer to a trial in words, for the page and the terminal alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from nodice.messages import Message, Text, _, language, ngettext, sentences
from nodice.odds.fights.budget import Budget
from nodice.odds.fights.report import FightOdds, Figures
from nodice.odds.formatting import decimal, percent


def verdict(odds: FightOdds) -> Iterator[Message]:
    """One sentence, or two. A beaten party is mostly dying and not dead, so deaths can mislead."""
    ways = odds.cards, odds.d20
    wins, d20_wins = (_in_ten(way.win) for way in ways)
    deaths, d20_deaths = (_in_ten(way.any_dead) for way in ways)
    losses, d20_losses = (10 - _in_ten(way.win + way.draw) for way in ways)
    if not (losses or d20_losses):
        yield ngettext(
            "With cards the party wins {count} time in 10, and someone dies in {deaths}; with a d20"
            " it is {d20_wins} and {d20_deaths}.",
            "With cards the party wins {count} times in 10, and someone dies in {deaths}; with a"
            " d20 it is {d20_wins} and {d20_deaths}.",
            wins,
            deaths=deaths,
            d20_wins=d20_wins,
            d20_deaths=d20_deaths,
        )
        return
    yield ngettext(
        "With cards the party wins {count} time in 10, and everyone goes down in {losses}; with a"
        " d20 it is {d20_wins} and {d20_losses}.",
        "With cards the party wins {count} times in 10, and everyone goes down in {losses}; with a"
        " d20 it is {d20_wins} and {d20_losses}.",
        wins,
        losses=losses,
        d20_wins=d20_wins,
        d20_losses=d20_losses,
    )
    if deaths or d20_deaths:
        yield _(
            "Someone dies before the end in {deaths} with cards, and in {d20_deaths} with a d20.",
            deaths=deaths,
            d20_deaths=d20_deaths,
        )


def _in_ten(share: float) -> int:
    return int(10 * share + 0.5)


@dataclass(frozen=True, slots=True)
class Row:
    """Each way has a value and its margin."""

    title: Message
    cards: tuple[str, str]
    d20: tuple[str, str]


_TITLES = {
    "win": _("The party wins"),
    "draw": _("A draw"),
    "any_down": _("Someone goes down"),
    "any_dead": _("Someone dies before the end"),
    "rounds": _("Rounds"),
    "hit_points_lost": _("The party's hit points lost"),
    "pools_spent": _("Its spell slots and uses spent"),
    "blind": _("The GM's rolls drawn blind"),
}


def rows(odds: FightOdds) -> Iterator[Row]:
    for name, title in _TITLES.items():
        if name != "draw" or odds.cards.draw or odds.d20.draw:
            yield Row(title, _shown(odds.cards, name), _shown(odds.d20, name))
    yield Row(_("Most at risk"), _most_at_risk(odds.cards), _most_at_risk(odds.d20))


def _shown(found: Figures, name: str) -> tuple[str, str]:
    value, margin = getattr(found, name, None), found.margins.get(name)
    if value is None:
        return "–", ""
    if name == "rounds":
        return decimal(value, 1), "" if margin is None else f"±{decimal(margin, 1)}"
    return percent(value, 0), "" if margin is None else f"±{ceil(margin * 100)}"


def _most_at_risk(found: Figures) -> tuple[str, str]:
    first = found.at_risk[0]
    return first.name if first.down else "–", ""


_DIFFICULTIES = {
    "low": _("By the SRD's budget, this is a fight of low difficulty."),
    "moderate": _("By the SRD's budget, this is a fight of moderate difficulty."),
    "high": _("By the SRD's budget, this is a fight of high difficulty."),
    "over": _("This fight is over the SRD's highest budget."),
}


def of_budget(budget: Budget | None) -> Text:
    if budget is None:
        return _("The SRD's budget needs each character's level, and each foe's XP.")
    sums = _(
        "The foes are worth {xp} XP, against {low} for low, {moderate} for moderate and {high} for"
        " high.",
        **{
            name: language().whole_number(getattr(budget, name))
            for name in ("xp", "low", "moderate", "high")
        },
    )
    return sentences(_DIFFICULTIES[budget.difficulty], sums)
