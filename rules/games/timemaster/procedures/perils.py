"""Surprise, falls, blasts, crashes and first aid."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

from rules.arithmetic import divided_up
from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.character.skills import score_in
from rules.games.timemaster.checks.action_table import LAST_COLUMN, on_table
from rules.games.timemaster.checks.modifiers import check_of
from rules.games.timemaster.combat.attacks.defence import Defence
from rules.games.timemaster.combat.counters import mark_of
from rules.games.timemaster.combat.upkeep import check_surprise
from rules.games.timemaster.health import body
from rules.games.timemaster.health.afflictions import POISON
from rules.games.timemaster.health.body import Body
from rules.games.timemaster.health.harm import Harm, ability_passes, passes
from rules.games.timemaster.health.hazards import apply_result, catastrophe, fall, missile_defence, show_harm
from rules.games.timemaster.state import RoundState
from rules.plugin.contract.checks import resolve
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import bold

Patient = Annotated[Sheet, Option("Who is treated", fits=lambda sheet, _: not body.is_dead(sheet))]
Victims = Annotated[tuple[Sheet, ...], Option("Who is caught, with commas")]


def harm_each(report: Report, victims: Sequence[Sheet], strike: Callable[[Sheet], Harm]) -> Report:
    return show_harm(report, [(sheet, Harm() if body.is_dead(sheet) else strike(sheet)) for sheet in victims])


@procedure("surprise", "Check Perception against the unexpected", gm=True)
def surprise(
    scene: Scene, target: Victims, automatic: Annotated[bool, Option("No check, as after Stealth")] = False
) -> Report:
    report = Report("Surprise")
    for sheet in target:
        if automatic:
            scene.state(sheet, RoundState).stopped = "surprised"
            report.say(f"{sheet.name} is surprised, and freezes.")
        else:
            check_surprise(scene, sheet, report)
    report.footer = "The surprised lose the round, and defend in melee on column 1."
    return report


@procedure("hazard fall", "A fall from a height", gm=True)
def falling(scene: Scene, target: Victims, feet: Annotated[int, Option("How far", low=1)]) -> Report:
    report = Report(f"A fall of {feet} feet")
    return harm_each(report, target, lambda sheet: fall(scene, sheet, feet, report))


@procedure("hazard catastrophe", "An explosion, collapse or avalanche", gm=True)
def disaster(
    scene: Scene,
    target: Victims,
    strike: Annotated[int, Option("100 by default; a grenade is 75", low=1, high=1000)] = 100,
) -> Report:
    report = Report("Catastrophe")
    return harm_each(report, target, lambda sheet: catastrophe(scene, sheet, strike, report))


@procedure("hazard stray-shell", "The blast of a shell or bomb that missed", gm=True)
def stray_shell(scene: Scene, target: Victims) -> Report:
    report = Report("A stray shell", footer="It cannot harm a hard vehicle outside the hex where it lands.")

    def strike(sheet: Sheet) -> Harm:
        if mark_of(sheet) == "suit":
            return Harm()
        return apply_result(scene, sheet, missile_defence(sheet, report).read(scene, sheet, 0, report), report)

    return harm_each(report, target, strike)


@procedure("hazard run-down", "A vehicle drives at someone", gm=True)
def run_down(
    scene: Scene, target: Victims, armoured: Annotated[bool, Option("Whether it has a defence bonus")] = False
) -> Report:
    report = Report("Run down")

    def strike(sheet: Sheet) -> Harm:
        clear = not body.is_helpless(sheet) and ability_passes(scene, sheet, "AGL", report, ("leaps clear", "is hit"))
        return Harm() if clear else catastrophe(scene, sheet, 130 if armoured else 100, report)

    return harm_each(report, target, strike)


def crash_into(scene: Scene, aboard: Sequence[Sheet], mph: int, report: Report) -> Report:
    """Column 10 is for 10 mph, and each 10 more is one to the left. A speed between two counts as the higher."""
    defence = Defence(on_table(LAST_COLUMN + 1 - divided_up(mph, 10)), f"{mph} mph")

    def strike(sheet: Sheet) -> Harm:
        roll = scene.dice.die(100)
        report.say(f"{bold(sheet.name)}: 100 less a roll of {roll}")
        return apply_result(scene, sheet, defence.read(scene, sheet, 100 - roll, report), report)

    return harm_each(report, aboard, strike)


@procedure("hazard crash", "A road accident", gm=True)
def crash(scene: Scene, target: Victims, mph: Annotated[int, Option("The speed", low=1, high=1000)]) -> Report:
    return crash_into(scene, target, mph, Report(f"A crash at {mph} mph"))


@procedure("treat", "Two rounds of Medicine: dull a wound's pain and give any antidote")
def treat(scene: Scene, patient: Patient, character: Actor, modifier: Modifiers = ()) -> Report:
    SHEET.vitals.need_patient(patient)
    SHEET.vitals.need_able(character, "treat anyone")
    report = Report(f"{character.name} treats {patient.name}")
    check = replace(check_of(character, "Medicine", score_in(character, "Medicine"), modifier), skill="Medicine")
    outcomes = ("can operate", "cannot face it")
    if patient is character and not passes(scene, character, "Willpower", body.willpower(character), report, outcomes):
        return report.show("Result", "failure")
    if resolve(scene, check, report, character).passed:
        hurt = patient.part(Body)
        hurt.treated = body.is_critical(patient) or hurt.crippled
        if hurt.treated:
            report.say(f"{patient.name} needs no more Willpower checks to act.")
        if patient.condition(POISON):
            patient.lift(POISON)
            report.say("The antidote works.")
        report.footer = "Daily care heals 4 wounds a day: /rest care:medic."
    return report
