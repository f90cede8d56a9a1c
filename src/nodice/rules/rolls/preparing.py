"""The first step of a roll: the request, the sheet, the call and the effects give its terms."""

from collections.abc import Sequence

from nodice.character import Shortcut
from nodice.errors import Illegal, Malformed
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import EVERYONE, GM, Actor, Events
from nodice.rules.caching import cached
from nodice.rules.combat import conditions, damage, members, owed, reactions
from nodice.rules.combat.sentences import condition_name
from nodice.rules.frozen import replace
from nodice.rules.games import death_saves
from nodice.rules.games.registry import GAMES, game_of
from nodice.rules.initiative import rounds
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature
from nodice.rules.model.effects import (
    Active,
    Factor,
    applied,
    combined,
    factors,
    names_of,
    without_modes,
)
from nodice.rules.model.rolls import Call, Kind, Request, Secret, Secrets
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import BARE, Terms

NO_THREAT = ("no_attack", _("No attack is waiting for a defence."))
ROLLED: dict[str, Kind] = {"check": "check", "save": "save", "attack": "attack"}
"""The kinds of shortcut that are rolls."""


def rolls_of(board: AnyBoard, creature: Creature, *, assuming: bool = True) -> list[Shortcut]:
    """Those on its sheet, those that it has by its numbers, and those that everyone has."""
    rules = game_of(board).dice
    found = [each for each in targets.kit_of(board, creature).shortcuts if each.kind in ROLLED]
    for each in (*rules.attributes(creature.stats), *(rules.assumed if assuming else ())):
        if all(each.name != known.name for known in found):
            found.append(each)
    return found


def answering(board: AnyBoard, creature: Creature, label: str, kind: str) -> Shortcut | None:
    """A player whose sheet is silent is asked for the level."""
    rolls = rolls_of(board, creature, assuming=not creature.player)
    return game_of(board).dice.answering(rolls, label, kind)


def prepare(board: AnyBoard, actor: Actor, request: Request) -> Terms:
    """Changes nothing, so the pages can show the terms before a card is picked."""
    terms = Terms(request=request, seat=actor.seat, game=board.game, label=request.label)
    if request.defence:
        terms = _for_a_defence(board, actor, terms)
    elif request.owed:
        terms = _for_what_is_owed(board, actor, terms)
    else:
        terms = _freely(board, actor, terms)
    terms = _with_effects(board, _with_numbers(board, terms))
    _check_choices(board, terms)
    return _concealed(board, terms)


@cached
def prepare_all(board: AnyBoard, actor: Actor, requests: list[Request]) -> list[Terms]:
    """For rolls whose cards are all picked at once. What ends with one roll is not in the next.

    Whoever picks cards asks for the terms first, so the roll itself finds them ready.
    """
    if len(requests) == 1:
        return [prepare(board, actor, *requests)]
    found: list[Terms] = []
    for request in requests:
        terms = prepare(board, actor, request)
        board, _ended = use_up(board, terms)
        if terms.place and not request.combatant:  # the next card is for the next who lacks one
            board = replace(board, fight=board.fight.without(terms.place))
        found.append(terms)
    return found


def use_up(board: AnyBoard, terms: Terms) -> tuple[AnyBoard, Events]:
    """End the conditions, the roller's and the victim's, that last only until this roll."""
    book = game_of(board).book(board)
    events: Events = ()
    for target, on_victim in ((terms.roller, False), (terms.victim, True)):
        if target is None:
            continue
        target = targets.now(board, target)
        names = {each.name for each in terms.counted if each.on_victim == on_victim}
        once = [name for name in names if (effect := book.find(name)) and effect.once]
        if terms.kind == "attack" and not on_victim:
            once += target.member.lasting("attack")
        board, ended = members.end(board, target, once)
        events += ended
    return board, events


