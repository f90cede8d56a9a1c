"""What a filler reads of a scene, noted while it runs, so that nobody has to declare it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from operator import attrgetter
from typing import Any, TypeAlias, cast

from nodice.rules.base import Offer
from nodice.web.scene import Scene

Reader: TypeAlias = Callable[[Scene], object]
"""Gives equal values for two scenes only if a filler could not tell them apart."""


class Reads:
    def __init__(self) -> None:
        self._paths: set[str] = set()
        self._offers: set[str] = set()
        self._noting = False

    @contextmanager
    def noted(self, scene: Scene) -> Iterator[Scene]:
        self._noting = True
        yield cast(Scene, _StandIn(scene, "", self._read))
        self._noting = False

    def reader(self) -> Reader:
        return _reader(frozenset(self._paths), frozenset(self._offers))

    def _read(self, path: str, value: Any) -> object:
        if not self._noting:
            raise TypeError(f"A filler has kept a view, and not only its fields: {path}")
        if path == "offers":
            return _Offers(value, self._offers)
        # The view and its checks change with most actions, so it is their fields that are noted.
        if path == "view.checks" and value:
            self._paths.add("view.checks.system")
        elif path != "view":
            self._paths.add(path)
            return value
        return _StandIn(value, f"{path}.", self._read)


class _StandIn:
    """Has the attributes of `real`, and tells `read` of each that is asked for."""

    def __init__(self, real: object, path: str, read: Callable[[str, Any], object]) -> None:
        self._real, self._path, self._read = real, path, read

    def __getattr__(self, name: str) -> object:
        try:
            found = getattr(self._real, name)
        except AttributeError:
            self._read(f"{self._path}__class__", None)  # another class might have it
            raise
        value = self.__dict__[name] = self._read(self._path + name, found)
        return value

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` goes by this."""
        return cast(type, self._read(f"{self._path}__class__", type(self._real)))


class _Offers:
    """One offer holds the cards that may be played, so each is noted by itself."""

    def __init__(self, real: Mapping[str, Offer], asked: set[str]) -> None:
        self._real, self._asked = real, asked

    def get(self, action: str) -> Offer | None:
        self._asked.add(action)
        return self._real.get(action)

    def __contains__(self, action: str) -> bool:
        return self.get(action) is not None


@cache
def _reader(paths: frozenset[str], offers: frozenset[str]) -> Reader:
    # Short paths first: a seat that differs is then noticed before a whole fight is compared.
    fields, actions = attrgetter("__class__", *sorted(paths, key=len)), tuple(offers)

    def read(scene: Scene) -> object:
        try:
            return fields(scene), *map(scene.offers.get, actions)
        except AttributeError:  # it is the view of another system, or of another kind of seat
            return None

    return read
