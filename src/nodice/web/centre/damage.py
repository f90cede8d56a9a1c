"""Damage that waits: one tap rolls it, and its extras, real dice and armour are at hand."""

from collections.abc import Iterator, Sequence

from nodice import terms
from nodice.errors import Refusal
from nodice.messages import Text, _, listed, ngettext
from nodice.rules import dice
from nodice.rules.base import GM
from nodice.rules.combat.amounts import parts_of
from nodice.rules.combat.sentences import few, working
from nodice.rules.games.registry import GAMES
from nodice.rules.model.damage import Taken
from nodice.rules.views.choices import ActionBody
from nodice.rules.views.creatures import BlowView, GmVictim
from nodice.rules.views.prompts import Extra, Prompt
from nodice.web.centre import rolls, words
from nodice.web.centre.answering import ask
from nodice.web.centre.controls import Field, Lines, Option, Row, change, json
from nodice.web.centre.decision import Decision
from nodice.web.centre.screen import Screen


def title(decision: Decision, prompt: Prompt) -> Text:
    attacks = dict.fromkeys(each.label for each in blows_of(decision, prompt) if each.label)
    what = listed(attacks, "comma") if attacks else _("Damage")
    return (
        _("{attack} → {targets}", attack=what, targets=few(prompt.names)) if prompt.names else what
    )


def blows_of(decision: Decision, prompt: Prompt) -> list[BlowView]:
    """One, or else all the seat's own that are ready."""
    named, waiting = prompt.choices[0].action.get("blow"), decision.view.creatures.blows
    ready = [each for each in waiting if each.seat == prompt.seat and each.stage == "ready"]
    return [each for each in waiting if each.id == named] if named else ready


def screen(decision: Decision, prompt: Prompt) -> Screen:
    draft, blows = decision.draft, blows_of(decision, prompt)
    blow, alone, gm = blows[-1], len(blows) == 1, decision.view.seat == GM
    others = blow.seat != decision.view.seat and bool(blow.rolled)
    heading = ask(decision, title(decision, prompt), _("Confirm damage") if others else "")
    dismiss = Option("dismiss", _("Dismiss"), act=json(prompt.choices[-1].action), style="outline")
    if prompt.choices[0].kind == "decline":
        return Screen(draft=draft, parts={"ask": heading}, buttons=[dismiss])
    fields = list(_fields(decision, blow)) if alone else []
    extras = [each for each in prompt.extras if _is_on(decision, each)]
    action = _action(decision, prompt, fields, extras)
    lines: list[tuple[Text, Text]] = []
    if alone:
        try:
            lines = list(_working(decision.questions.damage(action)))
        except Refusal as refusal:
            lines = [(refusal.message, "")]
    buttons = [_button(decision, blows, action, extras)]
    if draft.adjusting and alone and gm and blow.dice and not blow.rolled:
        buttons.append(Option("hold", _("Roll only"), act=json(action | {"hold": True})))
    if draft.adjusting or not blow.dice or blow.rolled:
        buttons.append(dismiss)
    return Screen(
        draft=draft,
        parts={
            "ask": heading,
            "working": Lines(tuple(lines)),
            "saved": Row(_("Who saved"), tuple(_savers(decision, blow) if gm and alone else ())),
            "extras": Row(_("Extra damage"), tuple(_extras(decision, prompt)), "reasons"),
            "slots": Row(_("Spell slot"), tuple(_slots(decision, extras))),
        },
        fields=fields,
        buttons=buttons,
        adjustable=True,
    )


def _fields(decision: Decision, blow: BlowView) -> Iterator[Field]:
    game, open = GAMES[decision.view.game], bool(blow.rolled) or not blow.dice
    parts = [(each.type, str(each.amount)) for each in blow.rolled or ()]
    parts = parts or [(each.type, each.dice) for each in blow.parts]
    if len(parts) > 1:
        for place, (kind, figure) in enumerate(parts):
            label = terms.damage_type_name(kind) if kind else _("Damage")
            yield Field(f"amount {place}", label, figure, always=open)
    else:
        hint = parts[0][1] if parts else _("7 or 2d6")
        yield Field("amount", _("Damage"), hint, always=open, numeric=False)
    if decision.view.seat == GM and "dr" in game.numbers:
        known = {each.dr or 0 for each in blow.targets if isinstance(each, GmVictim)}
        yield Field("dr", _("DR"), str(*known) if len(known) == 1 else "", always=open)
        yield Field("multiplier", _("Multiplier"), always=open, numeric=False)
    if decision.view.seat == GM and game.locations:
        places = [(key, name) for key, name in game.locations.items() if key != "random"]
        as_hit = game.locations.get(blow.location or "", _("As it hit"))
        yield Field("location", _("Hit location"), options=(("", as_hit), *places), always=open)
    elif blow.dice and not (blow.save or blow.rolled or game.dice.under_level):
        either = ("", _("As it hit")), ("yes", _("With it")), ("no", _("Without it"))
        yield Field("critical", _critical(decision), options=either)


