"""The checks that open a round, and the tiring and recovery that close it."""

from rules.games.timemaster.character.abilities import has, recovery_rate
from rules.games.timemaster.combat.ammunition import go_on_reloading
from rules.games.timemaster.combat.armour import fatigue
from rules.games.timemaster.combat.attacks.hits import keep_control
from rules.games.timemaster.combat.counters import Unit, counter, rally
from rules.games.timemaster.health import body, harm
from rules.games.timemaster.health.body import BLOWN, ROUND, WINDED, Body
from rules.games.timemaster.health.harm import Harm
from rules.games.timemaster.health.recovery import regain_stamina
from rules.games.timemaster.state import FightState, RoundState, Stance, holder_of, is_mounted
from rules.plugin.contract.conditions import MINUTE
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report

SPRINT_COST = 3
GALLOP_ROUNDS, EASING_ROUNDS = 6, 12
FIGHTING_MINUTES, RESTING_MINUTES = 20, 30


def check_surprise(scene: Scene, sheet: Sheet, report: Report) -> None:
    if harm.ability_passes(scene, sheet, "PCN", report, ("is not surprised", "is surprised, and freezes")) is False:
        scene.state(sheet, RoundState).stopped = "surprised"
        if sheet.part(Stance).seat == "driving":
            keep_control(scene, sheet, report)


def spring_surprise(scene: Scene, fighter: Fighter, report: Report) -> None:
    """To be caught unawares calls for one check, which decides the matter."""
    if fighter.surprised and not counter(fighter.sheet) and not body.is_senseless(fighter.sheet):
        check_surprise(scene, fighter.sheet, report)
    fighter.surprised = False


def open_round(scene: Scene, fighter: Fighter, report: Report) -> None:
    sheet = fighter.sheet
    spring_surprise(scene, fighter, report)
    if fighter.part(FightState).reloading:
        fighter.part(RoundState).form = "reload"
    if counter(sheet) or body.is_senseless(sheet):
        return
    if body.is_critical(sheet):
        harm.bear_pain(scene, sheet, report)
    if sheet.part(Body).crippled:
        harm.use_crippled_arm(scene, sheet, report)


def close_round(scene: Scene, fight: Fight, fighters: list[Fighter], report: Report) -> None:
    for fighter in fighters:
        _close_for(scene, fight, fighter, report)
    for fighter in fighters:
        fighter.parts.pop(RoundState.key, None)


def _close_for(scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
    sheet = fighter.sheet
    go_on_reloading(fighter, report)
    if counter(sheet):
        _close_for_counter(scene, sheet, report)
        return
    tire_horse(fighter, report)
    if has(sheet, "STA") and not body.is_dead(sheet):
        if holder_of(fight, fighter):
            _squeeze(scene, fight, fighter, report)
        if not body.is_senseless(sheet):
            _tire_or_recover(scene, fighter, report)


def _close_for_counter(scene: Scene, sheet: Sheet, report: Report) -> None:
    unit = sheet.part(Unit)
    if unit.routed and not unit.destroyed and "Morale" in sheet.stats:
        rally(scene, sheet, 0, report)
    if unit.fuel and not unit.destroyed:
        unit.fuel -= 1
        if not unit.fuel:
            report.say(sheet.secret(f"{sheet.name} is short of fuel, and must try to escape.", ""))


def _squeeze(scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
    """The attack itself did the first round's damage."""
    sheet = fighter.sheet
    state = fighter.part(FightState)
    if fight.round > state.held_since:
        report.say(f"{sheet.name} is still held.")
        hurt = harm.roll_harm(scene, state.grip, report, armed=False) if state.grip else Harm(scene.dice.die(10))
        if not state.grip:
            report.say(f"It costs {hurt.stamina} Stamina [d10].")
        harm.suffer(scene, sheet, hurt, report)
    choking = state.strangled and not body.is_collapsed(sheet)
    if choking and not harm.stamina_passes(scene, sheet, report, ("draws breath", "is throttled")):
        harm.knock_out(scene, sheet, report)


def _tire_or_recover(scene: Scene, fighter: Fighter, report: Report) -> None:
    sheet = fighter.sheet
    turn = fighter.part(RoundState)
    strenuous = turn.exerted or turn.pace in ("run", "sprint")
    if lost := (fatigue(sheet) if strenuous else 0) + (SPRINT_COST if turn.pace == "sprint" else 0):
        report.say(sheet.secret(f"{sheet.name} tires: {lost} Stamina.", ""))
        harm.suffer(scene, sheet, Harm(lost), report)
    elif turn.form == "rest" and not turn.attacked and (points := regain_stamina(sheet, recovery_rate(sheet))):
        report.say(sheet.secret(f"{sheet.name} rests: {points} Stamina back.", ""))


def tire_horse(fighter: Fighter, report: Report) -> None:
    """It is a condition of the rider's. Conditions have yet to count this round, so each is a round longer."""
    sheet = fighter.sheet
    state = fighter.part(FightState)
    galloping = fighter.part(RoundState).pace == "gallop"
    state.galloped = state.galloped + 1 if galloping else 0
    state.ridden = state.ridden + 1 if galloping or is_mounted(sheet) else 0
    if state.galloped >= GALLOP_ROUNDS:
        state.galloped = 0
        body.impose(sheet, BLOWN, (EASING_ROUNDS + 1) * ROUND)
        report.say(f"{sheet.name}'s horse must ease off for {EASING_ROUNDS} rounds.")
    if state.ridden * ROUND >= FIGHTING_MINUTES * MINUTE:
        state.ridden = 0
        body.impose(sheet, WINDED, RESTING_MINUTES * MINUTE + ROUND)
        report.say(f"{sheet.name}'s horse is winded, and needs {RESTING_MINUTES} minutes of rest.")
