"""The zip archive that a workbook is, unpacked within bounds."""

import io
import zipfile
import zlib
from xml.etree.ElementTree import Element

from nodice.errors import Malformed
from nodice.importers.bounds import MAX_FILE_BYTES, MAX_MEGABYTES, too_large
from nodice.importers.imported import damaged
from nodice.importers.markup import count_tags, parse_xml
from nodice.messages import _

_MAX_MEMBERS = 5_000
_DIRECTORY_ENTRY = b"PK\x01\x02"
# Other methods cannot be unpacked a piece at a time.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)


class Package:
    def __init__(self, data: bytes) -> None:
        if data.count(_DIRECTORY_ENTRY) > _MAX_MEMBERS:
            raise too_large(_("This has more than {most} parts.", most=_MAX_MEMBERS))
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _FAULTS:
            raise broken() from None
        self.members = self._archive.namelist()
        self._bytes_left = MAX_FILE_BYTES
        self._tags = 0

    def xml(self, name: str) -> Element:
        """A member, or an empty element if there is none of that name."""
        return parse_xml(self._unpack(name)) if name in self.members else Element("")

    def checked_copy(self) -> bytes:
        """An archive of only the XML, unpacked and within bounds, that a library may be given."""
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
            for name in dict.fromkeys(self.members):
                if name.lower().endswith((".xml", ".rels")):
                    parse_xml(content := self._unpack(name))
                    archive.writestr(name, content)
        return copy.getvalue()

    def _unpack(self, name: str) -> bytes:
        member = self._archive.getinfo(name)
        self._bytes_left -= member.file_size
        if self._bytes_left < 0:
            raise too_large(_("This workbook unpacks to more than {most} MB.", most=MAX_MEGABYTES))
        if member.compress_type not in _METHODS:
            raise broken()
        try:
            with self._archive.open(member) as file:
                content = file.read(member.file_size)
        except _FAULTS:
            raise broken() from None
        self._tags = count_tags(content, self._tags)
        return content


def broken() -> Malformed:
    return damaged(_("This workbook or archive is damaged, cut short or locked."))
