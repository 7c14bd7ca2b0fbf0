"""Zones of influence."""

from rules.games.aftermath.character.abilities import helpless
from rules.games.aftermath.combat.weapons import in_hand
from rules.games.aftermath.health.incapacitation import is_stunned
from rules.maps.cells import Cell
from rules.maps.ground import Ground
from rules.maps.shapes import blast
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import place_of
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
