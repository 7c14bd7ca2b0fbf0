"""What an attack costs in action points, and what it leaves behind."""

from rules.games.fasa.combat.to_hit import Blow
from rules.games.fasa.combat.turns import brace, cost_of
from rules.games.fasa.health.injury import push_on
from rules.games.fasa.state import ACTIONS, FighterState, points_note, spend, turn_of
from rules.plugin.model.scene import Scene
from rules.plugin.parsing.modifiers import named
from rules.report import Report


def attack_costs(turn: FighterState, blow: Blow) -> dict[str, float]:
    """The AP of each action that the attack takes and that is not yet paid for."""
    weapon, names = blow.weapon, []
    if turn.fired == weapon.name and weapon.single_shot:
        names.append("Reload")
    if turn.fired == weapon.name and weapon.stuns != turn.on_stun:
        names.append("Adjust weapon")
    if named(blow.modifiers, "careful aim") and turn.gives != "careful aim":
        names.append("Aim")
    if not turn.prepaid:
        names.append(_action(blow))
    return {name: cost_of(ACTIONS.find(name), turn) for name in names}


def _action(blow: Blow) -> str:
    if blow.weapon.melee:
        return "Flying tackle" if blow.weapon.tackles else "Attack"
    return "Quick-draw and fire" if named(blow.modifiers, "quick-draw") else "Fire"


def pay_for_attack(scene: Scene, blow: Blow, report: Report) -> bool:
    """Pay the AP, and make any save to act. Too few AP is pointed out, and left to the gamemaster."""
    attacker, weapon = blow.attacker, blow.weapon
    if (fighter := scene.fighter(attacker)) is None:
        return push_on(scene, attacker, report)
    turn = fighter.part(FighterState)
    costs = attack_costs(turn, blow)
    if len(costs) > 1:
        report.say(", ".join(f"{name} {cost:g} AP" for name, cost in costs.items()))
    if not spend(fighter, sum(costs.values()), everything=weapon.melee):
        spend(fighter, 0, everything=True)
        report.say(attacker.secret(f"{attacker.name} did not have the {sum(costs.values()):g} AP for this.", ""))
    if blow.item and not turn.holds(blow.item):
        report.say(f"By the book, {attacker.name} must first pick the weapon up.")
    report.footer = points_note(fighter)
    turn.gives = turn.prepaid = ""
    turn.take_posture(turn.posture)  # which ends any running or evading
    if not brace(scene, turn, fighter, report):
        return False
    if weapon.melee:
        turn.brawled = turn_of(scene, blow.target).brawled = True
    elif weapon.sort == "thrown" and not weapon.single_shot:
        turn.drop(blow.item)
    else:
        turn.fired, turn.on_stun = weapon.name, weapon.stuns
    return True
