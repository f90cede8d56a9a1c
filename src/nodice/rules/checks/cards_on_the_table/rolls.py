"""A player's roll from the table, and the GM's from the hand."""

from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from annotated_types import Interval, MaxLen

from nodice.cards.chance import Chance
from nodice.character import SpellLevel
from nodice.errors import Illegal
from nodice.limits import MAX_GROUP, Id, Label, Modifier, Name
from nodice.messages import _
from nodice.rules.base import GM, Actor, CardOffer, Events, Objection
from nodice.rules.caching import cached
from nodice.rules.checks.cards_on_the_table import rewards, spending
from nodice.rules.checks.cards_on_the_table.dealer import Dealer
from nodice.rules.checks.cards_on_the_table.events import DeathSavesTallied, DrewBlind
from nodice.rules.checks.cards_on_the_table.real_pack import dealer_of
from nodice.rules.checks.cards_on_the_table.state import Opposition, State
from nodice.rules.checks.cards_on_the_table.values import CARDS_NEEDED, GAME, Kind
from nodice.rules.combat import members, owed
from nodice.rules.frozen import frozen, replace
from nodice.rules.games import death_saves
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, Board, BoardAction
from nodice.rules.model.effects import Mode, Words
from nodice.rules.model.rolls import Request
from nodice.rules.model.terms import Terms
from nodice.rules.rolls import calls, pipeline
from nodice.rules.rolls.actions import RollAction, Routine, in_turn, shared_fields
from nodice.rules.rolls.events import Group
from nodice.rules.rolls.preparing import prepare_all
from nodice.rules.rolls.roll import FAILED, Roll, tell

Picks: TypeAlias = Annotated[tuple[Id, ...], MaxLen(2 * MAX_GROUP)]


@frozen
class PickOffer(CardOffer):
    picks: dict[Mode, int]
    """How many of the cards to name, in each mode."""


@cached
def _table_offer(state: State, action: str) -> PickOffer:
    dealer = dealer_of(state)
    picks = {mode: spending.table_picks(dealer, mode) for mode in CARDS_NEEDED}
    return PickOffer(type=action, cards=dealer.may_pick(gm=False), picks=picks)


def hand_offer(action: str, state: State) -> PickOffer:
    dealer = dealer_of(state)
    picks = {mode: dealer.gm_picks(needed) for mode, needed in CARDS_NEEDED.items()}
    return PickOffer(type=action, cards=dealer.may_pick(gm=True), picks=picks)


def check_kind(state: State, kind: str | None) -> None:
    if kind == "initiative" and not state.settings.initiative_cards:
        raise Illegal("no_initiative_cards", _("At this table, initiative takes no card."), "kind")


@frozen(kw_only=True)
class WithCards(RollAction):
    """What every roll with cards can be given."""

    cards: Picks
    """One card, or two with advantage or disadvantage. A preview says how many."""
    mode: Mode | None = None
    """One more source of advantage or disadvantage, beside the call and the effects. Opposite ones
    cancel."""
    kind: Kind | None = None
    """By default, that of the shortcut or the call, or else `check`."""
    modifier: Modifier | None = None
    """Replaces the sheet's modifier and its bonus dice. Effects still add to it."""
    add: Modifier = 0
    """A number on top of the sheet's modifier."""
    target: Modifier | None = None
    label: Label = ""
    combatant: Id | None = None
    """Whose roll it is, which is as hidden as they are. By default, an initiative card is for the
    seat's first combatant that lacks one. An attack or a shortcut is for the seat's creature whose
    turn it is, or else for the player's character."""
    against: Id | None = None
    """Makes it an attack on this creature's AC. A hit leaves damage waiting for `roll_damage`."""
    shortcut: Name | None = None
    """The name of one of the roller's, which gives the kind, label, modifier and damage."""
    bonus_dice: Label | None = None
    """Such as `1d4`. They are rolled, and added to a number card."""
    owed: Literal["save", "concentration", "death_save"] | None = None
    """Makes this save, with the DC and the bonus that are due."""
    effects: Words = ()
    """The names of options or traits to put in. `ignore` names effects to leave out."""
    ignore: Words = ()
    slot: SpellLevel | None = None
    anyway: bool = False

    def request(self, **more: Any) -> Request:
        fields = shared_fields(self) | more
        return Request(own_modifier=fields.pop("modifier"), modifier=self.add, game=GAME, **fields)


