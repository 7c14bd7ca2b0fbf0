"""`/move`, and the reply to any move, whether it is made or declared."""

from collections.abc import Callable, Sequence

from rules.errors import Refusal
from rules.maps.cells import Cell, cell_named, read_cell
from rules.names import fold
from rules.plugin.contract.moves import Move
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure
from rules.plugin.model.spots import cell_of
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.attacks import is_nearest
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.display.prompts import with_what_follows
from rules.referee.encounters.display.render import names
from rules.referee.encounters.lookup import acting, fighter_of, need_fight
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.declarations import declare_move
from rules.referee.encounters.turns.declaring import Declaring
from rules.referee.encounters.turns.order import is_declaring
from rules.referee.encounters.turns.plans import Plan, Route
from rules.referee.maps.figures import figure_of
from rules.referee.maps.fog import known_cells
from rules.referee.maps.lookup import need_ground
from rules.referee.moving.groups import place_round
from rules.referee.moving.overruling import lawful_move, move_anyway
from rules.referee.moving.routes import nearest_foes
from rules.referee.moving.taking import Made, make_move, report_of
from rules.referee.moving.ways import open_ways
from rules.text import code

Finder = Callable[[Figure], tuple[Move, Route]]
"""Gives a fighter's move, and the same as it would be declared. It refuses if they have none."""


def move(
    session: Session, to: str, pace: str | None, facing: str | None, character: str | None, *, anyway: bool = False
) -> Reply:
    """It is made at once, as a typed attack is. While all declare by post it is declared, unless `anyway`."""
    ground, fight, rules = need_ground(session), need_fight(session), session.game().maps.moves
    fighters = acting(session, fight, character)
    gait = rules.paces.find(pace).name if pace else None
    way = ground.grid.read_facing(facing) if facing else None

    def goal_of(figure: Figure) -> Cell | Fighter:
        goal = _goal(session, fight, figure, to)
        return place_round(session, figure, goal, fighters) if isinstance(goal, Cell) else goal

    def find(figure: Figure) -> tuple[Move, Route]:
        goal = goal_of(figure)
        found = lawful_move(session, figure, goal, gait, way)
        if isinstance(goal, Cell):
            return found, Route(to=str(goal), pace=found.pace, facing=way)
        return found, Route(towards=goal.id, pace=gait or "")

    def go(figure: Figure) -> Made:
        if anyway or (session.game().maps.moves_again and not any(open_ways(session, figure))):
            return move_anyway(session, figure, goal_of(figure), gait, way)
        return make_move(session, figure, find(figure)[0])

    if is_declaring(fight) and not anyway:
        return declare_moves(session, fight, fighters, find)
    offers = Offers(session, fight)
    early = [each for each in fighters if fight.round and not each.hidden and each.id not in fight.turn.up]
    reply = _make_each(session, fight, fighters, go)
    if offers.declaring:
        reply.report.say("By the book this is a time to declare, and moves come later in the round.")
    elif early:
        reply.report.say(f"Out of turn: {names(early[:1])}." if len(fighters) == 1 else "Out of turn.")
    return reply


def make_moves(session: Session, fight: Encounter, fighters: Sequence[Fighter], find: Finder) -> Reply:
    return _make_each(session, fight, fighters, lambda figure: make_move(session, figure, find(figure)[0]))


def _make_each(session: Session, fight: Encounter, fighters: Sequence[Fighter], go: Callable[[Figure], Made]) -> Reply:
    made: list[Made] = []

    def make(figure: Figure) -> None:
        made.append(go(figure))
        figure.fighter.part(Plan).route = None

    left_out = _for_each(session, fighters, make)
    reply = Reply(report_of(made).say(*left_out), private=not any(each.seen for each in made))
    session.log.character = next((each for each in made if each.seen), made[0]).fighter.sheet
    session.log.step = True
    session.log.visibility = None if reply.private else "public"
    return with_what_follows(session, fight, [each.fighter for each in made], reply)


def declare_moves(session: Session, fight: Encounter, fighters: Sequence[Fighter], find: Finder) -> Reply:
    rules, costs = session.game().maps.moves, []
    declaring = Declaring(session, fight, list(fighters))

    def declare(figure: Figure) -> None:
        found, route = find(figure)
        route.alone = rules.excludes_attack(figure, found)
        declare_move(session, figure.fighter, route)
        costs.append(rules.in_words(figure, found.pace, found.cost))

    left_out = _for_each(session, fighters, declare)
    reply = declaring.reply()
    reply.report.say(*left_out)
    if len(fighters) == 1:
        reply.report.show("Cost", costs[0])
    return reply


def need_figure(session: Session, fighter: Fighter) -> Figure:
    session.game().sheet.vitals.need_able(fighter.sheet, "move")
    if figure := figure_of(session, fighter):
        return figure
    raise Refusal(f"{fighter.sheet.name} is not on the map. Put them there with {code('/encounter place at:')}.")


def _for_each(session: Session, fighters: Sequence[Fighter], deed: Callable[[Figure], None]) -> list[str]:
    """A line for each who is refused. If all are, the first one's reason is the refusal."""
    refused = []
    for fighter in fighters:
        session.transaction.breathe()
        rolled = len(session.dice.faces)
        try:
            deed(need_figure(session, fighter))
        except Refusal as reason:
            if len(session.dice.faces) > rolled:
                raise
            refused.append((fighter, reason))
    if len(refused) == len(fighters):
        raise refused[0][1]
    return [fighter.sheet.secret(reason, "") for fighter, reason in refused]


def _goal(session: Session, fight: Encounter, figure: Figure, text: str) -> Cell | Fighter:
    """A name that is also a cell, such as K9, is the cell if the map has one."""
    cell = cell_named(text)
    if cell and (figure.ground.size.holds(cell) or not session.characters.exact(text)):
        return read_cell(text, figure.ground.size)
    if is_nearest(session, text):
        if foes := nearest_foes(figure):
            return foes[0]
        raise Refusal(f"{figure.sheet.name} has no opponent standing in sight. Give a cell, such as C3.")
    if not session.characters.exact(text) and (place := _labelled(session, figure, text)):
        return place
    other = fighter_of(fight, session.characters.find(text))
    if other is figure.fighter:
        return figure.cell
    if not cell_of(other) or not (session.gm or figure.knows(other)):
        raise Refusal(f"{other.sheet.name} is not in sight. Give a cell, such as C3.")
    return other


def _labelled(session: Session, figure: Figure, text: str) -> Cell | None:
    known = known_cells(session, figure.ground) if not session.gm else None
    named = (cell_named(name) for name, label in figure.ground.layout.labels.items() if fold(label) == fold(text))
    return next((cell for cell in named if known is None or cell in known), None)
