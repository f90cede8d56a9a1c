"""Initiative from a real pack: who draws how many cards, and the form that names the best."""

from typing import ClassVar

from nodice.messages import Text, _, ngettext
from nodice.rules.frozen import frozen
from nodice.rules.initiative.real_pack import NameOffer
from nodice.rules.views.initiative import Entry
from nodice.web.fight import names
from nodice.web.fight.row import is_hidden
from nodice.web.parts import Part
from nodice.web.real_pack.deck import Deck
from nodice.web.scene import FIRST, Feature, Regions, Scene, dialog, steady


@frozen
class Naming(Part):
    """With no `draws`, the card takes the place of one that was named before."""

    template: ClassVar[str] = "real-pack/naming.html"
    id: str
    name: str
    draws: int
    edge: str
    deck: Deck
    hidden: bool

    @property
    def request(self) -> Text:
        name, draws = self.name, self.draws
        if not draws:
            return _("{name}: tap the card that counts now.", name=name)
        if self.edge == "hesitant":
            return _("{name}: draw two cards. Tap the worse, or a joker.", name=name)
        return ngettext(
            "{name}: draw a card, and tap it.",
            "{name}: draw {count} cards, and tap the best.",
            draws,
            name=name,
        )


@frozen
class Awaited(Part):
    """For the GM. Each of the `hands` has its id, name and size, and whether it is hidden."""

    template: ClassVar[str] = "real-pack/awaited.html"
    hands: tuple[tuple[str, str, int, bool], ...]
    packs: int
    shuffle: bool


@steady
def _regions(scene: Scene) -> Regions:
    offer, fight = scene.offers.get("name_card"), scene.view.initiative
    if not isinstance(offer, NameOffer):
        return
    fit = {each.id: each for each in fight.order if each.id in offer.combatants}
    asked = {each.creatures[0]: each for each in scene.view.prompts if each.kind == "draw"}

    def naming(entry: Entry) -> dict[str, Part]:
        form = Naming(
            id=entry.id,
            name=names.title(entry),
            draws=0 if entry.dealt else entry.draws,
            edge=asked[entry.id].about if entry.id in asked else "",
            deck=Deck(offer.cards),
            hidden=is_hidden(entry),
        )
        # A new key drops a pick that was made for someone else.
        return {f"naming {entry.id}": form}

    # In mid-round the GM has more pressing things to do than to place a newcomer.
    lacking = [each for each in fit.values() if not each.dealt]
    if scene.gm and lacking and (fight.gathering or fight.round):
        hands = tuple([(e.id, names.title(e), e.draws, is_hidden(e)) for e in lacking])
        awaited = Awaited(hands, packs=fight.packs, shuffle=fight.shuffle)
        yield FIRST if fight.gathering else "fight-head", awaited
    own = next((id for id, prompt in asked.items() if prompt.seat == scene.seat), None)
    if own and (fight.gathering or not scene.gm):
        yield FIRST, naming(fit[own])
    yield dialog("naming", _("Initiative"), secret=scene.gm)
    if entry := fit.get(scene.opened.get("naming", "")):
        yield "naming", naming(entry)


PAGES = Feature(regions=_regions, scripts=("real-pack/naming.js",), styles=("real-pack/deck.css",))
