"""What an attack costs in action points, and what it leaves behind."""

from collections.abc import Sequence

from rules.games.fasa.combat.to_hit import Blow
from rules.games.fasa.combat.turns import brace, cost_of
from rules.games.fasa.combat.weapons import Weapon
from rules.games.fasa.health.injury import push_on
from rules.games.fasa.state import ACTIONS, FightState, points_note, spend
from rules.plugin.model.scene import Scene
from rules.plugin.parsing.modifiers import Modifier, named
from rules.report import Report


def attack_costs(turn: FightState, weapon: Weapon, modifiers: Sequence[Modifier] = ()) -> dict[str, float]:
    """The AP of each action that an attack takes and that is not yet paid for."""
    quick = named(modifiers, "quick-draw")
    same = turn.used == weapon.name
    needed = {
        "Draw weapon": turn.used and not same and weapon.sort != "body" and not quick,
        "Reload": same and weapon.single_shot,
        "Adjust weapon": same and weapon.stuns != turn.on_stun,
        "Aim": named(modifiers, "careful aim") and turn.gives != "careful aim",
    }
    if weapon.melee:
        needed["Flying tackle" if weapon.tackles else "Attack"] = not turn.prepaid
    else:
        needed["Quick-draw and fire" if quick else "Fire"] = not turn.prepaid
    return {name: cost_of(ACTIONS.find(name), turn) for name in needed if needed[name]}


def pay_for_attack(scene: Scene, blow: Blow, report: Report) -> bool:
    """Pay the AP, and make any save to act. Too few AP is pointed out, and left to the gamemaster."""
    attacker, weapon = blow.attacker, blow.weapon
    if (fighter := scene.fighter(attacker)) is None:
        return push_on(scene, attacker, report)
    turn = fighter.part(FightState)
    costs = attack_costs(turn, weapon, blow.modifiers)
    if len(costs) > 1:
        report.say(", ".join(f"{name} {cost:g} AP" for name, cost in costs.items()))
    if not spend(fighter, sum(costs.values()), everything=weapon.melee):
        spend(fighter, 0, everything=True)
        report.say(attacker.secret(f"By the book, {attacker.name} lacks the {sum(costs.values()):g} AP for this.", ""))
    if blow.item and not turn.holds(blow.item):
        report.say(f"By the book, {attacker.name} must first pick the weapon up.")
    report.footer = points_note(fighter)
    turn.gives = turn.prepaid = ""
    turn.take_posture(turn.posture)  # which ends any running or evading
    if not brace(scene, turn, fighter, report):
        return False
    if weapon.melee:
        turn.brawled = scene.state(blow.target, FightState).brawled = True
    if weapon.sort == "thrown" and not weapon.single_shot:
        turn.drop(blow.item)
    elif weapon.sort != "body":
        turn.used = weapon.name
        turn.on_stun = weapon.stuns
    return True
