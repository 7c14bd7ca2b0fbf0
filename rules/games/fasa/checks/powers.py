"""Special abilities and intuition: the funds that run out in an adventure, and a mental power's reach and fatigue."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import ClassVar

from rules.arithmetic import clamp
from rules.errors import Refusal
from rules.games.fasa.character.skills import rating_in
from rules.games.fasa.checks.levels import AVERAGE
from rules.games.fasa.checks.ratings import check_of
from rules.games.fasa.checks.rolls import Side, Under, applied, meaning, target_of
from rules.games.fasa.health.body import Body
from rules.games.fasa.state import FightState
from rules.plugin.contract.checks import Check, CheckRequest, show_result
from rules.plugin.contract.conditions import DAY
from rules.plugin.model.parts import Part
from rules.plugin.model.results import Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named
from rules.report import Report
from rules.text import code, veil, veil_if


@dataclass(frozen=True)
class Contact:
    """One use of a mental power. Distances are in squares."""

    power: str
    level: int
    difficulty: int
    squares: int
    minutes: int

    @classmethod
    def of(cls, power: str, level: int, difficulty: int, modifiers: Sequence[Modifier]) -> "Contact":
        """With nothing said, the subject is within touch and the contact is brief."""
        squares, minutes = (named(modifiers, name) for name in ("squares", "minutes"))
        return cls(power, level, difficulty, squares.amount if squares else 0, minutes.amount if minutes else 0)

    @property
    def _minutes_a_point(self) -> int:
        return 5 if self.power == "Empathy" else 1

    def check_limits(self) -> None:
        reach = self.level * (1 if self.power == "Hypnotism" else 10)
        if not 0 <= self.squares <= reach:
            raise Refusal(f"That {self.power} reaches from 0 to {reach} squares. Move closer.")
        longest = self.level * self._minutes_a_point
        if not 0 <= self.minutes <= longest:
            raise Refusal(f"That {self.power} lasts from 0 to {longest} minutes. Keep it shorter.")

    @property
    def modifiers(self) -> list[Modifier]:
        empathy = self.power == "Empathy"
        moves = {
            "range": -(self.squares // self.level) if empathy else -self.squares,
            "long contact": 3 * (self.minutes // 5) if empathy else 0,
        }
        return [Modifier(name, value, "column") for name, value in moves.items() if value]

    @property
    def costs(self) -> dict[str, int]:
        """Temporary damage, by its cause."""
        block = self.difficulty if self.power == "Hypnotism" else self.level
        return {
            "range": ceil(self.squares / block),
            "time": ceil(self.minutes / self._minutes_a_point),
            "difficulty": 2 * self.difficulty,
        }


TIRING = ("Empathy", "Hypnotism", "Telepathy")
_REMEMBERED = (*TIRING, "Blending")


def earlier_attempts(scene: Scene, power: str, request: CheckRequest) -> list[Modifier]:
    """Ruling: those that count were made in this encounter, with the same power on the same subject."""
    attempts, key = _attempts(scene, power, request)
    counts = zip(("earlier successes", "earlier failures"), attempts.get(key, (0, 0)), strict=True)
    return [replace(applied(name), value=applied(name).value * count, amount=count) for name, count in counts if count]


def note_attempt(scene: Scene, power: str, request: CheckRequest, *, passed: bool) -> None:
    attempts, key = _attempts(scene, power, request)
    successes, failures = attempts.get(key, (0, 0))
    attempts[key] = successes + passed, failures + (not passed)


def _attempts(scene: Scene, power: str, request: CheckRequest) -> tuple[dict[str, tuple[int, int]], str]:
    """Where they are kept, and under what key. Nothing is kept unless both are in the encounter."""
    user = request.sheet and scene.fighter(request.sheet)
    subject = request.against and request.against.sheet and scene.fighter(request.against.sheet)
    if power not in _REMEMBERED or not user or not subject:
        return {}, ""
    return user.part(FightState).attempts, f"{power} {subject.id}"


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
