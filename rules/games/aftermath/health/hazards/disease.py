"""A disease, from exposure to recovery or the crisis."""

import re

from rules.errors import Refusal
from rules.games.aftermath.checks.arithmetic import Handful, save_number
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.health.harm import cripple, hurt, kill
from rules.games.aftermath.health.hazards.formula import VECTORS
from rules.games.aftermath.health.impairments import listed_in, wound_level
from rules.games.aftermath.health.numbers import Given
from rules.games.aftermath.state import Body, in_play
from rules.plugin.contract.conditions import DAY, HOUR, Affliction
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.report import Report
from rules.text import listing

SYMPTOMS = (
    *("dysfunction", "dizziness", "dystopia", "fainting", "lesions", "nausea", "pain", "paralysis", "puerperal"),
    *("rheumatoid arms", "rheumatoid hands", "rheumatoid legs", "tinnitus", "ulceration", "weakness"),
)
_NUMBERS = ("name", "vector", "format", "targets", "incubation", "virulence", "cycle", "duration")


def _read(sheet: Sheet, typed: dict[str, Value]) -> Condition:
    given = Given(typed, *_NUMBERS, "symptoms", "location", "notes")
    virulence, incubation = given.number("virulence"), given.span("incubation", 0, HOUR)
    form, cycle = given.word("format", "acute", "episodic", "chronic"), given.span("cycle", 0, HOUR).seconds
    targets, words = given.attributes("targets"), f"{given.text('symptoms')} {given.text('notes')}".lower()
    if form != "chronic" and not (cycle and targets):
        raise Refusal(f"An {form} disease needs targets and a cycle, such as “targets WT, cycle 3 hours”.")
    if any(piece.strip() not in ("", *SYMPTOMS) for piece in re.split("[+&/,]", given.text("symptoms").lower())):
        raise Refusal(f"Join symptoms with +, and choose from {listing(SYMPTOMS)}.")
    for attribute in ("HLH", *targets):
        sheet.number(attribute)
    numbers: dict[str, Value] = {
        "name": given.text("name"),
        "vector": given.word("vector", *VECTORS),
        "format": form,
        "targets": "+".join(targets),
        "virulence": virulence,
        "cycle": 0 if form == "chronic" else cycle,
        "duration": given.span("duration", 0, HOUR).seconds,
        "symptoms": "+".join(each for each in SYMPTOMS if each in words),
        "location": given.number("location", None if "paralysis" in words else 0, high=30),
        "notes": given.text("notes"),
    }
    # Ruling: virulence shortens the incubation, as the rule says and its examples forget.
    wait = round((incubation.count - virulence) * incubation.unit)
    return Condition(
        kind="Disease", every=max(1, wait), note="incubating", numbers={k: v for k, v in numbers.items() if v}
    )


