"""Skill checks and saves. The odds come from the function that judges the roll."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Protocol

from rules.dice.explore import explore
from rules.dice.source import Dice
from rules.names import Catalog
from rules.plugin.model.explanations import USUAL
from rules.plugin.model.results import FAILURE, SUCCESS, Grade, Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier
from rules.report import Report
from rules.text import percent, veil_if


class Judge(Protocol):
    """Rolls and grades one check. A frozen dataclass of numbers, so that its odds can be remembered."""

    def __call__(self, dice: Dice) -> Verdict: ...

    def __hash__(self) -> int: ...


@dataclass(frozen=True)
class Opponent:
    """The `against` option: `Guard 1`, `Guard 1: Perception`, or a bare score."""

    sheet: Sheet | None = None
    stat: str | None = None
    score: int | None = None
    hidden: bool = False
    """Whether the players do not know that they are there, so that what they do must be veiled."""


@dataclass(frozen=True)
class CheckRequest:
    """It has a `sheet`, a `score` or both. A score replaces the sheet's figure, and its name may be anything."""

    name: str
    sheet: Sheet | None = None
    score: int | None = None
    difficulty: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    against: Opponent | None = None
    save: bool = False
    hidden: bool = False
    """Whether the difficulty is the gamemaster's secret, so that what follows the roll must not give it away."""


@dataclass
class Check:
    """A check that is ready to roll. Making one changes nothing and rolls nothing."""

    name: str
    target: Target
    judge: Judge
    working: list[str] = field(default_factory=list)
    """How the target came about, each modifier by name, with NPC figures veiled."""
    secret: bool = False
    """Whether the target and the chance would give an NPC's figure away."""
    skill: str | None = None
    """The skill to note as used."""
    then: Callable[[Scene, Verdict, Report], None] | None = None
    """What follows the roll: a result key to show, or a cost to pay."""
    method: str = USUAL
    """Which of the game's ways of rolling it is, as `data/wording.toml` names them."""


class CheckRules(ABC):
    modifiers: Catalog[NamedModifier]
    """For checks, attacks and timed effects alike."""
    difficulties: Sequence[str] = ()
    """Easiest first, for autocomplete and the ladder of odds."""
    cards: bool = False
    """Whether a Time Card can shift a check. Its effect arrives as a modifier of kind `card`."""

    @abstractmethod
    def prepare(self, scene: Scene, request: CheckRequest) -> Check: ...


@lru_cache(maxsize=4096)
def odds(judge: Judge) -> Mapping[Grade, Fraction]:
    """The exact chance of each grade."""
    return explore(lambda dice: judge(dice).grade)


@lru_cache(maxsize=4096)
def chance(judge: Judge) -> Fraction:
    return sum((share for grade, share in odds(judge).items() if grade.passed), Fraction())


def resolve(scene: Scene, check: Check, report: Report, sheet: Sheet | None = None) -> Verdict:
    """Roll a check into the report's `Roll`, `Target`, `Result` and `Chance`, noting the skill on `sheet`."""
    verdict = check.judge(scene.dice)
    report.say(*check.working)
    report.rolled_at = len(report.lines)
    report.show("Roll", verdict.roll).show("Target", veil_if(check.secret, check.target))
    show_grade(report, verdict.grade)
    odds_of_passing = chance(check.judge)
    report.show("Chance", veil_if(check.secret, percent(odds_of_passing)))
    if verdict.grade.critical or (not check.secret and _is_upset(verdict, odds_of_passing)):
        scene.mark_notable(report)
    if sheet and check.skill and not sheet.npc:
        note_use(sheet, check.skill, passed=bool(verdict.passed))
    if check.then:
        check.then(scene, verdict, report)
    return verdict


def _is_upset(verdict: Verdict, odds_of_passing: Fraction) -> bool:
    """Whether it went a way that had one chance in five, or less."""
    return (odds_of_passing if verdict.passed else 1 - odds_of_passing) <= Fraction(1, 5)


def show_grade(report: Report, grade: Grade) -> Report:
    """The `Result` field, with the tone that goes with it."""
    report.tone = "even" if grade.passed is None else "good" if grade.passed else "bad"
    return report.show("Result", grade)


def show_result(report: Report, passed: object) -> Report:
    """The `Result` and the tone of something that is no single check."""
    return show_grade(report, SUCCESS if passed else FAILURE)


def forestalled(report: Report, check: Check, why: str) -> Report:
    """The fields of an attack that never came to its own roll."""
    report.show("Roll", "0 (not rolled)").show("Target", veil_if(check.secret, check.target))
    return show_grade(report, Grade(False, remark=why))


def note_use(sheet: Sheet, skill: str, *, passed: bool) -> None:
    """Remember a skill's use, for advancement when the adventure ends."""
    sheet.used[skill] = sheet.used.get(skill, 0) + 1
    if passed:
        sheet.succeeded[skill] = sheet.succeeded.get(skill, 0) + 1
