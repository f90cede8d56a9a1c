"""Attacks, and effects with a save, from the sentences of a stat block of 2014 or 2024."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from nodice import terms
from nodice.character import Grant, Properties, Shortcut
from nodice.importers.dnd5e.abilities import short_name
from nodice.importers.dnd5e.attacks import halves, with_damage, with_save
from nodice.importers.dnd5e.stat_block import conditions, damage
from nodice.importers.dnd5e.stat_block.damage import ROLL, SENTENCE_END
from nodice.importers.draft import Draft, whole
from nodice.importers.node import Node
from nodice.messages import _

_NEARBY_SENTENCES = 4
_TO_HIT = re.compile(
    r"(?:attack(?: roll)?[:.]? ?(?=[+-])|(?=[+-] ?\d+ to hit\b(?! with)))([+-]) ?(\d{1,3})\b"
    r"|attack: ?(\d{1,3}) to hit",
    re.IGNORECASE,
)
_ABILITY = rf"(?a:{'|'.join(terms.ABILITIES)})[a-z]*+"
_SAVES = (
    re.compile(rf"DC ?(?P<dc>\d+) (?P<ability>{_ABILITY})(?: or {_ABILITY})? sav(?:e|ing)", re.I),
    re.compile(rf"\b(?P<ability>{_ABILITY}) sav(?:e|ing throw)[:,]? \(?DC ?(?P<dc>\d+)", re.I),
)
_FAILURE = re.compile(r"\bfail(?!s? by|s the sav\w+ throw by|ure or success)", re.IGNORECASE)
_FAILED = re.compile("On a fail|Failure:")
_WORSE = re.compile("Second Failure|Failure by|Saving Throw: DC")
_OWN_SAVE = re.compile(r"[^.]*\b(?:regurgitate|catch the)")
_ESCAPE = re.compile(r"escape DC ?(\d\d?)", re.IGNORECASE)
_MAGIC = re.compile(r"\bmagical(?:ly)?\b|against this magic", re.IGNORECASE)
_AREA = re.compile(
    r"(?<!\b1-)foot[ -](?:cone|line|radius|cube|sphere|emanation)|\bone or more\b"
    r"|\b(?:each|every|any|all) (?:[\w-]+ ){0,2}(?:creature|target|humanoid|enem)",
    re.IGNORECASE,
)
_HURTS = re.compile(r"\b(?:an?|any|each|one) creature\b[^.]*? takes (?=\d)", re.IGNORECASE)
_HEALS = re.compile(rf"(target|creature)?(?: magically)? regains \d+ ?\(({ROLL})\) hit p", re.I)
_EXTRA = re.compile(r"\b(?:deals?|takes) an extra (?=\d[^.]*$)")
_UNTIL_IT_ATTACKS = re.compile(r"until \w+ (?:attacks|makes an attack)")
_BY_SLOT = re.compile(rf"expend a spell slot.*increases by ({ROLL})")
# What may stand in a sentence that is read, but that no shortcut does.
_NOT_DONE = re.compile(
    r"\b(?:push|pull|flung|attach|maximum|reduc|advantage|disadvantage|other than|isn.t an? |curse"
    r"|disease|swallow|engulf|possess|speed|regain|reaction|turn to stone|each of (?:its|the)"
    r"(?<!end of each of its)|automatically hit|until the end of its turn|one (?:prone|willing)"
    r"|provided|creature (?:that is|grappled|charmed))",
    re.IGNORECASE,
)
_TERMS = re.compile(r"\b(?:[Ii]f(?! the target is a creature,)|two|three|humanoid)\b")
_SAYS_NO_MORE = re.compile(r"(?:Success: Half|If a creature.s sav.* is immune)", re.IGNORECASE)


class ActionsRead(NamedTuple):
    shortcuts: list[Shortcut]
    unused_dice: list[str]
    is_whole: bool
    """The shortcuts do all that the prose says."""


def read(draft: Draft, name: str, prose: str, to_hit: Node, dice: str = "") -> ActionsRead:
    """`to_hit` and `dice` serve where the prose does not give them. Raises Unknown."""
    prose = re.sub(r"(?<=\d) plus (?=\d+d\d+\))", " + ", prose)  # "(1d12 + 4 plus 1d8)"
    save, written = _save(prose), _TO_HIT.search(prose)
    found: list[Shortcut] = []
    unread = [prose]
    if written:
        attack = Shortcut(name, "attack", int("".join(written.groups(""))))
        found, unread = _attacks(attack, prose, written.end(), save)
    elif to_hit and not save and (not prose or re.search("attack|hit", prose, re.IGNORECASE)):
        attack = Shortcut(name, "attack", whole(to_hit.number()), None if prose else dice or None)
        found, unread = _attacks(attack, prose, 0, None)
    elif re.match("(melee|ranged)[a-z ]* attack", prose, re.IGNORECASE):
        draft.note(_("{name} has no shortcut: its bonus to hit is no plain number.", name=name))
    elif save:
        effect, unread = _effect(name, save)
        found = [effect]
    else:
        found = _without_a_roll(name, prose)
    unused = damage.unused_dice(prose, found)
    lacks_escape = _ESCAPE.search(prose) and save
    is_left = unused or lacks_escape or _NOT_DONE.search(prose) or any(map(_says_more, unread))
    return ActionsRead(found, unused, bool(found) and not is_left)


def of_a_trait(draft: Draft, name: str, prose: str) -> list[Shortcut]:
    """Something sets a trait off, so its save or damage is a reaction. It may add to a hit."""
    if "(included in" in prose:
        return []
    found = read(draft, name, prose, Node()).shortcuts
    found = [each for each in found if each.kind == "attack" or each.save or each.damage]
    is_bonus = prose.lower().startswith("as a bonus action")
    found = [replace(each, takes="bonus action" if is_bonus else "reaction") for each in found]
    for sentence in SENTENCE_END.split(prose.rstrip(".")):
        if (more := _EXTRA.search(sentence)) and (parts := damage.parts_at(sentence, more.end())):
            extra = with_damage(Shortcut(f"{name} (damage)" if found else name, "extra"), parts)
            if by_slot := _BY_SLOT.search(prose):
                extra = replace(extra, spell=1, per_slot=by_slot[1])
            return [*found, extra]
    return found


def merged(figures: Sequence[Shortcut], read: list[Shortcut]) -> list[Shortcut]:
    """A file's own figures, if it has any, with what only its prose tells."""
    told = {each.kind: each for each in reversed(read)}

    def completed(own: Shortcut) -> Shortcut:
        if not (same := told.get(own.kind)):
            return own
        if same.dc and not own.save:
            own = replace(own, save=same.save, dc=same.dc, half=same.half)
            own = replace(own, save_damage=same.save_damage)
        return replace(own, gives=same.gives, reach=same.reach, takes=same.takes)

    found = list(map(completed, figures))
    if len(found) == 1 and read and _figures(found[0]) == _figures(read[0]):
        return found + read[1:]  # The other ways to attack with it.
    return found or read


