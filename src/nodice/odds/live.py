"""Who will go first. It is worked out from a seat's view, so it can give nothing away."""

from functools import lru_cache

from nodice.odds.deal import Deal, Standing, first_place
from nodice.rules.model.fight import AVERAGE
from nodice.rules.model.initiative import Settings, pack
from nodice.rules.views import initiative


def first_chances(view: initiative.View) -> dict[str, float] | None:
    """Each standing combatant's chance to go first in the ranked draw that the GM has yet to deal.

    Whoever draws a joker counts as first.
    """
    if view.method != "ranked-draw" or view.round:
        return None
    known = (each for each in view.order if isinstance(each, initiative.GmEntry))
    standing = [each for each in known if not (each.defeated or each.away)]
    if not standing:
        return None
    standings = tuple([(e.speed, AVERAGE if e.dx is None else e.dx) for e in standing])
    first = _first_place(standings, view.settings)
    return {entry.id: first[index] for index, entry in enumerate(standing)}


@lru_cache(maxsize=256)
def _first_place(standings: tuple[Standing, ...], settings: Settings) -> dict[int, float]:
    return first_place(Deal.of(standings, pack(settings.deck, settings.top_trump)))
