"""Damage to the TARDIS, by accident or design, and its repair, which goes the same way for K-9."""

from collections.abc import Sequence
from typing import Annotated, Literal

from rules.errors import Refusal
from rules.games.fasa.character.skills import SKILLS
from rules.games.fasa.checks.levels import MASTERY, NUMERALS, read_level
from rules.games.fasa.checks.ratings import check_of, side_of
from rules.games.fasa.checks.rolls import Side, attempt, roll_in_line, target_of
from rules.games.fasa.health.body import VITALS, Body, is_k9, is_machine, max_op_end
from rules.games.fasa.health.injury import MAJOR, show_status
from rules.games.fasa.procedures.tardis.ship import SYSTEMS, Sabotage, Severity, tardis_of
from rules.games.fasa.tables import throw
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import code, listing, veil

SKILL = "TARDIS Systems"


@procedure("tardis damage", "Damage a system, or roll for one", gm=True)
def damage(
    scene: Scene,
    system: Annotated[str | None, Option("Rolled if left out", suggest=SYSTEMS)] = None,
    severity: Annotated[Severity, Option("Minor if left out")] = "minor",
    flying: Annotated[bool, Option("Whether it is in flight")] = False,
    cybermats: Annotated[int, Option("How many are gnawing at it", high=100)] = 0,
) -> Report:
    tardis = tardis_of(scene)
    report = Report(f"{tardis.name} is damaged", tone="bad")
    if cybermats:
        alone = throw(scene.dice, "3D6")
        report.say(f"One cybermat's minutes: {alone}").show("Minutes", max(1, alone.total - 2 * (cybermats - 1)))
    if system:
        tardis.damage(SYSTEMS.find(system), severity, report)
        return report
    tardis.strike(scene, report, "tardis-minor-damage" if cybermats else "tardis-damage", severity, flying=flying)
    if severity != "minor":
        report.say("By the book, rolled damage is minor.")
    return report


@procedure("tardis sabotage", "Secretly rig a system to fail", private=True)
def sabotage(
    scene: Scene,
    system: Annotated[str, Option("Which", suggest=SYSTEMS)],
    difficulty: Annotated[str, Option("I to VII: harder to do is harder to find", suggest=NUMERALS[:MASTERY])],
    character: Actor,
    major: Annotated[bool, Option("Whether the damage is major")] = False,
    modifier: Modifiers = (),
) -> Report:
    tardis = tardis_of(scene)
    rigged = SYSTEMS.find(system)
    level = read_level(difficulty, highest=MASTERY)
    report = Report(f"{character.name} sabotages {rigged.name}")
    times = max(1, level - side_of(character, SKILLS.find(SKILL)).level + 1)
    minutes = throw(scene.dice, "2D6")
    if attempt(scene, character, check_of(scene, character, SKILL, level, modifier), report).passed:
        tardis.sabotage[rigged.name] = Sabotage(level=level, severity="major" if major else "minor")
        report.lead("It will go unnoticed until it is searched for or used.")
    return report.show("Minutes", character.secret(f"{minutes.total * times} = {minutes} × {times}"))


@procedure("tardis search", "Look for sabotage")
def search(scene: Scene, character: Actor, modifier: Modifiers = ()) -> Report:
    """One hidden roll serves for all of it, and is made even if there is none, so that nothing is given away."""
    VITALS.need_able(character)
    tardis = tardis_of(scene)
    rolled = throw(scene.dice, "2D6")
    report = Report(f"{character.name} searches {tardis.name}").say(veil(f"Roll: {rolled}", ""))
    found = []
    for name, trap in list(tardis.sabotage.items()):
        target = target_of(check_of(scene, character, SKILL, trap.level, modifier))
        report.say(veil(f"{name}: target {target}", ""))
        if rolled.total <= target:
            found.append(name)
            tardis.damage(SYSTEMS.find(name), tardis.sabotage.pop(name).severity, report)
    return report.lead(f"Sabotage, in {listing(found)}!" if found else "Nothing seems amiss.")


