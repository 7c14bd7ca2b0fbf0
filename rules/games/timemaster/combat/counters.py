"""Battle counters, each a sheet with a `Counter` stat: which fire can harm them, and what a hit does."""

from typing import ClassVar, Literal

from pydantic import field_serializer

from rules.data import NamedRow, load_catalog
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character.abilities import word
from rules.games.timemaster.combat.armour import ARMOUR, shield_shift
from rules.games.timemaster.combat.weapons import Weapon
from rules.games.timemaster.health.harm import passes
from rules.games.timemaster.state import RoundState, Stance
from rules.games.timemaster.tables import CHARTS
from rules.plugin.combat.vitals import Status
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import total
from rules.report import Report
from rules.text import code, listing, plural, signed

KINDS = ("troops", "vehicle", "hard vehicle", "aircraft", "spacecraft")
TROOPS, VEHICLE, HARD_VEHICLE, AIRCRAFT, SPACECRAFT = KINDS
WRECKED_MR = -50
Mark = Literal["hard", "soft", "armoured", "unarmoured", "suit"]

ARMOURED = 60
_MARKS: dict[str, str] = CHARTS["marks"]
_BY_BLOW: dict[str, str] = CHARTS["fire_by_blow"]


class Unit(Part):
    key: ClassVar[str] = "timemaster.unit"
    routed: bool = False
    destroyed: bool = False
    mr_lost: int = 0
    fuel: int | None = None
    """Rounds of time on target, once a dogfight has begun."""


def counter(sheet: Sheet) -> str:
    """What the sheet is a counter of, or nothing for a character."""
    return word(sheet, "Counter")


def flies(sheet: Sheet) -> bool:
    return counter(sheet) in (AIRCRAFT, SPACECRAFT)


def can_fly(sheet: Sheet) -> bool:
    return flies(sheet) and not sheet.part(Unit).destroyed


def has_morale(sheet: Sheet) -> bool:
    return bool(counter(sheet)) and not flies(sheet) and not sheet.part(Unit).destroyed


def craft_of(scene: Scene, sheet: Sheet) -> Sheet | None:
    """The craft itself, the one in the character's stance, or else their side's only craft that has no pilot."""
    if counter(sheet):
        return sheet if flies(sheet) else None
    if key := sheet.part(Stance).craft:
        return scene.by_key(key)
    if scene.fight is None or (fighter := scene.fighter(sheet)) is None:
        return None
    ours = [each.sheet for each in scene.fight.fighters if each.side == fighter.side]
    free = [each for each in ours if can_fly(each) and "Pilot" not in each.stats]
    return free[0] if len(free) == 1 else None


def outflown(scene: Scene, craft: Sheet, enemy: Sheet) -> str:
    """The letters of the enemy's manoeuvre against the craft this round."""
    fighter = scene.fighting(enemy)
    return scene.state(craft, RoundState).outflown.get(fighter.id, "") if fighter else ""


def own_bonus(sheet: Sheet) -> int:
    """What a counter adds to its defence die. A hard vehicle has some, so the GM must say how much."""
    return sheet.number("Defence Bonus", None if counter(sheet) == HARD_VEHICLE else 0)


def handling(sheet: Sheet) -> int:
    return sheet.number("MR", 0) - sheet.part(Unit).mr_lost


def counter_status(sheet: Sheet) -> Status:
    unit = sheet.part(Unit)
    if unit.destroyed:
        return Status("eliminated" if counter(sheet) == TROOPS else "destroyed", out=True)
    if flies(sheet):
        fuel = "" if unit.fuel is None else f", fuel for {plural(unit.fuel, 'round')}"
        return Status("damaged" if unit.mr_lost else "intact", f"MR {signed(handling(sheet))}{fuel}")
    if unit.routed:
        return Status("routed")
    return Status("steady" if counter(sheet) == TROOPS else "intact")


def check_morale(scene: Scene, sheet: Sheet, modifier: int, report: Report, *, falls_back: bool = False) -> bool:
    """The check against rout, or for a vehicle against destruction."""
    unit = sheet.part(Unit)
    troops = counter(sheet) == TROOPS
    failure = "is destroyed"
    if troops:
        failure = "is eliminated" if unit.routed else "is routed"
    outcomes = ("holds, but falls back one hex" if falls_back else "holds", failure)
    name = f"morale {signed(modifier)}" + sheet.secret(" →", "") if modifier else "morale"
    if passes(scene, sheet, name, _morale(scene, sheet) + modifier, report, outcomes):
        return True
    unit.destroyed = unit.routed or not troops
    unit.routed = troops
    if not troops:
        report.say(f"Any agent aboard faces {code('/timemaster hazard catastrophe')}.")
    elif not unit.destroyed:
        report.say("Before World War I they flee a full move; later they go to ground, unless routed in melee.")
    return False


