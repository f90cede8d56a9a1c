"""Bring every catalogue in line with the messages in the source, or start one for a language.

python scripts/update_messages.py        updates all
python scripts/update_messages.py fr     starts French, and updates all
"""

import ast
import re
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po
from jinja2 import Environment, nodes

PACKAGE = Path(__file__).parents[1] / "src" / "nodice"
LOCALES = PACKAGE / "i18n" / "locales"

TEXTS = {"_": 1, "ngettext": 2, "pgettext": 2}
"""How many of each function's first arguments are texts."""

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_TEXT = rf"{_STRING}(?:\s*\+\s*{_STRING})*"
_SCRIPT_CALL = re.compile(
    rf"(?<![\w.])(?<!function )({'|'.join(TEXTS)})\(\s*({_TEXT})?(?:\s*,\s*({_TEXT}))?"
)


@dataclass(frozen=True)
class Call:
    """`texts` has None for what is no literal, and `blanks` is None where they cannot be read."""

    function: str
    texts: tuple[str | None, ...]
    blanks: frozenset[str] | None
    line: int


def in_python(source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (function := getattr(node.func, "id", "")) in TEXTS:
            given = node.args[: TEXTS[function]]
            texts = [each.value if isinstance(each, ast.Constant) else None for each in given]
            names = frozenset(keyword.arg or "**" for keyword in node.keywords)
            yield Call(function, tuple(texts), None if "**" in names else names, node.lineno)


def in_template(source: str) -> Iterator[Call]:
    for node in Environment().parse(source).find_all(nodes.Call):
        if (function := getattr(node.node, "name", "")) in TEXTS:
            given = node.args[: TEXTS[function]]
            texts = [each.value if isinstance(each, nodes.Const) else None for each in given]
            names = None if node.dyn_kwargs else frozenset(keyword.key for keyword in node.kwargs)
            yield Call(function, tuple(texts), names, node.lineno)


def in_script(source: str) -> Iterator[Call]:
    for found in _SCRIPT_CALL.finditer(source):
        texts = [
            text and "".join(map(ast.literal_eval, re.findall(_STRING, text)))
            for text in found.groups()[1 : 1 + TEXTS[found[1]]]
        ]
        yield Call(found[1], tuple(texts), None, source.count("\n", 0, found.start()) + 1)


def in_effects(source: str) -> Iterator[Call]:
    for line, (name, effect) in enumerate(tomllib.loads(source).items()):
        yield Call("pgettext", ("condition", effect.get("title", name)), frozenset(), line)
        if "note" in effect:
            yield Call("pgettext", ("reminder", effect["note"]), frozenset(), line)


def calls() -> Iterator[tuple[str, Call]]:
    """Each call that makes a message, with its file."""
    readers = {".py": in_python, ".html": in_template, ".js": in_script, "effects.toml": in_effects}
    for path in sorted(PACKAGE.rglob("*")):
        if read := readers.get(path.name) or readers.get(path.suffix):
            for call in sorted(read(path.read_text("utf-8")), key=lambda call: call.line):
                yield path.relative_to(PACKAGE).as_posix(), call


def extracted() -> Catalog:
    """All messages, with their files but no lines, so that an edit elsewhere changes nothing."""
    catalogue = Catalog(project="No Dice", fuzzy=False)
    for file, call in calls():
        if None in call.texts:
            raise SystemExit(f"{file}:{call.line}: the text of a message must be written out.")
        context, *texts = call.texts if call.function == "pgettext" else (None, *call.texts)
        message = tuple(texts) if call.function == "ngettext" else texts[0]
        catalogue.add(message, locations=[(file, None)], context=context)
    return catalogue


def read(path: Path) -> Catalog:
    """A line that cannot be read stops the script, or writing the file again would lose it."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            return read_po(file, abort_invalid=True)
    except (PoFileError, UnicodeError) as error:
        raise SystemExit(f"{path.name} cannot be read: {error}") from None


def write(catalogue: Catalog, path: Path) -> None:
    for message in catalogue:
        # Babel takes "5% first" for a format of the old kind.
        message.flags.discard("python-format")
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def start(typed: str) -> None:
    try:
        locale = Locale.parse(typed.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise SystemExit(f"{typed} is no language's code. Give one such as fr or pt-BR.") from None
    if (path := LOCALES / f"{locale}.po").exists():
        return
    name = locale.get_display_name()
    heading = f"# No Dice in the language “{name}”. See docs/translating.md."
    catalogue = Catalog(locale, header_comment=heading, project="No Dice", fuzzy=False)
    catalogue.language_team = name
    write(catalogue, path)


def main(new: list[str]) -> None:
    for code in new:
        start(code)
    source = extracted()
    for path in sorted(LOCALES.glob("*.po")):
        catalogue = read(path)
        catalogue.update(source, update_creation_date=False)
        write(catalogue, path)
        open_ones = [m for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string)))]
        print(f"{path.name}: {len(open_ones)} of {len(catalogue)} messages are still to do.")


def forms(text: object) -> tuple[str, ...]:
    """A message's one text, or its singular and plurals."""
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


if __name__ == "__main__":
    main(sys.argv[1:])
