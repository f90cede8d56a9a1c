"""The rows that a page has: the order, the party outside it, and a player's own character."""

from nodice.odds.live import first_chances
from nodice.rules.caching import cached_for_each
from nodice.rules.frozen import replace
from nodice.rules.initiative.targeting import CombatantOffer
from nodice.rules.views.creatures import Hero
from nodice.rules.views.initiative import Entry, View
from nodice.web.fight import wounds
from nodice.web.fight.row import HeroRow, Row, Setting
from nodice.web.parts import Part
from nodice.web.roster import numbers
from nodice.web.scene import Regions, Scene

# What cannot wait for a dialog to be opened.
_AT_HAND = ("act_now", "keep_card")
_AT_A_PLAYERS_HAND = (*_AT_HAND, "hold", "redraw", "name_card")
_AT_A_GLANCE = ("ac", "dr", "speed", "toughness", "wild_card")


def _heals_others(scene: Scene) -> bool:
    return not scene.watching and scene.view.creatures.switches.players_apply_damage


def _picks(scene: Scene, seat: str | None) -> bool:
    return scene.gm or seat == scene.seat or (seat is not None and _heals_others(scene))


def offered(scene: Scene, action: str) -> tuple[str, ...]:
    """The combatants for whom this seat may take an action."""
    offer = scene.offers.get(action)
    return offer.combatants if isinstance(offer, CombatantOffer) else ()


def order(scene: Scene) -> Regions:
    view, fight = scene.view, scene.view.initiative
    awaits_cards = fight.round > 0 or fight.gathering
    deals_cards = fight.by_cards or fight.method in ("ranked-draw", "savage")
    facts = tuple([name for name in numbers.in_use(view) if name in _AT_A_GLANCE])
    setting = scene.once(Setting, fight.round > 0, awaits_cards, deals_cards, facts)
    rows = scene.once(_rows, fight, setting, scene.names, scene.gm, _heals_others(scene))
    yield "order", rows
    yield "order", _own_rows(scene, rows)


def _rows(
    fight: View, setting: Setting, names: dict[str, str], gm: bool, heals_others: bool
) -> dict[str, Row]:
    """As they are for any player, so that a long order is gone through once for them all."""
    return {
        entry.id: _row(entry, heals_others, setting, names, entry.id == fight.current, gm)
        for entry in fight.order
    }


@cached_for_each
def _row(
    entry: Entry,
    heals_others: bool,
    setting: Setting,
    names: dict[str, str],
    current: bool,
    gm: bool,
) -> Row:
    return Row(
        entry=entry,
        setting=setting,
        player=_player(entry, names),
        current=current,
        pickable=gm or (heals_others and entry.seat is not None),
        has_tools=gm,
    )


def run_by(scene: Scene) -> dict[str, Entry]:
    """A player's own in the order, by id."""
    return scene.once(_by_seat, scene.view.initiative).get(scene.seat, {})


def _by_seat(fight: View) -> dict[str, dict[str, Entry]]:
    found: dict[str, dict[str, Entry]] = {}
    for entry in fight.order:
        if entry.seat:
            found.setdefault(entry.seat, {})[entry.id] = entry
    return found


def _own_rows(scene: Scene, rows: dict[str, Row]) -> dict[str, Row]:
    fight, gm, seat = scene.view.initiative, scene.gm, scene.seat
    may: dict[str, tuple[str, ...]] = {}
    for action in _AT_HAND if gm else _AT_A_PLAYERS_HAND:
        may |= {id: (*may.get(id, ()), action) for id in offered(scene, action)}
    first = (first_chances(fight) if gm and scene.view.live_odds else None) or {}
    fellows = (each for prompt in scene.view.prompts if prompt.turn for each in prompt.turn.fellows)
    acted = tuple([each.id for each in fellows if each.acted])
    ids = (*run_by(scene), *may, *first, *([fight.current] if acted and fight.current else ()))
    return {
        id: replace(
            rows[id],
            pickable=_picks(scene, rows[id].entry.seat),
            has_tools=gm or rows[id].entry.seat == seat,
            may=may.get(id, ()),
            first=first.get(id),
            acted=acted if id == fight.current else (),
        )
        for id in ids
    }


def _player(entry: Entry, names: dict[str, str]) -> str:
    """Calls and the log go by the player's name, and the order by the character's."""
    name = names.get(entry.seat or "", "")
    return "" if name == entry.name else name


def _has_news(hero: Hero) -> bool:
    marks = (hero.damage_taken, hero.wound_count, hero.temp_hp, hero.conditions)
    return hero.max_hp is not None or any(marks)


def party(scene: Scene) -> dict[str, Part]:
    """The players' characters who are not in the order, as far as there is anything to keep."""
    return {
        hero.seat: HeroRow(body=hero, pickable=_picks(scene, hero.seat))
        for hero in scene.view.creatures.party
        if not hero.listed and _has_news(hero)
    }


def own(scene: Scene) -> wounds.Own | None:
    heroes = (hero for hero in scene.view.creatures.party if hero.seat == scene.seat)
    return next((wounds.Own(hero) for hero in heroes if _has_news(hero)), None)
