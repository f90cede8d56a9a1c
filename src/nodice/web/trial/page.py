"""The GM's page for trying a table's fight, or one of its saved encounters."""

from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.values import GAME
from nodice.table import TableView
from nodice.web.environment import render
from nodice.web.trial.form import Options


def table_page(table_id: str, view: TableView, encounter: str) -> str:
    settings = view.checks.settings if view.checks else None
    options = Options(settings if isinstance(settings, Settings) else Settings())
    return render(
        "trial/table.html",
        table_id=table_id,
        encounter=encounter,
        options=options if view.game == GAME else None,
    )
