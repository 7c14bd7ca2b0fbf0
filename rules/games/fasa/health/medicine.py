"""First aid, medical treatment, antitoxins and the gift of Healing."""

from collections.abc import Sequence
from typing import Annotated

from rules.arithmetic import divided_up
from rules.errors import Refusal
from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.character.skills import need_power, trained
from rules.games.fasa.checks.levels import AVERAGE, IMPOSSIBLE, level_of
from rules.games.fasa.checks.ratings import check_of
from rules.games.fasa.checks.rolls import Side, applied, attempt, cross_reference, difficulty, target_of
from rules.games.fasa.health.body import VITALS, Body, differ_in_race, is_machine, max_op_end
from rules.games.fasa.health.injury import kill, mend, show_status, tire, wake_if_recovered, wound
from rules.games.fasa.health.recovery import BEST_FACILITIES, MISTREATED, QUARTER_HOUR, TREATED, elapse, first_aid_level
from rules.games.fasa.tables import throw
from rules.plugin.contract.checks import Check, show_result
from rules.plugin.contract.conditions import DAY, MINUTE
from rules.plugin.contract.procedures import Actor, Modifiers, Option, Patient, procedure
from rules.plugin.model.results import CRITICAL_FAILURE, CRITICAL_SUCCESS
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named, total, with_implied
from rules.report import Report
from rules.text import code

MEDICINE = "General Medicine"
BEYOND_HEALER = "beyond a healer's reach"


def _admit(patient: Sheet) -> Body:
    if is_machine(patient):
        raise Refusal(f"{patient.name} is a machine. Use {code('/fasa repair')}.")
    VITALS.need_patient(patient)
    return patient.part(Body)


def _medicine(scene: Scene, medic: Sheet, patient: Sheet, task: Side, modifiers: Sequence[Modifier]) -> Check:
    race = [applied("another race")] if differ_in_race(medic, patient) else []
    return check_of(scene, medic, MEDICINE, task, with_implied(modifiers, race))


@procedure("medic first-aid", "Save someone who is dying")
def first_aid(
    scene: Scene,
    target: Patient,
    character: Actor,
    minutes: Annotated[int, Option("Time gone by that the bot has not counted", high=10_000)] = 0,
    modifier: Modifiers = (),
) -> Report:
    body = _admit(target)
    VITALS.need_able(character)
    if max_op_end(target) > 0:
        raise Refusal(f"{target.name} is not dying. To speed their healing, use {code('/fasa medic treat')}.")
    body.dying_for += minutes * MINUTE
    report = Report(f"{character.name} gives {target.name} first aid")
    if delay := body.dying_for // QUARTER_HOUR:
        report.say(f"Dying for {body.dying_for // MINUTE} minutes: {delay} more to the difficulty level")
    task = Side(first_aid_level(target), "difficulty", secret=target.npc)
    check = _medicine(scene, character, target, task, modifier)
    if target_of(check) > 0 and task.level + total(modifier, "level") <= IMPOSSIBLE:
        if attempt(scene, character, check, report).passed:
            mend(target, wounds=1 - max_op_end(target))
            report.lead(f"{target.name} will live.")
        else:
            # The book gives an attempt no length, but makes the next one harder for the time elapsed.
            elapse(scene, target, QUARTER_HOUR, report.lead("That took 15 minutes, so the next try is a level harder."))
        return show_status(target, report)
    # The book has the patient die once the target falls to 0. That is judged by the best hands, not the worst.
    medics = [each for each in (character, *scene.party()) if VITALS.can_act(each)]
    hope = task.level - BEST_FACILITIES <= IMPOSSIBLE and any(
        target_of(_medicine(scene, each, target, task, modifier)) > 0 for each in medics
    )
    if hope or not delay:
        raise Refusal(f"{character.name} cannot save {target.name} here. Find a better medic, or better facilities.")
    kill(target)
    return show_status(target, show_result(report.lead("It is too late for anyone here."), False))


def treatment_level(most: int) -> int:
    """The first is VI as printed, though it breaks the run of the table."""
    level_up_to = {6: 6, 12: 3, 30: 2}
    return next((level for limit, level in level_up_to.items() if most <= limit), 1)


