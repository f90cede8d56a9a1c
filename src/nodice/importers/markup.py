"""XML without entities, and with bounds. Names lose their prefix, as no format here needs it."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException

from nodice.errors import Malformed
from nodice.importers.bounds import MAX_DEPTH, MAX_XML_TAGS, too_deep, too_large
from nodice.importers.reading import damaged
from nodice.messages import _

# The text is already decoded, so the encoding that it declares no longer holds.
_DECLARATION = re.compile(r"^\s*<\?xml[^>]{0,200}>")


def count_tags(text: str, already: int = 0) -> int:
    """Refuse too much markup before any of it is built. Two attributes weigh as one tag."""
    tags = already + max(text.count("<") - text.count("</"), text.count("=") // 2)
    if tags > MAX_XML_TAGS:
        raise too_large(_("This has more than {most} parts.", most=MAX_XML_TAGS))
    return tags


def parse_xml(text: str) -> Element:
    from defusedxml.sax import parseString

    count_tags(text)
    builder = _Builder()
    try:
        parseString(_DECLARATION.sub("", text).encode(errors="replace"), builder, forbid_dtd=True)
    except DefusedXmlException:
        raise Malformed(
            "unsafe_file",
            _("This XML has a DOCTYPE or entities, which character files never need."),
        ) from None
    except (SAXException, LookupError, UnicodeError):
        raise damaged(_("This XML is broken or cut short.")) from None
    return builder.tree.close()


class _Builder(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()
        self._depth = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise too_deep()
        # The first wins: LibreOffice follows some attributes with a namesake of its own.
        attributes = {_local(key): value for key, value in reversed(attrs.items())}
        self.tree.start(_local(name), attributes)

    def endElement(self, name: str) -> None:
        self._depth -= 1
        self.tree.end(_local(name))

    def characters(self, content: str) -> None:
        self.tree.data(content)


def _local(name: str) -> str:
    return name.rpartition(":")[2]
