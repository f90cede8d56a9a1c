"""The damage that the sentences of a stat block deal."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from nodice import terms
from nodice.character import DamagePart, Shortcut

SENTENCE_END = re.compile(r"(?<!\bft)\. |\. (?=[A-Z])")
ROLL = r"\d{1,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?)*"
_TYPES = "|".join(terms.DAMAGE_TYPES)
# What makes a roll damage. It is none in "3 (1d6) from its damage rolls".
_WORDS = (
    rf"(?:,? (?:{_TYPES}|or|and|extra|additional|magical|points?|of)\b){{0,15}}"
    r"(?: (?!(?:to|from|less|the|its) )[a-z]+)? damage(?! rolls?\b)"
)
_DAMAGE = re.compile(
    rf"(?<![\w(])(?:\d+ ?\( ?(?P<dice>{ROLL}) ?\)|\(?(?P<bare>{ROLL}|\d{{1,3}})\)?(?={_WORDS}))"
    rf"(?P<words>{_WORDS})?",
    re.IGNORECASE,
)
_DICE = re.compile(rf"(?<![\w+]){ROLL}", re.IGNORECASE)
_HIT = re.compile(r"(?<!to )\bhit[:.]? ?(?:the (?:target|creature) takes )?(?=[\d(])", re.I)
_NOT_ON_EVERY_HIT = re.compile(
    r"\b(?:if|when(?:ever)?|while|until|miss|at the (?:start|end)|must|can|reduce[sd]?)\b", re.I
)
_PLUS = re.compile(r",? (?:plus|and|\+) (?:an (?:extra|additional) )?", re.IGNORECASE)
_ONLY_IF = re.compile(r" (?:if|when|while|against|to an?|on a (?!fail))\b", re.IGNORECASE)
_OVER_TIME = re.compile(r" (?:at the (?:start|end)|for every|each (?:round|turn))", re.IGNORECASE)
# Damage that takes the place of the usual, by the label of its shortcut.
_OTHERWISE = {
    "ranged": r" at range",
    "two hands": r"[\w ]{0,30} two hands",
    "half HP": r" if the \w+ (?:has half|is Bloodied)",
    "enlarged": r" while enlarged",
}


def on_a_hit(prose: str, start: int, save: re.Match[str] | None) -> list[DamagePart]:
    """What follows "Hit:", or else the first damage that is dealt whatever else happens."""
    if (hit := _HIT.search(prose)) and (parts := parts_at(prose, hit.end())):
        return parts
    first = _first_dealt(prose, start)
    if not first or (save and save.start() < first.start()):
        return []
    lead_in = SENTENCE_END.split(re.sub(r"\([^()]*\)", "", prose[start : first.start()]))[-1]
    is_conditional = _NOT_ON_EVERY_HIT.search(lead_in) or _is_sometimes(prose, first.end())
    return [] if is_conditional else parts_at(prose, first.start())


def at_once(sentence: str) -> list[DamagePart]:
    """The first damage in it, unless that comes turn after turn."""
    first = _first_dealt(sentence)
    if not first or _OVER_TIME.match(sentence, first.end()):
        return []
    return parts_at(sentence, first.start())


def alternatives(prose: str) -> Iterator[tuple[str, DamagePart]]:
    for match in _DAMAGE.finditer(prose):
        for label, cue in _OTHERWISE.items():
            if match["words"] and re.match(cue, prose[match.end() :], re.IGNORECASE):
                yield label, _part(match)


def unused_dice(prose: str, shortcuts: Iterable[Shortcut]) -> list[str]:
    unused = Counter(roll.replace(" ", "").lower() for roll in _DICE.findall(prose))
    for shortcut in shortcuts:
        parts = (*shortcut.more_damage, *shortcut.save_damage)
        unused -= Counter([shortcut.damage, *(part.dice for part in parts)])
    return list(unused)


def parts_at(prose: str, start: int) -> list[DamagePart]:
    """The parts that are always dealt. Of a choice, as of hands, the first counts."""
    if not (first := _DAMAGE.match(prose, start)):
        return []
    parts = [_part(first)]
    end, in_alternative = first.end(), False
    for match in _DAMAGE.finditer(prose, end):
        gap, end = prose[end : match.start()], match.end()
        if SENTENCE_END.search(gap) or re.search("must|DC|[:;]", gap):
            break
        if gap.endswith(", plus ") or (_PLUS.fullmatch(gap) and not in_alternative):
            in_alternative = False
            if not _is_sometimes(prose, end):
                parts.append(_part(match))
        else:
            in_alternative = True
    return parts


def _part(match: re.Match[str]) -> DamagePart:
    """Where the attacker chooses the type, there is none."""
    words = map(terms.damage_type, re.findall(r"\w+", match["words"] or ""))
    types = [word for word in words if word in terms.DAMAGE_TYPES]
    dice = (match["dice"] or match["bare"]).replace(" ", "").lower()
    return DamagePart(dice, types[0] if len(types) == 1 else None)


def _first_dealt(prose: str, start: int = 0) -> re.Match[str] | None:
    return next((each for each in _DAMAGE.finditer(prose, start) if each["words"]), None)


def _is_sometimes(prose: str, end_of_damage: int) -> bool:
    return bool(_ONLY_IF.match(prose, end_of_damage) or _OVER_TIME.match(prose, end_of_damage))