def contract(scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition | None:
    disease = _read(sheet, typed)
    resisted = Rolls(scene, report).save(sheet, "HLH", "against catching it", bonus=-disease.number("virulence"))
    if resisted or disease.numbers.get("name") in sheet.part(Body).immune:
        report.say(f"{sheet.name} does not catch it.")
        return None
    report.say(f"{sheet.name} has caught it.")
    return disease if disease.every > 1 or _step(scene, sheet, disease, report) else None


def _step(scene: Scene, sheet: Sheet, disease: Condition, report: Report) -> bool:
    rolls = Rolls(scene, report)
    if not disease.number("advance"):
        disease.note = str(disease.numbers.get("name") or disease.numbers.get("format", ""))
        report.say(f"{sheet.name} falls ill.")
        goes_on = _advance(rolls, sheet, disease)
    else:
        goes_on = _cycle(rolls, sheet, disease)
    left = disease.number("duration") - disease.number("elapsed")
    every = disease.number("cycle") or DAY
    disease.every = min(every, left) if left > 0 else every
    return goes_on


def used_up(illness: Condition, aid: str) -> int:
    """A bonus that lasts for one save."""
    bonus = illness.number(aid)
    illness.numbers.pop(aid, None)
    return bonus


def _cycle(rolls: Rolls, sheet: Sheet, disease: Condition) -> bool:
    before = disease.number("elapsed")
    elapsed = disease.numbers["elapsed"] = before + disease.every
    if 0 < disease.number("duration") <= elapsed:
        return recover(rolls, sheet, disease, "has run its course")
    if disease.number("cycle") and elapsed // DAY != before // DAY:
        disease.numbers["today"] = 0
    bonus = used_up(disease, "nursed") + used_up(disease, "drug") - wound_level(sheet)
    if not disease.number("cycle"):
        made = rolls.save(sheet, "HLH", "against disease", bonus=bonus)
        return recover(rolls, sheet, disease, "is thrown off") if made else True
    grade = rolls.graded(sheet, "HLH", "against disease", bonus)
    if grade == "critical":
        return recover(rolls, sheet, disease, "is thrown off")
    if grade == "ability":
        _episode(rolls, sheet, disease)
        return True
    return _advance(rolls, sheet, disease)


def _advance(rolls: Rolls, sheet: Sheet, disease: Condition) -> bool:
    points, targets = rolls.effect("The disease advances", disease.number("virulence")), listed_in(disease, "targets")
    _episode(rolls, sheet, disease)
    disease.numbers |= {"advance": disease.number("advance") + points, "today": disease.number("today") + points}
    _break_out(rolls, sheet, disease, points)
    lost = sheet.part(Body).lost
    match disease.numbers.get("format"):
        case "chronic":
            disease.numbers["drain"] = points
            return True
        case "acute":
            lost |= {each: min(sheet.number(each, 0), lost.get(each, 0) + points) for each in targets}
            crisis = any(lost[each] >= sheet.number(each, 0) for each in targets)
        case _:
            crisis = any(disease.number("advance") > sheet.number(each, 0) for each in targets)
    return not crisis or (survives_crisis(rolls, sheet, "disease") and recover(rolls, sheet, disease, "breaks"))


def _episode(rolls: Rolls, sheet: Sheet, disease: Condition) -> None:
    if disease.numbers.get("format") != "episodic":
        return
    saves = (rolls.save(sheet, each, "against an episode") for each in listed_in(disease, "targets"))
    if not disease.number("advance") or not all(saves):
        rolls.say(f"{sheet.name} suffers: {disease.numbers.get('notes', 'an episode')}.")


def _break_out(rolls: Rolls, sheet: Sheet, disease: Condition, points: int) -> None:
    """Ruling: what the book ties to a day's advance follows each part of that advance as it comes."""
    for symptom in listed_in(disease, "symptoms"):
        if symptom == "paralysis":
            cripple(rolls, sheet, disease.number("location"), points)
        elif symptom in ("lesions", "ulceration") and rolls.chance(symptom.capitalize(), points, 10):
            disease.numbers[f"sore {locate(rolls, sheet)}"] = symptom


def survives_crisis(rolls: Rolls, sheet: Sheet, cause: str) -> bool:
    if rolls.test(sheet, "HLH CST in the crisis", save_number(sheet.number("HLH", 0), critical=True)):
        return True
    kill(rolls, sheet, cause)
    return False


def recover(rolls: Rolls, sheet: Sheet, disease: Condition, how: str) -> bool:
    """End a disease. Give False, as a step that does not go on."""
    sheet.end(disease)
    rolls.say(f"{sheet.name}'s disease {how}.")
    if disease.number("advance"):
        hurt(rolls, sheet, rolls.total("Subdual damage from its toll", Handful(disease.number("virulence"), 10)), "S")
        strain = str(disease.numbers.get("name", ""))
        if strain and disease.numbers.get("format") != "chronic" and in_play(rolls.scene, "immunity"):
            sheet.part(Body).immune = sorted({*sheet.part(Body).immune, strain})
    return False


DISEASE = Affliction(
    "Disease",
    "Incubates, then advances each cycle until thrown off",
    "virulence 4, format acute, targets WT, incubation 12 hours, cycle 3 hours, symptoms pain+nausea",
    contract,
    _step,
    ("illness",),
)
