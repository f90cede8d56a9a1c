"""The actions that work on a whole table, and not only on its board."""

from nodice.rules.base import Action
from nodice.table.state import TableState


class TableAction(Action[TableState]):
    __slots__ = ()
    works_on = "table"
