"""What each seat is shown of the order: each place, with the creature that has it."""

from nodice.cards import Card, Cards
from nodice.character import Edge, Numbers
from nodice.rules.base import GM, extended
from nodice.rules.caching import cached_for_each
from nodice.rules.frozen import frozen
from nodice.rules.games.game import Game
from nodice.rules.games.registry import game_of
from nodice.rules.initiative.methods import method_of
from nodice.rules.initiative.real_pack import packs_for
from nodice.rules.initiative.turns import bonus_of, up_next
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Armour, Creature, Switches
from nodice.rules.model.fight import Combatant, Draw
from nodice.rules.model.initiative import MethodName, Settings
from nodice.rules.views import bodies
from nodice.rules.views.bodies import Body, CountedBody

_NOTHING = Draw(0)


@frozen(slots=False)
class Entry(Body):
    """A combatant as anyone may see them."""

    count: int
    members: tuple[CountedBody | Body, ...]
    armour: Armour
    seat: str | None
    away: bool
    dealt: bool
    draws: int
    """How many cards to draw from a real pack."""
    cards: Cards
    best: Card | None
    total: int | None
    bonus: int
    fate: bool
    acted: bool
    holding: bool
    choosing: bool
    chosen: bool


@frozen(slots=False)
class PartyEntry(Entry, CountedBody):
    """A combatant of the party."""

    initiative: int
    companion: bool


@frozen(slots=False)
class GmEntry(PartyEntry, Numbers):
    """A combatant as the GM sees it."""

    speed: float
    speed_assumed: bool
    dx: int | None
    ht: int | None
    resistances: tuple[str, ...]
    immunities: tuple[str, ...]
    vulnerabilities: tuple[str, ...]
    condition_immunities: tuple[str, ...]
    hp_dice: str | None
    edges: tuple[Edge, ...]
    hidden: bool
    character: str | None
    monster: str | None
    kit: str | None
    """The key of its shortcuts in `creatures.kits`."""
    learnt: Armour
    """The `armour` that players are shown."""


@frozen
class View:
    """The order of a fight. Only the GM's has the hidden combatants."""

    method: MethodName
    settings: Settings
    needs: tuple[str, ...]
    """The fields of a combatant that decide its place."""
    by_cards: bool
    gathering: bool
    """Cards for initiative are awaited."""
    packs: int
    """How many real packs the deal takes. Only the GM is told whether to `shuffle` them."""
    shuffle: bool
    round: int
    """0 between fights."""
    order: tuple[Entry, ...]
    current: str | None
    next: str | None


def view(board: AnyBoard, seat: str) -> View:
    fight, method = board.fight, method_of(board.fight)
    seen = [each for each in fight.order if each.seen_by(seat)]
    others = [each for each in seen if each.id != fight.current]
    following = up_next(others) if fight.round and not fight.gathering else None
    if fight.round and not following and not method.deals_each_round:
        following = next((each for each in others if each.able), None)
    creatures, chosen = board.creatures.by_id, {each.combatant for each in fight.choices}
    to_gm, rules = seat == GM, (fight.settings.method, game_of(board), board.switches)
    return View(
        method=fight.settings.method,
        settings=fight.settings,
        needs=method.needs,
        by_cards=fight.by_cards,
        gathering=fight.gathering,
        packs=packs_for(fight, seen),
        shuffle=to_gm and fight.shuffle and fight.gathering,
        round=fight.round,
        order=tuple([_entry(c, to_gm, creatures[c.id], c.id in chosen, rules) for c in seen]),
        current=fight.current if len(others) < len(seen) else None,
        next=following.id if following else None,
    )


@cached_for_each
def _entry(
    combatant: Combatant,
    to_gm: bool,
    creature: Creature,
    chosen: bool,
    rules: tuple[MethodName, Game, Switches],
) -> Entry:
    method, game, switches = rules
    shown, draw = bodies.shown(creature, to_gm, game, switches), combatant.draw or _NOTHING
    place = {
        "count": creature.count,
        "members": shown.members,
        "armour": shown.armour,
        "seat": creature.seat,
        "away": combatant.away,
        "dealt": combatant.draw is not None,
        "draws": combatant.draws,
        "cards": draw.cards,
        "best": draw.best,
        "total": draw.total,
        "bonus": bonus_of(method, combatant),
        "fate": combatant.fate,
        # Whether the fallen were passed over would tell where a hidden turn is.
        "acted": combatant.acted and not combatant.out,
        "holding": combatant.holding,
        "choosing": combatant.choosing,
        "chosen": chosen and combatant.choosing,
    }
    if not (to_gm or creature.seat):
        return extended(shown.whole, Entry, **place)
    profile, stats = combatant.profile, creature.stats
    place |= {"initiative": profile.initiative, "companion": creature.companion}
    if not to_gm:
        return extended(shown.whole, PartyEntry, **place)
    return extended(
        shown.whole,
        GmEntry,
        **place,
        speed=profile.basic_speed,
        speed_assumed=profile.speed_assumed,
        dx=stats.dx,
        ht=stats.ht,
        **{name: getattr(stats, name) for name in Numbers.__dataclass_fields__},
        resistances=stats.resistances,
        immunities=stats.immunities,
        vulnerabilities=stats.vulnerabilities,
        condition_immunities=stats.condition_immunities,
        hp_dice=stats.hp_dice,
        edges=creature.stats.edges,
        hidden=creature.hidden,
        character=creature.character,
        monster=creature.monster,
        learnt=bodies.shown(creature, False, game, switches).armour,
        kit=bodies.kit_key(creature),
    )
