"""What a fighter can declare for a round."""

from pydantic import Field

from rules.data import load_catalog
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character.abilities import unskilled_melee
from rules.games.timemaster.character.skills import SKILLS, level, skill_score
from rules.games.timemaster.combat.ammunition import start_reloading
from rules.games.timemaster.combat.armour import ARMOUR
from rules.games.timemaster.combat.limits import BOW_RULE
from rules.games.timemaster.combat.weapons import choose
from rules.games.timemaster.health.harm import passes
from rules.games.timemaster.health.horses import check_horse
from rules.games.timemaster.state import (
    FightState,
    Form,
    Pace,
    RoundState,
    holder_of,
    let_go,
    lost_initiative,
    rounds_since_floored,
)
from rules.plugin.contract.turns import Action
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import code


class Declaration(Action):
    """An action, with the combat form and the pace that it sets."""

    form: Form = Field(default="", exclude=True)
    pace: Pace = Field(default="", exclude=True)


ACTIONS = load_catalog(PACKAGE, "data/actions.toml", "action", Declaration)


def declare(scene: Scene, fight: Fight, fighter: Fighter, name: str, report: Report) -> None:
    turn, sheet = fighter.part(RoundState), fighter.sheet
    if turn.stopped:
        raise Refusal(f"{sheet.name} is {turn.stopped}, and can do nothing until the next round.")
    if name == "Sprint" and any(armour.metal for armour in ARMOUR.carried(sheet)):
        raise Refusal("Nobody can sprint in metal armour. Run instead.")
    if name == "Gallop":
        check_horse(sheet)
    elif name == "Reload":
        start_reloading(fighter, report)
    elif name == "Let go":
        report.say(*(f"{freed.sheet.name} is free." for freed in let_go(fight, fighter)))
    elif name == "Break hold":
        _break_hold(scene, fight, fighter, report)
    action = ACTIONS.find(name)
    if action.pace and turn.weapon and choose(sheet, turn.weapon).bow:
        report.say(BOW_RULE)
    if name == "Sprint" and rounds_since_floored(scene, sheet) == 1:
        report.say("By the book nobody can stand up and sprint in one round.")
    _take_up(turn, action)


def _take_up(turn: RoundState, action: Declaration) -> None:
    """Only missiles and melee go with movement, so any other pairing gives way to the later action."""
    if action.pace:
        turn.pace, turn.fleeing = action.pace, action.name == "Flee"
        turn.form = action.form or ("" if turn.form in ("talent", "rest") else turn.form)
    elif action.form:
        turn.form = action.form
        if action.form not in ("missile", "melee") or turn.pace == "sprint" or turn.fleeing:
            turn.pace, turn.fleeing = "", False


def _break_hold(scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
    sheet, state = fighter.sheet, fighter.part(FightState)
    if not holder_of(fight, fighter) or not state.grip:
        raise Refusal(f"No wrestler has {sheet.name} pinned. A hit with {code('/attack')} breaks any other hold.")
    if lost_initiative(scene, sheet):
        raise Refusal(f"{sheet.name} needs the initiative to break a hold. Try again next round.")
    trained = [skill_score(sheet, SKILLS.find(name)) for name in ("Wrestling", "Martial Arts") if level(sheet, name)]
    score = max([unskilled_melee(sheet), *trained]) - (40 if state.grip == "C" else 20)
    fighter.part(RoundState).form = "other"
    if passes(scene, sheet, "escape", score, report, ("breaks free", "is still pinned")):
        state.holder = None