def _faulty(scene: Scene) -> list[str]:
    return list(tardis_of(scene).faults) if scene.world else []


@procedure("tardis repair", "Repair a system")
def repair(
    scene: Scene,
    character: Actor,
    system: Annotated[str | None, Option("The first fault if left out", suggest=_faulty)] = None,
    how: Annotated[
        Literal["properly", "under pressure", "without tools", "stopgap"], Option("A stopgap is quick but may fail")
    ] = "properly",
    modifier: Modifiers = (),
) -> Report:
    tardis = tardis_of(scene)
    name = SYSTEMS.find(system).name if system else next(iter(tardis.out_of_order() or tardis.faults), "")
    if (fault := tardis.faults.get(name)) is None:
        raise Refusal(f"{name or tardis.name} has no known fault. See {code('/fasa tardis show')}.")
    if fault.severity == "breakdown" and how != "stopgap":
        raise Refusal(f"{name} has broken down, and cannot be mended in the field. Try {code('how:stopgap')}.")
    report = Report(f"{character.name} repairs {name}")
    if fault.disguised:
        hidden = Side(fault.disguised, "the sabotage", secret=True)
        if not roll_in_line(
            scene, "Tracing the cause", check_of(scene, character, SKILL, hidden, modifier), report
        ).passed:
            return report.show("Result", "failure (the cause is not found)")
        fault.disguised = 0
    slow = how in ("under pressure", "without tools")
    if not roll_repair(scene, character, SKILL, modifier, report, major=fault.severity != "minor", slow=slow):
        return report.lead("It is no better.")
    if how == "stopgap":
        fault.stopgap = True
        return report.lead("It works for now, but fails on 1 or 2 whenever it is used.")
    del tardis.faults[name]
    return report.lead("It works again.")


def roll_repair(
    scene: Scene, sheet: Sheet, skill: str, modifiers: Sequence[Modifier], report: Report, *, major: bool, slow: bool
) -> bool:
    """The hours are spent whether or not it works."""
    grade = attempt(scene, sheet, check_of(scene, sheet, skill, 5 if major else 4, modifiers), report)
    hours = throw(scene.dice, "1D6" if major else "1D3")
    report.show("Hours", f"{2 * hours.total}, twice {hours}" if slow else hours)
    return bool(grade.passed)


@procedure("repair", "Repair K-9 or another robot")
def repair_robot(
    scene: Scene,
    target: Annotated[Sheet, Option("The robot")],
    character: Actor,
    pressed: Annotated[bool, Option("Under pressure or without tools")] = False,
    modifier: Modifiers = (),
) -> Report:
    """One repair restarts a unit that is shut down, or mends its worst fault, or else its dents."""
    body = target.part(Body)
    if not is_machine(target):
        raise Refusal(f"{target.name} is not a robot. Use {code('/fasa medic treat')}, or set Race to Robot or K-9.")
    if body.dead or not (body.wounds or body.faults):
        raise Refusal(f"{target.name} is {'beyond repair' if body.dead else 'in good order'}. There is nothing to do.")
    down = max_op_end(target) <= 0
    system = "" if down else max(body.faults, key=body.faults.__getitem__, default="")
    report = Report(f"{character.name} repairs {target.name}" + (f": {system}" if system else ""))
    can_speak = is_k9(target) and not down and not {"Communications", "Computer"} & body.faults.keys()
    sheet = character
    skill = "Electronics"
    if can_speak and "K-9 Maintenance" in target.stats:
        report.say(f"{target.name} directs the work.")
        sheet = target
        skill = "K-9 Maintenance"
    if roll_repair(scene, sheet, skill, modifier, report, major=down or body.faults.get(system) == MAJOR, slow=pressed):
        body.faults.pop(system, None)
        if not system or not body.faults:
            body.wounds = 0
    return show_status(target, report)