@procedure("medic treat", "Treat wounds, to double their healing")
def treat(scene: Scene, target: Patient, character: Actor, modifier: Modifiers = ()) -> Report:
    body = _admit(target)
    if max_op_end(target) <= 0:
        raise Refusal(f"{target.name} is dying. Use {code('/fasa medic first-aid')}.")
    if not body.wounds or body.treated:
        raise Refusal(f"{target.name} has no untreated wound. Let them {code('/rest')}.")
    report = Report(f"{character.name} treats {target.name}")
    task = Side(treatment_level(max_op_end(target)), "difficulty", secret=target.npc)
    retries = [applied("retries", body.treatments)] if body.treatments and not named(modifier, "retries") else []
    grade = attempt(scene, character, _medicine(scene, character, target, task, [*modifier, *retries]), report)
    tries = body.treatments + 1
    if grade.passed:
        days = 2 if grade == CRITICAL_SUCCESS else 1
        body.timers[TREATED] = days * DAY
        body.treated = True
        report.lead(f"Wounds heal at twice the rate for {24 * days} hours.")
    elif grade == CRITICAL_FAILURE:
        report.lead("5 more wound damage, and no healing for 24 hours.")
        body.timers[MISTREATED] = DAY
        wound(scene, target, 5, report)
    body.treatments = 0 if grade.passed else tries
    return show_status(target, report)


@procedure("medic absorb", "Use the Healing ability to take another's damage")
def absorb(scene: Scene, target: Patient, character: Actor, modifier: Modifiers = ()) -> Report:
    need_power(character, "Healing")
    body = _admit(target)
    if target is character or not (body.wounds or body.temporary):
        raise Refusal(f"There is nothing for {character.name} to take from {target.name}. Name another who is hurt.")
    if BEYOND_HEALER in body.timers:
        raise Refusal(f"Healing has failed on {target.name} within the last day. Try again after a {code('/rest')}.")
    report = Report(f"{character.name} heals {target.name}")
    intuition = character.number("ITN")
    bonus = trained(character, MEDICINE) // 3
    side = Side(level_of(intuition + bonus), "Healing", f"{intuition} + {bonus} from medicine", character.npc)
    if not attempt(scene, character, cross_reference(scene, side, difficulty(AVERAGE), modifier), report).passed:
        body.timers[BEYOND_HEALER] = DAY
        return report.lead("It cannot be tried on this patient for 24 hours.")
    wounds, temporary = body.wounds, body.temporary
    report.say(
        target.secret(f"{wounds} wound and {temporary} temporary damage, in {divided_up(wounds, 2)} minutes", "")
    )
    mend(target, wounds=wounds, temporary=temporary)
    wake_if_recovered(target, report)
    character.part(Body).temporary += temporary if wounds else 0
    wound(scene, character, wounds, report)
    tire(scene, character, 0 if wounds else temporary, report)
    return show_status(target, report.say(f"{character.name}: {SHEET.status_text(character)}"))


@procedure("medic antitoxin", "Give an antitoxin")
def antitoxin(scene: Scene, target: Patient) -> Report:
    _admit(target)
    report = Report(f"An antitoxin for {target.name}")
    for cure in ("4D6", "2D6", "1D6"):
        rolled = throw(scene.dice, "2D6")
        report.say(f"7 or less cures {cure}: {rolled}")
        if rolled.total <= 7:
            cured = throw(scene.dice, cure)
            mend(target, wounds=cured.total)
            wake_if_recovered(target, report)
            return show_status(target, show_result(report, True).show("Cured", cured))
    return show_status(target, show_result(report, False))


@procedure("medic constrictor", "Lessen a fresh wound with a circulatory constrictor", gm=True, dice=False)
def constrictor(
    scene: Scene,
    target: Patient,
    damage: Annotated[int, Option("The damage just taken", low=1)],
    cut: Annotated[bool, Option("Whether it was a stab or slash")] = True,
) -> Report:
    saved = min(damage, _admit(target).wounds) // (2 if cut else 4)
    report = Report(f"A constrictor for {target.name}").say(f"It spares {'half' if cut else 'a quarter'}: {saved}")
    mend(target, wounds=saved)
    wake_if_recovered(target, report)
    return show_status(target, report)
