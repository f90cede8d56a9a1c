"""What each seat is shown of the campaign. None of it is secret."""

from nodice.rules.frozen import frozen
from nodice.table.events import RuleChange
from nodice.table.state import TableState


@frozen
class View:
    """`waiting` are the changes that need a new deal, and `set_aside` the systems that rest."""

    session: int
    waiting: tuple[RuleChange, ...]
    set_aside: tuple[str, ...]


def view(state: TableState) -> View:
    campaign = state.campaign
    system = state.system.name if state.system else ""
    waiting = [
        RuleChange(section="checks", name=name, value=value, waits=True, system=system)
        for name, value in campaign.next_session.get(system, {}).items()
    ] + [
        RuleChange(section="initiative", name=name, value=value, waits=True)
        for name, value in campaign.next_fight.items()
    ]
    return View(
        session=campaign.session, waiting=tuple(waiting), set_aside=tuple(campaign.set_aside)
    )
