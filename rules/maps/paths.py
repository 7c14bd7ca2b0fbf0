"""The cheapest ways across a map, at the costs that a game gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from rules.maps.cells import Cell
from rules.maps.grids import Facing
from rules.maps.ground import Ground

Amount = int | float | Fraction


class Step(NamedTuple):
    start: Cell
    end: Cell
    heading: Facing
    """The way that it goes."""
    facing: Facing | None
    """Before the step. None where the search was given no facing."""

    @property
    def diagonal(self) -> bool:
        """On squares, whether it goes corner to corner."""
        return self.start.column != self.end.column and self.start.row != self.end.row


Cost = Callable[[Step], Amount | None]
"""What a step costs, at least 0, or None where it cannot be taken. Walls are already ruled out."""


@dataclass(frozen=True)
class Path:
    end: Cell
    cost: Amount = 0
    last: Step | None = None
    before: "Path | None" = None
    """The same path, one step shorter."""

    @property
    def steps(self) -> list[Step]:
        return [stage.last for stage in self.stages if stage.last]

    @property
    def stages(self) -> "list[Path]":
        """The path after each of its steps, from none to all."""
        stages = [self]
        while before := stages[-1].before:
            stages.append(before)
        return stages[::-1]

    def within(self, budget: Amount) -> "Path":
        """As much of it as can be paid for."""
        path = self
        while path.before and path.cost > budget:
            path = path.before
        return path


def spread(
    ground: Ground,
    start: Cell,
    cost: Cost,
    *,
    facing: Facing | None = None,
    keep_facing: bool = False,
    budget: Amount | None = None,
) -> Iterator[Path]:
    """Paths from `start`, cheapest first: the best to each cell for each facing in which it can be reached.

    The mover faces the way of each step, unless `keep_facing`. Leave out `facing` where it costs nothing,
    and the search is several times quicker. Of equal paths it prefers the shortest, then the straightest.
    """
    order = count()
    queue: list[tuple[Amount, int, int, int, Path, Facing | None]] = [(0, 0, 0, next(order), Path(start), facing)]
    done: set[tuple[Cell, Facing | None]] = set()
    while queue:
        paid, length, bends, _, path, faces = heappop(queue)
        if (path.end, faces) in done:
            continue
        done.add((path.end, faces))
        yield path
        for heading, cell in ground.exits(path.end).items():
            then = faces if keep_facing or faces is None else heading
            if (cell, then) in done:
                continue
            step = Step(path.end, cell, heading, faces)
            price = cost(step)
            if price is None or (budget is not None and paid + price > budget):
                continue
            total = paid + price
            stride = 3 if step.diagonal and not ground.grid.stagger else 2
            bend = path.last is not None and path.last.heading != heading
            heappush(queue, (total, length + stride, bends + bend, next(order), Path(cell, total, step, path), then))
