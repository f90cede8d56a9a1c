"""A character's traits and limited uses: in a few words, and in a form."""

from typing import ClassVar

from nodice.character import Pool, Trait
from nodice.messages import Text, _, pgettext
from nodice.rules.frozen import frozen
from nodice.web.parts import Part
from nodice.web.roster import known

_COMES_BACK: dict[str, Text] = {
    "long rest": _("Long rest"),
    "short rest": _("Short rest"),
    "turn": _("Each turn"),
    "recharge": _("Recharge roll"),
    "hit dice": _("Half at a long rest"),
}


def in_brief(kept: Trait | Pool) -> Text:
    """`3 · Long rest`."""
    if isinstance(kept, Trait):
        return pgettext("of a creature", "Trait") if kept.level is None else str(kept.level)
    return _("{most} · {back}", most=kept.most, back=_COMES_BACK[kept.back])


@frozen
class Traits(Part):
    template: ClassVar[str] = "roster/traits.html"
    traits: tuple[Trait, ...]
    pools: tuple[Pool, ...]

    @property
    def lines(self) -> list[tuple[str, str, Text]]:
        """Each one's list, its name and its figures."""
        lists: dict[str, tuple[Trait | Pool, ...]] = {"traits": self.traits, "pools": self.pools}
        return [
            (field, each.name, in_brief(each)) for field, kept in lists.items() for each in kept
        ]


@frozen
class TraitForm(Part):
    """It starts from `values`, which are on the sheet if it `is_kept`."""

    template: ClassVar[str] = "roster/trait.html"
    values: Trait | Pool
    is_kept: bool

    @property
    def field(self) -> str:
        return "traits" if isinstance(self.values, Trait) else "pools"

    @property
    def trait(self) -> Trait:
        return self.values if isinstance(self.values, Trait) else Trait("")

    @property
    def pool(self) -> Pool:
        return self.values if isinstance(self.values, Pool) else Pool("", 1)

    @property
    def backs(self) -> dict[str, Text]:
        return _COMES_BACK

    @property
    def suggestions(self) -> list[str]:
        return known.names()["traits"] + known.names()["pools"]
