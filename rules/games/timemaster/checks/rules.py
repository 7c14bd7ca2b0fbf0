"""`/skill` and `/save`: a percentile roll, read on the Action Table."""

import re
from dataclasses import dataclass

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.timemaster.character import skills
from rules.games.timemaster.character.abilities import ABILITIES, ability
from rules.games.timemaster.character.sheet import DERIVED, SHEET, running_range, swimming_range
from rules.games.timemaster.character.skills import Learnt, Skill, Talent
from rules.games.timemaster.checks import results
from rules.games.timemaster.checks.action_table import (
    ABILITY_COLUMN,
    LAST_COLUMN,
    SKILL_COLUMN,
    Automatic,
    Specific,
    column_for,
)
from rules.games.timemaster.checks.modifiers import MODIFIERS, add_up
from rules.games.timemaster.health.body import personality
from rules.names import Catalog
from rules.plugin.contract.checks import Check, CheckRequest, CheckRules, Opponent
from rules.plugin.contract.stats import Stat
from rules.plugin.model.results import FAILURE, Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import named, not_counted
from rules.report import Report
from rules.text import code, quote

_ROLLED = ("Current Stamina", "Current Willpower", "Unskilled Melee", "Driving", "Riding")
_FIGURES = {figure.name: figure for figure in DERIVED if figure.name in _ROLLED}
_ENDURANCE = {"Distance Running": running_range, "Swimming": swimming_range}
_COLUMN = re.compile(r"(?:col(?:umn)?\.?\s*)?([0-9]{1,2})")


@dataclass(frozen=True)
class Stunt:
    """A riding stunt, which nothing short of a C brings off."""

    check: Specific

    def __call__(self, dice: Dice) -> Verdict:
        verdict = self.check(dice)
        return verdict if verdict.grade.letters.startswith("C") else Verdict(FAILURE, verdict.roll)


class Checks(CheckRules):
    modifiers = MODIFIERS
    difficulties = tuple(str(column) for column in range(1, LAST_COLUMN + 1))

    def prepare(self, scene: Scene, request: CheckRequest) -> Check:
        stat = _stat(request)
        sheet = request.sheet if request.score is None else None
        extra = _extra(request, stat)
        if sheet and isinstance(stat, Skill):
            SHEET.vitals.need_able(sheet, "use a skill")
        if sheet and isinstance(stat, Talent):
            skills.require(sheet, stat)
            results.check_able(sheet, stat, extra)
        if sheet and (stat.name in _ENDURANCE or (isinstance(stat, Talent) and not stat.base)):
            return _without_a_roll(sheet, stat, request)
        base = score_of(sheet, stat) if sheet else request.score or 0
        untrained = sheet and not sheet.npc and isinstance(stat, Skill) and not skills.level(sheet, stat.name)
        target, line = add_up(sheet, f"{stat.name} (unskilled)" if untrained else stat.name, base, request.modifiers)
        column, column_line = _column(request, stat)
        judge = Specific(target, column)
        return Check(
            name=stat.name,
            target=Target(target),
            judge=Stunt(judge) if named(request.modifiers, "stunt") else judge,
            working=[f"{line} · {column_line}"],
            secret=bool(sheet and sheet.npc),
            skill=stat.name if sheet and isinstance(stat, Learnt) else None,
            then=lambda scene, verdict, report: _follow(scene, request, stat, verdict, report),
        )


def find_stat(sheet: Sheet | None, name: str) -> Stat:
    return _known(sheet).find(name, f"Pick one from the list, or give a {code('score')}.")


def _known(sheet: Sheet | None) -> Catalog[Stat]:
    rolled = [stat for stat in SHEET.known(sheet) if not stat.text and stat.group not in ("Time Corps", "Background")]
    return Catalog("skill", [*rolled, *(Stat(name=name, aliases=_FIGURES[name].aliases) for name in _FIGURES)])


def _stat(request: CheckRequest) -> Stat:
    sheet, name = request.sheet, request.name
    stat = find_stat(sheet, name) if request.score is None else _known(sheet).exact(name) or Stat(name=name)
    if sheet is None:
        return skills.skill_called(stat.name) or stat
    return skills.talent_called(sheet, stat.name) or skills.skill_on(sheet, stat.name) or stat


