"""What comes of where people stand: zones of influence, facing, walls and friends."""

from collections.abc import Iterator

from rules.games.aftermath.character.abilities import helpless
from rules.games.aftermath.combat.weapons import in_hand
from rules.games.aftermath.health.incapacitation import is_stunned
from rules.maps.cells import Cell
from rules.maps.ground import Ground
from rules.maps.shapes import blast
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, place_of
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.spots import facing_of

DISPLAY = "1 m"
"""The scale of Detailed Action Time."""


def is_a_threat(sheet: Sheet) -> bool:
    """Ruling: only someone who is ready to strike hand to hand engages a foe, or gets a free attack."""
    return not (helpless(sheet) or is_stunned(sheet) or in_hand(sheet).numbers.missile)


def zone_of(ground: Ground, fighter: Fighter) -> dict[Cell, bool]:
    """Each hex that they threaten, and whether it is in their Active Zone. A long weapon adds a ring."""
    here = place_of(fighter)
    if not is_a_threat(fighter.sheet):
        return {}
    if ground.scale not in ("", DISPLAY):
        return {here: True}
    reach = in_hand(fighter.sheet).reach
    arcs = {cell: ground.grid.arc(here, facing_of(fighter), cell) for cell in blast(ground, here, reach)}
    return {cell: arc == "front" for cell, arc in arcs.items() if arc != "rear" or ground.grid.distance(here, cell) < 2}


def facing_modifiers(figure: Figure, target: Fighter, *, melee: bool) -> Iterator[str]:
    """Ruling: with the diagrams lost, three hexes are front, two are side and one is rear."""
    if (towards := figure.arc_of(target)) != "front":
        yield f"to the {towards}" if melee else f"shooting to the {towards}"
    behind = "front" if helpless(target.sheet) else figure.arc_from(target)
    turned = (figure.grid.bearing(place_of(target), figure.cell) - figure.grid.angle(facing_of(target))) % 360
    if behind == "rear":
        yield "from the rear"
    elif behind == "side":
        yield "from the right" if turned < 180 else "from the side"


def restrictions(figure: Figure) -> Iterator[str]:
    """Ruling: with the diagram lost, every two hexes of wall beside a fighter make one restriction."""
    ground, here = figure.ground, figure.cell
    around = [cell for cell in figure.grid.neighbours(here) if ground.size.holds(cell)]
    walls = len(around) - len(ground.exits(here))
    own = walls // 2 + sum(map(ground.is_cover, [here, *ground.exits(here).values()]))
    if own := own + len(figure.within({here}, fallen=True)):
        yield f"restrictions {own}"
    if walls:
        yield f"surrounding restrictions {walls}"


def distractions(figure: Figure, target: Fighter, *, melee: bool) -> Iterator[str]:
    """Each hex with a friend in it, beside a fighter or within one hex of the line of fire."""
    there = place_of(target)
    line = [figure.cell] if melee else [*figure.ground.between(figure.cell, there), there]
    near = {cell for each in line for cell in (each, *figure.ground.exits(each).values())} - {figure.cell}
    friends = {
        place_of(each) for each in figure.within(near) if each.side == figure.fighter.side and each is not target
    }
    if friends:
        yield f"distractions {len(friends)}"
