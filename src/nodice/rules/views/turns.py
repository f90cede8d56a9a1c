"""All that whoever runs a creature needs in order to act for it."""

from collections.abc import Iterator

from nodice.character import Character, Pool, Shortcut, Trait
from nodice.rules.base import GM, Actor, extended
from nodice.rules.caching import cached_for_each
from nodice.rules.combat import pools
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.effect_book import EffectBook
from nodice.rules.games.game import Game
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Armour, Creature, Switches
from nodice.rules.model.member import Member
from nodice.rules.model.targets import Target
from nodice.rules.rolls import throws
from nodice.rules.rolls.preparing import rolls_of
from nodice.rules.views import bodies, choices
from nodice.rules.views.bodies import Body
from nodice.rules.views.choices import Choice
from nodice.rules.views.creatures import aim_of

_OF_A_GROUP = 20
"""So many of its members can be picked by name."""


@frozen
class Mark:
    """One who can be aimed at: a creature, one `of` a group, or the whole of so many `members`."""

    id: str
    name: str
    friend: bool
    down: bool
    hurt: bool
    hidden: bool
    armour: Armour
    of: str | None = None
    members: int = 0
    in_sight: bool = True
    """A player whose character is not can be reached by an effect, but not attacked."""


@frozen
class PoolLeft(Pool):
    left: int = 0


@frozen
class TraitShown(Trait):
    worked_out: bool = False


@frozen
class Fellow:
    id: str
    name: str
    acted: bool


@frozen(kw_only=True)
class Turn:
    """All that a creature can do, and whom it can aim at."""

    seat: str
    creature: str = ""
    """In a group, the member who acts next, among its `fellows`."""
    name: str = ""
    helpless: bool = False
    choices: tuple[Choice, ...] = ()
    plain: tuple[Choice, ...]
    """The rolls that need no sheet. They are all that the GM has for a roll of no creature's."""
    usual: int | None = None
    """The place among the `choices` of the one to start from."""
    marks: tuple[Mark, ...]
    victim: str | None = None
    """The creature's last foe."""
    made: tuple[str, ...] = ()
    """The attacks and effects that it has used since its turn began."""
    attacks_left: int = 1
    fellows: tuple[Fellow, ...] = ()
    pools: tuple[PoolLeft, ...] = ()
    traits: tuple[TraitShown, ...] = ()
    reminders: tuple[str, ...] = ()
    """Its conditions that do something which is not worked out."""
    moves: str | None = None
    senses: str | None = None


def next_to_act(board: AnyBoard, creature: Creature) -> Target:
    """A group's turn goes member by member."""
    kit = targets.kit_of(board, creature)
    standing = (each for each in creature.members if not each.defeated)
    member = next((each for each in standing if _attacks_left(kit, each)), None)
    return Target(creature, member.part(0, 1)) if member else targets.leader(creature)


def turn_of(board: AnyBoard, actor: Actor, target: Target) -> Turn:
    creature, member, game = target.creature, target.member, game_of(board)
    kit, aim = targets.kit_of(board, creature), aim_of(board, creature, actor.seat)
    helpless = game.is_helpless(board, target)
    found = choices_of(board, actor.seat, target)
    fellows = (e for e in creature.members[:_OF_A_GROUP] if creature.is_group and not e.defeated)
    return Turn(
        seat=actor.seat,
        creature=target.id,
        name=target.name,
        helpless=helpless,
        choices=found,
        plain=choices.plain(board, actor.seat, None if creature.player else target.id),
        usual=None if helpless else _usual(found, kit, member, aim.shortcut if aim else None),
        marks=marks_for(board, actor, creature),
        victim=aim.against if aim else None,
        made=member.made,
        attacks_left=_attacks_left(kit, member),
        fellows=tuple([_fellow(Target(creature, e.part(0, 1)), kit) for e in fellows]),
        pools=tuple([extended(e, PoolLeft, left=pools.left(member, e)) for e in kit.pools]),
        traits=_traits(kit, game.book(board)),
        reminders=tuple([e.name for e in game.conditions_on(board, target) if e.effect.note]),
        moves=creature.stats.moves or kit.moves,
        senses=creature.stats.senses or kit.senses,
    )


def of_nobody(board: AnyBoard, gm: Actor) -> Turn:
    return Turn(seat=GM, plain=choices.plain(board, GM, None), marks=marks_for(board, gm, None))


def for_the_gm(turn: Turn, player: str) -> Turn:
    own, plain = (choices.as_player(each, player) for each in (turn.choices, turn.plain))
    return replace(turn, choices=own, plain=plain)


def choices_of(board: AnyBoard, seat: str, target: Target) -> tuple[Choice, ...]:
    """One who is helpless has only the rolls that may be asked of it."""
    kit, game = targets.kit_of(board, target.creature), game_of(board)
    by_numbers = tuple([e for e in rolls_of(board, target.creature) if e not in kit.shortcuts])
    how = choices.card_action(board, seat), throws.by_cards(board), by_numbers
    used = Member(spent=target.member.spent, rays=target.member.rays)
    found = _of_the_kit(kit, (seat, target.id), used, how)
    if game.is_helpless(board, target):
        return tuple([each for each in found if each.kind in ("check", "save")])
    return (*found, *stances(board, target))


