"""Every refusal in the source, with its HTTP status and the sentences that it can come with."""

import ast
import re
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


@cache
def _assignments(module: ast.Module) -> list[ast.Assign]:
    return [node for node in ast.walk(module) if isinstance(node, ast.Assign)]


def _assigned(name: ast.Name, module: ast.Module) -> ast.expr | None:
    """The last value that the name was given above this use."""
    values = [
        node.value
        for node in _assignments(module)
        if getattr(node.targets[0], "id", None) == name.id and node.lineno < name.lineno
    ]
    return max(values, key=lambda value: value.lineno, default=None)


def _sentences(node: ast.expr | None, module: ast.Module) -> Iterator[str]:
    match node:
        case ast.Name():
            yield from _sentences(_assigned(node, module), module)
        case ast.IfExp(_, one, other):
            yield from _sentences(one, module)
            yield from _sentences(other, module)
        case ast.Constant(str(text)) | ast.Call(ast.Name("_"), [ast.Constant(str(text)), *_]):
            yield text
        case ast.Call(ast.Name("ngettext" | "pgettext"), [_, ast.Constant(str(text)), *_]):
            yield text


def _found(path: Path) -> Iterator[tuple[str, type[Refusal], list[str]]]:
    """A refusal is raised, or is an objection of the rules: a pair of a code and a sentence."""
    source, kinds = path.read_text(encoding="utf-8"), _family(Refusal)
    layer = path.relative_to(_PACKAGE).parts[0]
    has_objections = layer in ("rules", "table") and "nodice.messages" in source
    if layer in _ONLY_FOR_COMMANDS or not (has_objections or any(f"{k}(" in source for k in kinds)):
        return
    module = ast.parse(source)
    for node in ast.walk(module):
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(str(code)), why, *_]) if name in kinds:
                yield code, kinds[name], list(_sentences(why, module))
            case ast.Call(ast.Name(name), [ast.Starred(ast.Name() as pair), *_]) if name in kinds:
                match _assigned(pair, module):
                    case ast.Tuple([ast.Constant(str(code)), why]):
                        yield code, kinds[name], list(_sentences(why, module))
            case ast.Tuple([ast.Constant(str(code)), why]) if has_objections:
                sentences = [each for each in _sentences(why, module) if re.search(r" .*\.$", each)]
                if sentences and re.fullmatch("[a-z_]+", code):
                    yield code, Refusal, sentences
            case ast.Assign([ast.Name("_DETAILS")], ast.Dict(codes, whys)):
                for key, why in zip(codes, whys, strict=True):
                    if isinstance(key, ast.Constant):
                        yield str(key.value), Trouble, list(_sentences(why, module))


def rows() -> list[list[str]]:
    kinds: dict[str, set[type[Refusal]]] = {}
    sentences: dict[str, set[str]] = {}
    for path in _PACKAGE.rglob("*.py"):
        for code, kind, found in _found(path):
            kinds.setdefault(code, set()).add(kind)
            sentences.setdefault(code, set()).update(found)
    return [[f"`{code}`", _statuses(kinds[code]), _cell(sentences[code])] for code in sorted(kinds)]


def _statuses(kinds: set[type[Refusal]]) -> str:
    """An objection that is raised as nothing else is `Illegal`."""
    statuses = {status_of(kind("", "")).value for kind in kinds - {Refusal} or {Illegal}}
    return ", ".join(map(str, sorted(statuses)))


def _cell(sentences: set[str]) -> str:
    return "<br>".join(re.sub(r"([|<\[*])", r"\\\1", each) for each in sorted(sentences))
