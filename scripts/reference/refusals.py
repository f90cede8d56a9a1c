"""Every refusal in the source, with its HTTP status and the sentences that it can come with."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import nodice
from nodice.errors import Illegal, Refusal
from nodice.server.problems import status_of
from nodice.store import Trouble

_PACKAGE = Path(nodice.__file__).parent
_ONLY_FOR_COMMANDS = ("cli", "hosting")


def _family(kind: type[Refusal]) -> dict[str, type[Refusal]]:
    below = (_family(each) for each in kind.__subclasses__())
    return {kind.__name__: kind} | {name: each for found in below for name, each in found.items()}


_KINDS = _family(Refusal)


def _modules() -> Iterator[tuple[ast.Module, bool]]:
    """Each that may refuse, and whether it is of the rules, whose objections are bare pairs."""
    for path in _PACKAGE.rglob("*.py"):
        source, layer = path.read_text(encoding="utf-8"), path.relative_to(_PACKAGE).parts[0]
        objects = layer in ("rules", "table") and "nodice.messages" in source
        if layer not in _ONLY_FOR_COMMANDS and (objects or any(f"{k}(" in source for k in _KINDS)):
            yield ast.parse(source), objects


@cache
def _assignments(module: ast.Module) -> list[tuple[str, ast.expr]]:
    found = (node for node in ast.walk(module) if isinstance(node, ast.Assign))
    return [(getattr(node.targets[0], "id", ""), node.value) for node in found]


def _sentences(node: ast.expr | None, module: ast.Module) -> Iterator[str]:
    match node:
        case ast.Name(used):
            values = (value for name, value in _assignments(module) if name == used)
            above = (value for value in values if value.lineno < node.lineno)
            yield from _sentences(max(above, key=lambda each: each.lineno, default=None), module)
        case ast.IfExp(_, one, other):
            yield from _sentences(one, module)
            yield from _sentences(other, module)
        case ast.Constant(str(text)) | ast.Call(ast.Name("_"), [ast.Constant(str(text)), *_]):
            yield text
        case ast.Call(ast.Name("ngettext" | "pgettext"), [_, ast.Constant(str(text)), *_]):
            yield text


def _found(
    module: ast.Module, objects: bool, codes: dict[str, str]
) -> Iterator[tuple[str, type[Refusal] | None, list[str]]]:
    """`codes` are those of the pairs that have names, which may be raised in any module."""
    for node in ast.walk(module):
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(str(code)), why, *_]) if name in _KINDS:
                yield code, _KINDS[name], list(_sentences(why, module))
            case ast.Call(ast.Name(name), [ast.Starred(pair), *_]) if name in _KINDS:
                if named := codes.get(ast.unparse(pair).rpartition(".")[2]):
                    yield named, _KINDS[name], []
            case ast.Tuple([ast.Constant(str(code)), why]) if objects:
                sentences = [each for each in _sentences(why, module) if re.search(r" .*\.$", each)]
                if sentences and re.fullmatch("[a-z0-9_]+", code):
                    yield code, None, sentences
            case ast.Assign([ast.Name("_DETAILS")], ast.Dict(keys, whys)):
                for key, why in zip(keys, whys, strict=True):
                    if isinstance(key, ast.Constant):
                        yield str(key.value), Trouble, list(_sentences(why, module))


def rows() -> list[list[str]]:
    modules = list(_modules())
    codes = {
        name: str(value.elts[0].value)
        for module, _objects in modules
        for name, value in _assignments(module)
        if isinstance(value, ast.Tuple) and value.elts and isinstance(value.elts[0], ast.Constant)
    }
    kinds: dict[str, set[type[Refusal] | None]] = defaultdict(set)
    sentences: dict[str, set[str]] = defaultdict(set)
    for module, objects in modules:
        for code, kind, found in _found(module, objects, codes):
            kinds[code].add(kind)
            sentences[code].update(found)
    return [[f"`{code}`", _statuses(kinds[code]), _cell(sentences[code])] for code in sorted(kinds)]


def _statuses(kinds: set[type[Refusal] | None]) -> str:
    """An objection that is raised as nothing else is `Illegal`."""
    raised = [kind for kind in kinds if kind] or [Illegal]
    return ", ".join(sorted({str(status_of(kind("", "")).value) for kind in raised}))


def _cell(sentences: set[str]) -> str:
    escaped = (re.sub(r"([|<\[*])", r"\\\1", each) for each in sorted(sentences))
    return "<br>".join(escaped) or "*It depends on the cause.*"
