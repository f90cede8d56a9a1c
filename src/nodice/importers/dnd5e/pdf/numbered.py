"""The official sheet of 2024, whose fields have only numbers: `Text1`, `Check Box4`."""

from nodice.importers.dnd5e.pdf.form import Fields

# For each ability, the text fields of its modifier, its score and its save. Its skills follow the
# save in the order of `_SKILLS`, where each has the number of its tick box.
_ABILITIES = {
    "str": (21, 64, 91),
    "dex": (22, 66, 87),
    "con": (24, 67, 86),
    "int": (20, 63, 69),
    "wis": (23, 65, 75),
    "cha": (25, 68, 81),
}
_SKILLS = {
    "str": {"Athletics": 38},
    "dex": {"Acrobatics": 34, "Sleight of Hand": 35, "Stealth": 36},
    "int": {"Arcana": 16, "History": 17, "Investigation": 19, "Nature": 20, "Religion": 18},
    "wis": {"Animal Handling": 22, "Insight": 23, "Medicine": 25, "Perception": 31, "Survival": 24},
    "cha": {"Deception": 27, "Intimidation": 28, "Performance": 30, "Persuasion": 29},
}
_ATTACKS = range(30, 54, 4)


def _meanings() -> dict[str, str]:
    texts = {1: "Name", 13: "AC", 16: "Max HP", 26: "Initiative"}
    boxes = {}
    for short, (modifier, score, save) in _ABILITIES.items():
        texts |= {modifier: f"{short} mod", score: f"{short} score", save: f"{short} save"}
        for number, (skill, box) in enumerate(_SKILLS.get(short, {}).items(), save + 1):
            texts[number], boxes[f"Check Box{box}"] = skill, f"{skill} prof"
    for row, first in enumerate(_ATTACKS, 1):
        texts |= {first: f"Attack{row}", first + 1: f"AtkBonus{row}", first + 2: f"Damage{row}"}
    return {f"Text{number}": meaning for number, meaning in texts.items()} | boxes


MEANINGS = _meanings()
_POWERS = {"Text7": "Class", "Text11": "Level"} | {
    f"Text{number}": f"FeaturesTraits{number}" for number in (54, 55, 57, 58)
}
_SPELL_PAGE = {
    "Text94": "SpellSaveDC",
    "Text95": "SpellAtkBonus",
    "Text111": "SpellcastingAbility",
    **{f"Text106.{row}": f"SpellName{row}" for row in range(30)},
}
# Any form may number its fields. This one is known by having all of them, and by its gaps.
_ABSENT = ("Text2", "Text3", "Text4", "Text5", "Text10")


def named(page: Fields) -> Fields:
    """A page of the sheet with its fields named, or any other page as it is."""
    names = {name for name, value in page}
    if names >= MEANINGS.keys() and names.isdisjoint(_ABSENT):
        return _renamed(page, MEANINGS | _POWERS)
    if names >= _SPELL_PAGE.keys():
        return [*_renamed(page, _SPELL_PAGE), ("Rules of 2024", "")]
    return page


def _renamed(page: Fields, meanings: dict[str, str]) -> Fields:
    return [(meanings[name], value) for name, value in page if name in meanings]
