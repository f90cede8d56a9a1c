"""Simulated players answer the same prompts as people: reactions, damage, saves, initiative."""

from typing import Any

from nodice.odds.fights.bout import Bout
from nodice.rules.combat import damage_rolls
from nodice.rules.model import targets
from nodice.rules.model.targets import Target
from nodice.rules.views.prompts import Prompt, pressing

_NO_PART_OF_A_FIGHT = ("call", "rest")


def answer_all(bout: Bout) -> None:
    while prompt := _waiting(bout):
        if prompt.kind == "damage":
            _roll_damage(bout, prompt)
        else:
            bout.choose(
                prompt.seat, next(e for e in prompt.choices if bout.may_pay(prompt.seat, e.left))
            )
    bout.take_stock()


def _waiting(bout: Bout) -> Prompt | None:
    found = pressing(bout.board, *bout.seats)
    return next((each for each in found if each.kind not in _NO_PART_OF_A_FIGHT), None)


def _roll_damage(bout: Bout, prompt: Prompt) -> None:
    roll, dismiss = prompt.choices
    own = [each for each in bout.board.creatures.blows if each.seat == prompt.seat]
    named = [each for each in bout.board.creatures.blows if each.id == roll.action.get("blow")]
    blows = named or own
    if diceless := next((each for each in blows if not (each.parts or each.rolled)), None):
        bout.choose(prompt.seat, dismiss, blow=diceless.id)
    elif prompt.extras and (attacker := targets.lookup(bout.board, blows[-1].attacker)):
        bout.choose(prompt.seat, roll, **_extras(bout, prompt, attacker))
    else:
        bout.choose(prompt.seat, roll)


def _extras(bout: Bout, prompt: Prompt, attacker: Target) -> dict[str, Any]:
    """A mark counts on each hit, a free extra on one weapon hit a turn, and a smite in melee."""
    shortcuts = targets.kit_of(bout.board, attacker.creature).shortcuts
    weapon = next((e for e in shortcuts if e.name == prompt.about and e.spell is None), None)
    names, paid = [], None
    for extra in prompt.extras:
        name = extra.shortcut.name
        fresh = damage_rolls.extra_used(name) not in attacker.member.lately
        if extra.shortcut.gives or (weapon and fresh and extra.left is None):
            names.append(name)
        elif weapon and extra.left and not (weapon.ranged or paid):
            paid = extra if bout.may_pay(prompt.seat, extra.left) else None
    if paid:
        slot = max(paid.slots, default=None) if paid.shortcut.spell else None
        return {"extras": (*names, paid.shortcut.name), "slot": slot}
    return {"extras": tuple(names)}
