"""The buttons for moving that a turn's message holds."""

from collections.abc import Sequence

from rules.maps.muster import outwards
from rules.pacing import paced
from rules.plugin.model.fight import FOES, Fighter
from rules.plugin.model.figures import Figure, cells_apart, place_of
from rules.plugin.model.sightings import is_seen
from rules.referee.core.replies import Button
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.controls import actions
from rules.referee.encounters.turns.plans import Plan
from rules.referee.maps.figures import figure_of, is_fogged
from rules.referee.maps.fog import known_cells
from rules.referee.moving.routes import approach, nearest_foes
from rules.referee.moving.ways import open_ways


def may_move(session: Session, offers: Offers, fighter: Fighter) -> Figure | None:
    """Their figure, if this is a time for them to move and some pace is open to them."""
    figure = figure_of(session, fighter)
    if figure is None or not session.game().maps.moves.is_open(offers.moment(fighter)):
        return None
    return figure if next(open_ways(session, figure), None) else None


def should_close(session: Session, offers: Offers, fighter: Fighter) -> bool:
    """Whether they have nobody to attack from where they are, and foes whom they could go towards."""
    maps, plan = session.game().maps, fighter.part(Plan)
    if plan.route or (offers.declaring and fighter.declared) or not (figure := may_move(session, offers, fighter)):
        return False
    gaps = [cells_apart(figure.grid, fighter, foe) or 0 for foe in figure.foes if maps.referees(figure, foe)]
    if not gaps or min(gaps) <= maps.moves.contact(figure) or not offers.to(fighter).attack:
        return False
    if offers.targets([fighter], 1) or not any(ways.has_a_step() for ways in open_ways(session, figure)):
        return False
    if min(gaps) == maps.moves.contact(figure) + 1:  # The one step that is left may be too risky for a tap.
        return _has_a_way(session, figure) and any(approach(session, figure, foe) for foe in nearest_foes(figure)[:2])
    return _has_a_way(session, figure)


def _has_a_way(session: Session, figure: Figure) -> bool:
    """Whether the walls and closed doors that they know of leave one to any foe."""
    places = set(map(place_of, figure.foes))
    known = known_cells(session, figure.ground) if is_fogged(figure.fighter) else None
    return any(cell in places for cell in paced(outwards(figure.ground, [figure.cell], known)))


def move_buttons(session: Session, offers: Offers, fighters: Sequence[Fighter], token: str, who: str) -> list[Button]:
    if session.ground is None or not any(may_move(session, offers, fighter) for fighter in fighters):
        return []
    panel = actions.MOVE_PANEL.button("Move…", token, who, "", "")
    own = [fighter for fighter in fighters if who.isdigit() or not _is_foe(fighter)]
    if any(should_close(session, offers, fighter) for fighter in own):
        return [actions.CLOSE_IN.button("Close in", token, who, style="success"), panel]
    return [*foes_close_in(session, offers, [] if who.isdigit() else fighters, token), panel]


def foes_close_in(session: Session, offers: Offers, fighters: Sequence[Fighter], token: str) -> list[Button]:
    """Under fog it is there whenever a foe is out of sight, so that it tells nothing of where they are."""
    foes = filter(_is_foe, fighters if session.ground else ())
    if any(_is_lurking(session, foe) or should_close(session, offers, foe) for foe in foes):
        return [actions.CLOSE_IN.button("Foes close in", token, actions.FOES_IN_SIGHT, style="success")]
    return []


def _is_lurking(session: Session, foe: Fighter) -> bool:
    """Whether fog alone hides them, in a game where it matters how near they are."""
    if foe.hidden or is_seen(session, foe) or not (figure := figure_of(session, foe)):
        return False
    return any(session.game().maps.referees(figure, other) for other in figure.foes)


def _is_foe(fighter: Fighter) -> bool:
    return fighter.side == FOES and fighter.sheet.npc
