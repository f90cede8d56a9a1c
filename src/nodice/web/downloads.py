"""The log as something to keep: a recap in Markdown, and rows for a spreadsheet."""

import re
from collections.abc import Iterator, Sequence

from nodice.table import TableView
from nodice.text import listed
from nodice.web.stage import EventJson, undone_versions

# Steps on the way to a result, which a story can do without.
_ROUTINE = {
    *("opened", "undone", "renamed", "live_odds", "turn", "drew", "initiative_called"),
    *("roll_called", "call_cancelled", "check_called", "check_cancelled", "check_paused"),
    "arranged",
}
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!@$]|^[-+=]|(?<=\d)[.)](?= )|:(?=\S)|(?<=www)\.")


def _plain(text: str) -> str:
    """Names and notes stay text: they start no heading, list, link or HTML."""
    return _MARKUP.sub(r"\\\g<0>", text)


def recap(view: TableView, public_log: Sequence[EventJson]) -> str:
    """`public_log` is what a spectator may see, so a recap can be passed around."""
    players = listed([seat.name for seat in view.seats])
    lines = [f"# {_plain(view.name)}", "", _plain(view.summary)]
    if players:
        lines[-1] += f", played by {_plain(players)}"
    undone = undone_versions(public_log)
    story: list[str] = []
    for event in public_log:
        if event["version"] in undone or event["type"] in _ROUTINE:
            continue
        if event["type"] == "session_ended":
            heading = f"## Session {event['session']['number']}"
            lines += ["", heading, "", _plain(event["text"]), "", *story]
            story = []
        else:
            story.append(f"- {_plain(event['text'])}")
    if story:
        lines += ["", "## The story so far", "", *story]
    return "\n".join(lines).rstrip() + "\n"


def log_rows(view: TableView, log: Sequence[EventJson]) -> Iterator[Sequence[str | int | None]]:
    names = {"gm": "GM"} | {e["seat"]: e["name"] for e in log if e["type"] == "joined"}
    names |= {seat.id: seat.name for seat in view.seats}
    undone = undone_versions(log)
    yield "Version", "Event", "Seat", "Who", "Total", "Outcome", "Text", "Undone"
    for event in log:
        seat = event.get("seat") or event.get("player")
        who = seat, names.get(seat or "") or event.get("name")
        result = event.get("total"), event.get("outcome"), event["text"]
        yield event["version"], event["type"], *who, *result, "yes" * (event["version"] in undone)
