"""Runs after every command: stands the unplaced on the map, and has each side remember what it sees."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from rules.maps.cells import Cell
from rules.maps.ground import Ground
from rules.maps.muster import first_place, nearest_open, opposite, outwards
from rules.pacing import paced
from rules.plugin.model.fight import PLAYERS, Fighter
from rules.plugin.model.positions import moved
from rules.plugin.model.sightings import is_seen
from rules.plugin.model.spots import cell_of, stand
from rules.referee.core.session import Session
from rules.referee.encounters.records import Encounter
from rules.referee.maps.fog import in_view, remember
from rules.referee.maps.lookup import fog_of

_LOOKED_AT = 300
_WIDE_CELL, _TO_A_WIDE_CELL = 10, 3
"""Feet, and how many are set down together in a cell that wide."""


def settle(session: Session) -> None:
    fight = session.loaded_fight
    if fight is None or session.log.restoring or not session.ledger.holds(fight):
        return
    ground = session.ground
    if ground is None:
        return
    astray = [each for each in fight.fighters if not ((cell := cell_of(each)) and ground.is_open(cell))]
    for fighter in sorted(astray, key=lambda each: (each.hidden, each.side != PLAYERS)):
        session.transaction.breathe()
        _set_down(session, fight, ground, fighter)
    if fog := fog_of(session):
        for side in sorted({each.side for each in fight.fighters if each.side == PLAYERS or not each.sheet.npc}):
            remember(session, ground, fog, side)


def _set_down(session: Session, fight: Encounter, ground: Ground, fighter: Fighter) -> None:
    """Beside their side, or else across from the enemy. One whose cell has been walled up steps aside."""
    others = [each for each in fight.fighters if each is not fighter and _counts(session, each, fighter)]
    placed = [(each, cell) for each in others if (cell := cell_of(each)) and ground.is_open(cell)]
    friends = [cell for each, cell in placed if each.side == fighter.side]
    enemies = [cell for each, cell in placed if each.side != fighter.side]
    was = cell_of(fighter)
    anchor = nearest_open(ground, was) if was else _anchor(session, ground, fighter, friends, enemies)
    if anchor is None:
        stand(fighter, None)
        return
    cell = _free_by(session, ground, anchor, friends, enemies)
    moved(fight, fighter)
    if was:
        stand(fighter, cell)
        return
    across = Cell(cell.column + (2 if fighter.side == PLAYERS else -2), cell.row)
    ahead = min(enemies, key=lambda enemy: ground.grid.distance(cell, enemy), default=across)
    stand(fighter, cell, ground.grid.facing_towards(cell, ahead))


def _counts(session: Session, other: Fighter, newcomer: Fighter) -> bool:
    """Where someone is put must not depend on anyone whom the players cannot see, or it would point to them."""
    if newcomer.hidden:
        return True
    return is_seen(session, other) if newcomer.side == PLAYERS else not other.hidden


def _anchor(
    session: Session, ground: Ground, fighter: Fighter, friends: Sequence[Cell], enemies: Sequence[Cell]
) -> Cell | None:
    """Foes arrive in sight, so that the fight can begin; under fog out of it, and if possible not shut in."""
    apart, east = session.game().maps.apart, fighter.side != PLAYERS
    if friends:
        return friends[0]
    if not enemies:
        return first_place(ground, apart, east=east)
    watched = ground.seen_from(enemies[0])
    if east and fog_of(session):
        watched |= in_view(session, ground)
        at_large = {cell for cell in paced(outwards(ground, enemies)) if cell not in watched}
        suits = at_large.__contains__ if at_large else lambda cell: cell not in watched
        return opposite(ground, enemies, apart, suits, east=east)
    return opposite(ground, enemies, apart, lambda cell: cell in watched and cell not in enemies, east=east)


def _free_by(session: Session, ground: Ground, anchor: Cell, friends: Sequence[Cell], enemies: Sequence[Cell]) -> Cell:
    """The nearest cell with room. A side forms a line abreast, clear of crates and rough ground."""
    together = _TO_A_WIDE_CELL if session.game().maps.scale_of(ground).feet >= _WIDE_CELL else 1
    taken = Counter(friends)
    near = list(islice(outwards(ground, [anchor]), _LOOKED_AT))
    steps = {cell: place for place, cell in enumerate(near)}

    def badness(cell: Cell) -> tuple[int, bool, int, int]:
        awkward = cell != anchor and (ground.is_cover(cell) or ground.terrain(cell) is not None)
        spread = ground.grid.distance(anchor, cell) + 2 * abs(cell.column - anchor.column) + 3 * awkward
        return taken[cell] // together + (cell in enemies), not ground.sees(anchor, cell), spread, steps[cell]

    free = [cell for cell in near if taken[cell] < together and cell not in enemies]
    return min(free[: 4 * len(ground.grid.facings)] or near, key=badness)
