"""The game's one roll: two dice at or under a target from the matrix, in five grades."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rules.data import NamedRow, load_catalog
from rules.dice.source import Dice
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.levels import level_of, numeral
from rules.games.fasa.checks.matrix import EDGE, STEP, column_of, row_of, target_at
from rules.games.fasa.health.body import VITALS
from rules.plugin.contract.checks import Check, resolve
from rules.plugin.model.results import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    SUCCESS,
    Grade,
    Roll,
    Target,
    Verdict,
)
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, counted_line, implied_modifier, not_counted, total
from rules.report import Report
from rules.text import aside, is_veiled, plural, signed, veil, veil_if

MODIFIERS = load_catalog(PACKAGE, "data/modifiers.toml", "modifier", NamedModifier)
applied = partial(implied_modifier, MODIFIERS)
ROW = ("", "row")
"""The kinds of modifier that move the Ability Entry Line. A bare number is one."""
SET_BY_LEVEL = ("environmental suit", "range")
"""Modifiers whose size would give an NPC's level away."""
GRADES = (
    (5, CRITICAL_SUCCESS),
    (3, Grade(True, "average")),
    (0, Grade(True, "marginal")),
    (-4, FAILURE),
)
"""Each grade, after the least by which a roll must be under its target to earn it."""


@dataclass(frozen=True)
class Under:
    """Judges two dice against a target."""

    target: int
    sure: bool = False
    """Whether it cannot fail, so that the dice give only the degree of success."""
    spared_over: int | None = None
    """If set, one die comes first, and a face over this succeeds with no further roll."""

    def __call__(self, dice: Dice) -> Verdict:
        if self.spared_over is not None and (face := dice.die(6)) > self.spared_over:
            return Verdict(SUCCESS, Roll(face, remark="one die: no skill roll is needed"))
        faces = tuple(dice.roll(2, 6))
        margin = max(0, self.target - sum(faces)) if self.sure else self.target - sum(faces)
        grade = next((grade for least, grade in GRADES if margin >= least), CRITICAL_FAILURE)
        return Verdict(grade, Roll(sum(faces), faces), margin)


def target_of(check: Check) -> int:
    """The highest roll that succeeds. Every check in this game has one."""
    return check.target.value or 0


@dataclass(frozen=True)
class Side:
    """An ability or a difficulty, as it enters the matrix."""

    level: int
    label: str
    detail: str = ""
    secret: bool = False
    counted_notes: tuple[str, ...] = ()
    """The modifiers of kind `note` that have a bearing on it."""
    score: int = 0
    """The score that gives it its level, where one does."""

    def __str__(self) -> str:
        figures = f" {self.detail} ({numeral(self.level)})" if self.detail else f" {numeral(self.level)}"
        return self.label + (veil(figures, "" if self.detail else " (hidden)") if self.secret else figures)


def scored(label: str, score: int, sheet: Sheet | None = None, detail: str = "") -> Side:
    return Side(level_of(score), label, detail or str(score), bool(sheet and sheet.npc), score=score)


def difficulty(level: int) -> Side:
    return Side(level, "difficulty")


def cross_reference(
    scene: Scene, ability: Side, task: Side, modifiers: Sequence[Modifier] = (), counted_notes: Sequence[str] = ()
) -> Check:
    """Cross-reference an ability with a task.

    `counted_notes` names the modifiers of kind `note` that the caller acts on.
    """
    row = row_of(ability.level, total(modifiers, *ROW))
    column = column_of(task.level + total(modifiers, "level"), total(modifiers, "column"))
    target = target_at(scene, row, column)
    working = [f"{ability} against {task}"]
    lines = []
    for name, label, line, side, kinds in (
        ("row", "Modifiers", row, ability, ROW),
        ("column", "On the task", column, task, ("level", "column")),
    ):
        if moves := [_describe(each, ability) for each in modifiers if each.kind in kinds]:
            working.append(f"{label}: {', '.join(moves)}")
            at = f"Matrix {name} {signed(line)}{' (the edge)' if abs(line) == EDGE else ''}"
            lines.append(veil_if(side.secret or any(map(is_veiled, moves)), aside(at), ""))
    working += _notes(modifiers, {*ability.counted_notes, *task.counted_notes, *counted_notes})
    working += lines
    return Check(ability.label, Target(target), Under(target), working, secret=ability.secret or task.secret)


def _notes(modifiers: Sequence[Modifier], counted_notes: set[str]) -> list[str]:
    """An average is left out, since the ability's own working tells of it."""
    notes = [each for each in modifiers if each.kind == "note" and each.row]
    return [
        *counted_line(each for each in notes if each.name in counted_notes and each.name != "averaged with"),
        *not_counted(each for each in notes if each.name not in counted_notes),
    ]


def _describe(modifier: Modifier, ability: Side) -> str:
    if modifier.kind == "level" and modifier.value:
        way = "harder" if modifier.value > 0 else "easier"
        return f"{modifier.name} {signed(-STEP * modifier.value)} ({plural(abs(modifier.value), 'level')} {way})"
    return veil_if(ability.secret and modifier.name in SET_BY_LEVEL, modifier, modifier.name)


def attempt(scene: Scene, sheet: Sheet, check: Check, report: Report) -> Grade:
    """A procedure's main roll, which fills the report's fields."""
    VITALS.need_able(sheet)
    return resolve(scene, check, report, sheet).grade


def roll_in_line(scene: Scene, label: str, check: Check, report: Report) -> Grade:
    """A roll on the way, told in one line."""
    verdict = check.judge(scene.dice)
    needed = f" against {target_of(check)}"
    report.say(f"{label}: {verdict.roll}{veil_if(check.secret, needed, '')}, {verdict.grade}")
    return verdict.grade


class Outcome(NamedRow):
    critical: str
    success: str
    marginal: str = ""
    failure: str
    disaster: str
    informs: bool = False
    """Whether the skill is also used to find things out."""
    if_misled: str = ""
    """What players read of any failure, where the truth would warn them off what they are told."""


OUTCOMES = load_catalog(PACKAGE, "data/outcomes.toml", "outcome", Outcome)


def meaning(key: str, grade: Grade) -> str:
    """What a grade means for a kind of skill."""
    row = OUTCOMES.find(key)
    if grade.passed:
        words = {"critical": row.critical, "marginal": row.marginal}.get(grade.degree) or row.success
    else:
        words = veil_if(row.if_misled, row.disaster if grade.critical else row.failure, row.if_misled)
    return f"{words} If it was a question: {meaning('knowledge', grade)}" if row.informs else words
