"""Jumps, misjumps and the time that they take, and the console's other tasks."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.arithmetic import clamp
from rules.data import Row
from rules.errors import Refusal
from rules.games.fasa.character.skills import trained
from rules.games.fasa.checks.levels import IMPOSSIBLE, numeral
from rules.games.fasa.checks.ratings import check_of
from rules.games.fasa.checks.rolls import applied, attempt
from rules.games.fasa.checks.tasks import TARDIS_TASKS, carry_out
from rules.games.fasa.health.body import VITALS, Body
from rules.games.fasa.procedures.tardis.ship import SYSTEMS, Tardis, is_grounded, tardis_of
from rules.games.fasa.tables import draw
from rules.names import fold
from rules.plugin.contract.checks import show_result
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named, total, with_implied
from rules.plugin.parsing.pairs import read_value
from rules.report import Report
from rules.text import bold, code, plural

PILOTING = "Temporal Vehicle Operation"
EASIEST = 2
Kind = Annotated[Literal["time and space", "space", "time", "microjump"], Option("What sort of jump")]


class Misjump(Row):
    annoyance: bool = False
    harmless: bool = False


@procedure("tardis jump", "Pilot the TARDIS")
def jump(
    scene: Scene,
    character: Actor,
    kind: Kind = "time and space",
    destination: Annotated[str, Option("Where and when")] = "",
    modifier: Modifiers = (),
) -> Report:
    tardis = tardis_of(scene)
    VITALS.need_able(character)
    if is_grounded(tardis):
        raise Refusal(f"{tardis.name} has a major system out. Mend it with {code('/fasa tardis repair')}.")
    if not trained(character, PILOTING) and not named(modifier, "pre-recorded"):
        raise Refusal(f"{character.name} has no {PILOTING}, so can only start a jump that is pre-recorded.")
    place = str(read_value(destination))
    report = Report(f"{character.name} pilots {tardis.name}")
    tardis.use(scene, [system.name for system in SYSTEMS if system.major], report)
    if is_grounded(tardis):
        return report.show("Result", "failure (it does not leave)")
    shifts = [Modifier(kind, 2 if kind == "time and space" else 1, "level"), *_wear(tardis, modifier)]
    known = with_implied(modifier, map(applied, _circumstances(character, place)))
    shifts += [each for each in known if each.kind == "level"]
    level = clamp(EASIEST + total(shifts, "level"), EASIEST, IMPOSSIBLE)
    report.say(f"Difficulty {numeral(level)}: II, {', '.join(map(str, shifts))}")
    if level == IMPOSSIBLE or any(SYSTEMS.find(name).steers for name in tardis.out_of_order()):
        arrived = False
        show_result(report, False).show("Result", "failure (automatic misjump)")
    else:
        others = [each for each in modifier if each.kind != "level"]
        arrived = bool(attempt(scene, character, check_of(scene, character, PILOTING, level, others), report).passed)
    astray = "" if arrived else _misjump(scene, tardis, "micro-misjump" if kind == "microjump" else "misjump", report)
    tardis.location = " · ".join(filter(None, (place, astray)))
    arrival = f"It arrives as planned: {place}." if place else "It arrives as planned."
    return report.lead("It goes astray." if astray else arrival)


def _circumstances(pilot: Sheet, destination: str) -> Iterator[str]:
    """The modifiers that the destination and the pilot's sheet settle."""
    if any(fold(part).split()[:1] == ["gallifrey"] for part in destination.split(",")):
        yield "Gallifrey"
    if pilot.part(Body).wounds or pilot.condition("Poison", "Disease", "Sedative"):
        yield "impaired"


def _wear(tardis: Tardis, given: tuple[Modifier, ...]) -> list[Modifier]:
    """The worst of the recorded faults counts, once."""
    faults = tardis.out_of_order()
    if not faults or named(given, "needs minor repair") or named(given, "needs major repair"):
        return []
    if any(SYSTEMS.find(name).major for name in faults):
        return [Modifier("erratic major system", 2, "level")]
    minor = all(fault.severity == "minor" for fault in faults.values())
    return [applied("needs minor repair" if minor else "needs major repair")]


def _misjump(scene: Scene, tardis: Tardis, table: str, report: Report) -> str:
    drawn, faces = draw(scene.dice, table)
    report.say(f"{bold('Misjump')} [{faces}]: {drawn.text}.")
    for _ in (entry for entry in drawn.entries if entry.read(Misjump).annoyance):
        face = scene.dice.die(6)
        report.say(f"It does damage on 1 to 3: {face}")
        if face <= 3:
            tardis.strike(scene, report)
    return "" if drawn.read(Misjump).harmless else drawn.text


@procedure("tardis time", "How long a jump takes for those aboard")
def travel_time(
    scene: Scene,
    kind: Kind = "time and space",
    years: Annotated[int, Option("Years crossed, in a jump through time alone", high=10**9)] = 0,
) -> Report:
    report = Report(f"Travel time: {kind}")
    if kind == "time and space":
        drawn, faces = draw(scene.dice, "travel-time")
        return report.say(f"Dice: {faces}").show("Time", drawn.text)
    if kind == "time":
        report.say(f"6 seconds, and 1 for each of {plural(years, 'year')}")
    return report.show("Time", f"{6 + years if kind == 'time' else 6} seconds")


def _possible_tasks(scene: Scene) -> list[str]:
    broken = tardis_of(scene).out_of_order() if scene.world else {}
    return [task.name for task in TARDIS_TASKS if task.system not in broken]


@procedure("tardis task", "Work a TARDIS system: disguise, sensors, rooms, keys, defences")
def console_task(
    scene: Scene,
    task: Annotated[str, Option("What to try", suggest=_possible_tasks)],
    character: Actor,
    modifier: Modifiers = (),
) -> Report:
    tardis = tardis_of(scene)
    chosen = TARDIS_TASKS.find(task)
    if (system := chosen.system) in tardis.out_of_order():
        raise Refusal(f"{system} is not working. Mend it with {code('/fasa tardis repair')}.")
    report = Report(f"{character.name}: {chosen.name}")
    tardis.use(scene, [system], report)
    if system in tardis.out_of_order():
        return report.show("Result", "failure (the system is out)")
    weak = [name for name in ("Main Power", "Control Computer") if name in tardis.out_of_order()]
    erratic = [Modifier(f"erratic {weak[0]}", 2, "level")] if weak else []
    if carry_out(scene, character, chosen, [*modifier, *erratic], report):
        tardis.failures.pop(system, None)
        if chosen.switch:
            tardis.switched[system] = not tardis.is_on(system)
            report.say(f"{system} is now {'on' if tardis.is_on(system) else 'off'}.")
    elif chosen.jams:
        tardis.failures[system] = tardis.failures.get(system, 0) + 1
        report.say(f"Failures in a row: {tardis.failures[system]}. It jams at {chosen.jams}.")
        if tardis.failures[system] >= chosen.jams:
            del tardis.failures[system]
            tardis.damage(SYSTEMS.find(system), "minor", report)
    return report
