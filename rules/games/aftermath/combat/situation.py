"""The attack modifiers that the sheets and the fight settle, and the rules that an attack would bend."""

from dataclasses import replace

from rules.games.aftermath.character.abilities import helpless, posture
from rules.games.aftermath.character.lists import MODIFIERS
from rules.games.aftermath.checks.skills import implied, with_own_state
from rules.games.aftermath.combat.weapons import Weapon, second_weapon
from rules.games.aftermath.health.incapacitation import is_stunned
from rules.games.aftermath.health.limbs import usable_arms
from rules.games.aftermath.state import Stance, Tempo, tempo
from rules.names import fold
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named, unasked

_POSTURES = ("prone", "kneeling")


def attack_modifiers(scene: Scene, request: AttackRequest, weapon: Weapon) -> tuple[Modifier, ...]:
    """Those that were given, and those that need no telling. A posture that is named replaces the known one."""
    attacker = request.attacker
    given = with_own_state(attacker, weapon.skill, request.modifiers, armed=weapon.numbers.form != "unarmed")
    if weapon.numbers.missile:
        return implied(given, _for_a_shot(scene, request))
    settled = {"one-handed": weapon.numbers.hands > 1 and usable_arms(attacker) == 1}
    for prefix, sheet in (("", attacker), ("target ", request.target)):
        if posture(sheet) in _POSTURES and not any(named(given, prefix + each) for each in _POSTURES):
            settled[prefix + posture(sheet)] = True
    given = implied(given, settled)
    second = second_weapon(attacker, weapon)
    if second and not named(given, "two weapons"):
        return (*given, replace(unasked(MODIFIERS, "two weapons"), amount=second.numbers.rating))
    return given


def _for_a_shot(scene: Scene, request: AttackRequest) -> dict[str, object]:
    """Ruling: a target is newly acquired if the last shot of this fight was at someone else."""
    state, target = tempo(scene, request.attacker), scene.fighter(request.target)
    return {
        "surprised": scene.caught_unawares(request.attacker),
        "hip fire": state.moving,
        "new target": target and state.shot_at not in (None, target.id),
        "engaged": _shoots_engaged(scene, request) and not scene.dice.entered,
    }


def _shoots_engaged(scene: Scene, request: AttackRequest) -> bool:
    return is_engaged(scene, request.attacker) and not named(request.modifiers, "not engaged")


def is_engaged(scene: Scene, sheet: Sheet) -> bool:
    """Whether someone who has closed with the character is still able to attack."""
    closed = tempo(scene, sheet).engaged_with
    fighters = scene.fight.fighters if scene.fight else []
    near = [each.sheet for each in fighters if each.id in closed or scene.key(each.sheet) == sheet.part(Stance).held_by]
    return any(not helpless(other) and not is_stunned(other) for other in near)


def remember_attack(scene: Scene, request: AttackRequest, weapon: Weapon) -> None:
    attacker, target = scene.fighter(request.attacker), scene.fighter(request.target)
    if attacker is None or target is None:
        return
    if weapon.numbers.missile:
        attacker.part(Tempo).shot_at = target.id
    else:
        state = target.part(Tempo)
        state.engaged_with = sorted({*state.engaged_with, attacker.id})


def disengage(fight: Fight, fighter: Fighter) -> None:
    fighter.part(Tempo).engaged_with = []
    for other in fight.fighters:
        state = other.part(Tempo)
        state.engaged_with = [each for each in state.engaged_with if each != fighter.id]


def objections(scene: Scene, request: AttackRequest, weapon: Weapon) -> list[str]:
    """Why the book would not allow this attack. No save is put ahead of dice from the table, so it is listed."""
    sheet = request.attacker
    unsaved = scene.dice.entered and _shoots_engaged(scene, request) and not named(request.modifiers, "engaged")
    arms, form, state = usable_arms(sheet), weapon.numbers.form, tempo(scene, sheet)
    reasons = {
        f"{sheet.name} has no arm to use it with": not arms and form != "unarmed",
        f"{sheet.name} is engaged, and needs a DFT AST to fire": unsaved and weapon.numbers.missile,
        "a bow takes two arms": arms == 1 and form == "bow",
        "only guns and crossbows fire on the move": state.moving
        and form in ("bow", "thrown")
        and "crossbow" not in fold(weapon.name),
        f"{sheet.name} is stunned, and cannot attack": is_stunned(sheet),
        f"{sheet.name} must spend an action to pick it up": weapon.numbers.dropped,
    }
    return [reason for reason, holds in reasons.items() if holds]
