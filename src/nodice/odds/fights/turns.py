"""What a simulated creature does with its turn."""

from collections.abc import Iterable, Sequence
from typing import Any

from nodice.character import Takes
from nodice.odds.fights.answers import answer_all
from nodice.odds.fights.bout import Bout, stands
from nodice.odds.fights.moves import Move, Playbook, Repertoire, caught
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.targets import Target
from nodice.rules.views import turns
from nodice.rules.views.choices import Choice


class Fighter:
    """One creature, or one member of a group, for the length of a fight."""

    def __init__(self, bout: Bout, playbook: Playbook, target: Target) -> None:
        self._bout, self._playbook, self._found = bout, playbook, target
        self._seat, self._is_hero = target.runner, target.seat is not None
        self._cast: set[str] = set()
        """Its spells that may still last."""
        kit = targets.kit_of(bout.board, target.creature)
        self.is_legendary = any(each.takes == "legendary action" for each in kit.shortcuts)

    def take_turn(self) -> None:
        if not self._can_act():
            return
        me, repertoire = self._me, self._repertoire
        if me.member.made and (rest := turns.still_to_make(repertoire.kit, me.member)) is not None:
            # The fight is tried from the middle of this turn.
            steps = (repertoire.choices[name] for name in rest if name in repertoire.choices)
            self._attack([each for each in steps if each.left is None], self._victims(1)[0])
            return
        for choice in turns.stances(self._bout.board, me) if me.member.conditions else ():
            if choice.action["type"] == "remove_condition":
                self._bout.choose(self._seat, choice)
        made = self._heal() if self._is_hero else []
        if all(each.shortcut.takes != "bonus action" for each in made):
            made += self._boost(made)
        for takes in ("action", "bonus action"):
            if takes in repertoire.takes and all(each.shortcut.takes != takes for each in made):
                made += self.strike(takes, made)

    def strike(self, takes: Takes, made: Sequence[Move] = ()) -> list[Move]:
        """With the best move that it may make beside those `made` in this turn, if there is one."""
        if not self._can_act():
            return []
        victim, standing = self._victims(1)[0], len(self._opponents())
        for move in self._playbook.ranked(self._bout.board, self._me, victim, standing):
            if move.shortcut.takes == takes and self._allowed(move, made):
                self._casting(move)
                self._attack(move.steps, victim, move.slot)
                return [move]
        return []

    @property
    def _me(self) -> Target:
        return self._bout.now(self._found)

    @property
    def _repertoire(self) -> Repertoire:
        return self._playbook.of(self._bout.board, self._me)

    def _can_act(self) -> bool:
        me, board = self._me, self._bout.board
        if self._bout.decided or not stands(me.member):
            return False
        return not (me.member.conditions and game_of(board).is_helpless(board, me))

    def _use(self, choice: Choice, slot: int | None, **fields: Any) -> None:
        self._bout.choose(self._seat, choice, slot=slot, **fields)
        answer_all(self._bout)

    def _heal(self) -> list[Move]:
        for move in self._repertoire.healing:
            (choice,) = move.steps
            if patients := self._patients(move):
                fields: dict[str, Any] = {"targets": tuple(each.id for each in patients)}
                if not move.shortcut.damage:  # it heals as much as is paid
                    fields["damage"] = str(min(choice.left or 1, patients[0].member.missing))
                self._use(choice, move.slot, **fields)
                return [move]
        return []

    def _patients(self, move: Move) -> list[Target]:
        """Whoever is down. What heals only oneself is used once half is gone."""
        me, reach = self._me, move.shortcut.reach
        if reach != "self":
            party = self._bout.side(party=True)
            down = [each for each in party if each.member.down and not each.member.defeated]
            return down[: reach if isinstance(reach, int) else 1]
        wanted = 2 * me.member.missing >= me.member.most
        return [me] if wanted and self._allowed(move, ()) else []

    def _boost(self, made: Sequence[Move]) -> list[Move]:
        for move in self._repertoire.boosts:
            (choice,) = move.steps
            bearer = self._victims(1)[0] if choice.aims else self._me
            if self._allowed(move, made) and not bearer.member.has(move.shortcut.gives[0].name):
                self._casting(move)
                self._use(choice, move.slot, targets=(bearer.id,))
                return [move]
        return []

    def _allowed(self, move: Move, made: Sequence[Move]) -> bool:
        shortcut = move.shortcut
        if not all(self._bout.may_pay(self._seat, each.left) for each in move.steps):
            return False
        if move.repeats:
            spell = targets.shortcut_named(self._bout.board, self._me, move.repeats)
            broken = spell and spell.concentration and not self._concentrates()
            return move.repeats in self._cast and not broken
        if shortcut.concentration and self._concentrates():
            return False
        # Beside a spell that takes a bonus action, the only other spell is a cantrip.
        cast = [shortcut, *(each.shortcut for each in made if not each.repeats)]
        quick = any(each.spell is not None and each.takes == "bonus action" for each in cast)
        return not (quick and any(each.spell and each.takes == "action" for each in cast))

    def _casting(self, move: Move) -> None:
        if move.shortcut.concentration:
            self._cast -= {e.name for e in self._repertoire.kit.shortcuts if e.concentration}
        self._cast.add(move.shortcut.name)

    def _concentrates(self) -> bool:
        held = game_of(self._bout.board).conditions_on(self._bout.board, self._me)
        return any(each.effect.sustains for each in held)

    def _attack(self, steps: Iterable[Choice], victim: Target, slot: int | None = None) -> None:
        """Step by step at one victim, and at another once that one has fallen."""
        for choice in steps:
            if not (choice.shortcut and self._can_act()):
                return
            victims = self._victims(caught(choice.shortcut, victim), victim)
            victim = victims[0]
            if choice.kind == "attack":
                self._use(choice, slot, against=victim.id, effects=self._switched_on())
            else:
                self._use(choice, slot, targets=tuple([each.id for each in victims]))

    def _switched_on(self) -> tuple[str, ...]:
        """There is no map, so an ally who stands is taken to be near."""
        traits = self._repertoire.to_switch_on
        return traits if traits and len(self._bout.standing(party=self._is_hero)) > 1 else ()

    def _opponents(self) -> list[Target]:
        return self._bout.standing(party=not self._is_hero)

    def _victims(self, most: int, first: Target | None = None) -> list[Target]:
        """They begin with the `first`, if it still stands."""
        bout = self._bout
        first = first and bout.now(first)
        chosen = [first] if first and stands(first.member) else []
        if len(chosen) == most:
            return chosen
        others = [each for each in self._opponents() if all(each.id != it.id for it in chosen)]
        if (bout.tactics.party_targets if self._is_hero else bout.tactics.foe_targets) == "random":
            # `shuffle` may draw otherwise in another version of Python.
            others.sort(key=lambda _each: bout.whim.random())
        else:
            others.sort(key=lambda each: (each.member.hp or 0) + each.member.temp_hp)
        return (chosen + others)[:most]
