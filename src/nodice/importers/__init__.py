"""Characters and monsters from the files that GMs already have, and back out as CSV.

`detect` tells a file's format, and hands it to that format's reader. Every reader fills in a
`Draft`, which keeps each value within the table's limits. A value that is `Unknown` becomes a note,
an entry that is `Malformed` becomes one of the `problems`, and the rest of the file is kept.
"""

from nodice.importers.bounds import MAX_FILE_BYTES
from nodice.importers.detect import read_roster, read_whole
from nodice.importers.imported import Imported
from nodice.importers.spreadsheets.export import csv_text, roster_csv

__all__ = ["MAX_FILE_BYTES", "Imported", "csv_text", "read_roster", "read_whole", "roster_csv"]
