"""What the map has to say about an attack: its range, whether it can be made, and whom it catches."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules.maps.cells import Cell
from rules.maps.paths import Step, spread
from rules.plugin.combat.distance import Distance
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, cells_apart, place_of
from rules.plugin.model.positions import given_range
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.sightings import is_seen
from rules.plugin.model.spots import cell_of
from rules.plugin.parsing.modifiers import Modifier, read_modifiers, with_implied
from rules.referee.core.session import Session
from rules.referee.maps.figures import figure_of, is_fogged
from rules.referee.maps.fog import known_cells
from rules.text import code

STEPS_SEARCHED = 12
"""How far a refusal looks for a cell from which the target is in sight."""


@dataclass(frozen=True)
class Line:
    """From an attacker to a target, both on a map that referees between them."""

    session: Session
    figure: Figure
    target: Fighter

    @property
    def is_known(self) -> bool:
        """Whether the attacker's side knows where the target is. The gamemaster knows of the hidden."""
        if self.target.hidden:
            return self.session.gm or self.figure.fighter.hidden
        return self.is_clear or self.figure.knows(self.target)

    @cached_property
    def is_clear(self) -> bool:
        return self.figure.ground.sees(self.figure.cell, place_of(self.target))

    @property
    def distance(self) -> Distance:
        game = self.session.game()
        cells = cells_apart(self.figure.grid, self.figure.fighter, self.target) or 0
        return game.maps.distance(self.figure, game.combat.scale, cells)

    def bar(self, request: AttackRequest) -> str:
        """Why the attack cannot be made from here. It says the same of an unseen target wherever they are."""
        maps = self.session.game().maps
        if not self.is_known or (not self.is_clear and maps.needs_sight(self.figure, request)):
            return f"{self.figure.sheet.name} has no line of sight to {self.target.sheet.name}."
        return maps.obstruction(self.figure, self.target)

    def remedy(self) -> str:
        """What would give a line of sight."""
        cell = self._vantage() if self.is_known and not self.is_clear else None
        return f"There is a view from {cell}: use {code(f'/move to:{cell}')}" if cell else f"Use {code('/move')} first"

    def overruled_by(self, request: AttackRequest) -> str:
        """What the map would have said of an attack whose range was typed, if that is anything else."""
        if reason := self.bar(request):
            return f"The typed range overrules the map, on which {reason}"
        if request.distance and request.distance.length != self.distance.length:
            return f"The typed range overrules the map, which has {self.distance}."
        return ""

    def _vantage(self) -> Cell | None:
        ground = self.figure.ground
        known = known_cells(self.session, ground) if is_fogged(self.figure.fighter) else None
        view = ground.seen_from(place_of(self.target))

        def cost(step: Step) -> int | None:
            return 1 if known is None or step.end in known else None

        paths = spread(ground, self.figure.cell, cost, budget=STEPS_SEARCHED)
        return next((path.end for path in paths if path.end in view), None)

    def cover(self) -> tuple[Modifier, ...]:
        game = self.session.game()
        return read_modifiers(game.maps.cover_of(self.figure, self.target), game.checks.modifiers)

    def applied_to(self, request: AttackRequest, *, melee: bool) -> AttackRequest:
        """With the modifiers that come of where people stand, and everyone whom a burst or a blast takes in."""
        game = self.session.game()
        implied = ", ".join(game.maps.modifiers(self.figure, self.target, request, melee=melee))
        area = set(game.maps.area(self.figure, self.target, request))
        named = [request.attacker, *request.targets]
        inside = [each for each in self.figure.fight.fighters if cell_of(each) in area] if area else []
        caught = [
            (each.sheet, is_seen(self.session, each))
            for each in inside
            if all(each.sheet is not sheet for sheet in named) and not game.sheet.vitals.is_dead(each.sheet)
        ]
        return replace(
            request,
            modifiers=with_implied(request.modifiers, read_modifiers(implied, game.checks.modifiers)),
            others=(*request.others, *(sheet for sheet, seen in caught if seen)),
            unseen=tuple(sheet for sheet, seen in caught if not seen),
        )


def line_between(session: Session, attacker: Sheet, target: Sheet) -> Line | None:
    """None without a map, or where a range that has been placed holds between the two."""
    one, other = session.fighter(attacker), session.fighter(target)
    if one is None or other is None or cell_of(other) is None or (figure := figure_of(session, one)) is None:
        return None
    if given_range(figure.fight, one, other) or not session.game().maps.referees(figure, other):
        return None
    return Line(session, figure, other)
