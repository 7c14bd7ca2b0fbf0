"""What a fighter may do with an action turn besides attack, and doing it."""

from rules.errors import Refusal
from rules.games.timelord.character.abilities import common
from rules.games.timelord.checks.modifiers import Intention
from rules.games.timelord.combat.areas import close_in, stride
from rules.games.timelord.combat.holds import break_free
from rules.games.timelord.combat.movement import move
from rules.games.timelord.combat.weapons import WEAPONS, pick_up
from rules.games.timelord.state import FightState, RoundState
from rules.plugin.combat.brief import fields_in_a_line
from rules.plugin.model.fight import Fighter
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import plural


def take_action(scene: Scene, fighter: Fighter, action: Intention, count: int, report: Report) -> None:
    sheet = fighter.sheet
    turn = fighter.part(RoundState)
    spent = turn.spent
    if action.direction and scene.fight:
        too_far = count > stride(scene, sheet)
        report.say(close_in(scene.fight, fighter, action.direction * count))
        if too_far:
            report.say(f"By the book, {sheet.name} cannot go that far this turn and still act.")
        turn.action = turn.action or action.name
        return
    if action.stance not in ("", "none"):
        common(sheet, "Control")
    if action.name == "reload":
        report.say(_reload(fighter, count))
        turn.forfeit = "reloaded"
    elif action.name == "pick up":
        _include(pick_up.run(scene, sheet), report)
    elif action.name == "break free":
        _include(break_free.run(scene, sheet), report)
    elif action.name == "dash" and count > 1:
        _include(move.run(scene, count, sheet), report)
    if spent and action.busy:
        report.say(f"By the book, {sheet.name} has {spent} this turn, and has no other action.")
    turn.action = action.name


def _include(procedure: Report, report: Report) -> None:
    """Tell of a procedure in lines alone, since the report may hold other fighters' actions too."""
    report.say(*filter(None, [procedure.headline, *procedure.lines, fields_in_a_line(procedure)]))


def _reload(fighter: Fighter, actions: int) -> str:
    sheet = fighter.sheet
    state = fighter.part(FightState)
    if not state.fired:
        raise Refusal(f"{sheet.name} has fired nothing that needs reloading. Choose another action.")
    name = list(state.fired)[-1]
    needed = WEAPONS.called(sheet, name).reload if sheet.item(name) or WEAPONS.rows.exact(name) else 1
    state.loading += actions
    if state.loading < needed:
        return f"The {name} needs {plural(needed - state.loading, 'more action')}."
    state.loading = 0
    del state.fired[name]
    return f"The {name} is loaded."