@frozen
class Play(WithCards):
    """Makes a roll with cards from the table.

    It answers the GM's call, unless it is of another `kind`, and the call fills in what is left
    out. With no call, `kind`, `label` or `target`, it makes the first save that the player owes.
    With a real pack, any card that is not scored or resting can be named. With `seen`, it is too
    late once the session has ended, the save has been made, or a call of its `kind` has been made,
    replaced or closed.
    """

    type: ClassVar[str] = "play"
    by = "player"

    @classmethod
    def offer(cls, state: Board[State], actor: Actor) -> PickOffer:
        return _table_offer(state.checks, cls.type)

    def about(self, state: Board[State], actor: Actor) -> tuple[str, ...]:
        called = () if self.owed else calls.topics(actor.seat, self.kind)
        reason = self.owed or (self.kind if self.kind == "death_save" else "")
        debts = (
            owed.topics(state, actor.seat, reason, self.combatant or actor.seat) if reason else ()
        )
        return ("session", *called, *debts)

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        """A roll that says nothing of itself is the one called for, or else a save that is owed."""
        request = self.request(answers=True)
        said = self.kind or self.owed or self.against or self.shortcut or self.label
        if not (said or board.rolls.call_on(actor.seat)) and self.target is None:
            saves = (each.owed for each in owed.due(board, actor.seat) if each.owed.ability)
            request = replace(request, owed=next((each.reason for each in saves), None))
        return [request]

    def apply(
        self, state: Board[State], actor: Actor, chance: Chance
    ) -> tuple[Board[State], Events]:
        (terms,) = prepare_all(state, actor, self.requests(state, actor))
        check_kind(state.checks, terms.kind)
        if terms.fails:
            return pipeline.conclude(state, terms, FAILED, chance)
        checks = state.checks
        dealer = dealer_of(checks, chance)
        played = spending.from_table(dealer, self.cards, terms)
        opposed: Events = ()
        if terms.call and checks.opposition and checks.opposition.call == terms.call.number:
            terms, opposed = _turned_up(state, dealer, checks.opposition, terms)
            checks = replace(checks, opposition=None)
        dealer.put_away(played.cards, played.card)
        board = replace(state, checks=replace(checks, piles=dealer.finish()))
        board, roll, following = pipeline.resolve(board, pipeline.judge(terms, played), chance)
        earned: Events = ()
        if played.face:
            player, event = actor.names.get(actor.seat, ""), played.event(roll)
            tally, earned = rewards.earn(checks.rewards, event, player, checks.settings)
            board = replace(board, checks=replace(board.checks, rewards=tally))
        return board, (*opposed, *tell(roll), *following, *earned)


def _turned_up(
    board: Board[State], dealer: Dealer, side: Opposition, terms: Terms
) -> tuple[Terms, Events]:
    """The GM's cards in a contest. A foe who has since been hidden or removed rolls in secret."""
    assert terms.call
    foe = targets.lookup(board, side.combatant)
    secret = side.secret or (side.combatant is not None and (foe is None or foe.hidden))
    own = Terms(
        request=Request(),
        seat=GM,
        game=GAME,
        label=side.label,
        name=foe.name if foe else None,
        mode=side.mode,
        modifier=side.modifier,
        bonus_dice=side.bonus_dice,
    )
    own = replace(own, audience=GM) if secret else own
    committed, dealer.committed = dealer.committed, ()
    dealer.discard_played(committed, secret=secret)
    roll = pipeline.judge(own, replace(spending.read(dealer, committed, own), opposed=True))
    call = replace(terms.call, rival=calls.side(GM, roll, terms.call))
    return replace(terms, call=call, withheld=("target",) if secret else ()), tell(roll)


