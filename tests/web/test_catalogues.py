"""The messages in the source, and each catalogue against them."""

import os
import subprocess
import sys
from string import Formatter

import pytest
from babel.messages import Catalog

from scripts import update_messages
from scripts.update_messages import LOCALES, forms, in_python, in_script, in_template


@pytest.fixture(scope="module")
def source():
    return update_messages.extracted()


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def faults(catalogue, source):
    wanted = {(message.context, message.id): message for message in source if message.id}
    found = {(message.context, message.id): message for message in catalogue if message.id}
    yield from (f"missing: {text}" for _, text in wanted.keys() - found.keys())
    yield from (f"stale: {text}" for _, text in found.keys() - wanted.keys())
    for key in wanted.keys() & found.keys():
        message = found[key]
        # A language may say "one card" without the number.
        optional = {"count"} if message.pluralizable else set()
        needed = set().union(*map(blanks, forms(message.id))) | optional
        if message.fuzzy or not all(forms(message.string)):
            yield f"not translated: {message.id}"
        elif any(blanks(form) | optional != needed for form in forms(message.string)):
            yield f"other blanks: {message.id}"
        elif in_a_script(message) != in_a_script(wanted[key]):
            yield f"moved: {message.id}"


def in_a_script(message):
    return any(file.endswith(".js") for file, _ in message.locations)


def test_every_catalogue_is_whole_and_current(source):
    """After a change of wording, run scripts/update_messages.py and translate what is new."""
    found = {
        path.name: sorted(faults(update_messages.read(path), source))
        for path in LOCALES.glob("*.po")
    }
    assert found == {name: [] for name in found}


def test_each_fault_of_a_catalogue_is_found():
    source, german = Catalog(), Catalog("de")
    for text in ("Undo", "Log", "{name} holds.", "Rules", ("{count} card", "{count} cards")):
        source.add(text)
    source.add("Copied.", locations=[("forms.js", None)])
    german.add("Redo", "Wiederholen")
    german.add("Log", "Protokoll", flags=["fuzzy"])
    german.add("Rules", "")
    german.add("{name} holds.", "{Name} wartet.")
    german.add("Copied.", "Kopiert.")
    german.add(("{count} card", "{count} cards"), ("eine Karte", "{count} Karten"))
    assert sorted(faults(german, source)) == [
        "missing: Undo",
        "moved: Copied.",
        "not translated: Log",
        "not translated: Rules",
        "other blanks: {name} holds.",
        "stale: Redo",
    ]


def test_each_message_is_given_just_its_blanks():
    wrong = []
    for file, call in update_messages.calls():
        counted = {"count"} if call.function == "ngettext" else set()
        named = set().union(*map(blanks, call.texts)) | counted
        if call.blanks is not None and named != call.blanks | counted:
            wrong.append(f"{file}:{call.line}")
    assert wrong == []


@pytest.mark.parametrize(
    ("read", "code"),
    [
        (in_python, '_("A " "{b}", b=ngettext("one", "many", 2)); pgettext("verb", "Save")'),
        (in_template, '{{ _("A {b}", b=ngettext("one", "many", 2)) ~ pgettext("verb", "Save") }}'),
        (
            in_script,
            "_('A ' +\n'{b}', { b: ngettext('one', 'many', 2) }); pgettext('verb', 'Save')",
        ),
    ],
)
def test_messages_are_found_inside_each_other(read, code):
    assert {call.texts for call in read(code)} == {("A {b}",), ("one", "many"), ("verb", "Save")}


FRENCH = r"""msgid ""
msgstr ""
"Language: fr\n"
"Language-Team: français\n"
"Content-Type: text/plain; charset=utf-8\n"

msgid "{name} holds."
msgstr "TRANSLATION"
"""


def tried(folder, data):
    """What a message reads like in a file that is being tried, and what the log says."""
    (folder / "fr.po").write_bytes(data)
    script = (
        "from nodice import i18n, messages\n"
        "with messages.reading_in(i18n.negotiate('fr')):\n"
        "    print(len(i18n.names()), messages._('{name} holds.', name='Ada'))"
    )
    env = os.environ | {"NODICE_LOCALES": str(folder), "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=env, capture_output=True, encoding="utf-8", check=True
    )
    return done.stdout.strip().partition(" ")[2], done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_that_is_being_tried_is_read(tmp_path, encoding):
    data = FRENCH.replace("TRANSLATION", "{name} diffère.").replace("\n", "\r\n").encode(encoding)
    assert tried(tmp_path, data) == ("Ada diffère.", "")


@pytest.mark.parametrize(
    ("translation", "encoding", "told"),
    [
        ("{nom} attend.", "utf-8", "fr.po, line 7: the English has no {nom}."),
        ("{name attend.", "utf-8", "fr.po, line 7: the English has no {."),
        ("{name} diffère.", "cp1252", "fr.po cannot be read"),
        ("{name} diffère.", "utf-16", "fr.po cannot be read"),
    ],
)
def test_a_translators_slip_is_told_and_breaks_no_page(tmp_path, translation, encoding, told):
    shown, log = tried(tmp_path, FRENCH.replace("TRANSLATION", translation).encode(encoding))
    assert shown == "Ada holds."
    assert told in log


def test_a_language_is_started_by_its_code_as_browsers_write_it(tmp_path, monkeypatch):
    monkeypatch.setattr(update_messages, "LOCALES", tmp_path)
    update_messages.start("pt-BR")
    assert update_messages.read(tmp_path / "pt_BR.po").language_team == "português (Brasil)"
    with pytest.raises(SystemExit, match="French is no language's code"):
        update_messages.start("French")


def test_a_broken_line_is_not_dropped_from_a_catalogue(tmp_path):
    (path := tmp_path / "fr.po").write_text(f"{FRENCH}attend encore", encoding="utf-8")
    with pytest.raises(SystemExit, match="cannot be read"):
        update_messages.read(path)


def test_a_whole_sentence_ends_as_one_in_german():
    """Sentences are set one after another, as in a call with its target."""
    endings = tuple(".!?…“")
    assert [
        message.id
        for message in update_messages.read(LOCALES / "de.po")
        for english, german in zip(forms(message.id), forms(message.string), strict=True)
        if english.endswith(".") and not german.endswith(endings)
    ] == []
