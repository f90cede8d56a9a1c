"""A stat block's traits and actions, as shortcuts, pools and routines.

Whatever these leave out becomes a trait with the entry's text, for the GM to see.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from unicodedata import normalize

from nodice.character import Pool, Shortcut, Takes
from nodice.importers.dnd5e.attacks import note_unused_dice
from nodice.importers.dnd5e.casting import Spellbook
from nodice.importers.dnd5e.stat_block import actions, multiattack, spell_lists, traits
from nodice.importers.draft import Draft
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.spells import Caster
from nodice.text import plain_signs, tidy

_LEGENDARY_POOL = "Legendary actions"
SECTIONS: dict[str, Takes | None] = {
    "actions": "action",
    "bonus_actions": "bonus action",
    "reactions": "reaction",
    "legendary_actions": "legendary action",
    "special_abilities": None,
    "traits": None,
}
"""The keys of most programs' files."""

_MAX_PROSE = 2_000
_USUAL_LEGENDARY_ACTIONS = 3
_EMPHASIS = re.compile(r"[*_]|</?\w{1,6}>")
_OPTION = re.compile(
    r"\n[\s*_-]*+(?:\d\. )?([A-Z][\w'’-]*+(?: [A-Z][\w'’-]*+){0,3})[*_]*+\.[*_]*+ "
)
_USAGE = re.compile(
    r" ?\((?:[^()]*[;,] ?)?(?:recharge|costs|\d+ ?/ ?(?:day|turn|\w* ?rest)|\d actions)[^()]*\)",
    re.IGNORECASE,
)
_LEGENDARY_USES = re.compile(r"can take (\d) legendary|Legendary Action Uses: ?(\d)", re.I)
_HEADS_A_MENU = re.compile(r"\bfollowing\b|\bbelow\b")
_SAYS_MORE = re.compile(r"\b(?:if|and|moves?|can)\b|\. .", re.IGNORECASE)
_USES_ANOTHER = re.compile(r"\b(?:makes (?:an?|one)|uses|attacks with) ([^.]*)")


@dataclass(frozen=True, slots=True)
class Entry:
    """A trait `takes` nothing. `to_hit` and `damage` serve where the prose does not give them."""

    name: str
    prose: str
    takes: Takes | None = "action"
    usage: str = ""
    """Such as `Recharge 5-6`, `3/Day` or `Costs 2 Actions`, where the name does not have it."""
    to_hit: Node = field(default_factory=Node)
    damage: str = ""
    figures: Sequence[Shortcut] = ()
    """What a file has worked out itself. The prose then only adds to them."""
    pool: Pool | None = None
    has_options: bool = False
    """They are the entries that follow, and share its uses."""


def add_entries(
    draft: Draft,
    entries: Iterable[Entry],
    *,
    modifiers: Mapping[str, int],
    rating: float = 0,
    legendary: str = "",
) -> None:
    """`legendary` is the text that says how many legendary actions there are."""
    tidied = [_tidied(option) for entry in bounded(entries) for option in _options(entry)]
    if any(each.takes == "legendary action" for each in tidied):
        stated = _LEGENDARY_USES.search(legendary)
        most = int(stated[1] or stated[2]) if stated else _USUAL_LEGENDARY_ACTIONS
        draft.add_pool(Pool(_LEGENDARY_POOL, most, "turn"))
    reader = _Reader(draft, tidied, modifiers, rating)
    # Spells come after the weapons, and what refers to other entries comes last.
    for entry in sorted(tidied, key=_order):
        if not draft.is_full:
            with draft.attempt(entry.name):
                reader.add(entry)


def plain(prose: str) -> str:
    """On one line, without emphasis, and no longer than a trait's text may be."""
    words = _EMPHASIS.sub("", plain_signs(normalize("NFC", prose[:_MAX_PROSE]))).split()
    return tidy(" ".join(words))[:_MAX_PROSE]


