"""Damage that waits to be rolled or confirmed, whether cards or dice made the hit."""

from dataclasses import dataclass
from typing import ClassVar

from nodice import terms
from nodice.messages import Text, _, listed, ngettext
from nodice.rules import dice
from nodice.rules.base import GM
from nodice.rules.combat.damage_rolls import BlowOffer
from nodice.rules.combat.sentences import few, working
from nodice.rules.games.registry import GAMES
from nodice.rules.model.damage import Taken
from nodice.rules.views.creatures import BlowView, GmVictim
from nodice.web.parts import Part
from nodice.web.scene import Scene


@dataclass(frozen=True, slots=True)
class Blow(Part):
    """It is unfolded where one tap beside the result will not do."""

    template: ClassVar[str] = "fight/blow.html"
    blow: BlowView
    game: str
    gm: bool
    rolls: bool
    applies: bool

    @property
    def title(self) -> Text:
        blow = self.blow
        what = blow.label or blow.attacker or _("Damage")
        return _("{attack} → {targets}", attack=what, targets=few([t.name for t in blow.targets]))

    @property
    def state(self) -> Text:
        if self.blow.stage == "saves":
            return _("Waiting for saves")
        if self.blow.stage == "confirm":
            return _("To be confirmed") if self.applies else _("The GM confirms it")
        if self.blow.critical:
            return _("{label}: {dice}", label=self.critical, dice=self.blow.dice)
        return self.blow.dice

    @property
    def critical(self) -> Text:
        return _("With a raise") if GAMES[self.game].dice.raises else _("Critical")

    @property
    def unfolded(self) -> bool:
        return _needs_the_form(self.blow) and self.rolls

    @property
    def rolled(self) -> list[Text]:
        return [
            listed([f"{each.dice}: {dice.working(each.terms)} =", *_amount(each)], "space")
            if any(term.dice for term in each.terms)
            else listed(_amount(each), "space")
            for each in self.blow.rolled or ()
        ]

    @property
    def hint(self) -> Text:
        if self.blow.rolled:
            return str(sum(each.amount for each in self.blow.rolled))
        return self.blow.dice or _("7 or 2d6")

    @property
    def outcomes(self) -> list[tuple[Text, Text]]:
        """For the GM, what the targets would lose, and why. Those who fare alike share a line."""
        alike: dict[tuple[Taken, ...], list[str]] = {}
        for each in self.blow.targets:
            if isinstance(each, GmVictim) and each.taken is not None:
                alike.setdefault(each.parts, []).append(each.name)
        return [(_loss(names, parts), working(parts)) for parts, names in alike.items()]

    @property
    def has_armour(self) -> bool:
        return self.gm and "dr" in GAMES[self.game].numbers

    @property
    def dr(self) -> Text:
        values = {each.dr or 0 for each in self.blow.targets if isinstance(each, GmVictim)}
        return str(*values) if len(values) == 1 else ""


def _amount(part: dice.RolledDamage) -> list[object]:
    return [part.amount, terms.damage_type_name(part.type)] if part.type else [part.amount]


def _loss(names: list[str], parts: tuple[Taken, ...]) -> Text:
    return ngettext(
        "{names} takes {amount}",
        "{names} take {amount}",
        len(names),
        names=listed(names),
        amount=sum(part.taken for part in parts),
    )


def _needs_the_form(blow: BlowView) -> bool:
    return blow.stage == "confirm" or (blow.stage == "ready" and not blow.dice)


@dataclass(frozen=True, slots=True)
class GoTo(Part):
    """A button that leads to a form further down the page."""

    template: ClassVar[str] = "fight/go_to.html"
    words: Text
    target: str
    summons: bool = False


@dataclass(frozen=True, slots=True)
class NextStep(Part):
    """It says whom the damage is for, as it stays on the stage beside other people's rolls.

    It rolls one `blow`, or with none all of the seat's, unless it leads to the blow's `form`.
    """

    template: ClassVar[str] = "fight/next_step.html"
    words: Text
    about: Text
    gm: bool
    blow: str | None = None
    form: bool = False
    summons: bool = False


def _about(*blows: BlowView) -> Text:
    victims = list(dict.fromkeys(each.name for blow in blows for each in blow.targets))
    return _("to {victim}", victim=few(victims)) if victims else blows[-1].label


def _rollable(scene: Scene) -> tuple[str, ...]:
    offer = scene.offers.get("roll_damage")
    return offer.blows if isinstance(offer, BlowOffer) else ()


def waiting(scene: Scene) -> dict[str, Part]:
    creatures, rollable = scene.view.creatures, _rollable(scene)
    return {
        blow.id: Blow(
            blow=blow,
            game=scene.view.game,
            gm=scene.gm,
            rolls=blow.id in rollable,
            applies=scene.gm or creatures.switches.players_apply_damage,
        )
        for blow in creatures.blows
    }


def next_step(scene: Scene) -> Part | None:
    """The one tap that follows a hit. A seat's several hits are rolled together."""
    rollable = _rollable(scene)
    blows = [b for b in scene.view.creatures.blows if b.id in rollable and b.stage != "saves"]
    if not blows:
        return None
    latest = blows[-1]
    if _needs_the_form(latest):
        words = _("Confirm damage") if latest.stage == "confirm" else _("Enter damage")
        summons = latest.seat != scene.seat and bool(latest.rolled)
        return NextStep(words, _about(latest), scene.gm, latest.id, form=True, summons=summons)
    own = [each for each in blows if each.seat == scene.seat]
    if len(own) > 1 and latest in own and not any(map(_needs_the_form, own)):
        return NextStep(_("Damage ×{hits}", hits=len(own)), _about(*own), scene.gm)
    # A foe's dice are among its numbers, and the cover leaves this button in view.
    words = _("Roll damage") if latest.seat == GM else _("Damage {dice}", dice=latest.dice)
    return NextStep(words, _about(latest), scene.gm, latest.id)
