"""Attacks, and effects with a save, from the sentences of a stat block of 2014 or 2024."""

import re
from collections import Counter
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
_TYPES = "|".join(terms.DAMAGE_TYPES)
# What makes a roll damage. It is none in "3 (1d6) from its damage rolls".
_WORDS = (
    rf"(?:,? (?:{_TYPES}|or|and|extra|additional|magical|points?|of)\b){{0,15}}"
    r"(?: (?!(?:to|from|less|the|its) )[a-z]+)? damage(?! rolls?\b)"
)
_DAMAGE = re.compile(
    rf"(?<![\w(])(?:\d+ ?\( ?(?P<dice>{_ROLL}) ?\)|\(?(?P<bare>{_ROLL}|\d{{1,3}})\)?(?={_WORDS}))"
    rf"(?P<words>{_WORDS})?",
    re.IGNORECASE,
)
_DICE = re.compile(rf"(?<![\w+]){_ROLL}", re.IGNORECASE)
_HIT = re.compile(r"(?<!to )\bhit[:.]? ?(?:the (?:target|creature) takes )?(?=[\d(])", re.I)
_NOT_ON_EVERY_HIT = re.compile(
    r"\b(?:if|when(?:ever)?|while|until|miss|at the (?:start|end)|must|can|reduce[sd]?)\b", re.I
)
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
            prose = re.sub(r"(?<=\d) plus (?=\d+d\d+\))", " + ", prose)  # "(1d12 + 4 plus 1d8)"
            with draft.attempt(option.name):
                shortcuts = _shortcuts(draft, option, prose)
                for shortcut in shortcuts:
                    draft.add(shortcut, once=shortcut.kind == "effect")
                note_unused_dice(draft, option.name, _unused_dice(prose, shortcuts))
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


def note_unused_dice(draft: Draft, name: str, rolls: Sequence[str]) -> None:
    if rolls:
        draft.note(
            _("{name} has dice that no shortcut rolls: {dice}.", name=name, dice=listed(rolls))
        )


def _options(action: ActionText) -> Iterator[ActionText]:
    """A dragon's "Breath Weapons" are several actions, each in a paragraph with a name."""
    prose = action.prose[:_MAX_PROSE]
    start, *rest = _OPTION.split(prose)
    if rest and not _save(start) and not _TO_HIT.search(start):
        yield from map(ActionText, rest[::2], rest[1::2])
    else:
        yield ActionText(_USAGE.sub("", action.name[:200]), prose, action.to_hit, action.damage)


def _shortcuts(draft: Draft, action: ActionText, prose: str) -> list[Shortcut]:
    name, save = action.name, _save(prose)
    effects = [_effect(name, save)] if save else []
    if written := _TO_HIT.search(prose):
        to_hit = int("".join(written.groups("")))
    elif action.to_hit and not save and (not prose or re.search("attack|hit", prose, re.I)):
        to_hit = whole(action.to_hit.number())
    elif re.match("(melee|ranged)[a-z ]* attack", prose, re.IGNORECASE):
        draft.note(_("{name} has no shortcut: its bonus to hit is no plain number.", name=name))
        return []
    else:
        return effects
    if action.damage and not prose:
        parts = [DamagePart(action.damage)]
    else:
        parts = _on_a_hit(prose, written.end() if written else 0, save)
    riders = (replace(each, name=rider_name(name, each.dc or 0)) for each in effects)
    return [with_damage(Shortcut(name, "attack", to_hit), parts), *riders]


def _on_a_hit(prose: str, start: int, save: re.Match[str] | None) -> list[DamagePart]:
    """What follows "Hit:", or else the first damage that is dealt whatever else happens."""
    if (hit := _HIT.search(prose)) and (parts := _damage(prose, hit.end())):
        return parts
    first = _first_dealt(prose, start)
    if not first or (save and save.start() < first.start()):
        return []
    lead_in = _SENTENCE_END.split(prose[start : first.start()])[-1]
    is_conditional = _NOT_ON_EVERY_HIT.search(lead_in) or _is_sometimes(prose, first.end())
    return [] if is_conditional else _damage(prose, first.start())


def _first_dealt(prose: str, start: int = 0) -> re.Match[str] | None:
    return next((each for each in _DAMAGE.finditer(prose, start) if each["words"]), None)


def _is_sometimes(prose: str, end_of_damage: int) -> bool:
    return bool(_ONLY_IF.match(prose, end_of_damage) or _OVER_TIME.match(prose, end_of_damage))


def _unused_dice(prose: str, shortcuts: list[Shortcut]) -> list[str]:
    unused = Counter(roll.replace(" ", "").lower() for roll in _DICE.findall(prose))
    for shortcut in shortcuts:
        unused -= Counter([shortcut.damage, *(part.dice for part in shortcut.more_damage)])
    return list(unused)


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
        first = _first_dealt(sentence)
        if first and not parts and not _OVER_TIME.match(sentence, first.end()):
            parts = _damage(sentence, first.start())
    effect = Shortcut(
        name,
        "effect",
        save=terms.ABILITIES[save["ability"][:3].lower()],
        dc=int(save["dc"][:4]),
        half=bool(parts and _HALF.search(save.string, save.end())),
    )
    return with_damage(effect, parts)


def _damage(prose: str, start: int) -> list[DamagePart]:
    """The parts that are always dealt. Of a choice, as of hands, the first counts."""
    if not (first := _DAMAGE.match(prose, start)):
        return []
    parts = [_part(first)]
    end, in_alternative = first.end(), False
    for match in _DAMAGE.finditer(prose, end):
        gap, end = prose[end : match.start()], match.end()
        if _SENTENCE_END.search(gap) or re.search("must|DC|[:;]", gap):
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
