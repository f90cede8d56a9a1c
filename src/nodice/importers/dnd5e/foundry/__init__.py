"""Characters and NPCs of Foundry VTT's dnd5e system, whose files hold inputs and few totals."""

from contextlib import suppress
from functools import partial

from nodice.character import DEFENCES, Character
from nodice.importers import foundry
from nodice.importers.dnd5e.defences import add_condition_immunities, add_defences
from nodice.importers.dnd5e.features import NOISY_ARMOUR
from nodice.importers.dnd5e.foundry import checks, powers
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.armour import armour_class, casts_its_armour, is_noisy
from nodice.importers.dnd5e.foundry.items import PROPERTIES, Item
from nodice.importers.draft import Draft, Unknown
from nodice.importers.node import Node
from nodice.messages import _
from nodice.terms import ALL_DAMAGE, DAMAGE_TYPES, PHYSICAL
from nodice.text import quoted

FORMAT = "Foundry VTT (D&D 5e)"
_MAX_LEVEL = 30


def matches(document: Node) -> bool:
    data = foundry.system_data(document)
    # Pathfinder, Starfinder and D&D 3.5 have the same abilities, but saves of their own.
    is_cousin = "saves" in data or any(key in data["attributes"] for key in ("savingThrows", "bab"))
    has_scores = "value" in data["abilities.dex"]
    return has_scores and not is_cousin and foundry.game(document) in ("", "dnd5e")


def read(document: Node, default_name: str) -> Character:
    draft = Draft(document["name"].text or default_name)
    actor = Actor(document)
    draft.work_out("ac", partial(armour_class, actor))
    draft.work_out("hp", partial(_hit_points, actor))
    draft.work_out("initiative", partial(checks.initiative, actor))
    with suppress(Unknown):  # the AC's own note has said what cannot be read
        if casts_its_armour(actor):
            draft.note(_("The AC is without Mage Armor, which adds 3 once it is cast."))
    if is_noisy(actor):
        draft.add_trait(NOISY_ARMOUR)
    _add_defences(draft, actor)
    powers.add_powers(draft, actor)
    checks.add_checks(draft, actor)
    if actor.data["attributes.exhaustion"].text not in ("", "0"):
        draft.note(_("Exhaustion is not counted in these values."))
    return draft.finish()


def _add_defences(draft: Draft, actor: Actor) -> None:
    """`bypasses` are the weapons that get past a defence against physical damage."""
    for defence, key in zip(DEFENCES, ("dr", "di", "dv"), strict=True):
        with draft.attempt(_("A defence")):
            types = actor.choices(f"traits.{key}.value")
            bypasses = actor.choices(f"traits.{key}.bypasses")
            sometimes = [
                each for each in PHYSICAL if "physical" in types or (bypasses and each in types)
            ]
            draft.defend(defence, (t for t in DAMAGE_TYPES if t in types and t not in sometimes))
            draft.defend(defence, [ALL_DAMAGE] if "ALL" in types else [])
            # In the earliest files, "physical" is what is not magical.
            unless = [name for key, name in PROPERTIES.items() if key in (bypasses or {"mgc"})]
            if unless[:1] == ["magical"] and len(unless) < len(PROPERTIES):
                draft.defend(defence, (f"{t} unless {' or '.join(unless)}" for t in sometimes))
            else:
                draft.defend(defence, (), sometimes)
        add_defences(draft, defence, actor.data[f"traits.{key}.custom"].text)
    with draft.attempt(_("A defence")):
        add_condition_immunities(draft, " ".join(sorted(actor.choices("traits.ci.value"))))


def _hit_points(actor: Actor) -> float:
    """The maximum, which a character's file mostly leaves to be summed."""
    if actor.data["attributes.hp.max"].given or not actor.classes:
        return actor.number("attributes.hp.max")
    actor.refuse_effects_on(r"attributes\.hp\.max")
    constitution = actor.modifier("con")
    total = sum(max(gain + constitution, 1) for item in actor.classes for gain in _gains(item))
    total += actor.bonus("attributes.hp.bonuses.level") * actor.level
    return total + actor.bonus("attributes.hp.bonuses.overall")


def _gains(item: Item) -> list[float]:
    """The hit points that each level of a class gave."""
    steps = (step for step in item.data["advancement"] if step["type"].text == "HitPoints")
    chosen = next(steps, Node())["value"]
    levels = min(int(item.levels), _MAX_LEVEL + 1)
    choices = [chosen[str(level + 1)] for level in range(levels)]
    if levels > _MAX_LEVEL or not all(choice.given for choice in choices):
        raise Unknown(
            _("The file lacks the hit points of some {name} levels.", name=quoted(item.name))
        )
    sides = item.hit_die.number()
    fixed = {"max": sides, "avg": sides // 2 + 1}
    return [fixed.get(choice.text) or choice.number() for choice in choices]
