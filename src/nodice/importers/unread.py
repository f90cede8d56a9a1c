"""Kinds of file that GMs try and No Dice does not read, each with what to do instead."""

import re
from xml.etree.ElementTree import Element

from nodice.errors import Malformed
from nodice.importers import foundry
from nodice.importers.node import Node
from nodice.messages import Message, _, sentences
from nodice.text import quoted

TYPE_IT = _(
    "Type the values instead, one combatant a line, like “Orc x3 5.75” or “Goblin +2 hp 7”."
)
_SAVE_AS = _("Open it and save it as .xlsx or CSV.")
_PASTE = _("Copy the stat block from it, or the table with its header row, and paste that.")
_UNPACK = _("Unpack it and use the files inside.")
_GCS_LIBRARY = (
    _("This is a template or library of GURPS Character Sheet."),
    _("Add it to a character in GURPS Character Sheet, and use that .gcs file."),
)

_SIGNATURES = (
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|....ftyp",
        _("This is a picture."),
        TYPE_IT,
    ),
    (rb"\xd0\xcf\x11\xe0", _("This is an old or password-protected Office file."), _SAVE_AS),
    (rb"\{\\rtf", _("This is a word processor's document."), _PASTE),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY", _("This is an archive."), _UNPACK),
    (rb"SQLite format 3", _("This is a database."), _("Export its characters as CSV.")),
)
_MEMBERS = (
    ("word/document.xml", _("This is a Word document."), _PASTE),
    ("ppt/presentation.xml", _("This is a presentation."), _PASTE),
    ("content.xml", _("This is an OpenDocument text or presentation."), _PASTE),
    ("xl/workbook.bin", _("This is a binary Excel workbook."), _SAVE_AS),
    ("Index/Document.iwa", _("This is a Numbers or Pages file."), _("Export it as .xlsx or CSV.")),
    ("index.xml", _("This is a Hero Lab portfolio or another archive."), TYPE_IT),
)
_WEB_PAGE = re.compile(r"<(!doctype html|html|head|body|meta|table)\b", re.IGNORECASE)


def unread(kind: Message, advice: Message) -> Malformed:
    return Malformed("unread_format", sentences(kind, advice))


def _other_format(kind: Message, advice: Message) -> Malformed:
    return unread(kind, sentences(_("No Dice does not read it."), advice))


def refuse_by_signature(data: bytes) -> None:
    for signature, kind, advice in _SIGNATURES:
        if re.match(signature, data, re.DOTALL):
            raise _other_format(kind, advice)


def refuse_web_page(text: str) -> None:
    if _WEB_PAGE.search(text, 0, 500):
        raise _other_format(_("This is a web page."), _PASTE)


def archive(members: list[str]) -> Malformed:
    known = ((kind, advice) for member, kind, advice in _MEMBERS if member in members)
    return _other_format(*next(known, (_("This is a zip archive."), _UNPACK)))


def xml(root: Element) -> Malformed:
    if root.tag == "template" or root.tag.endswith("_list"):
        return _other_format(*_GCS_LIBRARY)
    if root.tag in ("Workbook", "document") and root.find("public") is None:
        return _other_format(_("This is a spreadsheet or document saved as XML."), _SAVE_AS)
    if root.tag == "root" and any(root.find(tag) is not None for tag in ("character", "npc")):
        return _fantasy_grounds(root)
    return _other_format(_("This is XML of an unknown kind."), TYPE_IT)


def _fantasy_grounds(root: Element) -> Malformed:
    if root.find("*/attributes/basicspeed") is not None:
        return _other_format(
            _("This is a GURPS export for Fantasy Grounds or Foundry."),
            _("Use the .gcs or .gca5 file."),
        )
    return _other_format(
        _("This is a Fantasy Grounds character."),
        sentences(_("For D&D 5e, use its file from D&D Beyond or a filled PDF sheet."), TYPE_IT),
    )


def json(entry: Node) -> Malformed:
    is_gcs = "version" in entry and any(key in entry for key in ("rows", "traits", "advantages"))
    if is_gcs or entry["type"].text == "template":
        return _other_format(*_GCS_LIBRARY)
    if entry["success"].value is False and "message" in entry:
        return unread(
            _("This is a refusal from D&D Beyond, not a character."),
            _("Make the character public, and save the page again."),
        )
    if "build" in entry and "success" in entry:
        return _other_format(_("This is a Pathbuilder character."), TYPE_IT)
    if "attribs" in entry or "attribs" in entry["character"]:
        return _other_format(_("This is a Roll20 character."), TYPE_IT)
    if "type" in entry and foundry.system_data(entry):
        return _foundry(entry)
    if "name" in entry and "url" in entry:
        return _other_format(
            _("This is an index entry, or something other than a monster."), _("Use full monsters.")
        )
    return _other_format(_("This is JSON of an unknown kind."), TYPE_IT)


def _foundry(document: Node) -> Malformed:
    game, data = foundry.game(document), foundry.system_data(document)
    if "items" not in document or game in ("dnd5e", "gurps"):
        return _other_format(
            _("This is a Foundry document of the type {type}.", type=quoted(document["type"].text)),
            _("Export a character or an NPC from the Actors tab."),
        )
    if game in ("pf1", "pf2e") or (not game and ("saves" in data or "bab" in data["attributes"])):
        kind = _("This is a Foundry actor for Pathfinder.")
    elif game:
        kind = _("This is a Foundry actor for {game}.", game=quoted(game))
    else:
        kind = _("This is a Foundry actor for another game.")
    return _other_format(kind, TYPE_IT)
