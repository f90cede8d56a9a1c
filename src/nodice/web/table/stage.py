"""The loudest part of the page: what the table is waiting on, or else the latest result."""

from collections.abc import Sequence
from typing import ClassVar

from nodice.messages import Text, _
from nodice.rules.combat.events import Damaged
from nodice.rules.frozen import frozen
from nodice.rules.initiative.events import Turn
from nodice.table import Logged
from nodice.table.events import Undone
from nodice.web import news
from nodice.web.controls import Plain
from nodice.web.parts import Part
from nodice.web.scene import Feature, Regions, Result, Scene
from nodice.web.table.features import in_play
from nodice.web.table.log import named_by


@frozen
class Stage(Part):
    """`event` is the type of the event whose result it is. Only a result has a follow-up."""

    template: ClassVar[str] = "table/stage.html"
    body: Part
    tone: str
    secret: bool
    event: str = ""
    covered: Result | None = None
    """What the others see of a secret result, which takes its place under the cover."""


@frozen
class TakenBack(Part):
    template: ClassVar[str] = "table/undone.html"
    headline: Text
    lines: tuple[tuple[Text, bool], ...]


def regions(scene: Scene) -> Regions:
    yield "stage", _stage(scene, in_play(scene.view))


def _stage(scene: Scene, features: Sequence[Feature]) -> Stage:
    for feature in features:
        if pending := feature.pending(scene):
            return Stage(pending.body, pending.tone, pending.secret)
    if latest := _latest(scene, features):
        logged, result = latest
        secret = result.secret or logged.secret
        secret |= any(each.secret and each.words.headline for each in scene.on_stage)
        covered = _covered(scene, features) if secret and scene.gm else None
        return Stage(result.body, result.tone, secret, logged.event.type, covered)
    for feature in features:
        if idle := feature.idle(scene):
            return Stage(idle.body, idle.tone, idle.secret)
    return Stage(_next_step(scene), "idle", secret=False)


def _next_step(scene: Scene) -> Plain:
    """For a table at which nothing is going on yet."""
    view = scene.view
    if scene.watching:
        return Plain(view.name, view.summary)
    if "play" in scene.offers and not scene.gm:
        return Plain(_("Pick a card to roll"), _("When the GM asks for a d20, tap a card instead."))
    if not scene.gm:
        return Plain(_("You have your seat"), _("This page tells you when you are needed."))
    if not view.seats:
        how = _("They scan the code under “Invite players”. Or add them yourself, in the menu.")
        return Plain(_("Invite your players"), how)
    if view.checks:
        return Plain(_("Set the scene"), _("When someone tries something risky, call for a check."))
    return Plain(_("Bring on the foes"), _("Add them under “Fight”, and deal."))


def _covered(scene: Scene, features: Sequence[Feature]) -> Result | None:
    if not any(each.words.headline or news.headline(each.event) for each in scene.covered.log):
        return None
    latest = _latest(scene.covered, features)
    return latest[1] if latest and not latest[1].secret else None


def _latest(scene: Scene, features: Sequence[Feature]) -> tuple[Logged, Result] | None:
    results = [each for each in scene.on_stage if each.words.headline] or scene.on_stage
    for logged in reversed(results):
        if isinstance(logged.event, Undone):
            return logged, Result(_taken_back(scene, logged, logged.event.undone))
        for feature in features:
            if show := feature.results.get(type(logged.event)):
                return logged, show(scene, logged)
    return _in_words(scene.on_stage)


def _in_words(action: Sequence[Logged]) -> tuple[Logged, Result] | None:
    if not (lead := _lead(action)):
        return None
    if not (fallen := news.fallen(action)):
        headline = lead.words.headline or news.headline(lead.event) or ""
        return lead, Result(Plain(headline, lead.words.text, news.of(action, but=[lead])))
    defeats = [each for each in action if news.is_defeat(each.event)]
    text = "" if lead in defeats else lead.words.text
    body = Plain(fallen, text, news.of(action, but=[lead, *defeats]))
    return lead, Result(body, "grave", any(each.secret and each.event.notable for each in action))


def _lead(action: Sequence[Logged]) -> Logged | None:
    """The last with a headline, but of several wounds the dice that made them. Else the first news.

    What happens as a turn starts is told with whose turn it is, and so not here.
    """
    told = [each for each in action if each.words.headline]
    wounds = [each for each in told if isinstance(each.event, Damaged)]
    if told:
        return told[0] if len(wounds) > 1 else told[-1]
    if any(isinstance(each.event, Turn) for each in action):
        return None
    return next((each for each in action if news.headline(each.event)), None)


def _taken_back(scene: Scene, undo: Logged, version: int) -> TakenBack:
    named = named_by([each for each in scene.log if each.version == version])
    lines = tuple([(each.words.text, each.secret) for each in reversed(named)])
    return TakenBack(undo.words.headline or "", lines)