def _for_a_defence(board: AnyBoard, actor: Actor, terms: Terms) -> Terms:
    request = terms.request
    for victim, threat in reactions.threatened(board, actor.seat):
        if victim.id == request.combatant:
            level = request.level or game_of(board).defences(victim).get(request.defence or "")
            if level is None or not threat.blows:
                why = _("The sheet has no level for that defence.")
                raise Illegal("no_level", why, field="level")
            return replace(
                terms,
                seat=victim.runner,
                kind="defence",
                roller=victim,
                shortcut=Shortcut("", level=level),
                modifier=threat.penalty,
                threat=threat,
                audience=victim.runner if threat.secret else victim.audience,
            )
    raise Illegal(*NO_THREAT)


def _for_what_is_owed(board: AnyBoard, actor: Actor, terms: Terms) -> Terms:
    due = owed.first(board, actor, terms.request.owed or "", terms.request.combatant)
    roller, owing = due.target, due.owed
    shortcut = game_of(board).dice.owed(rolls_of(board, roller.creature), roller.stats, owing)
    kind: Kind = "check" if owing.dc is None else "save"
    return replace(
        terms,
        seat=roller.runner,
        kind="death_save" if owing.reason == "death_save" else kind,
        label="",
        roller=roller,
        shortcut=shortcut,
        modifier=owing.modifier,
        target=owing.dc,
        withheld=("target",) if due.hide_dc else (),
        due=due,
        audience=due.audience,
    )


def _freely(board: AnyBoard, actor: Actor, terms: Terms) -> Terms:
    """A roll that says nothing of itself is of the kind that was called for."""
    request = terms.request
    if request.against and request.kind not in (None, "attack"):
        raise Illegal("not_an_attack", _("Only an attack is made against a creature."), "against")
    player = request.combatant if actor.seat == GM else actor.seat
    call = board.rolls.call_on(player or "") if request.answers else None
    victim = targets.find(board, actor, request.against) if request.against else None
    roller = _roller(board, actor, request, victim)
    shortcut = _named(board, roller, request.shortcut)
    kind: Kind = "attack" if victim else request.kind or (call.kind if call else "check")
    if shortcut and not (victim or request.kind):
        kind = ROLLED[shortcut.kind]
    call = call if call and call.kind == kind else None
    label = request.label or (shortcut.name if shortcut else call.label if call else "")
    if call and roller and not shortcut:
        shortcut = answering(board, roller.creature, label, kind)
    # A player's own check is in the open, also for a character who is hiding.
    in_the_open = request.answers and not request.combatant and kind != "attack"
    terms = replace(
        terms,
        kind=kind,
        label=label,
        roller=roller,
        victim=victim,
        shortcut=shortcut or BARE,
        target=request.target,
        audience=EVERYONE if in_the_open or not roller else roller.audience,
    )
    if kind == "initiative":
        terms = _for_initiative(board, terms)
    terms = _aimed(board, terms, victim) if victim else terms
    return _as_called(terms, call) if call else terms


def _roller(
    board: AnyBoard, actor: Actor, request: Request, victim: Target | None
) -> Target | None:
    if not (request.combatant or request.shortcut or victim):
        return None if actor.seat == GM else targets.leader(targets.own(board, actor, actor.seat))
    roller = targets.acting(board, actor, request.combatant)
    if not (roller and victim and roller.id == victim.id):
        return roller
    if actor.seat == GM and not (request.combatant or request.shortcut):
        return None  # a trap, say, on the turn of its victim
    raise Illegal("not_yourself", _("Nobody attacks themselves. Pick another."), "against")


def _named(board: AnyBoard, roller: Target | None, name: str | None) -> Shortcut | None:
    if name is None:
        return None
    for each in rolls_of(board, roller.creature) if roller else ():
        if each.name == name:
            return each
    raise Illegal(*targets.NO_SUCH_SHORTCUT, field="shortcut")


def _for_initiative(board: AnyBoard, terms: Terms) -> Terms:
    holder = rounds.card_holder(board.fight, terms.seat, terms.request.combatant)
    roller = targets.lookup(board, holder.id) if holder else terms.roller
    bonus = Shortcut("", modifier=roller.creature.profile.initiative if roller else 0)
    terms = replace(terms, roller=roller, shortcut=bonus, target=None)
    return replace(terms, place=holder.id, audience=holder.audience) if holder else terms


