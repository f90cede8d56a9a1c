"""An NPC's items as the entries of a stat block, with Foundry's own figures."""

import html
import re
from collections.abc import Iterator

from nodice.importers.dnd5e.foundry import attacks
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.items import Item
from nodice.importers.dnd5e.foundry.uses import limited_uses
from nodice.importers.dnd5e.stat_block import entries, outline, traits
from nodice.importers.dnd5e.stat_block.entries import Entry
from nodice.importers.draft import Draft

_MAX_DESCRIPTION = 6_000
_SECRET = re.compile(r"<section[^<>]{0,80}secret[^<>]{0,80}>(.*?)</section>", re.DOTALL)
_BREAK = re.compile(r"</p>|</li>|<br ?/?>")
_TAG = re.compile(r"<[^<>]{0,300}>")
# Links and rolls: `@UUID[…]{Label}`, `&Reference[prone]`, `[[/r 1d6]]`, `[[lookup @name]]`.
_LINK = re.compile(
    r"(?:[@&]\w{1,20}\[([^\][]{0,200})\]|\[\[([^\][]{0,200})\]\])(?:\{([^{}]{0,200})\})?"
)


def add_monster(draft: Draft, actor: Actor) -> None:
    details, attributes = actor.data["details"], actor.data["attributes"]
    challenge = (details["cr.value"] or details["cr"]).text
    senses = attributes["senses.ranges"] or attributes["senses"] or actor.data["traits.senses"]
    unit = "m" if attributes["movement.units"].text == "m" else "ft"
    moves = outline.worded(attributes["movement"] or attributes["speed.value"], unit)
    outline.add_outline(draft, challenge, moves, outline.worded(senses, unit))
    entries.add_entries(
        draft,
        _entries(draft, actor),
        modifiers={},
        legendary=f"can take {actor.data['resources.legact.max'].code or ''} legendary actions",
    )


def _entries(draft: Draft, actor: Actor) -> Iterator[Entry]:
    names = {each.document["_id"].text: each.name for each in actor.items}
    for item in actor.items_of("weapon", "feat"):
        prose = _prose(actor, item, names)
        figures = None
        if "spellcasting" not in item.name.lower():  # The spells are items of their own.
            with draft.attempt(item.name):
                figures = attacks.shortcuts(draft, actor, item)
        if figures is None:
            draft.add_trait(traits.shown(item.name, entries.plain(prose), is_passive=False))
            continue
        yield Entry(
            item.name,
            prose,
            item.takes or ("action" if item.kind == "weapon" else None),
            _usage(actor, item),
            figures=figures,
            pool=limited_uses(draft, actor, item) if item.kind == "feat" else None,
        )


def _usage(actor: Actor, item: Item) -> str:
    if item.name.lower().startswith("legendary resistance"):
        return f"{uses}/Day" if (uses := actor.data["resources.legres.max"].code) else ""
    cost = (item.activation["cost"] or item.activation["value"]).code
    return f"Costs {cost} Actions" if cost else ""


def _prose(actor: Actor, item: Item, names: dict[str, str]) -> str:
    """Where a description has a secret part, that is the stat block's, and the rest is colour."""

    def shown(link: re.Match[str]) -> str:
        target, roll, label = link.groups("")
        command, _space, rest = roll.partition(" ")
        if command == "lookup" and rest.startswith("@name"):
            return label or actor.document["name"].text[:100]
        if command == "/item":
            return label or names.get(rest.lstrip("."), rest)
        return label or target.partition(" ")[0] or (rest if command in ("/r", "/roll") else "…")

    written = item.data["description.value"].text[:_MAX_DESCRIPTION]
    written = " ".join(_SECRET.findall(written)) or written
    return _LINK.sub(shown, html.unescape(_TAG.sub("", _BREAK.sub("\n", written))))
