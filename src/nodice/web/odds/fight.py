"""The tab for trying a fight. Its answer is asked for by the page, and sharpens as it runs."""

from nodice.messages import _
from nodice.odds.fights.parties import LEVELS
from nodice.web.odds.forms import Tab, Work
from nodice.web.trial.form import Options

TAB = Tab(
    path="/odds/fight",
    title=_("Fight"),
    template="trial/tab.html",
    usual=dict,
    form=lambda typed: Options(),
    read=lambda typed: Work(lambda: LEVELS),
)
