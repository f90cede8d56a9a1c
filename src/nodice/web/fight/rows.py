"""The rows that a page has: the order, the party outside it, and a player's own character."""

from dataclasses import dataclass, field, replace

from nodice.odds.live import first_chances
from nodice.rules.base import GM
from nodice.rules.creatures.view import Hero
from nodice.rules.initiative.targeting import CombatantOffer
from nodice.rules.initiative.view import Entry
from nodice.web.fight import wounds
from nodice.web.fight.row import HeroRow, Row, Setting
from nodice.web.parts import Part
from nodice.web.roster import numbers
from nodice.web.scene import Scene

# What cannot wait for a dialog to be opened.
_AT_HAND = ("act_now", "keep_card")
_AT_A_PLAYERS_HAND = (*_AT_HAND, "hold", "redraw")


def _heals_others(scene: Scene) -> bool:
    return not scene.watching and scene.view.creatures.switches.players_apply_damage


def _picks(viewer: str, seat: str | None, heals_others: bool) -> bool:
    return viewer in (GM, seat) or (heals_others and seat is not None)


@dataclass(slots=True)
class _PlainRows:
    """One page's rows. A turn changes two entries, and the others keep the rows that they had."""

    setting: Setting
    viewer: str
    heals_others: bool
    last: dict[str, Row] = field(default_factory=dict)

    def of(self, entries: tuple[Entry, ...]) -> dict[str, Row]:
        last = self.last
        self.last = {
            entry.id: row
            if (row := last.get(entry.id)) and row.entry is entry
            else self._new(entry)
            for entry in entries
        }
        return self.last

    def _new(self, entry: Entry) -> Row:
        return Row(
            entry=entry,
            setting=self.setting,
            pickable=_picks(self.viewer, entry.seat, self.heals_others),
            has_tools=self.viewer in (GM, entry.seat),
        )


def offered(scene: Scene, action: str) -> tuple[str, ...]:
    """The combatants for whom this seat may take an action."""
    offer = scene.offers.get(action)
    return offer.combatants if isinstance(offer, CombatantOffer) else ()


def order(scene: Scene) -> dict[str, Part]:
    view, fight, gm = scene.view, scene.view.initiative, scene.gm
    setting = Setting(
        begun=fight.round > 0,
        awaits_cards=fight.round > 0 or fight.gathering,
        deals_cards=fight.method != "static",
        facts=tuple([name for name in numbers.in_use(view) if name in ("ac", "dr", "speed")]),
    )
    plain = scene.kept(_PlainRows, setting, scene.seat, _heals_others(scene)).of(fight.order)
    may: dict[str, tuple[str, ...]] = {}
    for action in _AT_HAND if gm else _AT_A_PLAYERS_HAND:
        may |= {id: (*may.get(id, ()), action) for id in offered(scene, action)}
    first = (first_chances(fight) if gm and view.live_odds else None) or {}
    special = {
        id: replace(
            plain[id], current=id == fight.current, may=may.get(id, ()), first=first.get(id)
        )
        for id in filter(None, (fight.current, *may, *first))
    }
    return {**plain, **special}


def _has_news(hero: Hero) -> bool:
    return hero.max_hp is not None or bool(hero.damage_taken or hero.temp_hp or hero.conditions)


def party(scene: Scene) -> dict[str, Part]:
    """The players' characters who are not in the order, as far as there is anything to keep."""
    return {
        hero.seat: HeroRow(body=hero, pickable=_picks(scene.seat, hero.seat, _heals_others(scene)))
        for hero in scene.view.creatures.party
        if not hero.listed and _has_news(hero)
    }


def own(scene: Scene) -> wounds.Own | None:
    heroes = (hero for hero in scene.view.creatures.party if hero.seat == scene.seat)
    return next((wounds.Own(hero) for hero in heroes if _has_news(hero)), None)
