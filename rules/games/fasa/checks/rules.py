"""Skill rolls and saving rolls, with whatever each sets off."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.arithmetic import divided_up
from rules.errors import Refusal
from rules.games.fasa.character.skills import ABILITIES, Ability, find_ability, is_skill, listed_name, rating
from rules.games.fasa.checks.confrontation import task_of, valuing
from rules.games.fasa.checks.funds import sensing, use_intuition, with_luck
from rules.games.fasa.checks.levels import AVERAGE, MASTERY, NUMERALS
from rules.games.fasa.checks.outcomes import meaning
from rules.games.fasa.checks.powers import TIRING, Contact
from rules.games.fasa.checks.ratings import save, side_of, suited
from rules.games.fasa.checks.rolls import MODIFIERS, Side, Under, cross, difficulty, target_of
from rules.games.fasa.health.body import Body, is_failing, status
from rules.games.fasa.health.injury import show_status, tire, wound
from rules.games.fasa.tables import throw
from rules.names import fold
from rules.plugin.contract.checks import Check, CheckRequest, CheckRules
from rules.plugin.model.results import FAILURE, Grade, Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named
from rules.report import Report
from rules.text import code, veil, veil_if

HIGHEST_CLIMB = 1000
END_SAVES = ("max op end", "max opend", "op end")


class Checks(CheckRules):
    modifiers = MODIFIERS
    difficulties = NUMERALS

    def prepare(self, scene: Scene, request: CheckRequest) -> Check:
        ability = _ability(request)
        sheet = request.sheet or Sheet(name="A roll with no sheet", game="fasa")
        modifiers = [*suited(sheet, request.modifiers), *(valuing(sheet, ability) if request.against else [])]
        side, task = side_of(sheet, ability, modifiers, request.score), task_of(ability, request)
        if ability.name == "Position Sensing" and request.score is None:
            return sensing(sheet, task, cross(scene, side, difficulty(AVERAGE), modifiers))
        contact = _contact(ability, side, task, modifiers)
        heeds = [
            "luck",
            "small talk",
            *(["metres"] if request.sheet else []),
            *(["squares", "minutes"] if contact else []),
        ]
        check = cross(scene, side, task, [*modifiers, *(contact.modifiers if contact else [])], heeds)
        check.name, check.skill = ability.name, ability.name if is_skill(ability) else None
        check.then = _Sequel(ability, request, task, contact)
        if named(modifiers, "learning") and task.level > MASTERY:
            # A teacher under level IV has nothing to pass on.
            check.target = Target(1)
            check.judge = Under(1)
        if named(modifiers, "small talk"):
            check.judge = Under(target_of(check), spared_over=(30 - (request.score or rating(sheet, ability))) // 5)
        if is_failing(sheet) and is_skill(ability):
            check.working.append(sheet.secret(f"Under 12 endurance, an action first needs {code('/fasa strain')}.", ""))
        return with_luck(scene, sheet, check) if named(modifiers, "luck") else check


def _ability(request: CheckRequest) -> Ability:
    if request.score is None:
        return find_ability(request.sheet, "END" if fold(request.name) in END_SAVES else request.name)
    if request.score < 1:
        raise Refusal("A score or rating is 1 or more. Give 1 for someone unskilled.")
    return ABILITIES.get(listed_name(request.name)) or Ability(name=request.name)


def _contact(ability: Ability, side: Side, task: Side, modifiers: Sequence[Modifier]) -> Contact | None:
    if (climb := named(modifiers, "metres")) and not 0 < climb.amount <= HIGHEST_CLIMB:
        raise Refusal(f"A climb is from 1 to {HIGHEST_CLIMB:,} metres. Break a longer one into parts.")
    if ability.name not in TIRING:
        return None
    contact = Contact.of(ability.name, side.level, task.level, modifiers)
    contact.check_limits()
    return contact


@dataclass(frozen=True)
class _Sequel:
    """What follows a roll: its meaning, and any fall or fatigue."""

    ability: Ability
    request: CheckRequest
    task: Side
    contact: Contact | None

    def __call__(self, scene: Scene, verdict: Verdict, report: Report) -> None:
        sheet, grade = self.request.sheet, verdict.grade
        if sheet and self.ability.name == "ITN" and not use_intuition(sheet, report):
            return
        if self.ability.key:
            report.say(meaning(self.ability.key, grade))
        if self.contact:
            self._pay(scene, self.contact, report)
        if sheet and (climb := named(self.request.modifiers, "metres")) and not grade.passed:
            self._fall(scene, sheet, climb.amount, grade, report)

    def _pay(self, scene: Scene, contact: Contact, report: Report) -> None:
        sheet, cost = self.request.sheet, sum(contact.costs.values())
        causes = ", ".join(f"{cause} {points}" for cause, points in contact.costs.items() if points)
        line = f"Fatigue {cost} ({causes})"
        report.say(veil_if(self.task.secret or (sheet and sheet.npc), line, ""))
        if sheet and "END" in sheet.stats and not sheet.part(Body).dead:
            tire(scene, sheet, cost, report)
            show_status(sheet, report)
            if self.task.secret:  # the endurance lost would give the difficulty away
                report.show("Status", veil(report.fields["Status"], status(sheet).condition))

    def _fall(self, scene: Scene, sheet: Sheet, metres: int, grade: Grade, report: Report) -> None:
        if grade == FAILURE and save(scene, sheet, "DEX", "to hold on", report, self.task).passed:
            report.say("Roll again for the rest of the climb.")
            return
        # A die for each ten metres of half the height, with a part counting as a whole.
        damage = throw(scene.dice, f"{divided_up(metres, 20)}D6")
        report.show("Damage", damage)
        wound(scene, sheet, damage.total, report)
        show_status(sheet, report)
