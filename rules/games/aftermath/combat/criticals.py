"""The Critical Effect Table, and the injuries that it leaves."""

from rules.games.aftermath.character.abilities import healing_rate, is_personality
from rules.games.aftermath.character.gear import DamageType
from rules.games.aftermath.checks.arithmetic import TURN, Handful
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.conditions import Effect, Wound
from rules.games.aftermath.health.harm import cripple, hurt, is_dead, kill
from rules.games.aftermath.health.incapacitation import DAZED, STUNNED, daze, shock, stun
from rules.games.aftermath.health.locations import is_vital, place, region
from rules.games.aftermath.state import Body, Location
from rules.plugin.contract.conditions import DAY, HOUR
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers


class Injury(Numbers):
    location: Location


def roll_critical(rolls: Rolls, sheet: Sheet, modifier: int) -> str:
    effect = "".join(rolls.consult("Critical effect", "critical-effect", modifier).effects)
    # Ruling: the save that softens an effect is part of the Lethal entry, and is made against that alone.
    if effect == "lethal" and is_personality(sheet) and rolls.save(sheet, "HLH", "to soften it to a trauma"):
        return "trauma"
    return effect


def suffer(rolls: Rolls, sheet: Sheet, effect: str, location: int, points: int, kind: DamageType) -> None:
    """Take a blow's damage together with its critical effect."""
    if effect == "trauma":
        _trauma(rolls, sheet, location, points, kind)
        return
    hurt(rolls, sheet, points, kind)
    if is_dead(sheet):
        return
    if effect == "daze":
        daze(rolls, sheet)
    elif effect == "stun":
        stun(rolls, sheet)
    elif effect == "disable":
        disable(rolls, sheet, location)
    elif effect == "lethal" and is_vital(sheet, location):
        kill(rolls, sheet, "a death blow")
    elif effect == "lethal":
        _sever(rolls, sheet, location, kind)


def disable(rolls: Rolls, sheet: Sheet, location: int) -> None:
    note = f"{place(sheet, location)} is useless"
    effect = Effect(location=location)
    if is_vital(sheet, location):
        grade = rolls.graded(sheet, "HLH", "against the numbing")
        if grade in ("failed", "disaster"):
            shock(rolls, sheet)
            return
        note, effect = ("dazed", DAZED) if grade == "critical" else ("stunned", STUNNED)
    sheet.conditions.append(effect.model_copy().lasting("Disabled", HOUR, note))
    rolls.say(f"{sheet.name}: {note}, until an hourly Health AST.")


def _trauma(rolls: Rolls, sheet: Sheet, location: int, points: int, kind: DamageType) -> None:
    cripple(rolls, sheet, location, points)
    hurt(rolls, sheet, points // 2, "L")
    if is_dead(sheet):
        return
    if not rolls.save(sheet, "HLH", "against being disabled"):
        disable(rolls, sheet, location)
    if rolls.chance("Sever", points, 100):
        _sever(rolls, sheet, location, kind)


def _sever(rolls: Rolls, sheet: Sheet, location: int, kind: DamageType) -> None:
    if region(sheet, location) in ("head", "neck"):
        kill(rolls, sheet, "a death blow")
        return
    cuts = kind in ("L", "B")  # Ruling: lethal and combination damage cut; the rest break bones.
    injury = f"{'Severed' if cuts else 'Broken bone'} at {place(sheet, location)}"
    rolls.say(f"{injury}.")
    sheet.conditions.append(mending(sheet, injury, location))
    if cuts:
        body = sheet.part(Body)
        body.scars.append(injury)
        body.severed = sorted({*body.severed, location})
    if cuts or not rolls.save(sheet, "HLH", "against a compound fracture"):
        sheet.conditions.append(bleeding(rolls, sheet))


def mending(sheet: Sheet, injury: str, location: int) -> Condition:
    days = max(1, 100 - sheet.number("HLH", 0))
    return Wound(location=location).lasting("Mending", days * DAY, injury.lower())


def bleeding(rolls: Rolls, sheet: Sheet) -> Condition:
    turns = (healing_rate(sheet) if "HLH" in sheet.stats else 0) + rolls.throw(Handful(1, 6)).total
    within = sheet.secret(f"in {turns} turns", "soon")
    rolls.say(f"{sheet.name} will bleed to death {within} without first aid or cautery.")
    return Condition(kind="Bleeding", every=turns * TURN, note="needs first aid at once")


def bleed_out(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    kill(rolls, sheet, "blood loss")
    return False


def start_disabled(rolls: Rolls, sheet: Sheet, injury: Injury) -> None:
    disable(rolls, sheet, injury.location)


def regain_use(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    return not rolls.save(sheet, "HLH", "to shake off the numbness")


def broken_bone(rolls: Rolls, sheet: Sheet, injury: Injury) -> Condition:
    return mending(sheet, f"Broken bone at {place(sheet, injury.location)}", injury.location)


def knit(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    how = "well" if Wound.of(condition).set else "without a surgeon's help"
    rolls.say(f"{sheet.name} has healed {how}: {condition.note}.")
    return False
