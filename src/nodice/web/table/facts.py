"""A scene as single facts, so that it can be seen which have changed and which a filler reads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeAlias, cast

from nodice.rules.base import Offer
from nodice.web.scene import Scene

Facts: TypeAlias = dict[str, Any]
"""By path, such as `seat` or `view.checks.table`. Each offer is a fact, under its action's name."""

_ABSENT = object()
# These change with most actions, so it is what is in them that counts.
_OPENED_UP = ("view", "view.checks", "offers")


def facts_of(scene: Scene) -> Facts:
    kinds: tuple[type, type] = type(scene.view), type(scene.view.checks)
    paths, read = _paths(*kinds)
    facts = dict(zip(paths, read(scene), strict=False))
    facts |= {_offer(action): offer for action, offer in scene.offers.items()}
    return facts


@cache
def _offer(action: str) -> str:
    return f"offers.{action}"


@cache
def _paths(view: type, checks: type) -> tuple[list[str], Callable[[Scene], tuple[object, ...]]]:
    paths = []
    for prefix, kind in {"": Scene, "view.": view, "view.checks.": checks}.items():
        if kind is type(None):
            paths.append(prefix[:-1])
        else:
            every = [prefix + name for name in ("__class__", *[f.name for f in fields(kind)])]
            paths += [path for path in every if path not in _OPENED_UP]
    return paths, attrgetter(*paths)


def differing(old: Facts, new: Facts) -> set[str]:
    before = old.get
    return (old.keys() - new.keys()) | {
        path
        for path, value in new.items()
        if (was := before(path, _ABSENT)) is not value and was != value
    }


class Reading:
    """What a filler has asked for: the facts that it `found`, and the paths that were `absent`."""

    __slots__ = ("_facts", "absent", "found")

    def __init__(self) -> None:
        self.found: Facts = {}
        self.absent: set[str] = set()
        self._facts: Facts | None = None

    @contextmanager
    def of(self, facts: Facts) -> Iterator[Scene]:
        self._facts = facts
        yield cast(Scene, _StandIn(self, ""))
        self._facts = None

    @property
    def paths(self) -> frozenset[str]:
        return _shared(frozenset((*self.found, *self.absent)))

    def holds_for(self, facts: Facts) -> bool:
        return self.found.items() <= facts.items() and facts.keys().isdisjoint(self.absent)

    def ask(self, path: str) -> Any:
        if self._facts is None:
            raise TypeError(f"A filler has kept a view, and not only its fields: {path}")
        if path in self._facts:
            value = self.found[path] = self._facts[path]
            return value
        self.absent.add(path)
        return _ABSENT


@cache
def _shared(paths: frozenset[str]) -> frozenset[str]:
    """All tables' fillers read much the same, and one set serves them."""
    return paths


class _StandIn:
    """A scene, a view or the view of the checks, made of nothing but facts."""

    def __init__(self, reading: Reading, prefix: str) -> None:
        self._reading, self._prefix = reading, prefix

    def __getattr__(self, name: str) -> object:
        path = self._prefix + name
        value = self._reading.ask(path)
        if value is _ABSENT:
            if path == "offers":
                value = _Offers(self._reading)
            elif path in _OPENED_UP:
                value = _StandIn(self._reading, f"{path}.")
            else:
                value = getattr(self.__class__, name).__get__(self)  # a property or a method
        self.__dict__[name] = value
        return value

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` goes by this."""
        return cast(type, self._reading.ask(f"{self._prefix}__class__"))


class _Offers:
    def __init__(self, reading: Reading) -> None:
        self._ask = reading.ask

    def get(self, action: str) -> Offer | None:
        offer = self._ask(_offer(action))
        return None if offer is _ABSENT else offer

    def __contains__(self, action: str) -> bool:
        return self.get(action) is not None
