"""The buttons for moving that a turn's message holds."""

from collections.abc import Sequence

from rules.plugin.model.fight import FOES, Fighter
from rules.plugin.model.figures import Figure, cells_apart
from rules.plugin.model.sightings import is_seen
from rules.referee.core.replies import Button
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.controls import actions
from rules.referee.encounters.turns.plans import Plan
from rules.referee.maps.figures import figure_of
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
    return not offers.targets([fighter], 1) and any(ways.has_a_step() for ways in open_ways(session, figure))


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
    if any(not (foe.hidden or is_seen(session, foe)) or should_close(session, offers, foe) for foe in foes):
        return [actions.CLOSE_IN.button("Foes close in", token, actions.FOES_IN_SIGHT, style="success")]
    return []


def _is_foe(fighter: Fighter) -> bool:
    return fighter.side == FOES and fighter.sheet.npc
