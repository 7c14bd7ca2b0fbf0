"""How far anyone gets: in a round, at the wheel, across a battle map or on a journey."""

from collections.abc import Mapping
from typing import Annotated, Literal

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character.skills import driving
from rules.games.timemaster.checks.modifiers import add_up, check_of
from rules.games.timemaster.combat.ranges import PACES
from rules.games.timemaster.procedures.perils import crash_into
from rules.names import Catalog
from rules.plugin.contract.checks import resolve
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, read_modifiers
from rules.report import Report
from rules.text import code, plural

_DATA = (PACKAGE, "data/movement.toml")


class Road(NamedRow):
    mph: int


class Terrain(NamedRow):
    costs: dict[str, int]


class Transport(NamedRow):
    mph: tuple[int, int]
    daily: tuple[int, int]


HINDRANCES = load_catalog(*_DATA, "hindrance", NamedModifier)
ROADS = load_catalog(*_DATA, "road", Road)
TERRAIN = load_catalog(*_DATA, "terrain", Terrain)
TRANSPORT = load_catalog(*_DATA, "transport", Transport)
_HEXES = Catalog("terrain", [NamedModifier(name=terrain.name, takes="hex") for terrain in TERRAIN])


def _feet(feet: int) -> str:
    return f"{feet} ft ({plural(feet // 5, 'hex', 'hexes')} of 5 ft)"


def _allows_pace(hindrance: NamedModifier, typed: Mapping[str, str]) -> bool:
    gait = PACES.get(typed.get("pace", ""))
    return gait is None or gait.name not in hindrance.kind.split()


def _admits_unit(terrain: Terrain, typed: Mapping[str, str]) -> bool:
    return typed.get("unit", "infantry") in terrain.costs


@procedure("move", "How far one gets in a round, on foot or on horseback", dice=False)
def move(
    scene: Scene,
    pace: Annotated[str, Option("Such as run or gallop", suggest=PACES)],
    hindrances: Annotated[str, Option("Such as stairs 2, shots 1", suggest=HINDRANCES, fits=_allows_pace)] = "",
) -> Report:
    gait = PACES.find(pace)
    met = read_modifiers(hindrances, HINDRANCES)
    if barred := next((each for each in met if gait.name in each.kind.split()), None):
        raise Refusal(f"Nobody can {gait.name} while {barred.name}. Pick a slower pace.")
    losses = [Modifier(each.name, each.value * gait.times_a_walk) for each in met]
    feet, line = add_up(None, gait.name.capitalize(), gait.feet, losses)
    notes = dict.fromkeys(note for note in (gait.about, *(each.row.about for each in met if each.row)) if note)
    return Report("Movement", [line, *notes]).show("Distance", _feet(max(0, feet)))


@procedure("drive", "Drive at a speed, with a check every fifth round if it is unsafe")
def drive(
    scene: Scene,
    mph: Annotated[int, Option("The speed", low=1, high=1000)],
    character: Actor,
    road: Annotated[str, Option("The conditions; highway by default", suggest=ROADS)] = "highway",
    passengers: Annotated[tuple[Sheet, ...], Option("Who else is aboard; the GM's to give")] = (),
    modifier: Modifiers = (),
) -> Report:
    if passengers and not scene.gm:
        raise Refusal(f"Only the GM can put others at risk. Leave out {code('passengers')}.")
    safe = ROADS.find(road)
    report = Report(f"{character.name} drives at {mph} mph").show("Distance", _feet(15 * mph // 2))
    if mph <= safe.mph:
        return report.say(f"That is safe: the limit for {safe.name} is {safe.mph} mph.")
    report.say(f"Unsafe: the limit for {safe.name} is {safe.mph} mph.")
    if resolve(scene, check_of(character, "Driving", driving(character), modifier), report).passed:
        return report
    aboard = [character, *(sheet for sheet in passengers if sheet is not character)]
    return crash_into(scene, aboard, mph, report.say("An accident."))


@procedure("battle march", "What a path of 10-yard hexes costs a counter", dice=False)
def march(
    scene: Scene,
    unit: Annotated[Literal["infantry", "cavalry", "truck", "other"], Option("What moves")],
    path: Annotated[str, Option("Such as clear 3, light woods 1, crest, turn 2", suggest=TERRAIN, fits=_admits_unit)],
) -> Report:
    report = Report(f"Moving {unit}")
    moves = 0
    for stretch in read_modifiers(path, _HEXES):
        costs = TERRAIN.find(stretch.name).costs
        if unit not in costs or stretch.amount < 1:
            raise Refusal(f"A counter of {unit} cannot cross {stretch.name} {stretch.amount}. Find another way.")
        moves += costs[unit] * stretch.amount
        report.say(f"{stretch.name} {stretch.amount} × {costs[unit]}")
    return report.show("Cost", plural(moves, "move"))


@procedure("travel", "How long a journey takes", dice=False)
def travel(
    scene: Scene,
    by: Annotated[str, Option("Such as walking or steam train", suggest=TRANSPORT)],
    miles: Annotated[int, Option("How far", low=1)],
) -> Report:
    mode = TRANSPORT.find(by)
    unit = "hour" if miles <= mode.daily[0] else "day"
    if miles < mode.mph[0]:
        unit = "minute"
    slow, fast = mode.daily if unit == "day" else mode.mph
    each = 60 if unit == "minute" else 1
    rates = f"{_span(*mode.mph)} mph, and at most {_span(*mode.daily)} miles a day."
    time = _span(round(each * miles / fast, 1), round(each * miles / slow, 1))
    unit += "" if time == "1" else "s"
    return Report(f"{miles:,} miles: {mode.name}", [f"{rates} {mode.about}".strip()]).show("Time", f"{time} {unit}")


def _span(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"{low:g} to {high:g}"
