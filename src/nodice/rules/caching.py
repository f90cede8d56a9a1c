"""Work that need not be done again for as long as a piece of the board stays the same.

The result is kept on the first argument, and goes when that goes. It is neither stored nor sent, as
nothing is whose name starts with an underscore.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


class Caching:
    """Gives a dataclass with slots room for results, also for those of a `cached_property`.

    Such a class is stored and sent by its fields alone, so its results may have any name.
    """


def cached(work: F) -> F:
    """Keep the latest result, for as long as the further arguments stay equal."""
    name = _name_for(work)

    @wraps(work)
    def recall(piece: object, *given: Any) -> Any:
        known = piece.__dict__.get(name)
        if known is None or known[0] != given:
            known = piece.__dict__[name] = given, work(piece, *given)
        return known[1]

    return cast(F, recall)


def cached_for_each(work: F) -> F:
    """Keep such a result for each value of the second argument, such as a seat."""
    name = _name_for(work)

    @wraps(work)
    def recall(piece: object, key: Hashable, *given: Any) -> Any:
        results = piece.__dict__.get(name) or piece.__dict__.setdefault(name, {})
        known = results.get(key)
        if known is None or known[0] != given:
            known = results[key] = given, work(piece, key, *given)
        return known[1]

    return cast(F, recall)


def _name_for(work: Callable[..., Any]) -> str:
    return f"_{work.__module__}.{work.__qualname__}"
