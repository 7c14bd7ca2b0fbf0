"""Critical misses."""

from rules.games.aftermath.checks.arithmetic import TURN, Handful, nearest
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.criticals import disable
from rules.games.aftermath.combat.weapons import Weapon, drop, in_hand, wielded
from rules.games.aftermath.health.falls import tumble
from rules.games.aftermath.health.harm import cripple, strike
from rules.games.aftermath.health.incapacitation import daze, stun
from rules.games.aftermath.health.limbs import favoured_side
from rules.games.aftermath.health.locations import is_quadruped
from rules.games.aftermath.state import FightState
from rules.plugin.model.sheet import Condition, Item, Sheet

_TABLES = {"unarmed": "miss-unarmed", "bow": "miss-bow", "black powder": "miss-black-powder"}
_HAND, _FOREFOOT = 29, 21


def fumble(rolls: Rolls, sheet: Sheet, weapon: Weapon) -> bool:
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
            explode(rolls, sheet, weapon, outcome.value)
    return bool(outcome.effects)


def explode(rolls: Rolls, sheet: Sheet, gun: Weapon, divisor: int) -> None:
    burst, durability = nearest(gun.numbers.bdg, divisor), gun.numbers.durability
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
    return Condition(kind="Cook-off", every=TURN, note=gun.name)


def start_cooking(rolls: Rolls, sheet: Sheet) -> Condition | None:
    if in_hand(sheet).numbers.bdg:
        return _cooking(in_hand(sheet))
    rolls.say(f"{sheet.name} has no gun in hand, so nothing cooks off.")
    return None


def cook_off(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    """The condition's note is the gun's name."""
    rolls.say(f"The round in {sheet.name}'s {condition.note} goes off.")
    explode(rolls, sheet, wielded(sheet, sheet.item(condition.note) or Item(name=condition.note)), 30)
    return False
