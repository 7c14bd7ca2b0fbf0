"""Grenades that go astray, and blasts."""

from rules.arithmetic import divided_up
from rules.games.timelord.health.wounds import VITALS
from rules.games.timelord.state import Fuses
from rules.plugin.combat.blasts import blast_victims
from rules.plugin.model.results import Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, plural


def blast_at(wounds: int, areas: int) -> int:
    """The Wounds of a blast so many areas from its centre."""
    return {0: wounds, 1: divided_up(wounds, 2)}.get(abs(areas), 0)


def blast_command(wounds: int) -> str:
    return code(f"/timelord explosion wounds:{wounds}")


def scatter(scene: Scene, wounds: int, verdict: Verdict, report: Report) -> int | None:
    """Say where it lands. Gives how many areas beyond its target it goes off, or None if that is next turn."""
    others = f"For anyone else in or beside that area, the gamemaster uses {blast_command(wounds)}."
    others = "" if scene.ground else others
    if verdict.passed:
        report.say(f"It bursts on target. {others}".strip())
        return 0
    areas = 1 - (verdict.roll.total or 0)
    if not areas:
        waiting = scene.fight and scene.fight.round
        then = "There is time to move away." if waiting else f"Then use {blast_command(wounds)}."
        report.say(f"It lands on target, but goes off next turn. {then}")
        if scene.fight:
            scene.fight.part(Fuses).burning.append(wounds)
        return None
    report.say(f"It {'overshoots' if areas > 0 else 'falls short'} by {plural(abs(areas), 'area')}. {others}".strip())
    return areas


def blast_on_map(
    scene: Scene, thrower: Sheet, target: Sheet, beyond: int, report: Report
) -> list[tuple[Sheet, int]] | None:
    """Everyone alive in or beside the area where it lands, with their areas from it. None without a map."""
    caught = blast_victims(scene, thrower, target, report, beyond=beyond, radius=1)
    return None if caught is None else [(sheet, areas) for sheet, areas in caught if not VITALS.is_dead(sheet)]
