"""Character sheets of D&D 5e that were filled in as a PDF form."""

from collections.abc import Iterator

from nodice import workers
from nodice.errors import Malformed
from nodice.importers.bounds import PDF_MEGABYTES, PDF_SECONDS
from nodice.importers.dnd5e.pdf import numbered
from nodice.importers.dnd5e.pdf.form import MAX_PAGES, Fields, form_pages
from nodice.importers.dnd5e.pdf.sheet import FilledSheet
from nodice.importers.imported import Imported, nothing_to_read
from nodice.importers.unread import TYPE_IT, unread
from nodice.messages import _, sentences


def read(data: bytes, default_name: str) -> Imported:
    pages = [numbered.named(page) for page in _pages(data)]
    if not any(pages):
        raise unread(
            _("This PDF has no form fields: it was printed, scanned or flattened, or is no form."),
            _("Use the original that was filled in, or copy a stat block from it and paste that."),
        )
    if not any(value for page in pages for name, value in page):
        raise nothing_to_read(_("Nothing is filled in on this PDF. Fill it in and save it first."))
    sheets = [
        sheet for sheet in map(FilledSheet, _by_character(pages[:MAX_PAGES])) if sheet.is_known
    ]
    if not sheets:
        raise unread(
            _("This PDF is a form, but no filled sheet of D&D 5e whose fields No Dice knows."),
            sentences(_("Use the official sheet, or D&D Beyond's export."), TYPE_IT),
        )
    characters = tuple(sheet.character(default_name) for sheet in sheets)
    unread_pages = _("Only the first {most} pages are read.", most=MAX_PAGES)
    problems = (str(unread_pages),) if len(pages) > MAX_PAGES else ()
    return Imported(str(_("PDF character sheet")), characters, problems)


def _by_character(pages: list[Fields]) -> Iterator[Fields]:
    """Sheets may be joined into one file. A further one starts at a front page of another name."""
    fields: Fields = []
    for page in pages:
        so_far, front = FilledSheet(fields), FilledSheet(page)
        if so_far.is_known and front.is_known and front.name not in ("", so_far.name):
            yield fields
            fields = []
        fields += page
    yield fields


def _pages(data: bytes) -> list[Fields]:
    try:
        return workers.call(form_pages, data, caps=workers.Caps(PDF_SECONDS, PDF_MEGABYTES))
    except Malformed as refusal:
        if refusal.code not in ("too_slow", "too_heavy"):
            raise
        raise Malformed(
            "file_too_large", _("This PDF takes far more time or memory than a character sheet.")
        ) from None
