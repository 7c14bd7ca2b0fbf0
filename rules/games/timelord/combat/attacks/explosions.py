"""Grenades that go astray, and blasts."""

from rules.arithmetic import divided_up
from rules.games.timelord.combat.attacks.hits import blow
from rules.games.timelord.health.body import VITALS
from rules.games.timelord.state import Fuses
from rules.maps.cells import Cell, cell_named
from rules.plugin.combat.blasts import Caught, set_off
from rules.plugin.model.fight import Fight
from rules.plugin.model.results import Verdict
from rules.plugin.model.scene import Scene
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
        return None
    report.say(f"It {'overshoots' if areas > 0 else 'falls short'} by {plural(abs(areas), 'area')}. {others}".strip())
    return areas


def explode_at(scene: Scene, centre: Cell, wounds: int, report: Report) -> None:
    """On a map, it catches everyone alive in or beside that area."""

    def harm(caught: Caught, told_in: Report) -> None:
        zones = [(sheet, blast_at(wounds, areas)) for sheet, areas in caught if not VITALS.is_dead(sheet)]
        taken = [(sheet, blow(scene, sheet, force, told_in)) for sheet, force in zones]
        told_in.say(*(f"{sheet.name} takes {plural(each, 'Wound')}." for sheet, each in taken if each))

    set_off(scene, centre, 1, report, harm)


def burn_fuses(scene: Scene, fight: Fight, report: Report) -> None:
    """Set off the grenades that landed on the map last turn."""
    lying = fight.part(Fuses).lying
    due = [each for each in lying if each[0] <= fight.round]
    fight.part(Fuses).lying = [each for each in lying if each[0] > fight.round]
    for _, wounds, place in due:
        if scene.ground and (centre := cell_named(place)):
            explode_at(scene, centre, wounds, report.say("A grenade's fuse runs out."))
