"""Changing the rules in mid-campaign.

A change that touches no card holds at once. One that needs a new deal waits for the next session
or fight, unless it is wanted `now`. A system that gives way to another is set aside whole, and
comes back with the game that it was left in.
"""

from contextlib import suppress
from dataclasses import field
from typing import Annotated, Any, ClassVar

from annotated_types import MaxLen

from nodice.cards.chance import Chance
from nodice.errors import Malformed
from nodice.limits import Id
from nodice.rules.base import Actor, Events
from nodice.rules.checks.registry import DEFAULT_SYSTEM
from nodice.rules.checks.system import System
from nodice.rules.combat.stats import with_game
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import check_game
from nodice.rules.initiative.changes import by_other_means, redealt, retuned
from nodice.table import wire
from nodice.table.events import RuleChange, RulesChanged
from nodice.table.seats import check_room, reseat
from nodice.table.settings import changed, differences, system_wanted
from nodice.table.state import Changes, TableAction, TableState, initiative_by_cards
from nodice.table.switches import Section


class _Rewrite:
    """A working copy of the table for the length of one change."""

    def __init__(self, state: TableState, chance: Chance, *, now: bool = False) -> None:
        self.state, self.chance, self.now = state, chance, now
        self.changes: list[RuleChange] = []
        self.dealing: Events = ()
        self.redealt = False

    def finish(self) -> tuple[TableState, Events]:
        if not self.changes:
            return self.state, self.dealing
        told = RulesChanged(changes=tuple(self.changes), redealt=self.redealt)
        return self.state, (told, *self.dealing)

    def tell(self, section: Section, changes: Changes, *, waits: bool = False) -> None:
        system = self.state.system.name if section == "checks" and self.state.system else None
        self.changes += [
            RuleChange(section=section, name=name, value=value, waits=waits, system=system)
            for name, value in changes.items()
        ]

    def game(self, game: str) -> None:
        if game != self.state.board.game:
            board, lapsed = with_game(self.state.board, check_game(game))
            self.state, self.dealing = replace(self.state, board=board), self.dealing + lapsed
            self.tell("table", {"game": game})

    def switches(self, wanted: Changes) -> None:
        old = self.state.board.switches
        new = changed(old, wanted)
        self.state = self.state.with_board(switches=new)
        self.tell("switches", differences(old, new))

    def system(self, system: System[Any] | None, wanted: Changes) -> None:
        """Take up another system where it was left, or else afresh with the `wanted` settings."""
        state, checks = self.state, None
        aside = dict(state.campaign.set_aside)
        if state.system:
            aside[state.system.name] = state.board.checks
        fresh = system and system.name not in aside
        if system:
            check_room(system, len(state.seats))
            if fresh:
                aside[system.name] = system.start(wire.read(system.settings, wanted), self.chance)
            checks = system.in_session(aside.pop(system.name), state.campaign.session)
        games = state.campaign.games | {_name(state.system): state.board.game}
        state = state.with_board(checks=checks).with_campaign(set_aside=aside, games=games)
        self.state = self._fitted(state)
        self.tell("table", {"system": system and system.name})
        if system and fresh:
            self.tell("checks", differences(system.settings(), self.state.board.checks.settings))

    def _fitted(self, state: TableState) -> TableState:
        """With or without a d20 of its own, the table's initiative comes by cards or not."""
        fight = state.board.fight
        by_cards = initiative_by_cards(state.board.checks, fight.settings.method)
        if by_cards != fight.by_cards:
            fight, dealt = by_other_means(fight, by_cards, self.chance)
            self.dealing += dealt
        state, seated = reseat(state.with_board(fight=fight), self.chance)
        self.dealing += seated
        return state

    def checks(self, system: System[Any], wanted: Changes) -> None:
        old, all_waiting = self.state.board.checks, self.state.campaign.next_session
        waiting = all_waiting.get(system.name, {})
        settings = changed(old.settings, {**waiting, **wanted})
        system.check(settings)
        checks = system.retuned(old, settings)
        if checks is None and self.now:
            checks, self.redealt = system.redealt(old, settings, self.chance), True
        elif checks is None:
            checks = _as_far_as_possible(system, old, settings)
        left = differences(checks.settings, settings)
        others = {name: each for name, each in all_waiting.items() if name != system.name}
        state = self.state.with_campaign(
            next_session=others | ({system.name: left} if left else {})
        )
        self.state = self._fitted(state.with_board(checks=checks))
        self._tell_both("checks", old.settings, checks.settings, waiting, left)

    def initiative(self, wanted: Changes) -> None:
        board, waiting = self.state.board, self.state.campaign.next_fight
        settings = changed(board.fight.settings, {**waiting, **wanted})
        by_cards = initiative_by_cards(board.checks, settings.method)
        fight = retuned(board.fight, settings, by_cards)
        if fight is None and self.now:
            fight, dealt = redealt(board.fight, settings, by_cards, self.chance)
            self.dealing, self.redealt = self.dealing + dealt, True
        fight = fight or board.fight
        left = differences(fight.settings, settings)
        self.state = self.state.with_board(fight=fight).with_campaign(next_fight=left)
        self._tell_both("initiative", board.fight.settings, fight.settings, waiting, left)

    def _tell_both(
        self, section: Section, old: Any, new: Any, waited: Changes, waits: Changes
    ) -> None:
        """What holds from now on, which includes what no longer waits; then what newly waits."""
        in_force = wire.plain(new)
        self.tell(
            section, {n: in_force[n] for n in waited if n not in waits} | differences(old, new)
        )
        newly = {name: each for name, each in waits.items() if (name, each) not in waited.items()}
        self.tell(section, newly, waits=True)


