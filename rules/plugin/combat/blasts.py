"""Blasts and knock-back on the map."""

from collections.abc import Collection

from rules.maps.cells import Cell
from rules.maps.ground import Ground
from rules.maps.shapes import blast, scattered
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.figures import place_of
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.spots import cell_of, facing_of, stand
from rules.report import Report


def _standing_in(fight: Fight, cells: Collection[Cell]) -> list[Fighter]:
    """Everyone there, up or down. The hidden are left to the gamemaster, since naming them would give them away."""
    return [each for each in fight.fighters if not each.hidden and cell_of(each) in cells]


def blast_victims(
    scene: Scene, thrower: Sheet, target: Sheet, report: Report, *, beyond: int, radius: int
) -> list[tuple[Sheet, int]] | None:
    """Say where something thrown goes off. Gives those caught, each with their cells from it, or None without a map."""
    fight, ground, one, other = scene.fight, scene.ground, scene.fighter(thrower), scene.fighter(target)
    if not (fight and ground and one and other and cell_of(one) and cell_of(other)):
        return None
    centre = _landing(ground, place_of(one), place_of(other), beyond)
    report.say(f"It goes off at {centre}.")
    caught = _standing_in(fight, set(blast(ground, centre, radius)))
    caught.sort(key=lambda each: each is not other)
    return [(each.sheet, ground.grid.distance(centre, place_of(each))) for each in caught]


def _landing(ground: Ground, thrower: Cell, aimed_at: Cell, beyond: int) -> Cell:
    """Where something comes down that overshoots by so many cells, or if negative falls short."""
    if beyond < 0:
        back = ground.grid.distance(thrower, aimed_at) + beyond
        short = (cell for cell in ground.between(thrower, aimed_at) if ground.grid.distance(thrower, cell) == back)
        return next(filter(ground.is_open, short), thrower if back <= 0 else aimed_at)
    return scattered(ground, aimed_at, ground.grid.facing_towards(thrower, aimed_at), beyond)


def knock_back(scene: Scene, sheet: Sheet, cells: int, scale: str) -> None:
    """On a map at this scale they go straight back, until a wall or someone else stops them."""
    fight, ground, fighter = scene.fight, scene.ground, scene.fighter(sheet)
    if not (fight and ground and fighter and cell_of(fighter)) or ground.scale not in ("", scale):
        return
    facings = ground.grid.facings
    back = facings[facings.index(facing_of(fighter)) - len(facings) // 2]
    for _ in range(cells):
        behind = scattered(ground, place_of(fighter), back, 1)
        if not _standing_in(fight, {behind}):
            stand(fighter, behind)