@frozen
class GmPlay(WithCards):
    """Makes a roll with cards from the GM's hand, or with any number cards of a real pack.

    It makes several for a `count`, for `combatants` or for `shortcuts`, each with the next cards.
    If the hand has too few, name them all: the last rolls are drawn blind. With `seen`, it is too
    late once its `combatant` has left.
    """

    type: ClassVar[str] = "gm_play"
    secret: bool = False
    count: Annotated[int, Interval(ge=1, le=MAX_GROUP)] = 1
    combatants: Annotated[tuple[Id, ...], MaxLen(MAX_GROUP)] = ()
    shortcuts: Routine = ()

    @classmethod
    def offer(cls, state: Board[State], actor: Actor) -> PickOffer:
        return hand_offer(cls.type, state.checks)

    def about(self, state: Board[State], actor: Actor) -> tuple[str, ...]:
        rollers = self.combatants or (self.combatant,)
        return ("session", *(owed.topics(state, GM, self.owed, *rollers) if self.owed else ()))

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        if len(set(self.combatants)) < len(self.combatants):
            raise Illegal("same_creature_twice", _("Name each creature once."), "combatants")
        rollers = self.combatants or (self.combatant,) * (1 if self.owed else self.count)
        each = [self.request(combatant=roller) for roller in rollers]
        return [one for request in each for one in in_turn(request, self.shortcuts)]

    def apply(
        self, state: Board[State], actor: Actor, chance: Chance
    ) -> tuple[Board[State], Events]:
        wanted = prepare_all(state, actor, self.requests(state, actor))
        check_kind(state.checks, self.kind)
        if self.count > 1 and not self.combatants:  # they go under the name of their group
            wanted = [replace(e, name=e.roller.stats.name) if e.roller else e for e in wanted]
        dealer = dealer_of(state.checks, chance)
        rolled = [each for each in wanted if not each.fails]
        played = iter(spending.from_hand(dealer, self.cards, rolled) if rolled else ())
        board = replace(state, checks=replace(state.checks, piles=dealer.finish()))
        made = [(FAILED, ()) if each.fails else next(played) for each in wanted]
        rolls = [pipeline.judge(terms, each[0]) for terms, each in zip(wanted, made, strict=True)]
        if not self.shortcuts:
            rolls = _with_counts(rolls)
        events: Events = ()
        for judged, (_reading, blind) in zip(rolls, made, strict=True):
            board, roll, following = pipeline.resolve(board, judged, chance)
            events += (*([DrewBlind(cards=blind)] if blind else ()), *tell(roll), *following)
        return board, events


def _with_counts(rolls: list[Roll]) -> list[Roll]:
    """The last roll that each audience hears of tells how all that it has heard of have fared."""
    rolls[-1] = replace(rolls[-1], group=_counted(rolls))
    known = [each for each in rolls if each.terms.audience != GM]
    last = known[-1] if known else None
    return [replace(e, open_group=_counted(known)) if e is last else e for e in rolls]


def _counted(rolls: list[Roll]) -> Group | None:
    """How several have fared, unless there was no target to judge them by."""
    if len(rolls) < 2 or any(each.verdict.outcome is None for each in rolls):
        return None
    return Group(rolled=len(rolls), succeeded=sum(each.verdict.succeeded for each in rolls))


@frozen
class ClearDeathSaves(BoardAction[State]):
    """Clears the player's death saves, for a table that keeps no hit points. It heals nothing."""

    type: ClassVar[str] = "clear_death_saves"
    by = "player"

    @classmethod
    def objection(cls, state: Board[State], actor: Actor) -> Objection:
        own = state.creatures.by_player.get(actor.seat)
        if own and any(death_saves.tally_of(own.members[0])):
            return None
        return "not_dying", _("There are no death saves to clear.")

    def apply(
        self, state: Board[State], actor: Actor, chance: Chance
    ) -> tuple[Board[State], Events]:
        own = targets.members_of(state.creatures.by_player[actor.seat])
        name = targets.name_in_a_fight(state, own[0], actor.seat) or ""
        cleared = DeathSavesTallied(
            player=actor.seat, name=name, successes=0, failures=0, result="cleared"
        )
        return members.change(state, own, lambda each: death_saves.cleared(each.member))[0], (
            cleared,
        )
