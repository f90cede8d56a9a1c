"""Finding creatures by id, as a seat may. A seat's id stands for that player's character."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from nodice import monsters
from nodice.character import Character, Shortcut
from nodice.errors import Forbidden, Illegal
from nodice.messages import _
from nodice.rules.base import GM, Actor
from nodice.rules.caching import cached
from nodice.rules.frozen import frozen, replace
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature, Creatures
from nodice.rules.model.damage import MAX_TARGETS
from nodice.rules.model.entrant import overlaid, with_kit
from nodice.rules.model.fight import NO_SUCH_COMBATANT, NOT_YOURS
from nodice.rules.model.member import Member
from nodice.rules.model.roster import Roster, Sheet

NO_SUCH_SHORTCUT = ("no_such_shortcut", _("There is no shortcut of that name."))


@frozen
class Target:
    """A creature, or one member of a group."""

    creature: Creature
    member: Member

    @property
    def id(self) -> str:
        return self.creature.id_of(self.member)

    @property
    def name(self) -> str:
        return self.creature.name_of(self.member)

    @property
    def seat(self) -> str | None:
        return self.creature.seat

    @property
    def stats(self) -> Character:
        return self.creature.stats

    @property
    def runner(self) -> str:
        """The seat whose rolls it makes, whoever presses the button."""
        return self.creature.seat or GM

    @property
    def hidden(self) -> bool:
        return self.creature.hidden

    @property
    def audience(self) -> str:
        return self.creature.audience

    @property
    def trusted(self) -> str:
        """The audience for its numbers: a foe's are for the GM alone."""
        return self.audience if self.seat else GM

    def changed(self, member: Member) -> "Target":
        return self if member is self.member else Target(self.creature, member)


def stats_from(character: Character, beneath: Character | None = None) -> Character:
    """A creature's own numbers. Its sheet or its monster keeps the kit."""
    stats = overlaid(beneath or Character(character.name), character)
    return replace(stats, name=character.name, shortcuts=(), traits=(), pools=(), multiattack=())


def own(board: AnyBoard, actor: Actor, seat: str) -> Creature:
    """A player's character. Until something happens to it, it is made from sheet or seat."""
    if creature := board.creatures.by_player.get(seat):
        return creature
    if sheet := board.roster.sheet_of(seat):
        return from_sheet(sheet)
    return Creature(seat, Character(actor.names[seat]), (Member(),), seat=seat, nameless=True)


def name_in_a_fight(board: AnyBoard, roller: Target | None, seat: str) -> str | None:
    """What hits and is hit goes by one name. It is None where that is the name of the `seat`."""
    if roller is None:
        return None
    own = roller.creature.player == seat and roller.name == board.creatures.seated.get(seat)
    return None if own else roller.name


def from_sheet(sheet: Sheet) -> Creature:
    stats = stats_from(sheet.character)
    member = Member(hp=stats.hp, max_hp=stats.hp)
    return Creature(sheet.seat or sheet.id, stats, (member,), seat=sheet.seat, character=sheet.id)


def sheet_of(roster: Roster, creature: Creature) -> Sheet | None:
    played = roster.sheet_of(seat) if (seat := creature.player) else None
    return played or roster.by_id.get(creature.character or "")


def kit_of(board: AnyBoard, creature: Creature) -> Character:
    """For its shortcuts, traits, pools and routines: its own, then its sheet's or its monster's."""
    sheet = sheet_of(board.roster, creature)
    source = sheet.character if sheet else None
    if creature.monster and not (source and source.shortcuts):
        source = _monster(creature.monster)
    return _with_kit(creature.stats, source) if source else creature.stats


_monster = lru_cache(maxsize=512)(monsters.find)
_with_kit = cached(with_kit)


def at_hand(board: AnyBoard, actor: Actor) -> Creature | None:
    """The seat's creature whose turn it is, or else a player's character."""
    current = board.creatures.by_id.get(board.fight.current or "")
    if current and (current.seat or GM) == actor.seat:
        return current
    return own(board, actor, actor.seat) if actor.seat in actor.players else None


def acting(board: AnyBoard, actor: Actor, named: str | None) -> Target | None:
    """The creature that is `named`, or else the one that the seat has at hand."""
    if named:
        return run(board, actor, named)
    creature = at_hand(board, actor)
    return leader(creature) if creature else None


def shortcut_named(board: AnyBoard, user: Target | None, name: str | None) -> Shortcut | None:
    if name is None:
        return None
    for shortcut in kit_of(board, user.creature).shortcuts if user else ():
        if shortcut.name == name:
            return shortcut
    raise Illegal(*NO_SUCH_SHORTCUT, field="shortcut")


def now(board: AnyBoard, target: Target) -> Target:
    """As it is after what has happened since it was found."""
    creature = board.creatures.by_id.get(target.creature.id)
    if creature is None or creature is target.creature:
        return target
    key, count = target.member.key, target.member.count
    alike = (each for each in creature.members if (each.key, each.count) == (key, count))
    crowd = next(alike, None) if count > 1 else None
    return Target(creature, crowd or creature.member(key) or target.member)


def in_fight(board: AnyBoard, creature: Creature) -> bool:
    return bool(board.fight.under_way and creature.listed)


def listed_for(board: AnyBoard, seat: str) -> list[Creature]:
    """Those in the order whom the seat runs."""
    if seat == GM:
        return [each for each in board.creatures.all if each.listed]
    return [board.creatures.by_id[id] for id in board.fight.ids_run_by(seat)]


