"""How house rules are described, and marked in the replies that use them."""

from typing import Any

from rules.plugin.contract.game import Game
from rules.plugin.model.sheet import Item
from rules.referee.house.compiled import Compiled
from rules.referee.house.kinds import armoury_of
from rules.referee.house.ranges import describe_table
from rules.referee.house.records import Rule
from rules.report import Report
from rules.text import plain, shorten, signed

HOUSE_RULES = "House rules"


def figures(game: Game, rule: Rule, row: Any) -> str:
    """What a rule does, in a line. Its campaign's rules must be in force."""
    match rule.kind:
        case "modifier":
            each = f" per {row.takes}" if row.takes else ""
            return signed(row.value) + each + (", on attacks" if row.attack else "")
        case "skill":
            return game.house.describe_skill(row) or "a skill"
        case "condition":
            return str(row.about)
        case "range":
            return describe_table(row)
    armoury = armoury_of(game, rule.kind)
    table = armoury.range_table(row)
    described = game.sheet.describe(Item(name=row.name, kind=armoury.kind))
    return described + (f"; range table {table.name}" if table else "")


def mark(house: Compiled, report: Report) -> None:
    """Name in the footer the house rules that a report speaks of. Call it on what its readers may see."""
    if not house.rows or HOUSE_RULES in report.footer:
        return
    if names := house.named_in(plain("\n".join(report.texts))):
        used = f"{'House rule' if len(names) == 1 else HOUSE_RULES}: {shorten(', '.join(names), 150)}"
        report.footer = " · ".join(filter(None, (report.footer, used)))
