"""Whether a column headed only "Speed" holds Basic Speed, or the 25, 30 and 40 feet of D&D."""

import re
from collections.abc import Collection, Sequence

from nodice.importers.stats import DISTANCE
from nodice.text import plain_signs, read_number

_LEADING_NUMBER = re.compile(r"\d{1,4}([.,]\d{1,3})?")
_SLOW_WALK, _USUAL_WALK = 10, 20


def are_in_feet(cells: Sequence[str], meanings: Collection[str]) -> bool:
    """Cells without a number, such as "-" or "varies", speak for neither."""
    if "ht" in meanings:
        return False
    bare = [plain_signs(cell[:100]) for cell in cells if not DISTANCE.search(cell[:100])]
    speeds = [read_number(match[0]) for cell in bare if (match := _LEADING_NUMBER.match(cell))]
    fastest = max(speeds, default=0)
    all_in_fives = all(speed % 5 == 0 for speed in speeds)
    if "ac" in meanings or len(bare) < len(cells):
        return fastest >= (_SLOW_WALK if all_in_fives else _USUAL_WALK)
    walkers = sum(speed >= _USUAL_WALK and speed % 5 == 0 for speed in speeds)
    return walkers > (0 if all_in_fives else len(speeds) / 2)
