"""Finding creatures by id, as a seat may. A seat's id stands for that player's character."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from nodice import monsters
from nodice.character import Character, Shortcut
from nodice.errors import Forbidden, Illegal
from nodice.messages import _
from nodice.rules.base import GM, Actor
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import MAX_TARGETS, Creature, Creatures
from nodice.rules.model.entrant import overlaid
from nodice.rules.model.fight import NO_SUCH_COMBATANT, NOT_YOURS
from nodice.rules.model.member import Member
from nodice.rules.model.roster import Roster, Sheet


@dataclass(frozen=True, slots=True)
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
    def shock(self) -> int:
        return self.member.shock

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
        return Target(self.creature, member)


def stats_from(character: Character, beneath: Character | None = None) -> Character:
    """A creature's own numbers. Its sheet or its monster keeps the shortcuts."""
    stats = overlaid(beneath or Character(character.name), character)
    return replace(stats, name=character.name, shortcuts=())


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
    played = roster.sheet_of(creature.player) if creature.player else None
    return played or roster.by_id.get(creature.character or "")


def shortcuts_of(board: AnyBoard, creature: Creature) -> tuple[Shortcut, ...]:
    return shortcuts_on(board.roster, creature)


def shortcuts_on(roster: Roster, creature: Creature) -> tuple[Shortcut, ...]:
    """Those that were typed for it come first, then its sheet's or its monster's."""
    sheet = sheet_of(roster, creature)
    more = sheet.character.shortcuts if sheet else ()
    if not more and creature.monster:
        more = _of_monster(creature.monster)
    return own_first(creature.stats.shortcuts, more)


def own_first(own: tuple[Shortcut, ...], more: tuple[Shortcut, ...]) -> tuple[Shortcut, ...]:
    """Of two with one name, only the `own` is kept."""
    if not own:
        return more
    names = {each.name for each in own}
    return own + tuple(each for each in more if each.name not in names)


@lru_cache(maxsize=512)
def _of_monster(name: str) -> tuple[Shortcut, ...]:
    monster = monsters.find(name)
    return monster.shortcuts if monster else ()


def members_of(creature: Creature) -> list[Target]:
    return [Target(creature, member) for member in creature.members]


def leader(creature: Creature) -> Target:
    """Its first member who is standing, or else its first."""
    member = next((each for each in creature.members if not each.defeated), creature.members[0])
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


def find_all(board: AnyBoard, actor: Actor, ids: Iterable[str]) -> list[Target]:
    """Each once, however often it is named. A group's id means all its members."""
    found = [seen(board, actor, id) for id in dict.fromkeys(ids)]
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
    return replace(board, creatures=board.creatures.changing(*creatures)) if creatures else board


def keep_members(board: AnyBoard, targets: Sequence[Target]) -> AnyBoard:
    creatures = {target.creature.id: target.creature for target in targets}
    members: dict[str, list[Member]] = {id: [] for id in creatures}
    for target in targets:
        members[target.creature.id].append(target.member)
    return keep(board, *(creatures[id].with_members(members[id]) for id in creatures))


def renaming(board: AnyBoard, was: Creature, *now: Creature) -> AnyBoard:
    """Keep blows and attacks on course when a group's members get other ids."""
    ids = {was.id_of(m): each.id_of(m) for each in now for m in each.members if was.member(m.key)}
    return replace(board, creatures=board.creatures.renaming(ids), rolls=board.rolls.renaming(ids))


def among(board: AnyBoard, actor: Actor, ids: Sequence[str], targets: Iterable[Target]) -> set[str]:
    """The ids of those who saved, who must all be among `targets`."""
    saved = {each.id for each in find_all(board, actor, ids)}
    if not saved <= {each.id for each in targets}:
        raise Illegal("not_a_target", _("Only a target can have saved."), field="half")
    return saved
