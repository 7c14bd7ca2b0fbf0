"""The defence column."""

from dataclasses import dataclass

from rules.games.timemaster.character.abilities import unskilled_melee
from rules.games.timemaster.character.skills import SELF_DEFENSE, level, riding, score_in
from rules.games.timemaster.checks.action_table import column_for, hit_in_words, letters, on_table
from rules.games.timemaster.combat.armour import shield_shift
from rules.games.timemaster.combat.attacks.to_hit import Attempt, is_surprised
from rules.games.timemaster.combat.weapons import choose
from rules.games.timemaster.health import body
from rules.games.timemaster.state import RoundState, Stance
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import bold, veil

SHIELD_BLOCKS = 2
SHIELDS_STOP = ("unarmed", "melee", "thrown", "sling", "shortbow", "bow")


@dataclass(frozen=True)
class Defence:
    """A column that is fixed, or else a d10, with what shifts it."""

    fixed: int | None = None
    reason: str = ""
    shifts: tuple[Modifier, ...] = ()

    @property
    def column(self) -> int:
        """Before any die."""
        return (self.fixed or 0) + sum(shift.value for shift in self.shifts)

    def read(self, scene: Scene, sheet: Sheet, margin: int, report: Report, *, secret_margin: bool = False) -> str:
        """The letters that an attack of this margin earns."""
        die = scene.dice.die(10) if self.fixed is None else 0
        column = on_table(self.column + die)
        result = letters(margin, column)
        why = ", ".join([f"d10: {die}" if die else self.reason, *(str(shift) for shift in self.shifts if shift.value)])
        where = f"column {column} [{why}]"
        where = where if die and not any(shift.value for shift in self.shifts) else sheet.secret(where, "defence")
        lead = veil(f"Margin {margin}", "Hit") if secret_margin else f"Margin {margin}"
        report.say(f"{lead} on {sheet.name}'s {where}: {bold(result)}, {hit_in_words(result)}")
        return result


def against_missile(luck: int, *shifts: Modifier) -> Defence:
    return Defence(shifts=(Modifier("Luck", luck), *shifts))


def defence(scene: Scene, attempt: Attempt, target: Sheet, luck: int) -> Defence:
    blocks = attempt.weapon.blow in SHIELDS_STOP and scene.state(target, RoundState).blocks < SHIELD_BLOCKS
    shield = Modifier("shield", shield_shift(target) if blocks else 0)
    if not attempt.weapon.melee:
        return against_missile(luck, shield)
    if is_surprised(scene, attempt):
        return Defence(1, "surprised")
    if target.condition(body.NETTED):
        return Defence(1, "netted")
    if "unhorse" in attempt.called.tricks:
        return Defence(column_for(riding(target)) if level(target, "Equestrian") else 1, "in the saddle")
    outclassed = attempt.skill == "Florentine Style" and not level(target, "Florentine Style")
    drilled = level(target, SELF_DEFENSE) and not level(attempt.attacker, SELF_DEFENSE)
    name, score = melee_guard(scene, target)
    shifts = (shield, Modifier("Florentine style", -int(outclassed)), Modifier("self-defense", int(drilled)))
    return Defence(column_for(score), f"{name} {score}", shifts)


def melee_guard(scene: Scene, sheet: Sheet) -> tuple[str, int]:
    """A melee skill counts if it is this round's action. A stance stands in for declaring it."""
    turn = scene.state(sheet, RoundState)
    name = (turn.skill or sheet.part(Stance).skill) if turn.form in ("", "melee") else ""
    if not name and turn.form == "melee" and not turn.attacks and (weapon := choose(sheet)).melee:
        name = weapon.skill
    if name and level(sheet, name):
        return name, score_in(sheet, name)
    return "Unskilled Melee", unskilled_melee(sheet)
