"""The hex map, at the two scales of personal combat and the two of battles."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rules.data import load_rows
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.combat.counters import TROOPS, counter, flies
from rules.games.timemaster.combat.movement import BATTLE_HEX, Moves
from rules.games.timemaster.combat.weapons import WEAPONS, Weapon, choose
from rules.games.timemaster.state import RoundState
from rules.maps.cells import Cell
from rules.maps.grids import HEXES
from rules.maps.layout import Terrain
from rules.maps.shapes import blast, cone
from rules.plugin.combat.distance import Distance, Scale
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.maps import MapRules, MapScale
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, place_of
from rules.plugin.parsing.modifiers import named

FIELD_OF_FIRE = 60
"""Degrees to each side of straight ahead."""
_SPREADS = {"burst": 30, "shot": 15}
"""Ruling: with the diagrams lost, each is a wedge this many degrees wide, to one hex past its target."""


class Maps(MapRules):
    grid = HEXES
    scales = load_rows(PACKAGE, "data/movement.toml", "map_scale", MapScale)
    terrains = load_rows(PACKAGE, "data/movement.toml", "map_terrain", Terrain)
    faces = True
    first_map = "crossroads"
    moves = Moves()
    cover = "target behind cover"
    settles = ("turning", "from behind", "light woods", "heavy woods", "broken ground", "building")

    def referees(self, figure: Figure, target: Fighter) -> bool:
        """The map has no heights, so it says nothing of aircraft."""
        return not (flies(figure.sheet) or flies(target.sheet))

    def distance(self, figure: Figure, scale: Scale, cells: int) -> Distance:
        feet = scale.of(cells * figure.length)
        return replace(feet, unit=scale.units[1]) if figure.length >= BATTLE_HEX else feet

    def needs_sight(self, figure: Figure, request: AttackRequest) -> bool:
        return _weapon(request).skill not in ("Grenade", "Mortar")

    def within_reach(self, figure: Figure, target: Fighter) -> bool:
        return figure.grid.distance(figure.cell, place_of(target)) <= self.moves.contact(figure)

    def cover_of(self, figure: Figure, target: Fighter) -> str:
        """It counts only for someone who keeps to it all round."""
        return "" if _is_moving(target) else super().cover_of(figure, target)

    def obstruction(self, figure: Figure, target: Fighter) -> str:
        """A character can spin round to fire, at a penalty. Troops must have turned as they moved."""
        if counter(figure.sheet) == TROOPS and not _is_ahead(figure, target):
            return (
                f"{target.sheet.name} is outside {figure.sheet.name}'s field of fire, which is the front 120 degrees."
            )
        return ""

    def modifiers(self, figure: Figure, target: Fighter, request: AttackRequest, *, melee: bool) -> Iterator[str]:
        if _weapon(request).heavy or counter(figure.sheet) or counter(target.sheet):
            terrain = figure.ground.terrain(place_of(target))
            yield from [terrain.name] if terrain and terrain.name in self.settles else []
        elif melee and figure.arc_from(target) == "rear":
            yield "from behind"
        elif not melee and (figure.scene.state(figure.sheet, RoundState).turned or not _is_ahead(figure, target)):
            yield "turning"
        if not melee and _is_moving(target) and super().cover_of(figure, target):
            yield "target going to cover"

    def area(self, figure: Figure, target: Fighter, request: AttackRequest) -> Collection[Cell]:
        weapon = _weapon(request)
        there = place_of(target)
        if weapon.heavy:
            return blast(figure.ground, there, weapon.radius * BATTLE_HEX // figure.length) if weapon.radius else ()
        spreads = weapon.spread == "shot" or (weapon.spread == "burst" and named(request.modifiers, "burst"))
        if not spreads or counter(figure.sheet) or counter(target.sheet):
            return ()
        length = figure.grid.distance(figure.cell, there) + 1
        return [there, *cone(figure.ground, figure.cell, there, length, _SPREADS[weapon.spread])]

    def attacked(self, figure: Figure, target: Fighter) -> None:
        if not (counter(figure.sheet) or _is_ahead(figure, target)):
            figure.scene.state(figure.sheet, RoundState).turned = True
            figure.face(target)


def _is_moving(fighter: Fighter) -> bool:
    return bool(fighter.part(RoundState).pace)


def _is_ahead(figure: Figure, target: Fighter) -> bool:
    return figure.grid.off_facing(figure.cell, figure.facing, place_of(target)) <= FIELD_OF_FIRE


def _weapon(request: AttackRequest) -> Weapon:
    """A weapon that cannot be found is refused with the attack, and until then stands for bare hands."""
    try:
        return choose(request.attacker, request.weapon)
    except Refusal:
        return WEAPONS.rows.find("Unarmed")
