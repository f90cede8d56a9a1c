"""A table's page without a browser."""

import re
from dataclasses import replace
from functools import partial
from html import unescape

from nodice import table
from nodice.web import Scene, regions

_FOLDED = re.compile(r'data-region="([^"]+)"[^<>]*\sdata-folded')
_OPENER = re.compile(r'data-open="([^"]+)-dialog"[^<>]*\sdata-about="([^"]*)"')


def scene_after(steps, seat, opened=None):
    """What `seat` may be shown after the last of a game's `steps`."""
    log = [event for step in steps[-30:] for event in step.events if event.seen_by(seat)]
    views = table.Views(steps[-1].state)
    asking = {"questions": views.asked_by(seat), "preview": partial(views.preview, seat)}
    return Scene("table", views.of(seat), log[-30:], opened or {}, **asking)


def unfolded(steps, seat):
    """The scene with every dialog and every row open, each dialog as its last opener has it."""
    opened = {} if seat == table.SPECTATOR else {"menu": ""}
    closed = scene_after(steps, seat)
    while True:
        scene = replace(closed, opened=opened)
        html = "".join(regions(scene).values())
        about = {name: unescape(value) for name, value in _OPENER.findall(html)}
        found = {name: about.get(name, "") for name in map(unescape, _FOLDED.findall(html))}
        if found.keys() <= opened.keys():
            return scene
        opened = found | opened
