"""Turning a request into a strike: the weapon used, what the fight already settles, and what cannot be done."""

from dataclasses import replace

from rules.errors import Refusal
from rules.games.timelord.checks.modifiers import MODIFIERS, implied
from rules.games.timelord.combat.areas import beside, stride
from rules.games.timelord.combat.attacks.strike import Strike
from rules.games.timelord.combat.holds import is_held
from rules.games.timelord.combat.weapons import WEAPONS, as_thrown, dropped_by, wielded
from rules.games.timelord.state import FightState, RoundState
from rules.plugin.combat.ammunition import shortage
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.scene import Scene
from rules.plugin.model.spots import cell_of
from rules.plugin.parsing.modifiers import with_implied
from rules.text import code

UNCROWDED = 5
"""The most who can share an area and act freely."""


def read_strike(scene: Scene, request: AttackRequest) -> Strike:
    attacker = request.attacker
    weapon = wielded(scene, attacker, request.weapon)
    areas = request.distance.length if request.distance else None
    strike = Strike(attacker, request.targets, weapon, areas, request.modifiers)
    if not weapon.ranged and (strike.has("thrown") or (areas and not request.remembered)):
        strike = replace(strike, weapon=as_thrown(weapon) or weapon)
    elif not weapon.ranged and areas and _can_close(scene, strike, areas):
        strike = replace(strike, range=0, closing=areas)
    if by_range := WEAPONS.range_modifier(strike.weapon, request.distance):
        strike = replace(strike, modifiers=(by_range, *strike.modifiers))
    strike = _with_what_is_known(scene, strike)
    _check_reach(scene, strike)
    _check_use(strike)
    return strike


def objection(scene: Scene, strike: Strike) -> str:
    """Why the book does not allow an attack that can be made all the same. Empty if it does."""
    name = strike.attacker.name
    weapon = strike.weapon
    carried = weapon.thrown_from or weapon.name
    turn = scene.state(strike.attacker, RoundState)
    state = scene.state(strike.attacker, FightState)
    if is_held(scene, strike.attacker) and not weapon.holds:
        return f"{name} is restrained, and may only grapple back or try {code('/timelord break-free')}."
    if carried in dropped_by(scene, strike.attacker):
        return f"{name} has dropped the {carried}, and must first use {code('/timelord pick-up')}."
    if turn.forfeit:
        return f"{name} has {turn.forfeit} this turn, which forfeits the attack."
    if turn.attacked:
        return f"{name} has made this turn's one attack."
    if weapon.shoots and (short := shortage(strike.attacker, weapon, strike.rounds)):
        return short
    if weapon.shots and state.fired.get(weapon.name, 0) + strike.rounds > weapon.shots:
        return f"{name} must reload the {weapon.name} first."
    if carried in state.thrown:
        return f"{name} has thrown that weapon, and must pick it up first."
    others = beside(scene, strike.targets[0] if strike.closing else strike.attacker)
    if len(others) + (2 if strike.closing else 1) > UNCROWDED and not weapon.short:
        return f"{name} is in a crowded area, where only short and natural weapons serve."
    return ""


def _can_close(scene: Scene, strike: Strike, areas: int) -> bool:
    """Whether the attack can carry them to its target. On a map that takes a move."""
    fighter = scene.fighter(strike.attacker)
    if fighter and cell_of(fighter):
        return False
    return areas <= stride(scene, strike.attacker) and not _changes_plan(scene, strike)


def _changes_plan(scene: Scene, strike: Strike) -> bool:
    """Whether the attacker declared something else, or an attack on someone else."""
    turn = scene.state(strike.attacker, RoundState)
    return turn.busy or turn.target not in ("", strike.targets[0].name)


def _with_what_is_known(scene: Scene, strike: Strike) -> Strike:
    """Add a change of plan, and whoever else stands in the target's area."""
    modifiers = strike.modifiers
    if _changes_plan(scene, strike):
        modifiers = with_implied(modifiers, [implied("change of plan")])
    if strike.has("snapshot"):  # a snapshot is itself a change of plan
        modifiers = tuple(each for each in modifiers if each.name != "change of plan")
    targets = strike.targets
    shooter = scene.fighter(strike.attacker)
    others = [each for each in beside(scene, targets[0]) if each is not shooter] if strike.weapon.ranged else []
    friends = [each for each in others if shooter and each.side == shooter.side]
    if strike.at_area:
        targets += tuple(each.sheet for each in others if all(each.sheet is not named for named in targets))
    elif friends and len(targets) == 1:
        modifiers = with_implied(modifiers, [implied("into melee", len(friends))])
        targets += (friends[0].sheet,)
    return replace(strike, targets=targets, modifiers=modifiers)


def _check_reach(scene: Scene, strike: Strike) -> None:
    weapon = strike.weapon
    if strike.range and not weapon.ranged:
        if dropped := dropped_by(scene, strike.attacker):
            ways = f"{code('/timelord pick-up')}, or name it as the {code('weapon:')} to attack all the same"
            raise Refusal(f"{strike.attacker.name} has dropped the {dropped[0]}. Use {ways}.")
        raise Refusal(f"An attack with {weapon.name} stays within one area. Close in first, or throw or shoot.")
    if weapon.range is not None and (strike.range or 0) > weapon.range and not WEAPONS.range_table(weapon):
        raise Refusal(f"That is out of range for {weapon.name}. Move closer, or use another weapon.")
    if strike.has("crowded") and not weapon.short:
        raise Refusal(f"There is no room for {weapon.name} in a crowded area. Use a knife or bare hands.")
    most = 2 if strike.has("into melee") else 1
    if len(strike.targets) > most and not (strike.at_area or strike.sweeps):
        raise Refusal(f"An attack with {weapon.name} has one target. Name one, or use a burst or an explosive.")


def _check_use(strike: Strike) -> None:
    weapon = strike.weapon
    aimed_blow = not (weapon.holds or strike.at_area)
    fits = {
        "burst": weapon.automatic,
        "stun": weapon.stuns or weapon.natural == "soft",
        "single shot": not strike.burst,
        "at area": weapon.blast,
        "thrown": weapon.ranged,
        "snapshot": weapon.ranged,
        "group fire": weapon.ranged,
        "into melee": weapon.ranged and aimed_blow,
        "disarm": aimed_blow,
        "break weapon": aimed_blow and strike.has("aiming"),
    }
    for name, met in fits.items():
        if strike.has(name) and not met:
            raise Refusal(
                f"The modifier {name} needs {MODIFIERS.find(name).needs}. Change the attack, or leave it out."
            )
    if negative := next((each for each in strike.modifiers if each.amount < 0), None):
        raise Refusal(f"The number after {negative.name} cannot be negative. Give 0 or more.")