def _order(entry: Entry) -> int:
    if entry.takes == "legendary action" or _is_multiattack(entry):
        return 3
    return 2 if _is_spellcasting(entry) else 1 if entry.takes is None else 0


class _Reader:
    def __init__(
        self, draft: Draft, entries: list[Entry], modifiers: Mapping[str, int], rating: float
    ) -> None:
        self._draft, self._modifiers, self._rating = draft, modifiers, rating
        passive = " ".join(each.prose for each in entries if each.takes is None)
        self._passive = passive[: 10 * _MAX_PROSE]
        self._spellcasting = next((each.prose for each in entries if _is_spellcasting(each)), "")
        self._has_magic_weapons = traits.makes_weapons_magical(self._passive)
        self._book = Spellbook()
        self._menu: str | None = None

    def add(self, entry: Entry) -> None:
        if _is_multiattack(entry):
            is_whole = self._add_routines(entry)
        elif _is_spellcasting(entry):
            caster = self._caster(entry)
            spell_lists.add_lists(self._draft, self._book, entry.prose, caster, entry.usage)
            self._book.add_to(self._draft)
            is_whole = False
        elif known := traits.known(entry.name, entry.prose):
            self._draft.add_trait(replace(known, text=entry.prose))
            self._add_shortcuts(entry, list(filter(None, [traits.answer(entry.name, "")])))
            is_whole = True
        else:
            found, is_whole = self._read(entry)
            is_whole = self._add_shortcuts(entry, found) or is_whole
        if not is_whole:
            is_passive = entry.takes in (None, "reaction")
            self._draft.add_trait(traits.shown(entry.name, entry.prose, is_passive=is_passive))

    def _add_routines(self, entry: Entry) -> bool:
        found = multiattack.routines(entry.prose, self._usable(), self._passive)
        if found:
            self._draft.take(multiattack=found)
        return bool(found) and not multiattack.says_more(entry.prose)

    def _read(self, entry: Entry) -> tuple[list[Shortcut], bool]:
        """Its shortcuts, and whether they do all that it says."""
        name, prose = entry.name, entry.prose
        if answer := traits.answer(name, prose):
            return [answer], True
        if entry.takes is None:
            # When a trait comes into play is for the GM to see.
            found = actions.of_a_trait(self._draft, name, prose)
            is_whole = traits.makes_weapons_magical(prose) or "(included in the attack" in prose
            return actions.merged(entry.figures, found), is_whole
        if entry.takes == "legendary action" and (others := self._referred_to(entry)):
            lacks_one = len(others) == 1 and " or " in prose
            return others, not (lacks_one or _SAYS_MORE.search(prose))
        read = actions.read(self._draft, name, prose, entry.to_hit, entry.damage)
        found = actions.merged(entry.figures, read.shortcuts)
        if not entry.figures:
            note_unused_dice(self._draft, name, read.unused_dice)
        taking = [replace(each, takes=entry.takes) for each in found or self._cast(entry)]
        is_whole = (read.is_whole and len(found) >= len(read.shortcuts)) if prose else bool(found)
        return list(map(self._enchanted, taking)), is_whole

    def _referred_to(self, entry: Entry) -> list[Shortcut]:
        """`The dragon makes a tail attack` is its Tail, under another name."""
        has_own_roll = entry.figures or actions.has_roll(entry.prose)
        uses = None if has_own_roll else _USES_ANOTHER.search(entry.prose)
        usable = {each.name: each for each in self._usable()}
        found = self._cast(entry) or [
            usable[name] for name in multiattack.mentioned(uses[1] if uses else "", usable.values())
        ]
        return [replace(found[0], name=entry.name)] if len(found) == 1 else found

    def _cast(self, entry: Entry) -> list[Shortcut]:
        return spell_lists.cast_in(entry.prose, self._caster(entry))

    def _add_shortcuts(self, entry: Entry, found: list[Shortcut]) -> bool:
        """Whether the entry only heads others, which then share its uses: a dragon's breaths."""
        pool = _pool(entry)
        if pool:
            self._draft.add_pool(pool)
        heads_others = entry.has_options or _HEADS_A_MENU.search(entry.prose)
        if heads_others and pool and entry.takes and not found:
            self._menu = pool.name
            return True
        if pool or not any(each.kind == "effect" and each.save for each in found):
            self._menu = None
        if entry.takes == "legendary action":
            self._add_legendary(entry, found or [_only_spending(entry)])
            return False
        name = pool.name if pool else self._menu if entry.takes else None
        for each in found or ([_only_spending(entry)] if pool and entry.takes else []):
            paid = replace(each, pool=name, cost=1) if name else each
            self._draft.add(paid, once=each.kind != "attack")
        return False

    def _add_legendary(self, entry: Entry, found: list[Shortcut]) -> None:
        stated = re.search(r"(\d) actions", entry.usage, re.IGNORECASE)
        cost = int(stated[1]) if stated else 1
        for each in found:
            name = f"{each.name} (legendary)" if self._draft.has_shortcut(each.name) else each.name
            paid = replace(each, name=name, pool=_LEGENDARY_POOL, cost=cost)
            self._draft.add(replace(paid, takes="legendary action"), once=True)

    def _usable(self) -> list[Shortcut]:
        taken = (each for each in self._draft.shortcuts if each.takes in ("action", "bonus action"))
        return [each for each in taken if each.kind in ("attack", "effect", "healing")]

    def _enchanted(self, shortcut: Shortcut) -> Shortcut:
        if not (self._has_magic_weapons and shortcut.kind == "attack"):
            return shortcut
        return replace(shortcut, properties=tuple(dict.fromkeys(("magical", *shortcut.properties))))

    def _caster(self, entry: Entry) -> Caster:
        has_own = re.search(r"save DC|ability is", entry.prose)
        prose = entry.prose if has_own else f"{entry.prose} {self._spellcasting}"
        return spell_lists.caster(prose, self._modifiers, self._rating)


