"""Work that need not be done again for as long as a piece of the board stays the same."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def remembered(work: F) -> F:
    """Keep the result on the first argument, a frozen dataclass without slots.

    There is one result for each value of the second argument, such as a seat. It is worked out
    afresh when any further argument differs from the last time. What starts with an underscore
    is neither stored nor sent.
    """
    name = f"{work.__module__}.{work.__qualname__}"

    @wraps(work)
    def recall(piece: object, *given: Any) -> Any:
        results = piece.__dict__.get("_remembered") or piece.__dict__.setdefault("_remembered", {})
        key = (name, given[0]) if given else name
        known = results.get(key)
        if known is None or known[0] != given:
            known = results[key] = given, work(piece, *given)
        return known[1]

    return cast(F, recall)
