"""The figures that `/stat` and the sheet work out."""

from functools import partial

from rules.dice.source import Dice
from rules.games.aftermath.character import abilities, build, encumbrance
from rules.games.aftermath.character.lists import ATTRIBUTES
from rules.games.aftermath.checks.arithmetic import decimal
from rules.games.aftermath.checks.rolls import save_target
from rules.games.aftermath.checks.skills import weapon_defence
from rules.games.aftermath.combat.armour import average_armour
from rules.games.aftermath.combat.defence import defence, defending_score
from rules.games.aftermath.health.impairments import drt, effective_group
from rules.games.aftermath.state import Body
from rules.plugin.contract.stats import Derived, Stat
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet

_ABILITIES, _LOAD, DAMAGE, UNLISTED = "Abilities", "Load", "Damage", ""


def _load(sheet: Sheet) -> str:
    total = encumbrance.carried(sheet)
    level = (
        "overloaded" if total > encumbrance.capacity(sheet) else encumbrance.LOAD_LEVELS[encumbrance.load_level(sheet)]
    )
    return f"{decimal(total)} ({level})"


def _mass(sheet: Sheet) -> str:
    charging, struggling = abilities.mass(sheet, charging=True), abilities.mass(sheet, struggling=True)
    return f"{abilities.mass(sheet)} ({charging} charging, {struggling} struggling)"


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


DERIVED = (
    Derived("BAP", abilities.bap, ("Base Action Phase",), "Half of Speed, down", _ABILITIES),
    Derived("MNA", abilities.mna, ("Maximum Number of Actions",), "The Deftness Group", _ABILITIES),
    Derived("PCA", abilities.pca, ("Phases Consumed in Action",), "BAP over MNA, down", _ABILITIES),
    Derived(
        "BMA", lambda sheet: decimal(abilities.bma(sheet)), ("Base Movement Allowance",), "Metres a phase", _ABILITIES
    ),
    Derived("CDA", abilities.cda, ("Combat Dodge Ability",), "Deftness and Speed over 20, nearest", _ABILITIES),
    Derived(
        "WDA",
        lambda sheet: weapon_defence(defending_score(sheet)),
        ("Weapon Defense Ability", "Weapon Defence Ability"),
        "The skill of the weapon in hand over 20, nearest",
        _ABILITIES,
    ),
    Derived("ODA", _overall_defence, ("Overall Defense Ability",), "CDA and WDA, hand to hand", UNLISTED),
    Derived("DRT", drt, ("Damage Resistance Total",), "Health, plus half of Strength and Will", _ABILITIES),
    Derived("SF", abilities.shock_factor, ("Shock Factor",), "10, plus a personality's Healing Rate", _ABILITIES),
    Derived("Healing Rate", abilities.healing_rate, ("HR",), "The Health Group", _ABILITIES),
    Derived("Learning Rate", abilities.learning_rate, ("LR",), "The Wit Group", _ABILITIES),
    Derived("Freely Improvable Skills", abilities.skill_quota, ("FIS",), "Wit plus Will", _ABILITIES),
    Derived("Travel", lambda sheet: f"{abilities.daily_travel(sheet)} km a day", (), "10 plus Speed", _ABILITIES),
    Derived("Height", build.height, (), "From Size", "Build"),
    Derived("Weight", build.weight, (), "From Size and Bulk", "Build"),
    Derived("Recognition", build.recognition, ("Recognition Factor",), "Steps from average", "Build"),
    Derived(
        "ENC CAP", encumbrance.capacity, ("Encumbrance Capacity",), "3, plus the Strength and Deftness Groups", _LOAD
    ),
    Derived("ENC", _load, ("Encumbrance", "Encumbrance Total"), "All that is worn and carried", _LOAD),
    Derived(
        "Personal ENC",
        lambda sheet: decimal(build.personal_encumbrance(sheet)),
        ("Personal Encumbrance",),
        "From Size and Bulk",
        _LOAD,
    ),
    Derived("Mass", _mass, ("Personal Mass",), "Personal ENC and a third of the load, down", _LOAD),
    Derived(
        "Average AV", average_armour, ("Average Armor Value", "AAV"), "Over all thirty locations", "Armour by location"
    ),
    Derived("Damage", lambda sheet: sheet.part(Body).total, ("Wounds", "Damage Total"), "Lethal and subdual", DAMAGE),
    Derived("Lethal", lambda sheet: sheet.part(Body).lethal, ("Lethal Damage",), "Heals by the day", DAMAGE),
    Derived("Subdual", lambda sheet: sheet.part(Body).subdual, ("Subdual Damage",), "Heals in minutes", DAMAGE),
    Derived(
        "Critical",
        lambda sheet: sum(sheet.part(Body).critical.values()),
        ("Critical Damage",),
        "Disables a location",
        DAMAGE,
    ),
    *(rating for stat in ATTRIBUTES for rating in _ratings(stat)),
)
