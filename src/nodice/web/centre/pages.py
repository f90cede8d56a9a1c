"""The centre, as the pages know it.

A system that has cards for the d20 fills the regions `SPREAD` and `HAND` with a `button[data-card]`
for each. They are picked in the browser, from what `State` says of them.
"""

from collections.abc import Iterator
from dataclasses import field
from typing import ClassVar

from nodice.messages import _
from nodice.rules.base import GM, CardOffer
from nodice.rules.frozen import frozen
from nodice.rules.views.choices import ActionBody
from nodice.table.views import GmView
from nodice.web.centre import answering, calls, damage, rolls, terms, waiting
from nodice.web.centre.acting import Acting
from nodice.web.centre.controls import Field, Fields, Lines, Option, Row, change, json
from nodice.web.centre.decision import Decision, decide, key_of
from nodice.web.centre.draft import Draft, key
from nodice.web.centre.screen import Screen
from nodice.web.controls import Opener
from nodice.web.parts import Part
from nodice.web.real_pack.deck import rolls_from_a_real_pack
from nodice.web.scene import PLAY, SIDE, Feature, Filling, Regions, Scene, by_region, dialog

SPREAD, HAND, WAITING, TOOLS = "spread", "hand", "waiting", "centre-tools"
PACK = "pack"
"""In place of the other two, the whole of a real pack."""
_SHEETS = {"choices": _("What to do"), "targets": _("At whom"), "locations": _("Hit location")}


@frozen
class Centre(Part):
    """`aside` is beside a system of checks that has the felt to itself."""

    template: ClassVar[str] = "centre/centre.html"
    gm: bool = False
    cards: bool = False
    veil: bool = False
    aside: bool = False
    foe: bool = False
    """The GM decides for themselves, so that it is behind the screen."""
    style: str = ""


@frozen
class State(Part):
    """All that `centre/pick.js` and `centre/draft.js` need, as JSON."""

    template: ClassVar[str] = "centre/state.html"
    state: str


@frozen
class Buttons(Part):
    template: ClassVar[str] = "centre/buttons.html"
    options: tuple[Option, ...]
    play: bool


@frozen
class Pick:
    """The roll that cards are picked for, and how the GM's pick is suggested."""

    action: ActionBody
    bare: bool
    suggests: bool
    alike: bool


# A bare roll needs no preview, and so nothing is sent again for each new card.
_ONE_CARD = {"rolls": [{"picks": 1, "fails": False, "cards": {}}], "blind": 0, "suggested": []}
_BARE = State(json(_ONE_CARD))


def _regions(scene: Scene) -> Regions:
    fillings, pick = scene.once(_steady, scene.steady)
    return [*fillings, _cards(scene, pick)] if pick else fillings


def _steady(scene: Scene) -> tuple[Regions, Pick | None]:
    """All but what each card would give, so it holds while only the cards change."""
    view, draft = scene.view, scene.draft
    busy = view.prompts or view.creatures.blows or draft.choice or _SHEETS.keys() & scene.opened
    if busy or not (footing := scene.questions and scene.questions.footing()):
        return _filled(scene)
    around = draft, view.rolls, view.uses, view.checks, bool(view.initiative.round)
    return scene.once(_between_turns, Bystander(footing, around, scene))


@frozen
class Bystander:
    """A player between turns, with nothing chosen. Most actions leave their centre as it is."""

    footing: object
    around: object
    scene: Scene = field(compare=False)


def _between_turns(player: Bystander) -> tuple[Regions, Pick | None]:
    return _filled(player.scene)


def _filled(scene: Scene) -> tuple[Regions, Pick | None]:
    found = list(_centre(scene))
    pick = next((each for each in found if isinstance(each, Pick)), None)
    return by_region(each for each in found if not isinstance(each, Pick)).items(), pick


def _centre(scene: Scene) -> Iterator[Filling | Pick]:
    view = scene.view
    if scene.watching or not scene.questions:
        yield PLAY, Centre(cards=view.rolls.style is None)
        yield WAITING, waiting.for_others(view)
        return
    decision = decide(view, scene.questions, scene.draft)
    cards = decision.turn.plain[0].cards
    rolling = cards or "dice" in view.uses
    if not (rolling or decision.prompt or decision.others):
        return
    screen = Screen(draft=decision.draft, parts={})
    if rolling or decision.prompt:
        screen = _screen(decision)
    aside = bool(view.checks) and not (cards or decision.prompt or decision.others)
    centre = Centre(
        gm=scene.gm,
        cards=cards,
        veil=rolling and decision.seat == GM and bool(screen.card_roll or not decision.prompt),
        aside=aside,
        foe=decision.seat == GM,
        style=_style(decision) + (" aiming" if screen.aiming else ""),
    )
    yield SIDE if aside else PLAY, centre
    yield "state", State(json(_state(decision, screen)))
    if (roll := screen.card_roll) and roll.each:
        gm, alike = decision.seat == GM, bool(decision.prompt) or "count" in roll.action
        yield Pick(roll.action, terms.is_bare(roll), gm and not rolls_from_a_real_pack(view), alike)
    yield "decision", {**screen.parts, **_below(screen)}
    yield "buttons", Buttons(tuple(_buttons(screen)), play=screen.card_roll is not None)
    yield "notes", screen.notes
    yield WAITING, {**waiting.to_take_up(decision), **waiting.for_others(view)}
    for name, title in _SHEETS.items():
        yield dialog(name, title, secret=decision.seat == GM)
        if name in scene.opened and name in screen.sheets:
            yield name, screen.sheets[name]()
    if rolling and scene.gm:
        yield from _calling(scene)


