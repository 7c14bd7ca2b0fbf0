"""The usual weight for a height."""

import re

from rules.errors import Refusal
from rules.games.timemaster.character.abilities import word
from rules.plugin.model.sheet import Sheet
from rules.text import code

# Tallest height in inches, then the range in pounds for men and for women.
_BUILDS = (
    (60, "110-140", "80-120"),
    (62, "120-140", "90-130"),
    (64, "130-150", "100-140"),
    (66, "140-160", "110-150"),
    (68, "150-170", "120-160"),
    (69, "150-185", "120-170"),  # the chart skips 5'9", so this spans its neighbours
    (71, "165-185", "140-170"),
    (73, "175-195", "145-175"),
)
_SHORTEST = 58


def usual_weight(sheet: Sheet) -> str:
    match = re.fullmatch(r"([4-6])(?:\D+(1[01]|[0-9]))?\D*", str(sheet.stats.get("Height", "")))
    inches = 12 * int(match[1]) + int(match[2] or 0) if match else 0
    column = {"m": 1, "f": 2, "w": 2}.get(word(sheet, "Sex")[:1])
    if not column or not _SHORTEST <= inches <= _BUILDS[-1][0]:
        fix = code('/character set stats:"Height 5\'7, Sex female"')
        raise Refusal(f"The chart takes a Height from 4'10 to 6'1, and a Sex of male or female: {fix}.")
    return f"{next(build for build in _BUILDS if inches <= build[0])[column]} lb"
