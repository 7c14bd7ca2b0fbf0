"""Exposure to disease and poison, and the doctor's answer."""

from collections.abc import Callable
from typing import Annotated

from rules.errors import Refusal
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.afflictions import AFFLICTIONS
from rules.games.aftermath.health.conditions import Illness
from rules.games.aftermath.health.harm import is_dead
from rules.games.aftermath.health.hazards.disease import recover
from rules.games.aftermath.health.hazards.formula import correspondence, read_formula
from rules.games.aftermath.health.incapacitation import vomiting
from rules.games.aftermath.procedures.common import Quantity, begin, ways, with_status
from rules.games.aftermath.procedures.treatment import WOUND_CARE, Visit
from rules.names import checked_name
from rules.plugin.contract.conditions import HOUR
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code


def _diagnose(visit: Visit) -> None:
    disease = Illness.of(visit.case("Disease"))
    if not disease.advance:
        raise Refusal("There are no symptoms to go on yet. Wait for them, or nurse the patient.")
    if visit.attempt("Pathology", -disease.virulence):
        facts = [disease.stored()[name] for name in ("name", "vector", "format", "targets", "symptoms", "notes")]
        cycle = f"cycle {disease.cycle / HOUR:g} hours"
        visit.rolls.say(" · ".join(map(str, [*filter(None, facts), f"virulence {disease.virulence}", cycle])))


def _only_chance(disease: Illness) -> None:
    if disease.tried:
        raise Refusal("A disease can be fought once while it incubates. Wait for it to show.")
    disease.tried = True


def _head_off(visit: Visit, disease: Illness, bonus: int) -> None:
    if visit.rolls.save(visit.patient, "HLH", "to throw it off", bonus=bonus):
        recover(visit.rolls, visit.patient, disease, "never takes hold")


def _nurse(visit: Visit) -> None:
    disease = Illness.of(visit.case("Disease"))
    if not disease.advance:
        _only_chance(disease)
        if visit.attempt("Pathology", -disease.virulence):
            _head_off(visit, disease, 0)
        return
    if disease.nursed is not None:
        raise Refusal(f"The patient has been seen for this cycle. Pass the time with {code('/rest')}.")
    disease.nursed = int(visit.attempt("Pathology", -disease.virulence))
    if disease.nursed:
        visit.rolls.say("The next save is at +1.")


def _give_drug(visit: Visit) -> None:
    """Without a formula it is a broad-band antibiotic."""
    strength = visit.amount or 1
    formula = read_formula(visit.drug) if visit.drug else {}
    illness = Illness.of(visit.case("Poison" if "type" in formula else "Disease"))
    efficiency = strength * (correspondence(formula, illness.condition) if formula else 1)
    if illness.condition.kind == "Disease" and not illness.advance:
        _only_chance(illness)
        skilled = "Pathology" in visit.healer.stats and visit.attempt("Pathology", -illness.virulence)
        _head_off(visit, illness, efficiency + strength * skilled)
    else:  # Ruling: of several drugs in one cycle, the best counts.
        illness.drug = max(efficiency, illness.drug)
        visit.rolls.say(f"The next save is at +{illness.drug}.")


def _tailored_cure(visit: Visit) -> None:
    recover(visit.rolls, visit.patient, Illness.of(visit.case("Disease")), "is cured")


def _tailored_antidote(visit: Visit) -> None:
    visit.patient.end(visit.case("Poison"))
    visit.rolls.say("The poison is negated.")


def _purge(visit: Visit) -> None:
    poison = Illness.of(visit.case("Poison"))
    vector = poison.vector
    if poison.advance or vector == "aerosol":
        raise Refusal("That poison is past removing. Only an antidote can help.")
    if vector != "subcutaneous" and not visit.attempt("Advanced Medical"):
        # Ruling: someone who cannot tell which aid is right applies the wrong one.
        poison.wrong_aid = vector == "gastric"
        visit.rolls.say("That is the wrong kind of aid.")
        return
    if vector != "dermal" and not visit.attempt("First Aid"):
        return
    left = poison.strength - visit.amount if visit.amount and vector != "subcutaneous" else 0
    poison.strength = left
    visit.rolls.say(f"The poison is {f'down to strength {left}' if left > 0 else 'out'}.")
    if left < 1:
        visit.patient.end(poison.condition)
    if vector == "gastric" and not visit.amount:
        visit.patient.impose(vomiting(visit.rolls, visit.patient))


_MEDICINE: dict[str, Callable[[Visit], None]] = {
    "diagnose": _diagnose,
    "nurse a disease": _nurse,
    "give a drug (its strength)": _give_drug,
    "give a tailored cure": _tailored_cure,
    "give a tailored antidote": _tailored_antidote,
    "remove poison (units of dilutant, if used)": _purge,
}
TREATMENTS = ways(WOUND_CARE | _MEDICINE)


@procedure("treat", "First aid, medicine and rescue")
def treat(
    scene: Scene,
    how: Annotated[str, Option("The treatment", suggest=TREATMENTS)],
    character: Actor,
    patient: Annotated[Sheet | None, Option("If not yourself")] = None,
    amount: Quantity = 0,
    drug: Annotated[str, Option("A specific drug's formula")] = "",
    modifier: Modifiers = (),
) -> Report:
    way = TREATMENTS.find(how)
    patient = patient or character
    SHEET.vitals.need_patient(patient)
    rolls = begin(scene, character, way.title + ("" if patient is character else f", for {patient.name}"), modifier)
    way.run(Visit(rolls, character, patient, amount, drug))
    return with_status(rolls, patient)


@procedure("expose", "Expose characters to a disease or poison", gm=True)
def expose(
    scene: Scene,
    target: Annotated[tuple[Sheet, ...], Option("Who, with commas")],
    formula: Annotated[str, Option("Such as A - (-) - WT - 12 hr - 4 - 3 hr - pain")],
    name: Annotated[str, Option("The strain")] = "",
) -> Report:
    numbers = read_formula(formula) | ({"name": checked_name(name)} if name else {})
    affliction = AFFLICTIONS.find("Disease" if "format" in numbers else "Poison")
    rolls = Rolls(scene, Report(f"Exposed to {affliction.name.lower()}"))
    for sheet in target:
        if not is_dead(sheet) and (caught := affliction.begin(scene, sheet, numbers, rolls.report)):
            sheet.conditions.append(caught)
        if len(target) <= 10:
            with_status(rolls, sheet, whose=len(target) > 1)
    return rolls.report
