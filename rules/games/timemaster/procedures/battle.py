"""Morale and the scale of a battle. Fire and melee between counters go through `/attack`."""

from typing import Annotated, Literal

from rules.errors import Refusal
from rules.games.timemaster.character.skills import SKILLS, skill_score
from rules.games.timemaster.checks.action_table import SKILL_COLUMN, Specific
from rules.games.timemaster.checks.result_keys import key_number
from rules.games.timemaster.combat.battle.counters import Unit, check_morale, counter, flies, rally
from rules.games.timemaster.health.harm import Harm
from rules.games.timemaster.health.hazards import show_harm
from rules.games.timemaster.state import SequenceOfPlay
from rules.games.timemaster.tables import CHARTS
from rules.plugin.contract.procedures import Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, signed

_SCALES: dict[str, str] = CHARTS["scales"]


@procedure("battle morale", "Check a counter's morale, or rally it if it is routed", gm=True)
def morale(
    scene: Scene,
    troops: Annotated[tuple[Sheet, ...], Option("Which counters, with commas")],
    leader: Annotated[Sheet | None, Option("Who tries Military Leadership on them")] = None,
    modifier: Modifiers = (),
) -> Report:
    for sheet in troops:
        if not counter(sheet) or flies(sheet) or sheet.part(Unit).destroyed:
            example = code('stats:"Counter troops, Morale 60"')
            raise Refusal(f"{sheet.name} has no morale to check. Name a counter in play, such as one with {example}.")
    report = Report("Morale")
    points = sum(each.value for each in modifier) + (_lead(scene, leader, report) if leader else 0)
    for sheet in troops:
        if sheet.part(Unit).routed:
            rally(scene, sheet, points, report)
        else:
            check_morale(scene, sheet, points, report)
    return show_harm(report, [(sheet, Harm()) for sheet in troops])


def _lead(scene: Scene, leader: Sheet, report: Report) -> int:
    skill = SKILLS.find("Military Leadership")
    score = skill_score(leader, skill)
    verdict = Specific(score, SKILL_COLUMN)(scene.dice)
    points = key_number(skill.bonus, verdict.grade.letters) or 0
    report.say(f"{leader.name}, {skill.name}{leader.secret(f' {score}', '')}: rolls {verdict.roll}, {signed(points)}.")
    return points


@procedure("battle scale", "Play this encounter in ten-minute tactical turns, or in rounds again", gm=True, dice=False)
def scale(
    scene: Scene, scale: Annotated[Literal["tactical", "skirmish"], Option("A skirmish has the usual rounds")]
) -> Report:
    if scene.fight is None:
        raise Refusal(f"There is no encounter here. Begin one with {code('/encounter start')}.")
    sequence = scene.fight.part(SequenceOfPlay)
    sequence.next_tactical = scale == "tactical"
    sequence.skirmish = scale == "skirmish"
    return Report(f"{scale.capitalize()} scale", [_SCALES[scale], "It holds from the start of the next round."])