def _figures(shortcut: Shortcut) -> tuple[object, ...]:
    return shortcut.name, shortcut.kind, shortcut.modifier, shortcut.damage


def has_roll(prose: str) -> bool:
    return bool(_save(prose) or _TO_HIT.search(prose))


def _attacks(
    attack: Shortcut, prose: str, start: int, save: re.Match[str] | None
) -> tuple[list[Shortcut], list[str]]:
    """One for each way to make it, and the sentences that are not read."""
    parts = damage.on_a_hit(prose, start, save)
    hit = re.search(r"\bHit[:.]", prose[start:]) or re.search(r"\d feet\.", prose[start:][:40])
    after = prose[start + hit.end() if hit else start : save.start() if save else None]
    sentences = SENTENCE_END.split(after.strip())
    gives, used = conditions.read(sentences)
    # Where there is a save, the last of them is the start of its own.
    unread = [each for each in sentences[: -1 if save else None] if each not in used]
    escape = _ESCAPE.search(after)
    head = prose[: start + 40].lower()
    attack = replace(
        with_damage(attack, parts),
        ranged="ranged" in head and "melee" not in head,
        properties=("magical",) if "spell attack" in head else (),
        gives=tuple(replace(each, always=True) for each in gives),
        dc=int(escape[1]) if escape and gives else None,
    )
    if save:
        rider, more = _effect(attack.name, save)
        attack, unread = with_save(attack, rider), unread + more
    ways = {"ranged": attack} if "melee or ranged" in head else {}
    for label, part in damage.alternatives(after):
        ways[label] = replace(attack, damage=part.dice, damage_type=part.type)
    others = (
        replace(each, name=f"{each.name} ({label})", ranged=each.ranged or label == "ranged")
        for label, each in ways.items()
    )
    return [attack, *others], unread


