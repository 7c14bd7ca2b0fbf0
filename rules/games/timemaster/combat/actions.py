"""What a fighter can declare for a round."""

from pydantic import Field

from rules.data import load_catalog
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE, state
from rules.games.timemaster.character.abilities import unskilled_melee
from rules.games.timemaster.character.skills import level, score_in
from rules.games.timemaster.combat.ammunition import start_reloading
from rules.games.timemaster.combat.armour import ARMOUR
from rules.games.timemaster.combat.attacks.limits import BOW_RULE
from rules.games.timemaster.combat.ranges import CONTACT, PACES, SCALE
from rules.games.timemaster.combat.steps import awaits_initiative
from rules.games.timemaster.combat.weapons import ARMS_REACH, choose, is_beyond_reach, weapon_in_use
from rules.games.timemaster.health.body import BLOWN, WINDED
from rules.games.timemaster.health.harm import passes
from rules.games.timemaster.state import FightState, Form, Pace, RoundState
from rules.plugin.combat.distance import Distance
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.turns import Action
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.positions import Cover, give_range, given_range, least_length, moved
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.spots import cell_of
from rules.report import Report
from rules.text import code


class Declaration(Action):
    """An action, with the combat form and the pace that it sets."""

    form: Form = Field(default="", exclude=True)
    pace: Pace = Field(default="", exclude=True)


_PACES: tuple[Pace, ...] = ("walk", "run", "gallop")
ACTIONS = load_catalog(PACKAGE, "data/actions.toml", "action", Declaration)


def declare(scene: Scene, fight: Fight, fighter: Fighter, name: str, report: Report) -> None:
    turn = fighter.part(RoundState)
    sheet = fighter.sheet
    if turn.stopped:
        report.say(f"By the book {sheet.name} is {turn.stopped}, and can do nothing until the next round.")
    if name == "Gallop" and not state.is_mounted(sheet):
        raise Refusal(f"{sheet.name} is not on horseback. Mount with {code('/stance stance:mounted')}.")
    if name == "Reload":
        start_reloading(fighter, report)
    elif name == "Let go":
        report.say(*(f"{freed.sheet.name} is free." for freed in state.let_go(fight, fighter)))
    elif name == "Break hold":
        _start_struggling(scene, fight, fighter, report)
    action = ACTIONS.find(name)
    if action.pace and (objection := pace_objection(scene, sheet, action.pace)):
        report.say(objection)
    _take_up(turn, action)
    if action.pace:
        fighter.part(Cover).modifier = ""  # it counts only for someone who keeps to it all round
    if action.pace and (state.sequence_of(scene).doing or not fight.round):
        move(fight, fighter, Report(""))


def pace_objection(scene: Scene, sheet: Sheet, pace: Pace) -> str:
    """What the book has against this pace in this round, if anything."""
    turn = scene.state(sheet, RoundState)
    if turn.attacks and turn.weapon and not state.is_mounted(sheet) and choose(sheet, turn.weapon).bow:
        return BOW_RULE
    if pace == "gallop" and sheet.condition(BLOWN, WINDED):
        return f"By the book {sheet.name}'s horse is too tired to gallop."
    if pace == "sprint" and any(armour.metal for armour in ARMOUR.carried(sheet)):
        return "By the book nobody can sprint in metal armour."
    if pace == "sprint" and state.rounds_since_floored(scene, sheet) == 1:
        return "By the book nobody can stand up and sprint in one round."
    return "By the book whoever sprints does nothing else that round." if pace == "sprint" and turn.attacks else ""


def plan(fighter: Fighter, request: AttackRequest) -> None:
    """A declared attack sets the round's form. A melee from beyond reach brings the pace that closes the gap."""
    turn = fighter.part(RoundState)
    weapon = weapon_in_use(request, "melee" if turn.pace or _would_close(request) else "")
    _take_up(turn, ACTIONS.find("Melee" if weapon.melee else "Missile"))
    turn.skill = weapon.skill if weapon.melee else ""
    turn.weapon = weapon.name
    turn.foe = request.target.name
    if weapon.melee and is_beyond_reach(request.distance) and turn.pace in ("", "walk"):
        turn.pace = pace_to_close(fighter.sheet, request.distance) or "run"
    if weapon.bow and not state.is_mounted(fighter.sheet):
        turn.pace = ""


def _would_close(request: AttackRequest) -> bool:
    """Someone with no skill at throwing the weapon in hand keeps hold of it, unless the attack names it."""
    throw = weapon_in_use(request, "")
    trained = level(request.attacker, throw.skill)
    return not request.weapon and not trained and bool(pace_to_close(request.attacker, request.distance))


