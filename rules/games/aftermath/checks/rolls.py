"""The small rolls that every rule makes, each written into the report as it falls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.dice.rolling import Rolled
from rules.games.aftermath.checks.arithmetic import Handful, effect_die, passes, save_number
from rules.games.aftermath.checks.chances import add_plain, chance_with, changes_line, score_or_nothing, with_own_state
from rules.games.aftermath.health.impairments import effective, effective_group, impairments
from rules.games.aftermath.state import FightState, Learning
from rules.games.aftermath.tables import TABLES, Outcome
from rules.plugin.contract.checks import note_use, show_result
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import veil_if

SaveGrade = Literal["critical", "ability", "failed", "disaster"]
MOST_OWED = 5
"""Learning rolls that one skill can have waiting."""


@dataclass(frozen=True)
class Throw:
    roll: int
    target: int

    def __bool__(self) -> bool:
        return passes(self.roll, self.target)


def save_penalties(sheet: Sheet, *senses: str) -> list[tuple[str, int]]:
    return [(each.name, each.saves) for each in impairments(sheet) if each.saves and each.sense in ("", *senses)]


def save_target(sheet: Sheet, attribute: str, *, critical: bool = False) -> int:
    """The AST or the CST, with all that the character's own state does to it."""
    return save_number(effective(sheet, attribute), critical=critical) + sum(
        value for _, value in save_penalties(sheet)
    )


def note_success(scene: Scene, sheet: Sheet, skill: str) -> None:
    """A success earns a learning roll, though a fight earns only one for each skill."""
    if sheet.npc:
        return
    successes = scene.state(sheet, FightState).successes
    learning = sheet.part(Learning)
    if skill not in successes and learning.earned.count(skill) < MOST_OWED:
        successes.append(skill)
        learning.earned.append(skill)
        learning.credited = sorted({*learning.credited, skill})


@dataclass(frozen=True)
class Rolls:
    scene: Scene
    report: Report
    actor: Sheet | None = None
    modifiers: Sequence[Modifier] = ()
    """For the actor's own skill rolls and saves."""

    def say(self, *lines: str) -> None:
        self.report.say(*lines)

    def result(self, passed: object) -> None:
        show_result(self.report, passed)

    def quietly(self) -> "Rolls":
        """The same dice, with nothing written down."""
        return replace(self, report=Report(""))

    def test(self, sheet: Sheet, what: str, target: int) -> Throw:
        throw = Throw(self.scene.dice.die(20), target)
        needs = sheet.secret(f" against {target}", "")
        self.say(f"{sheet.name}, {what}: {throw.roll}{needs}, {'made' if throw else 'failed'}")
        return throw

    def save(self, sheet: Sheet, attribute: str, why: str, *, critical: bool = False, bonus: int = 0) -> Throw:
        what = f"{attribute} {'CST' if critical else 'AST'} {why}"
        if self._lacks(sheet, attribute, what):
            return Throw(2, 2)
        return self.test(sheet, what, self._number(sheet, attribute, critical=critical) + bonus)

    def footing(self, sheet: Sheet, attribute: str, why: str = "to stay up", *, critical: bool = False) -> Throw:
        """A save that calls on balance."""
        dizzy = sum(each.saves for each in impairments(sheet) if each.sense == "balance")
        return self.save(sheet, attribute, why, critical=critical, bonus=dizzy)

    def graded(self, sheet: Sheet, attribute: str, why: str, bonus: int = 0) -> SaveGrade:
        """One d20, read against both the CST and the AST."""
        if self._lacks(sheet, attribute, f"{attribute} save {why}"):
            return "critical"
        roll = self.scene.dice.die(20)
        cst, ast = (self._number(sheet, attribute, critical=critical) + bonus for critical in (True, False))
        grade: SaveGrade = "critical" if passes(roll, cst) else "ability" if passes(roll, ast) else "failed"
        verdict = {"critical": "CST made", "ability": "AST made", "failed": "failed"}[grade]
        needs = sheet.secret(f" against {cst}/{ast}", "")
        self.say(f"{sheet.name}, {attribute} save {why}: {roll}{needs}, {verdict}")
        return "disaster" if roll == 20 else grade

    def skill(self, sheet: Sheet, skill: str, *, bonus: int = 0, halved: bool = False) -> Throw:
        """A BCS roll. A skill that the sheet lacks has a score of 0."""
        modifiers = with_own_state(sheet, skill, self._on(sheet))
        chance = chance_with(sheet, skill, modifiers, score=score_or_nothing(sheet, skill) // (2 if halved else 1))
        add_plain(chance, modifiers)
        chance.add("difficulty", bonus)
        changes = "".join(changes_line(chance.changes, sheet))
        throw = self.test(sheet, f"{skill} ({changes})" if changes else skill, chance.target)
        if not sheet.npc:
            note_use(sheet, skill, passed=bool(throw))
        if throw:
            note_success(self.scene, sheet, skill)
        return throw

    def throw(self, dice: Handful) -> Rolled:
        """The total, and its working as `/roll` writes it: `7 [2d6: 3, 4] + 1`."""
        faces = self.scene.dice.roll(dice.count, dice.sides)
        shown = ", ".join(map(str, faces[:12])) + (", …" if len(faces) > 12 else "")
        working = f"{sum(faces)} [{dice.count}d{dice.sides}: {shown}]" if faces else "0 [no die]"
        return Rolled(sum(faces) + dice.plus, working + (f" + {dice.plus}" if dice.plus else ""))

    def total(self, what: str, dice: Handful, *, secret: bool = False) -> int:
        rolled = self.throw(dice)
        line = f"{what}: {rolled}"
        self.say(veil_if(secret, line, ""))
        return rolled.total

    def effect(self, what: str, group: int) -> int:
        return self.total(what, effect_die(group))

    def own_effect(self, sheet: Sheet, attribute: str, groups: int = 0) -> int:
        die = effect_die(effective_group(sheet, attribute) + groups)
        return self.total(f"{sheet.name}, {attribute} effect", die, secret=sheet.npc)

    def chance(self, what: str, chance: int, sides: int, *, secret: bool = False) -> bool:
        """So many chances in 10, 20 or 100. No die is rolled for no chance."""
        if chance < 1:
            return False
        roll = self.scene.dice.die(sides)
        odds = f" against {chance} in {sides}"
        self.say(f"{what}: {roll}{veil_if(secret, odds, '')}, {'yes' if roll <= chance else 'no'}")
        return roll <= chance

    def consult(self, what: str, table: str, modifier: int = 0) -> Outcome:
        drawn = TABLES.roll(table, self.scene.dice, modifier)
        self.say(f"{what} {drawn.number}{f' (with {modifier:+d})' if modifier else ''}: {drawn.text}")
        return drawn.read(Outcome)

    def _on(self, sheet: Sheet) -> Sequence[Modifier]:
        return self.modifiers if sheet is self.actor else self.scene.effects(sheet)

    def _number(self, sheet: Sheet, attribute: str, *, critical: bool) -> int:
        return save_target(sheet, attribute, critical=critical) + sum(each.value for each in self._on(sheet))

    def _lacks(self, sheet: Sheet, attribute: str, what: str) -> bool:
        """A save that a blow or a turn sets off must not undo it for want of a figure."""
        if attribute not in sheet.stats:
            self.say(f"{sheet.name} has no {attribute} score, so the {what} is waived.")
        return attribute not in sheet.stats
