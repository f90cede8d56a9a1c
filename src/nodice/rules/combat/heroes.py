"""A player's character is one creature, however it is reached and whoever comes first."""

from nodice.cards.chance import Chance
from nodice.character import Character
from nodice.rules.base import GM, Actor
from nodice.rules.combat import stats
from nodice.rules.frozen import replace
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature, Creatures
from nodice.rules.model.entrant import KIT, STATS, Entrant, with_kit
from nodice.rules.model.roster import Sheet


def has_character(board: AnyBoard, actor: Actor, seat: str) -> bool:
    """Whether another creature for this player would be a second one."""
    creature = targets.own(board, actor, seat)
    return creature.listed or creature.members[0].max_hp is not None


def meant(board: AnyBoard, actor: Actor, entrant: Entrant) -> Creature | None:
    """The character that an entrant is, if it is one that the table knows."""
    if entrant.count > 1 or entrant.companion or entrant.seat == GM:
        return None
    if entrant.seat:
        creature = targets.own(board, actor, entrant.seat)
        if _named(actor, creature, entrant.name):
            return creature
        if has_character(board, actor, entrant.seat):
            return None
        return replace(creature, stats=replace(creature.stats, name=entrant.name), nameless=False)
    party = (targets.own(board, actor, seat) for seat in actor.players if not entrant.monster)
    named = [
        each
        for each in party
        if _named(actor, each, entrant.name)
        and not (entrant.character and _is_another(board, each, entrant.character))
    ]
    unplayed = [
        each for each in board.creatures.all if each.id == each.character == entrant.character
    ]
    return min(named or unplayed, key=lambda each: each.listed, default=None)


def _named(actor: Actor, creature: Creature, name: str) -> bool:
    """A group that a player runs is meant only for as long as it is not in the fight."""
    names = (creature.name.casefold(), actor.names[creature.seat or ""].casefold())
    return name.casefold() in names and not (creature.is_group and creature.listed)


def _is_another(board: AnyBoard, creature: Creature, sheet: str) -> bool:
    """A creature with no sheet that has hit points is only a stand-in, for any character."""
    own = targets.sheet_of(board.roster, creature)
    return own is not None and own.id != sheet and own.character.hp is not None


def moved(creatures: Creatures, old: str, creature: Creature) -> Creatures:
    return (
        creatures.without(old)
        .changing(creature)
        .renaming(lambda id: creature.id if id == old else id)
    )


def unlisted(creatures: Creatures, creature: Creature) -> Creatures:
    """Out of the order. A player's character is kept, with its wounds; anything else is gone."""
    if not creature.player:
        return creatures.without(creature.id)
    members = tuple(replace(each, defeated=each.down == "dead") for each in creature.members)
    kept = replace(creature, id=creature.player, listed=False, hidden=False, members=members)
    return moved(creatures, creature.id, _by_its_seat(creatures, kept))


def _retired(creatures: Creatures, creature: Creature, sheet: Sheet | None) -> Creatures:
    """Its wounds wait with its sheet for whoever plays it next."""
    creatures = creatures.without(creature.id)
    if sheet is None:
        return creatures
    kept = replace(creature, id=sheet.id, listed=False, hidden=False, seat=None, character=sheet.id)
    return creatures.changing(kept)


def _of_sheet(creatures: Creatures, sheet: Sheet) -> Creature | None:
    """The one creature that is this character. Several are copies, and none of them is."""
    if sheet.seat:
        return creatures.by_player.get(sheet.seat)
    copies = [each for each in creatures.all if each.character == sheet.id]
    only = copies[0] if len(copies) == 1 and not copies[0].is_group else None
    return creatures.by_id.get(sheet.id, only)


def take_back(board: AnyBoard, sheet: Sheet) -> AnyBoard:
    """In a fight, the player goes on running it."""
    creature = board.creatures.by_player.get(sheet.seat or "")
    if creature is None:
        return board
    if creature.listed:
        return targets.keep(board, replace(creature, character=sheet.id))
    return replace(board, creatures=_retired(board.creatures, creature, sheet))


def _succeeds(board: AnyBoard, former: Creature, sheet: Sheet) -> bool:
    """Whether a sheet is a new character, where nobody has said. It is no dead stand-in's."""
    own = targets.sheet_of(board.roster, former)
    dead = former.members[0].down == "dead" and not (own and own.id == sheet.id)
    return dead or _is_another(board, former, sheet.id)


