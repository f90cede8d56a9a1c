"""Work for a page that need not be done again while its arguments stay equal."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Given = TypeVarTuple("Given")
Calls = dict[Callable[..., Any], tuple[tuple[object, ...], Any]]


class Memo:
    """Each function's latest call for one page, and for any of the pages that are `alike`.

    A result passes to another page only for equal arguments, so it can tell that page nothing new.
    """

    def __init__(self, alike: "Memo | None" = None) -> None:
        self._own: Calls = {}
        self._shared: Calls = alike._shared if alike else {}

    def __call__(self, work: Callable[[*Given], T], *given: *Given) -> T:
        """`work(*given)`. It must depend on nothing else, and nobody may change its result."""
        call = self._own.get(work)
        if not call or call[0] != given:
            call = self._shared.get(work)
            if not call or call[0] != given:
                call = self._shared[work] = given, work(*given)
            self._own[work] = call
        result: T = call[1]
        return result
