"""Find the characters in JSON and XML, and give each to the module that knows its format."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Protocol

from nodice.character import Character
from nodice.importers import unread
from nodice.importers.bounds import MAX_ENTRIES, too_many_entries
from nodice.importers.dnd5e import beyond, bits, five_e_tools, improved_initiative, open5e
from nodice.importers.dnd5e import foundry as foundry_5e
from nodice.importers.gurps import foundry as foundry_gurps
from nodice.importers.gurps import gca5, gcs, gcs_xml
from nodice.importers.imported import Entry, Imported, gather
from nodice.importers.markup import parse_xml
from nodice.importers.node import Node, parse_json
from nodice.messages import Text, _, listed


class _Format(Protocol):
    @property
    def FORMAT(self) -> Text: ...

    def matches(self, entry: Node, /) -> bool: ...

    def read(self, entry: Node, default_name: str, /) -> Character: ...


_FORMATS: tuple[_Format, ...] = (
    gcs,
    foundry_gurps,
    foundry_5e,
    beyond,
    bits,
    open5e,
    improved_initiative,
    five_e_tools,
)
_LISTS = ("results", "actors", "monsters", "monster", "creatures", "Combatants")
# What an API or an exporter puts around one character.
_WRAPPERS = ("actor", "ddb", "character", "data")
_MAX_WRAPPINGS = 5


def read_json(text: str, default_name: str) -> Imported:
    documents = _current(parse_json(text))
    found = list(islice(_entries(documents, _MAX_WRAPPINGS), MAX_ENTRIES + 1))
    if len(found) > MAX_ENTRIES:
        raise too_many_entries()
    formats = [next((each for each in _FORMATS if each.matches(entry)), None) for entry in found]
    if found and not any(formats):
        raise unread.json(found[0])
    entries: list[Entry] = [
        (_("Entry {number}", number=number), partial(_read, format, entry, default_name))
        for number, (format, entry) in enumerate(zip(formats, found, strict=True), 1)
    ]
    return gather(listed(sorted({str(format.FORMAT) for format in formats if format})), entries)


def read_xml(text: str, default_name: str) -> Imported:
    unread.refuse_web_page(text)
    root = parse_xml(text.lstrip().encode(errors="replace"), "utf-8")
    if gcs_xml.matches(root):
        return Imported(gcs.FORMAT, (gcs.read(gcs_xml.as_json(root), default_name),))
    if not gca5.matches(root):
        raise unread.xml(root)
    return gather(
        gca5.FORMAT,
        (
            (_("Entry {number}", number=number), partial(gca5.read, character, default_name))
            for number, character in enumerate(root.iterfind("character"), 1)
        ),
    )


def _read(format: _Format | None, entry: Node, default_name: str) -> Character:
    if format is None:
        raise unread.json(entry)
    return format.read(entry, default_name)


def _current(documents: Node) -> Node:
    """A Foundry pack is a journal, in which a later line replaces or deletes an earlier one."""
    latest = {each["_id"].text or number: each for number, each in enumerate(documents.members())}
    return Node([each.value for each in latest.values() if not each["$$deleted"]])


def _entries(node: Node, wrappings: int) -> Iterator[Node]:
    members = _members(node) if wrappings else None
    if members is None:
        yield node["fields"] if "model" in node else node  # As in Open5e's data files.
    else:
        for member in members:
            yield from _entries(member, wrappings - 1)


def _members(node: Node) -> Iterable[Node] | None:
    if isinstance(node.value, list):
        return node.members()
    if node["success"].value is False or any(format.matches(node) for format in _FORMATS):
        return None
    for key in _WRAPPERS:
        # Foundry's other documents have a name beside their `data`.
        if isinstance(node[key].value, dict | list) and (key != "data" or "name" not in node):
            return [node[key]]
    lists = (node[key].members() for key in _LISTS if isinstance(node[key].value, list))
    return next(lists, improved_initiative.in_backup(node) or None)
