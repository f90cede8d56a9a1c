"""The head of a stat block: its size, figures, challenge rating, speeds and senses."""

import re

from nodice.importers.draft import Draft
from nodice.importers.node import Node
from nodice.limits import MAX_HIT_POINTS, MAX_NAME
from nodice.text import tidy

SIZES = "Tiny|Small|Medium|Large|Huge|Gargantuan"

_XP_BELOW_1 = {0: 10, 0.125: 25, 0.25: 50, 0.5: 100}
_XP_FROM_1 = (
    200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500,
    13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000,
    105_000, 120_000, 135_000, 155_000,
)  # fmt: skip
_XP: dict[float, int] = _XP_BELOW_1 | dict(enumerate(_XP_FROM_1, 1))
_FRACTIONS = str.maketrans({"⅛": "1/8", "¼": "1/4", "½": "1/2"})
_RATING = re.compile(r"(?:rating:? )?(?:1 ?/ ?([248])|(\d\d?(?:\.\d{1,3})?))(?![\d/])", re.I)
_STATED_XP = re.compile(r"\( ?(?:XP ?(\d[\d,. ]{0,8})|(\d[\d,. ]{0,8}) ?XP)")
_MOVES = ("walk", "burrow", "climb", "fly", "swim")
SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
_DISTANCE = re.compile(
    rf"(?:({'|'.join(_MOVES + SENSES)}):? ?)?(\d{{1,4}}) ?(ft|feet|m)\b\.?(?: ?(\([^()]*\)))?"
    r"|passive ?perception:? ?(\d\d?)",
    re.IGNORECASE,
)


def add_outline(draft: Draft, challenge: str, moves: str, senses: str) -> None:
    """The experience follows from the rating, unless it stands beside that."""
    cr = rating(challenge)
    stated = _STATED_XP.search(challenge[:100])
    xp = int(re.sub(r"\D", "", stated[1] or stated[2])) if stated else None
    if xp is None or xp > MAX_HIT_POINTS:
        xp = None if cr is None else _XP.get(cr)
    draft.take(cr=cr, xp=xp, moves=_distances(moves), senses=_distances(senses))


def rating(challenge: str) -> float | None:
    found = _RATING.match(challenge[:100].translate(_FRACTIONS).strip())
    return found and (1 / int(found[1]) if found[1] else float(found[2]))


def leading(written: str) -> Node:
    """The 15 of `15 (leather)`. `11 + the spell's level` stays as it is, and is no number."""
    number = re.match(r"\d{1,7}(?![\dd]|[.,]\d| ?(?:[+×*]|plus|times|x ))", written)
    return Node(number[0] if number else written)


def worded(node: Node, unit: str = "ft") -> str:
    """Speeds or senses as a stat block has them, from a text, a list or figures by name."""
    if not isinstance(node.value, dict):
        return node.text or ", ".join(each.text[:200] for each in node)
    figures = {key: (node[key]["number"] or node[key]).text for key in _MOVES + SENSES}
    named = (
        f"{key} {figure} {unit if figure.isdecimal() else ''}"
        + (" (hover)" if key == "fly" and (node["hover"] or node["canHover"]) else "")
        for key, figure in figures.items()
        if figure and (figure != "0" or key == "walk")
    )
    return f"{', '.join(named)}, passive Perception {node['passive_perception'].text}"


def _distances(written: str) -> str | None:
    """In one spelling, and without whatever has run into their line."""

    def spelt(found: re.Match[str]) -> str:
        kind, figure, unit, remark, passive = (each.lower() for each in found.groups(""))
        if passive:
            return f"passive Perception {passive}"
        words = (kind.removeprefix("walk"), figure, "m" if unit == "m" else "ft.", remark)
        return " ".join(filter(None, words))

    found = map(spelt, _DISTANCE.finditer(tidy(written[:500])))
    return ", ".join(found)[:MAX_NAME].strip() or None
