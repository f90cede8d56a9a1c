"""Characters and monsters from the files that GMs already have, and back out as CSV."""

from nodice.importers.bounds import MAX_FILE_BYTES
from nodice.importers.detect import read_roster, read_whole
from nodice.importers.imported import Imported
from nodice.importers.spreadsheets.export import csv_text, roster_csv

__all__ = ["MAX_FILE_BYTES", "Imported", "csv_text", "read_roster", "read_whole", "roster_csv"]
