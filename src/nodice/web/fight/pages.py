"""A fight, as the pages know it."""

from typing import ClassVar

from nodice.cards import Card
from nodice.messages import Text, _, listed
from nodice.rules.frozen import frozen
from nodice.rules.initiative.events import CombatEnded
from nodice.rules.model.initiative import Settings, own_ranks
from nodice.table import Logged
from nodice.table.views import GmView
from nodice.web import news
from nodice.web.controls import Plain
from nodice.web.fight import effects, hands, names, panel, rows, tools
from nodice.web.fight.row import is_hidden
from nodice.web.parts import Part
from nodice.web.scene import (
    DEALT,
    FIGHT,
    FIRST,
    OWN,
    PROMPT,
    Feature,
    Regions,
    Result,
    Scene,
    dialog,
    steady,
)


@frozen
class TurnNotice(Part):
    template: ClassVar[str] = "fight/prompt.html"
    joker: bool
    my_turn: bool
    up_next: bool
    passes: bool


@frozen
class TurnResult(Part):
    template: ClassVar[str] = "fight/turn.html"
    round: int
    name: str | None = None
    card: Card | None = None
    news: Part | None = None


@frozen
class Rules(Part):
    template: ClassVar[str] = "fight/rules.html"
    settings: Settings
    by_cards: bool

    @property
    def own_deck(self) -> Text | None:
        ranks = own_ranks(self.settings.deck, " = ")
        return listed(ranks, "comma") if ranks else None


@steady
def _regions(scene: Scene) -> Regions:
    view = scene.view
    if own := rows.own(scene):
        yield OWN, own
    if "fight" not in view.uses:
        return
    order, party = view.initiative.order, rows.party(scene)
    if scene.watching and not (order or party):
        return
    yield PROMPT, _prompt(scene)
    yield from hands.regions(scene)
    yield FIGHT, panel.Panel(has_order=bool(order), has_party=bool(party))
    yield "fight-head", panel.heading(scene)
    yield from rows.order(scene)
    yield "party", party
    if not scene.watching:
        yield from _controls(scene, anyone=bool(order or party))


def _controls(scene: Scene, *, anyone: bool) -> Regions:
    view = scene.view
    for choice in panel.choices(scene):
        yield FIRST if choice.urgent else "fight-head", {choice.id: choice}
    yield "fight-head", panel.claims(scene)
    if _resting_without_hit_dice(scene):
        yield DEALT, panel.RestForm(scene.seat)
    if anyone:
        yield "fight-foot", panel.by_hand(scene)
    if isinstance(view, GmView):
        yield "fight-foot", panel.muster(scene)
        if typed := scene.opened.get("suggestions"):
            yield "suggestions", panel.suggestions(view, typed)
        yield from effects.regions(scene)
    elif "join_fight" in scene.offers:
        yield "fight-foot", tools.pace(scene, None)
    elif own := tools.lacking_speed(scene):
        yield "fight-foot", tools.pace(scene, own)
    yield dialog("combatant", _("Combatant"), secret=scene.gm, script="fight/corrections.js")
    if id := scene.opened.get("combatant"):
        yield "combatant", tools.of(scene, id)


def _resting_without_hit_dice(scene: Scene) -> bool:
    """Hit Dice are spent in the centre, where they are counted."""
    own = (each for each in scene.view.prompts if each.seat == scene.seat)
    return any(each.kind == "rest" and len(each.choices) == 1 for each in own)


def _prompt(scene: Scene) -> Part:
    fight = scene.view.initiative
    own = rows.run_by(scene)
    choosing = (each for each in own.values() if each.choosing and not each.chosen)
    return TurnNotice(
        joker=any(not (each.bonus and fight.current in own) for each in choosing),
        my_turn=fight.current in own,
        up_next=fight.next in own,
        passes="next_turn" in scene.offers,
    )


def _idle(scene: Scene) -> Result | None:
    fight = scene.view.initiative
    current = next((entry for entry in fight.order if entry.id == fight.current), None)
    if current:
        # As in its row: a card that stands for a total would show another number.
        card = current.best if current.total is None else None
        turn = TurnResult(fight.round, names.title(current), card, news.of(scene.on_stage))
        return Result(turn, secret=is_hidden(current))
    if fight.gathering and fight.settings.names_cards:
        return Result(Plain(_("Initiative!"), _("Everyone draws, and names their card.")), "idle")
    if fight.round:
        return Result(TurnResult(fight.round))
    if fight.gathering:
        words = _("Everyone picks a card for their place in the fight.")
        return Result(Plain(_("Initiative!"), words), "idle")
    return None


def _over(scene: Scene, logged: Logged) -> Result:
    return Result(Plain(_("The fight is over"), logged.words.text), "idle")


def rules(settings: Settings, *, by_cards: bool) -> Part:
    return Rules(settings, by_cards)


PAGES = Feature(
    regions=_regions,
    idle=_idle,
    results={CombatEnded: _over},
    scripts=("fight/order.js", "fight/by-hand.js"),
    gm_scripts=("fight/muster.js", "fight/space-bar.js"),
    styles=("fight/order.css", "fight/controls.css"),
)
