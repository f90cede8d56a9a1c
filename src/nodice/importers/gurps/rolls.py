"""What every GURPS source lists: attributes and skills to roll against, and weapons."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from nodice import terms
from nodice.character import Shortcut, Trait
from nodice.importers.draft import SCALES, Draft, Unknown, whole
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _
from nodice.rules.games.gurps.locations import LOCATIONS, TORSO, as_numbers
from nodice.text import plain_signs

ATTRIBUTES = ("ST", "DX", "IQ", "HT")
_NO_TORSO = _("The sheet gives no DR for a torso.")

_BASES = {name.lower(): name for name in (*ATTRIBUTES, "Will", "Per")}
_SIDE = re.compile(r"^(?:left|right) ?")
_PARTS = {f"{name}{plural}": name for name in LOCATIONS for plural in ("", "s")} | {
    "chest": TORSO,
    "feet": "foot",
    "brain": "skull",
}
_SIZES = {"small ": "pi-", "large ": "pi+", "huge ": "pi++"}
_TYPE = (
    r"(?P<size>small |large |huge )?"
    r"(?P<type>pi\+\+|pi[+-]|(?:piercing|pi|cr(?:ushing)?|cut(?:ting)?|imp(?:aling)?|burn(?:ing)?"
    r"|cor(?:rosion)?|fat(?:igue)?|tox(?:ic)?)\b)"
)
_DAMAGE = re.compile(
    r"(?<![\w+-])(?P<dice>\d{1,3}d6?(?!\d)(?: ?[+-] ?\d{1,3}(?![\dd]))?(?: ?[x×] ?\d{1,3})?"
    r"|\d{1,3}(?= ?(?:\(|points? |[a-z])))"
    rf"(?: ?(?P<divisor>\(\d{{1,3}}(?:\.\d\d?)?\)))?(?: ?\[[^\]]*\])?"
    rf"(?:(?: points?(?: of)?)? ?{_TYPE})?"
    r"(?P<tags>(?: (?:ex|exp|inc|dkb|nkb|nw|sur|rad|tbb)\b)*)",
    re.IGNORECASE,
)
_ON_INJURY = re.compile(
    r"\b(?:(?P<guards>Injury Tolerance|Damage Reduction|Vulnerability|Insubstantiality)"
    r"|(?:High|Low) Pain Threshold|(?:Hard|Easy) to (?:Kill|Subdue)|Fragile|Unkillable"
    r"|Supernatural Durability)\b(?: \d\d?\b)?(?: ?\([^()]{1,200}\))?"
)


def add_skill(draft: Draft, name: str, level: Node, based_on: str = "") -> None:
    """`based_on` begins with the attribute, as `DX+2` and `dx/h` do. A level of 0 is none."""
    with draft.attempt(name):
        if name and level.number(0) > 0:
            base = _BASES.get(re.split(r"\W", based_on[:20].lower())[0])
            draft.add(Shortcut(name, level=whole(level.number() // 1), based_on=base), once=True)


def add_attributes(draft: Draft, scores: Iterable[Node]) -> None:
    for name, score in zip(ATTRIBUTES, scores, strict=True):
        add_skill(draft, name, score, name)


def add_traits(draft: Draft, written: Iterable[str]) -> None:
    """Those that change injury or its rolls are shown. Damage waits where its amount may change."""
    for text in bounded(written):
        for found in _ON_INJURY.finditer(text):
            draft.add_trait(Trait(found[0], guards=bool(found["guards"])))


def add_weapon(
    draft: Draft, name: str, mode: str, level: Node, damage: str, accuracy: str | None = None
) -> None:
    """Damage that is no roll, such as `Special`, is left off. A melee weapon has no `accuracy`."""
    if mode and mode.casefold() != name.casefold() and not mode.startswith("["):
        name = f"{name[:100]} ({mode})" if name else mode
    with draft.attempt(name):
        if level.number(0) <= 0:
            return
        text = " ".join(plain_signs(damage[:500]).split())
        found = (each for each in _DAMAGE.finditer(text) if each["type"] or "d" in each["dice"])
        first = next(found, None)
        attack = Shortcut(name, "attack", level=whole(level.number() // 1))
        if accuracy is not None:
            acc = re.match(r"\+?(\d\d?)\b", accuracy)  # Of "5+2", the 2 is a scope's.
            attack = replace(attack, ranged=True, accuracy=int(acc[1]) if acc else 0)
        roll, kind = _as_written_short(first) if first else (None, None)
        draft.add(replace(attack, damage=roll, damage_type=kind), once=True)
        if not first or not (second := next(found, None)):
            return
        between = text[first.end() : second.start()]
        if between.strip(" ,") == "or":
            roll, kind = _as_written_short(second)
            other = replace(attack, name=f"{name} ({kind or roll})", damage=roll, damage_type=kind)
            draft.add(other, once=True)
        elif ". " not in between:
            draft.note(
                _("{name} also deals {damage}.", name=name, damage=_as_written_short(second)[0])
            )


def put_defences(draft: Draft, parries: Iterable[str], blocks: Iterable[str]) -> None:
    draft.work_out("parry", partial(_best, parries))
    draft.work_out("block", partial(_best, blocks))


def _best(written: Iterable[str]) -> float | None:
    """The highest of parries or blocks such as `10U`, `9F` and `No`."""
    scores = (re.match(r"\d{1,3}\b|\d{1,3}(?=[UF])", text) for text in written)
    return max((int(score[0]) for score in scores if score and int(score[0])), default=None)


def _resistance(written: Node) -> int:
    """Of a split DR such as `4/2*`, the first."""
    first = re.match(r"\d{1,4}(?=[/*( ])", written.text)
    return int(SCALES["dr"].fit(int(first[0]) if first else written.number(0)))


def put_armour(draft: Draft, body: Iterable[tuple[str, Node]]) -> None:
    """From the DR of each part of the body, by name. Of a left and a right, the lower is taken."""
    parts = [(_PARTS.get(_SIDE.sub("", name[:100].casefold())), dr) for name, dr in bounded(body)]
    with draft.attempt(SCALES["dr"].label):
        if (written := next((dr for part, dr in parts if part == TORSO), None)) is None:
            raise Unknown(_NO_TORSO)
        draft.put("dr", torso := _resistance(written))
        found: dict[str, int] = {}
        for part, written in parts:
            if part and part != TORSO:
                with draft.attempt(_("DR ({location})", location=LOCATIONS[part].title)):
                    dr = _resistance(written)
                    found[part] = min(dr, found.get(part, dr))
        draft.take(numbers=as_numbers(torso, found))


def _as_written_short(damage: re.Match[str]) -> tuple[str, str | None]:
    kind = terms.damage_type(damage["type"]) if damage["type"] else None
    if kind == "piercing":
        kind = _SIZES.get((damage["size"] or "").lower(), "pi")
    dice = damage["dice"].replace(" ", "").replace("×", "x").lower() + (damage["divisor"] or "")
    return (f"{dice} {kind}{damage['tags'].lower()}" if kind else dice), kind
