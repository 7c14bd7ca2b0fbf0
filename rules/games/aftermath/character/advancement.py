"""Learning by doing, and what any gain in a skill brings with it."""

from rules.errors import Refusal
from rules.games.aftermath.character.lists import SKILLS
from rules.games.aftermath.checks.arithmetic import passes
from rules.games.aftermath.checks.chances import about_skill, bcs, control_throw, governing_talent
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.state import Learning, in_play
from rules.plugin.contract.recovery import AdvancementRules
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code

GOOD = 2
"""The Reaction Table's value number for a Good result."""
TOP_TALENT, TOP_ATTRIBUTE = 20, 40


class Advancement(AdvancementRules):
    def close_adventure(self, scene: Scene, sheet: Sheet, report: Report) -> None:
        """A success that has not yet earned a roll earns one, and rolls that cannot be used are dropped."""
        learning = sheet.part(Learning)
        learning.earned += [skill for skill in sheet.succeeded if skill not in learning.credited]
        learning.earned = [skill for skill in learning.earned if _can_learn(sheet, skill)]
        learning.credited = []
        report.say(*(sheet.secret(line, "") for line in _held_up(sheet)))

    def growth(self, sheet: Sheet) -> str:
        return " ".join(_held_up(sheet)) or (
            "A success with a skill earns a roll to raise it; in a fight, once the fight is over. "
            f"Or use {code('/aftermath study')} for a skill or {code('/aftermath train')} for an attribute."
        )

    def offers(self, sheet: Sheet) -> list[str]:
        return [skill for skill in _earned(sheet) if governing_talent(sheet, skill) in sheet.stats]

    def funds(self, sheet: Sheet) -> str:
        return " ".join(_held_up(sheet))

    def improve(self, scene: Scene, sheet: Sheet, offer: str, report: Report) -> None:
        learn_by_doing(Rolls(scene, report), sheet, offer)


def _earned(sheet: Sheet) -> list[str]:
    return [skill for skill in dict.fromkeys(sheet.part(Learning).earned) if _can_learn(sheet, skill)]


def _held_up(sheet: Sheet) -> list[str]:
    """What frees the first few of the earned rolls that have no talent to be rolled under."""
    lines = []
    for skill in _earned(sheet):
        talent = governing_talent(sheet, skill)
        earned = f"{sheet.name} has earned a roll for {skill}"
        if not talent:
            lines.append(f"{earned}. Take it by naming its talent: {code(f'/aftermath learn skill:{skill} talent:…')}.")
        elif talent not in sheet.stats:
            lines.append(f"{earned}, which needs a score in {talent}: {code(f'/character set stats:{talent} …')}.")
    return lines[:3]


def ceiling(sheet: Sheet, skill: str) -> int:
    """Ruling: a skill of one's own is a combat skill, and runs to 200, if Combative governs it or it is past 100."""
    if listed := SKILLS.exact(skill):
        return listed.high
    return 200 if governing_talent(sheet, skill) == "Combative" or sheet.number(skill, 0) > 100 else 100


def _can_learn(sheet: Sheet, skill: str) -> bool:
    return sheet.number(governing_talent(sheet, skill), 1) > 0 and sheet.number(skill, 0) < ceiling(sheet, skill)


def learn_by_doing(rolls: Rolls, sheet: Sheet, skill: str) -> None:
    talent = governing_talent(sheet, skill)
    if not talent:
        fix = code(f"/aftermath learn skill:{skill} talent:…")
        raise Refusal(f"Book 1 does not say which talent governs {skill}. Name it once with {fix}.")
    score = sheet.number(talent)
    earned = sheet.part(Learning).earned
    if score < 1:
        raise Refusal(f"{sheet.name} has too little {talent} to learn {skill} by doing. Study it instead.")
    if skill in earned:
        earned.remove(skill)
    roll = rolls.scene.dice.die(20)
    learnt = passes(roll, score)
    rolls.report.show("Roll", roll).show("Target", sheet.secret(f"{score} or less ({talent})"))
    rolls.result(learnt)
    if learnt:
        gain(rolls, sheet, skill, sheet.number(skill, 0) + 1)


def gain(rolls: Rolls, sheet: Sheet, skill: str, score: int) -> None:
    before = sheet.number(skill, 0)
    most = ceiling(sheet, skill)
    sheet.stats[skill] = after = max(before, min(score, most))
    rolls.say(sheet.secret(f"{skill} {before} → {after} (BCS {bcs(after)})", ""))
    steps = bcs(after) + control_throw(after) - bcs(before) - control_throw(before)
    attribute = sheet.part(Learning).attributes.get(skill) or about_skill(skill).attribute
    if steps and attribute in sheet.stats and in_play(rolls.scene, "attribute gains"):
        progress = sheet.part(Learning).twentieths
        whole, progress[attribute] = divmod(progress.get(attribute, 0) + steps, 20)
        sheet.stats[attribute] = max(sheet.number(attribute), min(TOP_ATTRIBUTE, sheet.number(attribute) + whole))
        rolls.say(sheet.secret(f"{attribute} is now {sheet.number(attribute)}.{progress[attribute] * 5:02}", ""))
    talent = governing_talent(sheet, skill)
    mastered = before < after == most and talent in sheet.stats and in_play(rolls.scene, "talent gains")
    if mastered and rolls.consult("Mastery", "reaction").value >= GOOD:
        sheet.stats[talent] = min(TOP_TALENT, sheet.number(talent) + 1)
        rolls.say(sheet.secret(f"{talent} rises to {sheet.number(talent)}.", ""))
