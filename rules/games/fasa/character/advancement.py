"""Improving skills through play, and learning new ones."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.errors import Refusal
from rules.games.fasa.character.skills import SKILLS, STATS, is_skill, trained
from rules.games.fasa.checks.confrontation import TEACHING
from rules.games.fasa.checks.levels import AVERAGE, MASTERY, level_of, numeral
from rules.games.fasa.checks.powers import UNLUCKY, Funds
from rules.games.fasa.checks.ratings import check_of, save
from rules.games.fasa.checks.rolls import Side, attempt, cross_reference, difficulty, scored, target_of
from rules.games.fasa.health.body import Body
from rules.games.fasa.tables import throw
from rules.names import checked_name
from rules.plugin.contract.checks import show_result
from rules.plugin.contract.procedures import Actor, Option, procedure
from rules.plugin.contract.recovery import AdvancementRules
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, shorten

OFTEN = 3
CHOICES = 3
"""How many skills the second method may improve."""
UNTAUGHT = 6


class Method(Part):
    key: ClassVar[str] = "fasa.improvement"
    by_mentality: bool = False


class Earned(Part):
    key: ClassVar[str] = "fasa.earned"
    skills: list[str] = Field(default_factory=list)
    choices: int = 0
    """Tries left under the second method. With none, the first applies."""


class Advancement(AdvancementRules):
    def close_adventure(self, scene: Scene, sheet: Sheet, report: Report) -> None:
        sheet.parts[Funds.key] = Funds()
        sheet.part(Body).timers.pop(UNLUCKY, None)
        if often := [skill for skill, times in sheet.used.items() if times >= OFTEN and skill in sheet.stats]:
            earned = sheet.part(Earned)
            earned.skills = list(dict.fromkeys([*earned.skills, *often]))
            earned.choices = CHOICES if scene.world and scene.world.part(Method).by_mentality else 0

    def growth(self, sheet: Sheet) -> str:
        used = [f"{skill} {times}" for skill, times in sheet.used.items() if skill in sheet.stats]
        return (
            f"Use a skill on the sheet {OFTEN} times, and it earns a roll when the gamemaster ends the adventure with "
            f"{code('/campaign adventure')}. Uses so far: {shorten(', '.join(used), 300) or 'none'}. "
            f"For a new skill, ask the gamemaster for {code('/fasa learn')}."
        )

    def offers(self, sheet: Sheet) -> list[str]:
        return [skill for skill in sheet.part(Earned).skills if skill in sheet.stats]

    def improve(self, scene: Scene, sheet: Sheet, offer: str, report: Report) -> None:
        earned = sheet.part(Earned)
        before = sheet.number(offer)
        earned.skills.remove(offer)
        if earned.choices:
            passed = save(scene, sheet, "MNT", "to learn", report).passed
            gain = throw(scene.dice, "1D3").total if passed else 0
            earned.choices -= 1
            earned.skills = earned.skills if earned.choices else []
        else:
            target = target_of(cross_reference(scene, scored(offer, before), difficulty(AVERAGE)))
            rolled = throw(scene.dice, "2D6")
            gain = int(rolled.total > target)
            report.say(f"It improves on a roll over {target}: {rolled}")
        sheet.stats[offer] = after = before + gain
        report.say(f"{offer} {'rises to' if gain else 'stays at'} {after} (level {numeral(level_of(after))}).")
        show_result(report, gain).show("Value", after)


@procedure("improvement", "Choose which of the book's two ways skills improve", gm=True, dice=False)
def improvement(
    scene: Scene, method: Annotated[Literal["skill rolls", "MNT saves"], Option("Skill rolls by default")]
) -> Report:
    scene.need_world().part(Method).by_mentality = method == "MNT saves"
    rule = (
        f"Up to {CHOICES} skills gain 1D3, each on a MNT save."
        if method == "MNT saves"
        else "Each skill gains 1 on a roll over its target at IV."
    )
    return Report("Skill improvement").say(rule, f"A skill counts if it was used {OFTEN} times in the adventure.")


@procedure("learn", "Weeks of study for a new skill", gm=True)
def learn(
    scene: Scene,
    skill: Annotated[str, Option("What is studied", suggest=SKILLS)],
    character: Actor,
    teacher: Annotated[Sheet | None, Option("Who teaches it")] = None,
    rating: Annotated[int, Option("The rating gained", low=1, high=30)] = 1,
) -> Report:
    listed = STATS.exact(skill) or SKILLS.get(skill)
    if listed and not is_skill(listed):
        raise Refusal(f"{listed.name} is not a skill. Name one such as Stealth.")
    name = listed.name if listed else checked_name(skill, "skill")
    if trained(character, name) >= rating:
        raise Refusal(f"{character.name} already knows that much {name}. Give a higher {code('rating')}.")
    task = difficulty(UNTAUGHT)
    if teacher:
        known = trained(teacher, name)
        task = Side(TEACHING - level_of(known), f"{teacher.name}'s teaching", secret=teacher.npc)
        if task.level > MASTERY or rating > known // 3:
            raise Refusal("A teacher needs level IV, and passes on a third of their rating at most. Find a better one.")
    report = Report(f"{character.name} studies {name}")
    if not attempt(scene, character, check_of(scene, character, "MNT", task), report).passed:
        return report.lead("The time is wasted.")
    character.stats[name] = rating
    return report.lead(f"{name} is now {character.secret(rating)}.")
