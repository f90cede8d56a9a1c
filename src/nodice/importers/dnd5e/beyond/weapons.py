"""Attacks with weapons: those that are equipped, and then those that are only carried."""

from nodice.character import DamagePart, Shortcut
from nodice.importers.dnd5e.attacks import note_unused_dice, weapon_properties, with_damage
from nodice.importers.dnd5e.beyond import rolls
from nodice.importers.dnd5e.beyond.ids import (
    ABILITY_BY_ID,
    CHARISMA,
    DEXTERITY,
    RANGED,
    STRENGTH,
    Adjustment,
)
from nodice.importers.dnd5e.beyond.modifiers import is_in_use
from nodice.importers.dnd5e.beyond.sheet import BeyondSheet, fixed_amount
from nodice.importers.draft import Draft
from nodice.importers.node import Node

_CATEGORIES = {"1": "simple-weapons", "2": "martial-weapons", "3": "firearms"}


def add_weapons(draft: Draft, sheet: BeyondSheet) -> None:
    stowed = [item for item in sheet.data["inventory"] if not is_in_use(item)]
    for item in sheet.items + [each for each in stowed if not each["definition.isConsumable"]]:
        # A magic staff has the figures of a quarterstaff among its behaviours.
        figures = item["definition.weaponBehaviors"].first or item["definition"]
        if figures["attackType"] and (figures["damage"] or figures["fixedDamage"]):
            with draft.attempt(rolls.name_of(sheet, item)):
                _Weapon(sheet, item, figures).add_to(draft)
        if draft.is_full:
            return


class _Weapon:
    def __init__(self, sheet: BeyondSheet, item: Node, figures: Node) -> None:
        self._sheet, self._item, self._figures = sheet, item, figures
        self._kind = figures["type"].text.lower().replace(",", "").replace(" ", "-")
        self._properties = {each["name"].text.lower() for each in figures["properties"]}
        self._reach = "ranged" if figures["attackType"].code == RANGED else "melee"
        self._granted = sheet.granted(item)
        is_monks = (
            figures["isMonkWeapon"]
            or self._marked(Adjustment.DEDICATED_WEAPON)
            or any(sheet.every(kind, self._kind) for kind in ("monk-weapon", "kensei"))
        )
        self._monks_die = sheet.martial_arts_die if is_monks else Node()

    def add_to(self, draft: Draft) -> None:
        sheet, name = self._sheet, rolls.name_of(self._sheet, self._item)
        ability, magic = self._ability(), self._magic()
        to_hit = ability + magic + sheet.bonus(*self._subjects())
        to_hit += sheet.proficiency if self._is_trained() else 0
        if self._marked(Adjustment.OFF_HAND) and not sheet.every(
            "ignore", "dual-wield-modifier-restrictions", "offhand-modifier-restrictions"
        ):
            ability = min(ability, 0)
        bonus = ability + magic + sheet.total(sheet.always("damage", *self._subjects()))
        bonus += sheet.added(Adjustment.DAMAGE_BONUS, of=self._item["id"].text)
        dice = self._figures["damage"] or Node({"fixedValue": self._figures["fixedDamage"].value})
        dice = rolls.larger(dice, self._monks_die)
        first = rolls.damage_part(dice, self._figures["damageType"].text, bonus)
        is_magical = magic or self._item["definition.magic"] or self._marked(Adjustment.PACT_WEAPON)
        attack = Shortcut(
            name,
            "attack",
            rolls.to_hit(sheet, self._item, to_hit),
            ranged=self._reach == "ranged",
            properties=weapon_properties(
                name,
                magical=bool(is_magical),
                silvered=self._marked(Adjustment.SILVERED),
                adamantine=self._marked(Adjustment.ADAMANTINE),
            ),
        )
        draft.add(with_damage(attack, [first, *self._extra(conditional=False)]), once=True)
        note_unused_dice(draft, name, [part.dice for part in self._extra(conditional=True)])

    def _marked(self, what: Adjustment) -> bool:
        return bool(self._sheet.adjusted(what, self._item["id"].text))

    def _subjects(self) -> tuple[str, ...]:
        hands = "two" if "two-handed" in self._properties else "one"
        return (
            "weapon-attacks",
            f"{self._reach}-attacks",
            f"{self._reach}-weapon-attacks",
            f"{hands}-handed-weapon-attacks",
            f"{hands}-handed-{self._reach}-attacks",
            self._kind,
        )

    def _ability(self) -> int:
        """The best of those that it may use."""
        sheet = self._sheet
        usable = [DEXTERITY if self._reach == "ranged" else STRENGTH]
        if "finesse" in self._properties or self._monks_die:
            usable += [STRENGTH, DEXTERITY]
        is_pact = self._marked(Adjustment.PACT_WEAPON)
        if self._marked(Adjustment.HEX_WEAPON) or (
            is_pact and sheet.every("enable-feature", "enable-hex-weapon")
        ):
            usable.append(CHARISMA)
        for number, ability in ABILITY_BY_ID.items():
            subject = f"{ability.lower()}-score"
            by_magic = sheet.every("bonus", f"magic-item-attack-with-{ability.lower()}")
            replaced = sheet.every("replace-weapon-ability", subject)
            is_own = any(node["subType"].text == subject for node in self._replacements())
            if (by_magic and self._item["definition.magic"]) or (replaced and is_pact) or is_own:
                usable.append(number)
        return max(map(sheet.ability, usable))

    def _replacements(self) -> list[Node]:
        return [node for node in self._granted if node["type"].text == "replace-weapon-ability"]

    def _magic(self) -> float:
        """Improved Pact Weapon gives a plain weapon its bonus."""
        own = sum(map(fixed_amount, self._sheet.own_bonuses(self._item, "magic")))
        lent = self._sheet.every("bonus", "magic") if self._marked(Adjustment.PACT_WEAPON) else []
        return own or self._sheet.total(lent)

    def _is_trained(self) -> bool:
        sheet, figures = self._sheet, self._figures
        subjects = (self._kind, _CATEGORIES.get(figures["categoryId"].text, ""))
        by_hand = sheet.adjusted(Adjustment.WEAPON_TRAINING, figures["baseItemId"].text or "?")
        is_pact = self._marked(Adjustment.PACT_WEAPON)
        return bool(sheet.every("proficiency", *subjects)) or by_hand.number(1) > 1 or is_pact

    def _extra(self, *, conditional: bool) -> list[DamagePart]:
        return [
            rolls.damage_part(
                node["dice"] or Node({"fixedValue": fixed_amount(node)}), node["subType"].text
            )
            for node in self._granted
            if node["type"].text == "damage" and bool(node["restriction"]) == conditional
        ]
