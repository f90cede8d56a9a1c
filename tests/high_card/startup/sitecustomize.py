"""With this folder on PYTHONPATH, the server and each of its workers have the system."""

from nodice.rules.checks.registry import register
from tests.high_card.rules import HighCard

register(HighCard())
