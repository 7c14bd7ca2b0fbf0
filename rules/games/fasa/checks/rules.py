"""Skill rolls and saving rolls, with whatever each sets off."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.arithmetic import divided_up
from rules.errors import Refusal
from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.character.skills import ABILITIES, Ability, find_ability, is_skill, listed_name, rating
from rules.games.fasa.checks.confrontation import task_of, valuation
from rules.games.fasa.checks.levels import AVERAGE, MASTERY, NUMERALS
from rules.games.fasa.checks.powers import (
    TIRING,
    Contact,
    earlier_attempts,
    note_attempt,
    sensing,
    use_intuition,
    with_luck,
)
from rules.games.fasa.checks.ratings import save, side_of, with_suit_level
from rules.games.fasa.checks.rolls import (
    MODIFIERS,
    Side,
    Under,
    applied,
    cross_reference,
    difficulty,
    meaning,
    target_of,
)
from rules.games.fasa.combat.to_hit import squares_between
from rules.games.fasa.health.body import VITALS, Body, is_failing, status
from rules.games.fasa.health.injury import show_status, tire, wound
from rules.games.fasa.tables import throw
from rules.names import fold
from rules.plugin.contract.checks import Check, CheckRequest, CheckRules
from rules.plugin.model.results import FAILURE, Grade, Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named, with_implied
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
        if ability.name != "END":  # the body resists whether or not its owner is awake
            VITALS.need_able(sheet)
        VITALS.need_patient(sheet)
        modifiers = [
            *with_implied(with_suit_level(sheet, request.modifiers), earlier_attempts(scene, ability.name, request)),
            *(valuation(sheet, ability) if request.against else []),
        ]
        side = side_of(sheet, ability, modifiers, request.score)
        task = task_of(ability, request)
        if ability.name == "Position Sensing" and request.score is None:
            return sensing(sheet, task, cross_reference(scene, side, difficulty(AVERAGE), modifiers))
        contact = _contact(ability, side, task, [*modifiers, *_known_range(scene, request)])
        counted_notes = ["luck", "small talk", "metres" if request.sheet else ""]
        if contact:
            counted_notes += ["squares", "minutes"]
            modifiers += contact.modifiers
        check = cross_reference(scene, side, task, modifiers, counted_notes)
        check.name = ability.name
        check.skill = ability.name if is_skill(ability) else None
        check.then = _Consequences(ability, request, task, contact)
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


def _known_range(scene: Scene, request: CheckRequest) -> list[Modifier]:
    """The squares to an opponent, where the fight remembers them."""
    one = request.sheet and scene.fighter(request.sheet)
    other = request.against and request.against.sheet and scene.fighter(request.against.sheet)
    squares = squares_between(scene.fight, one, other) if scene.fight and one and other else None
    return [replace(applied("squares"), amount=squares)] if squares else []


def _contact(ability: Ability, side: Side, task: Side, modifiers: Sequence[Modifier]) -> Contact | None:
    if (climb := named(modifiers, "metres")) and not 0 < climb.amount <= HIGHEST_CLIMB:
        raise Refusal(f"A climb is from 1 to {HIGHEST_CLIMB:,} metres. Break a longer one into parts.")
    if ability.name not in TIRING:
        return None
    contact = Contact.of(ability.name, side.level, task.level, modifiers)
    contact.check_limits()
    return contact


@dataclass(frozen=True)
class _Consequences:
    """What follows a roll: its meaning, and any fall or fatigue."""

    ability: Ability
    request: CheckRequest
    task: Side
    contact: Contact | None

    def __call__(self, scene: Scene, verdict: Verdict, report: Report) -> None:
        sheet = self.request.sheet
        if sheet and self.ability.name == "ITN" and not use_intuition(sheet, report):
            return
        note_attempt(scene, self.ability.name, self.request, passed=bool(verdict.passed))
        if self.ability.key:
            report.lead(meaning(self.ability.key, verdict.grade))
        if self.contact:
            self._pay(scene, self.contact, report)
        if sheet and (climb := named(self.request.modifiers, "metres")) and not verdict.passed:
            self._fall(scene, sheet, climb.amount, verdict.grade, report)

    def _pay(self, scene: Scene, contact: Contact, report: Report) -> None:
        sheet = self.request.sheet
        cost = sum(contact.costs.values())
        causes = ", ".join(f"{cause} {points}" for cause, points in contact.costs.items() if points)
        report.say(veil_if(self.task.secret or (sheet and sheet.npc), f"Fatigue {cost} ({causes})", ""))
        if sheet and "END" in sheet.stats and not sheet.part(Body).dead:
            tire(scene, sheet, cost, report)
            show_status(sheet, report)
            if self.task.secret:  # the endurance lost would give the difficulty away
                report.show("Status", veil(SHEET.status_text(sheet), status(sheet).condition))

    def _fall(self, scene: Scene, sheet: Sheet, metres: int, grade: Grade, report: Report) -> None:
        if grade == FAILURE and save(scene, sheet, "DEX", "to hold on", report, self.task).passed:
            report.say("Roll again for the rest of the climb.")
            return
        # A die for each ten metres of half the height, with a part counting as a whole.
        damage = throw(scene.dice, f"{divided_up(metres, 20)}D6")
        report.show("Damage", damage)
        wound(scene, sheet, damage.total, report)
        show_status(sheet, report)
