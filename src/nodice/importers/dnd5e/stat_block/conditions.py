"""The conditions that a hit or a failed save gives, from the sentences of a stat block."""

import re
from collections.abc import Iterable
from dataclasses import replace

from nodice.character import Grant
from nodice.importers.dnd5e.defences import CONDITION, condition_name
from nodice.importers.dnd5e.stat_block.outline import SIZES
from nodice.limits import MAX_GRANTS

REPEATS = re.compile(
    r"repeats? the sav(?:e|ing throw) (?:at the end of|on) (?:each of )?(?:its|their) ", re.I
)

_MAX_ROUNDS = 9_999
_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
# Those after the fifteen change no roll, and only remind.
_NAME = f"(?:{CONDITION}|cursed|diseased|engulfed|possessed|swallowed)"
_GIVEN = re.compile(
    r"\b(?:(?:be|becomes?|is|are|falls?|knocked|and)(?: also| magically)*|(?:ha(?:s|ve)|and) the)"
    rf" ({_NAME}(?:(?:,|,? and) {_NAME})*)\b(?! condition ends)",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"\b(?:if|unless|until|while|provided|that(?! fails)|who)\b[^,;]*", re.IGNORECASE
)
# No Dice takes the usual case, in which the victim is a person.
_USUAL = (
    rf"If (?:the target|it) is (?:an? )?(?:(?!Tiny|Small)(?:{SIZES}) or smaller ?)?"
    r"(?:creature|humanoid)?(?: (?:other than|(?:that|and) isn.t) [^,]*)?,"
)
_GOES_ON = re.compile(rf"{_USUAL}|(?:The (?:target|creature)|It) (?:is|has|also|falls)\b", re.I)
_MEANWHILE = re.compile(
    rf"Until (?:this|the) \w+ ends|While {_NAME}|(?:An?|The) {_NAME} (?:creature|target) is", re.I
)
_ONLY_SOMETIMES = re.compile(rf"(?:(?:First )?Failure:? )?(?!{_USUAL})If ", re.IGNORECASE)
_NO_ELF = re.compile(r"(?:other than|isn.t) an (?:undead or )?elf\b", re.IGNORECASE)
_TO_STONE = re.compile(
    r"On a failure, the \w+ is petrified|petrified on a failure"
    r"|Second Failure:? The target has the Petrified"
)
_CAUSES = ("charmed", "frightened", "poisoned")
_WAKES = re.compile(r"(?:ends|wakes)\b[^.]{0,50}\btakes (?:any )?damage")
_WEARS_OFF = re.compile(r"After \d+ \w+, it succeeds")
_FOR = re.compile(
    rf"\b(?:for|after) (\d{{1,4}}) ({'|'.join(_ROUNDS_IN)})", re.IGNORECASE | re.ASCII
)
_UNTIL = re.compile(r"until (?:the (start|end) of )?([\w'’ -]{1,40}?) next turn( ends)?", re.I)
_VICTIM = re.compile(r"its|their|th(?:e|at) (?:target|creature).s", re.IGNORECASE)


def read(sentences: Iterable[str], *, repeat: bool = False) -> tuple[tuple[Grant, ...], list[str]]:
    """What the first sentence gives, and those that carry it on. Also gives these sentences."""
    grants: list[Grant] = []
    used: list[str] = []
    for sentence in sentences:
        if _WEARS_OFF.match(sentence):
            grants = [_lasting(each.name, sentence) for each in grants]
            used.append(sentence)
            continue
        if not used and _ONLY_SOMETIMES.match(sentence):
            break
        follows = bool(grants and _MEANWHILE.match(sentence))
        if used and not follows and not _GOES_ON.match(sentence):
            break
        found = _in_sentence(sentence)
        grants += [_along_with(grants[-1], each.name) for each in found] if follows else found
        if found or not used:
            used.append(sentence)
    distinct = {each.name: Grant("prone") if each.name == "prone" else each for each in grants}
    if repeat and (lasting := [name for name in distinct if name != "prone"]):
        # Each would have a save of its own, so only the last, which is the worst, is given.
        *lesser, worst = lasting
        distinct = {name: each for name, each in distinct.items() if name not in lesser}
        distinct[worst] = replace(distinct[worst], repeat=True)
        used = [] if lesser else used
    return tuple(distinct.values())[:MAX_GRANTS], used


def qualified(grants: Iterable[Grant], prose: str) -> tuple[Grant, ...]:
    """With whom a save's conditions spare, what wakes a sleeper, and what a second failure does."""
    spares = "fey ancestry" if _NO_ELF.search(prose) else None
    worse = "petrified" if _TO_STONE.search(prose) else None
    if _WAKES.search(prose):
        grants = [replace(e, until="hurt") if e.name == "unconscious" else e for e in grants]
    return tuple(
        replace(each, spares=spares or each.spares, worsens_to=worse if each.repeat else None)
        for each in grants
    )


def _along_with(cause: Grant, name: str) -> Grant:
    """One who cannot be poisoned is not paralyzed "while poisoned"."""
    return replace(cause, name=name, spares=cause.name if cause.name in _CAUSES else cause.spares)


def _in_sentence(sentence: str) -> list[Grant]:
    stated = _ASIDE.sub(lambda aside: " " * len(aside[0]), sentence)
    return [
        _lasting(condition_name(name), sentence[given.end() :])
        for given in _GIVEN.finditer(stated)
        for name in re.findall(_NAME, given[1].lower())
    ]


def _lasting(name: str, rest: str) -> Grant:
    if until := _UNTIL.search(rest):
        ends = until[3] or (until[1] or "").lower() == "end"
        own_turns = bool(_VICTIM.fullmatch(until[2]))
        return Grant(name, rounds=1, at="end" if ends else "start", own_turns=own_turns)
    time = _FOR.search(rest)
    rounds = int(time[1]) * _ROUNDS_IN[time[2].lower()] if time else 0
    return Grant(name, rounds=rounds if 0 < rounds <= _MAX_ROUNDS else None)
