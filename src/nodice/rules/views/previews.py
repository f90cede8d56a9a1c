"""The terms of a roll before it is made, as far as a seat may know them."""

from collections.abc import Iterator, Sequence
from dataclasses import field

from nodice.cards import Card
from nodice.rules import dice
from nodice.rules.base import GM, Actor
from nodice.rules.checks.registry import system_of
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import GAMES, game_of
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Armour
from nodice.rules.model.effects import Active, Factor, Mode, Result, combined, factors
from nodice.rules.model.rolls import Kind, Outcome
from nodice.rules.model.terms import Terms
from nodice.rules.rolls import pipeline
from nodice.rules.rolls.actions import RollAction, WithDice
from nodice.rules.rolls.preparing import prepare_all
from nodice.rules.rolls.roll import Reading
from nodice.rules.views.choices import ActionBody


@frozen(kw_only=True)
class Reason:
    """What one effect does to a roll, or would do if it `counts`.

    `flip` has the fields to send in order to leave it out, or to put it in. `on` is the name of
    the victim whose effect it is, and `damage` what it adds to the damage. `more` has the fields
    for the next level of an option that has been taken.
    """

    name: str
    level: int | None
    on: str | None
    counts: bool
    mode: Mode
    add: int
    dice: str | None
    halves: bool
    result: Result | None
    armour: int
    damage: int
    flip: ActionBody | None = field(hash=False)
    more: ActionBody | None = field(hash=False)


@frozen
class Forecast:
    """What a card would give: a total from `least` to `most`, and its `outcome` if that is sure.

    Of two cards that are picked for one roll, the one of higher `rank` counts.
    """

    card: Card
    natural: int | None
    least: int | None
    most: int | None
    outcome: Outcome | None
    rank: int


@frozen(kw_only=True)
class RollTerms:
    """The terms of one roll, before it is made.

    With a `level`, dice are rolled at that level. One that `fails` needs no card and no die.
    `picks` is how many cards it takes, of those in the `forecast`.
    """

    kind: Kind
    label: str
    name: str | None
    victim: str | None
    mode: Mode
    level: int | None
    modifier: int
    bonus_dice: str
    target: int | None
    armour: Armour | None
    """What the party has learnt, of a victim whose own number is not shown."""
    fails: bool
    secret: bool
    reasons: tuple[Reason, ...]
    picks: int = 0
    forecast: tuple[Forecast, ...] = ()


@frozen
class Preview:
    """Each roll that an action would make."""

    rolls: tuple[RollTerms, ...]
    picks: int
    """How many `cards` the action has to name in all."""
    blind: int
    """How many more the GM would draw from the deck, because the hand has run out."""


@frozen
class Prepared:
    """An action's rolls without the cards on offer, so it holds for as long as only they change."""

    seat: str
    with_cards: bool
    terms: Sequence[Terms]
    rolls: tuple[RollTerms, ...]


def prepared(board: AnyBoard, actor: Actor, action: RollAction) -> Prepared:
    wanted = prepare_all(board, actor, action.requests(board, actor))
    rolls = tuple([_shown(board, actor, each) for each in wanted])
    return Prepared(actor.seat, not isinstance(action, WithDice), wanted, rolls)


def preview(board: AnyBoard, ready: Prepared) -> Preview:
    if not ready.with_cards:
        return Preview(rolls=ready.rolls, picks=0, blind=0)
    offered = system_of(board.checks).cards_for(board.checks, ready.seat, ready.terms)
    rolls = [
        replace(shown, picks=picks, forecast=tuple(_forecast(terms, shown, readings)))
        for terms, shown, (picks, readings) in zip(ready.terms, ready.rolls, offered, strict=True)
    ]
    picks = sum(each.picks for each in rolls)
    needed = sum(1 if each.mode == "normal" else 2 for each in rolls if not each.fails)
    return Preview(rolls=tuple(rolls), picks=picks, blind=needed - picks if ready.seat == GM else 0)


def _shown(board: AnyBoard, actor: Actor, terms: Terms) -> RollTerms:
    """A player's roll goes by what the player knows, also on the GM's screen: it may be shared."""
    kept = actor.seat != GM and "target" in terms.withheld
    under = GAMES[terms.game].dice.under_level
    modifier = terms.modifier - (terms.call.modifier if kept and under and terms.call else 0)
    learnt = terms.victim.creature.learnt if terms.victim and terms.armour and kept else None
    return RollTerms(
        kind=terms.kind,
        label=terms.label or (terms.due.owed.ability or "" if terms.due else ""),
        name=terms.roller.name if terms.roller else None,
        victim=terms.victim.name if terms.victim else None,
        mode=terms.mode,
        level=terms.level,
        modifier=modifier,
        bonus_dice=terms.bonus_dice,
        target=None if kept else terms.target,
        armour=learnt,
        fails=terms.fails,
        secret=terms.secret,
        reasons=tuple(_reasons(board, terms)),
    )