def _is_multiattack(entry: Entry) -> bool:
    return entry.name.lower().replace("-", "").startswith("multiattack")


def _is_spellcasting(entry: Entry) -> bool:
    return "spellcasting" in entry.name.lower()


def _only_spending(entry: Entry) -> Shortcut:
    """What is not worked out can still be counted."""
    return Shortcut(entry.name, "effect", reach="self", takes=entry.takes or "action")


def _pool(entry: Entry) -> Pool | None:
    if entry.pool:
        return replace(entry.pool, name=entry.name)
    usage = entry.usage.lower()
    if least := re.search(r"recharges? ?(?:on )?([2-6])", usage):
        return Pool(entry.name, 1, "recharge", recharge_on=int(least[1]))
    uses = re.search(r"(\d{1,3}) ?/ ?(?:day|\w* ?rest)", usage)
    if not uses and "rest" not in usage:
        return None
    is_short = re.search(r"short|/ ?rest", usage)
    return Pool(entry.name, int(uses[1]) if uses else 1, "short rest" if is_short else "long rest")


def _options(entry: Entry) -> Iterator[Entry]:
    """A dragon's "Breath Weapons" are several actions, each in a paragraph with a name."""
    start, *rest = _OPTION.split(entry.prose[:_MAX_PROSE])
    if actions.has_roll(start) or not any(map(actions.has_roll, rest[1::2])):
        yield entry
        return
    yield replace(entry, prose=start, figures=(), has_options=True)
    for name, prose in zip(rest[::2], rest[1::2], strict=True):
        yield Entry(name, prose, entry.takes)


def _tidied(entry: Entry) -> Entry:
    name = tidy(entry.name[:200])
    return replace(
        entry,
        name=_USAGE.sub("", name).rstrip(".: ") or "?",
        prose=plain(entry.prose),
        figures=[replace(each, name=_USAGE.sub("", each.name[:200])) for each in entry.figures],
        usage=" ".join([entry.usage[:100], *_USAGE.findall(name)]),
    )
