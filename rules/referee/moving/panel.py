"""The private panel behind *Move…*: arrows that lay a path, and the moves that take one tap."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

from rules.maps.cells import Cell, cell_named
from rules.maps.doors import cells_by, door_at, is_ajar
from rules.maps.grids import COMPASS, Facing
from rules.maps.paths import Path
from rules.plugin.contract.moves import Move
from rules.plugin.model.fight import Fighter
from rules.plugin.model.figures import Figure
from rules.referee.core.replies import MENU_OPTIONS, Button, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.controls import actions
from rules.referee.moving.routes import approach, away, into_cover, nearest_foes, turn_towards
from rules.referee.moving.ways import Ways, open_ways
from rules.report import Report

COVER, AWAY, CLOSE, FACE = "cover", "away", "close", "face"
"""What a one-tap move is for. The last two are followed by a fighter's id."""
INSTEAD = "instead"
"""With a fighter's id, the menu's entry that turns the panel to them."""
LISTED_AT_MOST = 6
_ARROWS: dict[Facing, str] = {"nw": "↖", "n": "↑", "ne": "↗", "w": "←", "e": "→", "sw": "↙", "s": "↓", "se": "↘"}
"""In the order of the pad's rows."""
_AS_TEXT = "\ufe0e"
"""It keeps a phone from drawing the diagonal arrows as emoji."""


@dataclass(frozen=True)
class Sketch:
    """A move that is being put together by taps. Its controls carry all of it."""

    token: str
    who: str
    pace: str = ""
    """One that has been chosen."""
    to: str = ""
    alone: str = ""
    """Not empty if the rest of their group is to stay."""

    @property
    def args(self) -> tuple[str, ...]:
        return astuple(self)

    @property
    def paces(self) -> list[str]:
        return [self.pace] if self.pace else []


def panel(
    session: Session,
    figure: Figure,
    sketch: Sketch,
    followers: Sequence[Fighter],
    others: Sequence[Fighter],
    *,
    declaring: bool,
) -> Reply:
    """`followers` go along with the figure. `others` are those whom the same person could move alone instead."""
    every_pace = list(open_ways(session, figure))
    ways = chosen_ways(session, figure, every_pace, sketch.pace)
    ends = ways.by_tap()
    cell = cell_named(sketch.to)
    path = ends[cell if cell in ends else figure.cell]
    sketch = replace(sketch, to=str(path.end))
    if path.last:
        label = f"{'Declare' if declaring else 'Go'}: {path.end}"
        centre = actions.MOVE.button(label, *replace(sketch, pace=ways.pace).args, style="success")
    elif not declaring and (door := _door_button(figure, sketch)):
        centre = door
    else:
        centre = replace(actions.MOVE.button(f"At {path.end}", *sketch.args), enabled=False)
    more = []
    if figure.foes and session.game().maps.referees(figure, figure.foes[0]):
        for goal, label, find in ((COVER, "Take cover", into_cover), (AWAY, "Back away", away)):
            if find(session, figure, sketch.paces):
                more.append(actions.MOVE.button(label, *replace(sketch, to=goal).args, style="primary"))
    paces = [each.pace for each in every_pace if each.pace != ways.pace]
    more += [actions.MOVE_PANEL.button(pace.capitalize(), *replace(sketch, pace=pace).args, "1") for pace in paces]
    controls: list[Button | Menu] = [
        *_menu(session, figure, sketch, others),
        *_pad(figure, sketch, path.end, ends, centre),
        *_row(more),
    ]
    report = _report(session, ways, path)
    if followers:
        report.title = f"{figure.fighter.group}: where to?"
        report.lines[:0] = [f"{figure.sheet.name} leads, and the rest of the group goes along."]
    return Reply(report, private=True, controls=controls)


def chosen_ways(session: Session, figure: Figure, every_pace: Sequence[Ways], pace: str) -> Ways:
    pace = pace or session.game().maps.moves.usual_pace(figure)
    return next((each for each in every_pace if each.pace == pace), every_pace[0])


