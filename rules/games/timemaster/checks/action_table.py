"""The Action Table, and the percentile rolls that are read on it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.arithmetic import clamp, divided_up
from rules.data import Row, load_rows
from rules.dice.source import Dice
from rules.games.timemaster import PACKAGE
from rules.plugin.model.results import NO_ROLL, SUCCESS, Grade, Roll, Verdict

ABILITY_COLUMN, SKILL_COLUMN, LAST_COLUMN = 2, 3, 10
LETTERS = "SLMHC"
GRADES = {"S": "slight", "L": "limited", "M": "moderate", "H": "high", "C": "colossal"}
_HITS = {"S": "glancing", "L": "light", "M": "medium", "H": "heavy", "C": "crippling"}


class _Band(Row):
    margin: int
    letters: Annotated[tuple[Annotated[str, Field(pattern="^[SLMHC]K?$")], ...], Field(min_length=10, max_length=10)]


class Injury(Row):
    letter: Literal["S", "L", "M", "H", "C"]
    dice: int
    armed: str
    wounds: int
    unarmed: str
    unarmed_wounds: int


_BANDS = load_rows(PACKAGE, "data/action-table.toml", "row", _Band)
INJURIES = {str(row.letter): row for row in load_rows(PACKAGE, "data/action-table.toml", "injury", Injury)}


def on_table(column: int) -> int:
    return clamp(column, 1, LAST_COLUMN)


def column_for(score: int) -> int:
    """The column beneath a score: each covers 15 points."""
    return on_table(divided_up(score, 15))


def letters(margin: int, column: int) -> str:
    return next(band for band in reversed(_BANDS) if margin >= band.margin).letters[on_table(column) - 1]


def hit_in_words(result: str) -> str:
    return f"a {_HITS[result[0]]} hit{' with a knockdown' if 'K' in result else ''}"


@dataclass(frozen=True)
class General:
    """Yes or no: at or under the target succeeds, and 100 is no automatic failure."""

    target: int

    def __call__(self, dice: Dice) -> Verdict:
        roll = dice.die(100)
        return Verdict(Grade(roll <= self.target), Roll(roll), self.target - roll)


@dataclass(frozen=True)
class Specific:
    """A general check whose margin is read on a column. If `rolled`, the defender adds a d10 to the column."""

    target: int
    column: int
    rolled: bool = False
    attack: bool = False

    def __call__(self, dice: Dice) -> Verdict:
        verdict = General(self.target)(dice)
        if not verdict.passed:
            return verdict
        column = self.column + (dice.die(10) if self.rolled else 0)
        result = letters(verdict.margin, column)
        meaning = hit_in_words(result) if self.attack else GRADES[result[0]]
        return Verdict(Grade(True, letters=result, meaning=meaning), verdict.roll, verdict.margin)


@dataclass(frozen=True)
class Automatic:
    """Something that the book lets succeed without a roll."""

    def __call__(self, dice: Dice) -> Verdict:
        return Verdict(SUCCESS, NO_ROLL)
