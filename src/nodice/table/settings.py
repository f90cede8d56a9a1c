"""Reading the rules that a request asks for, for a new table or over those in force."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, TypeVar

from nodice.errors import Malformed
from nodice.messages import _, listed
from nodice.rules.checks.registry import DEFAULT_SYSTEM, SYSTEMS
from nodice.rules.checks.system import System
from nodice.table import wire

T = TypeVar("T")


def system_wanted(checks: object, usual: str = DEFAULT_SYSTEM) -> System[Any]:
    name = checks.get("system", usual) if isinstance(checks, dict) else None
    if not isinstance(name, str) or name not in SYSTEMS:
        names = listed([f"“{name}”" for name in SYSTEMS], "or")
        why = _("“checks” must be null, or have the “system” {names}.", names=names)
        raise Malformed("bad_settings", why)
    return SYSTEMS[name]


def changed(settings: T, changes: Mapping[str, Any]) -> T:
    """`settings` with `changes`, read as a request is. A change to None means the default."""
    return wire.read(type(settings), {**asdict(settings), **changes})  # type: ignore[call-overload]


def differences(old: Any, new: Any) -> dict[str, Any]:
    """The settings of `new` that differ, as plain JSON."""
    before, after = wire.plain(old), wire.plain(new)
    return {name: value for name, value in after.items() if value != before[name]}
