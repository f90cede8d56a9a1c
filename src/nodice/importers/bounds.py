"""Bounds on a file, all well above real use, which keep time and memory small for any input."""

from nodice.errors import Malformed
from nodice.messages import Message, _, sentences

MAX_MEGABYTES = 50
MAX_FILE_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_ENTRIES = 20_000
MAX_ROWS = 100_000
MAX_LINES = 500_000
MAX_LINE_LENGTH = 100_000
MAX_COLUMNS = 500
MAX_CELLS = 2_000_000
MAX_JSON_VALUES = 3_000_000
MAX_XML_TAGS = 1_000_000
# Of a text that is searched for stat blocks: a whole book of monsters.
MAX_BLOCK_LINES = 50_000
MAX_BLOCK_TEXT = 2_000_000
MAX_DEPTH = 100
# In one entry: its actions, skills, items or traits.
MAX_PARTS = 5_000
MAX_CLASSES = 20
# Of this thread's processor time, so that a busy machine does not count against a file.
MAX_SECONDS = 15
# Of the worker that opens a PDF.
PDF_SECONDS = 30
PDF_MEGABYTES = 400


def too_large(what: Message) -> Malformed:
    return Malformed("file_too_large", sentences(what, _("Split it into smaller files.")))


def too_many_entries() -> Malformed:
    return too_large(_("This has more than {most} entries.", most=MAX_ENTRIES))


def too_slow() -> Malformed:
    return too_large(_("This takes too long to read."))


def too_deep() -> Malformed:
    return Malformed("file_too_large", _("This is nested far more deeply than any character file."))