def _aimed(board: AnyBoard, terms: Terms, victim: Target) -> Terms:
    """The victim's own number is the target. One that is given serves only where it has none."""
    audiences = {terms.audience, victim.audience} - {EVERYONE}
    audience = GM if len(audiences) > 1 else next(iter(audiences), EVERYONE)
    rules = GAMES[_judging(board, terms)].dice
    if (armour := rules.to_hit(victim.stats, terms.shortcut, terms.request.target)) is None:
        return replace(terms, audience=audience)
    withheld: Secrets = () if victim.seat or board.switches.open_armour else ("target",)
    return replace(terms, audience=audience, target=armour, armour=True, withheld=withheld)


def _as_called(terms: Terms, call: Call) -> Terms:
    terms = replace(terms, call=call, modifier=call.modifier)
    if call.target is None and not call.contest:
        return replace(terms, withheld=terms.withheld + call.withheld)
    return replace(terms, target=call.target, armour=False, withheld=call.withheld)


def _judging(board: AnyBoard, terms: Terms) -> str:
    """The table's game, or else the one that a sheet from another game was made for."""
    level = terms.shortcut.level if terms.request.level is None else terms.request.level
    games = (game_of(board), *GAMES.values())
    return terms.request.game or next(each.name for each in games if each.dice.takes(level))


def _with_numbers(board: AnyBoard, terms: Terms) -> Terms:
    request, shortcut, game = terms.request, terms.shortcut, _judging(board, terms)
    bare = shortcut is BARE and not (request.game or terms.due)
    if bare and (lacking := game_of(board).dice.lacking(request.level)):
        raise lacking
    if terms.due and request.level is not None and not game_of(board).dice.takes(request.level):
        raise Malformed("bad_request", _("That roll cannot have this level."), field="level")
    own = request.own_modifier
    typed = (shortcut.bonus_dice if own is None else None, request.bonus_dice)
    return replace(
        terms,
        game=game,
        level=shortcut.level if request.level is None else request.level,
        modifier=terms.modifier + request.modifier + (shortcut.modifier if own is None else own),
        bonus_dice=_sum_of(typed),
        target=death_saves.DC if terms.kind == "death_save" else terms.target,
    )


def _sum_of(typed: Sequence[str | None]) -> str:
    sums = [str(dice.parse(each, field="bonus_dice").sum) for each in typed if each]
    return "+".join(sums).replace("+-", "-")


def _with_effects(board: AnyBoard, terms: Terms) -> Terms:
    request, rules = terms.request, GAMES[terms.game].dice
    tags = rules.tags(terms.kind, terms.label, terms.shortcut)
    if terms.due:
        tags = (tags - {"check"} if terms.due.owed.ability else tags) | owed.tags(board, terms.due)
    tags |= {request.defence or ""}
    ignored = {each.name for each in _meant(board, request.ignore, "ignore")}
    held, unused = _chosen(board, terms, ignored)
    found = factors(held, tags)
    found += [replace(each, counts=False) for each in factors(unused, tags)]
    found = game_of(board).adjusted(terms, found)
    on_victim, armour = _of_the_victim(board, terms, ignored)
    if not rules.advantage:
        found, on_victim = without_modes(found), without_modes(on_victim)
    counted = [each for each in found if each.counts]
    level = terms.level if rules.under_level else None
    number = applied(level or 0, counted, terms.modifier)
    counted += [each for each in on_victim if each.counts]
    number += sum(each.add for each in on_victim if each.counts)
    target = terms.target if level is None else number
    modes = (request.mode, terms.call.mode if terms.call else None, *(e.mode for e in counted))
    return replace(
        terms,
        mode=combined(modes) if rules.advantage else "normal",
        modifier=number - (level or 0),
        bonus_dice=_sum_of((terms.bonus_dice, *(each.dice for each in counted))),
        target=applied(target or 0, [e for e in armour if e.counts]) if terms.armour else target,
        factors=(*found, *on_victim, *armour),
        effects=tuple(held),
    )


