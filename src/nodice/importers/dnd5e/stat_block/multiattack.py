"""The routines of a Multiattack, from its sentences and the names of the monster's actions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, product
from typing import TypeAlias

from nodice.character import Shortcut

Routine: TypeAlias = tuple[str, ...]

_MOST = 12
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TIMES = {"once": 1, "twice": 2, "thrice": 3, "three times": 3}
_COUNT = rf"\b(?:{'|'.join(_NUMBERS)}|1d\d|\d\d?)\b"
_SENTENCE = re.compile(r"\. ?|; |, (?=each of which)")
_OR = re.compile(rf"\bor (?=(?:it |she |he |the \w+ )?(?:can )?(?:{_COUNT}|makes?\b|uses?\b))")
# In "three attacks: one with its bite and two with its claws", the three is only their sum.
_SUM = re.compile(rf"{_COUNT} (?:\w+ ){{0,2}}attacks ?[:,(—–-]+ ?(?={_COUNT})")
_ANY_WEAPON = re.compile(r"\w+ (?:melee |ranged |weapon |or )*attacks?\b(?! with )")
_ADDS = re.compile(r"\b(?:then|also|if (?:that|both|the \w+) attacks? hits?)\b")
_IN_PLACE = re.compile(r"(?P<new>.*)\b(?:in place|instead) of (?P<old>.*)")
_REPLACES = re.compile(r".*\breplace (?P<old>.*?)\bwith (?P<new>.*)")
_DIFFERENT = re.compile(r"with a different weapon")
_ONLY_ONE = re.compile(r"only one of which (.*)")
_DEPENDS = re.compile(r"\b(?:if|while|can.t|casts?|spell\w*|any|each of which|1d\d|as many)\b")


def routines(prose: str, shortcuts: Iterable[Shortcut], block: str = "") -> tuple[Routine, ...]:
    """Each way to attack. The `block` is searched for the number of a hydra's heads."""
    actions, text = _Actions(shortcuts), prose.lower()
    if heads := re.search(rf"has ({_COUNT}) heads", block):
        text = re.sub(r"as many(?= .{1,40} heads)", heads[1], text)
    found: list[Routine] = []
    for sentence in _SENTENCE.split(text)[:_MOST]:
        if swap := _IN_PLACE.match(sentence) or _REPLACES.match(sentence):
            found += _swapped(found, swap["old"], swap["new"], actions)
        elif found and _ADDS.search(sentence):
            more = _alternatives(sentence.rpartition("hit")[2], actions)
            longer = [first + second for first, second in product(found, more)]
            if not any(map(actions.has_attack, found)):  # A dragon may leave out its presence.
                found = more + longer
            else:
                found = found + longer if "also" in sentence else longer or found
        else:
            found += _alternatives(sentence, actions)
        found = list(dict.fromkeys(found))[:_MOST]
    return tuple(each for each in found if len(each) <= _MOST and actions.has_attack(each))


def says_more(prose: str) -> bool:
    """Whether it has terms that a routine cannot hold."""
    return bool(_DEPENDS.search(prose.lower()))


def mentioned(prose: str, shortcuts: Iterable[Shortcut]) -> list[str]:
    return _Actions(shortcuts).named(prose.lower())


class _Actions:
    """Shortcuts by the words that a sentence has for them: `claws` for `Claw (Oni Form Only)`."""

    def __init__(self, shortcuts: Iterable[Shortcut]) -> None:
        self._all = {each.name: each for each in shortcuts}
        self._by_stem: dict[str, str] = {}
        for name in self._all:
            if stem := name.partition(" (")[0].lower().removesuffix("s").strip():
                self._by_stem.setdefault(stem, name)
        for stem, name in list(self._by_stem.items()):  # A Tail Stinger is also "its stinger".
            if self._all[name].kind == "attack" and not stem.endswith("attack"):
                self._by_stem.setdefault(stem.split()[-1], name)
        stems = "|".join(map(re.escape, sorted(self._by_stem, key=len, reverse=True)))
        self.pattern = re.compile(rf"\b({stems or '(?!)'})(?:e?s)?\b")

    def named(self, words: str) -> list[str]:
        names = dict.fromkeys(self._by_stem[stem] for stem in self.pattern.findall(words))
        return [self._thrown(name) if "ranged" in words else name for name in names]

    def weapons(self, words: str) -> list[str]:
        """Those that `two melee attacks` could be made with."""
        names = list(dict.fromkeys(self._by_stem.values()))
        if ("ranged" in words) != ("melee" in words):
            names = [self._thrown(name) if "ranged" in words else name for name in names]
            names = [name for name in names if self._all[name].ranged == ("ranged" in words)]
        usable = (self._all[name] for name in names)
        return [e.name for e in usable if e.kind == "attack" and e.spell is None and not e.pool]

    def has_attack(self, routine: Routine) -> bool:
        return len(routine) > 1 or any(self._all[name].kind == "attack" for name in routine)

    def _thrown(self, name: str) -> str:
        return thrown if (thrown := f"{name} (ranged)") in self._all else name


def _alternatives(sentence: str, actions: _Actions) -> list[Routine]:
    """One that names an attack which the monster lacks is for another of its forms."""
    found: list[Routine] = []
    for alternative in _OR.split(_SUM.sub("", sentence))[:_MOST]:
        if _DIFFERENT.search(alternative):
            count = _counts(alternative)[0]
            found += islice(combinations(actions.weapons(alternative), count), _MOST)
            continue
        counted, *limit = _ONLY_ONE.split(alternative)
        steps = re.split(rf"(?={_COUNT}(?! times)|\buses? (?!of|{_COUNT}))", counted)[1:_MOST]
        choices = [_step(step, actions) for step in steps]
        choices = [e for e, step in zip(choices, steps, strict=True) if e or step[:3] != "use"]
        whole = [tuple(chain(*each)) for each in islice(product(*choices), _MOST) if each]
        found += _only_one(whole, actions.named(limit[0])) if limit else whole
    return found


def _step(words: str, actions: _Actions) -> list[Routine]:
    """The ways to do `two with its claws or its glaive`."""
    names = actions.named(words) or (actions.weapons(words) if _ANY_WEAPON.match(words) else [])
    return [(name,) * count for name in names for count in _counts(words)]


def _counts(words: str) -> Sequence[int]:
    if times := re.search(rf"\b(?:{'|'.join(_TIMES)})\b", words):
        return [_TIMES[times[0]]]
    count = found[0] if (found := re.search(_COUNT, words)) else "1"
    if count.startswith("1d"):
        return range(1, int(count[2]) + 1)
    return [_NUMBERS.index(count) + 1 if count in _NUMBERS else max(1, int(count))]


def _only_one(found: list[Routine], limited: list[str]) -> list[Routine]:
    others = [each for each in found if each[0] not in limited]
    return others + [(*each[1:], name) for each in others for name in limited]


def _swapped(found: list[Routine], old: str, new: str, actions: _Actions) -> list[Routine]:
    def variants(routine: Routine) -> Iterator[Routine]:
        for name in actions.named(old) or dict.fromkeys(routine):
            places = [at for at, each in enumerate(routine) if each == name]
            for gone in islice(combinations(reversed(places), _counts(old)[0]), 1):
                kept = tuple(each for at, each in enumerate(routine) if at not in gone)
                yield from ((*kept, other) for other in actions.named(new) if other != name)

    return [each for routine in found for each in variants(routine)]
