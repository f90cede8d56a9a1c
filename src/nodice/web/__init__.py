"""Pages, made from views alone. Nothing here can see a table's secrets."""

from nodice.web.links import Link, link_panel
from nodice.web.pages import join_page, message_page, start_page, table_page, watch_page
from nodice.web.table_regions import OpenPage, regions

__all__ = [
    "Link",
    "OpenPage",
    "join_page",
    "link_panel",
    "message_page",
    "regions",
    "start_page",
    "table_page",
    "watch_page",
]
