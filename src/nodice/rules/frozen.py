"""Dataclasses that never change, and quick copies of them.

One action makes hundreds, and those of `dataclass(frozen=True)` take four times as long to make.
So it is mypy that refuses a change to one of these. What the library hands to other people's
programs, such as a `Character`, is frozen in the standard way, and so are its subclasses.
"""

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform, overload

__all__ = ["frozen", "replace"]

T = TypeVar("T")
Copier = Callable[[Any, dict[str, Any]], Any]

_COPY = """
def copy(old, changes):
    new = make(kind)
    {kept}
    for name in changes:
        setattr(new, name, changes[name])
    return new
"""


@overload
def frozen(kind: type[T], /) -> type[T]: ...
@overload
def frozen(*, kw_only: bool = False, slots: bool = True) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def frozen(kind: Any = None, /, *, kw_only: bool = False, slots: bool = True) -> Any:
    def declared(kind: type) -> type:
        standard = _is_standard(kind)
        options = {"frozen": standard, "unsafe_hash": not standard}
        return dataclasses.dataclass(kind, kw_only=kw_only, slots=slots, **options)

    return declared(kind) if kind else declared


def _is_standard(kind: Any) -> bool:
    return hasattr(kind, "__dataclass_params__") and kind.__dataclass_params__.frozen


class _Copiers(dict[type, Copier]):
    """The standard `replace` looks through the fields at every call. These are written once."""

    def __missing__(self, kind: Any) -> Copier:
        if _is_standard(kind) or hasattr(kind, "__post_init__"):
            return self.setdefault(kind, lambda old, changes: dataclasses.replace(old, **changes))
        kept = "; ".join(f"new.{each.name} = old.{each.name}" for each in dataclasses.fields(kind))
        found: dict[str, Copier] = {}
        exec(_COPY.format(kept=kept), {"make": object.__new__, "kind": kind}, found)
        return self.setdefault(kind, found["copy"])


_COPIERS = _Copiers()

if TYPE_CHECKING:
    # mypy checks the fields only for this one.
    from dataclasses import replace
else:

    def replace(piece, /, **changes):
        return _COPIERS[type(piece)](piece, changes)
