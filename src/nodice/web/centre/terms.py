"""A roll's terms before it is made: its reasons, and what each card would give."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nodice.cards import Card
from nodice.messages import Text, _
from nodice.rules.model.rolls import SUCCESSES
from nodice.rules.views.previews import Forecast, Preview, RollTerms
from nodice.text import added
from nodice.web.centre import words
from nodice.web.centre.controls import Option, Row, json
from nodice.web.centre.rolls import Roll

_MARKS = {"sure": "✓", "hopeless": "✗", "unknown": "?", "": "="}
_OF_AN_ATTACK = {"sure": _("hits"), "hopeless": _("misses"), "unknown": _("may hit")}
_OF_ANY_OTHER = {"sure": _("succeeds"), "hopeless": _("fails")}


def reasons(rolls: Iterable[Roll], *more: Option) -> Row:
    """Of all the rolls that are a tap away. Each is put in or left out with a tap."""
    every = (each for roll in rolls for each in roll.each)
    options: dict[str, Option] = {}
    found = (each for terms in every for each in terms.reasons if each.flip)
    for reason in sorted(found, key=lambda each: each.name):  # so that none moves when it is tapped
        key = f"{reason.name} {reason.on or ''}"
        flip = json(reason.flip or {})
        shown = Option(
            key, words.why(reason), words.does(reason), draft=flip, pressed=reason.counts
        )
        options.setdefault(key, shown)
        if reason.more:
            label = _("One more level of {effect}", effect=shown.words)
            options[f"{key} +"] = Option(f"{key} +", "+", draft=json(reason.more), label=label)
    return Row(_("What counts"), (*options.values(), *more), "reasons")


def is_bare(roll: Roll) -> bool:
    """Whether it takes one card, and that card's face says all there is to say."""
    terms, *others = roll.each
    adds = terms.modifier or terms.bonus_dice or terms.mode != "normal"
    judged = terms.target is not None or terms.armour or terms.fails
    return terms.kind in ("check", "save") and not (others or adds or judged)


def outlook(preview: Preview) -> list[dict[str, Any]]:
    """For each roll, how many cards it takes and what to write on each once it is picked."""
    several = len(preview.rolls) > 1
    return [
        {
            "picks": terms.picks,
            "fails": terms.fails,
            "cards": {e.card: _of_card(terms, e, brief=several) for e in terms.forecast},
        }
        for terms in preview.rolls
    ]


def _of_card(terms: RollTerms, card: Forecast, *, brief: bool) -> Sequence[object]:
    """Its rank, badge and verdict, and a line for the button. A picture speaks for itself."""
    if card.natural is None or card.least is None:
        return (card.rank,)
    verdict = "" if terms.target is None and terms.armour is None else "unknown"
    if card.outcome:
        verdict = "sure" if card.outcome in SUCCESSES else "hopeless"
    total = f"{card.least}–{card.most}" if card.most not in (None, card.least) else str(card.least)
    total += "+" if card.most is None else ""
    gap = " " if total.isdecimal() else ""  # a range fills a phone's card
    badge = (
        f"{_MARKS[verdict]}{gap}{total}" if verdict or total != str(card.natural) or brief else ""
    )
    return card.rank, badge, verdict, "" if brief else str(_line(terms, card, total, verdict))


def _line(terms: RollTerms, card: Forecast, total: str, verdict: str) -> Text:
    """`12 + 5 = 17 against 13: hits`."""
    dice = f" + {terms.bonus_dice}".replace("+ -", "− ") if terms.bonus_dice else ""
    working = f"{card.natural} {added(terms.modifier)}" if terms.modifier else str(card.natural)
    line: Text = f"{working}{dice} = {total}" if terms.modifier or dice else total
    if terms.victim and terms.target is not None:  # any other is in the roll's title
        line = _("{total} against {target}", total=line, target=terms.target)
    if said := (_OF_AN_ATTACK if terms.kind == "attack" else _OF_ANY_OTHER).get(verdict):
        line = _("{sum}: {verdict}", sum=line, verdict=said)
    if terms.mode == "disadvantage" and terms.picks == 1:
        return _("{outlook}, unless the deck's is lower", outlook=line)
    return line


def suggested(preview: Preview, *, alike: bool) -> Iterator[Card]:
    """The cards that the GM's pick starts from.

    Rolls that are `alike` get an even spread of the hand, so that a group rolls as well as the hand
    is good. With advantage the lowest card goes along with the one that is then tapped.
    """
    first = next((each for each in preview.rolls if each.picks), None)
    hand = sorted(first.forecast, key=lambda each: each.natural or 0) if first else []
    if (alike and len(preview.rolls) > 1) or 1 < len(hand) == preview.picks:
        for place in range(preview.picks):
            yield hand[int((place + 0.5) * len(hand) / preview.picks)].card
    elif first and first.mode == "advantage" and preview.picks == first.picks == 2:
        yield hand[0].card