def give(board: AnyBoard, sheet: Sheet, seat: str, new: bool | None, chance: Chance) -> AnyBoard:
    """The character takes the player's place in the order, and unless it is `new` their wounds.

    Call it before the roster changes.
    """
    creatures = board.creatures
    former, creature = creatures.by_player.get(seat), _of_sheet(creatures, sheet)
    if not (former or creature):
        return board
    another = former is not None and (_succeeds(board, former, sheet) if new is None else new)
    another = another and creature is not former
    if former and not another and (new is False or creature in (None, former)):
        creatures = creatures.without(creature.id) if creature else creatures
        numbers = targets.stats_from(sheet.character, former.stats)
        creature = stats.with_stats(board, former, numbers, chance)
    elif creature:
        creatures = creatures.without(creature.id)
    if former:
        creatures = _retired(
            creatures, former, targets.sheet_of(board.roster, former) if another else None
        )
    creature = creature or targets.from_sheet(sheet)
    place = creature if creature.listed else former if former and former.listed else None
    creature = replace(
        creature,
        id=place.id if place else seat,
        listed=place is not None,
        hidden=bool(place and place.hidden),
        seat=seat,
        companion=False,
        unclaimed=False,
        character=sheet.id,
    )
    return replace(board, creatures=creatures.changing(stats.settled(board, creature)))


def has_a_successor(before: AnyBoard, board: AnyBoard, seat: str) -> bool:
    """Whether all can see that the player's character has made way for one of another name."""
    was, now = (each.creatures.by_player.get(seat) for each in (before, board))
    return bool(was and now and was.name != now.name and not now.hidden)


def follow_sheet(board: AnyBoard, sheet: Sheet, now: Character, chance: Chance) -> AnyBoard:
    """Each value that changes on a sheet changes on all its creatures."""
    was = sheet.character
    differing = [name for name in STATS if getattr(now, name) != getattr(was, name)]
    values = {n: getattr(now, n) for n in differing if n not in ("count", "notes", *KIT)}
    changed = [
        stats.with_stats(board, each, replace(each.stats, **values), chance)
        for each in (board.creatures.all if values else ())
        if (of := targets.sheet_of(board.roster, each)) and of.id == sheet.id
    ]
    return targets.keep(board, *changed)


def forget_sheet(board: AnyBoard, sheet: Sheet) -> AnyBoard:
    """Foes who came from a sheet keep its kit when it leaves the roster, also saved ones."""
    orphans = [
        replace(each, stats=with_kit(each.stats, sheet.character))
        for each in board.creatures.all
        if each.character == sheet.id and each.listed and not each.player
    ]
    encounters = tuple(
        replace(
            encounter,
            foes=tuple(
                with_kit(foe, sheet.character) if foe.character == sheet.id else foe
                for foe in encounter.foes
            ),
        )
        for encounter in board.roster.encounters
    )
    return replace(
        board,
        creatures=board.creatures.changing(*orphans).without(sheet.id),
        roster=replace(board.roster, encounters=encounters),
    )


def reseat(board: AnyBoard, gm: Actor) -> Creatures:
    """The GM takes over from a player who has gone, and a nameless character follows its seat."""
    creatures = board.creatures
    for creature in creatures.all:
        if creature.seat and creature.seat not in gm.players:
            creatures = _abandoned(creatures, creature, targets.sheet_of(board.roster, creature))
    away = tuple(seat for seat in gm.players if seat in gm.away)
    if (away, gm.names) == (creatures.away, creatures.seated):
        return creatures
    newcomers = [seat for seat in gm.players if gm.names[seat] != creatures.seated.get(seat)]
    creatures = replace(creatures, seated=dict(gm.names), away=away)
    for seat in newcomers:
        if (own := creatures.by_player.get(seat)) and not own.listed:
            creatures = creatures.changing(_by_its_seat(creatures, own))
    return creatures


def _by_its_seat(creatures: Creatures, creature: Creature) -> Creature:
    name = creatures.seated.get(creature.seat or "") if creature.nameless else None
    return replace(creature, stats=replace(creature.stats, name=name)) if name else creature


def _abandoned(creatures: Creatures, creature: Creature, sheet: Sheet | None) -> Creatures:
    left = replace(creature, seat=None, companion=False, unclaimed=True, nameless=False)
    if not creature.listed:
        return _retired(creatures, left, sheet)
    return creatures.changing(replace(left, character=sheet.id) if sheet else left)