def _reasons(board: AnyBoard, terms: Terms) -> Iterator[Reason]:
    on_damage = _on_damage(board, terms)
    for name, on_victim in dict.fromkeys(
        (e.name, e.on_victim) for e in (*terms.factors, *on_damage)
    ):
        to_roll, to_damage = (
            [each for each in found if (each.name, each.on_victim) == (name, on_victim)]
            for found in (terms.factors, on_damage)
        )
        all, own = to_roll + to_damage, [each for each in to_roll if not each.on_armour]
        yield Reason(
            name=name,
            level=all[0].level,
            on=terms.victim.name if on_victim and terms.victim else None,
            counts=all[0].counts,
            mode=combined(each.mode for each in own),
            add=sum(each.add for each in own),
            dice=next((each.dice for each in own if each.dice), None),
            halves=any(each.halves for each in own),
            result=next((each.result for each in own if each.result), None),
            armour=sum(each.add for each in all if each.on_armour),
            damage=sum(each.add for each in to_damage),
            flip=_flipped(board, terms, name, counts=all[0].counts),
            more=_raised(board, terms, all[0]),
        )


def _on_damage(board: AnyBoard, terms: Terms) -> list[Factor]:
    """An effect that changes only what an attack deals is chosen with the attack all the same."""
    if terms.kind != "attack":
        return []
    tags = {"damage", "ranged damage" if terms.shortcut.ranged else "melee damage"}
    book, held = game_of(board).book(board), {each.name for each in terms.effects}
    left_out = (each for each in map(book.meant, terms.request.ignore) if each)
    unused = [Active(each, each.level) for each in book.options] + list(left_out)
    others = factors([each for each in unused if each.name not in held], tags)
    return factors(terms.effects, tags) + [replace(each, counts=False) for each in others]


def _flipped(board: AnyBoard, terms: Terms, name: str, *, counts: bool) -> ActionBody | None:
    book, request = game_of(board).book(board), terms.request
    if not (effect := book.find(name)):
        return None

    def others(typed: Sequence[str], *, rivals: bool = False) -> list[str]:
        found = ((each, meant.effect) for each in typed if (meant := book.meant(each)))
        gone = effect.group if rivals else None
        return [each for each, it in found if it is not effect and not (gone and it.group == gone)]

    effects, ignore = others(request.effects, rivals=not counts), others(request.ignore)
    if not counts and (effect.optional or effect.kind == "option"):
        effects.append(name)
    elif counts and effect.kind != "option":
        ignore.append(name)
    return {"effects": effects, "ignore": ignore}


def _raised(board: AnyBoard, terms: Terms, factor: Factor) -> ActionBody | None:
    effect, level = game_of(board).book(board).find(factor.name), (factor.level or 0) + 1
    if not (factor.counts and effect and effect.kind == "option" and level <= (effect.most or 0)):
        return None
    without = _flipped(board, terms, factor.name, counts=True) or {}
    return without | {"effects": [*without["effects"], f"{factor.name} {level}"]}


def _forecast(terms: Terms, shown: RollTerms, readings: Sequence[Reading]) -> Iterator[Forecast]:
    """`readings` are without bonus dice, and in rising order of the card that counts."""
    bounds = dice.bounds(terms.bonus_dice)
    cover = sum(each.add for each in terms.counted if each.on_armour)
    for rank, reading in enumerate(readings):
        card, total = reading.card or "", reading.total
        if total is None or bounds is None:
            yield Forecast(card, reading.natural, total, None, reading.outcome, rank)
            continue
        least, most = total + bounds[0], total + bounds[1]
        hardest = easiest = shown.target
        if known := shown.armour:
            hardest = most + 1 if known.hits is None else known.hits + cover
            easiest = least if known.misses is None else known.misses + 1 + cover
        outcomes = {_outcome(terms, reading, *each) for each in {(hardest, least), (easiest, most)}}
        sure = outcomes.pop() if len(outcomes) == 1 else None
        yield Forecast(card, reading.natural, least, most, sure, rank)


def _outcome(terms: Terms, reading: Reading, target: int | None, total: int) -> Outcome | None:
    terms = terms if target == terms.target else replace(terms, target=target)
    reading = reading if total == reading.total else replace(reading, total=total)
    return pipeline.verdict_of(terms, reading).outcome
