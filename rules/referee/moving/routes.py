"""Finds the move that was asked for: to a cell, up to someone, into cover, or away."""

from collections.abc import Collection, Iterable

from rules.errors import Refusal
from rules.maps.cells import Cell
from rules.maps.grids import Facing
from rules.maps.paths import Amount, Path
from rules.plugin.contract.moves import Move
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure, place_of
from rules.referee.core.session import Session
from rules.referee.moving.ways import Ways, open_ways
from rules.text import code, listing

WATCHED_AT_MOST = 8
"""How many of the nearest foes count in taking cover or backing away."""


def whole_move(
    session: Session, figure: Figure, to: Cell | Fighter, pace: str | None, facing: Facing | None = None
) -> Move:
    """One that is typed goes all the way, or is refused with how far they could get."""
    rules, name = session.game().maps.moves, figure.sheet.name
    ways = Ways(session, figure, pace or rules.usual_pace(figure), facing, bending=True)
    limit = ways.allowance.budget + ways.allowance.stretch
    move = _all_the_way(ways, to, facing, limit)
    if move and move.cost <= limit:
        return move
    where = to if isinstance(to, Cell) else to.sheet.name
    path = move.path if move else _path_to(ways, to, onward=True)
    if path is None:
        raise Refusal(f"{name} knows of no way to {where}. Choose a cell that is open, or open a door on the way.")
    part = ways.shortened(path, limit)
    if move:
        reason = f"Going to {where} would cost {rules.in_words(figure, ways.pace, move.cost)}, more than {name} has."
    else:
        reason = f"{name} would have to stop beside a foe on the way to {where}."
    far = f"They could get as far as {part.end}" if part.last else "They can get no nearer now"
    quicker = [code(f"pace:{each.pace}") for each in open_ways(session, figure) if _gets_there(each, to)]
    raise Refusal(f"{reason} {far}" + (f", or all the way with {listing(quicker, 'or')}." if quicker else "."))


def part_move(ways: Ways, to: Cell, facing: Facing | None, *, stretched: bool) -> Move | None:
    """As much of a declared move as can be made now."""
    budget = ways.allowance.budget + (ways.allowance.stretch if stretched else 0)
    path = _safest(ways, {to}) or ways.first(to.__eq__, onward=True)
    if path is None:
        return None
    part = ways.shortened(path, budget)
    turned = ways.move(part, facing) if part.end == to else None
    return _if_any(ways, turned if turned and turned.cost <= budget else ways.move(part))


def approach(session: Session, figure: Figure, other: Fighter, paces: Collection[str] = ()) -> Move | None:
    """Up to the other at the first pace that arrives, or else as near as any can get. It runs no needless risk."""
    best: tuple[int, Move] | None = None
    for ways in open_ways(session, figure, paces):
        free = {cell for cell in ways.beside(other) if not ways.is_shared(cell)} or ways.beside(other)
        whole = ways.first(free.__contains__, careful=True) if free - set(ways.allowance.risky) else None
        whole = whole or ways.first(free.__contains__, onward=True)
        if whole is None:
            continue
        part = ways.shortened(whole, ways.allowance.budget, careful=True)
        left = len(whole.steps) - len(part.steps)
        move = _if_any(ways, ways.facing(part, other if left <= 1 else None, ways.allowance.budget))
        if not left:
            return move
        if move and (best is None or left < best[0]):
            best = left, move
    return best[1] if best else None


def into_cover(session: Session, figure: Figure, paces: Collection[str] = ()) -> Move | None:
    """To the nearest place that shields them from more of their foes. Low cover is best: one can shoot over it."""
    foes, ground = nearest_foes(figure)[:WATCHED_AT_MOST], figure.ground
    places = [place_of(foe) for foe in foes]

    def shelter(cell: Cell) -> int:
        return sum(2 if not ground.sees(place, cell) else 3 * ground.is_covered(cell, place) for place in places)

    for ways in open_ways(session, figure, paces) if foes else ():
        path = max(_free_ends(ways), key=lambda each: shelter(each.end))
        if path.last:
            return ways.facing(path, foes[0], ways.allowance.budget)
    return None