def _screen(decision: Decision) -> Screen:
    if prompt := decision.prompt:
        return (damage.screen if prompt.kind == "damage" else answering.screen)(decision, prompt)
    return Acting(decision).screen()


def _style(decision: Decision) -> str:
    """Whether the decision is what the table waits for, or can stand back."""
    if decision.prompt or decision.on_turn:
        return "due"
    return "later" if decision.view.initiative.round else ""


def _below(screen: Screen) -> dict[str, Part]:
    refusal = screen.card_roll and screen.card_roll.refusal
    fields = rolls.shown(screen.fields, screen.draft)
    modes = (each for box in fields if box.name == "mode" for each in _toggles(box, screen.draft))
    return {
        "modes": Row(_("Mode"), tuple(modes), "reasons"),
        "fields": Fields(tuple(each for each in fields if each.name != "mode")),
        "problem": Lines(((refusal.message, ""),) if refusal else (), "problem"),
        **({"last": screen.last} if screen.last else {}),
    }


def _toggles(box: Field, draft: Draft) -> Iterator[Option]:
    for value, name in box.options:
        on = draft.typed.get(box.name) == value
        said = change(typed=draft.typed | {box.name: "" if on else value})
        yield Option(value, name, draft=said, pressed=on)


def _buttons(screen: Screen) -> Iterator[Option]:
    adjusting = screen.draft.adjusting
    if screen.adjustable or not all(each.always for each in screen.fields):
        said = change(adjusting=not adjusting)
        yield Option("adjust", _("Adjust"), draft=said, pressed=adjusting, style="outline adjust")
    yield from screen.buttons


def _state(decision: Decision, screen: Screen) -> ActionBody:
    roll, gm = screen.card_roll, decision.seat == GM
    named = rolls_from_a_real_pack(decision.view)
    state: ActionBody = {
        "draft": screen.draft.said(),
        "lapsed": decision.lapsed,
        "after": decision.after,
        "pile": (PACK if named else HAND if gm else SPREAD) if roll else None,
        "toward": {} if named else _toward(decision),
        "named": named,
    }
    # Cards that were picked on other terms than these are put back.
    shown: list[object] = [screen.draft.about, [each.act for each in screen.buttons]]
    if roll and roll.each:
        state |= {
            "action": roll.action,
            "choice": screen.choice,
            "title": str(screen.title),
            "atOnce": gm and not named and screen.complete and len(roll.each) == 1,
        }
        numbers = [(each.mode, each.modifier, each.bonus_dice) for each in roll.each]
        shown += [roll.action, state["title"], numbers]
    return state | {"terms": key(*shown)}


def _cards(scene: Scene, pick: Pick) -> Filling:
    offer = scene.offers.get(pick.action["type"])
    if pick.bare and isinstance(offer, CardOffer) and offer.cards:
        return "state", {"cards": _BARE}
    if not scene.preview:
        return "state", {}
    preview = scene.preview(pick.action)
    suggested = list(terms.suggested(preview, alike=pick.alike)) if pick.suggests else []
    state = {"rolls": terms.outlook(preview), "blind": preview.blind, "suggested": suggested}
    return "state", {"cards": State(json(state))}


def _toward(decision: Decision) -> dict[str, ActionBody]:
    """For the GM, the change to the draft that a tap on a card of either pile means."""
    view = decision.view
    if view.seat != GM:
        return {}
    if decision.seat != GM:
        return {HAND: decision.turning_to(decision.own, who="", despite=())}
    for prompt in decision.others:
        if prompt.seat != GM and prompt.choices[0].cards:
            return {SPREAD: decision.turning_to(key_of(prompt))}
    on_turn = [
        each.id
        for each in view.initiative.order
        if each.seat and each.id == view.initiative.current
    ]
    players = [*on_turn, *(each.id for each in view.seats if not each.away)]
    return (
        {SPREAD: decision.turning_to(decision.own, who=players[0], despite=())} if players else {}
    )


def _calling(scene: Scene) -> Regions:
    view = scene.view
    if "call_roll" in scene.offers or "call_dice" in scene.offers:
        yield TOOLS, {"call": Opener(_("Call for a roll"), "call", "outline")}
    yield dialog("call", _("Call for a roll"))
    if "call" in scene.opened and isinstance(view, GmView):
        yield "call", calls.form(view)


PAGES = Feature(regions=_regions, scripts=("centre/pick.js",), styles=("centre/centre.css",))
