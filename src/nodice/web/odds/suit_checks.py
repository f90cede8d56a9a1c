"""The tab for one suit check."""

from nodice.cards import french
from nodice.cards.names import card_name
from nodice.messages import Message, Text, _
from nodice.odds.formatting import percent, points
from nodice.odds.simulation.system import Field
from nodice.odds.simulation.typed import read_switch
from nodice.odds.suit_checks.exact import CheckOdds, Question, settled, worths
from nodice.rules.checks.suit_checks.sentences import ABILITIES
from nodice.rules.frozen import frozen, replace
from nodice.web.card_art import rank_index
from nodice.web.odds.forms import Tab, Typed, Work

_KINDS = {"off": _("Is not the player's kind"), "on": _("Is the player's kind: +2")}
_PROFICIENT = Field("proficient", _("The action"), _KINDS)
_GM_DECK = Field("gm_deck", _("The GM's deck"), {"36": _("36 cards"), "52": _("52 cards")})
_DIFFICULTY = Field("difficulty", _("Difficulty, −5 to 5"))


@frozen
class Ends:
    """The widths are percentages of a bar."""

    difficulty: int
    success: str
    catch: str
    failure: str
    success_width: float
    catch_width: float


@frozen
class Picture:
    name: Message
    rank: Text
    suit: str
    ability: Text
    wins: str
    gain: str
    width: float


@frozen
class CheckAnswer:
    asked: Ends
    ladder: tuple[Ends, ...]
    pictures: tuple[Picture, ...]


def _read(typed: Typed) -> Work:
    asked = Question.read(
        proficient=read_switch(typed.form["proficient"]),
        difficulty=typed.whole(_DIFFICULTY),
        gm_deck=typed.whole(_GM_DECK),
    )
    return Work(lambda: _answer(asked))


def _answer(asked: Question) -> CheckAnswer:
    ladder = {step: _ends(step, settled(replace(asked, difficulty=step))) for step in range(-5, 6)}
    best_first = sorted(worths(asked), key=lambda worth: -worth.gain)
    pictures = (
        Picture(
            name=card_name(worth.picture, "french"),
            rank=rank_index(french.rank(worth.picture)),
            suit=french.suit(worth.picture),
            ability=ABILITIES[worth.picture],
            wins=percent(worth.spent),
            gain=points(worth.gain),
            width=round(float(worth.gain / best_first[0].gain) * 100, 2),
        )
        for worth in best_first
    )
    return CheckAnswer(
        asked=ladder[asked.difficulty], ladder=tuple(ladder.values()), pictures=tuple(pictures)
    )


def _ends(difficulty: int, odds: CheckOdds) -> Ends:
    return Ends(
        difficulty=difficulty,
        success=percent(odds.success),
        catch=percent(odds.success_with_catch),
        failure=percent(odds.failure),
        success_width=round(float(odds.success) * 100, 2),
        catch_width=round(float(odds.success_with_catch) * 100, 2),
    )


TAB = Tab(
    path="/odds/checks",
    title=_("Suit checks"),
    template="odds/checks.html",
    usual=lambda: {"proficient": "off", "difficulty": "0", "gm_deck": "36"},
    form=lambda typed: typed.controls(_PROFICIENT, _DIFFICULTY, _GM_DECK),
    read=_read,
)
