"""What templates, scripts and styles may not do, which no linter of ours checks."""

import re
from pathlib import Path

import pytest

from nodice import web

WEB = Path(web.__file__).parent

# The pages are only tested in Chromium, so what Safari 15.4 lacks is looked for by name.
NEWER_THAN_SAFARI_15_4 = {
    "*.js": r"AbortSignal\.(timeout|any)|\.requestSubmit\(|\.to(Sorted|Reversed|Spliced)\("
    r"|\(\?<[=!]|\.groupBy\(|\.checkVisibility\(|\.inert\b|\.show(Popover|Picker)\("
    r"|Promise\.withResolvers|\.(union|intersection|difference|isSubsetOf)\("
    r"|\.(keys|values|entries)\(\)\.|static \{",
    "*.css": r"@media[^{]*[<>]|@container|@starting-style|color-mix\(|light-dark\(|&|\bsubgrid"
    r'|\dr?lh\b|content: "[^"]*" /|field-sizing|:user-invalid|:modal|nth-child\([^)]* of ',
    "*.html": r"\s(inert|popover)[\s=>]",
}


def lines_of(pattern):
    for path in sorted(WEB.rglob(pattern)):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            yield f"{path.relative_to(WEB)}:{number}", line


@pytest.mark.parametrize(("files", "too_new"), NEWER_THAN_SAFARI_15_4.items())
def test_nothing_needs_a_newer_safari(files, too_new):
    found = [place for place, line in lines_of(files) if re.search(too_new, line)]
    assert not found, "\n".join(found)


def test_a_rule_for_what_is_inside_a_has_names_something_rare():
    """Whenever any `:has()` may have changed, Chromium restyles what all such rules end in."""
    common = r"\*|span|div|li|label|button|\.card|\[data-key[^]]*]|:not\([^ ]*\)"
    inside = rf":has\([^~]*\)(?: [^ +~]+)* (?:{common})(?:,| {{)$"
    found = [place for place, line in lines_of("*.css") if re.search(inside, line)]
    assert not found, "\n".join(found)


def test_no_line_of_a_template_is_longer_than_120_columns():
    found = [place for place, line in lines_of("*.html") if len(line) > 120]
    assert not found, "\n".join(found)


def test_every_template_is_used():
    source = "\n".join(line for files in ("*.py", "*.html") for _, line in lines_of(files))
    templates = WEB / "templates"
    names = [path.relative_to(templates).as_posix() for path in templates.rglob("*.html")]
    assert [name for name in names if f'"{name}"' not in source] == []
