"""Regeneration, which gives a Gallifreyan a new body and keeps the old one on record."""

from typing import Annotated

from rules.errors import Refusal
from rules.games.fasa.character.creation import roll_appearance
from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.character.skills import PHYSICAL
from rules.games.fasa.checks.levels import level_of, numeral
from rules.games.fasa.checks.ratings import check_of
from rules.games.fasa.checks.rolls import Side, roll_in_line
from rules.games.fasa.health.body import REGENERATIONS, Body, is_gallifreyan
from rules.games.fasa.health.injury import kill, show_status
from rules.games.fasa.state import BODILY, Life, Lives
from rules.games.fasa.tables import draw
from rules.plugin.contract.changes import applied
from rules.plugin.contract.checks import show_result
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.results import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, Grade
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet, Value
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import code, listing, signed

USED, DIFFICULTY = "Regenerations Used", "Regeneration Difficulty"
ITN_MODIFIERS = (4, 2, 1, 0, -1, -2, -4)


@procedure("regenerate", "Regenerate a Gallifreyan")
def regenerate(
    scene: Scene,
    character: Actor,
    become: Annotated[str, Option("If in control: Height tall, Looks plain, STR 12, DEX 14")] = "",
    stay: Annotated[bool, Option("If in control: keep the old body")] = False,
    modifier: Modifiers = (),
) -> Report:
    _refuse_if_unable(character)
    wishes = _read_wishes(character, become)
    lives = character.part(Lives)
    report = Report(f"{character.name} regenerates")
    lives.current = lives.current or character.number(USED, 0) + 1
    grade = CRITICAL_SUCCESS if lives.controlled else _roll_until_changed(scene, character, modifier, report)
    lives.controlled = grade == CRITICAL_SUCCESS and not (wishes or stay)
    if not grade.passed:
        kill(character)
        report.lead("There are no lives left.")
    elif grade != CRITICAL_SUCCESS:
        _change(character, {stat: drawn.text for stat, drawn in roll_appearance(scene.dice).items()}, report)
    elif stay:
        character.part(Body).declined = True
        report.lead("The change is held off, and the old body must heal.")
    elif wishes:
        _change(character, wishes, report)
    else:
        report.say(f"It is under control. When ready, run this again with {code('become')} or {code('stay')}.")
    show_result(report, grade.passed).show("Result", grade if grade.passed else FAILURE)
    report.show("Regenerations", character.secret(f"{character.number(USED, 0)} of {REGENERATIONS} used"))
    return show_status(character, report)


def _refuse_if_unable(sheet: Sheet) -> None:
    if not is_gallifreyan(sheet):
        fix = code('/character set stats:"Race Gallifreyan"')
        raise Refusal(f"Only Gallifreyans regenerate. If {sheet.name} is one, say so with {fix}.")
    if sheet.part(Body).dead:
        raise Refusal(f"{sheet.name} was killed before the change could begin. If in error, use {code('/undo')}.")
    if sheet.number(USED, 0) >= REGENERATIONS:
        raise Refusal(f"{sheet.name} has no regenerations left. Use {code('/fasa medic first-aid')}.")


def _read_wishes(sheet: Sheet, text: str) -> dict[str, Value]:
    wishes = dict(SHEET.read(name, value) for name, value in applied(SHEET, sheet, text)[0])
    if fixed := [name for name in wishes if name not in (*BODILY, "Personality")]:
        raise Refusal(f"Regeneration does not change {fixed[0]}. Choose from {listing((*BODILY, 'Personality'))}.")
    if sum(int(wishes[name]) - sheet.number(name) for name in PHYSICAL if name in wishes):
        raise Refusal("Points may only move among STR, END and DEX. Keep their total as it was.")
    return wishes


def _difficulty(scene: Scene, sheet: Sheet, report: Report) -> int:
    """Rolled once, and the same for every later life."""
    if DIFFICULTY not in sheet.stats:
        modifier = ITN_MODIFIERS[level_of(sheet.number("ITN")) - 1]
        drawn, faces = draw(scene.dice, "regeneration-difficulty", modifier)
        sheet.stats[DIFFICULTY] = level = drawn.entry.extras["level"]
        report.say(sheet.secret(f"{DIFFICULTY} [{faces}] {signed(modifier)} for ITN: {numeral(level)}", ""))
    return sheet.number(DIFFICULTY)


def _roll_until_changed(scene: Scene, sheet: Sheet, modifiers: tuple[Modifier, ...], report: Report) -> Grade:
    """Each failure burns a life and each critical failure two, until one roll succeeds or none is left."""
    task = Side(_difficulty(scene, sheet, report), "difficulty", secret=sheet.npc)
    check = check_of(scene, sheet, "MNT", task, modifiers)
    report.say(*check.working)
    while not (grade := roll_in_line(scene, "Roll", check, report)).passed:
        sheet.stats[USED] = min(REGENERATIONS, sheet.number(USED, 0) + (2 if grade == CRITICAL_FAILURE else 1))
        if sheet.stats[USED] == REGENERATIONS:
            break
    return grade


def _change(sheet: Sheet, new: dict[str, Value], report: Report) -> None:
    lives = sheet.part(Lives)
    kept = {name: sheet.stats[name] for name in (*BODILY, "Personality") if name in sheet.stats}
    lives.past.append(Life(number=lives.current, stats=kept))
    sheet.stats |= {**new, USED: sheet.number(USED, 0) + 1}
    lives.current = 0
    sheet.parts[Body.key] = Body(stance=sheet.part(Body).stance)
    sheet.conditions.clear()
    report.say(*(f"{name}: {value if name not in PHYSICAL else sheet.secret(value)}" for name, value in new.items()))
