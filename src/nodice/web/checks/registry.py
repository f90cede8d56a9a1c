"""The pages of each system of checks, by its name."""

from nodice.rules.checks.registry import Declared
from nodice.web.checks.pages import SystemPages

SYSTEM_PAGES: Declared[SystemPages] = Declared("pages")
