"""What a defender takes off an attacker's chance."""

from dataclasses import dataclass

from rules.games.aftermath.character.abilities import cda, helpless
from rules.games.aftermath.character.gear import numbers
from rules.games.aftermath.checks.skills import averaged, score_or_nothing, weapon_defence
from rules.games.aftermath.combat.armour import shield_of
from rules.games.aftermath.combat.weapons import Weapon, bare_hands, in_hand, trained_in
from rules.games.aftermath.health.impairments import halved_by
from rules.games.aftermath.health.locations import usable_arms
from rules.games.aftermath.state import FightState, Gait, Stance
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet

GAITS: dict[Gait, int] = {"walk": 1, "trot": 2, "canter": 4, "gallop": 6}
"""Metres a phase."""
HORSE_CDA = 2


@dataclass(frozen=True)
class Defence:
    dodge: int = 0
    parry: int = 0


def parrying_weapon(sheet: Sheet) -> Weapon:
    weapon = in_hand(sheet)
    return bare_hands(sheet) if weapon.numbers.missile else weapon


def defending_score(sheet: Sheet, *, defending: bool = False) -> int:
    """Someone with a missile weapon parries only by choice, since it spoils their shot."""
    stance = sheet.part(Stance)
    if not usable_arms(sheet):
        return 0
    if in_hand(sheet).numbers.missile and stance.guard not in ("parry", "defend") and not defending:
        return 0
    score = score_or_nothing(sheet, parrying_weapon(sheet).skill, combat=True)
    if not sheet.carried("weapon"):  # Ruling: a sheet that lists no weapons parries with its best skill.
        score = max([score, *(sheet.number(each.skill) for each in trained_in(sheet) if not each.numbers.missile)])
    return averaged(score, score_or_nothing(sheet, "Beast Riding")) if stance.gait else score


def defence(scene: Scene, sheet: Sheet, *, missile: bool, from_behind: bool = False) -> Defence:
    if helpless(sheet):
        return Defence()
    stance = sheet.part(Stance)
    turn = scene.state(sheet, FightState)
    dodge = turn.fixed.get("CDA", cda(sheet) if sheet.stats.keys() >= {"DFT", "SPD"} else 0)
    if stance.gait:
        dodge = HORSE_CDA * (GAITS[stance.gait] if missile else 1) + dodge // 2
    defending = stance.guard == "defend" or turn.doing == "Defend"
    # Ruling: nobody parries a blow from behind, as in the example of the alley.
    open_to_it = missile or from_behind or turn.unguarded or turn.off_guard
    parry = 0 if open_to_it else weapon_defence(defending_score(sheet, defending=defending))
    if defending:
        parry = parry * 3 // 2
    if (shield := shield_of(sheet)) and not from_behind:
        parry += numbers(shield).bonus
    if halved_by(sheet):
        return Defence(dodge // 2, (dodge + parry) // 2 - dodge // 2)
    return Defence(dodge, parry)
