"""What the cards do to a ladder of fights. From the project's folder: python -m benchmarks.ladder

It prints the tables of docs/trying-a-fight.md. Any row can be had by itself, as in
nodice odds fight --level 1 --foes "Orc x4" --fights 200 --seed 1
"""

import nodice
from nodice.odds.fights.parties import ready_made

FIGHTS = 200
# Each is near the party's high budget.
LADDER = {
    1: ("Ogre", "Bugbear x2", "Orc x4", "Goblin x8"),
    5: ("Young Green Dragon", "Wyvern x2", "Ettin x4", "Ogre x8"),
    11: ("Adult Blue Dragon", "Horned Devil x2", "Frost Giant x4", "Hill Giant x8"),
}
VARIED = 1, "Death Dog x2"
VARIATIONS = {
    "As published": {},
    "`blind_disadvantage`": {"checks": {"blind_disadvantage": True}},
    "No cards for initiative": {"checks": {"initiative_cards": False}},
    "The players pick their highest": {"strategy": "best"},
    "The GM picks the highest": {"gm_strategy": "best"},
    "The GM picks at random": {"gm_strategy": "random"},
}


def tried(level, foes, **more):
    return nodice.fight_odds(ready_made(level), foes, fights=FIGHTS, seed=1, **more)


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def shares(way, *names):
    return [f"{100 * getattr(way, name):.0f} ±{100 * way.margins[name]:.0f}" for name in names]


def ladder():
    names = ("win", "any_down", "hit_points_lost")
    for level, rungs in LADDER.items():
        for foes in rungs:
            odds = tried(level, foes)
            pairs = zip(shares(odds.cards, *names), shares(odds.d20, *names), strict=True)
            show(
                level,
                foes,
                *(each for pair in pairs for each in pair),
                *shares(odds.cards, "blind"),
            )


def variations():
    names = ("win", "any_down", "any_dead", "hit_points_lost")
    for title, more in VARIATIONS.items():
        odds = tried(*VARIED, **more)
        if not more:
            show("A d20", *shares(odds.d20, *names))
        show(title, *shares(odds.cards, *names))


def disadvantage():
    """A crocodile's bite restrains with no save, so the party often has disadvantage."""
    for blind in (False, True):
        odds = tried(1, "Crocodile x4", checks={"blind_disadvantage": blind})
        show(f"`blind_disadvantage` {blind}", *shares(odds.cards, "win", "hit_points_lost"))


def crowds():
    for count in (2, 4, 6, 8):
        show(f"Goblin x{count}", *shares(tried(1, f"Goblin x{count}").cards, "blind"))


if __name__ == "__main__":
    for print_table in (ladder, crowds, variations, disadvantage):
        print_table()
        print()
