"""Rounds fired, and the time that it takes to load again."""

from rules.arithmetic import divided_up
from rules.errors import Refusal
from rules.games.timemaster.combat.attacks.to_hit import Attempt
from rules.games.timemaster.combat.counters import counter
from rules.games.timemaster.combat.weapons import Weapon, reload_rounds
from rules.games.timemaster.health.body import is_helpless
from rules.games.timemaster.state import FightState, RoundState, sequence_of
from rules.plugin.combat.ammunition import draw_ammunition, shortage
from rules.plugin.model.fight import Fighter
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import plural

BURST_ROUNDS = 10


def shots_left(scene: Scene, sheet: Sheet, weapon: Weapon) -> int | None:
    """None where shots are not counted: for troops, who load by turns, and in a ten-minute turn."""
    if not weapon.ammo or (counter(sheet) and (not weapon.heavy or sequence_of(scene).tactical)):
        return None
    return max(0, weapon.ammo - scene.state(sheet, FightState).fired.get(weapon.name, 0))


def lack_of_ammunition(attempt: Attempt) -> str:
    return shortage(attempt.attacker, attempt.weapon, _rounds_fired(attempt)) if attempt.weapon.shoots else ""


def use_ammunition(scene: Scene, attempt: Attempt, report: Report) -> None:
    """An empty weapon that is fired all the same is taken to have been loaded."""
    attacker, weapon = attempt.attacker, attempt.weapon
    state = scene.state(attacker, FightState)
    state.reloading = False
    if weapon.shoots:
        draw_ammunition(attacker, weapon, _rounds_fired(attempt), report)
    if (left := shots_left(scene, attacker, weapon)) is None:
        return
    used = (weapon.ammo - left if left else 0) + _rounds_fired(attempt)
    rounds = reload_rounds(attacker, weapon)
    state.fired[weapon.name] = used
    state.last_fired = weapon.name
    state.to_reload = min(rounds, divided_up(used, weapon.loads)) if weapon.loads else rounds
    if used >= weapon.ammo and rounds:
        report.say(f"{weapon.name} empty" + attacker.secret(f": {plural(rounds, 'round')} to reload", "") + ".")


def start_reloading(fighter: Fighter, report: Report) -> None:
    sheet = fighter.sheet
    state = fighter.part(FightState)
    if state.last_fired not in state.fired or not state.to_reload:
        raise Refusal(f"{sheet.name} has fired nothing since last loading. Pick another action.")
    state.reloading = True
    fighter.part(RoundState).form = "reload"
    left = sheet.secret(f": {plural(state.to_reload, 'round')} to go", "")
    report.say(f"{state.last_fired}{left}. Loading goes on each round, unless another action breaks it off.")


def go_on_reloading(fighter: Fighter, report: Report) -> None:
    """At the end of a round. Work that is broken off is kept, for when it is taken up again."""
    state = fighter.part(FightState)
    turn = fighter.part(RoundState)
    state.reloading = state.reloading and turn.form == "reload"
    if not state.reloading or turn.attacks or turn.stopped or is_helpless(fighter.sheet):
        return
    state.to_reload = max(0, state.to_reload - 1)
    if not state.to_reload:
        state.fired.pop(state.last_fired, None)
        state.reloading = False
        report.say(f"{fighter.sheet.name} has reloaded.")


def _rounds_fired(attempt: Attempt) -> int:
    if attempt.uses("burst"):
        return BURST_ROUNDS
    return 2 if attempt.uses("both barrels") else 1
