"""Morale and the tactical turn. Fire and melee between counters go through `/attack`."""

from typing import Annotated

from rules.errors import Refusal
from rules.games.timemaster.action_table import SKILL_COLUMN, Specific
from rules.games.timemaster.counters import Unit, check_morale, counter, flies, rally
from rules.games.timemaster.harm import Harm
from rules.games.timemaster.keys import keyed, letters_of
from rules.games.timemaster.outcome import show_harm
from rules.games.timemaster.skills import SKILLS, skill_score
from rules.games.timemaster.turns import roll_initiative
from rules.plugin.procedures import Modifiers, Option, procedure
from rules.plugin.scene import Scene
from rules.plugin.sheet import Sheet
from rules.report import Report
from rules.text import code, signed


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
    points = keyed(skill.bonus, letters_of(verdict)) or 0
    report.say(f"{leader.name}, {skill.name}{leader.secret(f' {score}', '')}: rolls {verdict.roll}, {signed(points)}.")
    return points


@procedure("battle turn", "Roll initiative for a ten-minute tactical turn, and list its steps", gm=True)
def turn(scene: Scene) -> Report:
    report = Report("A tactical turn", footer="A role-playing round follows every step but the last.")
    first, second = ("Players", "Foes") if roll_initiative(scene, report) else ("Foes", "Players")
    for step, side, other in ((3, first, second), (11, second, first)):
        doings = (f"{side} fire", f"{side} move", f"{other} fire in defence, or charge", f"{side} melee")
        report.say(*(f"Step {step + 2 * at}: {doing}" for at, doing in enumerate(doings)))
    return report.say("Step 19: routed troops try to rally")
