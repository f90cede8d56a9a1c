"""All that hangs on the frame, in the order in which it fills a region."""

from nodice.table import TableView
from nodice.web.access import pages as access
from nodice.web.campaign import pages as campaign
from nodice.web.checks.registry import SYSTEM_PAGES
from nodice.web.fight import pages as fight
from nodice.web.rolls import pages as rolls
from nodice.web.roster import pages as roster
from nodice.web.scene import Feature

_ALWAYS = (fight.PAGES, roster.PAGES, rolls.PAGES, access.PAGES, campaign.PAGES)


def in_play(view: TableView) -> tuple[Feature, ...]:
    return (SYSTEM_PAGES[view.checks.system], *_ALWAYS) if view.checks else _ALWAYS


def scripts(*, gm: bool) -> list[str]:
    """Those of every system, as of its styles: a table can change its system at any moment."""
    features = (*SYSTEM_PAGES.values(), *_ALWAYS)
    return [path for each in features for path in each.scripts + (each.gm_scripts if gm else ())]


def styles() -> list[str]:
    return [path for each in (*SYSTEM_PAGES.values(), *_ALWAYS) for path in each.styles]
