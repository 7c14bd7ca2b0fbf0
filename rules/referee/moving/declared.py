"""Moves that were declared, and are made when the book's order comes to them."""

from rules.errors import Refusal
from rules.maps.cells import cell_named
from rules.plugin.contract.moves import Move
from rules.plugin.model.fight import Fighter, Slot
from rules.plugin.model.figures import Figure
from rules.plugin.model.sightings import is_seen
from rules.plugin.model.spots import cell_of
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import planned_attack
from rules.referee.encounters.lookup import is_out
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.plans import Plan, Route
from rules.referee.maps.figures import figure_of
from rules.referee.moving.routes import approach, part_move
from rules.referee.moving.taking import make_move
from rules.referee.moving.ways import Ways
from rules.report import Report
from rules.text import bold, veil_if


def plan_move(session: Session, fighter: Fighter) -> None:
    """Tell the game of a declared move, now that the declaring is over."""
    route, figure = fighter.part(Plan).route, figure_of(session, fighter)
    try:
        if route and figure and (move := _along(session, figure, route)):
            session.game().maps.moves.plan(figure, move)
    except Refusal:
        return  # The reason is given when the move's moment comes.


def make_due_moves(session: Session, fight: Encounter, turn: list[Slot], report: Report) -> None:
    """Someone who declared a hand-to-hand attack, and no move, closes with its target."""
    rules = session.game().maps.moves

    def is_due(fighter: Fighter) -> bool:
        plan = fighter.part(Plan)
        waiting = (plan.route or plan.targets) and (rules.in_stages or not plan.moved)
        return bool(waiting and cell_of(fighter) and any(rules.is_due(fight, fighter, slot) for slot in turn))

    for fighter in _quarry_first(list(filter(is_due, fight.fighters))):
        session.transaction.breathe()
        report.say(*_go(session, fighter, fighter.part(Plan)))


def _quarry_first(movers: list[Fighter]) -> list[Fighter]:
    """Whoever is made for moves before their pursuer, so that the two do not change places."""
    ordered: dict[int, Fighter] = {}
    for mover in movers:
        chain: dict[int, Fighter] = {}
        pursuer: Fighter | None = mover
        while pursuer and pursuer.id not in chain:
            chain[pursuer.id] = pursuer
            plan = pursuer.part(Plan)
            towards = plan.route.towards if plan.route else None
            pursuer = next((each for each in movers if each.id == towards or each.character in plan.targets), None)
        ordered |= reversed(chain.items())
    return list(ordered.values())


def _go(session: Session, fighter: Fighter, plan: Plan) -> list[str]:
    figure = figure_of(session, fighter)
    if figure is None or is_out(session, fighter):
        return []
    route = plan.route or _closing(session, figure)
    first = not plan.moved
    plan.moved = True
    try:
        move = _along(session, figure, route) if route else None
        lines = make_move(session, figure, move).in_brief() if move else _still(session, figure)
    except Refusal as reason:
        if len(session.dice.faces) < len(session.dice.entered):
            raise
        return [fighter.sheet.secret(f"{bold(fighter.sheet.name)} does not move. {reason}", "")] if first else []
    if route and route.to == str(figure.cell):
        plan.route = None
    return lines


def _still(session: Session, figure: Figure) -> list[str]:
    report = Report("")
    session.game().maps.moves.stand_still(figure, report)
    return [veil_if(not is_seen(session, figure.fighter), line, "") for line in report.lines]


def _along(session: Session, figure: Figure, route: Route) -> Move | None:
    rules = session.game().maps.moves
    paces = [route.pace] if rules.paces.exact(route.pace) else []
    if cell := cell_named(route.to):
        ways = Ways(session, figure, paces[0] if paces else rules.usual_pace(figure), route.facing)
        facing = route.facing if route.facing in figure.grid.facings else None
        return part_move(ways, cell, facing, stretched=not rules.in_stages)
    other = next((each for each in figure.fight.fighters if each.id == route.towards), None)
    if other is None or not cell_of(other) or not figure.knows(other):
        raise Refusal("The one whom they meant to close with is no longer in sight.")
    return approach(session, figure, other, paces)


def _closing(session: Session, figure: Figure) -> Route | None:
    try:
        prepared = planned_attack(session, figure.fighter).ahead().prepare(session)
    except Refusal:
        return None
    target = session.fighter(prepared.request.target)
    if not (target and cell_of(target) and prepared.mapped and prepared.options.contact) or is_out(session, target):
        return None
    turned_away = session.game().maps.moves.in_stages and figure.arc_of(target) != "front"
    return Route(towards=target.id) if prepared.closed_from or prepared.barred or turned_away else None
