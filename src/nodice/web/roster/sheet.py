"""One character in a form: a new one, one of the roster, or a player's own."""

from typing import ClassVar

from nodice import terms
from nodice.character import Character, Pool, Shortcut, Trait
from nodice.messages import Text
from nodice.rules.frozen import frozen
from nodice.rules.games.registry import GAMES
from nodice.table.views import GmView
from nodice.web.parts import Part
from nodice.web.roster import known, numbers, traits
from nodice.web.roster.numbers import Number
from nodice.web.roster.shortcuts import ShortcutForm, in_brief
from nodice.web.scene import Scene

NEW = "new"


@frozen
class Subject:
    """Whom a form is about. `action` saves it, and holds the fields that say whose it is."""

    character: Character
    action: tuple[tuple[str, str], ...]
    in_groups: bool = False


@frozen
class NumbersForm(Part):
    template: ClassVar[str] = "roster/numbers.html"
    subject: Subject
    in_use: tuple[str, ...]
    game: str

    @property
    def numbers(self) -> list[Number]:
        character = self.subject.character
        values: dict[str, object] = {"hp": character.hp_dice or character.hp}
        if character.wild_card is None and not self.subject.in_groups:
            values["wild_card"] = True  # as a player's character is, unless it is marked
        names = ("count", *self.in_use) if self.subject.in_groups else self.in_use
        boxes = [Number(name, values.get(name, getattr(character, name))) for name in names]
        return boxes + numbers.own(self.game, character)


@frozen
class Shortcuts(Part):
    template: ClassVar[str] = "roster/shortcuts.html"
    shortcuts: tuple[Shortcut, ...]
    action: tuple[tuple[str, str], ...]
    game: str

    @property
    def lines(self) -> list[tuple[str, Text, Text]]:
        """Each one's name as it is kept and as it is read, and its numbers. Attacks come first."""
        ordered = sorted(self.shortcuts, key=lambda each: each.kind in ("check", "save"))
        return [(s.name, terms.shortcut_name(s.name), in_brief(s, self.game)) for s in ordered]


def subject(scene: Scene, about: str) -> Subject | None:
    """For the GM, `about` is `NEW`, a character's id or a seat."""
    view, edit = scene.view, ("type", "edit_character")
    if not isinstance(view, GmView):
        return Subject(view.character or _as_it_fights(scene, scene.seat), (edit,))
    if about == NEW:
        return Subject(Character(""), (("type", "add_characters"),), in_groups=True)
    if entry := next((each for each in view.roster if about in (each.id, each.seat)), None):
        return Subject(entry.sheet, (edit, ("character", entry.id)), in_groups=not entry.seat)
    if about in scene.names:
        return Subject(_as_it_fights(scene, about), (edit, ("as", about)))
    return None


def _as_it_fights(scene: Scene, seat: str) -> Character:
    """What is known of a player who has no sheet."""
    hero = next((each for each in scene.view.creatures.party if each.seat == seat), None)
    return Character(hero.name, hp=hero.max_hp) if hero else Character(scene.names[seat])


def form(scene: Scene, whose: Subject) -> dict[str, Part]:
    character, game = whose.character, GAMES[scene.view.game]
    wanted = (*numbers.in_use(scene.view), *game.sheet_numbers)
    parts: dict[str, Part] = {
        "numbers": NumbersForm(whose, tuple(n for n in numbers.LABELS if n in wanted), game.name)
    }
    if character.name:
        parts["shortcuts"] = Shortcuts(character.shortcuts, whose.action, game.name)
    if character.name and game.features:
        parts["traits"] = traits.Traits(character.traits, character.pools)
    return parts


def shortcut_form(scene: Scene, whose: Subject, name: str) -> Part:
    """For the sheet's shortcut of that name, or else for a new one, filled in if it is known."""
    character, game = whose.character, scene.view.game
    pools = tuple(each.name for each in character.pools)
    found = next((each for each in character.shortcuts if each.name == name), None)
    if found or not name:
        return ShortcutForm(game, found, is_kept=bool(found), pools=pools)
    usual = known.called(name, character)
    lacking = tuple(each for each in usual.pools if each.name not in pools)
    suggested = next(iter(usual.shortcuts), None)
    return ShortcutForm(game, suggested, is_kept=False, pools=pools, new_pools=lacking)


def trait_form(whose: Subject, about: str) -> Part:
    """`about` is `traits` or `pools` or `new`, and then a name."""
    field, _space, name = about.partition(" ")
    character = whose.character
    kept: tuple[Trait | Pool, ...] = character.traits if field == "traits" else character.pools
    if field != NEW and (found := next((each for each in kept if each.name == name), None)):
        return traits.TraitForm(found, is_kept=True)
    usual = known.called(name, character) if name else Character("")
    suggested: tuple[Trait | Pool, ...] = (*usual.traits, *usual.pools, Trait(""))
    return traits.TraitForm(suggested[0], is_kept=False)
