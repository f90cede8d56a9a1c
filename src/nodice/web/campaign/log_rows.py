"""The log as rows for a spreadsheet. Programs read its headings, so they stay English."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime

from nodice.rules.base import GM
from nodice.table.events import Joined
from nodice.table.history import Line

_HEADINGS = "Version,Event,Seat,Who,Total,Outcome,Text,Undone,Date,Session"


def log_rows(
    lines: Iterable[Line], seated: Mapping[str, str]
) -> Iterator[Sequence[str | int | None]]:
    """A player goes by today's name, or after leaving by the one that they joined under."""
    names = {GM: "GM", **seated}
    yield _HEADINGS.split(",")
    for line in lines:
        event = line.logged.data
        if isinstance(line.logged.event, Joined):
            names.setdefault(event["seat"], event["name"])
        seat = event.get("seat") or event.get("player")
        yield (
            event["version"],
            event["type"],
            seat,
            names.get(seat or "") or event.get("name"),
            event.get("total"),
            event.get("outcome"),
            event["text"],
            "yes" if line.undone else "",
            f"{datetime.fromtimestamp(line.at):%Y-%m-%d %H:%M:%S}",
            line.session,
        )
