"""A whole table as one JSON document, and back. Neither way holds more than a page of its log."""

from nodice.service.backup.exporting import export_table, save_from_memory
from nodice.service.backup.importing import import_table

__all__ = ["export_table", "import_table", "save_from_memory"]