def _report(session: Session, ways: Ways, path: Path) -> Report:
    figure, maps = ways.figure, session.game().maps
    facing = f", facing {COMPASS[figure.facing]}" if maps.faces else ""
    report = Report(f"{figure.sheet.name}: where to?", [f"At {figure.cell}{facing}. The arrows lay a path."])
    if len(maps.moves.paces) > 1:
        about = maps.moves.paces.find(ways.pace).about
        report.show("Pace", f"{ways.pace}: {about}" if about else ways.pace)
    if path.last and (move := ways.move(path)):
        report.show("Path", " → ".join(str(step.end) for step in path.steps[-2 * LISTED_AT_MOST :]))
        report.show("Cost", maps.moves.in_words(figure, ways.pace, move.cost))
    if ways.allowance.is_limited:
        report.show("Left", maps.moves.in_words(figure, ways.pace, ways.allowance.budget))
    return report


def _pad(figure: Figure, sketch: Sketch, cell: Cell, ends: dict[Cell, Path], centre: Button) -> list[Button]:
    """Rows of three, laid out as the compass is. A way that is shut keeps its place. On hexes `centre` comes last."""
    arrows = []
    for way in (each for each in _ARROWS if each in figure.grid.facings):
        to = figure.grid.neighbour(cell, way)
        arrow = _ARROWS[way] + (_AS_TEXT if len(way) > 1 else "")
        label = f"{arrow} {to if figure.ground.size.holds(to) else '—'}"
        is_open = to in ends and way in figure.ground.exits(cell)
        button = actions.MOVE_PANEL.button(label, *replace(sketch, to=str(to) if is_open else way).args, "1")
        arrows.append(replace(button, enabled=is_open))
    arrows.insert(4 if "w" in figure.grid.facings else len(arrows), centre)
    return [replace(button, starts_row=place % 3 == 0) for place, button in enumerate(arrows)]


def _row(buttons: Sequence[Button]) -> list[Button]:
    return [replace(button, starts_row=place == 0) for place, button in enumerate(buttons)]


def _menu(session: Session, figure: Figure, sketch: Sketch, others: Sequence[Fighter]) -> list[Menu]:
    """Foes to close with or face, and then the others who could be moved instead."""
    maps, options = session.game().maps, []

    def offer(label: str, move: Move, value: str) -> None:
        cost = maps.moves.in_words(figure, move.pace, move.cost)
        options.append((f"{label} · {cost}" if len(maps.moves.paces) > 1 else label, value))

    for foe in nearest_foes(figure)[:LISTED_AT_MOST]:
        if (move := approach(session, figure, foe, sketch.paces)) and move.path.last:
            offer(f"{foe.sheet.name} · {move.pace} to {move.path.end}", move, f"{CLOSE} {foe.id}")
        if maps.faces and figure.arc_of(foe) != "front" and (move := turn_towards(session, figure, foe)):
            offer(f"Turn towards {foe.sheet.name}", move, f"{FACE} {foe.id}")
    prompts = ["close with"] if options else []
    if others:
        prompts.append("move another")
        options += [
            (f"Move {each.sheet.name} {'alone' if each.group else 'instead'}", f"{INSTEAD} {each.id}")
            for each in others
        ]
    prompt = f"{', or '.join(prompts).capitalize()}…"
    return [actions.MOVE.menu(prompt, options[:MENU_OPTIONS], *replace(sketch, to="").args)] if options else []


def _door_button(figure: Figure, sketch: Sketch) -> Button | None:
    """For a closed door within reach."""
    layout = figure.ground.layout
    for cell in filter(figure.ground.size.holds, (figure.cell, *figure.grid.neighbours(figure.cell))):
        door = door_at(layout, cell)
        if door is not None and not is_ajar(layout, door) and figure.cell in cells_by(layout, door):
            return actions.OPEN_DOOR.button("Open the door", sketch.token, sketch.who, cell)
    return None
