"""Makes moves, and tells of them to whoever may know."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.maps.grids import COMPASS
from rules.plugin.combat.brief import fields_in_a_line
from rules.plugin.contract.moves import Move
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure
from rules.plugin.model.sightings import is_seen
from rules.referee.core.session import Session
from rules.referee.encounters.display.render import names
from rules.referee.maps.figures import figure_of
from rules.referee.moving.ways import Ways
from rules.report import Report
from rules.text import as_typed, bold, veil, veil_if


@dataclass(frozen=True)
class Made:
    fighter: Fighter
    report: Report
    seen: bool
    """Whether the players may know where it ended."""

    def in_brief(self) -> list[str]:
        """As lines, for a report of more than this."""
        lines = [f"{bold(self.report.title)} · {fields_in_a_line(self.report, 'Facing')}", *self.report.lines]
        return lines if self.seen else [veil(line, "") for line in lines]


def make_move(session: Session, figure: Figure, move: Move) -> Made:
    """A foe whom fog hid until now stops the mover as any other would."""
    maps, fighter = session.game().maps, figure.fighter
    start, seen_at_first = figure.cell, is_seen(session, fighter)
    figure = figure_of(session, fighter, fogged=False) or figure
    report = Report("")
    ways = Ways(session, figure, move.pace, move.facing, bending=True)
    report.say(*filter(None, [ways.allowance.objection]))
    move = _until_stopped(ways, move, report)
    cost = maps.moves.in_words(figure, move.pace, move.cost)
    report.show("Cost", veil_if(not seen_at_first, cost))
    if move.path.last and len(maps.moves.paces) > 1:
        report.show("Pace", move.pace)
    maps.moves.take(figure, move, report)
    report.title = f"{fighter.sheet.name} {_outcome(figure, move, stayed=figure.cell == start)}"
    if maps.faces:
        report.show("Facing", COMPASS[figure.facing])
    return Made(fighter, report, is_seen(session, fighter))


def report_of(made: Sequence[Made]) -> Report:
    if len(made) == 1:
        return made[0].report
    seen = [each.fighter for each in made if each.seen] or [each.fighter for each in made]
    report = Report(f"{names(seen)} {'move' if len(seen) > 1 else 'moves'}")
    return report.say(*(line for each in made for line in each.in_brief()))


def _until_stopped(ways: Ways, move: Move, report: Report) -> Move:
    if not any(step.end in ways.allowance.stops for step in move.path.steps[:-1]):
        return move
    path = ways.shortened(move.path, move.cost)
    report.say(f"A foe bars the way to {move.path.end}.")
    return ways.move(path) or replace(move, path=path)


def _outcome(figure: Figure, move: Move, *, stayed: bool) -> str:
    if stayed:
        return f"stays at {figure.cell}" if move.path.last else f"turns at {figure.cell}"
    label = figure.ground.label(figure.cell)
    return f"moves to {figure.cell}" + (f" ({as_typed(label)})" if label else "")
