"""`nodice odds`: odds that need no table."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from nodice.cli.fight import WithLists, fight
from nodice.cli.options import Deck, Rosters, deck_named
from nodice.cli.roster import read_files
from nodice.cli.terminal import print_rows
from nodice.errors import Malformed
from nodice.odds.formatting import ordinal, percent, points
from nodice.text import quoted

odds = typer.Typer(help="Work out odds, or try a fight.", rich_markup_mode=None)
odds.command(cls=WithLists)(fight)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, with chances as fractions.")]


# A negative speed looks like an option, and is let through to be refused as a speed.
@odds.command(context_settings={"ignore_unknown_options": True})
def initiative(
    speeds: Annotated[
        list[str] | None,
        typer.Argument(metavar="SPEED...", help="Such as 5.25, Ada=5.25 or 'Orc x9 5.75 dx 11'."),
    ] = None,
    roster: Rosters = None,
    deck: Deck = "standard",
    packs: Annotated[int, typer.Option(help="Shuffle at least this many packs together.")] = 1,
    top_trump: Annotated[int, typer.Option(help="20 leaves XXI out of the Tarot.")] = 21,
    as_json: AsJson = False,
) -> None:
    """Each combatant's chance of each place in a ranked draw."""
    from nodice.odds.lineup import line_up, places_table, read_combatants

    for word in speeds or ():
        if word.startswith("--"):
            raise Malformed("bad_option", f"There is no option {quoted(word)}. Try --help.")
    combatants = [*read_combatants(speeds or ()), *read_files(roster or ())]
    cards = deck_named(deck)
    table = places_table(line_up(combatants, cards, packs, top_trump))
    if as_json:
        print(json.dumps(asdict(table.odds) | {"exact": not table.odds.margin}, default=str))
        return
    named = any(row.name for row in table.rows)
    places = [ordinal(place) for place in range(1, len(table.rows) + 1)]
    rows = [["Name" if named else "", "Speed", "Cards", "Static", *places]]
    for row in table.rows:
        facts = [row.name, f"{row.speed:g}", str(row.cards), ordinal(row.static)]
        rows.append([*facts, *map(percent, row.places)])
    print_rows(rows)
    print(
        "\n".join(
            ["", "Static is the place by speed alone, with no cards.", *map(str, table.notes)]
        )
    )


@odds.command()
def check(
    proficient: Annotated[
        bool, typer.Option("--proficient", help="The action is of the player's own kind.")
    ] = False,
    difficulty: Annotated[int, typer.Option(help="From -5 to 5, added to the GM's card.")] = 0,
    gm_deck: Annotated[int, typer.Option(help="36 or 52 cards.")] = 36,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="Add what each picture's ability is worth.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """How one suit check ends, starting from newly shuffled piles."""
    from nodice.odds.suit_checks.exact import Question, settled, worths
    from nodice.rules.checks.suit_checks.sentences import ABILITIES, OUTCOMES

    question = Question.read(proficient=proficient, difficulty=difficulty, gm_deck=gm_deck)
    chances = asdict(settled(question))
    if as_json:
        more = {"pictures": [asdict(worth) for worth in worths(question)]} if pictures else {}
        print(json.dumps(chances | more, default=str))
        return
    labels = {str(outcome): str(label) for outcome, label in OUTCOMES.items()}
    print_rows([[labels[outcome], percent(chance)] for outcome, chance in chances.items()])
    if not pictures:
        print("\nAdd --pictures to see what each picture's ability is worth.")
        return
    print("\nThe chance to win one flip, Aces included:\n")
    rows = [
        [w.picture, str(ABILITIES[w.picture]), percent(w.unspent), percent(w.spent), points(w.gain)]
        for w in worths(question)
    ]
    print_rows([["Card", "Ability", "Without", "With", "Points"], *rows], left=2)
