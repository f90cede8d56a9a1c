"""Cards on the Table, as the simulator and the Odds page know it."""

from nodice.messages import _
from nodice.odds.cards_on_the_table.session import play_session
from nodice.odds.simulation.habits import STRATEGY_NAMES
from nodice.odds.simulation.measures import SUCCESS, Measure
from nodice.odds.simulation.system import Field, Influence, Simulation
from nodice.rules.checks.cards_on_the_table.system import CardsOnTheTable

_GM_STRATEGIES = {key: name for key, name in STRATEGY_NAMES.items() if key != "rewards"}

_INFLUENCES = (
    Influence(
        switch="deck",
        tried=(52, 26, 54),
        measure="player_success",
        says=lambda usual, short, jokers: _(
            "Players succeed {usual} of the time with 52 cards, {short} with 26"
            " and {jokers} with jokers.",
            usual=usual,
            short=short,
            jokers=jokers,
        ),
    ),
    Influence(
        switch="hours",
        tried=(4, 3, 6),
        measure="hours_per_level",
        says=lambda four, three, six: _(
            "A level takes about {three} hours of play in 3-hour sessions,"
            " {four} in 4-hour ones and {six} in 6-hour ones.",
            three=three,
            four=four,
            six=six,
        ),
    ),
    Influence(
        switch="treasure",
        tried=(True, False),
        measure="player_success",
        says=lambda on, off: _(
            "Players succeed {on} of the time with treasure, and {off} when Queens count as Kings.",
            on=on,
            off=off,
        ),
    ),
    Influence(
        switch="experience",
        tried=(True, False),
        measure="player_success",
        says=lambda on, off: _(
            "Players succeed {on} of the time with XP, and {off} when Jacks count as Kings.",
            on=on,
            off=off,
        ),
    ),
    Influence(
        switch="experience_per_level",
        tried=(10, 5),
        measure="hours_per_level",
        says=lambda ten, five: _(
            "A level takes about {ten} hours of play at 10 XP, and {five} at 5 XP.",
            ten=ten,
            five=five,
        ),
    ),
    Influence(
        switch="table_size",
        tried=(12, 8),
        measure="player_success",
        says=lambda twelve, eight: _(
            "Players succeed {twelve} of the time with 12 cards face up, and {eight} with 8.",
            twelve=twelve,
            eight=eight,
        ),
    ),
    Influence(
        switch="starting_hand",
        tried=(5, 2),
        measure="gm_hand_empty",
        says=lambda five, two: _(
            "The GM makes {five} of their rolls with an empty hand after starting with 5 cards,"
            " and {two} after starting with 2.",
            five=five,
            two=two,
        ),
    ),
    Influence(
        switch="hand_limit",
        tried=(12, 6),
        measure="gm_success",
        says=lambda twelve, six: _(
            "The GM succeeds {twelve} of the time with a limit of 12, and {six} with 6.",
            twelve=twelve,
            six=six,
        ),
    ),
    Influence(
        switch="blind_disadvantage",
        tried=(False, True),
        measure="player_success",
        habits={"advantage": 0, "disadvantage": 1},
        says=lambda off, on: _(
            "If every roll had disadvantage, players would succeed {off} of the time"
            " picking both cards, and {on} with one drawn blind.",
            off=off,
            on=on,
        ),
    ),
    Influence(
        switch="kings_rest",
        tried=(False, True),
        measure="success_at_cost",
        says=lambda off, on: _(
            "A King decides {off} of the players' rolls, or {on} when Kings rest.", off=off, on=on
        ),
    ),
)

SIMULATION = Simulation(
    system=CardsOnTheTable.name,
    play_session=play_session,
    session_hours=lambda settings, habits: settings.hours / settings.sessions,
    measures={
        **SUCCESS,
        "gm_success": Measure(_("The GM succeeds")),
        "gm_hand_empty": Measure(_("GM rolls with an empty hand")),
        "experience_per_hour": Measure(_("Experience an hour"), "hourly"),
        "treasure_per_hour": Measure(_("Treasure an hour"), "hourly"),
        "hours_per_level": Measure(_("Hours a level"), "hours"),
    },
    assumes=lambda habits: _(
        "Everyone knows the target. The GM's strategy is “{strategy}”.",
        strategy=STRATEGY_NAMES[habits.gm_strategy],
    ),
    ways={
        "cheapest": _("The lowest number that succeeds, or a King, or else a failure that pays."),
        "best": _("The highest number, if it succeeds."),
        "rewards": _("Every Jack, Queen and joker as soon as it shows."),
        "random": _("Any card."),
    },
    habits=(
        Field("gm_strategy", _("The GM plays"), _GM_STRATEGIES),
        Field("scenes_per_hour", _("Scenes an hour")),
    ),
    influences=_INFLUENCES,
)
