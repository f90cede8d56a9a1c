"""The spells and features of 5e that fill in a form when their name is typed."""

from functools import cache

from nodice import spells, terms
from nodice.character import Character, shortcut_for
from nodice.importers.dnd5e import features
from nodice.importers.dnd5e.abilities import BASE_DC
from nodice.importers.draft import Draft
from nodice.rules.frozen import replace

_HIT_DICE = (6, 8, 10, 12)
_CASTING_ABILITIES = ("int", "wis", "cha")


@cache
def names() -> dict[str, list[str]]:
    """For each of a character's `shortcuts`, `traits` and `pools`."""
    kit = _everything(Character("?"))
    return {
        field: sorted(each.name for each in getattr(kit, field))
        for field in ("shortcuts", "traits", "pools")
    }


def called(name: str, character: Character) -> Character:
    """What has this name, with the figures that it would have for the character."""
    kit = _everything(character)
    shortcuts = tuple(each for each in kit.shortcuts if each.name == name)
    wanted = {name, *(each.pool for each in shortcuts)}
    return Character(
        name,
        shortcuts=shortcuts,
        traits=tuple(each for each in kit.traits if each.name == name),
        pools=tuple(each for each in kit.pools if each.name in wanted),
    )


def _everything(character: Character) -> Character:
    def modifier(short: str) -> int:
        check = shortcut_for(character.shortcuts, terms.ABILITIES[short], "check")
        return check.modifier if check else 0

    hero = features.Hero(level=character.level or 1, classes={}, modifier=modifier)
    draft = Draft("?")
    features.add_features(draft, hero, features.names())
    features.add_levels(draft, hero, [(sides, hero.level) for sides in _HIT_DICE])
    kit, caster = draft.finish(), _caster(character, hero)
    cast = [spell for name in spells.names() if (spell := spells.find(name, caster))]
    by_name = {
        each.name: each for each in (*kit.shortcuts, *cast, *map(spells.again, cast)) if each
    }
    slots = spells.slots([1] * 9)
    return replace(kit, shortcuts=tuple(by_name.values()), pools=(*kit.pools, *slots))


def _caster(character: Character, hero: features.Hero) -> spells.Caster:
    """As with the spells that it has, or else by the best of its abilities."""
    cast = [each for each in character.shortcuts if each.spell is not None]
    bonuses = [each.modifier for each in cast if each.kind == "attack"]
    bonuses += [each.dc - BASE_DC for each in cast if each.dc]
    best = int(max(map(hero.modifier, _CASTING_ABILITIES)))
    attack = max(bonuses, default=best + hero.proficiency)
    return spells.Caster(
        level=hero.level, attack=attack, dc=BASE_DC + attack, modifier=attack - hero.proficiency
    )
