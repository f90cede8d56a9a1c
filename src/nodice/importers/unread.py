"""Kinds of file that GMs try and No Dice does not read, each with what to do instead."""

import re
from xml.etree.ElementTree import Element

from nodice.errors import Malformed
from nodice.importers import foundry
from nodice.importers.node import Node
from nodice.importers.reading import damaged
from nodice.text import quoted

_START = 2_000

_TYPE_IT = "Type the values instead, one combatant a line, like “Orc x3 5.75” or “Goblin +2 hp 7”."
_SAVE_AS = "Open it and save it as .xlsx or CSV."
_PASTE = "Copy the table from it, with its header row, and paste that."
_FROM_GCS = "Add it to a character in GURPS Character Sheet, and use that .gcs file."
_UNPACK = "Unpack it and use the files inside."

_SIGNATURES = (
    (rb"\s{0,99}%PDF-", "a PDF", f"Use the file of the program that made it. {_TYPE_IT}"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|....ftyp", "a picture", _TYPE_IT),
    (rb"\xd0\xcf\x11\xe0", "an old or password-protected Office file", _SAVE_AS),
    (rb"\{\\rtf", "a word processor's document", _PASTE),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY", "an archive", _UNPACK),
    (rb"SQLite format 3", "a database", "Export its characters as CSV."),
)
_MEMBERS = (
    ("word/document.xml", "a Word document", _PASTE),
    ("ppt/presentation.xml", "a presentation", _PASTE),
    ("content.xml", "an OpenDocument text or presentation", _PASTE),
    ("xl/workbook.bin", "a binary Excel workbook", _SAVE_AS),
    ("Index/Document.iwa", "a Numbers or Pages file", "Export it as .xlsx or CSV."),
    ("index.xml", "a Hero Lab portfolio or another archive", _TYPE_IT),
)
_WEB_PAGE = re.compile(r"<(!doctype html|html|head|body|meta|table)\b", re.IGNORECASE)
_PIECE_OF_DOCUMENT = re.compile(r'"\w++": ?[\d"\[{]|</\w++>$', re.MULTILINE)
_FILE_NAME = re.compile(r".+\.(csv|tsv|txt|xlsx|ods|json|db|gcs|gca5)", re.IGNORECASE)
_GCA4 = re.compile(r"\.gca[34]?$", re.IGNORECASE)


def _unread(kind: str, advice: str) -> Malformed:
    return Malformed("unread_format", f"This is {kind}, which No Dice does not read. {advice}")


def refuse_by_signature(data: bytes) -> None:
    for signature, kind, advice in _SIGNATURES:
        if re.match(signature, data, re.DOTALL):
            raise _unread(kind, advice)


def refuse_web_page(text: str) -> None:
    if _WEB_PAGE.search(text, 0, 500):
        raise _unread("a web page", _PASTE)


def refuse_binary(text: str) -> None:
    start = text[:_START]
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", start)) > len(start) // 100 + 1:
        raise _unread("a file that is neither text nor a workbook", _TYPE_IT)


def refuse_other_text(text: str, filename: str) -> None:
    """Text that would otherwise pass as a long list of odd names."""
    start = text[:_START]
    if _GCA4.search(filename) or re.match(r"\W*+(GURPS Character Assistant|GCA ?4)", start):
        raise _unread(
            "a file of GURPS Character Assistant 4",
            "Open it in version 5 and save it as .gca5, or type the name and Basic Speed.",
        )
    if _FILE_NAME.fullmatch(start.strip()):
        raise _unread("only the name of a file", "Give the file itself; in Python, as a Path.")
    if len(_PIECE_OF_DOCUMENT.findall(start)) > 2:
        raise damaged("This is a part of a JSON or XML file, or has other text in front of it.")
    if start.startswith("version https://git-lfs"):
        raise _unread("a Git LFS pointer", "Download the file that it stands for.")
    if re.search(r"^(_id|system):", start, re.MULTILINE):
        raise _unread("Foundry's YAML source", "In Foundry, choose Export Data on the actor.")
    if re.search(r"^[ *>-]*+(Armou?r Class|AC)[ *:]++\d", start, re.MULTILINE) and re.search(
        r"^[ *>-]*+(Hit Points|HP)[ *:]++\d", start, re.MULTILINE
    ):
        raise _unread("a stat block in prose", _TYPE_IT)


def archive(members: list[str]) -> Malformed:
    known = ((kind, advice) for member, kind, advice in _MEMBERS if member in members)
    return _unread(*next(known, ("a zip archive", _UNPACK)))


def xml(root: Element) -> Malformed:
    if root.tag == "template" or root.tag.endswith("_list"):
        return _unread("a template or library of GURPS Character Sheet", _FROM_GCS)
    if root.tag in ("Workbook", "document") and root.find("public") is None:
        return _unread("a spreadsheet or document saved as XML", _SAVE_AS)
    if root.tag == "root" and root.find("character") is not None:
        return _unread("an export for Fantasy Grounds or Foundry", "Use the .gcs or .gca5 file.")
    return _unread("XML of an unknown kind", _TYPE_IT)


def json(entry: Node) -> Malformed:
    is_gcs = "version" in entry and any(key in entry for key in ("rows", "traits", "advantages"))
    if is_gcs or entry["type"].text == "template":
        return _unread("a template or library of GURPS Character Sheet", _FROM_GCS)
    if any("baseHitPoints" in place for place in (entry, entry["data"], entry["character"])):
        return _unread("a D&D Beyond character", f"Import it into Foundry first. {_TYPE_IT}")
    if "build" in entry and "success" in entry:
        return _unread("a Pathbuilder character", _TYPE_IT)
    if "monster" in entry:
        return _unread("a 5etools bestiary", "Use a monster list from Open5e or 5e-bits.")
    if "attribs" in entry or "attribs" in entry["character"]:
        return _unread("a Roll20 character", _TYPE_IT)
    if "type" in entry and foundry.system_data(entry):
        return _foundry(entry)
    if "name" in entry and "url" in entry:
        return _unread("an index entry, or something other than a monster", "Use full monsters.")
    return _unread("JSON of an unknown kind", _TYPE_IT)


def _foundry(document: Node) -> Malformed:
    game, data = foundry.game(document), foundry.system_data(document)
    if "items" not in document or game in ("dnd5e", "gurps"):
        kind = f"a Foundry document of the type {quoted(document['type'].text)}"
        return _unread(kind, "Export a character or an NPC from the Actors tab.")
    if game in ("pf1", "pf2e") or (not game and ("saves" in data or "bab" in data["attributes"])):
        return _unread("a Foundry actor for Pathfinder", _TYPE_IT)
    return _unread(f"a Foundry actor for {quoted(game) if game else 'another game'}", _TYPE_IT)
