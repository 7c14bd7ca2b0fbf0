"""The optional Clash of Weapons: what a parry costs."""

from rules.games.aftermath.character.gear import numbers
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.armour import armour_value, shield_of
from rules.games.aftermath.combat.defence import parrying_weapon
from rules.games.aftermath.combat.hit import roll_blow
from rules.games.aftermath.combat.to_hit import Attack
from rules.games.aftermath.combat.weapons import Weapon, second_weapon
from rules.games.aftermath.health.harm import strike
from rules.plugin.model.sheet import Item

OFF_FOREARM = 28


def clash(rolls: Rolls, attack: Attack) -> None:
    target = attack.request.target
    guard = parrying_weapon(target)
    if shield := shield_of(target):
        _on_shield(rolls, attack, shield)
    elif guard.numbers.form == "unarmed":
        points = max(0, (attack.weapon.numbers.survival or 0) - armour_value(rolls.scene, target, OFF_FOREARM))
        rolls.say(f"{target.name} blocks with a forearm, and takes {points} lethal damage.")
        strike(rolls, target, points, "L")
    else:
        _on_weapon(rolls, attack, second_weapon(target, guard) or guard)


def _on_shield(rolls: Rolls, attack: Attack, shield: Item) -> None:
    rolls.say(f"The blow strikes {attack.request.target.name}'s {shield.name}.")
    weapon, strength = attack.weapon.numbers, numbers(shield).shield
    if weapon.missile and not weapon.bdg and not rolls.save(attack.request.target, "DFT", "to turn it aside"):
        rolls.say("It lodges there, and adds to the shield's ENC.")
    if weapon.bdg > 4 * strength if weapon.bdg else roll_blow(rolls, attack, critical=False).potential > strength:
        lost = shield.numbers.get("lost classes", 0)
        shield.numbers["lost classes"] = 1 + (lost if isinstance(lost, int) else 0)
        rolls.say(f"{shield.name} drops one class.")


def _on_weapon(rolls: Rolls, attack: Attack, guard: Weapon) -> None:
    rolls.say(f"{attack.weapon.name} meets {guard.name}.")
    ours, theirs = attack.weapon.numbers.survival, guard.numbers.survival
    if ours is None or theirs is None:
        return
    weaker = attack.weapon if ours < theirs else guard
    if rolls.chance(f"{weaker.name} breaks", abs(ours - theirs), 20, secret=attack.check.secret):
        weaker.item.numbers["broken"] = 1
