"""The figures that `/stat` and the sheet work out."""

from collections.abc import Callable
from functools import partial

from rules.data import load_rows
from rules.dice.source import Dice
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character import abilities, build, encumbrance
from rules.games.aftermath.character.lists import ATTRIBUTES
from rules.games.aftermath.checks.arithmetic import Number, decimal
from rules.games.aftermath.checks.chances import weapon_defence
from rules.games.aftermath.checks.rolls import save_target
from rules.games.aftermath.combat.defence import average_armour, defence, defending_score
from rules.games.aftermath.health.impairments import drt, effective_group
from rules.games.aftermath.state import Body
from rules.plugin.contract.stats import Derived, Stat
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet, Value
from rules.plugin.model.stat_values import StatValue

UNLISTED = ""


def _number(amount: Number) -> Value:
    """A whole one stays a number, so that it can go in a roll."""
    return int(amount) if amount == int(amount) else decimal(amount)


def _load(sheet: Sheet) -> StatValue:
    total = encumbrance.carried(sheet)
    level = encumbrance.LOAD_LEVELS[encumbrance.load_level(sheet)]
    return StatValue(_number(total), remark="overloaded" if total > encumbrance.capacity(sheet) else level)


def _mass(sheet: Sheet) -> StatValue:
    charging, struggling = abilities.mass(sheet, charging=True), abilities.mass(sheet, struggling=True)
    return StatValue(abilities.mass(sheet), remark=f"{charging} charging, {struggling} struggling")


def _overall_defence(sheet: Sheet) -> int:
    abilities.cda(sheet)
    guard = defence(Scene(Dice()), sheet, missile=False)
    return guard.dodge + guard.parry


def _ratings(stat: Stat) -> list[Derived]:
    """`Strength Group` and the like, for `/stat`. The sheet has them on the attribute's own line."""
    computes = {
        "Group": partial(effective_group, attribute=stat.name),
        "AST": partial(save_target, attribute=stat.name),
        "CST": partial(save_target, attribute=stat.name, critical=True),
    }
    return [
        Derived(f"{stat.aliases[0]} {word}", compute, (f"{stat.name} {word}",), "From the effective score", UNLISTED)
        for word, compute in computes.items()
    ]


_COMPUTES: dict[str, Callable[[Sheet], Value | StatValue]] = {
    "BAP": abilities.bap,
    "MNA": abilities.mna,
    "PCA": abilities.pca,
    "BMA": lambda sheet: _number(abilities.bma(sheet)),
    "CDA": abilities.cda,
    "WDA": lambda sheet: weapon_defence(defending_score(sheet)),
    "ODA": _overall_defence,
    "DRT": drt,
    "SF": abilities.shock_factor,
    "Healing Rate": abilities.healing_rate,
    "Learning Rate": abilities.learning_rate,
    "Freely Improvable Skills": abilities.skill_quota,
    "Travel": lambda sheet: StatValue(abilities.daily_travel(sheet), "km a day"),
    "Height": build.height,
    "Weight": build.weight,
    "Recognition": build.recognition,
    "ENC CAP": encumbrance.capacity,
    "ENC": _load,
    "Personal ENC": lambda sheet: _number(build.personal_encumbrance(sheet)),
    "Mass": _mass,
    "Average AV": average_armour,
    "Damage": lambda sheet: sheet.part(Body).total,
    "Lethal": lambda sheet: sheet.part(Body).lethal,
    "Subdual": lambda sheet: sheet.part(Body).subdual,
    "Critical": lambda sheet: sum(sheet.part(Body).critical.values()),
}
_ROWS = load_rows(PACKAGE, "data/stats.toml", "figure", Stat)
DERIVED = (
    *(Derived(row.name, _COMPUTES[row.name], row.aliases, row.about, row.group) for row in _ROWS),
    *(rating for stat in ATTRIBUTES for rating in _ratings(stat)),
)
