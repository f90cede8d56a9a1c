"""Text and numbers as people type them."""

import re
import unicodedata

from nodice.errors import Malformed
from nodice.messages import Message, _

_INVISIBLE = re.compile("[ \xad\u115f\u1160\u200c-\u200f\u2060-\u2064\u2800\u3164\ufe0f\uffa0]+")
# Control characters and direction overrides would let a name rewrite the line around it.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
# Unicode's own folding goes too far: it would turn a 5 with a footnote mark into 52.
_PLAIN_SIGNS = (
    dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\u2014\ufe63"), "-")
    | dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f\u3000"), " ")
    | {ord(char) + 0xFEE0: char for char in map(chr, range(ord("!"), ord("~") + 1))}
)
_NUMBER = re.compile(r"[+-]? ?(\d{1,12}([.,]\d{0,20})?|[.,]\d{1,20})")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def tidy(text: str) -> str:
    """One printable line, without spare spaces."""
    if text.isascii() and text.isprintable():  # as most are, and a roster has thousands
        return " ".join(text.split()) if " " in text else text
    line = " ".join(_UNPRINTABLE.sub(" ", _COLOUR_CODE.sub("", text)).split())
    return "" if _INVISIBLE.fullmatch(line) else line


def folded(text: str) -> str:
    """Without letter case, accents and what cannot be seen, so that `zoe` is `Zoë`."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return " ".join(_INVISIBLE.sub("", word) for word in plain.split())


def plain_signs(text: str) -> str:
    """Turn the dashes and wide characters of word processors and phones into ASCII."""
    return text.translate(_PLAIN_SIGNS)


def quoted(text: str) -> Message:
    """Someone's text, safe and short enough to stand in a message."""
    line = tidy(text[:200])
    return _("“{text}”", text=f"{line[:40]}…" if len(line) > 40 else line)


def read_number(text: str) -> float:
    """Read `5.75`, `6,25`, `+2` or `−1`."""
    plain = plain_signs(text).strip()
    if not _NUMBER.fullmatch(plain):
        raise Malformed("bad_number", _("{text} is not a number.", text=quoted(text)))
    return float(plain.replace(",", ".").replace(" ", ""))


def read_whole_number(text: str) -> int:
    """Read `12`, `+2`, `−1` or `12.0`."""
    if _THOUSANDS.fullmatch(plain_signs(text).strip()):
        raise Malformed(
            "bad_number",
            _("{text} can be read in two ways: write it in digits alone.", text=quoted(text)),
        )
    number = read_number(text)
    if not number.is_integer():
        raise Malformed("bad_number", _("{text} is not a whole number.", text=quoted(text)))
    return int(number)


def group_name(name: str, count: int) -> str:
    """`Ogre`, `Orc ×9`."""
    return f"{name} ×{count}" if count > 1 else name


def figure(number: int) -> str:
    """`3`, `−1`."""
    return str(number).replace("-", "−")


def added(number: int) -> str:
    """A term of a sum: `+ 2`, `− 1`."""
    return f"− {-number}" if number < 0 else f"+ {number}"
