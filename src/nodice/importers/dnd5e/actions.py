"""Attacks, and effects with a save, from the sentences of a stat block of 2014 or 2024."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from nodice import terms
from nodice.character import DamagePart, Shortcut
from nodice.importers.draft import Draft, whole
from nodice.importers.node import Node
from nodice.messages import _, listed
from nodice.text import plain_signs

BASE_DC = 8

_MAX_PROSE = 2_000
_NEARBY_SENTENCES = 4
_EMPHASIS = re.compile(r"[*_]|</?\w{1,6}>")
_OPTION = re.compile(
    r"\n[\s*_-]*+(?:\d\. )?([A-Z][\w'’-]*+(?: [A-Z][\w'’-]*+){0,3})[*_]*+\.[*_]*+ "
)
_USAGE = re.compile(r" ?\((?:recharge|costs|\d+ ?/ ?(?:day|turn|rest)|\d actions)[^()]*\)", re.I)
_TO_HIT = re.compile(
    r"(?:attack(?: roll)?[:.]? ?(?=[+-])|(?=[+-] ?\d+ to hit\b(?! with)))([+-]) ?(\d{1,3})\b"
    r"|attack: ?(\d{1,3}) to hit",
    re.IGNORECASE,
)
_ROLL = r"\d{1,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?)*"
_DAMAGE = re.compile(
    rf"(?<![\w(])(?:\d+ ?\( ?(?P<dice>{_ROLL}) ?\)"
    rf"|\(?(?P<bare>{_ROLL}|\d{{1,3}})\)?(?=(?: [a-z,]+){{0,4}} damage))"
    r"(?P<words>(?: [a-z,]+){0,4}? damage)?",
    re.IGNORECASE,
)
_HIT = re.compile(r"(?<!to )\bhit[:.]? ?(?:the (?:target|creature) takes )?(?=[\d(])", re.I)
_PLUS = re.compile(r",? (?:plus|and|\+) (?:an (?:extra|additional) )?", re.IGNORECASE)
_ONLY_IF = re.compile(r" (?:if|when|while|against|to an?|on a (?!fail))\b", re.IGNORECASE)
_OVER_TIME = re.compile(r" (?:at the (?:start|end)|for every|each (?:round|turn))", re.IGNORECASE)
_ABILITY = rf"(?a:{'|'.join(terms.ABILITIES)})[a-z]*+"
_SAVES = (
    re.compile(rf"DC ?(?P<dc>\d+) (?P<ability>{_ABILITY})(?: or {_ABILITY})? sav(?:e|ing)", re.I),
    re.compile(rf"\b(?P<ability>{_ABILITY}) sav(?:e|ing throw)[:,]? \(?DC ?(?P<dc>\d+)", re.I),
)
_SENTENCE_END = re.compile(r"(?<!\bft)\. |\. (?=[A-Z])")
_FAILURE = re.compile(r"\bfail", re.IGNORECASE)
_HALF = re.compile(r"\bhalf (?:as much|(?:the |that |this )?(?:\w+ )?damage|on a)", re.IGNORECASE)
_OWN_SAVE = re.compile(r"[^.]*\bregurgitate")


@dataclass(frozen=True, slots=True)
class ActionText:
    """`to_hit` and `damage` serve where the prose does not give them."""

    name: str
    prose: str
    to_hit: Node = field(default_factory=Node)
    damage: str = ""


def add_actions(draft: Draft, actions: Iterable[ActionText]) -> None:
    for action in actions:
        for option in _options(action):
            prose = " ".join(_EMPHASIS.sub("", plain_signs(option.prose)).split())
            with draft.attempt(option.name):
                _add(draft, option, prose)
        if draft.is_full:
            return


def with_damage(shortcut: Shortcut, parts: Sequence[DamagePart]) -> Shortcut:
    if not parts:
        return shortcut
    first, *more = parts
    return replace(shortcut, damage=first.dice, damage_type=first.type, more_damage=tuple(more))


def halves(description: str, *, usually: bool) -> bool:
    """Whether a save halves the damage. `usually` serves where the file has no description."""
    return bool(_HALF.search(description[: 5 * _MAX_PROSE])) if description else usually


def rider_name(attack: str, dc: int) -> str:
    """What the save is called that an attack forces on a hit."""
    return f"{attack[:100]} (DC {dc})"


def note_further_damage(draft: Draft, attack: str, rolls: Sequence[str]) -> None:
    if rolls:
        draft.note(
            _(
                "{attack} can also deal {dice}, which is not in its damage roll.",
                attack=attack,
                dice=listed(rolls),
            )
        )


def _options(action: ActionText) -> Iterator[ActionText]:
    """A dragon's "Breath Weapons" are several actions, each in a paragraph with a name."""
    prose = action.prose[:_MAX_PROSE]
    start, *rest = _OPTION.split(prose)
    if rest and not _save(start) and not _TO_HIT.search(start):
        yield from map(ActionText, rest[::2], rest[1::2])
    else:
        yield ActionText(_USAGE.sub("", action.name[:200]), prose, action.to_hit, action.damage)


