"""Moving about a fight, and who is near whom."""

from fractions import Fraction
from math import ceil

from rules.games.aftermath.character.abilities import bma, helpless
from rules.games.aftermath.character.lists import TimedAction
from rules.games.aftermath.checks.arithmetic import decimal
from rules.games.aftermath.combat.hexes.position import is_a_threat, zone_of
from rules.games.aftermath.combat.weapons import SCALE
from rules.games.aftermath.health.impairments import effective_group
from rules.games.aftermath.health.incapacitation import is_stunned
from rules.games.aftermath.health.locations import hindrance_to_moving
from rules.games.aftermath.state import FightState, Stance
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.figures import cells_apart
from rules.plugin.model.positions import give_range, given_range, moved
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.spots import cell_of
from rules.report import Report
from rules.text import plural

CLOSE_IN = "Close in"
HORSE_SPEED_GROUP = 3


def metres_to_foes(fight: Fight, fighter: Fighter) -> list[tuple[Fighter, int]]:
    """Each foe who is in sight and on their feet, and whose range is known."""
    foes = [each for each in fight.foes_of(fighter) if not helpless(each.sheet)]
    known = ((foe, SCALE.read(given.text).length) for foe in foes if (given := given_range(fight, fighter, foe)))
    return [(foe, metres) for foe, metres in known if metres is not None]


def is_engaged(scene: Scene, sheet: Sheet) -> bool:
    """Whether someone who could strike holds them, has them in an Active Zone, or is within a metre."""
    fighter = scene.fighter(sheet)
    holder = sheet.part(Stance).held_by
    if scene.fight is None or fighter is None:
        return False
    near = [foe.sheet for foe, metres in metres_to_foes(scene.fight, fighter) if metres <= 1]
    if scene.ground and (cell := cell_of(fighter)):
        foes = scene.fight.foes_of(fighter)
        close = [foe for foe in foes if cells_apart(scene.ground.grid, fighter, foe) in (0, 1, 2)]
        near += [foe.sheet for foe in close if zone_of(scene.ground, foe).get(cell)]
    captor = scene.by_key(holder) if holder else None
    return any(map(is_a_threat, near)) or bool(captor and not helpless(captor) and not is_stunned(captor))


def momentum(scene: Scene, sheet: Sheet) -> int:
    """The phases of walking that it would take to stop, after a run or a dodge on the map."""
    return scene.state(sheet, FightState).momentum if scene.ground and sheet.part(Stance).posture == "standing" else 0


def run_up_needed(sheet: Sheet) -> int:
    """The phases of running that make a charge. Ruling: a mount has the average horse's Speed."""
    if sheet.part(Stance).gait:
        return 10 - HORSE_SPEED_GROUP
    return max(1, 10 - (effective_group(sheet, "SPD") if "SPD" in sheet.stats else 0))


def is_charging(scene: Scene, sheet: Sheet) -> bool:
    run_up = scene.state(sheet, FightState).run_up
    return run_up > 0 and run_up >= run_up_needed(sheet)


def objection_to_moving(sheet: Sheet, way: TimedAction) -> str:
    """Why the book does not let them move this way, or nothing if it does."""
    stance = sheet.part(Stance)
    crawling = way.name == "Crawl"
    if stance.held_by:
        return f"By the book, {sheet.name} is held, and cannot move."
    if stance.posture != "standing" and not crawling:
        return f"By the book, {sheet.name} is not standing, and must crawl or get up with Alter Position."
    hindrance = hindrance_to_moving(sheet, crawling=crawling)
    return hindrance and f"By the book, {hindrance}."


def metres_a_phase(sheet: Sheet, way: TimedAction) -> Fraction:
    return way.pace * (bma(sheet) if "DFT" in sheet.stats else 1)


def move_fighter(fight: Fight, fighter: Fighter, way: TimedAction, phases: int, report: Report) -> None:
    """Ruling: closing in shortens every known range to a foe. Any other move leaves them unknown."""
    sheet = fighter.sheet
    state = fighter.part(FightState)
    report.say(*filter(None, [objection_to_moving(sheet, way)]))
    step = metres_a_phase(sheet, way)
    starting = way.running and not state.run_up  # The first phase is then a walk.
    covered = step * phases - (step / 2 if starting else 0)
    detail = f": {decimal(covered)} m in {plural(phases, 'phase')}{' from a standstill' if starting else ''}"
    report.say(f"{decimal(step)} m a phase{sheet.secret(detail, '')}.")
    ranges = metres_to_foes(fight, fighter) if way.name == CLOSE_IN else []
    if ranges and step:
        gap = min(metres for _, metres in ranges) - 1
        state.run_up += max(0, min(phases, ceil(gap / step)) - starting)
        shift_ranges(fight, fighter, -covered)
    else:
        moved(fight, fighter, ceil(covered))


def shift_ranges(fight: Fight, fighter: Fighter, change: Fraction | int) -> None:
    """They go so many metres further from every foe whose range is known, or if it is negative nearer."""
    before = metres_to_foes(fight, fighter)
    moved(fight, fighter, abs(ceil(change)))
    for foe, metres in before:
        give_range(fight, [fighter], [foe], str(SCALE.of(max(1, ceil(metres + change)))))
