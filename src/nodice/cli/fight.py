"""`nodice odds fight`: what the cards do to one fight, beside a d20."""

import json
import os
import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option
from typer.core import TyperCommand

from nodice.character import Character
from nodice.cli.options import AsJson, HouseRules, Workers, flags, values_for
from nodice.cli.roster import read_files
from nodice.cli.terminal import print_rows, progress_bar
from nodice.errors import Malformed
from nodice.messages import Text, sentences
from nodice.odds.fights.tactics import Tactics, stated

if TYPE_CHECKING:
    from nodice.odds.fights.report import FightOdds

_USUAL = Tactics()
_SIDES = ("--party", "--foes")
_TARGETS = "weakest or random."


class WithLists(TyperCommand):
    """Lets `--party a b` stand for `--party a --party b`, as a shell's `*.json` needs."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelt: list[str] = []
        for word in args:
            is_value = word == "-" or not word.startswith("-")
            if is_value and len(spelt) > 1 and spelt[-2] in _SIDES:
                spelt.append(spelt[-2])
            spelt.append(word)
        return super().parse_args(ctx, spelt)


def fight(
    context: Context,
    foes: Annotated[
        list[str], Option(metavar="FILE-OR-LINE...", help="Files, or lines such as 'Goblin x4'.")
    ],
    party: Annotated[
        list[str] | None, Option(metavar="FILE...", help="The characters' sheets.")
    ] = None,
    level: Annotated[int | None, Option(help="A ready-made party of level 1, 5 or 11.")] = None,
    fights: Annotated[int, Option(help="How many with cards, and with a d20.")] = 1_000,
    rules: HouseRules = None,
    strategy: Annotated[str, Option(help="cheapest, best, rewards or random.")] = _USUAL.strategy,
    gm_strategy: Annotated[str, Option(help="cheapest, best or random.")] = _USUAL.gm_strategy,
    party_targets: Annotated[str, Option(help=_TARGETS)] = _USUAL.party_targets,
    foe_targets: Annotated[str, Option(help=_TARGETS)] = _USUAL.foe_targets,
    hold_back: Annotated[
        bool, Option("--hold-back", help="The party spends its pools only on the fallen.")
    ] = False,
    seed: Annotated[str | None, Option(help="Get the same answer every time.")] = None,
    workers: Workers = None,
    as_json: AsJson = False,
    log: Annotated[bool, Option("--log", help="Print one fight with cards instead.")] = False,
) -> None:
    """Play a fight of D&D 5e many times, with cards and with a d20."""
    from nodice.odds.fights import trial
    from nodice.odds.fights.parties import ready_made
    from nodice.odds.fights.position import SYSTEM
    from nodice.odds.simulation.typed import rule_sets

    if as_json and log:
        raise Malformed("bad_option", "Choose one of --json and --log.")
    if not party and level is None:
        raise Malformed("bad_option", "Give the party's files with --party, or its --level.")
    heroes = [*_read(party or []), *(() if level is None else ready_made(level))]
    (checks,) = rule_sets(SYSTEM, " ".join(rules or ()), "")
    options = {"fights": fights, "seed": seed, "workers": workers}
    tactics = values_for(Tactics, context)
    position = trial.position_of(heroes, _read(foes), checks)
    asked = trial.read_trial(position, options, tactics, flags(*options, *tactics))
    if log:
        print("\n".join(map(str, asked.log("cards", 0))))
        return
    with progress_bar("Fighting") as progress:
        odds = trial.carry_out(asked, progress)
    if as_json:
        print(json.dumps(asdict(odds), indent=2))
    else:
        _print(odds)


def _read(sources: list[str]) -> list[Character]:
    """What is no file, and does not look like the name of one, is a line."""
    from nodice.odds.fights.trial import characters_in

    characters: list[Character] = []
    for source in sources:
        has_ending = os.path.splitext(source)[1][1:].isalpha()  # noqa: PTH122
        if source == "-" or has_ending or os.path.exists(source):  # noqa: PTH110
            characters += read_files([Path(source)], "d20")
        else:
            characters += characters_in(source)
    return characters


def _print(odds: "FightOdds") -> None:
    from nodice.odds.fights import budget, words

    print(_wrapped(sentences(*words.verdict(odds))))
    rows = [[f"{odds.fights} fights each", "Cards", "d20"]]
    for row in words.rows(odds):
        rows.append([str(row.title), *(" ".join(each).strip() for each in (row.cards, row.d20))])
    print_rows(rows)
    print()
    for paragraph in (words.of_budget(odds.budget), budget.CREDIT if odds.budget else None):
        if paragraph:
            print(_wrapped(paragraph))
    print(_wrapped(sentences(*stated(), f"The seed was {odds.seed}.")))
    for line in odds.left_out:
        print(textwrap.fill(f"Not played of {line}", 80, subsequent_indent="  "))


def _wrapped(paragraph: Text) -> str:
    return textwrap.fill(str(paragraph), 80, break_on_hyphens=False) + "\n"
