"""Armour, and bombs."""

from fractions import Fraction
from typing import Annotated, Literal

from rules.errors import Refusal
from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.combat.weapons import Weapon, worn
from rules.games.fasa.health.injury import wound
from rules.games.fasa.tables import throw
from rules.plugin.combat.blasts import Caught, cell_typed, set_off
from rules.plugin.contract.procedures import Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, veil_if

_SQUARE = Fraction(3, 2)
"""In metres."""


def past_armour(scene: Scene, sheet: Sheet, damage: int, weapon: Weapon, report: Report) -> int:
    """Each piece is rolled afresh. The book is silent on beams, but its armoured races all face them."""
    for armour in worn(sheet):
        if weapon.book_name in armour.proof or weapon.sort in armour.proof:
            report.say(f"{sheet.name} is proof against it.")
            return 0
        if armour.protection != "0":
            stopped = throw(scene.dice, armour.protection)
            report.say(sheet.secret(f"{armour.name} stops {stopped}", f"{sheet.name} is armoured."))
            damage -= stopped.total
    return max(0, damage)


def has_secret_armour(sheet: Sheet) -> bool:
    """Whether damage before and after armour would give away an NPC's fixed figure."""
    return sheet.npc and any(armour.protection.lstrip("0").isdigit() for armour in worn(sheet))


@procedure("blast", "A Cyberbomb or Dalekanium bomb goes off", gm=True)
def blast(
    scene: Scene,
    bomb: Annotated[Literal["Cyberbomb", "Dalekanium"], Option("Which bomb")],
    targets: Annotated[tuple[Sheet, ...], Option("Who is caught, separated by commas")] = (),
    metres: Annotated[int, Option("How far from it they are")] = 0,
    at: Annotated[str, Option("Or its square on the map, such as C3")] | None = None,
) -> Report:
    if bool(at) == bool(targets):
        raise Refusal(f"Name those who are caught in {code('targets:')}, or on a map give its square in {code('at:')}.")
    full, edge = (100, 100) if bomb == "Cyberbomb" else (20, 30)

    def harm(sheet: Sheet, away: Fraction | int, report: Report) -> None:
        # The book does not say which column of Table A a bomb takes.
        weapon = Weapon(name=bomb, damage="A" if away <= full else "2D6", sort="energy")
        rolled = weapon.roll(scene.dice)
        report.say(f"{sheet.name}: {veil_if(has_secret_armour(sheet), rolled)}")
        damage = past_armour(scene, sheet, rolled.total, weapon, report)
        wound(scene, sheet, damage, report)
        report.say(f"{sheet.name} takes {damage}: {SHEET.status_text(sheet)}")

    def harm_all(caught: Caught, report: Report) -> None:
        for sheet, squares in caught:
            if not SHEET.vitals.is_dead(sheet):
                harm(sheet, squares * _SQUARE, report)

    report = Report(bomb if at else f"{bomb} at {metres:,} m")
    if at:
        set_off(scene, cell_typed(scene, at), edge // _SQUARE, report, harm_all)
    elif metres > edge:
        report.say(f"The blast reaches {edge} m, so nobody is hurt.")
    else:
        for sheet in targets:
            harm(sheet, metres, report)
    return report
