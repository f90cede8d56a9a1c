"""Pages, made from views alone. Nothing here can see a table's secrets."""

from nodice.web.pages import table_page, watch_page
from nodice.web.scene import Scene
from nodice.web.table.open_page import OpenPage, regions

__all__ = [
    "OpenPage",
    "Scene",
    "regions",
    "table_page",
    "watch_page",
]