def _critical(decision: Decision) -> Text:
    return _("With a raise") if GAMES[decision.view.game].dice.raises else _("Critical")


def _action(
    decision: Decision, prompt: Prompt, fields: list[Field], extras: list[Extra]
) -> ActionBody:
    draft = decision.draft
    action = rolls.filled(prompt.choices[0], draft, fields)
    if amounts := [action.pop(each.name, None) for each in fields if each.name[:7] == "amount "]:
        action |= {"amounts": list(filter(None, amounts))} if any(amounts) else {}
    if "amount" in action and not action["amount"].isdecimal():
        action["dice"] = action.pop("amount")
    if "critical" in action:
        action["critical"] = action["critical"] == "yes"
    if draft.targets is not None:
        action["half"] = draft.targets
    if prompt.extras:
        action["extras"] = [each.shortcut.name for each in extras]
    return action | ({"slot": slot} if (slot := _slot(decision, extras)) else {})


def _button(
    decision: Decision, blows: list[BlowView], action: ActionBody, extras: list[Extra]
) -> Option:
    blow, view = blows[-1], decision.view
    typed = "amount" in action or "amounts" in action
    name: Text = _("Roll damage") if len(blows) == 1 else _("Damage ×{hits}", hits=len(blows))
    own = action.get("dice", "")
    sums = [*(each.dice for each in blows if own[:1] in "+-"), own.lstrip("+")]
    sums += [str(each.bonus) for each in blows if each.bonus]
    for extra in extras:
        higher = extra.shortcut.levels_higher(action["slot"]) if extra.slots else 0
        sums += [part.dice for part in parts_of(extra.shortcut, higher)]
    critical = _critical(decision) if action.get("critical", blow.critical) else ""
    note = words.dotted(" + ".join(filter(None, sums)).replace("+ -", "− "), critical)
    if typed or (blow.rolled and "dice" not in action) or not (blow.dice or "dice" in action):
        applies = view.seat == GM or view.creatures.switches.players_apply_damage
        name, note = _("Apply") if applies else _("Send to the GM"), ""
    return Option("damage", name, note, act=json(action), style="primary")


def _is_on(decision: Decision, extra: Extra) -> bool:
    said = decision.draft.extras
    return extra.on if said is None else extra.shortcut.name in said


def _extras(decision: Decision, prompt: Prompt) -> Iterator[Option]:
    on = [each.shortcut.name for each in prompt.extras if _is_on(decision, each)]
    for each in prompt.extras:
        name = each.shortcut.name
        after = [other for other in on if other != name] if name in on else [*on, name]
        left = "" if each.left is None else _("{count} left", count=each.left)
        note = words.dotted(f"+{each.shortcut.damage}", left)
        yield Option(name, name, note, draft=change(extras=after), pressed=name in on)


def _payable(extras: Sequence[Extra]) -> tuple[int, ...]:
    return next((each.slots for each in extras if each.slots), ())


def _slot(decision: Decision, extras: Sequence[Extra]) -> int | None:
    slots = _payable(extras)
    return next((e for e in slots if str(e) == decision.draft.slot), slots[0] if slots else None)


def _slots(decision: Decision, extras: Sequence[Extra]) -> Iterator[Option]:
    for each in _payable(extras):
        pressed = each == _slot(decision, extras)
        yield Option(str(each), str(each), _("Slot"), draft=change(slot=str(each)), pressed=pressed)


def _savers(decision: Decision, blow: BlowView) -> Iterator[Option]:
    said = decision.draft.targets
    saved = [each.id for each in blow.targets if each.saved] if said is None else list(said)
    shown = blow.save and (decision.draft.adjusting or blow.stage == "saves" or said is not None)
    for each in blow.targets if shown else ():
        has = each.id in saved
        after = [id for id in saved if id != each.id] if has else [*saved, each.id]
        note = _("saved") if has else _("failed")
        yield Option(each.id, each.name, note, draft=change(targets=after), pressed=has)


def _working(blow: BlowView) -> Iterator[tuple[Text, Text]]:
    """What was rolled and, for the GM, what the targets would lose. Those alike share a line."""
    for part in blow.rolled or ():
        if any(term.dice for term in part.terms):
            kind = [terms.damage_type_name(part.type)] if part.type else []
            yield (
                "",
                listed([f"{part.dice}: {dice.working(part.terms)} =", part.amount, *kind], "space"),
            )
    alike: dict[tuple[Taken, ...], list[str]] = {}
    for each in (each for each in blow.targets if isinstance(each, GmVictim)):
        if each.taken is not None:
            alike.setdefault(each.parts, []).append(each.name)
        for trait in each.guards:
            yield _("{name}: {trait}", name=each.name, trait=trait.name), trait.text
    for parts, names in alike.items():
        amount = sum(part.taken for part in parts)
        yield (
            ngettext(
                "{names} takes {amount}",
                "{names} take {amount}",
                len(names),
                names=listed(names),
                amount=amount,
            ),
            working(parts) if len(parts) > 1 or parts[0].steps or parts[0].type else "",
        )
