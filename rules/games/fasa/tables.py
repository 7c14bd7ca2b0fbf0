"""The book's tables, and its amounts, such as `4D6`, `1D3+3` and `40`, thrown with six-sided dice alone."""

import re
from typing import Annotated

from pydantic import AfterValidator

from rules.dice.rolling import Rolled, roll
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.tables.engine import Drawn
from rules.tables.table_set import load_tables
from rules.text import quote

TABLES = load_tables(PACKAGE)

_AMOUNT = re.compile(r"(?:([1-9][0-9]?)?D([36]))?((?:^|[+-])[0-9]{1,4})?")


def _parse(amount: str) -> tuple[int, int, int]:
    match = _AMOUNT.fullmatch(amount.upper().replace(" ", ""))
    if not match or not match[0] or (match[2] == "3" and match[1] not in (None, "1")):
        raise Refusal(f"{quote(amount)} is not an amount. Write it like 3D6, 1D3+2 or 5.")
    return int(match[1] or 1) if match[2] else 0, int(match[2] or 0), int(match[3] or 0)


def checked(amount: str) -> str:
    _parse(amount)
    return amount.upper().replace(" ", "")


Amount = Annotated[str, AfterValidator(checked)]


def throw(dice: Dice, amount: str) -> Rolled:
    """Never less than 0. The book makes a D3 by halving a D6 and rounding up."""
    count, _, bonus = _parse(amount)
    rolled = roll(re.sub("1?D3", "(1d6+1)/2", amount).lower(), dice) if count else Rolled(bonus, str(bonus))
    return rolled if rolled.total >= 0 else Rolled(0, rolled.working)


def most(amount: str) -> int:
    count, sides, bonus = _parse(amount)
    return count * sides + bonus


def draw(dice: Dice, table: str, modifier: int = 0) -> tuple[Drawn, str]:
    """A roll on a table, with every face that it took."""
    before = len(dice.faces)
    drawn = TABLES.roll(table, dice, modifier)
    return drawn, ", ".join(map(str, dice.faces[before:]))
