"""The results of a hit: location, Damage Potential, armour, special effects and shock."""

from dataclasses import dataclass
from fractions import Fraction

from rules.games.aftermath.character.abilities import mass, shock_factor
from rules.games.aftermath.character.gear import DAMAGE_TYPES, LENGTHS, DamageType
from rules.games.aftermath.checks.arithmetic import Handful, bullet_dice, decimal, effect_die, nearest
from rules.games.aftermath.checks.chances import aim
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.criticals import disable, roll_critical, suffer
from rules.games.aftermath.combat.defence import armour_value, layers, wear_away
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.combat.to_hit import Attack
from rules.games.aftermath.health.falls import bash, stop
from rules.games.aftermath.health.harm import is_dead, split
from rules.games.aftermath.health.hazards.disease import sore_at
from rules.games.aftermath.health.hazards.fire import scorch
from rules.games.aftermath.health.hazards.infection import risk_infection
from rules.games.aftermath.health.impairments import suffering
from rules.games.aftermath.health.incapacitation import daze, resist_shock, retch, stun
from rules.games.aftermath.health.locations import is_vital
from rules.games.aftermath.state import in_play
from rules.games.aftermath.tables import Outcome
from rules.plugin.model.results import Damage


@dataclass(frozen=True)
class Blow:
    potential: int
    force: int
    """The BDG of a bullet, or else the Damage Potential."""
    kind: DamageType


def land(rolls: Rolls, attack: Attack, *, critical: bool) -> Damage:
    """Resolve a hit."""
    target, weapon = attack.request.target, attack.weapon.numbers
    location = locate(rolls, target, attack.modifiers, aim(attack.chance.score))
    if not weapon.wdm and not weapon.bdg:
        burnt = scorch(rolls, target, weapon.flame, location, ignites=critical)
        return Damage(burnt, f"{burnt} lethal")
    blow = roll_blow(rolls, attack, critical=critical)
    armour = armour_value(rolls.scene, target, location)
    rolls.say(target.secret(f"Armour {armour}", "") if armour or target.npc else "No armour there")
    points = max(0, blow.potential - armour)
    pierces = points > 0
    special = _special_effect(rolls, attack, blow)
    if not pierces:  # Ruling: armour that holds bars a special effect's daze, stun and critical, and no more.
        special = Outcome(effects=tuple({"stopping", "minor"}.intersection(special.effects)))
    if "flesh" in special.effects or ("minor" in special.effects and not critical):
        points = 1
    effect = ""
    if pierces and (critical or "critical" in special.effects):  # Ruling: one blow has one critical effect.
        effect = roll_critical(rolls, target, points + special.value)
    suffer(rolls, target, effect, location, points, blow.kind)
    if not is_dead(target):
        _wound_effects(rolls, attack, location, points, blow.kind)
        _impact(rolls, attack, blow, special)
    if weapon.flame and not is_dead(target):
        scorch(rolls, target, weapon.flame, location, ignites=critical)
    if in_play(rolls.scene, "armour destruction") and layers(target, location) and blow.force > 4 * armour > 0:
        wear_away(target, location)
        rolls.say("The armour there is destroyed.")
    if effect == "trauma":
        return Damage(points, f"{points} critical, and {points // 2} lethal")
    return _described(points, blow.kind)


def _described(points: int, kind: DamageType) -> Damage:
    if not points:
        return Damage(0, remark="stopped")
    lethal, subdual = split(points, kind)
    return Damage(
        points, f"{points} {DAMAGE_TYPES[kind]}", f"{lethal} lethal, {subdual} subdual" if kind in "BC" else ""
    )


def roll_blow(rolls: Rolls, attack: Attack, *, critical: bool) -> Blow:
    roll = _bullet if attack.weapon.numbers.bdg else _muscle
    return roll(rolls, attack, critical=critical)


def _bullet(rolls: Rolls, attack: Attack, *, critical: bool) -> Blow:
    gun = attack.weapon.numbers
    rounds = min(attack.amount("rounds"), 100) or 1
    extra = 0
    if critical and rounds > 1:
        rounds += rolls.total("Critical: more rounds", Handful(1, 3))
    elif critical:
        pistol = attack.weapon.skill == "Pistol" or (gun.form == "pistol" and attack.weapon.skill != "Rifle")
        extra = rolls.total("Critical: more BDG", Handful(1 if pistol else 2, 10))
    water = attack.amount("through water")
    bdg = rounds * max(0, gun.bdg + extra - attack.amount("barrier") - (5 + 5 * water if water else 0))
    rolled = rolls.throw(bullet_dice(bdg))
    rolls.say(attack.request.attacker.secret(f"BDG {bdg}: {rolled}", ""))
    return Blow(rolled.total, bdg, gun.type)


def _muscle(rolls: Rolls, attack: Attack, *, critical: bool) -> Blow:
    weapon = attack.weapon.numbers
    flat = attack.amount("flat")
    wdm = weapon.wdm / 2 if flat else weapon.wdm
    if critical:
        wdm += rolls.consult("Critical hit", "critical-enhancement").value
    rolled = rolls.throw(effect_die(attack.group))
    potential = nearest(rolled.total * wdm)  # Ruling: the book gives no rounding here.
    working = rolled.working if rolled.working.endswith("]") else f"({rolled.working})"
    rolls.say(attack.request.attacker.secret(f"Potential: {working} × {decimal(wdm)} = {potential}", ""))
    if not weapon.missile and (barrier := attack.amount("barrier")):
        potential = max(0, potential - barrier)
        rolls.say(f"Barrier {barrier}")
    return Blow(potential, potential, "C" if flat else weapon.type)


def _special_effect(rolls: Rolls, attack: Attack, blow: Blow) -> Outcome:
    missile = attack.weapon.numbers.missile
    braced = attack.amount("set against a charge")
    if missile or braced or attack.amount("thrust"):
        what = "Special effect" if missile else "Impales"
        secret = attack.request.attacker.npc
        if rolls.chance(what, blow.force * (2 if braced else 1), 100, secret=secret):
            return rolls.consult("Effect", "missile-effect")
    return Outcome()


def _wound_effects(rolls: Rolls, attack: Attack, location: int, points: int, kind: DamageType) -> None:
    target = attack.request.target
    sore = sore_at(target, location) if points else ""
    lethal, subdual = split(points, kind)
    if points > shock_factor(target) or sore == "ulceration":
        resist_shock(rolls, target)
    if sore or (lethal and attack.amount("dirty weapon")):
        risk_infection(rolls, target)
    if 6 <= location <= 12:
        retch(rolls, target)
    if suffering(target, "puerperal") and not is_vital(target, location) and rolls.chance("Bruising", subdual, 100):
        disable(rolls, target, location)


def _impact(rolls: Rolls, attack: Attack, blow: Blow, special: Outcome) -> None:
    attacker, target = attack.request.attacker, attack.request.target
    if "stopping" in special.effects:
        stop(rolls, target, Fraction(blow.force, mass(target)))
    if "stun" in special.effects:
        stun(rolls, target)
    elif "daze" in special.effects:
        daze(rolls, target)
    if attack.amount("set against a charge"):
        bash(rolls, target, mass(target, charging=True), secret=target.npc)
    elif not attack.weapon.numbers.missile and (attack.amount("charging") or in_play(rolls.scene, "bash on a hit")):
        weight = mass(attacker, charging=bool(attack.amount("charging"))) + LENGTHS.index(attack.weapon.numbers.length)
        bash(rolls, target, weight - mass(target), secret=attack.check.secret)