def rally(scene: Scene, sheet: Sheet, modifier: int, report: Report) -> None:
    outcomes = ("rallies", "is still routed")
    sheet.part(Unit).routed = not passes(scene, sheet, "morale", _morale(scene, sheet) + modifier, report, outcomes)


def _morale(scene: Scene, sheet: Sheet) -> int:
    return sheet.number("Morale") + total(scene.effects(sheet), "battle")


def strike_counter(scene: Scene, sheet: Sheet, result: str, report: Report, *, grounded: bool = False) -> None:
    """Read a result on the battle fire, vehicle fire or anti-aircraft key."""
    if not flies(sheet):
        check_morale(scene, sheet, CHARTS["counter_hits"]["morale"][result[0]], report, falls_back="K" in result)
    elif result[0] == "C":
        shoot_down(sheet, report, grounded=grounded)
    else:
        degrade(sheet, CHARTS["counter_hits"]["mr"][result[0]], report, grounded=grounded)
        if "K" in result and not sheet.part(Unit).destroyed:
            _hole_tanks(scene, sheet, report)


def degrade(sheet: Sheet, points: int, report: Report, *, grounded: bool = False) -> None:
    sheet.part(Unit).mr_lost += points
    report.say(f"{sheet.name} loses {points} MR.")
    if handling(sheet) <= WRECKED_MR and not grounded:
        shoot_down(sheet, report)


def shoot_down(sheet: Sheet, report: Report, *, grounded: bool = False) -> None:
    sheet.part(Unit).destroyed = True
    if grounded:
        report.say(f"{sheet.name} explodes: a catastrophe with strike number 125 within 50 yards.")
    else:
        report.say(f"{sheet.name} is destroyed. Its crew may try {code('/timemaster air bail-out')}.")


def _hole_tanks(scene: Scene, sheet: Sheet, report: Report) -> None:
    unit = sheet.part(Unit)
    rounds = scene.dice.die(10)
    if unit.fuel is not None:
        unit.fuel = max(0, unit.fuel - rounds)
    report.say(f"A fuel line is hit: {plural(rounds, 'round')} less on target [d10].")


class Fire(NamedRow):
    harms: tuple[Mark, ...]

    @field_serializer("harms")
    def _in_words(self, harms: tuple[Mark, ...]) -> str:
        return listing(_MARKS[mark] for mark in harms) or "nothing on the ground"


FIRE = load_catalog(PACKAGE, "data/fire.toml", "fire_restriction", Fire)


def fire_of(weapon: Weapon) -> Fire:
    return FIRE.find(weapon.harms or _BY_BLOW.get(weapon.blow, "Missiles A"))


def wears_body_suit(sheet: Sheet) -> bool:
    return any(armour.book_name == "Body suit" for armour in ARMOUR.carried(sheet))


def armour_rating(sheet: Sheet) -> int:
    """The body's armour: helmets do not count."""
    return sheet.number(
        "AR", max((armour.rating for armour in ARMOUR.carried(sheet) if "torso" in armour.covers), default=0)
    )


def mark_of(sheet: Sheet) -> Mark:
    if counter(sheet) == HARD_VEHICLE:
        return "hard"
    if counter(sheet) == VEHICLE or flies(sheet):
        return "hard" if own_bonus(sheet) else "soft"
    if wears_body_suit(sheet):
        return "suit"
    return "armoured" if armour_rating(sheet) >= ARMOURED else "unarmoured"


def can_harm(weapon: Weapon, target: Sheet, *, grounded: bool = False) -> bool:
    if flies(target) and not grounded:
        return weapon.anti_air
    return mark_of(target) in fire_of(weapon).harms


def defence_bonus(weapon: Weapon, target: Sheet) -> int:
    """A vehicle's or craft's own bonus, or what troops' armour and shields are worth against light missiles."""
    if counter(target) != TROOPS or fire_of(weapon).name != "Missiles A":
        return own_bonus(target)
    rating = armour_rating(target) + 5 * shield_shift(target)
    return sum(rating >= least for least in (10, 16, 26))
