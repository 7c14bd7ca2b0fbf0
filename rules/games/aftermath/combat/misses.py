"""What follows a miss: fumbles, stray shots and the optional Clash of Weapons."""

from rules.games.aftermath.character.gear import numbers
from rules.games.aftermath.checks.arithmetic import TURN, Handful, nearest
from rules.games.aftermath.checks.chances import control_throw
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.criticals import disable
from rules.games.aftermath.combat.defence import armour_value, parrying_weapon, shield_of
from rules.games.aftermath.combat.hit import roll_blow
from rules.games.aftermath.combat.to_hit import Attack
from rules.games.aftermath.combat.weapons import Weapon, drop, in_hand, second_weapon, wielded
from rules.games.aftermath.health.falls import tumble
from rules.games.aftermath.health.harm import cripple, strike
from rules.games.aftermath.health.incapacitation import daze, stun
from rules.games.aftermath.health.locations import favoured_side, is_quadruped
from rules.games.aftermath.state import FightState, in_play
from rules.plugin.model.results import Verdict
from rules.plugin.model.sheet import Condition, Item, Sheet

_TABLES = {"unarmed": "miss-unarmed", "bow": "miss-bow", "black powder": "miss-black-powder"}
_HAND, _FOREFOOT, _OFF_FOREARM = 29, 21, 28


def _fumble(rolls: Rolls, sheet: Sheet, weapon: Weapon) -> bool:
    """Roll on the weapon's table, and give whether anything came of it."""
    table = _TABLES.get(weapon.numbers.form, "miss-firearm" if weapon.numbers.bdg else "miss-armed")
    outcome = rolls.consult("Critical miss", table)
    match "".join(outcome.effects):
        case "daze":
            daze(rolls, sheet)
        case "stun":
            stun(rolls, sheet)
        case "fall":
            tumble(rolls, sheet)
        case "break":
            weapon.item.numbers["broken"] = 1
        case "drop":
            drop(sheet, weapon)
        case "sprain":
            location = _FOREFOOT if is_quadruped(sheet) else _HAND + favoured_side(sheet)
            cripple(rolls, sheet, location, rolls.throw(Handful(1, 6)).total)
            disable(rolls, sheet, location)
        case "jam":
            rolls.scene.state(sheet, FightState).jammed = 2
        case "cook-off":
            sheet.conditions.append(_cooking(weapon))
        case "explode":
            _explode(rolls, sheet, weapon, outcome.value)
    return bool(outcome.effects)


def _explode(rolls: Rolls, sheet: Sheet, gun: Weapon, divisor: int) -> None:
    burst = nearest(gun.numbers.bdg, divisor)
    durability = gun.numbers.durability
    if durability is None:
        size = sheet.secret(burst, "its burst effect")
        rolls.say(f"{gun.name} has no durability on the sheet. Take that from {size} for the d10s of lethal damage.")
    elif burst <= durability:
        gun.item.numbers["durability"] = max(0, durability - 1)
        rolls.say(f"{gun.name} holds, and loses a point of durability.")
    else:
        # Ruling: the book rolls these dice as damage done, so armour is not subtracted.
        strike(rolls, sheet, rolls.total("Lethal damage", Handful(burst - durability, 10)), "L")
        gun.item.numbers["broken"] = 1
        junked = rolls.chance("Junked", burst - durability, 6, secret=sheet.npc)
        rolls.say(f"{gun.name} is {'beyond repair' if junked else 'in need of repair'}.")


def _cooking(gun: Weapon) -> Condition:
    return Condition(kind="Cook-off", every=TURN, note=gun.name, numbers={"gun": gun.name})


def start_cooking(rolls: Rolls, sheet: Sheet) -> Condition | None:
    if in_hand(sheet).numbers.bdg:
        return _cooking(in_hand(sheet))
    rolls.say(f"{sheet.name} has no gun in hand, so nothing cooks off.")
    return None


def cook_off(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    gun = str(condition.numbers.get("gun", condition.note))  # 0.1.0 stored it only as the note.
    rolls.say(f"The round in {sheet.name}'s {gun} goes off.")
    _explode(rolls, sheet, wielded(sheet, sheet.item(gun) or Item(name=gun)), 30)
    return False


def _clash(rolls: Rolls, attack: Attack) -> None:
    target = attack.request.target
    guard = parrying_weapon(target)
    if shield := shield_of(target):
        _on_shield(rolls, attack, shield)
    elif guard.numbers.form == "unarmed":
        points = max(
            0,
            (attack.weapon.numbers.survival or 0)
            - armour_value(rolls.scene, target, _OFF_FOREARM - favoured_side(target)),
        )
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


def miss(rolls: Rolls, attack: Attack, verdict: Verdict) -> None:
    attacker = attack.request.attacker
    friends = attack.amount("ignoring friends")
    if verdict.grade.critical:
        # Ruling: a BCS past 20 always adds its excess, which the book leaves to the gamemaster.
        control = control_throw(attack.chance.score) + max(0, verdict.margin)
        if control and rolls.test(attacker, "Control Throw", control):
            rolls.result(passed=False)
        elif not _fumble(rolls, attacker, attack.weapon) and friends:
            rolls.say(f"It hits friend {rolls.scene.dice.die(friends)} of {friends}: roll location and damage.")
        return
    if -attack.defence.parry <= verdict.margin < 0 and in_play(rolls.scene, "clash of weapons"):
        _clash(rolls, attack)
    if rolls.chance("Strays towards a friend", friends, 10):
        rolls.say(f"Make a free attack on friend {rolls.scene.dice.die(friends)} of {friends}.")
