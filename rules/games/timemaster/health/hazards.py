"""Falls, blasts and other harm that the book treats as a missile attack, and the fields that show any harm."""

from collections.abc import Sequence

from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.checks.action_table import hit_in_words
from rules.games.timemaster.combat.attacks.defence import Defence, against_missile
from rules.games.timemaster.combat.attacks.hits import knock_down
from rules.games.timemaster.combat.counters import counter, own_bonus, strike_counter
from rules.games.timemaster.health import body
from rules.games.timemaster.health.harm import Harm, face_death, roll_harm, spend_luck, suffer
from rules.plugin.model.results import Damage, Grade
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import bold

SAFE_DROP, FATAL_DROP = 10, 100


def apply_result(scene: Scene, sheet: Sheet, result: str, report: Report, *, armed: bool = True) -> Harm:
    """A result that no weapon dealt. It has no hit location, so armour is no help."""
    if counter(sheet):
        strike_counter(scene, sheet, result, report)
        return Harm()
    harm = roll_harm(scene, result, report, armed=armed)
    suffer(scene, sheet, harm, report)
    if "K" in result and not body.is_senseless(sheet):
        knock_down(scene, sheet, report, armed=armed)
    return harm


def catastrophe(scene: Scene, sheet: Sheet, strike: int, report: Report, defence: Defence | None = None) -> Harm:
    defence = defence or missile_defence(sheet, report)
    roll = scene.dice.die(100)
    report.say(f"{bold(sheet.name)}: {roll} against strike number {strike}" + (", unharmed." if roll > strike else ""))
    if roll > strike:
        return Harm()
    return apply_result(scene, sheet, defence.read(scene, sheet, strike - roll, report), report)


def missile_defence(sheet: Sheet, report: Report) -> Defence:
    return against_missile(spend_luck(sheet, report), Modifier("defence bonus", own_bonus(sheet)))


def fall(scene: Scene, sheet: Sheet, feet: int, report: Report) -> Harm:
    if feet <= SAFE_DROP:
        report.say(f"A drop of {SAFE_DROP} feet or less does {sheet.name} no harm.")
    elif feet >= FATAL_DROP:
        report.say(f"A fall of {FATAL_DROP} feet or more kills.")
        face_death(scene, sheet, report)
    else:
        return catastrophe(scene, sheet, 90 + feet, report)
    return Harm()


def show_harm(report: Report, victims: Sequence[tuple[Sheet, Harm]]) -> Report:
    done = [(sheet, None if counter(sheet) else Damage(harm.stamina, str(harm))) for sheet, harm in victims]
    return SHEET.show_harm(report, done)


def show_results(report: Report, results: Sequence[str]) -> None:
    if results:
        report.show("Result", Grade(True, letters=", ".join(results), meaning=", ".join(map(hit_in_words, results))))
