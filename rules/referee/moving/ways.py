"""The ways that are open to one fighter at one pace."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterator
from functools import cached_property

from rules.errors import Refusal
from rules.maps.cells import Cell
from rules.maps.grids import Facing
from rules.maps.paths import Amount, Path, Step, spread
from rules.plugin.contract.moves import Move
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, place_of
from rules.referee.core.session import Session
from rules.referee.maps.figures import figure_of, is_fogged
from rules.referee.maps.fog import known_cells


class Ways:
    """They use only the cells and the people that the fighter's side knows. It refuses a pace that is not open."""

    def __init__(
        self,
        session: Session,
        figure: Figure,
        pace: str,
        facing: Facing | None = None,
        *,
        fogged: bool = False,
        bending: bool = False,
    ) -> None:
        """With `bending`, a pace that the book only objects to is open."""
        maps = session.game().maps
        self.figure = figure
        self.pace = pace
        self.allowance = maps.moves.allowance(figure, pace, facing)
        if self.allowance.objection and not bending:
            raise Refusal(self.allowance.objection)
        self._session = session
        self._fogged = fogged or is_fogged(figure.fighter)
        self._rules = maps.moves
        self._room = maps.moves.room(figure, maps.scale_of(figure.ground).room)
        self._start = figure.cell

    @cached_property
    def known(self) -> Container[Cell] | None:
        """None where they know every cell."""
        return known_cells(self._session, self.figure.ground) if self._fogged else None

    @cached_property
    def _crowds(self) -> Counter[Cell]:
        return Counter(map(place_of, self.figure.others))

    def is_full(self, cell: Cell) -> bool:
        return self._room is not None and cell != self._start and self._crowds[cell] >= self._room

    def is_shared(self, cell: Cell) -> bool:
        """Whether a tap had better end elsewhere. Cells that hold any number are for sharing."""
        return self._room is not None and cell != self._start and self._crowds[cell] > 0

    def paths(
        self,
        *,
        budget: Amount | None = None,
        careful: bool = False,
        despite: Collection[Cell] = (),
        onward: bool = False,
    ) -> Iterator[Path]:
        """Cheapest first. A `careful` one enters no risky cell but `despite`. An `onward` one ignores stops."""
        allowance, known = self.allowance, self.known
        shunned = set(allowance.risky) - set(despite) if careful else set()
        stops = set() if onward else set(allowance.stops) - {self._start}

        def cost(step: Step) -> Amount | None:
            if step.end in shunned or step.start in stops or (known is not None and step.end not in known):
                return None
            return allowance.cost(step)

        facing = self.figure.facing if allowance.steers else None
        spare = None if budget is None else budget - allowance.outlay
        found = spread(
            self.figure.ground, self._start, cost, facing=facing, keep_facing=allowance.keeps_facing, budget=spare
        )
        for path in found:
            self.figure.scene.breathe()
            yield path

    def first(self, arrives: Callable[[Cell], bool], *, careful: bool = False, onward: bool = False) -> Path | None:
        return next((path for path in self.paths(careful=careful, onward=onward) if arrives(path.end)), None)

    def by_tap(self) -> dict[Cell, Path]:
        """Each cell in which a tap could end, cheapest first."""
        best: dict[Cell, Path] = {}
        for path in self.paths(budget=self.allowance.budget, careful=True):
            best.setdefault(path.end, path)
        return {cell: path for cell, path in best.items() if not self.is_full(cell)}

    def has_a_step(self) -> bool:
        return any(path.last for path in self.paths(budget=self.allowance.budget, careful=True))

    def beside(self, other: Fighter) -> set[Cell]:
        """The cells from which the other is in reach."""
        there = place_of(other)
        return set(self.figure.ground.exits(there).values()) if self._rules.contact(self.figure) else {there}

    def shortened(self, path: Path, budget: Amount, *, careful: bool = False) -> Path:
        """As much of a path as can be taken now, ending where there is room."""
        for taken in path.stages:
            if careful and taken.before and taken.end in self.allowance.risky:
                path = taken.before
                break
            if taken.before and taken.end in self.allowance.stops:
                path = taken
                break
        path = path.within(budget - self.allowance.outlay)
        while path.before and (self.is_shared(path.end) if careful else self.is_full(path.end)):
            path = path.before
        return path

    def move(self, path: Path, facing: Facing | None = None) -> Move | None:
        """None if that facing cannot be taken at its end."""
        heading = path.last.heading if path.last and not self.allowance.keeps_facing else self.figure.facing
        sides = self.figure.grid.turns(heading, facing or heading)
        turning = self._rules.turning(self.figure, self.pace, path, sides) if sides else 0
        if turning is None:
            return None
        return Move(
            self.pace, path, facing or heading, path.cost + turning + (self.allowance.outlay if path.last else 0)
        )

    def facing(self, path: Path, other: Fighter | None, budget: Amount) -> Move:
        """The move, turned as far towards the other as is free, or as the budget allows if they are not in front."""
        plain = self.move(path)
        assert plain is not None
        if other is None or place_of(other) == path.end:
            return plain
        grid, there = self.figure.grid, place_of(other)
        ahead = grid.off_facing(path.end, plain.facing, there) <= 60
        for facing in sorted(
            grid.facings, key=lambda each: (grid.off_facing(path.end, each, there), each != plain.facing)
        ):
            turned = self.move(path, facing)
            if turned and turned.cost <= (plain.cost if ahead else max(budget, plain.cost)):
                return turned
        return plain


def open_ways(session: Session, figure: Figure, paces: Collection[str] = ()) -> Iterator[Ways]:
    """At each of these paces that can be taken now, or else at each that taps offer."""
    for pace in paces or session.game().maps.moves.paces_now(figure):
        try:
            yield Ways(session, figure, pace)
        except Refusal:
            continue


def reach_of(session: Session, fighter: Fighter, *, for_gm: bool = False) -> set[Cell]:
    """Where they could go now at their usual pace. To players it shows nothing of an NPC, or of anyone unseen."""
    figure = figure_of(session, fighter, fogged=None if for_gm else True)
    if figure is None or (fighter.sheet.npc and not for_gm):
        return set()
    try:
        ways = Ways(session, figure, session.game().maps.moves.usual_pace(figure), fogged=not for_gm)
    except Refusal:
        return set()
    paths = ways.paths(budget=ways.allowance.budget) if ways.allowance.is_limited else ()
    return {path.end for path in paths if not ways.is_full(path.end)}
