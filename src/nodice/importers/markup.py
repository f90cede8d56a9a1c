"""XML without entities, and with bounds. Names lose their namespace, as no format here needs it."""

from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from nodice.errors import Malformed
from nodice.importers.bounds import MAX_DEPTH, MAX_XML_TAGS, too_deep, too_large
from nodice.importers.imported import damaged
from nodice.messages import _


def count_tags(data: bytes, already: int = 0) -> int:
    """Refuse too much markup before any of it is built. Two attributes weigh as one tag."""
    tags = already + max(data.count(b"<") - data.count(b"</"), data.count(b"=") // 2)
    if tags > MAX_XML_TAGS:
        raise too_large(_("This has more than {most} parts.", most=MAX_XML_TAGS))
    return tags


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """An `encoding` goes before the one that the document declares."""
    count_tags(data)
    parser = XMLParser(target=_Builder(), encoding=encoding, forbid_dtd=True)
    try:
        parser.feed(data)
        root: Element = parser.close()
    except DefusedXmlException:
        raise Malformed(
            "unsafe_file",
            _("This XML has a DOCTYPE or entities, which character files never need."),
        ) from None
    except Malformed:
        raise
    except (ParseError, LookupError, ValueError):
        raise damaged(_("This XML is broken or cut short.")) from None
    return root


class _Builder(TreeBuilder):
    _depth = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise too_deep()
        # The first wins: LibreOffice follows some attributes with a namesake of its own.
        return super().start(_local(tag), {_local(key): attrs[key] for key in reversed(attrs)})

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(_local(tag))


def _local(name: str) -> str:
    return name.rpartition("}")[2]
