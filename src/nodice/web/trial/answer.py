"""What a trial has found so far, with its chart."""

from collections.abc import Iterable, Mapping

from nodice.messages import Text, _
from nodice.odds.fights import budget, words
from nodice.odds.fights.position import MOST_FOES
from nodice.odds.fights.report import FightOdds, Spread
from nodice.odds.fights.trial import Trial
from nodice.odds.lineup import PlacesTable
from nodice.rules.frozen import frozen
from nodice.web.environment import render
from nodice.web.odds.places import heat_map

WIDTH, HEIGHT = 300, 130
_MOST_LABELS = 12
_ROUGH_MARGIN = 0.15


@frozen
class Line:
    """The points of the median, and of the band around it, as SVG takes them."""

    way: str
    title: Text
    median: str
    band: str
    values: tuple[int, ...]


@frozen
class Chart:
    """`rounds` and `levels` are the labels of its axes, each with its place."""

    lines: tuple[Line, ...]
    rounds: tuple[tuple[int, float], ...]
    levels: tuple[tuple[int, float], ...]


@frozen
class Foe:
    name: str
    count: int
    fewer: bool
    more: bool


@frozen(kw_only=True)
class Findings:
    verdict: tuple[Text, ...]
    rough: bool
    fights: int
    planned: int
    as_they_lie: bool
    foes: tuple[Foe, ...]
    rows: tuple[words.Row, ...]
    chart: Chart
    budget: Text
    credit: str
    left_out: tuple[str, ...]


def findings(trial: Trial, odds: FightOdds, foes: Mapping[str, int]) -> Findings:
    total = sum(foes.values())
    return Findings(
        verdict=tuple(words.verdict(odds)),
        rough=max(odds.cards.margin, odds.d20.margin) > _ROUGH_MARGIN,
        fights=odds.fights,
        planned=trial.fights,
        as_they_lie=trial.position.as_they_lie,
        foes=tuple(
            Foe(name, n, n > 0 and total > 1, total < MOST_FOES) for name, n in foes.items()
        ),
        rows=tuple(words.rows(odds)),
        chart=_chart(odds),
        budget=words.of_budget(odds.budget),
        credit=budget.CREDIT if odds.budget else "",
        left_out=odds.left_out,
    )


def drawn(found: Findings | None, places: PlacesTable | None, refusal: str) -> str:
    return render(
        "trial/answer.html", found=found, places=places and heat_map(places), refusal=refusal
    )


def _chart(odds: FightOdds) -> Chart:
    last = odds.cards.hit_points[-1].round
    most = max(1, *(each.high for each in (*odds.cards.hit_points, *odds.d20.hit_points)))

    def across(number: int) -> float:
        return round(WIDTH * number / last, 1)

    def down(hit_points: int) -> float:
        return round(HEIGHT * (1 - hit_points / most), 1)

    def points(spreads: Iterable[Spread], edge: str) -> str:
        return " ".join(f"{across(each.round)},{down(getattr(each, edge))}" for each in spreads)

    def line(way: str, title: Text, spreads: tuple[Spread, ...]) -> Line:
        band = f"{points(spreads, 'high')} {points(reversed(spreads), 'low')}"
        return Line(way, title, points(spreads, "median"), band, tuple(e.median for e in spreads))

    return Chart(
        lines=(
            line("d20", _("With a d20"), odds.d20.hit_points),
            line("cards", _("With cards"), odds.cards.hit_points),
        ),
        rounds=tuple((n, across(n)) for n in range(0, last + 1, last // _MOST_LABELS + 1)),
        levels=tuple((each, down(each)) for each in (0, most // 2, most)),
    )
