"""Character sheets of D&D 5e that were filled in as a PDF form."""

from nodice import workers
from nodice.errors import Malformed
from nodice.importers.bounds import PDF_MEGABYTES, PDF_SECONDS
from nodice.importers.pdf.form import form_fields
from nodice.importers.pdf.sheet import Sheet
from nodice.importers.reading import Reading, nothing_to_read
from nodice.importers.unread import TYPE_IT, unread
from nodice.messages import _, sentences


def read(data: bytes, default_name: str) -> Reading:
    fields = _fields(data)
    if not fields:
        raise unread(
            _("This PDF has no form fields: it was printed, scanned or flattened, or is no form."),
            _("Use the original that was filled in, or copy a stat block from it and paste that."),
        )
    if not any(value for name, value in fields):
        raise nothing_to_read(_("Nothing is filled in on this PDF. Fill it in and save it first."))
    sheet = Sheet(fields)
    if not sheet.is_known:
        raise unread(
            _("This PDF is a form, but no filled sheet of D&D 5e whose fields No Dice knows."),
            sentences(_("Use the official sheet, or D&D Beyond's export."), TYPE_IT),
        )
    return Reading(str(_("PDF character sheet")), (sheet.character(default_name),))


def _fields(data: bytes) -> list[tuple[str, str]]:
    try:
        return workers.call(form_fields, data, caps=workers.Caps(PDF_SECONDS, PDF_MEGABYTES))
    except Malformed as refusal:
        if refusal.code not in ("too_slow", "too_heavy"):
            raise
        raise Malformed(
            "file_too_large", _("This PDF takes far more time or memory than a character sheet.")
        ) from None
