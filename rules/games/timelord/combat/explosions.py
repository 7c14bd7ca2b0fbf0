"""Grenades that go astray, and blasts."""

from pydantic import Field

from rules.arithmetic import divided_up
from rules.games.timelord.checks.difference import result_of
from rules.games.timelord.combat.strike import Strike
from rules.plugin.contract.checks import Verdict
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import code, plural


class Fuses(Part):
    key = "timelord.fuses"

    burning: list[int] = Field(default_factory=list)
    """The Wounds of each grenade that goes off next turn."""


def secondary(wounds: int) -> int:
    return divided_up(wounds, 2)


def blast_command(wounds: int) -> str:
    return code(f"/timelord explosion wounds:{wounds}")


def scatter(scene: Scene, strike: Strike, verdict: Verdict, report: Report) -> int:
    """Say where it lands, from the roll just made. Gives the Wounds that reach the area aimed at."""
    wounds = strike.wounds
    others = f"For anyone else in or beside that area, the gamemaster uses {blast_command(wounds)}."
    if verdict.passed:
        report.say(f"It bursts on target. {others}")
        return wounds
    areas = 1 - result_of(*scene.dice.faces[-2:])
    if not areas:
        report.say(f"It lands on target, but goes off next turn. Then use {blast_command(wounds)}.")
        if scene.fight:
            scene.fight.part(Fuses).burning.append(wounds)
        return 0
    report.say(f"It {'overshoots' if areas > 0 else 'falls short'} by {plural(abs(areas), 'area')}. {others}")
    return secondary(wounds) if abs(areas) == 1 else 0
