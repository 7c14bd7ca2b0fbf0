"""`/aftermath treat`: the care of wounds, flames, acid, disease and poison."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from rules.errors import Refusal
from rules.games.aftermath.character.abilities import helpless, mna
from rules.games.aftermath.character.lists import KIT
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.arithmetic import group
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.conditions import Illness, Wound
from rules.games.aftermath.health.harm import cripple, kill, mend
from rules.games.aftermath.health.hazards.acid import Acid
from rules.games.aftermath.health.hazards.disease import recover
from rules.games.aftermath.health.hazards.fire import flames, scorch, smother
from rules.games.aftermath.health.hazards.formula import correspondence, read_formula
from rules.games.aftermath.health.hazards.infection import unsettled_wounds
from rules.games.aftermath.health.impairments import known_drt, suffering
from rules.games.aftermath.health.incapacitation import shock, vomiting
from rules.games.aftermath.procedures.common import Quantity, begin, ways, with_status
from rules.games.aftermath.state import Body, Stance
from rules.plugin.contract.conditions import HOUR
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet
from rules.report import Report
from rules.text import code

SUPPLIES = "Medical supplies"
_HAND = 29


@dataclass(frozen=True)
class Visit:
    rolls: Rolls
    healer: Sheet
    patient: Sheet
    amount: int = 0
    drug: str = ""

    def case(self, *kinds: str) -> Condition:
        if found := self.patient.condition(*kinds):
            return found
        raise Refusal(f"{self.patient.name} has no {kinds[0].lower()} to treat. Choose another treatment.")

    def attempt(self, skill: str, bonus: int = 0, *, halved: bool = False) -> bool:
        self.rolls.result(throw := self.rolls.skill(self.healer, skill, bonus=bonus, halved=halved))
        return bool(throw)

    def spend(self, name: str, count: int = 1) -> bool:
        """Use up some of the healer's own gear."""
        for item in self.healer.gear:
            if KIT.exact(item.name) is KIT.exact(name) and item.count >= count:
                self.healer.use_up(item, count)
                self.rolls.say(f"{name}: {count} used")
                return True
        return False


def _first_aid(visit: Visit) -> None:
    rolls = visit.rolls
    patient = visit.patient
    body = visit.patient.part(Body)
    if not body.fresh:
        raise Refusal(f"{patient.name} has no fresh, untreated lethal damage. The rest needs {code('/rest')}.")
    rolls.result(throw := rolls.skill(visit.healer, "First Aid"))
    points = bool(throw) + (throw.roll == 1)
    for kit in ("Bandage", SUPPLIES):
        points += points < body.fresh and visit.spend(kit)
    rolls.say(f"{patient.name} recovers {mend(patient, lethal=min(points, body.fresh))} lethal.")
    body.fresh = 0
    if (dirty := unsettled_wounds(patient)) and visit.spend(SUPPLIES):
        patient.end(dirty[0])
        rolls.say("The wound is clean.")
    if suffering(patient, "puerperal") and (most := known_drt(patient)):
        loss = rolls.effect("Slow to clot, for lethal damage", group(body.lethal))
        body.lethal += max(0, min(loss, most + 1 - body.total))
        body.state = "comatose" if body.total > most else body.state


def _staunch(visit: Visit) -> None:
    visit.case("Bleeding")
    if visit.attempt("First Aid"):
        visit.patient.lift("Bleeding")


def _cauterise(visit: Visit) -> None:
    visit.case("Bleeding")
    visit.patient.lift("Bleeding")
    if visit.rolls.save(visit.patient, "HLH", "to survive it"):
        shock(visit.rolls, visit.patient)
    else:
        kill(visit.rolls, visit.patient, "the cautery")


def _revive(visit: Visit) -> None:
    patient = visit.patient
    body = visit.patient.part(Body)
    if helpless(patient) == "comatose":
        raise Refusal(f"{patient.name} is comatose. What caused it must heal first.")
    if not body.state and not patient.running("System shock", "Knocked out"):
        raise Refusal(f"{patient.name} is not out from a blow. Choose another treatment.")
    if visit.attempt("Advanced Medical"):
        patient.lift("System shock", "Knocked out")
        body.state = ""


def _set_bone(visit: Visit) -> None:
    visit.case("Mending")
    injury = min(map(Wound.of, visit.patient.running("Mending")), key=lambda each: each.set)
    if visit.attempt("Advanced Medical"):
        injury.set = True
        injury.condition.waited = 0
        visit.rolls.say("It is set, and its healing dates from today.")


def _treat_infection(visit: Visit) -> None:
    wound = Wound.of(visit.case("Infection", "Dirty wound", "Gangrene"))
    if wound.condition.kind == "Gangrene":
        _halt_gangrene(visit, wound)
        return
    if wound.tried:
        raise Refusal("Pathology can be tried once on each infection. The patient's own saves must do the rest.")
    wound.tried = 1
    if visit.attempt("Pathology"):
        visit.patient.end(wound.condition)


def _halt_gangrene(visit: Visit, rot: Wound) -> None:
    if rot.tried == rot.virulence:
        raise Refusal(f"Gangrene can be treated once a day. Pass the time with {code('/rest')}.")
    rot.tried = rot.virulence
    if visit.attempt("Pathology", -rot.virulence, halved=not visit.spend(SUPPLIES, rot.virulence)):
        visit.patient.end(rot.condition)
        cripple(visit.rolls, visit.patient, rot.location, rot.rot)


def _smother(visit: Visit) -> None:
    if not flames(visit.patient):
        raise Refusal(f"{visit.patient.name} is not on fire. Choose another treatment.")
    visit.patient.part(Stance).posture = "prone"
    most = mna(visit.healer)
    left = smother(visit.rolls, visit.patient, min(visit.amount, most) or most)
    if left > 1 and visit.healer is not visit.patient:
        scorch(visit.rolls, visit.healer, left - 1, _HAND)


def _neutralise(visit: Visit) -> None:
    acid = Acid.of(visit.case("Acid"))
    acid.strength = left = acid.strength - (visit.amount or 1)
    visit.rolls.say(f"The acid is {f'down to strength {left}' if left > 0 else 'neutralised'}.")
    if left < 1:
        visit.patient.end(acid.condition)


def _pull_clear(visit: Visit) -> None:
    visit.case("Smoke", "Drowning")
    visit.patient.lift("Drowning")
    for smoke in visit.patient.running("Smoke"):
        Illness.of(smoke).gloom = 0
        smoke.note = "coughing it up"
        if not Illness.of(smoke).advance:
            visit.patient.end(smoke)
    visit.rolls.say(f"{visit.patient.name} is in clear air.")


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


_TREATMENTS: dict[str, Callable[[Visit], None]] = {
    "first aid": _first_aid,
    "stop bleeding": _staunch,
    "cauterise": _cauterise,
    "revive": _revive,
    "set a bone or stump": _set_bone,
    "treat infection or gangrene": _treat_infection,
    "smother flames (actions)": _smother,
    "neutralise acid (strength of the base)": _neutralise,
    "pull clear of smoke or water": _pull_clear,
    "diagnose": _diagnose,
    "nurse a disease": _nurse,
    "give a drug (its strength)": _give_drug,
    "give a tailored cure": _tailored_cure,
    "give a tailored antidote": _tailored_antidote,
    "remove poison (units of dilutant, if used)": _purge,
}
TREATMENTS = ways(_TREATMENTS)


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
