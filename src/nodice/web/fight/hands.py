"""The order at a glance, with no controls: in the header, and as hands on the felt."""

from typing import ClassVar

from nodice.cards import Card
from nodice.rules.caching import cached
from nodice.rules.frozen import frozen
from nodice.rules.views.initiative import Entry, View
from nodice.web.fight import names
from nodice.web.fight.row import is_hidden, other_cards
from nodice.web.parts import Fixed, Part
from nodice.web.scene import DEALT, TURN, Regions, Scene

_MOST_CARDS = 7


@frozen
class WhoseTurn(Part):
    """Each name comes with whether it is hidden."""

    template: ClassVar[str] = "fight/whose_turn.html"
    round: int
    current: tuple[str, bool] | None
    next: tuple[str, bool] | None


@frozen
class Hand(Part):
    """It is a `total`, or else its `best` card on top of the `others`."""

    template: ClassVar[str] = "fight/hand.html"
    id: str
    name: str
    total: int | None
    best: Card | None
    others: tuple[Card, ...]
    current: bool
    done: bool
    hidden: bool

    @property
    def shown(self) -> tuple[Card, ...]:
        return self.others[: _MOST_CARDS - 1]


def regions(scene: Scene) -> Regions:
    fight = scene.view.initiative
    if not fight.round:
        return
    yield TURN, scene.once(_whose_turn, fight)
    if hands := scene.once(_hands, fight, bool(scene.view.checks), scene.watching):
        yield DEALT, Fixed("fight/hands.html")
        yield "hands", hands


def _whose_turn(fight: View) -> WhoseTurn:
    ids = fight.current, fight.next
    called = {e.id: (names.title(e), is_hidden(e)) for e in fight.order if e.id in ids}
    return WhoseTurn(fight.round, *(called.get(id or "") for id in ids))


def _hands(fight: View, has_system: bool, watching: bool) -> dict[str, Hand]:
    dealt = [each for each in fight.order if each.dealt and not each.defeated]
    # Beside a system's own cards, mere totals are not worth the room, and a TV has none to spare.
    if has_system:
        dealt = [e for e in dealt if e.best and e.total is None and not watching]
    return {each.id: _hand(each, each.id == fight.current) for each in dealt}


@cached
def _hand(entry: Entry, current: bool) -> Hand:
    return Hand(
        id=entry.id,
        name=names.title(entry),
        total=entry.total,
        best=entry.best,
        others=other_cards(entry),
        current=current,
        done=entry.acted or entry.away,
        hidden=is_hidden(entry),
    )