def _meant(board: AnyBoard, names: Sequence[str], field: str) -> list[Active]:
    if not names:
        return []
    found = [game_of(board).book(board).meant(name) for name in names]
    if None in found:
        raise Malformed(*conditions.NO_SUCH_EFFECT, field=field)
    return list(filter(None, found))


def _chosen(board: AnyBoard, terms: Terms, ignored: set[str]) -> tuple[list[Active], list[Active]]:
    """The roller's effects that count, and those that could."""
    taken = {each.name: each for each in _meant(board, terms.request.effects, "effects")}
    groups = [each.effect.group for each in taken.values() if each.effect.group]
    if len(set(groups)) < len(groups):
        why = _("Those cannot be taken together.")
        raise Malformed("bad_effect", why, field="effects")
    own = members.effects_on(board, terms.roller)
    barred = {name for each in own if each.name not in ignored for name in each.effect.bars}
    if refused := barred & taken.keys():
        raise _not_now(min(refused))
    on = {*taken, *(terms.roller.creature.switched if terms.roller else ())}
    held = [e for e in own if e.name not in ignored and (e.name in on or not e.effect.optional)]
    held += [each for each in taken.values() if all(each.name != e.name for e in own)]
    options = (
        Active(e, e.level) for e in game_of(board).book(board).options if e.name not in barred
    )
    return held, [each for each in (*own, *options) if all(each.name != e.name for e in held)]


def _not_now(option: str) -> Illegal:
    why = _("{option} cannot be taken with this roll.", option=condition_name(option))
    return Illegal("bad_effect", why, field="effects")


def _check_choices(board: AnyBoard, terms: Terms) -> None:
    """Nothing is chosen to no avail."""
    request = terms.request
    GAMES[terms.game].dice.check_mode(request.mode)
    damage.check_location(board, request.location)
    if request.location and terms.kind != "attack":
        raise Illegal("not_an_attack", _("Only an attack is made against a creature."), "location")
    if request.defence and terms.fails:
        raise Illegal("no_defence", _("That defence cannot be made now."), field="defence")
    for each in _meant(board, request.effects, "effects"):
        if each.effect.kind == "option" and each.name not in names_of(terms.counted):
            raise _not_now(each.name)
        if each.effect.most and not 1 <= (each.level or 0) <= each.effect.most:
            raise Malformed("bad_effect", _("That condition has no such level."), field="effects")


def _of_the_victim(
    board: AnyBoard, terms: Terms, ignored: set[str]
) -> tuple[list[Factor], list[Factor]]:
    """What its effects do to the roll, and to its armour. The attacker feels them, so knows."""
    held, ranged = members.effects_on(board, terms.victim), terms.shortcut.ranged
    if not held:
        return [], []

    def found(*tags: str) -> list[Factor]:
        each = factors(held, tags)
        return [
            replace(e, on_victim=True, secret=False, counts=e.name not in ignored) for e in each
        ]

    on_the_roll = found("attacked", "attacked at range" if ranged else "attacked in melee")
    armour = found("armour", "" if ranged else "armour in melee") if terms.armour else []
    return on_the_roll, [replace(each, on_armour=True) for each in armour]


def _concealed(board: AnyBoard, terms: Terms) -> Terms:
    """Under whose name it goes, who hears of it, and that a foe's numbers are the GM's."""
    roller, seat = terms.roller, terms.seat
    name = targets.name_in_a_fight(board, roller, seat)
    if roller and terms.place:  # a group has one place, so its card is not its first member's
        name = name and roller.creature.name
    elif roller and roller.creature.player == seat and terms.kind in ("check", "save"):
        name = name if terms.due else None
    own: Secret = "target" if GAMES[terms.game].dice.under_level else "working"
    foe = roller and not roller.seat and not terms.place
    return replace(
        terms,
        name=name,
        audience=seat if terms.request.secret and terms.audience != GM else terms.audience,
        withheld=(*terms.withheld, own) if foe else terms.withheld,
    )
