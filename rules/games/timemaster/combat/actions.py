"""What a fighter can declare for a round."""

from rules.errors import Refusal
from rules.games.timemaster.character.abilities import unskilled_melee
from rules.games.timemaster.character.skills import SKILLS, level, skill_score
from rules.games.timemaster.combat.ammunition import start_reloading
from rules.games.timemaster.combat.armour import worn
from rules.games.timemaster.health.harm import passes
from rules.games.timemaster.health.horses import gallop
from rules.games.timemaster.state import Form, Stint, Turn, holder_of, let_go
from rules.names import Catalog
from rules.plugin.contract.turns import Action
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import code

ACTIONS = Catalog(
    "action",
    [
        Action(name="Missile", aliases=("Shoot", "Fire", "Throw"), usual=True, about="Fire or throw this round."),
        Action(name="Melee", aliases=("Fight",), usual=True, about="Fight, and defend with the weapon's skill."),
        Action(name="Move", aliases=("Walk", "Walking"), usual=True, about="Walk 25 feet, with or without an attack."),
        Action(name="Run", aliases=("Running",), about="Run 75 feet."),
        Action(name="Sprint", aliases=("Sprinting",), about="Sprint 150 feet and do nothing else, for 3 Stamina."),
        Action(name="Gallop", aliases=("Charge",), about="Ride 250 feet. A horse keeps it up for 6 rounds."),
        Action(name="Talent", aliases=("Paranormal talent",), about="Stand still and use a talent."),
        Action(name="Rest", about="Regain Stamina, if nobody attacks."),
        Action(name="Reload", about="Load the weapon last fired, over as many rounds as it takes."),
        Action(name="Break hold", about="With the initiative, try to escape a wrestler."),
        Action(name="Let go", about="End a hold."),
        Action(name="Wait", aliases=("Nothing",), about="Do nothing this round."),
    ],
)

_FORMS: dict[str, Form] = {"Missile": "missile", "Melee": "melee", "Talent": "talent", "Rest": "rest", "Wait": "other"}


def declare(scene: Scene, fight: Fight, fighter: Fighter, action: str, report: Report, *, second: bool) -> None:
    turn, sheet = fighter.part(Turn), fighter.sheet
    if turn.stopped:
        raise Refusal(f"{sheet.name} is {turn.stopped}, and can do nothing until the next round.")
    if action in _FORMS:
        turn.form = _FORMS[action]
        if turn.form not in ("missile", "melee") or turn.pace == "sprint":
            turn.pace = ""
    elif action in ("Move", "Run"):
        turn.pace = "walk" if action == "Move" else "run"
        if turn.form in ("talent", "rest"):
            turn.form = ""
    elif action == "Sprint":
        if any(armour.metal for armour in worn(sheet)):
            raise Refusal("Nobody can sprint in metal armour. Run instead.")
        turn.form, turn.pace = "other", "sprint"
    elif action == "Gallop":
        gallop(fighter)
    elif action == "Reload":
        start_reloading(fighter, report)
    elif action == "Let go":
        report.say(*(f"{freed.sheet.name} is free." for freed in let_go(fight, fighter)))
    else:
        _break_hold(scene, fight, fighter, report, second=second)


def _break_hold(scene: Scene, fight: Fight, fighter: Fighter, report: Report, *, second: bool) -> None:
    sheet, stint = fighter.sheet, fighter.part(Stint)
    if not holder_of(fight, fighter) or not stint.grip:
        raise Refusal(f"No wrestler has {sheet.name} pinned. A hit with {code('/attack')} breaks any other hold.")
    if second:
        raise Refusal(f"{sheet.name} needs the initiative to break a hold. Try again next round.")
    trained = [skill_score(sheet, SKILLS.find(name)) for name in ("Wrestling", "Martial Arts") if level(sheet, name)]
    score = max([unskilled_melee(sheet), *trained]) - (40 if stint.grip == "C" else 20)
    fighter.part(Turn).form = "other"
    if passes(scene, sheet, "escape", score, report, ("breaks free", "is still pinned")):
        stint.holder = None