def _add(draft: Draft, action: ActionText, prose: str) -> None:
    name, save = action.name, _save(prose)
    effect = save and _effect(name, save)
    if written := _TO_HIT.search(prose):
        to_hit = int("".join(written.groups("")))
    elif action.to_hit and not effect and (not prose or re.search("attack|hit", prose, re.I)):
        to_hit = whole(action.to_hit.number())
    else:
        if re.match("(melee|ranged)[a-z ]* attack", prose, re.IGNORECASE):
            draft.note(_("{name} has no shortcut: its bonus to hit is no plain number.", name=name))
        elif effect:
            draft.add(effect, once=True)
        return
    parts = [DamagePart(action.damage)] if action.damage and not prose else []
    if hit := _HIT.search(prose):
        parts, conditional = _damage(prose, hit.end())
        note_further_damage(draft, name, conditional)
    elif not (effect and effect.damage) and (later := _DAMAGE.search(prose)):
        note_further_damage(draft, name, [_part(later).dice] if later["words"] else [])
    draft.add(with_damage(Shortcut(name, "attack", to_hit), parts))
    if effect and effect.dc is not None:
        draft.add(replace(effect, name=rider_name(name, effect.dc)), once=True)


def _save(prose: str) -> re.Match[str] | None:
    """The first save that others must make."""
    if "DC" not in prose:
        return None
    found = [save for pattern in _SAVES if (save := pattern.search(prose))]
    first = min(found, key=re.Match.start, default=None)
    return None if first is None or _OWN_SAVE.match(prose, first.end()) else first


def _effect(name: str, save: re.Match[str]) -> Shortcut:
    """Its damage stands in the sentence of the save, or in one nearby that speaks of failing."""
    own, *later = _SENTENCE_END.split(save.string[save.end() :])
    parts: list[DamagePart] = []
    for sentence in (own, *filter(_FAILURE.search, later[:_NEARBY_SENTENCES])):
        first = next((each for each in _DAMAGE.finditer(sentence) if each["words"]), None)
        if first and not parts and not _OVER_TIME.match(sentence, first.end()):
            parts = _damage(sentence, first.start())[0]
    effect = Shortcut(
        name,
        "effect",
        save=terms.ABILITIES[save["ability"][:3].lower()],
        dc=int(save["dc"][:4]),
        half=bool(parts and _HALF.search(save.string, save.end())),
    )
    return with_damage(effect, parts)


def _damage(prose: str, start: int) -> tuple[list[DamagePart], list[str]]:
    """The parts that are always dealt, and the dice of those that are added only sometimes.

    Of alternatives, such as a sword in two hands, the first counts.
    """
    if not (first := _DAMAGE.match(prose, start)):
        return [], []
    parts, conditional = [_part(first)], []
    end, in_alternative = first.end(), False
    for match in _DAMAGE.finditer(prose, end):
        gap, end = prose[end : match.start()], match.end()
        if _SENTENCE_END.search(gap) or re.search("must|DC|[:;]", gap):
            break
        if gap.endswith(", plus ") or (_PLUS.fullmatch(gap) and not in_alternative):
            in_alternative = False
            if _ONLY_IF.match(prose, end) or _OVER_TIME.match(prose, end):
                conditional.append(_part(match).dice)
            else:
                parts.append(_part(match))
        else:
            in_alternative = True
    return parts, conditional


def _part(match: re.Match[str]) -> DamagePart:
    """Where the attacker chooses the type, there is none."""
    words = map(terms.damage_type, re.findall(r"\w+", match["words"] or ""))
    types = [word for word in words if word in terms.DAMAGE_TYPES]
    dice = (match["dice"] or match["bare"]).replace(" ", "").lower()
    return DamagePart(dice, types[0] if len(types) == 1 else None)