def pace_to_close(sheet: Sheet, distance: Distance | None) -> Pace:
    """The slowest that brings a target within reach in one round, if any does."""
    feet = (distance.length or 0) - ARMS_REACH if distance else 0
    paces = _PACES if state.is_mounted(sheet) and not sheet.condition(BLOWN, WINDED) else _PACES[:-1]
    return next((pace for pace in paces if feet <= PACES.find(pace).feet), "")


def move(fight: Fight, fighter: Fighter, report: Report) -> None:
    """Ranges are forgotten, except that whoever closes for a melee ends within reach of the declared foe."""
    if cell_of(fighter):
        return
    turn = fighter.part(RoundState)
    foe = _declared_foe(fight, fighter)
    closes = foe and pace_to_close(fighter.sheet, least_distance(fight, fighter, foe))
    if foe and closes and (given := given_range(fight, fighter, foe)):
        turn.gone = (turn.gone or 0) + max(0, (SCALE.read(given.text).length or 0) - ARMS_REACH)
    moved(fight, fighter, PACES.find(turn.pace).feet if turn.pace else 0)
    if foe and closes:
        give_range(fight, [fighter], [foe], CONTACT)
        report.say(f"{fighter.sheet.name} closes with {foe.sheet.name}.")
    else:
        report.say(f"{fighter.sheet.name} {turn.pace or 'run'}s" + (f" towards {foe.sheet.name}." if foe else "."))


def set_off(fight: Fight, fighter: Fighter) -> None:
    """A melee declared on someone whose range is forgotten, but who must be beyond reach, brings a pace too."""
    turn = fighter.part(RoundState)
    foe = _declared_foe(fight, fighter)
    distance = least_distance(fight, fighter, foe) if foe and not cell_of(fighter) else None
    if is_beyond_reach(distance) and turn.pace in ("", "walk"):
        turn.pace = pace_to_close(fighter.sheet, distance) or "run"


def least_distance(fight: Fight, one: Fighter, other: Fighter) -> Distance | None:
    feet = least_length(fight, one, other, SCALE)
    return None if feet is None else SCALE.of(feet)


def _declared_foe(fight: Fight, fighter: Fighter) -> Fighter | None:
    """Whom they mean to meet in melee."""
    turn = fighter.part(RoundState)
    return next((each for each in fight.fighters if turn.form == "melee" and each.sheet.name == turn.foe), None)


def _take_up(turn: RoundState, action: Declaration) -> None:
    """Only missiles and melee go with movement, so any other pairing gives way to the later action."""
    if action.pace:
        turn.pace = action.pace
        turn.fleeing = action.name == "Flee"
        turn.form = action.form or ("" if turn.form in ("talent", "rest") else turn.form)
    elif action.form:
        turn.form = action.form
        if action.form not in ("missile", "melee") or turn.pace == "sprint" or turn.fleeing:
            turn.pace = ""
            turn.fleeing = False


def _start_struggling(scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
    """An attempt that is declared before the initiative is rolled waits for it."""
    name = fighter.sheet.name
    if not state.holder_of(fight, fighter) or not fighter.part(FightState).grip:
        raise Refusal(f"No wrestler has {name} pinned. A hit with {code('/attack')} breaks any other hold.")
    fighter.part(RoundState).form = "other"
    if awaits_initiative(fight):
        fighter.part(RoundState).struggling = True
        return
    if state.lost_initiative(scene, fighter.sheet):
        report.say(f"By the book {name} needs the initiative to break a hold.")
    _break_hold(scene, fighter, report)


def finish_struggling(scene: Scene, fighter: Fighter, report: Report) -> None:
    """Once the initiative is known."""
    fighter.part(RoundState).struggling = False
    if state.lost_initiative(scene, fighter.sheet):
        report.say(f"Without the initiative, {fighter.sheet.name} stays pinned.")
    else:
        _break_hold(scene, fighter, report)


def _break_hold(scene: Scene, fighter: Fighter, report: Report) -> None:
    sheet = fighter.sheet
    lasting = fighter.part(FightState)
    trained = [score_in(sheet, name) for name in ("Wrestling", "Martial Arts") if level(sheet, name)]
    score = max([unskilled_melee(sheet), *trained]) - (40 if lasting.grip == "C" else 20)
    if passes(scene, sheet, "escape", score, report, ("breaks free", "is still pinned")):
        lasting.holder = None
