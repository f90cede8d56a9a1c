"""How today's answers differ from a release's, and which corrections excuse that."""

import json
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
SHOWN = 8
_KEYS = {"why", "steps", "fields", "orders", "longer", "without"}


def numbers(version):
    return tuple(map(int, version.split(".")))


class Corrections:
    """Those that were made after a release. `steps[game][number]` are the excused paths."""

    def __init__(self, version):
        paths = sorted(HERE.glob("corrected/*/*.toml"))
        since = (path for path in paths if numbers(path.parent.name) >= numbers(version))
        self._all = [
            each for path in since for each in tomllib.loads(path.read_text("utf-8"))["corrected"]
        ]
        for each in self._all:
            assert {"why"} < {*each} <= _KEYS, f"See test_released.py for how to write {each}"
        self.free, self.unordered = self._endings("fields"), self._endings("orders")
        self.longer = self._endings("longer")
        self.without = dict(pair for each in self._all for pair in each.get("without", {}).items())
        self.steps = defaultdict(lambda: defaultdict(list))
        for line in (line for each in self._all for line in each.get("steps", ())):
            where, excused = line.split(":")
            game, number = where.rsplit(maxsplit=1)
            self.steps[game][int(number)] += excused.split()

    def _endings(self, key):
        return tuple(f".{field}" for each in self._all for field in each.get(key, ()))


corrections = cache(Corrections)


def brief(value):
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text if len(text) <= 160 else f"{text[:160]}…"


def differences(old, new, since, path=""):
    """Each as a path, and what became of its value."""
    if old == new or path.endswith(since.free):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new:
                yield f"{path}.{key}", "gone"
            else:
                yield from differences(old[key], new[key], since, f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and is_typed(old + new):
        yield from _among_newer_types(old, new, since, path)
    elif path.endswith(since.longer):
        yield from _among_more(old, new, since, path)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        if path.endswith(since.unordered):
            old, new = sorted(old, key=str), sorted(new, key=str)
        for pair in zip(old, new, strict=True):
            yield from differences(*pair, since, path)
    else:
        yield path, f"{brief(old)} -> {brief(new)}"


def _among_more(old, new, since, path):
    """Ids, or items with names."""

    def name(item):
        return item if isinstance(item, str) else item["name"]

    named = {name(each): each for each in new}
    for item in old:
        yield from differences(item, named.get(name(item)), since, f"{path}.{name(item)}")


def is_typed(items):
    return all(isinstance(item, dict) and "type" in item for item in items)


def _among_newer_types(old, new, since, path):
    """Offers and events: a later version may list more of them."""
    rest = list(new)
    for item in old:
        where = f"{path}.{item['type']}"
        alike = [each for each in rest if each["type"] == item["type"]]
        if alike:
            rest.remove(alike[0])
            yield from differences(item, alike[0], since, where)
        elif not where.endswith(since.free):
            yield where, "gone"


def is_under(path, excuse):
    return f"{path}.".startswith(f"{excuse}.")


def complaints(title, steps, differing, excused):
    for number in sorted({*differing, *excused}):
        found, excuses = differing.get(number, {}), excused.get(number, ())
        for excuse in excuses:
            if not any(is_under(path, excuse) for path in found):
                yield f"# Excuses nothing, so delete it: {title} {number}: {excuse}"
        if left := [path for path in found if not any(is_under(path, e) for e in excuses)]:
            yield f"# {steps[number]['seat']} {brief(steps[number]['action'])}"
            yield from (f"#   {path}: {found[path]}" for path in left[:SHOWN])
            if len(left) > SHOWN:
                yield f"#   and {len(left) - SHOWN} more"
                left = dict.fromkeys(".".join(path.split(".")[:3]) for path in left)
            yield f'"{title} {number}: {" ".join(left)}",'
