"""Turning a request into a strike: the weapon used, what the fight already settles, and what cannot be done."""

from rules.errors import Refusal
from rules.games.timelord.checks.modifiers import ACTIONS, implied
from rules.games.timelord.combat.holds import holds_on
from rules.games.timelord.combat.strike import Strike
from rules.games.timelord.combat.weapons import as_thrown, dropped_by, wielded
from rules.games.timelord.state import RoundState
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.scene import Scene
from rules.plugin.parsing.modifiers import named, with_implied
from rules.text import code


def read_strike(scene: Scene, request: AttackRequest) -> Strike:
    attacker = request.attacker
    weapon = wielded(scene, attacker, request.weapon)
    areas = request.distance.length if request.distance else None
    if not weapon.ranged and (areas or named(request.modifiers, "thrown")):
        weapon = as_thrown(weapon) or weapon
    declared = ACTIONS.exact(scene.state(attacker, RoundState).action)
    modifiers = with_implied(request.modifiers, [implied("change of plan")] if declared and declared.busy else [])
    if named(modifiers, "snapshot"):  # a snapshot is itself a change of plan
        modifiers = tuple(each for each in modifiers if each.name != "change of plan")
    strike = Strike(attacker, request.targets, weapon, areas, modifiers)
    _check_hands(scene, strike)
    _check_reach(strike)
    _check_use(strike)
    return strike


def _check_hands(scene: Scene, strike: Strike) -> None:
    attacker = strike.attacker
    if holds_on(scene, attacker) and not scene.state(attacker, RoundState).seized and not strike.weapon.holds:
        raise Refusal(f"{attacker.name} is restrained. Grapple back, or try {code('/timelord break-free')}.")
    for name in dropped_by(scene, attacker):
        if name == strike.weapon.name or (strike.range and not strike.weapon.ranged):
            raise Refusal(f"{attacker.name} has dropped the {name}. Use another, or {code('/timelord pick-up')}.")


def _check_reach(strike: Strike) -> None:
    weapon = strike.weapon
    if strike.range and not weapon.ranged:
        raise Refusal(f"An attack with {weapon.name} stays within one area. Leave out the range, or throw or shoot.")
    if weapon.range is not None and (strike.range or 0) > weapon.range:
        raise Refusal(f"That is out of range for {weapon.name}. Move closer, or use another weapon.")
    if strike.has("crowded") and not weapon.short:
        raise Refusal(f"There is no room for {weapon.name} in a crowded area. Use a knife or bare hands.")
    most = 2 if strike.has("into melee") else 1
    if len(strike.targets) > most and not (strike.at_area or strike.sweeps):
        raise Refusal(f"An attack with {weapon.name} has one target. Name one, or use a burst or an explosive.")


def _check_use(strike: Strike) -> None:
    weapon = strike.weapon
    aimed_blow = not (weapon.holds or strike.at_area)
    needs = {
        "burst": (weapon.automatic, "a submachine-gun"),
        "stun": (weapon.stuns or weapon.natural == "soft", "a blaster or Martial Arts"),
        "single shot": (not strike.burst, "one target and no burst"),
        "at area": (bool(weapon.blast), "an explosive"),
        "thrown": (weapon.ranged, "something that can be thrown"),
        "snapshot": (weapon.ranged, "a ranged weapon"),
        "group fire": (weapon.ranged, "a ranged weapon"),
        "into melee": (weapon.ranged and aimed_blow, "a ranged weapon aimed at one target"),
        "disarm": (aimed_blow, "a blow or a shot"),
        "break weapon": (aimed_blow and strike.has("aiming"), "a blow or a shot, and the weapon's Size as aiming"),
    }
    for name, (met, what) in needs.items():
        if strike.has(name) and not met:
            raise Refusal(f"The modifier {name} needs {what}. Change the attack, or leave it out.")
    if negative := next((each for each in strike.modifiers if each.amount < 0), None):
        raise Refusal(f"The number after {negative.name} cannot be negative. Give 0 or more.")
