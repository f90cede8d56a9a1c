"""The socket of one of our own pages, which is sent parts of HTML in place of views."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

import orjson

from nodice.errors import Malformed
from nodice.messages import _, language
from nodice.service import Feed, Update
from nodice.table import GM
from nodice.web import OpenPage, Scene
from nodice.web.centre.draft import BLANK, read_draft
from nodice.web.memo import Memo

MAX_OPEN = 150

_pages: dict[str, set["LivePage"]] = {}
"""By table, the pages that are open on this server."""


class LivePage:
    def __init__(self, table_id: str, address: str, feed: Feed) -> None:
        """The `address` is the table's id, or at a practice table the key of this seat."""
        self._table_id = table_id
        self._address = address
        self._feed = feed
        self._page = OpenPage()
        self._memo = Memo()
        self._reader = language().code, feed.seat == GM
        self._opened: dict[str, str] = {}
        self._draft = BLANK
        self._news: dict[str, object] = {"whole": True}

    @contextmanager
    def connected(self) -> Iterator[None]:
        pages = _pages.setdefault(self._table_id, set())
        alike = (each._memo for each in pages if each._reader == self._reader)
        self._memo = Memo(next(alike, None))
        pages.add(self)
        self._show_gm()
        try:
            yield
        finally:
            _pages[self._table_id].remove(self)
            self._show_gm()
            if not _pages[self._table_id]:
                del _pages[self._table_id]

    def hear(self, message: Mapping[str, object]) -> None:
        """What is open in the browser, or its draft. Each is sent back with what it has changed."""
        if "open" in message:
            self._unfold(message["open"])
        if "draft" in message:
            self._draft = read_draft(message["draft"])
            self.tell(draft=self._draft.number)

    def _unfold(self, opened: object) -> None:
        if not isinstance(opened, dict) or len(opened) > MAX_OPEN:
            raise Malformed("bad_hello", _("That is no list of what is open."))
        self._opened = {name: str(about) for name, about in opened.items()}
        self.tell(open=self._opened)

    def tell(self, **news: object) -> None:
        """Send this along, now, although the table has not changed."""
        self._news |= news
        self._feed.nudge()

    def encode(self, update: Update, seat: str) -> bytes:
        pages = _pages[self._table_id] if seat == GM else ()
        scene = Scene(
            table_id=self._address,
            view=update.view(seat),
            log=update.log(seat),
            opened=self._opened,
            connected=frozenset([page._feed.seat for page in pages]),
            tellings=update.tellings(seat),
            questions=update.views.asked_by(seat),
            preview=partial(update.views.preview, seat),
            draft=self._draft,
            once=self._memo,
        )
        changes, news, self._news = self._page.changes(scene), self._news, {}
        message = {"version": update.version, "events": update.events(seat), **news}
        return orjson.dumps(message | {"regions": changes.regions, "orders": changes.orders})

    def _show_gm(self) -> None:
        for page in _pages[self._table_id]:
            if page._feed.seat == GM and page._opened and page is not self:
                page._feed.nudge()
