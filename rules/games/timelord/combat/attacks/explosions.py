"""Blasts, and grenades that go astray or go off late."""

from functools import partial

from rules.arithmetic import divided_up
from rules.games.timelord.combat.attacks.hits import Harm, blow, land, show_harm
from rules.games.timelord.combat.attacks.strike import Strike
from rules.games.timelord.health.body import VITALS
from rules.games.timelord.state import FightState, Fuses, RoundState
from rules.maps.cells import Cell, cell_named
from rules.plugin.combat.blasts import Caught, landing_place, set_off
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.results import Verdict
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import code, plural


def blast_at(wounds: int, areas: int) -> int:
    """The Wounds of a blast so many areas from its centre."""
    return {0: wounds, 1: divided_up(wounds, 2)}.get(abs(areas), 0)


def blast_command(wounds: int) -> str:
    return code(f"/timelord explosion wounds:{wounds}")


def come_down(scene: Scene, strike: Strike, verdict: Verdict, report: Report) -> Harm:
    """What follows the roll of an attack on an area. Gives the harm that is yet to be shown."""
    beyond = _scatter(scene, strike.wounds, verdict, report)
    report.lead(f"{strike.attacker.name}'s attack {'lands where it was aimed' if verdict.passed else 'goes astray'}.")
    centre = landing_place(scene, strike.attacker, strike.targets[0], beyond or 0)
    if beyond is None:
        _light_fuse(scene, strike, centre)
        return []
    if centre:
        set_off(scene, centre, 1, report, partial(_blast, scene, strike), strike.targets[0])
        return []
    wounds = blast_at(strike.wounds, beyond)
    harm = [(target, land(scene, strike, target, wounds, report)) for target in strike.targets if wounds]
    # It cannot fall shorter than the thrower's feet. With no range given, nobody knows where they stand.
    if strike.range is not None and (wounds := blast_at(strike.wounds, max(0, strike.range + beyond))):
        report.say(f"{strike.attacker.name} is caught in the blast too.")
        harm.append((strike.attacker, blow(scene, strike.attacker, wounds, report)))
    return harm


def _scatter(scene: Scene, wounds: int, verdict: Verdict, report: Report) -> int | None:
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


def _zones(wounds: int, caught: Caught) -> Harm:
    return [(sheet, blast_at(wounds, areas)) for sheet, areas in caught if not VITALS.is_dead(sheet)]


def _blast(scene: Scene, strike: Strike, caught: Caught, report: Report) -> None:
    zones = _zones(strike.wounds, caught)
    show_harm(report, [(sheet, land(scene, strike, sheet, wounds, report)) for sheet, wounds in zones])


def explode_at(scene: Scene, centre: Cell, wounds: int, report: Report) -> None:
    """On a map, it catches everyone alive in or beside that area."""

    def harm(caught: Caught, told_in: Report) -> None:
        taken = [(sheet, blow(scene, sheet, force, told_in)) for sheet, force in _zones(wounds, caught)]
        told_in.say(*(f"{sheet.name} takes {plural(each, 'Wound')}." for sheet, each in taken if each))

    set_off(scene, centre, 1, report, harm)


def _light_fuse(scene: Scene, strike: Strike, centre: Cell | None) -> None:
    """It lies in its area on a map, and otherwise at its targets' feet."""
    if (fight := scene.fight) is None:
        return
    if centre and fight.round:
        fight.part(Fuses).lying.append((fight.round + 1, strike.wounds, str(centre)))
        return
    fight.part(Fuses).burning.append(strike.wounds)
    for fighter in filter(None, map(scene.fighting, strike.targets)):
        fighter.part(FightState).grenades.append((fight.round + 1, strike.wounds))


def burn_fuses(scene: Scene, fight: Fight, report: Report) -> None:
    """Set off the grenades that landed on the map last turn."""
    lying = fight.part(Fuses).lying
    due = [each for each in lying if each[0] <= fight.round]
    fight.part(Fuses).lying = [each for each in lying if each[0] > fight.round]
    for _, wounds, place in due:
        if scene.ground and (centre := cell_named(place)):
            explode_at(scene, centre, wounds, report.say("A grenade's fuse runs out."))


def set_off_grenades(scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
    """With no map, a grenade that landed last turn catches whoever has not moved in this one."""
    state = fighter.part(FightState)
    due = [wounds for goes_off, wounds in state.grenades if goes_off <= fight.round]
    state.grenades = [each for each in state.grenades if each[0] > fight.round]
    if not fighter.part(RoundState).moved:
        for wounds in due:
            report.say(f"The grenade goes off beside {fighter.sheet.name}.")
            blow(scene, fighter.sheet, wounds, report)