def away(session: Session, figure: Figure, paces: Collection[str] = ()) -> Move | None:
    """As far from the nearest foe as the first pace that gains any ground will go."""
    foes = nearest_foes(figure)[:WATCHED_AT_MOST]
    for ways in open_ways(session, figure, paces) if foes else ():
        path = max(
            _free_ends(ways), key=lambda each: min(figure.grid.distance(each.end, place_of(foe)) for foe in foes)
        )
        if path.last:
            return ways.facing(path, foes[0], 0)
    return None


def turn_towards(session: Session, figure: Figure, other: Fighter) -> Move | None:
    """On the spot, and as far round as any pace allows."""
    moves = [
        _if_any(ways, ways.facing(Path(figure.cell), other, ways.allowance.budget))
        for ways in open_ways(session, figure)
    ]
    off = figure.grid.off_facing
    return min(
        filter(None, moves), key=lambda move: max(60, off(figure.cell, move.facing, place_of(other))), default=None
    )


def nearest_foes(figure: Figure) -> list[Fighter]:
    return sorted(figure.foes, key=lambda foe: figure.grid.distance(figure.cell, place_of(foe)))


def _all_the_way(ways: Ways, to: Cell | Fighter, facing: Facing | None, limit: Amount) -> Move | None:
    path = _path_to(ways, to)
    if path is None:
        return None
    move = ways.move(path, facing) if facing or isinstance(to, Cell) else ways.facing(path, to, limit)
    if move is None:
        raise Refusal(f"That is too sharp a turn for a {ways.pace}. Choose another facing or pace.")
    if _if_any(ways, move) is None:
        there = f"at {to}" if isinstance(to, Cell) else f"beside {to.sheet.name}"
        raise Refusal(f"{ways.figure.sheet.name} is {there} already. Choose another cell, or give a {code('facing:')}.")
    return move


def _path_to(ways: Ways, to: Cell | Fighter, *, onward: bool = False) -> Path | None:
    if isinstance(to, Cell) and (ways.known is None or to in ways.known):
        if not ways.figure.ground.is_open(to):
            raise Refusal(f"{to} is a wall or a closed door. Choose an open cell.")
        if ways.is_full(to):
            raise Refusal(f"There is no room in {to}. Choose a cell beside it.")
    goals = {to} if isinstance(to, Cell) else {cell for cell in ways.beside(to) if not ways.is_full(cell)}
    if not isinstance(to, Cell):
        goals = {cell for cell in goals if not ways.is_shared(cell)} or goals
    return ways.first(goals.__contains__, onward=True) if onward else _safest(ways, goals)


def _safest(ways: Ways, goals: set[Cell]) -> Path | None:
    """The cheapest, or one as cheap that runs no risk on the way."""
    path = ways.first(goals.__contains__)
    if path is None or not any(step.end in ways.allowance.risky for step in path.steps[:-1]):
        return path
    careful = ways.paths(budget=path.cost + ways.allowance.outlay, careful=True, despite=goals)
    return next((each for each in careful if each.end in goals), path)


def _gets_there(ways: Ways, to: Cell | Fighter) -> bool:
    goals = {to} if isinstance(to, Cell) else ways.beside(to)
    budget = ways.allowance.budget + ways.allowance.stretch
    return any(path.end in goals for path in ways.paths(budget=budget))


def _free_ends(ways: Ways) -> Iterable[Path]:
    return (path for cell, path in ways.by_tap().items() if not ways.is_shared(cell))


def _if_any(ways: Ways, move: Move | None) -> Move | None:
    """None for a move that neither steps nor turns."""
    return move if move and (move.path.last or move.facing != ways.figure.facing) else None
