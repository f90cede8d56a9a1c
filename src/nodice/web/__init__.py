"""Pages, made from views alone. Nothing here can see a table's secrets."""

from nodice.web.access.doorway import join_page, message_page
from nodice.web.campaign.start import start_page
from nodice.web.links import Link, link_panel
from nodice.web.pages import table_page, watch_page
from nodice.web.scene import Scene
from nodice.web.table.open_page import OpenPage, regions

__all__ = [
    "Link",
    "OpenPage",
    "Scene",
    "join_page",
    "link_panel",
    "message_page",
    "regions",
    "start_page",
    "table_page",
    "watch_page",
]
