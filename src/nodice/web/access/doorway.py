"""The pages on the way to a table."""

from nodice.messages import Text
from nodice.rules.checks.suit_checks.state import PROFICIENCY
from nodice.table import TableView
from nodice.web.environment import render


def message_page(title: Text, text: Text) -> str:
    return render("message.html", title=title, text=text)


def join_page(table_id: str, invite: str, view: TableView) -> str:
    return render("join.html", table_id=table_id, invite=invite, view=view, proficiency=PROFICIENCY)
