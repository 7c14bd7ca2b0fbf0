"""Whom a side can see."""

from collections.abc import Iterator

from rules.maps.cells import Cell
from rules.plugin.model.fight import PLAYERS, Fighter
from rules.plugin.model.scene import Scene
from rules.plugin.model.spots import cell_of


def is_seen(scene: Scene, fighter: Fighter, side: str = PLAYERS) -> bool:
    """Whether a side knows where a fighter is: they are not hidden, and under fog they are its own or in its sight."""
    if fighter.hidden:
        return False
    ground = scene.ground
    if ground is None or fighter.side == side or not scene.has_fog:
        return True
    cell = cell_of(fighter)
    return any(cell in ground.seen_from(eye) and scene.is_awake(each.sheet) for each, eye in watchers(scene, side))


def watchers(scene: Scene, side: str) -> Iterator[tuple[Fighter, Cell]]:
    """Who looks for a side, and from where. The hidden do not, since that would show where they are."""
    for fighter in scene.fight.fighters if scene.fight else ():
        if fighter.side == side and not fighter.hidden and (cell := cell_of(fighter)):
            yield fighter, cell
