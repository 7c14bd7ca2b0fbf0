"""Rounds fired, and the time that it takes to load again."""

from rules.arithmetic import divided_up
from rules.errors import Refusal
from rules.games.timemaster.combat.battle.counters import counter
from rules.games.timemaster.combat.to_hit import Attempt
from rules.games.timemaster.combat.weapons import reload_rounds
from rules.games.timemaster.health.body import is_helpless
from rules.games.timemaster.state import Stint, Turn, is_tactical, kept
from rules.plugin.model.fight import Fighter
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import code, plural

BURST_ROUNDS = 10


def use_ammunition(scene: Scene, attempt: Attempt, report: Report) -> None:
    """Troops load by turns, and in ten minutes any gun is loaded, so neither is counted."""
    attacker, weapon = attempt.attacker, attempt.weapon
    stint = kept(scene, attacker, Stint)
    stint.reloading = False
    if not weapon.ammo or (counter(attacker) and (not weapon.heavy or is_tactical(scene))):
        return
    used = stint.fired.get(weapon.name, 0)
    if used >= weapon.ammo:
        report.say(f"By the book it was not loaded yet: see {code('/encounter act action:Reload')}.")
        used = 0
    used += BURST_ROUNDS if attempt.uses("burst") else 2 if attempt.uses("both barrels") else 1
    rounds = reload_rounds(attacker, weapon)
    stint.fired[weapon.name], stint.last_fired = used, weapon.name
    stint.to_reload = min(rounds, divided_up(used, weapon.loads)) if weapon.loads else rounds
    if used >= weapon.ammo:
        report.say(f"{weapon.name} empty" + attacker.secret(f": {plural(rounds, 'round')} to reload", "") + ".")


def start_reloading(fighter: Fighter, report: Report) -> None:
    sheet, stint = fighter.sheet, fighter.part(Stint)
    if stint.last_fired not in stint.fired:
        raise Refusal(f"{sheet.name} has fired nothing since last loading. Pick another action.")
    stint.reloading, fighter.part(Turn).form = True, "reload"
    left = sheet.secret(f": {plural(stint.to_reload, 'round')} to go", "")
    report.say(f"{stint.last_fired}{left}. Loading goes on each round, unless another action breaks it off.")


def go_on_reloading(fighter: Fighter, report: Report) -> None:
    """At the end of a round. Work that is broken off is kept, for when it is taken up again."""
    stint, turn = fighter.part(Stint), fighter.part(Turn)
    stint.reloading = stint.reloading and turn.form == "reload"
    if not stint.reloading or turn.attacks or turn.stopped or is_helpless(fighter.sheet):
        return
    stint.to_reload = max(0, stint.to_reload - 1)
    if not stint.to_reload:
        stint.fired.pop(stint.last_fired, None)
        stint.reloading = False
        report.say(f"{fighter.sheet.name} has reloaded.")
