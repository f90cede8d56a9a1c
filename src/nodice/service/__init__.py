"""Every change to a stored table passes through here, and is on disk before anyone is told."""

from nodice.service.access import Doorkeeper, Seated, issue_seat_code
from nodice.service.backup import export_table, import_table
from nodice.service.parsing import parse_object
from nodice.service.practice import Practice
from nodice.service.refusals import NoSeat, NotFound, TooMany, Unreadable
from nodice.service.service import Service
from nodice.service.updates import Feed, Update
from nodice.service.visit import Visit

__all__ = [
    "Doorkeeper",
    "Feed",
    "NoSeat",
    "NotFound",
    "Practice",
    "Seated",
    "Service",
    "TooMany",
    "Unreadable",
    "Update",
    "Visit",
    "export_table",
    "import_table",
    "issue_seat_code",
    "parse_object",
]
