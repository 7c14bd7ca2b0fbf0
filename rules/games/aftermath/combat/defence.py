"""What protects a defender: dodging, parrying, a shield, and the armour on each location."""

from dataclasses import dataclass

from rules.games.aftermath.character.abilities import cda, helpless
from rules.games.aftermath.character.gear import numbers
from rules.games.aftermath.checks.arithmetic import nearest
from rules.games.aftermath.checks.chances import averaged, score_or_nothing, weapon_defence
from rules.games.aftermath.combat.weapons import Weapon, bare_hands, in_hand, trained_in
from rules.games.aftermath.health.impairments import halved_by
from rules.games.aftermath.health.locations import LOCATIONS, usable_arms
from rules.games.aftermath.state import FightState, Gait, Stance, in_play
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Item, Sheet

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


def shield_of(sheet: Sheet) -> Item | None:
    """A shield counts only for someone with two arms to use."""
    shields = (item for item in sheet.carried("armour") if numbers(item).shield)
    return next(shields, None) if usable_arms(sheet) == 2 else None


def value_at(item: Item, location: int) -> int:
    lost = item.numbers.get(f"lost {location}", 0)
    return max(0, numbers(item).av - (lost if isinstance(lost, int) else 0))


def layers(sheet: Sheet, location: int) -> list[Item]:
    """The best first."""
    worn = [item for item in sheet.carried("armour") if location in numbers(item).covers]
    return sorted(worn, key=lambda item: -value_at(item, location))


def _values(sheet: Sheet, location: int) -> list[int]:
    return sorted([sheet.number("AV", 0), *(value_at(item, location) for item in layers(sheet, location))])[::-1]


def armour_value(scene: Scene, sheet: Sheet, location: int) -> int:
    best, *others = _values(sheet, location)
    return best + sum(value // 4 for value in others) if in_play(scene, "layered armour") else best


def average_armour(sheet: Sheet) -> int:
    return nearest(sum(_values(sheet, location)[0] for location in LOCATIONS), len(LOCATIONS))


def wear_away(sheet: Sheet, location: int, points: int | None = None) -> None:
    """Take points from every layer on a location, or destroy them all."""
    for item in layers(sheet, location):
        left = 0 if points is None else max(0, value_at(item, location) - points)
        item.numbers[f"lost {location}"] = numbers(item).av - left


def against_constriction(item: Item, location: int, *, first: bool) -> int:
    value = value_at(item, location)
    match numbers(item).format:
        case "R":
            return 2 * value
        case "SR" | "FH":
            return value if first else value // 2
        case _:
            return 0
