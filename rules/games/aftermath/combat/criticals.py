"""The Critical Effect Table, and the injuries that it leaves."""

from rules.games.aftermath.character.abilities import healing_rate, is_personality
from rules.games.aftermath.character.gear import DamageType
from rules.games.aftermath.checks.arithmetic import TURN, Handful
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.harm import cripple, hurt, is_dead, kill
from rules.games.aftermath.health.incapacitation import DAZED, STUNNED, daze, shock, stun
from rules.games.aftermath.health.locations import is_vital, place, region
from rules.games.aftermath.health.numbers import Given
from rules.games.aftermath.state import Body
from rules.plugin.contract.conditions import DAY, HOUR, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.report import Report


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
    numbers: dict[str, Value] = {"location": location}
    if is_vital(sheet, location):
        grade = rolls.graded(sheet, "HLH", "against the numbing")
        if grade in ("failed", "disaster"):
            shock(rolls, sheet)
            return
        note, numbers = ("dazed", DAZED) if grade == "critical" else ("stunned", STUNNED)
    sheet.conditions.append(Condition(kind="Disabled", every=HOUR, note=note, numbers=dict(numbers)))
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
        sheet.conditions.append(_bleeding(rolls, sheet))


def mending(sheet: Sheet, injury: str, location: int) -> Condition:
    days = max(1, 100 - sheet.number("HLH", 0))
    return Condition(kind="Mending", every=days * DAY, note=injury.lower(), numbers={"location": location})


def _bleeding(rolls: Rolls, sheet: Sheet) -> Condition:
    turns = (healing_rate(sheet) if "HLH" in sheet.stats else 0) + rolls.throw(Handful(1, 6)).total
    within = sheet.secret(f"in {turns} turns", "soon")
    rolls.say(f"{sheet.name} will bleed to death {within} without first aid or cautery.")
    return Condition(kind="Bleeding", every=turns * TURN, note="needs first aid at once")


def _start_bleeding(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition:
    Given(typed)
    return _bleeding(Rolls(scene, report), sheet)


def _bleed_out(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    kill(Rolls(scene, report), sheet, "blood loss")
    return False


def _start_disabled(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> None:
    disable(Rolls(scene, report), sheet, Given(typed, "location").number("location", high=30))


def _regain_use(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    return not Rolls(scene, report).save(sheet, "HLH", "to shake off the numbness")


def _start_mending(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition:
    location = Given(typed, "location").number("location", high=30)
    return mending(sheet, f"Broken bone at {place(sheet, location)}", location)


def _knit(scene: Scene, sheet: Sheet, condition: Condition, report: Report) -> bool:
    how = "well" if condition.number("set") else "without a surgeon's help"
    report.say(f"{sheet.name} has healed {how}: {condition.note}.")
    return False


INJURIES = (
    Affliction("Disabled", "Numb until an hourly Health AST", "location 21", _start_disabled, _regain_use),
    Affliction("Bleeding", "Death in Health Group + 1d6 turns", "", _start_bleeding, _bleed_out),
    Affliction(
        "Mending", "A bone or stump takes 100 days less Health", "location 15", _start_mending, _knit, ("broken bone",)
    ),
)
