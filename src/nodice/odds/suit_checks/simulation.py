"""Suit checks, as the simulator and the Odds page know them."""

from nodice.messages import _, ngettext
from nodice.odds.formatting import percent
from nodice.odds.simulation.measures import SUCCESS, Measure
from nodice.odds.simulation.system import Field, Influence, Simulation
from nodice.odds.suit_checks.session import play_session
from nodice.rules.checks.suit_checks.system import SuitChecks

SIMULATION = Simulation(
    system=SuitChecks.name,
    play_session=play_session,
    measures={
        **SUCCESS,
        "tied": Measure(_("Checks with a tie")),
        "straights": Measure(_("Checks with a straight")),
        "pictures_per_hour": Measure(_("Pictures spent an hour"), "hourly"),
    },
    assumes=lambda habits: ngettext(
        "Suit checks have no targets and no GM rolls: {count} player,"
        " proficient in {share} of checks, difficulty {difficulty}.",
        "Suit checks have no targets and no GM rolls: {count} players,"
        " proficient in {share} of checks, difficulty {difficulty}.",
        habits.players,
        share=percent(habits.proficient, 0),
        difficulty=habits.difficulty,
    ),
    ways={
        "cheapest": _("At most one picture before a flip."),
        "best": _("Every picture at the first chance."),
        "rewards": _("Pictures are kept."),
        "random": _("A picture on the toss of a coin."),
    },
    habits=(
        Field("players", _("Players")),
        Field("proficient", _("Proficient, %"), percentage=True),
        Field("difficulty", _("Difficulty")),
    ),
    influences=(
        Influence(
            switch="gm_deck",
            tried=(36, 52),
            measure="player_success",
            says=lambda short, full: _(
                "Players win {short} of their checks against 36 cards, and {full} against 52.",
                short=short,
                full=full,
            ),
        ),
        Influence(
            switch="straight",
            tried=("numbers", "any"),
            measure="straights",
            says=lambda numbers, every: _(
                "With four players, {numbers} of checks show a straight of numbers,"
                " and {every} one of any cards.",
                numbers=numbers,
                every=every,
            ),
        ),
    ),
)
