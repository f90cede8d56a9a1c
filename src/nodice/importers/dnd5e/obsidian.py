"""Stat blocks of Obsidian's Fantasy Statblocks: YAML in a fence, or in a note's front matter."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from nodice import monsters
from nodice.character import DEFENCES, Character, Takes
from nodice.importers.dnd5e.abilities import short_name
from nodice.importers.dnd5e.stat_block import StatBlock
from nodice.importers.dnd5e.stat_block.entries import SECTIONS, Entry
from nodice.importers.dnd5e.stat_block.outline import leading, worded
from nodice.importers.imported import bad_entry
from nodice.importers.node import Node
from nodice.limits import MAX_NAME
from nodice.messages import _
from nodice.terms import ABILITIES
from nodice.text import quoted, tidy

FORMAT = _("Obsidian stat block")

_MAX_LENGTH = 50_000
_MAX_LINES = 1_000
_FENCE = re.compile(r"[\s>]*+(?:```+|~~~+) ?(\w*)")
_KEY = re.compile(r"\s*+\"?(name|stats|ac|hp)\"?:")
_LINK = re.compile(r"\[\[(?:[^\][|]*\|)?([^\][|]*)\]\]|\[([^\][]*)\]\([^()]*\)")
_OWN_LINK = re.compile(r"<STATBLOCK-\w+-LINK>(?:[^<|]*\|)?([^<|]*)<STATBLOCK-\w+-LINK>")
# The Dice Roller plug-in: `dice:1d20+5|noform|text(+5)`. Without a text, its dice are shown.
_ROLLER = re.compile(r"`dice(?:-mod)?: ?(?:1?d20 ?(?=[+-]))?([^`|\\]{1,60})([^`]{0,200})`( \(`)?")
_CODE = re.compile(r"(?<!`)`([^`]{1,80})`(?!`)")
# Text from a PDF brings control characters along, and a web page spaces that do not indent.
_NO_YAML = re.compile("[\x00-\x09\x0b-\x1f\x7f-\xa0]")
_OTHER_GAME = re.compile(r"pathfinder|pf[12]|13th|fate|savage|swade|daggerheart", re.IGNORECASE)


def spans(lines: list[str]) -> Iterator[range]:
    """The lines of each block, without its fence."""
    fences = [(at, fence[1]) for at, line in enumerate(lines) if (fence := _FENCE.match(line))]
    ends = [*(at for at, language in fences[1:]), len(lines)]
    blocks = [
        (at + 1, end) for (at, kind), end in zip(fences, ends, strict=False) if kind == "statblock"
    ]
    yield from (range(start, end) for start, end in blocks)
    keys = {key[1]: at for at, line in enumerate(lines[:_MAX_LINES]) if (key := _KEY.match(line))}
    if not blocks and keys.keys() >= {"stats", "ac", "hp"}:
        rules = [at for at, line in enumerate(lines) if line.strip() == "---" or _FENCE.match(line)]
        start = max((at + 1 for at in rules if at < keys["stats"]), default=0)
        yield range(start, min((at for at in rules if at > start), default=len(lines)))


def read(lines: list[str], span: range, default_name: str) -> Character:
    block = _parsed(lines[span.start : span.stop], span.start)
    if _OTHER_GAME.search(layout := block["layout"].text):
        raise bad_entry(_("The layout {name} is not for D&D 5e.", name=quoted(layout)))
    if (known := block["monster"] or block["creature"]) and not block["stats"]:
        return _built_in(known.text, block)
    scores = dict(zip(ABILITIES, islice(block["stats"], 6), strict=False))
    return StatBlock(
        name=_unlinked(block["name"].text) or default_name,
        ac=leading(block["ac"].text),
        hp=leading(block["hp"].text),
        scores={key: leading(scores.get(key, Node()).text) for key in ABILITIES},
        saves={short_name(name): bonus for name, bonus in _bonuses(block["saves"])},
        skills=dict(_bonuses(block["skillsaves"])),
        entries=_entries(block),
        initiative=leading(block["modifier"].text or block["initiative"].text.split(" ")[0]),
        defences={each: _unlinked(_listed(block[f"damage_{each}"])) for each in DEFENCES},
        condition_immunities=_unlinked(_listed(block["condition_immunities"])),
        challenge=block["cr"].text,
        moves=_unlinked(worded(block["speed"])),
        senses=_unlinked(worded(block["senses"])),
        legendary=block["legendary_description"].text,
    ).character()


def without_rollers(text: str) -> str:
    """The text as Obsidian shows it."""

    def shown(roller: re.Match[str]) -> str:
        dice, options, bracket = roller.groups("")
        label = re.search(r"text\((.*)\)", options)
        return (label[1] if label else "" if bracket else dice) + bracket

    return _CODE.sub(r"\1", _ROLLER.sub(shown, text))


def _parsed(lines: list[str], start: int) -> Node:
    import yaml

    if len(lines) > _MAX_LINES or sum(map(len, lines)) > _MAX_LENGTH:
        raise bad_entry(_("This is far too long for a stat block."))
    plain = (re.sub(r"^(?:> ?)+", "", line).expandtabs(4) for line in lines)
    text = _NO_YAML.sub(" ", re.sub(r"\\+\|", "|", "\n".join(plain)))
    try:
        # This loader makes only text, lists and mappings, and never copies what an alias names.
        return Node(yaml.load(textwrap.dedent(text), yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        raise bad_entry(
            _(
                "The YAML of this stat block is broken at line {line}. Text with a colon in it "
                "needs quotes.",
                line=start + 1 + (mark.line if mark else 0),
            )
        ) from None


def _built_in(name: str, block: Node) -> Character:
    """A block may only name a monster of the plug-in's bestiary, and change a few values."""
    if (monster := monsters.find(name)) is None or block.keys() - {"monster", "creature", "name"}:
        raise bad_entry(
            _(
                "This refers to {name} in Obsidian's bestiary. Paste the whole block.",
                name=quoted(name),
            )
        )
    return replace(monster, name=tidy(block["name"].text[:MAX_NAME]) or monster.name)


def _bonuses(listed: Node) -> Iterator[tuple[str, Node]]:
    """`- stealth: 7`, `stealth: 7`, or `name` and `desc`."""
    for entry in listed if isinstance(listed.value, list) else [listed]:
        if "desc" in entry:
            yield _unlinked(entry["name"].text), entry["desc"]
        else:
            yield from islice(entry.items(), 30)


def _entries(block: Node) -> Iterator[Entry]:
    """Its `spells` are lines, or each a label with a list."""
    yield from (_entry(each, takes) for key, takes in SECTIONS.items() for each in block[key])
    lines = (
        line.text or " ".join(f"{label}: {names.text}" for label, names in islice(line.items(), 12))
        for line in block["spells"]
    )
    if prose := _unlinked(" ".join(lines)):
        yield Entry("Spellcasting", prose, None)


def _entry(entry: Node, takes: Takes | None) -> Entry:
    name, prose = (
        (entry["name"], entry["desc"]) if "name" in entry else [*entry, Node(), Node()][:2]
    )
    return Entry(_unlinked(name.text), _unlinked(prose.text), takes)


def _listed(node: Node) -> str:
    return node.text or "; ".join(each.text[:200] for each in node)


def _unlinked(text: str) -> str:
    return _LINK.sub(r"\1\2", _OWN_LINK.sub(r"\1", without_rollers(text[:4_000])))
