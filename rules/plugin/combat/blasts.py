"""Blasts and knock-back on the map."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rules.errors import Refusal
from rules.maps.cells import Cell, read_cell
from rules.maps.ground import Ground
from rules.maps.shapes import blast, scattered
from rules.plugin.combat.brief import fields_in_a_line
from rules.plugin.model.figures import place_of
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.sightings import is_seen
from rules.plugin.model.spots import cell_of, facing_of, stand
from rules.report import Report
from rules.text import bold, code, veil

Caught = list[tuple[Sheet, int]]
"""Each with their cells from where it goes off."""


def landing_place(scene: Scene, thrower: Sheet, target: Sheet, beyond: int) -> Cell | None:
    """Where something thrown comes down, or None unless both are on a map."""
    ground = scene.ground
    one = scene.fighter(thrower)
    other = scene.fighter(target)
    if not (ground and one and other and cell_of(one) and cell_of(other)):
        return None
    return _landing(ground, place_of(one), place_of(other), beyond)


def cell_typed(scene: Scene, text: str) -> Cell:
    """The cell that an `at:` option names."""
    if scene.ground is None or scene.fight is None:
        raise Refusal(f"{code('at:')} needs an encounter on a map. Name those who are caught instead.")
    return read_cell(text, scene.ground.size)


def set_off(
    scene: Scene,
    centre: Cell,
    radius: int,
    report: Report,
    harm: Callable[[Caught, Report], object],
    target: Sheet | None = None,
) -> None:
    """Harm everyone in a blast, up or down, with its target first. Only the gamemaster is told of the unseen."""
    fight, ground = scene.fight, scene.ground
    if not (fight and ground and ground.size.holds(centre)):
        return
    report.say(f"It goes off at {centre}.")
    cells = set(blast(ground, centre, radius))
    seen: Caught = []
    unseen: Caught = []
    for each in sorted(fight.fighters, key=lambda each: each.sheet is not target):
        if cell_of(each) in cells:
            known = each.sheet is target or is_seen(scene, each)
            (seen if known else unseen).append((each.sheet, ground.grid.distance(centre, place_of(each))))
    harm(seen, report)
    for victim in unseen:
        with out_of_sight(victim[0], report) as own:
            harm([victim], own)


@contextmanager
def out_of_sight(sheet: Sheet, report: Report) -> Iterator[Report]:
    """A report of what befalls someone whom the players cannot see, which is added for the gamemaster alone."""
    own = Report("")
    yield own
    if lines := list(filter(None, [*own.body, fields_in_a_line(own)])):
        report.say(*(veil(line, "") for line in (f"Unseen, {bold(sheet.name)} is caught too.", *lines)))


def _landing(ground: Ground, thrower: Cell, aimed_at: Cell, beyond: int) -> Cell:
    """Where something comes down that overshoots by so many cells, or if negative falls short."""
    if beyond < 0:
        back = ground.grid.distance(thrower, aimed_at) + beyond
        short = (cell for cell in ground.between(thrower, aimed_at) if ground.grid.distance(thrower, cell) == back)
        return next(filter(ground.is_open, short), thrower if back <= 0 else aimed_at)
    return scattered(ground, aimed_at, ground.grid.facing_towards(thrower, aimed_at), beyond)


def knock_back(scene: Scene, sheet: Sheet, cells: int, scale: str) -> None:
    """On a map at this scale they go straight back, until a wall or someone who is not hidden stops them."""
    fight = scene.fight
    ground = scene.ground
    fighter = scene.fighter(sheet)
    if not (fight and ground and fighter and cell_of(fighter)) or ground.scale not in ("", scale):
        return
    facings = ground.grid.facings
    back = facings[facings.index(facing_of(fighter)) - len(facings) // 2]
    for _ in range(cells):
        behind = scattered(ground, place_of(fighter), back, 1)
        if all(each.hidden or cell_of(each) != behind for each in fight.fighters):
            stand(fighter, behind)
