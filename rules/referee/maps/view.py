"""The map as one side sees it, or as the gamemaster does."""

from dataclasses import dataclass

from rules.maps.cells import Cell
from rules.maps.doors import cells_by, doors_of, is_ajar
from rules.maps.ground import Ground
from rules.maps.view import Condition, Token, View, Window
from rules.plugin.model.fight import PLAYERS, Fighter
from rules.plugin.model.sightings import is_seen
from rules.plugin.model.spots import cell_of, facing_of
from rules.referee.core.session import Session
from rules.referee.encounters.lookup import run_by
from rules.referee.maps.fog import in_view, known_cells
from rules.referee.maps.tags import tags_for
from rules.referee.moving.ways import reach_of


@dataclass(frozen=True)
class Standing:
    fighter: Fighter
    cell: Cell
    token: Token


@dataclass(frozen=True)
class Outlook:
    view: View
    standing: list[Standing]


def outlook(session: Session, ground: Ground, side: str | None = PLAYERS, window: Window | None = None) -> Outlook:
    """With no side it is the gamemaster's, in which what the players cannot see is only dimmed or marked."""
    standing = _standing(session, ground, side)
    known = known_cells(session, ground, side or PLAYERS)
    lit = None if known is None else ground.with_walls(in_view(session, ground, side or PLAYERS).cells)
    drawn = None if known is None or side is None else ground.with_walls(known)
    mover = _mover(session, standing, gm=side is None)
    reach = frozenset(reach_of(session, mover, for_gm=side is None) if mover else ())
    ajar = [door for door in doors_of(ground.layout) if is_ajar(ground.layout, door)]
    if side and lit is not None:  # a door that opened out of sight would give away whoever opened it
        ajar = [door for door in ajar if _is_lit(ground, door, lit)]
    view = View(
        ground,
        window or Window.around([each.cell for each in standing], ground.size, drawn and lit),
        tokens=tuple((each.cell, each.token) for each in standing),
        reach=reach if drawn is None else reach & drawn,
        ajar=frozenset(ajar),
        lit=lit,
        known=drawn,
        picture=session.transaction.picture(ground.picture) if ground.picture else None,
    )
    return Outlook(view, standing)


def _is_lit(ground: Ground, door: Cell | int, lit: frozenset[Cell]) -> bool:
    return door in lit if isinstance(door, Cell) else not lit.isdisjoint(cells_by(ground.layout, door))


def _standing(session: Session, ground: Ground, side: str | None) -> list[Standing]:
    """Those in sight come first, so that their tags owe nothing to the rest."""
    fight = session.fight
    if fight is None:
        return []
    placed = [(each, cell) for each in fight.fighters if (cell := cell_of(each)) and ground.size.holds(cell)]
    seen = {each.id for each, _ in placed if is_seen(session, each, side or PLAYERS)}
    shown = sorted((pair for pair in placed if side is None or pair[0].id in seen), key=lambda p: p[0].id not in seen)
    faces = session.game().maps.faces
    standing = []
    for (fighter, cell), tag in zip(shown, tags_for(each.sheet.name for each, _ in shown), strict=True):
        facing = facing_of(fighter)
        token = Token(
            tag,
            friendly=fighter.side == PLAYERS,
            facing=facing if faces and facing in ground.grid.facings else None,
            condition=_condition(session, fighter),
            up=fighter.id in fight.turn.up,
            secret=fighter.id not in seen,
        )
        standing.append(Standing(fighter, cell, token))
    return standing


def _condition(session: Session, fighter: Fighter) -> Condition:
    status = session.game(sheet=fighter.sheet).sheet.status(fighter.sheet)
    if status.out:
        return "dead" if status.dead else "out"
    return "hurt" if status.hurt else "well"


def _mover(session: Session, standing: list[Standing], *, gm: bool) -> Fighter | None:
    """Whose reach is shaded: of those who are up, the asker's own or else the first. An NPC's is a secret figure."""
    up = [each.fighter for each in standing if each.token.up and (gm or not each.fighter.sheet.npc)]
    return next(iter(run_by(session, up) or up), None)
