"""What each seat is shown of the campaign."""

from dataclasses import dataclass

from nodice.table.state import TableState


@dataclass(frozen=True, slots=True)
class View:
    session: int


def view(state: TableState, seat: str) -> View:
    return View(session=state.campaign.session)
