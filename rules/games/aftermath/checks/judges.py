"""Rolls and grades each kind of check."""

from dataclasses import dataclass, replace

from rules.dice.source import Dice
from rules.games.aftermath.checks.arithmetic import passes
from rules.plugin.model.results import CRITICAL_FAILURE, CRITICAL_SUCCESS, STAND_OFF, Grade, Roll, Verdict


@dataclass(frozen=True)
class RollUnder:
    target: int
    sides: int = 20
    master: bool = False
    """A master of a skill fails on a 20, but no worse."""

    def __call__(self, dice: Dice) -> Verdict:
        roll = dice.die(self.sides)
        passed = passes(roll, self.target, self.sides)
        critical = roll == 1 or (roll == self.sides and not self.master)
        return Verdict(Grade(passed, "critical" if critical else ""), Roll(roll), self.target - roll)


@dataclass(frozen=True)
class SpecialAbility:
    target: int

    def __call__(self, dice: Dice) -> Verdict:
        roll = dice.die(100)
        return Verdict(Grade(False, remark="it backfires") if roll > 95 else Grade(roll <= self.target), Roll(roll))


@dataclass(frozen=True)
class Contest:
    """Ruling: the book has no opposed roll. A success beats a failure, and of two the larger Effect Number wins."""

    ours: RollUnder
    theirs: RollUnder

    def __call__(self, dice: Dice) -> Verdict:
        ours = self.ours(dice)
        theirs = self.theirs(dice)
        mine, other = (max(0, side.margin) if side.passed else -1 for side in (ours, theirs))
        grade = STAND_OFF if mine == other else Grade(mine > other)
        return Verdict(grade, replace(ours.roll, remark=f"against {theirs.roll}"))


@dataclass(frozen=True)
class AttackRoll:
    """With a target of 1 or less, a 1 is rolled again against the base BCS."""

    target: int
    base: int

    def __call__(self, dice: Dice) -> Verdict:
        roll = dice.die(20)
        margin = self.target - roll
        if roll == 20:
            return Verdict(CRITICAL_FAILURE, Roll(20), margin)
        if roll > 1:
            return Verdict(Grade(margin >= 0), Roll(roll), margin)
        if self.target > 1:
            return Verdict(CRITICAL_SUCCESS, Roll(1), margin)
        second = dice.die(20)
        confirmed = second <= self.base
        hit = confirmed or self.target == 1
        critical = confirmed and (self.target == 1 or second == 1)
        return Verdict(CRITICAL_SUCCESS if critical else Grade(hit), Roll(1, remark=f"then {second}"), margin)
