"""The page around a tab, and the report that needs no server."""

import re
from importlib.resources import files

from nodice.errors import Malformed, Refusal
from nodice.messages import _
from nodice.odds.simulation.report import Report
from nodice.web.environment import render
from nodice.web.odds import fight, places, simulator, suit_checks
from nodice.web.odds.charts import findings
from nodice.web.odds.forms import Form, Typed, Work

TABS = {tab.path: tab for tab in (places.TAB, suit_checks.TAB, simulator.TAB, fight.TAB)}

_LONGEST_FIELD = 10_000


def read_work(path: str, typed: Form) -> Work:
    for name, text in typed.items():
        if len(text) > _LONGEST_FIELD:
            fault = _("A field can hold at most {most} characters.", most=_LONGEST_FIELD)
            raise Malformed("too_long", fault, field=name)
    return TABS[path].read(Typed({**TABS[path].usual(), **typed}))


def answered_page(path: str, typed: Form) -> str:
    return _page(path, typed, answer=read_work(path, typed).answer())


def refused_page(path: str, typed: Form, refusal: Refusal) -> str:
    """The form keeps what was typed, with the field to correct in view."""
    return _page(path, typed, refusal=refusal)


def _page(path: str, typed: Form, answer: object = None, refusal: Refusal | None = None) -> str:
    tab = TABS[path]
    given = Typed({**tab.usual(), **typed}, refusal.field if refusal else None)
    form = tab.form(given)
    said = refusal and given.in_own_words(refusal)
    return render(tab.template, tabs=TABS.values(), tab=tab, form=form, answer=answer, refusal=said)


def report_page(report: Report) -> str:
    """A report as one file that needs no other."""
    static = files("nodice.web") / "static"
    styles = "\n".join((static / name).read_text("utf-8") for name in ("base.css", "odds.css"))
    styles = re.sub(r'url\("[^#].*?"\)', "none", styles)
    return render("odds/report.html", styles=styles, findings=findings(report))
