import pytest

from nodice import Refusal
from nodice.cards.chance import Chance
from nodice.rules import dice
from nodice.rules.dice.formula import MAX_EXPLOSIONS
from tests.support.dice import Loaded


def refusal_of(typed, **options):
    with pytest.raises(Refusal) as refused:
        dice.parse(typed, **options)
    assert (refused.value.code, refused.value.field) == ("bad_dice", "dice")
    return refused.value.detail


@pytest.mark.parametrize(
    ("typed", "faces", "working", "total"),
    [
        ("2d6+3", [4, 5], "[4, 5] + 3", 12),
        ("D20 − 1", [7], "[7] − 1", 6),
        ("4d6kh3", [3, 1, 6, 3], "[3, (1), 6, 3]", 12),
        ("3d6kh2", [2, 5, 2], "[2, 5, (2)]", 7),
        ("2d20kl", [15, 4], "[(15), 4]", 4),
        ("4d6pl1", [3, 1, 6, 3], "[3, (1), 6, 3]", 12),
        ("3d6ph2", [2, 6, 5], "[2, (6), (5)]", 2),
        ("4d6dl1dh1", [3, 1, 6, 4], "[3, (1), (6), 4]", 7),
        ("d%", [73], "[73]", 73),
        ("1d8 [fire] - 1d4 + 2", [8, 3], "[8] fire − [3] + 2", 7),
        ("-3", [], "− 3", -3),
        ("4dF", [1, 2, 3, 3], "[−1, 0, 1, 1]", 1),
        ("(2d6+3)/2", [1, 5], "([1, 5] + 3) / 2", 4),
        ("(1d4-4)/2", [1], "([1] − 4) / 2", -2),
        ("1d6+2*3", [1], "[1] + 2 × 3", 7),
        ("2d6!", [6, 6, 1, 3], "[6!, 6!, 1, 3]", 16),
        ("2d6ro<3", [2, 1, 3], "[(2), 1, 3]", 4),
        ("1d6rr1", [1, 1], "[(1), 2]", 2),
        ("1d20mi10", [4], "[4→10]", 10),
        ("{1d8!,1d6!}kh+1", [7, 6, 2], "{([7]), [6!, 2]} + 1", 9),
        ("1d-3 cut", [2], "[2] − 3 → 1", 1),
        ("1d-4 cr", [2], "[2] − 4 → 0", 0),
        ("1d-3x2 cut", [1], "([1] − 3 → 1) × 2", 2),
        ("1d6-3 [cut]", [1], "[1] − 3 cut", -2),
    ],
)
def test_a_roll_keeps_its_working(typed, faces, working, total):
    loaded = Loaded(*faces)
    terms = dice.roll(typed, loaded)
    assert (dice.working(terms), dice.total(terms), loaded.faces) == (working, total, [])


@pytest.mark.parametrize(
    ("spellings", "read"),
    [
        ("3d | 3W | 3w6 | 3T6 | 3k6 | 3к6 | /r 3d6 | !roll 3d | ３ｄ６", "3d6"),
        ("1d20+-1 | d20 - +1 | 1d20–1", "1d20-1"),
        ("2d6*10 | 2d6×10 | 2d6x10 | 2d6 x 10", "2d6*10"),
        ("4d6kh3 | 4d6k3", "4d6kh3"),
        ("4d6dl1 | 4d6d1 | 4d6pl1 | 4d6dl", "4d6dl1"),
        ("4d6dh1 | 4d6ph1", "4d6dh1"),
        ("1d6! | 1d6e6 | 1d6x | 1d6!6", "1d6!"),
        ("1d20mi2 | 1d20min2", "1d20mi2"),
        ("4d6kh3ro1 | 4d6ro1kh3 | 4d6ro=1k3", "4d6ro1kh3"),
        ("1d20+5>=15 | 1d20 + 5 ≥ 15", "1d20+5 >= 15"),
        ("3d6 vs 12 | 3d vs. 14-2 | 3d VERSUS 12", "3d6 vs 12"),
        ("d20 sneak attack vs 9 | d20 vs 9 sneak attack", "1d20 vs 9 # sneak attack"),
        ("2d6+3 fire | 2d6+3 #fire", "2d6+3 # fire"),
        ("1d8 slashing + d6 [fire]", "1d8 [slashing]+1d6 [fire]"),
        ("6dx2(2) burn | 6d6x2 (2) burn | 6d×2(2) BURN", "6d6*2(2) burn"),
        ("2d+1x2 | 2d+1×2", "(2d6+1)*2"),
        ("2d(0.5) pi++ | 2d (0,5) pi++", "2d6(0.5) pi++"),
        ("2d+2 pi- | 2d+2pi-", "2d6+2 pi-"),
        ("3d cr ex", "3d6 cr # ex"),
        ("1d fat", "1d6 fat"),
        ("5 damage", "5 # damage"),
    ],
)
def test_each_spelling_is_read_alike(spellings, read):
    assert {str(dice.parse(typed)) for typed in spellings.split(" | ")} == {read}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("1d6x6", "1d6*6"),
        ("2d6+1x2", "(2d6+1)*2"),
        ("2d6+1*2", "2d6+1*2"),
        ("1d cutting", "1d6 cut"),
    ],
)
def test_gurps_has_its_own_habits(typed, read):
    assert str(dice.parse(typed, gurps=True)) == read


@pytest.mark.parametrize(
    ("typed", "clear"),
    [("2d6r1", ["2d6ro1", "2d6rr1"]), ("1d6x6", ["1d6!", "1d6*6"]), ("d20 adv", ["2d20kh"])],
)
def test_where_rollers_disagree_the_clear_spellings_are_named(typed, clear):
    detail = refusal_of(typed)
    assert all(spelling in detail and dice.is_roll(spelling) for spelling in clear)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "not a dice roll"),
        ("d", "not a dice roll"),
        ("2d6+", "not finished"),
        ("(2d6", "not finished"),
        ("2d6 3", "“3” cannot be read"),
        ("2d20 kh1", "“kh1” cannot be read"),
        ("2d6 plus 3", "“3” cannot be read"),
        ("1d6!!", "“!” cannot be read"),
        ("0d6", "at least one die"),
        ("d0", "1 to 1,000 sides"),
        ("d1001", "1 to 1,000 sides"),
        ("201d6", "at most 200 dice"),
        ("1+" * 20 + "1", "20 terms"),
        ("2d6kh3", "at most 2"),
        ("2d6pl2", "at least 1"),
        ("1d1!", "not on all or none"),
        ("1d6rr<7", "not on all or none"),
        ("1d6e7", "not on all or none"),
        ("1d6/0", "Divide by a number"),
        ("6/1d6", "Divide by a number"),
        ("1d(0) cut", "more than 0"),
        ("(" * 499, "at most 8 brackets"),
        ("999999*999999", "far too much"),
    ],
)
def test_nonsense_and_excess_are_refused(typed, said):
    assert said in refusal_of(typed)


def test_explosions_end():
    (term,) = dice.roll("1d6!", Loaded(*[6] * 600))
    assert len(term.dice) == 1 + MAX_EXPLOSIONS


@pytest.mark.parametrize(
    ("typed", "total"),
    [("4d6kh3+1", 13), ("2 d20kl - d%", -78), ("5d4ph2 [a+b] + 3d1000pl", 1027), ("٣d٦", 7)],
)
def test_a_seed_gives_the_totals_of_the_first_release(typed, total):
    assert dice.total(dice.roll(typed, Chance("seed"))) == total
