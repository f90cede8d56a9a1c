"""`dataclasses.replace`, several times as fast. One action of a fight makes dozens of copies.

The standard one looks through a class's fields at every call, and sets each the slow way that a
frozen class needs. Here each class gets a function of its own, written once as `dataclass` writes
`__init__`. It fills in a subclass that is not frozen, and then gives the copy its real class.
"""

from collections.abc import Callable
from dataclasses import fields
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

_COPY = """
def copy(_old, changes):
    _new = _make(_thawed)
    {kept}
    for name in changes:
        if name not in _names:
            raise TypeError(f"{{_kind.__name__}} has no field {{name!r}}")
        setattr(_new, name, changes[name])
    _new.__class__ = _kind
    return _new
"""

Copier = Callable[[Any, dict[str, Any]], Any]


class _Copiers(dict[type, Copier]):
    def __missing__(self, kind: type) -> Copier:
        assert not hasattr(kind, "__post_init__"), "a copy would skip it"
        names = [each.name for each in fields(kind)]
        plain = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
        thawed = type(kind.__name__, (kind,), {"__slots__": (), **plain})
        scope = {"_make": object.__new__, "_thawed": thawed, "_kind": kind, "_names": set(names)}
        found: dict[str, Copier] = {}
        kept = "; ".join(f"_new.{name} = _old.{name}" for name in names)
        exec(_COPY.format(kept=kept), scope, found)
        return self.setdefault(kind, found["copy"])


_COPIERS = _Copiers()

if TYPE_CHECKING:
    # mypy checks the fields only for this one.
    from dataclasses import replace
else:

    def replace(piece, /, **changes):
        return _COPIERS[type(piece)](piece, changes)
