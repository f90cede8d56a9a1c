"""Pages, made from views alone. Nothing here can see a table's secrets."""

from nodice.web.campaign.start import start_page
from nodice.web.pages import table_page, watch_page
from nodice.web.scene import Scene
from nodice.web.table.open_page import OpenPage, regions

__all__ = [
    "OpenPage",
    "Scene",
    "regions",
    "start_page",
    "table_page",
    "watch_page",
]
