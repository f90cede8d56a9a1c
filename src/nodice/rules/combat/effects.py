"""Spells, breath and traps: damage that needs no attack, and may allow a save."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nodice import terms
from nodice.cards.chance import Chance
from nodice.character import Shortcut
from nodice.errors import Malformed
from nodice.limits import Id, Label, Name, Score
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM, Actor, Events
from nodice.rules.combat import amounts, attacks
from nodice.rules.combat.actions import OnTargets, Reach
from nodice.rules.combat.events import EffectUsed
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Blow, Struck
from nodice.rules.model.targets import Target


@dataclass(frozen=True, slots=True)
class UseEffect(OnTargets):
    """What is left out comes from the `shortcut`. Each target who is standing owes the save."""

    type: ClassVar[str] = "use_effect"
    shortcut: Name | None = None
    attacker: Id | None = None
    label: Label = ""
    damage: Name | None = None
    damage_type: Id | None = None
    save: Id | None = None
    dc: Score | None = None
    half: bool | None = None

    @classmethod
    def reaches(cls, board: AnyBoard) -> Reach:
        return "all"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found = _one_by_one(self.found(state, actor))
        by_nobody = actor.seat == GM and not (self.attacker or self.shortcut)
        attacker = None if by_nobody else attacks.acting(state, actor, self.attacker)
        effect = self._effect(state, attacks.shortcut_named(state, attacker, self.shortcut))
        blow = Blow(
            id="new",
            seat=actor.seat,
            targets=tuple(Struck(each.id, None if effect.save else False) for each in found),
            label=effect.name,
            parts=amounts.parts_of(effect),
            save=effect.save,
            dc=effect.dc,
            half=effect.half,
        )
        in_sight = tuple(each.name for each in found if not each.hidden)
        audience = attacker.audience if attacker else EVERYONE
        event = EffectUsed(
            _audience=audience if in_sight else actor.seat,
            seat=actor.seat,
            name=attacker.name if attacker else None,
            label=blow.label,
            targets=in_sight,
            save=blow.save,
            dc=None if actor.seat == GM else blow.dc,
        )
        involved = (each.creature for each in (*found, attacker) if each)
        return attacks.leave(targets.keep(state, *involved), blow, attacker), (event,)

    def _effect(self, board: AnyBoard, shortcut: Shortcut | None) -> Shortcut:
        given = {name: getattr(self, name) for name in _FROM_SHORTCUT}
        effect = replace(
            shortcut or Shortcut(""),
            **{name: value for name, value in given.items() if value is not None},
        )
        if not (effect.save or amounts.parts_of(effect)):
            why = _("An effect needs damage, a save or both.")
            raise Malformed("bad_effect", why, field="damage")
        if effect.save and effect.dc is None:
            raise Malformed("bad_effect", _("Give the DC of the save."), field="dc")
        for part in amounts.parts_of(effect):
            amounts.read(board, part.dice, "damage")
        save = effect.save and (terms.ability(effect.save) or effect.save)
        return replace(effect, name=self.label or effect.name, save=save)


_FROM_SHORTCUT = ("damage", "damage_type", "save", "dc", "half")


def _one_by_one(found: list[Target]) -> list[Target]:
    standing = [each for each in found if not each.member.defeated] or found
    targets.check_count(sum(each.member.count for each in standing))
    return [
        each.changed(each.member.part(skip, 1))
        for each in standing
        for skip in range(each.member.count)
    ]
