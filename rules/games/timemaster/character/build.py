"""The usual weight for a height."""

import re

from rules.errors import Refusal
from rules.games.timemaster.character.abilities import word
from rules.games.timemaster.tables import CHARTS
from rules.plugin.model.sheet import Sheet
from rules.text import code

_BUILDS: list[tuple[int, str, str]] = CHARTS["builds"]
_SHORTEST = 58


def usual_weight(sheet: Sheet) -> str:
    match = re.fullmatch(r"([4-6])(?:\D+(1[01]|[0-9]))?\D*", str(sheet.stats.get("Height", "")))
    inches = 12 * int(match[1]) + int(match[2] or 0) if match else 0
    column = {"m": 1, "f": 2, "w": 2}.get(word(sheet, "Sex")[:1])
    if not column or not _SHORTEST <= inches <= _BUILDS[-1][0]:
        fix = code('/character set stats:"Height 5\'7, Sex female"')
        raise Refusal(f"The chart takes a Height from 4'10 to 6'1, and a Sex of male or female: {fix}.")
    return f"{next(build for build in _BUILDS if inches <= build[0])[column]} lb"