def _name(system: System[Any] | None) -> str:
    return system.name if system else ""


def _as_far_as_possible(system: System[Any], checks: Any, settings: Any) -> Any:
    """The same cards, under those of the new settings that need no deal."""
    for name, value in differences(checks.settings, settings).items():
        with suppress(Malformed):  # it makes sense only beside another that has to wait
            checks = system.retuned(checks, changed(checks.settings, {name: value})) or checks
    return checks


@frozen
class ChangeRules(TableAction):
    """Changes the rules in mid-campaign.

    The first four fields are shaped as for a new table, and what is left out stays.
    """

    type: ClassVar[str] = "change_rules"
    nullable: ClassVar[tuple[str, ...]] = ("checks",)
    game: Id | None = None
    """If it is left out, a system that comes back brings the game that it was left in."""
    checks: dict[str, Any] | None = field(default_factory=dict)
    """Here a null has a meaning: the table plays on without a system."""
    initiative: dict[str, Any] = field(default_factory=dict)
    switches: dict[str, Any] = field(default_factory=dict)
    reset: Annotated[tuple[Id, ...], MaxLen(40)] = ()
    """The names of settings of `checks` that go back to their defaults."""
    now: bool = False
    """Changes that would wait for a new deal are made at once."""

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        rewrite = _Rewrite(state, chance, now=self.now)
        system = self._system(state)
        wanted = {**dict.fromkeys(self.reset), **(self.checks or {})}
        game = state.board.game
        if system is not state.system:
            game = state.campaign.games.get(_name(system), game)
            rewrite.system(system, wanted)
        if system:
            rewrite.checks(system, wanted | {"system": system.name})
        rewrite.game(self.game or game)
        rewrite.initiative(self.initiative)
        rewrite.switches(self.switches)
        return rewrite.finish()

    def _system(self, state: TableState) -> System[Any] | None:
        if not self.checks:
            return None if self.checks is None else state.system
        return system_wanted(self.checks, state.system.name if state.system else DEFAULT_SYSTEM)


def for_next_session(
    state: TableState, system: System[Any], more: Changes
) -> tuple[TableState, Any, Events]:
    """The table with nothing left waiting, the next session's settings, and the news of them."""
    name, old = system.name, state.checks_by_system[system.name].settings
    waiting = dict(state.campaign.next_session)
    settings = changed(old, {**waiting.pop(name, {}), **more})
    changes = tuple(
        RuleChange(section="checks", name=setting, value=value, system=name)
        for setting, value in differences(old, settings).items()
        if setting not in more
    )
    told = (RulesChanged(changes=changes),) if changes else ()
    return state.with_campaign(next_session=waiting), settings, told


def between_fights(state: TableState, chance: Chance) -> tuple[TableState, Events]:
    """Bring in what was waiting for the next fight, as soon as that needs no new deal."""
    if not state.campaign.next_fight:
        return state, ()
    rewrite = _Rewrite(state, chance)
    rewrite.initiative({})
    return rewrite.finish()
