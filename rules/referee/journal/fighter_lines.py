"""What `/undo` and `/redo` say of an encounter. The turn's prompt tells whose turn it is."""

from collections.abc import Iterator

from rules.maps.grids import COMPASS
from rules.plugin.model.fight import Fighter
from rules.plugin.model.positions import Cover
from rules.plugin.model.sightings import is_seen
from rules.plugin.model.spots import cell_of, facing_of
from rules.referee.core.session import Session
from rules.referee.encounters.records import Encounter
from rules.text import bold, listing


def encounter_lines(session: Session, was: Encounter | None, now: Encounter | None, *, for_gm: bool) -> list[str]:
    """Players are told only of those whom they can see as things now stand."""
    if not (was and now):
        return [f"The encounter is {'under way' if now else 'over'}."]
    if now is not session.fight:
        return []
    before = {fighter.id: fighter for fighter in was.fighters}
    lines = []
    for fighter in now.fighters:
        old = before.get(fighter.id)
        if old and (facts := list(_facts(session, fighter, old))) and (for_gm or is_seen(session, fighter)):
            lines.append(f"{bold(fighter.sheet.name)} is {listing(facts)}.")
    return lines


def _facts(session: Session, fighter: Fighter, was: Fighter) -> Iterator[str]:
    cell = cell_of(fighter)
    if cell and cell != cell_of(was):
        yield f"at {cell}"
    if cell and facing_of(fighter) != facing_of(was) and session.game().maps.faces:
        yield f"facing {COMPASS[facing_of(fighter)]}"
    cover = fighter.part(Cover).modifier
    if cover != was.part(Cover).modifier:
        yield f"in cover ({cover})" if cover else "out of cover"
    if fighter.hidden != was.hidden:
        yield "hidden" if fighter.hidden else "in sight"
