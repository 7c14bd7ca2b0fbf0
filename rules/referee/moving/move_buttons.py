"""Answers the controls that open the panel for moving, and that make or declare a move."""

from dataclasses import replace

from rules.errors import Refusal
from rules.maps.cells import cell_named
from rules.plugin.contract.moves import Move
from rules.plugin.model.fight import PLAYERS, Fighter
from rules.plugin.model.figures import Figure
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.controls import actions
from rules.referee.encounters.controls.choosing import candidates, unit_of
from rules.referee.encounters.display.prompts import with_what_follows
from rules.referee.encounters.lookup import run_by
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.plans import Route
from rules.referee.encounters.turns.turn_tokens import need_turn
from rules.referee.maps.editing import use_door
from rules.referee.maps.showing import add_map
from rules.referee.moving import routes
from rules.referee.moving.groups import in_formation
from rules.referee.moving.offered import may_move, should_close
from rules.referee.moving.orders import Finder, declare_moves, make_moves
from rules.referee.moving.panel import AWAY, CLOSE, COVER, INSTEAD, Sketch, panel
from rules.referee.moving.ways import open_ways

_CHANGED = "That move is no longer open. Press Move… to see what is."


@action(actions.MOVE_PANEL.name)
def _panel(session: Session, press: Press) -> Reply:
    """A sixth argument marks a control that is on the panel itself."""
    reply = _panel_for(session, Sketch(*press.args[:5]))
    return reply.in_place() if press.arg(5) else reply


def _panel_for(session: Session, sketch: Sketch) -> Reply:
    fight = need_turn(session, sketch.token)
    offers = Offers(session, fight)
    figure = _mover(session, fight, offers, sketch.who)
    followers = _followers(session, offers, figure.fighter, sketch)
    own = [each for each in run_by(session, offers.in_turn) if followers or each is not figure.fighter]
    others = [each for each in own if may_move(session, offers, each)]
    sketch = replace(sketch, who=str(figure.fighter.id))
    reply = panel(session, figure, sketch, followers, others, declaring=offers.declaring)
    return add_map(session, reply, None if session.gm else PLAYERS)


@action(actions.MOVE.name)
def _move(session: Session, press: Press) -> Reply:
    sketch = Sketch(*press.args)
    if press.values and press.values[0].startswith(INSTEAD):
        return _panel_for(session, Sketch(sketch.token, press.values[0].split()[-1], alone="1")).in_place()
    fight = need_turn(session, sketch.token)
    offers = Offers(session, fight)
    leader = _mover(session, fight, offers, sketch.who)
    if str(leader.fighter.id) != sketch.who:
        raise Refusal(_CHANGED)
    sketch = replace(sketch, to=press.values[0]) if press.values else sketch
    followers = _followers(session, offers, leader.fighter, sketch)
    lead, route = _sketched(session, leader, sketch)

    def find(figure: Figure) -> tuple[Move, Route]:
        if figure.fighter is leader.fighter:
            return lead, route
        if not cell_named(sketch.to):
            return _sketched(session, figure, sketch)
        if move := in_formation(session, figure, lead, sketch.paces):
            return move, Route(to=str(move.path.end), pace=move.pace, facing=move.facing)
        raise Refusal(f"{figure.sheet.name} cannot go along.")

    return _carry_out(session, fight, offers, [leader.fighter, *followers], find)


def _followers(session: Session, offers: Offers, leader: Fighter, sketch: Sketch) -> list[Fighter]:
    """The rest of their group, as far as they may move."""
    group = [] if sketch.alone else unit_of(leader, offers.in_turn)
    return [each for each in group if each is not leader and may_move(session, offers, each)]


@action(actions.CLOSE_IN.name)
def _close_in(session: Session, press: Press) -> Reply:
    """Each who has nobody to attack makes for the nearest foe that there is a way to."""
    fight, who = need_turn(session, press.args[0]), press.args[1]
    offers = Offers(session, fight)
    idle = [each for each in candidates(session, fight, offers, who) if should_close(session, offers, each)]
    if not idle:
        reason = "Nobody of yours can close in now: each has a target or orders, has moved, or is shut in."
        raise Refusal(f"{reason} Choose a target, or press Move… for another move or a door.")

    def find(figure: Figure) -> tuple[Move, Route]:
        for foe in routes.nearest_foes(figure)[: routes.WATCHED_AT_MOST]:
            if move := routes.approach(session, figure, foe):
                return move, Route(towards=foe.id)
        raise Refusal(f"{figure.sheet.name} can get no nearer now. Press Move… for another move.")

    return _carry_out(session, fight, offers, idle if who == actions.FOES_IN_SIGHT else unit_of(idle[0], idle), find)


@action(actions.OPEN_DOOR.name)
def _open_door(session: Session, press: Press) -> Reply:
    fight = need_turn(session, press.args[0])
    mover = _mover(session, fight, Offers(session, fight), press.args[1]).fighter
    return with_what_follows(session, fight, [mover], use_door(session, press.args[2], ajar=True))


def _carry_out(session: Session, fight: Encounter, offers: Offers, fighters: list[Fighter], find: Finder) -> Reply:
    if offers.declaring:
        return declare_moves(session, fight, fighters, find)
    return make_moves(session, fight, fighters, find)


def _mover(session: Session, fight: Encounter, offers: Offers, who: str) -> Figure:
    """The one who was named, or else the first of those meant who may move."""
    meant = sorted(candidates(session, fight, offers, who), key=lambda each: str(each.id) != who)
    if figure := next(filter(None, (may_move(session, offers, each) for each in meant)), None):
        return figure
    raise Refusal(f"{meant[0].sheet.name} cannot move now. Choose something else, or press Next.")


def _sketched(session: Session, figure: Figure, sketch: Sketch) -> tuple[Move, Route]:
    goal, _, number = sketch.to.partition(" ")
    foe = next((each for each in figure.foes if str(each.id) == number), None)
    if cell := cell_named(sketch.to):
        ways = next(open_ways(session, figure, sketch.paces), None)
        path = ways.by_tap().get(cell) if ways else None
        move = ways.move(path) if ways and path and path.last else None
    elif goal == COVER:
        move = routes.into_cover(session, figure, sketch.paces)
    elif goal == AWAY:
        move = routes.away(session, figure, sketch.paces)
    elif foe and goal == CLOSE:
        move = routes.approach(session, figure, foe, sketch.paces)
    else:
        move = routes.turn_towards(session, figure, foe) if foe else None
    if move is None:
        raise Refusal(f"{figure.sheet.name} cannot make that move now. Press Move… to see what is open.")
    if foe and goal == CLOSE:
        return move, Route(towards=foe.id, pace=sketch.pace)
    return move, Route(to=str(move.path.end), pace=move.pace, facing=move.facing)