@cached_for_each
def _of_the_kit(
    kit: Character,
    who: tuple[str, str],
    member: Member,
    how: tuple[str | None, bool, tuple[Shortcut, ...]],
) -> tuple[Choice, ...]:
    (seat, id), (play, no_dice, by_numbers) = who, how
    single = choices.of_shortcuts((*kit.shortcuts, *by_numbers), kit, member, id, play)
    found = (*choices.of_routines(kit, id, seat, play), *single)
    return tuple([e for e in found if not (no_dice and e.action["type"] == "make_roll")])


def stances(board: AnyBoard, target: Target) -> Iterator[Choice]:
    """What anyone can do in place of an attack, and the end of what can be ended at will."""
    for effect in game_of(board).book(board).all.values():
        held = (effect.voluntary or effect.stance) and target.member.has(effect.name)
        takes = effect.stance and (effect.most or not held)
        if takes or (held and effect.voluntary):
            type = "add_condition" if takes else "remove_condition"
            action = {"type": type, "targets": [target.id], "name": effect.name}
            yield Choice(kind="stance", name=effect.name, action=action)


@cached_for_each
def _traits(kit: Character, book: EffectBook) -> tuple[TraitShown, ...]:
    rolled = {each.name for each in kit.shortcuts if each.gives or each.damage or each.save}
    known = (e.name in rolled or book.of_traits(replace(kit, traits=(e,))) for e in kit.traits)
    shown = zip(kit.traits, known, strict=True)
    return tuple([extended(each, TraitShown, worked_out=bool(found)) for each, found in shown])


def _fellow(target: Target, kit: Character) -> Fellow:
    return Fellow(target.id, target.name, acted=not _attacks_left(kit, target.member))


def still_to_make(kit: Character, member: Member) -> list[str] | None:
    """The rest of the action that it has begun, or None if it has begun none."""
    known = {each.name: each for each in kit.shortcuts}
    made = [name for name in member.made if name not in known or known[name].takes == "action"]
    if not made:
        return None
    first = known.get(made[0])
    if first and first.times > 1:
        return [first.name] * member.rays.get(first.name, 0)
    for routine in kit.multiattack:
        if all(made.count(name) <= routine.count(name) for name in made):
            rest = [name for name in routine if name in known]
            for name in made:
                rest.remove(name)
            return [name for name in rest if known[name].kind == "attack"]
    weapon = first and first.kind == "attack" and first.spell is None
    return [made[-1]] * ((kit.attacks or 1) - len(made)) if weapon else []


def _attacks_left(kit: Character, member: Member) -> int:
    rest = still_to_make(kit, member)
    return max([kit.attacks or 1, *map(len, kit.multiattack)]) if rest is None else len(rest)


def _usual(
    found: tuple[Choice, ...], kit: Character, member: Member, last: str | None
) -> int | None:
    """The rest of its routine, else a whole routine, else its last weapon, else its first."""
    rest = still_to_make(kit, member)
    free = [
        (place, each)
        for place, each in enumerate(found)
        if each.left != 0 and (each.kind == "attack" or (each.kind == "routine" and not rest))
    ]
    wanted = rest[0] if rest else last

    def merit(each: Choice) -> tuple[bool, ...]:
        free_action = each.shortcut is None or each.shortcut.takes == "action"
        return bool(each.routine), wanted in (each.name, *each.routine), free_action, not each.left

    return max(free, key=lambda each: merit(each[1]), default=(None,))[0]


def marks_for(board: AnyBoard, actor: Actor, own: Creature | None) -> tuple[Mark, ...]:
    """All who can be aimed at. The other side comes first, and each side by name.

    So no mark moves when the order does.
    """
    in_order = (board.creatures.by_id[each.id] for each in board.fight.order if not each.away)
    party = (targets.own(board, actor, seat) for seat in actor.present)
    everyone = {each.id: each for each in (*in_order, *party) if not each.defeated}
    side = bool(own and own.seat)
    found = [
        _marks(each, (actor.seat == GM, bool(each.seat) == side), game_of(board), board.switches)
        for each in everyone.values()
        if targets.known_to(board, each, actor.seat)
    ]
    found += [
        [Mark(seat, actor.names[seat], side, False, False, False, Armour(), in_sight=False)]
        for seat in targets.out_of_sight(board.creatures, actor.seat, actor.present)
        if actor.seat not in (GM, seat)
    ]
    found.sort(key=lambda marks: (marks[0].friend, marks[0].name))
    return tuple([mark for marks in found for mark in marks])


@cached_for_each
def _marks(creature: Creature, to: tuple[bool, bool], game: Game, switches: Switches) -> list[Mark]:
    to_gm, friend = to
    shown = bodies.shown(creature, to_gm, game, switches)

    def mark(body: Body, of: str | None = None, members: int = 0) -> Mark:
        down, hurt = body.health in ("dying", "stable"), body.wounds is not None
        return Mark(
            body.id, body.name, friend, down, hurt, creature.hidden, shown.armour, of, members
        )

    if not creature.is_group:
        return [mark(shown.whole)]
    standing = [each for each in shown.members if not each.defeated]
    count = sum(each.count for each in creature.members if not each.defeated)
    whole = [mark(shown.whole, members=count)] if count > 1 else []
    return whole + [mark(each, of=creature.id) for each in standing[:_OF_A_GROUP]]
