"""What surrounds the order: its heading, a joker's choice, and the boxes to type in."""

from collections.abc import Iterator
from typing import ClassVar

from nodice import monsters, terms
from nodice.messages import Text, _, pgettext
from nodice.rules.frozen import frozen
from nodice.rules.games.game import Game
from nodice.rules.games.registry import GAMES
from nodice.rules.roster.giving import ClaimOffer
from nodice.rules.views.initiative import Entry
from nodice.table.views import GmView
from nodice.web.controls import Button, Opener
from nodice.web.fight import names
from nodice.web.fight.row import is_hidden
from nodice.web.fight.rows import offered
from nodice.web.parts import Part
from nodice.web.roster import numbers
from nodice.web.scene import Scene
from nodice.web.trial.link import trial_links

_SUGGESTIONS = 8


@frozen
class Panel(Part):
    template: ClassVar[str] = "fight/panel.html"
    has_order: bool
    has_party: bool


@frozen
class Heading(Part):
    template: ClassVar[str] = "fight/heading.html"
    round: int
    gathering: bool
    passes: bool
    starts: bool
    player: bool


@frozen
class PlacePicker(Part):
    """A joker's holder picks a place. `others` are id, name and whether they are hidden."""

    template: ClassVar[str] = "fight/choice.html"
    id: str
    name: str
    hidden: bool
    others: tuple[tuple[str, str, bool], ...]
    standing: Text | None
    urgent: bool


@frozen
class ClaimQuestion(Part):
    """The GM is asked about a combatant whose name a player has taken."""

    template: ClassVar[str] = "fight/claim.html"
    id: str
    name: str


@frozen
class ByHand(Part):
    """The box for damage, healing or a condition."""

    template: ClassVar[str] = "fight/by_hand.html"
    game_name: str
    gm: bool
    timed: bool
    own_conditions: tuple[str, ...]

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def properties(self) -> dict[str, Text]:
        return terms.PROPERTY_NAMES if "resistances" in self.game.numbers else {}

    @property
    def has_levels(self) -> bool:
        return any(
            each.level for each in self.game.effects.all.values() if each.kind == "condition"
        )


@frozen
class RestForm(Part):
    template: ClassVar[str] = "fight/rest.html"
    seat: str


@frozen
class Muster(Part):
    """The GM's box for new combatants, and the buttons for the fight as a whole."""

    template: ClassVar[str] = "fight/muster.html"
    example: Text
    idle: bool
    party_missing: bool
    buttons: tuple[Part, ...]


@frozen
class Suggestion(Part):
    template: ClassVar[str] = "fight/suggestion.html"
    name: str
    numbers: tuple[numbers.Number, ...]
    built_in: bool


def heading(scene: Scene) -> Heading:
    fight = scene.view.initiative
    return Heading(
        round=fight.round,
        gathering=fight.gathering,
        passes="next_turn" in scene.offers,
        starts=fight.gathering and "deal_initiative" in scene.offers,
        player=not scene.gm and not scene.watching,
    )


def choices(scene: Scene) -> list[PlacePicker]:
    """A joker with a bonus acts when it likes, and so need not choose."""
    order = scene.view.initiative.order
    may = offered(scene, "place")
    holders = [each for each in order if each.choosing and each.id in may] if may else []
    return [
        PlacePicker(
            id=holder.id,
            name=names.title(holder),
            hidden=is_hidden(holder),
            others=tuple(
                [(e.id, names.title(e), is_hidden(e)) for e in order if e.dealt and e is not holder]
            ),
            standing=_standing(holder, order) if holder.chosen else None,
            urgent=not (holder.bonus or holder.chosen) and holder.seat in (scene.seat, None),
        )
        for holder in holders
    ]


def _standing(holder: Entry, order: tuple[Entry, ...]) -> Text:
    if holder is next(each for each in order if each is holder or not is_hidden(each)):
        return _("{name} goes first.", name=names.title(holder))
    after = (each for each in order[order.index(holder) + 1 :] if not is_hidden(each))
    if following := next(after, None):
        return _(
            "{name} goes before {other}.", name=names.title(holder), other=names.title(following)
        )
    return _("{name} goes last.", name=names.title(holder))


def by_hand(scene: Scene) -> ByHand:
    view = scene.view
    own = tuple([each.name for each in view.creatures.effects if each.kind == "condition"])
    return ByHand(view.game, scene.gm, timed=view.initiative.round > 0, own_conditions=own)


def claims(scene: Scene) -> dict[str, Part]:
    offer = scene.offers.get("answer_claim")
    asked = offer.claims if isinstance(offer, ClaimOffer) else ()
    return {
        f"claim {each.seat}": ClaimQuestion(each.combatant, scene.names[each.seat])
        for each in asked
    }


def muster(scene: Scene) -> Muster:
    fight = scene.view.initiative
    if GAMES[scene.view.game].monsters:
        example: Text = pgettext("the name of a built-in monster, which is English", "Goblin x4")
    elif "toughness" in GAMES[scene.view.game].numbers and "speed" not in fight.needs:
        example = _("Bandit x4 toughness 5")
    else:
        example = _("Orc x9 5.75") if "speed" in fight.needs else _("Bandit x4")
    idle = not fight.round and not fight.gathering
    return Muster(
        example=example,
        idle=idle,
        party_missing="add_party" in scene.offers,
        buttons=(
            Opener(_("Roster"), "roster", "secret"),
            *_buttons(scene, idle),
            *trial_links(scene),
        ),
    )


def _buttons(scene: Scene, idle: bool) -> Iterator[Button]:
    view = scene.view
    possible = {"end_combat": _("End fight")}
    if view.initiative.round:
        possible["deal_initiative"] = _("Deal again")
    possible |= {"remove_foes": _("Clear foes"), "add_party": _("Add the party")}
    yield from (Button.of(words, type) for type, words in possible.items() if type in scene.offers)
    party = view.creatures.party
    if not idle or not any(each.max_hp or each.damage_taken or each.wound_count for each in party):
        return
    if GAMES[view.game].rests:
        yield Button.of(_("Short rest"), "rest", {"kind": "short"})
        yield Button.of(_("Long rest"), "rest", {"kind": "long"})
    else:
        yield Button.of(_("Heal everyone"), "rest", {"kind": "long"})


def suggestions(view: GmView, typed: str) -> dict[str, Part]:
    """The roster's own characters go before the built-in monsters, as they do when added."""
    begun = typed.casefold()
    own = [e for e in view.roster if not e.seat and f" {begun}" in f" {e.name.casefold()}"]
    built_in = monsters.search(typed, _SUGGESTIONS) if GAMES[view.game].monsters else []
    found: dict[str, Part] = {}
    for each in [*own[:_SUGGESTIONS], *built_in]:
        known = tuple(numbers.known(each, ("hp", "ac", "dr")))
        found.setdefault(each.name.casefold(), Suggestion(each.name, known, each in built_in))
    return found
