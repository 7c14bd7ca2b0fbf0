"""Who stands where, by the map or the ranges that a fight remembers, and short moves between areas."""

from collections import defaultdict
from fractions import Fraction
from functools import partial

from rules.data import load_rows
from rules.games.timelord import PACKAGE
from rules.games.timelord.combat.armour import ability_in_armour
from rules.games.timelord.combat.holds import is_held
from rules.games.timelord.health.body import is_out
from rules.games.timelord.state import RoundState
from rules.maps.grids import AREAS
from rules.plugin.combat.distance import Band, Scale, Unit
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.figures import length_between
from rules.plugin.model.positions import give_range, least_length, moved
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet

METRES_AN_AREA = 3
SCALE = Scale(
    [Unit("area", "areas")],
    metres=Fraction(METRES_AN_AREA),
    bands=load_rows(PACKAGE, "data/terrain.toml", "range", Band),
)
areas_between = partial(length_between, scale=SCALE, grid=AREAS)


def least_gap(fight: Fight, fighter: Fighter, foe: Fighter) -> int | None:
    """The areas between two, or after a dash the fewest that there can be."""
    known = areas_between(fight, fighter, foe)
    return least_length(fight, fighter, foe, SCALE) if known is None else known


def in_sight(fight: Fight) -> list[Fighter]:
    """Those who are up. The hidden count for nothing, since counting them would show that they are there."""
    return [each for each in fight.fighters if not each.hidden and not is_out(each.sheet)]


def beside(scene: Scene, sheet: Sheet) -> list[Fighter]:
    """The others who are known to be in a character's area."""
    fighter = scene.fighter(sheet)
    if scene.fight is None or fighter is None:
        return []
    together = [fighter]
    rest = [each for each in in_sight(scene.fight) if each is not fighter]
    for member in together:
        together += [each for each in rest if areas_between(scene.fight, member, each) == 0]
        rest = [each for each in rest if all(each is not found for found in together)]
    return together[1:]


def stride(scene: Scene, sheet: Sheet) -> int:
    """The areas of easy ground that a character can still cover this turn, and act as well."""
    turn = scene.state(sheet, RoundState)
    if turn.moved or turn.forfeit or turn.busy or is_held(scene, sheet):
        return 0
    return max(0, ability_in_armour(sheet, "Move").total - 1)


def close_in(fight: Fight, fighter: Fighter, areas: int) -> str:
    """Move towards the foes, or if negative away, and say so. They are all taken to lie in one direction."""
    by_range = defaultdict(list)
    for foe in fight.fighters:
        if foe.side != fighter.side and (before := areas_between(fight, fighter, foe)) is not None:
            by_range[abs(before - areas)].append(foe)
    moved(fight, fighter, abs(areas))
    fighter.part(RoundState).moved = True
    for length, foes in by_range.items():
        give_range(fight, [fighter], foes, str(SCALE.of(length)))
    return f"{fighter.sheet.name} {'closes in' if areas > 0 else 'falls back'} {SCALE.of(abs(areas))}."
