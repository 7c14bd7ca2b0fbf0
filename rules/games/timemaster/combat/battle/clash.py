"""Melee between counters."""

from rules.errors import Refusal
from rules.games.timemaster.checks.action_table import Automatic, General, column_for
from rules.games.timemaster.checks.modifiers import CLASH, add_up, of_kinds
from rules.games.timemaster.combat.attacks.defence import Defence
from rules.games.timemaster.combat.attacks.personal import strike_check
from rules.games.timemaster.combat.attacks.to_hit import Attempt
from rules.games.timemaster.combat.battle.counters import Unit, counter, flies, strike_counter
from rules.games.timemaster.combat.battle.restrictions import armour_rating
from rules.games.timemaster.combat.weapons import Weapon
from rules.games.timemaster.health.harm import Harm
from rules.games.timemaster.health.hazards import show_harm, show_results
from rules.plugin.contract.checks import Check, resolve
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.results import Target
from rules.plugin.model.scene import Scene
from rules.plugin.parsing.modifiers import Modifier, named, not_counted
from rules.report import Report
from rules.text import code

BUILDING = -30


def clash_attempt(request: AttackRequest, weapon: Weapon) -> Attempt:
    attacker, target = request.attacker, request.target
    if request.others or not all(counter(sheet) and not flies(sheet) for sheet in (attacker, target)):
        raise Refusal(
            "A counter melees one other counter on the ground. Against characters it fights as individuals: "
            f"add them with {code('/encounter add name:Soldier')}."
        )
    typed, notes = of_kinds(request.modifiers, CLASH)
    stated = [Modifier(each.name, BUILDING) if each.name == "building" else each for each in typed]
    modifiers = list(stated)
    name = "Missile Value" if named(typed, "overrun") else "Morale"
    if difference := armour_rating(attacker) - armour_rating(target):
        modifiers.append(Modifier("difference in AR", difference))
    strike, line = add_up(attacker, name, attacker.number(name), modifiers)
    line = target.secret(line, ", ".join(map(str, stated)))
    return Attempt(
        attacker, (target,), weapon, modifiers, strike, [line, *notes], distance=request.distance, secret=target.npc
    )


def clash(scene: Scene, attempt: Attempt, report: Report) -> None:
    attacker = attempt.attacker
    target = attempt.targets[0]
    unit = target.part(Unit)
    result = ""
    if unit.routed:
        unit.destroyed = True
        working = ["Routed troops cannot stand a melee.", *not_counted(each for each in attempt.modifiers if each.row)]
        resolve(scene, Check("Melee", Target(None), Automatic(), working), report)
        show_harm(report, [(target, Harm())])
        return
    verdict = resolve(scene, strike_check(attempt, General(attempt.strike)), report)
    if verdict.passed:
        guard = Defence(column_for(target.number("Morale")), "morale")
        result = guard.read(scene, target, verdict.margin, report, secret_margin=attempt.hidden)
        strike_counter(scene, target, result, report)
        show_results(report, [result])
        show_harm(report, [(target, Harm())])
    dislodged = unit.routed or unit.destroyed or "K" in result
    if attempt.uses("overrun"):
        report.say(f"{attacker.name} " + ("may drive on." if verdict.passed else "backs off one hex and stops."))
    elif not dislodged and attempt.uses("tactical") and attempt.uses("cavalry charging"):
        attacker.part(Unit).routed = True
        report.say(f"The charge breaks: {attacker.name} is routed.")
    elif not dislodged:
        report.say(f"{attacker.name} must leave the hex.")
