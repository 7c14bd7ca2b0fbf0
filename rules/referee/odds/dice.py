"""The odds of a dice expression."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from rules.dice.notation import parse_several
from rules.dice.odds import Distribution, distribution
from rules.dice.throwing import in_words
from rules.dice.tree import Chain, Expression, Number, Test
from rules.errors import Refusal
from rules.referee.checks.rolls import Stats, saved_as
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.odds.grades import in_a_row
from rules.report import Report
from rules.text import code, percent, shorten

_EVERY_TOTAL = 20
_MOST_ROLLS = 3
_MARKS = [Fraction(share, 100) for share in (1, 10, 25, 50, 75, 90, 99)]


@dataclass(frozen=True)
class DiceOdds:
    expressions: list[Expression]
    least: int | None = None

    def reply(self) -> Reply:
        first, *others = map(self._reply, self.expressions)
        for other in others:
            figures = [other.report.fields.get("Chance"), f"mean {other.report.fields['Mean']}"]
            first.report.show(other.report.title, ", ".join(filter(None, figures)))
        return first

    def _reply(self, expression: Expression) -> Reply:
        odds, least = distribution(expression.tree), self.least
        report = Report(f"Odds: {shorten(expression.text, 200)}")
        report.say(*dict.fromkeys(filter(None, map(in_words, expression.pools))))
        if expression.repeats > 1:
            report.say("For each one of the rolls.")
        match expression.comparison:
            case (sign, Number(number)):
                report.show("Chance", f"{percent(odds.chance(Test(sign, number)))} of {Test(sign, number)}")
                least = {">=": number, ">": number + 1}.get(sign)
            case (sign, other):
                lead = distribution(Chain(expression.tree, (("-", other),)))
                report.show("Chance", f"{percent(lead.chance(Test(sign, 0)))} of success")
            case None if least is not None:
                report.show("Chance", f"{percent(odds.at_least(least))} of {least} or more")
        report.show("Mean", _decimal(odds.mean))
        report.show("Spread", f"{_decimal(Fraction(odds.deviation))} (standard deviation)")
        report.show("Range", f"{min(odds.ways)} and up" if odds.endless else f"{min(odds.ways)} to {max(odds.ways)}")
        totals = odds.ways if len(odds.ways) <= _EVERY_TOTAL else dict.fromkeys(map(odds.quantile, _MARKS))
        report.show("At least", in_a_row((total, odds.at_least(total)) for total in totals))
        alt = f"Bars of the chance of each total, from {odds.likely[0]} to {odds.likely[1]}."
        return Reply(report, files=[File("odds.png", partial(_chart, odds, least), alt)])


def read_dice(session: Session, dice: str, least: int | None, character: str | None, *, share: bool) -> DiceOdds:
    """`2d6>=8` is another way to give `least`."""
    sheet = session.characters.actor(character) if character else session.characters.active()
    saved, stats = saved_as(sheet, dice) if sheet else None, Stats(session, sheet)
    roll = sheet.rolls[saved] if sheet and saved else dice
    if not isinstance(roll, str):
        raise Refusal(f"{saved} is not dice ({roll}). For a check, ask with {code('name:')}.")
    expressions = parse_several(roll, stats)
    if len(expressions) > _MOST_ROLLS:
        raise Refusal(f"The odds cover {_MOST_ROLLS} rolls at once. Ask about the rest apart.")
    if share and sheet and sheet.npc and (saved or stats.used):
        raise Refusal(f"Those odds would give away an NPC's figures. Leave out {code('share:')}.")
    return DiceOdds(expressions, least)


def _decimal(number: Fraction) -> str:
    """To two places, halves rounded up, with no trailing zeros."""
    hundredths = (abs(number) * 200 + 1) // 2
    sign = "-" if number < 0 and hundredths else ""
    return f"{sign}{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")


def _chart(odds: Distribution, least: int | None) -> bytes:
    from rules.referee.odds.charts import totals_chart  # Pillow loads with the first picture

    return totals_chart(odds, least)