def score_of(sheet: Sheet, stat: Stat) -> int:
    if isinstance(stat, Skill):
        return skills.skill_score(sheet, stat)
    if isinstance(stat, Talent):
        return skills.talent_score(sheet, stat)
    if stat.name in _FIGURES:
        return int(_FIGURES[stat.name].figure(sheet).value)
    if stat.name == "PER":
        return personality(sheet)
    return ability(sheet, stat.name) if stat.name in ABILITIES else sheet.number(stat.name)


def _extra(request: CheckRequest, stat: Stat) -> int:
    extra = sum(modifier.value for modifier in request.modifiers if modifier.name == "extra willpower")
    if not 0 <= extra <= results.MAX_EXTRA or (extra and request.score is None and not isinstance(stat, Talent)):
        raise Refusal(f"Extra Willpower boosts a paranormal talent, by {results.MAX_EXTRA} points at most.")
    return extra


def _without_a_roll(sheet: Sheet, stat: Stat, request: CheckRequest) -> Check:
    line = stat.key["success"] if isinstance(stat, Talent) else sheet.secret(_ENDURANCE[stat.name](sheet), "")
    return Check(stat.name, Target(None), Automatic(), [line, *not_counted(request.modifiers)])


def _column(request: CheckRequest, stat: Stat) -> tuple[int, str]:
    """The column asked for, or else the one beneath the opponent's score, or else the usual one."""
    if request.difficulty:
        match = _COLUMN.fullmatch(request.difficulty.strip().lower())
        if not match or not 1 <= int(match[1]) <= LAST_COLUMN:
            raise Refusal(f"{quote(request.difficulty)} is not a defence column. Give 1 to {LAST_COLUMN}.")
        return int(match[1]), f"column {int(match[1])}"
    against = request.against
    if against and against.score is not None:
        return column_for(against.score), f"column {column_for(against.score)}, against {against.score}"
    if against and against.sheet and (name := _opposing(against, stat)):
        opposing = find_stat(against.sheet, name)
        score = score_of(against.sheet, skills.skill_on(against.sheet, opposing.name) or opposing)
        figures = against.sheet.secret(f" {score}, column {column_for(score)}", "")
        return column_for(score), f"against {against.sheet.name}'s {opposing.name}{figures}"
    innate = isinstance(stat, Talent) or stat.name in (*ABILITIES, "Current Stamina", "Current Willpower")
    usual = ABILITY_COLUMN if innate or (request.save and not isinstance(stat, Skill)) else SKILL_COLUMN
    return usual, f"column {usual}"


def _opposing(against: Opponent, stat: Stat) -> str:
    """The opponent's figure that resists. A talent that none resists has only a subject."""
    if against.stat:
        return against.stat
    if isinstance(stat, Talent):
        return stat.versus
    if isinstance(stat, Skill):
        return stat.versus or ("Unskilled Melee" if stat.use in ("unarmed", "melee") else "PCN")
    return stat.name


def _follow(scene: Scene, request: CheckRequest, stat: Stat, verdict: Verdict, report: Report) -> None:
    result = verdict.grade.letters
    sheet = request.sheet if request.score is None else None
    subject = request.against.sheet if request.against else None
    if isinstance(stat, Talent) and sheet:
        results.pay(scene, sheet, stat.cost + _extra(request, stat), report)
        if result:
            results.work_on_self(sheet, stat, result)
    if request.against and stat.name in ("PER", "Investigation"):
        report.lead(results.REACTIONS[result[:1]])
    elif isinstance(stat, Learnt):
        results.show_key(scene, stat, result, report)
    elif result and stat.name in ABILITIES:
        report.lead(f"It is a {verdict.grade.meaning} success.")
    with report.veiling(request.against and request.against.hidden):
        if isinstance(stat, Talent) and subject:
            results.work_on_other(scene, subject, stat, result, report)
        if isinstance(stat, Skill):
            results.watch(scene, stat, result, request, report)
    results.coincidence(request.sheet, verdict, report)