def members_of(creature: Creature) -> list[Target]:
    return [Target(creature, member) for member in creature.members]


def one_by_one(found: Iterable[Target]) -> list[Target]:
    """With each of a crowd by itself."""
    return [e.changed(e.member.part(skip, 1)) for e in found for skip in range(e.member.count)]


def leader(creature: Creature) -> Target:
    """Its first member who is standing, or else its first."""
    member = creature.members[0]
    if member.defeated:
        member = next((each for each in creature.members if not each.defeated), member)
    return Target(creature, member.part(0, 1) if member.count > 1 else member)


def _named(creatures: Creatures, id: str) -> Creature | Target | None:
    if creature := creatures.by_id.get(id) or creatures.by_player.get(id):
        return creature
    whole, _dot, key = id.rpartition(".")
    group = creatures.by_id.get(whole)
    member = group.member(int(key)) if group and key.isdecimal() else None
    return Target(group, member) if group and member else None


def kept(creatures: Creatures, id: str | None) -> Target | None:
    found = _named(creatures, id) if id else None
    target = leader(found) if isinstance(found, Creature) else found
    return target if target and target.creature.in_play else None


def lookup(board: AnyBoard, id: str | None) -> Target | None:
    """Whoever may see it. A group stands for its `leader`."""
    return kept(board.creatures, id)


def known_to(board: AnyBoard, creature: Creature, seat: str) -> bool:
    """A sheet is its player's own business until the character has been in play."""
    return creature.run_by(seat) or (not creature.hidden and creature.id in board.creatures.by_id)


def seen(board: AnyBoard, actor: Actor, id: str) -> Creature | Target:
    """A hidden one is answered exactly as one that does not exist."""
    found = own(board, actor, id) if id in actor.players else _named(board.creatures, id)
    creature = found.creature if isinstance(found, Target) else found
    if not (found and creature and creature.in_play and known_to(board, creature, actor.seat)):
        raise Illegal(*NO_SUCH_COMBATANT)
    return found


def find(board: AnyBoard, actor: Actor, id: str) -> Target:
    found = seen(board, actor, id)
    return leader(found) if isinstance(found, Creature) else found


def run(board: AnyBoard, actor: Actor, id: str) -> Target:
    """One whom the actor runs."""
    target = find(board, actor, id)
    check_run([target], actor)
    return target


def check_run(targets: Iterable[Target], actor: Actor) -> None:
    if not all(target.creature.run_by(actor.seat) for target in targets):
        raise Forbidden(*NOT_YOURS)


def out_of_sight(creatures: Creatures, seat: str, players: Iterable[str]) -> list[str]:
    """The players whose characters are not in play yet or hidden, which look alike to `seat`."""
    known = creatures.by_player
    return [each for each in players if each not in known or not known[each].seen_by(seat)]


def find_all(board: AnyBoard, actor: Actor, ids: Iterable[str]) -> list[Target]:
    """Each once, however often it is named. A group's id means all its members.

    Any player can be named, so that a spell reaches a friend before their first fight.
    """
    by_seat = out_of_sight(board.creatures, actor.seat, actor.players)
    found = [(own if id in by_seat else seen)(board, actor, id) for id in dict.fromkeys(ids)]
    whole = {each.id for each in found if isinstance(each, Creature)}
    targets = {
        target.id: target
        for each in found
        if isinstance(each, Creature) or each.creature.id not in whole
        for target in (members_of(each) if isinstance(each, Creature) else [each])
    }
    check_count(len(targets))
    return list(targets.values())


def check_count(targets: int) -> None:
    if targets > MAX_TARGETS:
        why = _("Pick at most {most} creatures at a time.", most=MAX_TARGETS)
        raise Illegal("too_many_targets", why, field="targets")


def keep(board: AnyBoard, *creatures: Creature) -> AnyBoard:
    known = board.creatures.by_id
    changed = [each for each in creatures if each is not known.get(each.id)]
    return replace(board, creatures=board.creatures.changing(*changed)) if changed else board


def keep_members(board: AnyBoard, targets: Sequence[Target]) -> AnyBoard:
    if not targets:
        return board
    creatures: dict[str, Creature] = {}
    members: dict[str, list[Member]] = {}
    for target in targets:
        creatures[target.creature.id] = target.creature
        members.setdefault(target.creature.id, []).append(target.member)
    return keep(board, *[creatures[id].with_members(members[id]) for id in creatures])


def renaming(board: AnyBoard, was: Creature, *parts: Creature) -> AnyBoard:
    """Keep blows and attacks on course when a group's members get other ids."""

    def new_id(id: str) -> str:
        whole, dot, key = id.partition(".")
        if whole != was.id or bool(dot) != was.is_group:
            return id
        found = ((each, each.member(int(key) if dot else was.members[0].key)) for each in parts)
        return next((each.id_of(member) for each, member in found if member), id)

    creatures, rolls = board.creatures.renaming(new_id), board.rolls.renaming(new_id)
    return replace(board, creatures=creatures, rolls=rolls)


def among(board: AnyBoard, actor: Actor, ids: Sequence[str], targets: Iterable[Target]) -> set[str]:
    """The ids of those who saved, who must all be among `targets`."""
    saved = {each.id for each in find_all(board, actor, ids)}
    if not saved <= {each.id for each in targets}:
        raise Illegal("not_a_target", _("Only a target can have saved."), field="half")
    return saved
