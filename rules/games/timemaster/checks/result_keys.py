"""What follows a check: the result key of an ability, skill or talent."""

from rules.games.timemaster.character.abilities import ability
from rules.games.timemaster.character.skills import Learnt, Skill
from rules.games.timemaster.checks.action_table import GRADES
from rules.games.timemaster.health.harm import passes
from rules.games.timemaster.tables import CHARTS, TABLES, with_dice_rolled
from rules.plugin.contract.checks import CheckRequest
from rules.plugin.model.results import Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import named
from rules.report import Report

REACTIONS: dict[str, str] = CHARTS["reactions"]


def key_number(key: dict[str, int], result: str) -> int | None:
    """A key's number. Where it has no S, which only a high column gives, that counts as L."""
    return key.get(result[0], key.get("L") if result[0] == "S" else None) if result else key.get("failure")


def show_key(scene: Scene, stat: Learnt, result: str, report: Report) -> None:
    names = (result[0], "L", "success") if result else ("failure",)
    if line := next((stat.key[name] for name in names if name in stat.key), ""):
        report.lead(with_dice_rolled(line, scene.dice))
    elif result:
        report.lead(f"It is a {GRADES[result[0]]} success.")
    if isinstance(stat, Skill) and stat.mishap and not result:
        drawn = TABLES.roll(stat.mishap, scene.dice)
        report.lead(f"{drawn.text} [{drawn.number}].")
    if stat.secret:
        report.footer = "The book has the GM roll this in secret."


def watch(scene: Scene, skill: Skill, result: str, request: CheckRequest, report: Report) -> None:
    """The Perception check of whoever the `watched by` modifier names, or else of the opponent."""
    watcher = named(request.modifiers, "watched by")
    penalty = key_number(skill.notice, result)
    sheet = scene.character(watcher.text) if watcher else request.against.sheet if request.against else None
    if sheet and penalty is not None:
        passes(scene, sheet, "PCN", ability(sheet, "PCN") + penalty, report, ("notices", "notices nothing"))


def coincidence(sheet: Sheet | None, verdict: Verdict, report: Report) -> None:
    if sheet and not sheet.npc and verdict.roll.total == sheet.stats.get("LCK"):
        report.say("The roll equals LCK: a stroke of luck, if the GM plays coincidences.")
