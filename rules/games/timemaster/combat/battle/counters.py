"""Battle counters: troops, vehicles and craft, each a sheet with a `Counter` stat."""

from typing import ClassVar

from rules.games.timemaster.character.abilities import word
from rules.games.timemaster.health.harm import passes
from rules.games.timemaster.state import RoundState, Stance
from rules.plugin.combat.vitals import Status
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import total
from rules.report import Report
from rules.text import code, plural, signed

KINDS = ("troops", "vehicle", "hard vehicle", "aircraft", "spacecraft")
TROOPS, VEHICLE, HARD_VEHICLE, AIRCRAFT, SPACECRAFT = KINDS
WRECKED_MR = -50

_MORALE_MODIFIER = {"S": 0, "L": -10, "M": -15, "H": -20, "C": -30}
_MR_LOST = {"S": 10, "L": 20, "M": 30, "H": 40}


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


def craft_of(scene: Scene, sheet: Sheet) -> Sheet | None:
    """The craft itself, the one in the character's stance, or else their side's only craft that has no pilot."""
    if counter(sheet):
        return sheet if flies(sheet) else None
    if key := sheet.part(Stance).craft:
        return scene.by_key(key)
    if scene.fight is None or (fighter := scene.fighter(sheet)) is None:
        return None
    ours = [each.sheet for each in scene.fight.fighters if each.side == fighter.side]
    free = [each for each in ours if flies(each) and "Pilot" not in each.stats and not each.part(Unit).destroyed]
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
    name = f"morale {signed(modifier)} →" if modifier else "morale"
    if passes(
        scene, sheet, sheet.secret(name, name.removesuffix(" →")), _morale(scene, sheet) + modifier, report, outcomes
    ):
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
        check_morale(scene, sheet, _MORALE_MODIFIER[result[0]], report, falls_back="K" in result)
    elif result[0] == "C":
        shoot_down(sheet, report, grounded=grounded)
    else:
        degrade(sheet, _MR_LOST[result[0]], report, grounded=grounded)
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
