"""A creature acts of its own accord: what it does, then on whom, then the roll."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from nodice.messages import Text, _, ngettext, pgettext
from nodice.rules.base import GM
from nodice.rules.frozen import replace
from nodice.rules.games.registry import GAMES
from nodice.rules.views.choices import ActionBody, Choice
from nodice.rules.views.turns import Mark
from nodice.web.centre import listing, rolls, stat_block, terms, words
from nodice.web.centre.controls import Lines, Option, Row, change, json
from nodice.web.centre.decision import Decision
from nodice.web.centre.draft import key
from nodice.web.centre.listing import key_of
from nodice.web.centre.rolls import Roll
from nodice.web.centre.screen import Screen
from nodice.web.centre.targets import Targets
from nodice.web.parts import Part
from nodice.web.roster.shortcuts import in_brief, trait_die

_FOR_ANY_ROLL = ("modifier", "mode", "target", "rolled")


class Acting:
    """With dice, the tap that leaves nothing to choose makes the roll, and shows its level."""

    def __init__(self, decision: Decision) -> None:
        self._decision, self._game = decision, decision.view.game
        turn = self._turn = decision.turn
        draft = decision.draft
        known = {key_of(each): each for each in (*turn.choices, *turn.plain)}
        if draft.choice and draft.choice not in known:
            draft = draft.anew(draft.about)
        ready = decision.on_turn and turn.usual is not None
        # One who has no sheet to choose from most likely attacks on their turn.
        fights = decision.on_turn and not (decision.has_sheet or turn.helpless)
        plain = next(each for each in turn.plain if each.aims or not fights)
        usual = turn.choices[turn.usual or 0] if ready else plain
        choice = self._choice = known.get(draft.choice, usual)
        made_for = key(turn.creature, key_of(choice))
        self._draft = draft if draft.made_for == made_for else draft.without_options(made_for)
        choice = self._choice = _cast_with(choice, self._slot)
        self._targets = Targets(turn, choice, self._draft.targets)
        # One who has a sheet and has chosen nothing from it is not pressed to make a bare roll.
        self._idle = decision.has_sheet and not (ready or draft.choice)
        self._fields = rolls.fields_of(decision, choice, aimed=bool(self._targets.chosen))
        if self._idle:
            self._fields = [replace(e, always=e.name == "modifier") for e in self._fields]
        if (refusal := self._roll().refusal) and refusal.field in ("effects", "ignore", "location"):
            self._draft = draft.without_options(made_for)

    def screen(self) -> Screen:
        choice, roll = self._choice, self._roll()
        marks = self._targets.row(self._mark, most=self._marks_on_a_phone)
        parts: dict[str, Part] = {
            **stat_block.head(self._decision),
            **self._choices(),
            "reminders": stat_block.reminders(self._decision),
            "targets": marks,
            "slots": self._slots(),
            "reasons": terms.reasons(self._a_tap_away(marks), *self._location()),
        }
        if roll.terms and roll.terms.secret and self._turn.name:
            hidden = next((e.name for e in self._targets.chosen if e.hidden), self._turn.name)
            said = _("{name} is hidden, so this roll is secret.", name=hidden)
            parts["secret"] = Lines(((said, ""),))
        last = None
        if self._by_dice and not self._lacks_a_die:
            del parts["targets"]
            last = replace(marks, label=pgettext("verb", "Attack"), style="attacks")
        title = words.roll_title(roll.terms) if roll.terms else words.choice_name(choice)
        if choice.routine and self._targets.chosen:
            victim = self._targets.chosen[0].name
            title = _("{attack} on {victim}", attack=words.choice_name(choice), victim=victim)
        return Screen(
            draft=self._draft,
            parts=parts,
            fields=self._fields,
            last=last,
            buttons=list(self._buttons(roll)),
            notes=stat_block.notes(self._turn),
            card_roll=roll if choice.cards else None,
            title=title,
            choice=key_of(choice),
            adjustable=len(choice.slots) > 1 or self._by_dice,
            aiming=bool(choice.aims and self._draft.choice),
            complete=not (choice.aims and self._targets.marks and not self._targets.chosen),
            sheets={
                "choices": lambda: listing.sheet(self._decision, self._line),
                "targets": lambda: self._targets.sheet(self._mark_in_the_sheet),
                "locations": self._locations,
            },
        )

    # The action

    def _action(self, marks: Sequence[Mark] | None = None) -> ActionBody:
        choice, draft = self._choice, self._draft
        ids = [each.id for each in (self._targets.chosen if marks is None else marks)]
        action = rolls.filled(choice, draft, self._fields)
        if choice.aims and ids:
            action[choice.aims.field] = ids[0] if choice.aims.field == "against" else ids
        if self._slot:
            action["slot"] = self._slot
        if not rolls.is_roll(choice):
            return action
        return rolls.as_a_contest(rolls.with_options(action, draft))

    def _roll(self, marks: Sequence[Mark] | None = None, **more: object) -> Roll:
        action = self._action(marks) | more
        return rolls.asked(self._decision, action) if rolls.is_roll(self._choice) else Roll(action)

    @cached_property
    def _by_dice(self) -> bool:
        return rolls.is_roll(self._choice) and not self._choice.cards

    @property
    def _slot(self) -> int | None:
        slots = self._choice.slots
        return next((e for e in slots if str(e) == self._draft.slot), slots[0] if slots else None)

    def _taking(self, key: str, name: Text, roll: Roll, style: str = "") -> Option:
        note = words.figure_of(roll.terms, self._game) if roll.terms else ""
        return Option(
            key, name, note, act=json(roll.action), choice=key_of(self._choice), style=style
        )

    # What

    @property
    def _shown(self) -> Choice | None:
        return None if self._idle and not self._choice.cards else self._choice

    def _choices(self) -> dict[str, Part]:
        if self._decision.seat == GM and self._decision.has_sheet:
            return listing.lines(self._decision, self._shown, self._line)
        return listing.latest(self._decision, self._shown, self._chip)

    def _line(self, choice: Choice) -> Option:
        """With all that its sheet says of it."""
        chip = self._chip(choice)
        if not choice.shortcut or choice.kind in ("check", "save"):
            return chip
        brief = in_brief(replace(choice.shortcut, spell=None), self._game)
        return replace(chip, note=words.dotted(brief, words.left(choice)))

    def _chip(self, choice: Choice) -> Option:
        shortcut, chosen = choice.shortcut, choice is self._shown
        note = words.routine(choice) if choice.routine else words.left(choice)
        if shortcut and rolls.is_roll(choice) and not note:
            note = words.figure(shortcut.level, shortcut.modifier, shortcut.bonus_dice, self._game)
        chip = Option(key_of(choice), words.choice_name(choice), note, choice=key_of(choice))
        if choice.kind == "stance":
            return replace(chip, act=json(choice.action), style="stance")
        if choice.kind in ("check", "save") and not choice.cards and not chosen:
            shared = (each for each in self._fields if each.name in _FOR_ANY_ROLL)
            roll = rolls.asked(self._decision, rolls.filled(choice, self._draft, shared))
            if roll.terms:
                chip = replace(chip, note=words.figure_of(roll.terms, self._game))
                if not roll.terms.reasons:  # or else they are to be seen first
                    return replace(chip, act=json(roll.action))
        alike = choice.aims == self._choice.aims and choice.aims and choice.aims.field == "against"
        said = change(choice=chip.key, targets=self._draft.targets if alike else None)
        return replace(chip, draft=said, pressed=chosen)

    def _slots(self) -> Row:
        slots = self._choice.slots
        lowest = slots[:1] == (self._choice.shortcut and self._choice.shortcut.spell,)
        shown = slots if self._draft.adjusting or self._draft.slot or not lowest else ()
        options = (
            Option(str(e), str(e), _("Slot"), draft=change(slot=str(e)), pressed=e == self._slot)
            for e in shown
        )
        return Row(_("Spell slot"), tuple(options))

    # On whom

    @property
    def _marks_on_a_phone(self) -> int:
        """An attack that is on no sheet needs room for its numbers, and for its maker's effects."""
        if self._choice.kind == "roll" and self._targets.marks:
            unaimed = self._roll([]).terms
            return 2 if unaimed and any(each.counts for each in unaimed.reasons) else 3
        return 4 if self._by_dice else 5

    def _mark(self, mark: Mark) -> Option:
        aims, chosen = self._choice.aims, self._targets.has(mark)
        after = self._targets.toggled(mark)
        state = words.state_of(mark)
        known = words.armour(mark.armour, self._game) if aims and aims.field == "against" else ""
        option = Option(mark.id, words.mark_name(mark), style="secret" if mark.hidden else "")
        if self._by_dice and not self._lacks_a_die:
            taking = self._taking(mark.id, option.words, self._roll([mark]))
            style = f"{option.style} {'primary' if chosen else ''}".strip()
            shown = words.dotted(taking.note, known, state)
            return replace(taking, note=shown, style=style)
        option = replace(option, note=words.dotted(known, state))
        if not rolls.is_roll(self._choice) and not chosen and self._fills(after):
            return replace(option, act=json(self._action(after)), choice=key_of(self._choice))
        return replace(option, draft=change(targets=[each.id for each in after]), pressed=chosen)

    def _mark_in_the_sheet(self, mark: Mark) -> Option:
        """One whose own effects change the roll is only chosen, so that they are seen first."""
        option = self._mark(mark)
        if (
            self._by_dice
            and (ahead := self._roll([mark]).terms)
            and any(e.on for e in ahead.reasons)
        ):
            return replace(option, act="", draft=change(targets=[mark.id]))
        return option

    def _fills(self, marks: Sequence[Mark]) -> bool:
        """The tap on the last whom a spell can reach casts it."""
        aims, spell = self._choice.aims, self._choice.shortcut
        if any(each.always and not rolls.typed_in(each, self._draft) for each in self._fields):
            return False
        count = sum(each.members or 1 for each in marks)
        # A hand-made spell may reach more from a higher slot without saying so.
        certain = count == 1 or not self._draft.slot or (spell and spell.upcast == "target")
        return bool(aims and aims.most == count and certain)

    def _a_tap_away(self, marks: Row) -> list[Roll]:
        shown = {each.key for each in marks.options if each.act} if self._by_dice else set()
        aimed = [self._roll([each]) for each in self._targets.marks if each.id in shown]
        return aimed or [self._roll()]

    def _location(self) -> Iterator[Option]:
        known, chosen = GAMES[self._game].locations, self._draft.location
        if known and self._by_dice and self._choice.aims:
            name = known.get(chosen or "", _("Hit location…"))
            yield Option("location", name, opens="locations", style="gold" if chosen else "outline")

    def _locations(self) -> Mapping[str, Part]:
        """Where it is clear whom the attack is on, a tap here makes it."""
        options = []
        for location, name in GAMES[self._game].locations.items() if self._choice.aims else ():
            option = self._taking(location, name, self._roll(location=location))
            if not (self._by_dice and self._targets.chosen) or self._draft.location:
                option = replace(option, act="", draft=change(location=location))
            options.append(option)
        return {"all": Row(_("Hit location"), tuple(options), "closes")}

    # The roll

    @property
    def _lacks_a_die(self) -> bool:
        levels = GAMES[self._game].dice.levels
        return bool(levels) and self._choice.kind == "roll" and not self._draft.typed.get("level")

    def _buttons(self, roll: Roll) -> Iterator[Option]:
        choice, targets = self._choice, self._targets
        if choice.cards or (self._idle and not (self._draft.adjusting or self._lacks_a_die)):
            return
        if self._lacks_a_die:
            for level in GAMES[self._game].dice.levels:
                yield replace(
                    self._taking(str(level), trait_die(level), self._roll(level=level)), note=""
                )
        elif self._by_dice:
            if not (choice.aims and targets.marks):
                yield self._taking("roll", pgettext("verb", "Roll"), roll, "primary")
            elif self._draft.adjusting:
                yield self._taking("roll", _("Roll at nobody"), self._roll([]))
        else:
            use = _("Use {effect}", effect=words.choice_name(choice))
            option = self._taking("use", use, roll, "primary")
            if choice.aims and not targets.chosen:
                option = replace(option, act="")
            yield replace(option, note=self._advice())

    def _advice(self) -> Text:
        aims, chosen = self._choice.aims, self._targets.chosen
        if aims and aims.most and not chosen:
            return ngettext("Tap whom it is for", "Tap up to {count} whom it is for", aims.most)
        if aims and not chosen:
            return _("Tap all whom it reaches")
        return self._targets.named()


def _cast_with(choice: Choice, slot: int | None) -> Choice:
    """With as many targets as that slot allows."""
    aims, spell = choice.aims, choice.shortcut
    if not (aims and aims.most and spell and spell.upcast == "target"):
        return choice
    return replace(choice, aims=replace(aims, most=aims.most + spell.levels_higher(slot)))
