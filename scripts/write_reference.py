"""Write `docs/reference/` from the code and its docstrings: `python -m scripts.write_reference`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from nodice.rules.base import Action, Event, GmEvent, Offer
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.views.previews import Preview
from nodice.table.actions import all_actions
from nodice.table.log import book_of
from nodice.table.play import Setup
from nodice.table.schemas import described, name_of, offer_of, with_wider_views
from nodice.table.views import TableView
from scripts.reference import refusals
from scripts.reference.classes import link, section, shared_bases, table

TARGET = Path(__file__).parents[1] / "docs" / "reference"

_NOTICE = "<!-- Written by `python -m scripts.write_reference`. Edit the docstrings instead. -->"
_SENDERS = {"gm": "The GM", "player": "A player", "either": "The GM or a player"}
_TOPICS = {
    "table": "The table",
    "initiative": "Initiative",
    "combat": "Fights",
    "rolls": "Dice",
    "roster": "The roster",
    "cards_on_the_table": "Cards on the Table",
}
"""By package. Any other is called by its name."""
_INDEX = f"""# Reference

What a program can send to a table, and what it gets back. It is the same in
[the library](../library.md), whose guide is the place to start, and in [the API](../api.md).

| Page | Lists |
|---|---|
| [Actions](actions.md) | all that a seat can do |
| [Events](events.md) | all that can happen |
| [Views and other objects](objects.md) | {link("TableView")}, {link("Prompt")}, {link("Turn")}, \
{link("Preview")}, {link("Character")}, {link("Effect")}, the {link("Setup")} of a table, and more |
| [Refusals](refusals.md) | each code, with its sentences |"""
_ACTIONS = """# Actions

An action is an object with a `type` and the fields that are listed here. A null is the same as
leaving a field out, and an unknown field is refused. A number may be sent as it was typed, such as
`"5,25"` or `"+2"`. [The guide](../library.md#actions) explains ids, and the fields that many
actions share: `as`, `seen`, `slot`, `anyway` and more."""
_EVENTS = """# Events

Every event has its `type`, the `version` of the table that it belongs to, and a `text` for the log.
A result also has a short `headline`. An event that not everyone sees has `"secret": true`, and one
about a hidden combatant is as hidden as they are."""
_OBJECTS = f"""# Views and other objects

A seat's view is a {link("TableView")}, and the GM's a {link("GmView")}. An object that "has the
fields of" a smaller view is sent in its place to a seat that may know more. Defaults are listed
for the objects that a request can hold."""
_REFUSALS = """# Refusals

A refusal changes nothing. Its `code` is stable. Its `detail` is a sentence for a person, such as
those below, and may be reworded. [The API](../api.md#refusals) answers with the status."""


def _by_topic(kinds: Iterable[Any], write: Callable[[Any], str]) -> Iterable[str]:
    topics: dict[str, list[Any]] = {name: [] for name in _TOPICS}
    for kind in kinds:
        topics.setdefault(kind.__module__.split(".")[-2], []).append(kind)
    for topic, those in topics.items():
        yield "## " + _TOPICS.get(topic, topic.replace("_", " ").capitalize())
        yield from (f"### `{kind.type}`\n\n{write(kind)}" for kind in those)


def _with_shared_bases(kinds: Iterable[type]) -> list[type]:
    found = list(kinds)
    for kind in found:
        found += [base for base in shared_bases(kind) if base not in found]
    return found


def pages() -> dict[str, str]:
    actions = all_actions()
    events = list({kind: None for name in (None, *SYSTEMS) for kind in book_of(name).wordings})
    settings = [system.settings for system in SYSTEMS.values()]
    views = [TableView, Preview, *(system.views[0] for system in SYSTEMS.values())]
    sent = described(_with_shared_bases(described([Setup, *settings, *actions])))
    shown = with_wider_views([*views, *map(offer_of, actions), *events])
    schemas = described(_with_shared_bases(shown)) | sent

    def of_action(kind: type[Action[Any]]) -> str:
        text = section(kind, schemas[kind], lead=f"*{_SENDERS[kind.by]}.*", sent=True)
        offer = offer_of(kind)
        return text if offer is Offer else f"{text}\n\nIts offer: {link(name_of(offer))}."

    def of_event(kind: type[Event]) -> str:
        lead = "*Only the GM sees it.*" if issubclass(kind, GmEvent) else ""
        return section(kind, schemas[kind], lead=lead)

    blocks = {
        "README.md": [_INDEX],
        "actions.md": [_ACTIONS, *_by_topic(actions, of_action)],
        "events.md": [_EVENTS, *_by_topic(events, of_event)],
        "refusals.md": [_REFUSALS, table(["Code", "Status", "Says"], refusals.rows())],
    }
    objects = {
        name_of(kind): section(kind, schema, sent=kind in sent)
        for kind, schema in schemas.items()
        if kind not in (*actions, *events) or _is_held(kind, schemas.values())
    }
    blocks["objects.md"] = [
        _OBJECTS,
        *(f"## {name}\n\n{objects[name]}" for name in sorted(objects)),
    ]
    return {name: "\n\n".join([_NOTICE, *each]) + "\n" for name, each in blocks.items()}


def _is_held(kind: type, schemas: Iterable[Any]) -> bool:
    """Whether an event is also the value of a field."""
    return issubclass(kind, Event) and f"/{name_of(kind)}'" in repr(list(schemas))


if __name__ == "__main__":
    TARGET.mkdir(exist_ok=True)
    for name, text in pages().items():
        (TARGET / name).write_text(text, encoding="utf-8", newline="\n")
