"""What comes of an attack: a hit waits for its victim's answer, and then leaves its damage."""

from nodice.cards.chance import Chance
from nodice.character import Shortcut
from nodice.rules import dice
from nodice.rules.base import EVERYONE, GM, Events
from nodice.rules.combat import amounts, blows, casting, conditions, reactions
from nodice.rules.frozen import replace
from nodice.rules.games.registry import GAMES, game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Aim, Armour
from nodice.rules.model.damage import Blow, Victim
from nodice.rules.model.effects import applied, comes_to, factors
from nodice.rules.model.rolls import Threat
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Terms
from nodice.rules.rolls.roll import Roll


def strike(board: AnyBoard, roll: Roll, chance: Chance) -> tuple[AnyBoard, Roll, Events]:
    """An attack with no outcome, for want of a target, leaves its damage for the GM to allow."""
    terms, verdict, request = roll.terms, roll.verdict, roll.terms.request
    victim, hit = terms.victim, verdict.succeeded or verdict.outcome is None
    # If the GM keeps the outcome, the damage would tell it.
    seat = GM if "outcome" in terms.withheld else terms.seat
    board = _remembering(board, roll)
    board, blow, events = casting.use(
        board, seat, terms.roller, terms.shortcut, request.slot, request.anyway
    )
    if request.damage:
        more = len(terms.shortcut.more_damage)
        parts = amounts.with_typed(board, blow.parts, request.damage, "damage", kept=more)
        blow = replace(blow, parts=parts)
    board, lapsed = blows.lapse(board, lambda each: _is_stale(each, blow, board.fight.turns))
    if not (hit and (victim or blow.parts)):
        return board, roll, events + lapsed
    if verdict.outcome == "success" and comes_to("critical", terms.counted):
        roll = replace(roll, verdict=replace(verdict, outcome="critical_success"))
    struck = _blows(board, roll, blow, chance)
    threat = Threat(
        seat=seat,
        victim=victim.id if victim else "-",
        blows=struck,
        secret=terms.secret,
        ranged=terms.shortcut.ranged,
        margin=verdict.margin if terms.armour and verdict.outcome == "success" else None,
        penalty=sum(each.add for each in factors(terms.effects, {"victim's defence"})),
    )
    if victim and _may_answer(board, targets.now(board, victim), threat, roll):
        return reactions.threaten(board, threat), roll, events + lapsed
    board, left = _leave(board, struck)
    return board, roll, events + lapsed + left


def _is_stale(old: Blow, new: Blow, turn: int) -> bool:
    """A hit that was never rolled for lapses when the same attacker strikes on a later turn."""
    same = (old.seat, old.attacker) == (new.seat, new.attacker)
    return same and old.hit and old.turn != turn and old.rolled is None


def _blows(board: AnyBoard, roll: Roll, blow: Blow, chance: Chance) -> tuple[Blow, ...]:
    """The hit's own damage and conditions, and then the save that it brings."""
    terms, victim = roll.terms, roll.terms.victim
    sure = roll.verdict.succeeded and comes_to("critical", terms.counted)
    if victim and not _needs_a_save(board, victim, blow, terms.shortcut):
        blow = replace(blow, save=None)
    saving = replace(blow, parts=terms.shortcut.save_damage)
    at_once = not saving.saves_later  # or else it is given with the save that can end it
    own = tuple(each for each in blow.gives if (each.always and at_once) or not blow.save)
    hit = replace(
        blow,
        targets=(Victim(victim.id),) if victim else (),
        hit=True,
        critical=sure or GAMES[terms.game].dice.is_critical(roll.verdict),
        save=None,
        dc=None,
        half=True,
        gives=own,
        location=game_of(board).located(
            terms.request.location, dice.Cup(chance, terms.seat, terms.secret)
        ),
    )
    reach = "ranged damage" if terms.shortcut.ranged else "melee damage"
    hit = blows.with_bonuses(hit, terms.effects, reach)
    if not (victim and blow.save and blow.dc is not None):
        return (hit,)
    rest = tuple(each for each in blow.gives if each not in own)
    return hit, replace(saving, targets=(Victim(victim.id, saved=None),), gives=rest)


def _needs_a_save(board: AnyBoard, victim: Target, blow: Blow, shortcut: Shortcut) -> bool:
    """Not if it is only against conditions that the victim cannot get."""
    spared = [conditions.is_spared(board, victim, each) for each in blow.gives if not each.always]
    return bool(shortcut.save_damage) or not (spared and all(spared))


def defences(board: AnyBoard, victim: Target) -> dict[str, int]:
    """Those that it can roll, each with the level that its conditions leave."""
    game = game_of(board)
    if not (levels := game.defences(victim)) or game.is_helpless(board, victim):
        return {}
    held = game.effects_on(board, victim)
    found = {name: factors(held, {"defence", name}) for name in levels}
    return {n: applied(levels[n], found[n]) for n in levels if not comes_to("fails", found[n])}


def _may_answer(board: AnyBoard, victim: Target, threat: Threat, roll: Roll) -> bool:
    """A critical hit allows no defence."""
    rolls = roll.verdict.outcome == "success" and roll.terms.game == board.game
    return bool((rolls and defences(board, victim)) or reactions.open_to(board, victim, threat))


def meet(
    board: AnyBoard, threat: Threat, *, stopped: bool, halved: bool = False
) -> tuple[AnyBoard, Events]:
    board = reactions.with_threats(board, (e for e in board.rolls.threats if e != threat))
    if stopped:
        return board, ()
    hit, *more = threat.blows
    victims = tuple(replace(each, halved=halved) for each in hit.targets)
    return _leave(board, (replace(hit, targets=victims), *more))


def _leave(board: AnyBoard, struck: tuple[Blow, ...]) -> tuple[AnyBoard, Events]:
    events: Events = ()
    for blow in struck:
        board, left = blows.leave(board, blow)
        events += left
    return board, events


def _remembering(board: AnyBoard, roll: Roll) -> AnyBoard:
    """The attacker keeps weapon and foe, and the party learns from what all have seen."""
    terms = roll.terms
    if terms.victim:
        victim = targets.now(board, terms.victim).creature
        plain, total = roll.verdict.outcome in ("success", "failure"), roll.reading.total
        if _teaches(terms) and plain and total is not None:
            cover = sum(each.add for each in terms.counted if each.on_armour)
            known = _learnt(victim.learnt, total - cover, hit=roll.verdict.succeeded)
            victim = victim if known == victim.learnt else replace(victim, learnt=known)
        board = targets.keep(board, victim)
    if terms.roller and (terms.victim or terms.shortcut.name):
        attacker = targets.now(board, terms.roller).creature
        former = attacker.aim.against if attacker.aim else None
        foe = terms.victim.id if terms.victim else former
        if (aim := Aim(terms.shortcut.name or None, foe)) != attacker.aim:
            board = targets.keep(board, replace(attacker, aim=aim))
    return board


def _teaches(terms: Terms) -> bool:
    in_the_open = terms.audience == EVERYONE and "outcome" not in terms.withheld
    at_a_foe = terms.victim is not None and not terms.victim.seat
    return terms.armour and at_a_foe and in_the_open and terms.seat != GM


def _learnt(known: Armour, total: int, *, hit: bool) -> Armour:
    """Where an AC has changed, the newer lesson holds."""
    hits, misses = known.hits, known.misses
    if hit:
        misses = misses if misses is not None and misses < total else None
        return Armour(hits=total if hits is None else min(hits, total), misses=misses)
    hits = hits if hits is not None and hits > total else None
    return Armour(hits=hits, misses=total if misses is None else max(misses, total))
