"""Text from bytes, in the encodings that editors and spreadsheets save."""

import codecs
import re

from nodice.importers.reading import damaged
from nodice.messages import _

# UTF-32 comes first, since its mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 20_000
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"]


def decode(data: bytes) -> str:
    encoding = _unicode_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise damaged(_("This file is damaged, or is not text.")) from None
        if data.startswith(codecs.BOM_UTF8):
            return data.decode(encoding, errors="replace")
        return data.decode(_legacy_encoding(data[:_SAMPLE]), errors="replace")


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero that goes with each ASCII character.
    even, odd = data[0:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + min(len(data), _SAMPLE) // 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _legacy_encoding(sample: bytes) -> str:
    # Western words have an accent here and there. Guessing goes wrong on so little, so it is
    # kept for text in which whole words lie outside ASCII.
    if not re.search(rb"[\x80-\xff]{4}", sample):
        return "cp1252"
    from charset_normalizer import from_bytes

    guess = from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best()
    return guess.encoding if guess else "cp1252"
