"""A disease, from exposure to recovery or the crisis."""

import re
from typing import Annotated

from rules.data import read_toml
from rules.errors import Refusal
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.checks.arithmetic import Handful, save_number
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.health.conditions import NO_TIME, AnyLocation, Attributes, Illness, InHours, Rating, Text
from rules.games.aftermath.health.harm import cripple, hurt, is_dead, kill
from rules.games.aftermath.health.hazards.formula import Vector
from rules.games.aftermath.health.impairments import wound_level
from rules.games.aftermath.state import Body, in_play
from rules.plugin.contract.conditions import DAY
from rules.plugin.model.sheet import Condition, Sheet
from rules.plugin.parsing.numbers import Numbers, word_among
from rules.text import listing

SYMPTOMS: list[str] = read_toml(PACKAGE, "data/conditions.toml")["symptoms"]


class Strain(Numbers):
    virulence: Rating
    name: Text = ""
    vector: Vector = "subcutaneous"
    format: Annotated[str, word_among("acute", "episodic", "chronic")] = "acute"
    targets: Attributes = ()
    incubation: InHours = NO_TIME
    cycle: InHours = NO_TIME
    duration: InHours = NO_TIME
    symptoms: Text = ""
    location: AnyLocation = 0
    notes: Text = ""


def _incubating(sheet: Sheet, strain: Strain) -> Illness:
    cycle = 0 if strain.format == "chronic" else strain.cycle.seconds
    symptoms = tuple(each for each in SYMPTOMS if each in f"{strain.symptoms} {strain.notes}".lower())
    if strain.format != "chronic" and not (cycle and strain.targets):
        raise Refusal(f"An {strain.format} disease needs targets and a cycle, such as “targets WT, cycle 3 hours”.")
    if any(piece.strip() not in ("", *SYMPTOMS) for piece in re.split("[+&/,]", strain.symptoms.lower())):
        raise Refusal(f"Join symptoms with +, and choose from {listing(SYMPTOMS)}.")
    if "paralysis" in symptoms and not strain.location:
        raise Refusal("Paralysis needs a location from 1 to 30 in numbers, such as “location 21”.")
    for attribute in ("HLH", *strain.targets):
        sheet.number(attribute)
    disease = Illness.model_validate(
        dict(strain) | {"cycle": cycle, "duration": strain.duration.seconds, "symptoms": symptoms}
    )
    # Ruling: virulence shortens the incubation, as the rule says and its examples forget.
    wait = round((strain.incubation.count - strain.virulence) * strain.incubation.unit)
    disease.lasting("Disease", wait, "incubating")
    return disease


def contract(rolls: Rolls, sheet: Sheet, strain: Strain) -> Condition | None:
    disease = _incubating(sheet, strain).condition
    if (
        rolls.save(sheet, "HLH", "against catching it", bonus=-strain.virulence)
        or strain.name in sheet.part(Body).immune
    ):
        rolls.say(f"{sheet.name} does not catch it.")
        return None
    rolls.say(f"{sheet.name} has caught it.")
    return disease if disease.every > 1 or run_course(rolls, sheet, disease) else None


def run_course(rolls: Rolls, sheet: Sheet, condition: Condition) -> bool:
    disease = Illness.of(condition)
    if disease.advance:
        goes_on = _cycle(rolls, sheet, disease)
    else:
        condition.note = disease.name or disease.format
        rolls.say(f"{sheet.name} falls ill.")
        goes_on = _advance(rolls, sheet, disease)
    left = disease.duration - disease.elapsed
    every = disease.cycle or DAY
    condition.every = min(every, left) if left > 0 else every
    return goes_on


def _cycle(rolls: Rolls, sheet: Sheet, disease: Illness) -> bool:
    day = disease.elapsed // DAY
    disease.elapsed += disease.condition.every
    if 0 < disease.duration <= disease.elapsed:
        return recover(rolls, sheet, disease, "has run its course")
    if disease.cycle and disease.elapsed // DAY != day:
        disease.today = 0
    bonus = disease.use_up_aid() - wound_level(sheet)
    if not disease.cycle:
        made = rolls.save(sheet, "HLH", "against disease", bonus=bonus)
        return recover(rolls, sheet, disease, "is thrown off") if made else True
    grade = rolls.graded(sheet, "HLH", "against disease", bonus)
    if grade == "critical":
        return recover(rolls, sheet, disease, "is thrown off")
    if grade == "ability":
        _episode(rolls, sheet, disease)
        return True
    return _advance(rolls, sheet, disease)


def _advance(rolls: Rolls, sheet: Sheet, disease: Illness) -> bool:
    points = rolls.effect("The disease advances", disease.virulence)
    _episode(rolls, sheet, disease)
    disease.advance += points
    disease.today += points
    _break_out(rolls, sheet, disease, points)
    if disease.format == "chronic":
        disease.drain = points
        return True
    if disease.format == "acute":
        lost = sheet.part(Body).lost
        lost |= {each: min(sheet.number(each, 0), lost.get(each, 0) + points) for each in disease.targets}
        crisis = any(lost[each] >= sheet.number(each, 0) for each in disease.targets)
    else:
        crisis = any(disease.advance > sheet.number(each, 0) for each in disease.targets)
    return not crisis or (survives_crisis(rolls, sheet, "disease") and recover(rolls, sheet, disease, "breaks"))


def _episode(rolls: Rolls, sheet: Sheet, disease: Illness) -> None:
    saves = (rolls.save(sheet, each, "against an episode") for each in disease.targets)
    if disease.format == "episodic" and not (disease.advance and all(saves)):
        rolls.say(f"{sheet.name} suffers: {disease.notes or 'an episode'}.")


def _break_out(rolls: Rolls, sheet: Sheet, disease: Illness, points: int) -> None:
    """Ruling: what the book ties to a day's advance follows each part of that advance as it comes."""
    for symptom in disease.symptoms:
        if symptom == "paralysis":
            cripple(rolls, sheet, disease.location or 1, points)
        elif symptom in ("lesions", "ulceration") and rolls.chance(symptom.capitalize(), points, 10):
            disease.condition.numbers[f"sore {locate(rolls, sheet)}"] = symptom


def sore_at(sheet: Sheet, location: int) -> str:
    """`lesions` or `ulceration`, if a disease has left either there."""
    key = f"sore {location}"
    return next((str(each.numbers[key]) for each in sheet.conditions if key in each.numbers), "")


def survives_crisis(rolls: Rolls, sheet: Sheet, cause: str) -> bool:
    if not rolls.test(sheet, "HLH CST in the crisis", save_number(sheet.number("HLH", 0), critical=True)):
        kill(rolls, sheet, cause)
    return not is_dead(sheet)


def recover(rolls: Rolls, sheet: Sheet, disease: Illness, how: str) -> bool:
    """End a disease. Give False, as a step that does not go on."""
    sheet.end(disease.condition)
    rolls.say(f"{sheet.name}'s disease {how}.")
    if disease.advance:
        hurt(rolls, sheet, rolls.total("Subdual damage from its toll", Handful(disease.virulence, 10)), "S")
        if disease.name and disease.format != "chronic" and in_play(rolls.scene, "immunity"):
            sheet.part(Body).immune = sorted({*sheet.part(Body).immune, disease.name})
    return False
