"""What else the table waits for, a line each, with a way to take it up."""

from collections.abc import Iterator
from typing import ClassVar

from nodice.messages import Text, _, listed
from nodice.rules.base import GM
from nodice.rules.combat.sentences import few
from nodice.rules.frozen import frozen
from nodice.rules.views.prompts import Prompt
from nodice.table import TableView
from nodice.web.centre import answering, damage, words
from nodice.web.centre.controls import Option, json
from nodice.web.centre.decision import Decision, key_of
from nodice.web.centre.listing import key_of as key_of_choice
from nodice.web.parts import Part


@frozen
class Waiting(Part):
    template: ClassVar[str] = "centre/waiting.html"
    words: Text
    options: tuple[Option, ...] = ()
    secret: bool = False


def for_others(view: TableView) -> dict[str, Part]:
    """What this seat can only wait for."""
    if view.seat == GM:
        return {}
    theirs = (
        each for each in view.rolls.threats if each.seat != view.seat and not each.failed_save
    )
    parts: dict[str, Part] = {
        each.creature: Waiting(_("Waiting for {name} to defend.", name=each.name))
        for each in theirs
    }
    called = [
        each.name for each in view.seats if each.id in view.rolls.called and each.id != view.seat
    ]
    if called:
        parts["calls"] = Waiting(_("Waiting for {players}", players=listed(called)))
    return parts


def to_take_up(decision: Decision) -> dict[str, Part]:
    gm = decision.view.seat == GM
    parts: dict[str, Part] = {
        key_of(each): Waiting(
            _words(decision, each),
            tuple(_options(decision, each)),
            secret=gm and (each.seat == GM or each.kind == "damage"),
        )
        for each in decision.others
        if not _is_in_the_centre(decision, each)
    }
    if gm and len(decision.view.rolls.called) > 1:
        off = Option(
            "off", _("Call off for all"), act=json(_calling_off(decision)), style="outline"
        )
        parts["calls"] = Waiting("", (off,))
    return parts


def _is_in_the_centre(decision: Decision, prompt: Prompt) -> bool:
    """Hits that are rolled together are listed one by one only for whoever wants to adjust them."""
    if prompt.kind != "damage" or not (blows := damage.blows_of(decision, prompt)):
        return False
    together = [each for each in decision.view.prompts if each.kind == "damage" and each != prompt]
    shared = any(blows[0] in damage.blows_of(decision, each) for each in together)
    shared = shared and prompt not in decision.view.prompts
    return shared and not (
        decision.prompt and decision.prompt.kind == "damage" and decision.draft.adjusting
    )


def _player(decision: Decision, seat: str) -> str:
    return next((each.name for each in decision.view.seats if each.id == seat), "")


def _words(decision: Decision, prompt: Prompt) -> Text:
    if prompt.kind != "damage":
        name = few(prompt.names) if prompt.names else _player(decision, prompt.seat)
        return _("{name}: {roll}", name=name, roll=answering.subject(prompt))
    stages = {"saves": _("Waiting for saves"), "confirm": _("The GM confirms it")}
    return words.dotted(
        damage.title(decision, prompt), stages.get(damage.blows_of(decision, prompt)[-1].stage)
    )


def _options(decision: Decision, prompt: Prompt) -> Iterator[Option]:
    if prompt.kind == "legendary":
        for each in prompt.choices:
            said = decision.turning_to(
                decision.own, who=prompt.creatures[0], choice=key_of_choice(each)
            )
            yield Option(each.name, words.choice_name(each), words.left(each), draft=json(said))
        return
    name: Text = _("Damage…") if prompt.kind == "damage" else _("Answer")
    if prompt.seat != decision.view.seat:
        name = _("Roll for {name}", name=_player(decision, prompt.seat))
    if prompt.choices[0].kind == "decline" and prompt.kind == "damage":
        yield Option("dismiss", _("Dismiss"), act=json(prompt.choices[0].action), style="outline")
    else:
        yield Option("up", name, draft=json(decision.turning_to(key_of(prompt))), style="outline")
    if prompt.kind == "call" and decision.view.seat == GM:
        label = _(
            "{action}: {subject}", action=_("Call off"), subject=_player(decision, prompt.seat)
        )
        off = _calling_off(decision) | {"player": prompt.seat}
        yield Option("off", _("Call off"), act=json(off), style="outline", label=label)


def _calling_off(decision: Decision) -> dict[str, str]:
    return {"type": "end_dice_call" if decision.view.rolls.style else "cancel_call"}
