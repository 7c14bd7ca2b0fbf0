"""The short move that a typed blow brings with it, in a game where the two go together."""

from rules.plugin.model.figures import place_of
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Attack
from rules.referee.moving.routes import approach
from rules.referee.moving.taking import make_move


def close_to_strike(session: Session, attack: Attack) -> list[str]:
    """Move up to a target who is out of reach, if that leaves time for the attack. Gives the lines that tell of it."""
    game = session.game(sheet=attack.attacker)
    maps = game.maps
    helped = game.offers.closes_unasked and session.fight is not None and session.fight.first
    if not ((maps.closes_to_strike or helped) and session.ground and session.is_awake(attack.attacker)):
        return []
    prepared = attack.prepare(session)
    line = prepared.mapped
    if not (line and prepared.closed_from and line.is_known):
        return []
    figure = line.figure
    move = approach(session, figure, line.target, maps.moves.paces_to_strike(figure) if maps.closes_to_strike else [])
    if move is None or maps.moves.excludes_attack(figure, move):
        return []
    if figure.grid.distance(move.path.end, place_of(line.target)) > maps.moves.contact(figure):
        return []
    return make_move(session, figure, move).in_brief()
