"""Cards on the Table, as the pages know it."""

from typing import Any

from nodice.character import shortcut_for
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import GM
from nodice.rules.checks.cards_on_the_table import events
from nodice.rules.checks.cards_on_the_table.values import NATURAL
from nodice.rules.checks.cards_on_the_table.view import GmView, View
from nodice.web import loose
from nodice.web.checks.pages import Pitch, SystemPages
from nodice.web.controls import Button
from nodice.web.parts import Loose
from nodice.web.roster.shortcuts import BySeat, shortcuts_by_seat
from nodice.web.scene import DIALOGS, FOLLOW_UP, PLAY, Regions, Scene, dialog

_IN_THE_TOOLS = ("settings", "session", "scored", "treasure", "treasure_list", "complications")


def _regions(scene: Scene) -> Regions:
    view, shown, shortcuts = scene.view, loose.of_checks(scene), shortcuts_by_seat(scene.view)
    checks: View = view.checks
    fight = view.initiative
    awaited = fight.by_cards and (fight.gathering or fight.round > 0)
    play = shown | {
        "shortcuts": shortcuts,
        "answers": {
            call.player: shortcut_for(shortcuts.get(call.player, ()), call.label, call.kind)
            for call in checks.calls
        },
        "needs_initiative": [
            entry
            for entry in fight.order
            if awaited and not entry.dealt and not entry.defeated and view.seat in (GM, entry.seat)
        ],
    }
    for roll in [loose.as_json(e) for e in scene.on_stage if isinstance(e.event, events.Roll)][:1]:
        if button := _damage(scene.seat, shortcuts, roll):
            yield FOLLOW_UP, button
    if isinstance(checks, GmView):
        play |= {
            "hand": sorted(checks.hand, key=NATURAL.__getitem__),
            "rivals": tuple(scene.names.items()) if "contest" in scene.offers else (),
            "turn_of": next((each.seat for each in fight.order if each.id == fight.current), None),
        }
        tools = {name: getattr(checks, name) for name in _IN_THE_TOOLS}
        tools |= {"names": scene.names, "can": list(shown["offers"])}
        yield DIALOGS, Loose("cards-on-the-table/tools.html", tools)
        yield dialog("override", _("Override"), secret=True)
        if "override" in scene.opened:
            yield "override", Loose("table/override.html", {})
            yield "override", Loose("cards-on-the-table/override.html", {"checks": checks})
    yield PLAY, Loose("cards-on-the-table/play.html", play)


def _damage(seat: str, shortcuts: BySeat, roll: dict[str, Any]) -> Button | None:
    if seat not in (GM, roll["seat"]) or roll["outcome"] in ("failure", "critical_failure"):
        return None
    for shortcut in shortcuts.get(roll["seat"], ()):
        if shortcut.damage and shortcut.name == roll["label"]:
            critical = roll["outcome"] == "critical_success"
            damage = dice.doubled(shortcut.damage) if critical else shortcut.damage
            fields = {"dice": damage, "label": f"{shortcut.name[:110]} damage"}
            fields |= {"secret": roll["secret"]} | (
                {"as": roll["seat"]} if roll["seat"] != seat else {}
            )
            return Button.of(_("Damage {dice}", dice=damage), "roll_dice", fields, style="gold")
    return None


PAGES = SystemPages(
    name="cards-on-the-table",
    pitch=Pitch(
        title=_("Cards on the Table"),
        text=_(
            "D&D 5e, but you choose your d20 from twelve face-up cards."
            " Every number you spend goes to the GM, who rolls it back at you."
        ),
        method="d20",
        fan=loose.start("cards-on-the-table", "fan"),
    ),
    rules=lambda settings: Loose("cards-on-the-table/rules.html", {"settings": settings}),
    settings_form=lambda settings: loose.start("cards-on-the-table", "settings"),
    regions=_regions,
    results={
        events.Roll: loose.result("results/roll.html"),
        events.RollCalled: loose.result("results/roll_called.html"),
        events.SessionEnded: loose.result("results/session_ended.html"),
    },
    scripts=("rolls.js",),
    gm_scripts=("hand.js",),
    styles=("cards-on-the-table/felt.css",),
)