def _save(prose: str) -> re.Match[str] | None:
    """The first save that others must make."""
    if "DC" not in prose:
        return None
    found = [save for pattern in _SAVES if (save := pattern.search(prose))]
    first = min(found, key=re.Match.start, default=None)
    return None if first is None or _OWN_SAVE.match(prose, first.end()) else first


def _effect(name: str, save: re.Match[str]) -> tuple[Shortcut, list[str]]:
    """With the words that are not read.

    What a failure brings stands in the sentence of the save, or in one nearby that speaks of it.
    """
    prose = save.string
    sentences = SENTENCE_END.split(prose[save.end() :])
    own, nearby = sentences[0], sentences[1 : 1 + _NEARBY_SENTENCES]
    failing = [each for each in nearby if _FAILURE.search(each)]
    hurting = next((each for each in (own, *failing) if damage.at_once(each)), "")
    tells_all = re.match(r"[^,]*\bor\b|.*\bon a fail|(?: throw)? is ", own)
    failure = next(filter(_FAILED.match, failing), failing[0] if failing else own)
    gives, used = conditions.read(
        sentences[0 if tells_all else sentences.index(failure) :],
        repeat=bool(conditions.REPEATS.search(_WORSE.split(prose[save.end() :])[0])),
    )
    gives = conditions.qualified(gives, prose)
    parts = damage.at_once(hurting)
    effect = Shortcut(
        name,
        "effect",
        save=terms.ABILITIES[short_name(save["ability"])],
        dc=int(save["dc"][:4]),
        half=bool(parts) and halves(prose[save.end() :]),
        gives=gives,
        reach="area" if _AREA.search(prose[: save.end() + len(own)]) else 1,
        properties=_magic(prose[: save.end() + len(own)]),
    )
    done = (own, hurting, *used) if parts or (gives and used) else ()
    terms_before = _TERMS.findall(prose, 0, save.start())
    unread = [each for each in sentences if each not in done]
    return with_damage(effect, parts), terms_before + unread


def _without_a_roll(name: str, prose: str) -> list[Shortcut]:
    """Damage that nothing averts, healing, or turning invisible."""
    if (hurts := _HURTS.search(prose)) and (parts := damage.at_once(prose[hurts.end() :])):
        effect = Shortcut(name, "effect", reach="area" if _AREA.match(hurts[0]) else 1)
        return [with_damage(effect, parts)]
    if heals := _HEALS.search(prose):
        dice = heals[2].replace(" ", "")
        return [Shortcut(name, "healing", damage=dice, reach=1 if heals[1] else "self")]
    if re.match(r"[^.]*\bturns? invisible", prose):
        unseen = Grant("invisible", until="attack" if _UNTIL_IT_ATTACKS.search(prose) else None)
        return [Shortcut(name, "effect", gives=(unseen,), reach="self")]
    return []


def _magic(prose: str) -> Properties:
    return ("magical",) if _MAGIC.search(prose) else ()


def _says_more(sentence: str) -> bool:
    is_routine = conditions.REPEATS.search(sentence) or _SAYS_NO_MORE.match(sentence)
    return bool(sentence.strip(". ")) and not is_routine
