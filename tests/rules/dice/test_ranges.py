"""Every way in which a roll can fall, against figures that were worked out apart from our code."""

from collections import Counter

import pytest

from nodice.rules import dice

NEGLIGIBLE = 1e-9


class OneMoreDie(Exception):
    pass


class Path:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        if face := next(self.faces, None):
            return face
        raise OneMoreDie(sides)


def chances(typed):
    formula, totals, paths = dice.parse(typed), Counter(), [((), 1.0)]
    while paths:
        faces, chance = paths.pop()
        try:
            totals[dice.total(dice.roll(formula, Path(faces)))] += chance
        except OneMoreDie as wanted:
            (sides,) = wanted.args
            if chance > NEGLIGIBLE:
                paths += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return totals


@pytest.mark.parametrize(
    ("typed", "lowest", "highest", "mean"),
    [
        ("3d", 3, 18, 10.5),
        ("2d+1", 3, 13, 8),
        ("1d-2", -1, 4, 1.5),
        ("4dx2", 8, 48, 28),
        ("2d6*10", 20, 120, 70),
        ("(2d6+3)/2", 2, 7, 4.75),
        ("1d20+-1", 0, 19, 9.5),
        ("2W6", 2, 12, 7),
        ("4dF", -4, 4, 0),
        ("4d6dl1", 3, 18, 12.2446),
        ("4d6k3", 3, 18, 12.2446),
        ("1d6!", 1, None, 4.2),
        ("1d8e8", 1, None, 5.1429),
        ("2d6ro<3", 2, 12, 8.3333),
        ("1d6rr1", 2, 6, 4),
        ("1d20mi10", 10, 20, 12.75),
        ("/r 1d20+5", 6, 25, 15.5),
        ("2d6+3 fire", 5, 15, 10),
        ("1d-4 cr", 0, 2, 0.5),
        ("1d-3 cut", 1, 3, 1.5),
    ],
)
def test_a_roll_has_its_range_and_mean(typed, lowest, highest, mean):
    totals = chances(typed)
    assert min(totals) == lowest
    assert max(totals) == highest if highest else max(totals) > 10 * mean
    assert sum(total * chance for total, chance in totals.items()) == pytest.approx(mean, abs=1e-4)
