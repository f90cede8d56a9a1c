"""The Odds page: from what was typed into one of its forms to the question, and to the answer."""

from nodice.web.odds.forms import Form
from nodice.web.odds.page import TABS, answered_page, read_work, refused_page, report_page

__all__ = ["TABS", "Form", "answered_page", "read_work", "refused_page", "report_page"]
