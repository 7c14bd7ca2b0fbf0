"""The attack modifiers that the sheets and the fight settle, and the rules that an attack would bend."""

from collections.abc import Sequence
from dataclasses import replace

from rules.games.aftermath.character.abilities import posture
from rules.games.aftermath.character.lists import MODIFIERS
from rules.games.aftermath.checks.chances import implied, with_own_state
from rules.games.aftermath.combat.countdown import VIOLENT
from rules.games.aftermath.combat.movement import is_charging, is_engaged, momentum
from rules.games.aftermath.combat.weapons import Weapon, in_hand, second_weapon
from rules.games.aftermath.health.incapacitation import is_stunned
from rules.games.aftermath.health.locations import usable_arms
from rules.games.aftermath.state import FightState, Stance, phase
from rules.names import fold
from rules.plugin.combat.ammunition import shortage
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, implied_modifier, named, with_implied
from rules.text import code


def attack_modifiers(scene: Scene, request: AttackRequest, weapon: Weapon) -> tuple[Modifier, ...]:
    """The modifiers that were typed, and those that the fight implies."""
    attacker = request.attacker
    state = scene.state(request.attacker, FightState)
    given = with_own_state(attacker, weapon.skill, request.modifiers, armed=weapon.numbers.form != "unarmed")
    if weapon.numbers.missile:
        target = scene.fighter(request.target)
        settled = {
            "surprised": scene.caught_unawares(attacker),
            "hip fire": state.moving or momentum(scene, attacker),
            # Ruling: a target is newly acquired if the last shot of this fight was at someone else.
            "new target": target and state.shot_at not in (None, target.id),
            "engaged": is_engaged(scene, attacker) and not scene.dice.entered,
        }
        return implied(given, settled)
    if second := second_weapon(attacker, weapon):
        given = with_implied(given, [replace(implied_modifier(MODIFIERS, "two weapons"), amount=second.numbers.rating)])
    settled = {
        "one-handed": weapon.numbers.hands > 1 and usable_arms(attacker) == 1,
        "charging": is_charging(scene, attacker),
        posture(attacker): posture(attacker) != "standing",
        f"target {posture(request.target)}": posture(request.target) != "standing",
    }
    return implied(given, settled)


def bar_to_attacking(scene: Scene, sheet: Sheet, weapon: Weapon) -> str:
    """Why no attack is on offer, or nothing if one may be."""
    if is_stunned(sheet) and scene.fight:
        return f"{sheet.name} is stunned and cannot attack. Defend until it wears off."
    if shots_left(scene, sheet, weapon) == 0:
        return f"{sheet.name}'s {weapon.name} is empty. Reload, or take up another weapon."
    return jam(scene, sheet, weapon)


def jam(scene: Scene, sheet: Sheet, weapon: Weapon) -> str:
    """Why the gun cannot be fired at all, or nothing if it can."""
    if scene.state(sheet, FightState).jammed and weapon.numbers.bdg:
        return f"{sheet.name}'s gun is jammed. Clear it with {code('/encounter act action:Clear Weapon')}."
    return ""


def shots_left(scene: Scene, sheet: Sheet, weapon: Weapon) -> int | None:
    """None where they are not counted. Ruling: every weapon starts a fight loaded."""
    if not (weapon.numbers.shots and scene.fighting(sheet)):
        return None
    return max(0, weapon.numbers.shots - scene.state(sheet, FightState).fired.get(weapon.name, 0))


def objections(scene: Scene, sheet: Sheet, weapon: Weapon) -> list[str]:
    """Why the book would not let this weapon be used as things stand."""
    arms = usable_arms(sheet)
    figures = weapon.numbers
    moving = scene.state(sheet, FightState).moving
    held = in_hand(sheet)
    drawn = weapon in (held, second_weapon(sheet, held)) or figures.form == "unarmed"
    stowed = scene.fighting(sheet) and weapon.item in sheet.gear and not drawn
    fires_on_the_move = figures.bdg or "crossbow" in fold(weapon.name) or sheet.part(Stance).gait
    short = shortage(sheet, weapon.row) if weapon.shoots else ""
    on_the_move = moving or (momentum(scene, sheet) and phase(scene))
    charges = not figures.missile and is_charging(scene, sheet)
    reasons = {
        f"{sheet.name} has no arm to use it with": not arms and figures.form != "unarmed",
        short.removesuffix("."): short,
        f"the {weapon.name} is empty, and must be reloaded": shots_left(scene, sheet, weapon) == 0,
        "a bow takes two arms": arms == 1 and figures.form == "bow",
        "moving takes the action, and only guns and crossbows are used on the move": on_the_move
        and not (fires_on_the_move or charges),
        f"{sheet.name} is stunned, and cannot attack": is_stunned(sheet),
        f"it takes an action to {'pick up' if figures.dropped else 'draw'} the {weapon.name}": figures.dropped
        or stowed,
    }
    return [reason for reason, holds in reasons.items() if holds]


def is_spent(scene: Scene, sheet: Sheet, weapon: Weapon) -> bool:
    """Whether the present action has no attack left in it."""
    state = scene.state(sheet, FightState)
    return state.attacks >= weapon.numbers.attacks or state.doing not in ("", *VIOLENT)


def rules_bent(scene: Scene, request: AttackRequest, weapon: Weapon, modifiers: Sequence[Modifier]) -> list[str]:
    """A line for each. No save is put ahead of dice from the table, so one that is owed is listed here."""
    sheet = request.attacker
    reasons = objections(scene, sheet, weapon)
    if is_spent(scene, sheet, weapon) and not named(modifiers, "secondary"):
        reasons.append(f"{sheet.name}'s action is spent, and another attack must wait for the next")
    settled = named(modifiers, "engaged") or named(modifiers, "not engaged")
    if weapon.numbers.missile and is_engaged(scene, sheet) and not settled:
        reasons.append(f"{sheet.name} is engaged, and needs a DFT AST to fire")
    if named(modifiers, "charging") and scene.fighting(sheet) and not is_charging(scene, sheet):
        reasons.append(f"{sheet.name} has not run far enough in a straight line to charge")
    return [f"By the book, {reason}." for reason in reasons]
