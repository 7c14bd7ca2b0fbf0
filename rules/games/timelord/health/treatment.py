"""First Aid, Medicine, trying to come round, and regeneration."""

from typing import Annotated

from rules.errors import Refusal
from rules.games.timelord.character.abilities import special, total_ability
from rules.games.timelord.character.sheet import SHEET
from rules.games.timelord.checks.difference import Sum, check_of
from rules.games.timelord.checks.rules import modified
from rules.games.timelord.health import body
from rules.games.timelord.health.afflictions import POISON_KINDS
from rules.games.timelord.state import Body
from rules.plugin.contract.checks import resolve
from rules.plugin.contract.conditions import DAY
from rules.plugin.contract.procedures import Actor, Modifiers, Option, Patient, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.durations import duration
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import code, plural


@procedure("first-aid", "Dress someone's wounds, once; even a failure stops them worsening")
def first_aid(scene: Scene, target: Patient, character: Actor, modifier: Modifiers = ()) -> Report:
    state = _patient(character, target)
    if state.first_aid:
        raise Refusal(
            f"{target.name}'s wounds have had First Aid. Try {code('/timelord medicine')} or {code('/rest')}."
        )
    report = Report(f"{character.name} gives {target.name} First Aid")
    state.first_aid = True
    return _treat(scene, character, target, "First Aid", modifier, report)


@procedure("medicine", "Treat someone, once a day, if you have the right drugs")
def medicine(
    scene: Scene,
    target: Patient,
    character: Actor,
    antidote: Annotated[bool, Option("Give the right antidote in place of treating Wounds")] = False,
    modifier: Modifiers = (),
) -> Report:
    if not special(character, "Medicine"):
        raise Refusal(f"{character.name} is not trained in Medicine. Try {code('/timelord first-aid')}.")
    report = Report(f"{character.name} treats {target.name}")
    if antidote:
        body.VITALS.need_able(character)
        body.VITALS.need_patient(target)
        if not target.condition(*POISON_KINDS):
            raise Refusal(f"{target.name} has no poison or infection. Leave out the antidote to treat Wounds.")
        target.lift(*POISON_KINDS)
        return report.say("The antidote works at once.").show("Status", SHEET.status_text(target))
    state = _patient(character, target)
    if state.medicine_wait:
        wait = duration(state.medicine_wait)
        raise Refusal(f"{target.name} was treated less than a day ago. Pass {wait} with {code('/rest')} first.")
    state.medicine_wait = DAY
    return _treat(scene, character, target, "Medicine", modifier, report)


@procedure("wake", "Try once to come round after a fight; a rest makes its own tries")
def wake(scene: Scene, character: Actor) -> Report:
    if not scene.fighting(character):
        body.settle(scene, character)
    state = character.part(Body)
    body.VITALS.need_patient(character)
    if not state.unconscious:
        raise Refusal(f"{character.name} is conscious already. Name someone who is not.")
    report = Report(f"{character.name} tries to come round")
    check = check_of("Waking", total_ability(character, "Quick Recovery"), _wounds(character))
    state.unconscious = not resolve(scene, check, report).passed
    if scene.fighting(character):
        report.say(f"By the book, {character.name} tries only as each turn ends, which a fight does by itself.")
    return report.show("Status", SHEET.status_text(character))


@procedure("regenerate", "Give a dead or dying Time Lord a new body, with no Wounds", gm=True, dice=False)
def regenerate(scene: Scene, target: Patient) -> Report:
    """The book says that a Time Lord survives this way, and gives no roll, price or limit."""
    if not special(target, "Regenerative Powers"):
        raise Refusal(f"That takes Regenerative Powers. Add it with {target.to_set('Regenerative Powers', '1')}.")
    if not (body.is_dead(target) or body.is_serious(target)):
        raise Refusal(f"{target.name} is in no danger. Lesser Wounds mend with {code('/rest')}.")
    target.parts[Body.key] = Body()
    target.clocks.clear()
    target.lift(*POISON_KINDS)
    report = Report(f"{target.name} regenerates", tone="good")
    report.say(f"Give the new body any abilities that differ with {code('/character set')}.")
    return report.show("Status", SHEET.status_text(target))


def _wounds(sheet: Sheet) -> Sum:
    return Sum("Difficulty").add("Wounds", sheet.part(Body).wounds, sheet)


def _patient(healer: Sheet, patient: Sheet) -> Body:
    body.VITALS.need_able(healer)
    body.VITALS.need_patient(patient)
    if not patient.part(Body).wounds:
        raise Refusal(f"{patient.name} has no Wounds. Name someone who is hurt.")
    return patient.part(Body)


def _treat(
    scene: Scene, healer: Sheet, patient: Sheet, ability: str, modifiers: tuple[Modifier, ...], report: Report
) -> Report:
    """Success heals the special ability's own value. Any attention stops the wounds from worsening."""
    patient.part(Body).tended = True
    if not special(healer, ability):
        report.say(f"Untrained, {healer.name} heals nothing, but the wounds will not worsen.")
    elif resolve(scene, modified(ability, total_ability(healer, ability), _wounds(patient), modifiers), report).passed:
        healed = plural(body.remove_wounds(patient, special(healer, ability)), "Wound")
        report.say(f"{patient.name} is healed of {patient.secret(healed, 'some Wounds')}.")
    else:
        report.say("Nothing heals, but the wounds will not worsen.")
    return report.show("Status", SHEET.status_text(patient))
