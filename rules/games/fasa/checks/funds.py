"""Luck, Position Sensing and intuition, each of which runs out in the course of an adventure."""

from typing import ClassVar

from rules.arithmetic import clamp
from rules.errors import Refusal
from rules.games.fasa.character.skills import rating_in
from rules.games.fasa.checks.levels import AVERAGE
from rules.games.fasa.checks.ratings import check_of
from rules.games.fasa.checks.rolls import Side, Under, meaning, target_of
from rules.games.fasa.health.body import Body
from rules.plugin.contract.checks import Check, show_result
from rules.plugin.contract.conditions import DAY
from rules.plugin.model.parts import Part
from rules.plugin.model.results import Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, veil, veil_if

UNLUCKY = "out of luck"


class Funds(Part):
    key: ClassVar[str] = "fasa.funds"
    luck_spent: int = 0
    sensing_spent: int = 0
    intuitions: int | None = None
    """ITN saves left, where the gamemaster has rolled an allowance."""


def luck_points(sheet: Sheet) -> int:
    """The book leaves the multiplier to the gamemaster; its example uses 2."""
    return max(0, sheet.number("Luck Fund", 2 * rating_in(sheet, "Luck")) - sheet.part(Funds).luck_spent)


def sensing_points(sheet: Sheet) -> int:
    fund = sheet.number("Sensing Fund", rating_in(sheet, "Position Sensing"))
    return max(0, fund - sheet.part(Funds).sensing_spent)


def with_luck(scene: Scene, sheet: Sheet, check: Check) -> Check:
    """Luck raises a roll's target towards its own, a point of the fund for each point of target."""
    luck = check_of(scene, sheet, "Luck", AVERAGE)
    if UNLUCKY in sheet.part(Body).timers:
        raise Refusal(f"{sheet.name}'s luck has failed within the last day. Roll without it, or {code('/rest')} first.")
    if not (points := luck_points(sheet)):
        raise Refusal(f"{sheet.name} has no Luck Points until the next adventure. Roll without it.")
    cost = clamp(target_of(luck) - target_of(check), 0, points)
    target = min(target_of(luck), target_of(check) + cost)

    def pay(scene: Scene, verdict: Verdict, report: Report) -> None:
        sheet.part(Funds).luck_spent += cost
        line = f"Luck Points: {cost} spent, {luck_points(sheet)} left"
        report.say(veil_if(check.secret, line, ""))
        if not verdict.passed:
            sheet.part(Body).timers[UNLUCKY] = DAY
        if check.then:
            check.then(scene, verdict, report)

    working = [*check.working, f"In its place: {luck.working[0]}"]
    return Check(check.name, Target(target), Under(target), working, check.secret, then=pay)


def sensing(sheet: Sheet, task: Side, check: Check) -> Check:
    """Always rolled at IV and paid for at the task's real level. Only the gamemaster learns how it went."""
    if not sensing_points(sheet):
        raise Refusal(f"{sheet.name} has no Sensing Points until the next adventure. Ask the gamemaster what is plain.")

    def pay(scene: Scene, verdict: Verdict, report: Report) -> None:
        grade = verdict.grade
        sheet.part(Funds).sensing_spent += task.level
        report.lead(veil(meaning("position", grade), "The gamemaster will tell you where you seem to be."))
        line = f"Sensing Points: {task.level} spent, {sensing_points(sheet)} left"
        report.say(veil_if(sheet.npc or task.secret, line, ""))
        report.show("Roll", veil(verdict.roll)).show("Result", veil(grade))
        report.tone = "plain"

    check.then = pay
    check.secret = check.secret or task.secret
    if task.level < AVERAGE:
        check.judge = Under(target_of(check), sure=True)
    return check


def use_intuition(sheet: Sheet, report: Report) -> bool:
    """Count an ITN save against the secret allowance, and say whether there was one left."""
    funds = sheet.part(Funds)
    if funds.intuitions is None:
        return True
    if not funds.intuitions:
        show_result(report.say("Intuition has nothing more to give in this adventure."), False)
        return False
    funds.intuitions -= 1
    report.say(veil(f"ITN saves left: {funds.intuitions}", ""))
    return True
