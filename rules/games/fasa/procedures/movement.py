"""Exertion, and travel on the larger maps."""

from math import ceil
from typing import Annotated, Literal

from rules.data import read_toml
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.ratings import check_of
from rules.games.fasa.checks.rolls import attempt
from rules.games.fasa.combat.movement import DIAGONAL, action_for
from rules.games.fasa.health.body import VITALS, action_points, is_failing
from rules.games.fasa.health.injury import STRAIN, save_against_fatigue, save_to_act, show_status, tire
from rules.games.fasa.state import FightState
from rules.plugin.contract.checks import show_result
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.positions import moved
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import plural

TERRAINS = ("open", "hills", "swamp", "cliffs")
OVER_GROUND: dict[str, list[int]] = read_toml(PACKAGE, "data/actions.toml")["fatigue_over_ground"]
"""The difficulty of the END save, by terrain."""
ANYWHERE: dict[str, int] = read_toml(PACKAGE, "data/actions.toml")["fatigue_anywhere"]
SCALES = {"tactical": (1.5, 10), "area": (15, 90), "large area": (150, 900), "region": (1500, 9000)}
"""Metres in a square, and seconds in a turn."""
MOST_TURNS = 24

Terrain = Annotated[Literal["open", "hills", "swamp", "cliffs"], Option("Swamp covers snow, sand, rubble and jungle")]
MapScale = Annotated[Literal["tactical", "area", "large area", "region"], Option("The map's scale")]


@procedure("fatigue", "An END save after exertion")
def fatigue(
    scene: Scene,
    action: Annotated[
        Literal["move", "run", "evade", "stairs", "rope", "cliff", "swim", "swim fast", "swim evading", "combat"],
        Option("What was tiring"),
    ],
    character: Actor,
    terrain: Terrain = "open",
    modifier: Modifiers = (),
) -> Report:
    level = OVER_GROUND[action][TERRAINS.index(terrain)] if action in OVER_GROUND else ANYWHERE[action]
    report = Report(f"{character.name}: fatigue, {action}")
    if not attempt(scene, character, check_of(scene, character, "END", level, modifier), report).passed:
        tire(scene, character, STRAIN, report.lead(f"{STRAIN} temporary damage."))
    return show_status(character, report)


@procedure("strain", "The END save to act while under 12 endurance")
def strain(
    scene: Scene, character: Actor, risky: Annotated[bool, Option("Whether it could worsen a wound")] = False
) -> Report:
    report = Report(f"{character.name} struggles on")
    VITALS.need_able(character)
    if not is_failing(character):
        report.say("They are fit enough to need no save.")
    managed = scene.state(character, FightState).braced = save_to_act(scene, character, report, risky=risky)
    return show_status(character, show_result(report, managed))


@procedure("travel", "Cross a map on foot: AP, time and fatigue")
def travel(
    scene: Scene,
    squares: Annotated[int, Option("How many", low=1, high=1000)],
    character: Actor,
    scale: MapScale = "area",
    terrain: Terrain = "open",
    pace: Annotated[Literal["move", "run", "evade"], Option("How")] = "move",
    diagonal: Annotated[bool, Option("Across the corners")] = False,
    roughness: Annotated[int, Option("For cliffs: times the AP, 2 to 4", low=2, high=4)] = 4,
) -> Report:
    VITALS.need_able(character)
    ground = TERRAINS.index(terrain)
    each = action_for(pace).cost * (DIAGONAL if diagonal else 1) * (1, 2, 3, roughness)[ground]
    # Points are not carried over, so a turn buys whole squares only.
    if not (a_turn := int(action_points(character) // each)):
        raise Refusal(f"One such square costs {each:g} AP, more than {character.name} has. Choose an easier way.")
    if (turns := ceil(squares / a_turn)) > MOST_TURNS:
        raise Refusal(f"That takes more than {MOST_TURNS} turns. Use a larger scale, or go in stages.")
    metres, seconds = SCALES[scale]
    report = Report("").say(f"{plural(squares, 'square')} at {each:g} AP, on the {scale} map")
    for turn in range(1, turns + 1):
        share = each * min(a_turn, squares - a_turn * (turn - 1)) / action_points(character)
        tiring = (
            (terrain in ("swamp", "cliffs") and share > 0.5)
            or (pace == "evade" and squares >= a_turn * turn)
            or (pace == "run" and turn > 1)
            or (scale != "tactical" and turn > 2)
        )
        if tiring:
            save_against_fatigue(scene, character, f"in turn {turn}", report, OVER_GROUND[pace][ground])
        if not VITALS.can_act(character):
            turns = turn
            squares = min(squares, a_turn * turn)
            report.say(f"They get no further than square {squares}.")
            break
    report.title = f"{character.name} travels {squares * metres * (DIAGONAL if diagonal else 1):,.0f} m"
    report.show("AP", f"{squares * each:g}")
    report.show("Time", character.secret(f"{turns * seconds / 60:.4g} minutes ({plural(turns, 'turn')})"))
    moved(scene.fight, scene.fighter(character))
    return show_status(character, report)


@procedure("speed", "A vehicle's speed in squares a turn", dice=False)
def speed(scene: Scene, kph: Annotated[int, Option("Kilometres an hour", low=1)]) -> Report:
    squares = (kph * 278 + 50) // 100
    return Report(f"{kph:,} kph").say(f"{kph:,} × 2.78, at any scale").show("Speed", f"{squares} squares a turn")
