"""The Character Record Sheet."""

from collections.abc import Iterable
from itertools import groupby

from rules.errors import Refusal
from rules.games.aftermath import abilities, build, load
from rules.games.aftermath.arithmetic import decimal, effect_die, save_number
from rules.games.aftermath.armour import average_armour, layers, value_at
from rules.games.aftermath.defence import defending_score
from rules.games.aftermath.gear import is_ours, listed, record
from rules.games.aftermath.impairments import WOUND_LEVELS, drt, effective, effective_group, known_drt, wound_level
from rules.games.aftermath.lists import ATTRIBUTES, KIT, STATS, STOCK
from rules.games.aftermath.locations import LOCATIONS, place
from rules.games.aftermath.skills import about_skill, aim, bcs, control_throw, weapon_defence
from rules.games.aftermath.state import Body, Learning, Stance
from rules.names import Catalog
from rules.plugin.sheet import Item, ItemKind, Sheet, Value
from rules.plugin.stats import Derived, SheetRules, Status

_MAX_SKILL = 200
_ABILITIES, _LOAD, _DAMAGE = "Abilities", "Load", "Damage"


def _load(sheet: Sheet) -> str:
    total = load.carried(sheet)
    level = "overloaded" if total > load.capacity(sheet) else load.LOAD_LEVELS[load.load_level(sheet)]
    return f"{decimal(total)} ({level})"


def _mass(sheet: Sheet) -> str:
    charging, struggling = abilities.mass(sheet, charging=True), abilities.mass(sheet, struggling=True)
    return f"{abilities.mass(sheet)} ({charging} charging, {struggling} struggling)"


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
    Derived("DRT", drt, ("Damage Resistance Total",), "Health, plus half of Strength and Will", _ABILITIES),
    Derived("SF", abilities.shock_factor, ("Shock Factor",), "10, plus a personality's Healing Rate", _ABILITIES),
    Derived("Healing Rate", abilities.healing_rate, ("HR",), "The Health Group", _ABILITIES),
    Derived("Learning Rate", abilities.learning_rate, ("LR",), "The Wit Group", _ABILITIES),
    Derived("Freely Improvable Skills", abilities.skill_quota, ("FIS",), "Wit plus Will", _ABILITIES),
    Derived("Travel", lambda sheet: f"{abilities.daily_travel(sheet)} km a day", (), "10 plus Speed", _ABILITIES),
    Derived("Height", build.height, (), "From Size", "Build"),
    Derived("Weight", build.weight, (), "From Size and Bulk", "Build"),
    Derived("Recognition", build.recognition, ("Recognition Factor",), "Steps from average", "Build"),
    Derived("ENC CAP", load.capacity, ("Encumbrance Capacity",), "3, plus the Strength and Deftness Groups", _LOAD),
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
    Derived("Damage", lambda sheet: sheet.part(Body).total, ("Wounds", "Damage Total"), "Lethal and subdual", _DAMAGE),
    Derived("Lethal", lambda sheet: sheet.part(Body).lethal, ("Lethal Damage",), "Heals by the day", _DAMAGE),
    Derived("Subdual", lambda sheet: sheet.part(Body).subdual, ("Subdual Damage",), "Heals in minutes", _DAMAGE),
    Derived(
        "Critical",
        lambda sheet: sum(sheet.part(Body).critical.values()),
        ("Critical Damage",),
        "Disables a location",
        _DAMAGE,
    ),
)
_FIGURES = Catalog("figure", DERIVED)


class RecordSheet(SheetRules):
    stats = STATS
    derived = DERIVED
    gear = KIT
    stock = STOCK

    def status(self, sheet: Sheet) -> Status:
        body, stance, out = sheet.part(Body), sheet.part(Stance), abilities.helpless(sheet)
        if body.state == "dead":
            words = ["dead"]
        elif body.state:
            words = [out]
        else:
            level = WOUND_LEVELS[wound_level(sheet)] if body.total or body.critical else "" if out else "unhurt"
            posture = "" if out or stance.posture == "standing" else stance.posture
            words = [out, level, posture, "held" if stance.held_by else ""]
        most = known_drt(sheet)
        figures = f"damage {body.total}" + (f"/{most}" if most else "")
        kinds = {"lethal": body.lethal, "subdual": body.subdual, "critical": sum(body.critical.values())}
        taken = ", ".join(f"{points} {kind}" for kind, points in kinds.items() if points)
        return Status(", ".join(filter(None, words)), f"{figures} ({taken})" if taken else figures, out=bool(out))

    def read(self, name: str, value: Value) -> tuple[str, Value]:
        if (figure := _FIGURES.exact(name)) and STATS.exact(f"Given {figure.name}"):
            name = f"Given {figure.name}"
        aspect, _, rest = name.title().partition(" ")  # `Bulk very low` arrives split at its last space
        if aspect in build.ASPECTS and isinstance(value, str):
            name, value = aspect, build.roll_for(aspect, f"{rest} {value}".strip())
        name, value = super().read(name, value)
        if not STATS.exact(name) and int(value) > _MAX_SKILL:
            raise Refusal(f"{name} cannot be {value}. Give a whole number from 0 to {_MAX_SKILL}.")
        return name, value

    def set(self, sheet: Sheet, pairs: Iterable[tuple[str, Value]]) -> list[str]:
        names = super().set(sheet, pairs)
        if "Given DRT" in names and sheet.number("Given DRT") != drt(sheet):
            raise Refusal("DRT is worked out from HLH, STR and WL. Leave it out, or leave out WL for a creature.")
        return names

    def shown(self, sheet: Sheet, name: str) -> str:
        score = sheet.number(name)
        if ATTRIBUTES.exact(name):
            now, group = effective(sheet, name), effective_group(sheet, name)
            saves = f"AST {save_number(now)}, CST {save_number(now, critical=True)}"
            return f"{now}{f' of {score}' if now != score else ''} ({saves}, group {group}: {effect_die(group)})"
        if name in build.ASPECTS:
            return f"{score} ({build.CHART[build.step(sheet, name)].word(name)})"
        if (stat := STATS.exact(name)) and stat.group != "Skills":
            return str(score)
        values = {
            "WDA": weapon_defence(score) if about_skill(name).combat and name not in ("Pistol", "Rifle", "Bow") else 0,
            "control": control_throw(score),
            "aim": aim(score),
        }
        extras = "".join(f", {what} {value}" for what, value in values.items() if value)
        return f"{score} (BCS {bcs(score)}{extras}{', free' if name in sheet.part(Learning).free else ''})"

    def sections(self, sheet: Sheet) -> dict[str, list[str]]:
        sections, body = super().sections(sheet), sheet.part(Body)
        if sheet.carried("armour"):
            sections["Armour by location"] += _armour_runs(sheet)
        else:
            del sections["Armour by location"]
        sections[_DAMAGE] = [
            *(f"{points} critical to {place(sheet, location)}" for location, points in sorted(body.critical.items())),
            *body.scars,
            *(f"Immune to {strain}" for strain in body.immune),
        ]
        return {heading: lines for heading, lines in sections.items() if lines}

    def equip(self, name: str, kind: ItemKind | None, numbers: dict[str, Value]) -> Item:
        return record(name, kind, numbers)

    def describe(self, item: Item) -> str:
        shown = ", ".join(f"{name} {value}" for name, value in listed(item).items())
        return f"{shown}; our numbers" if is_ours(item) else shown


def _armour_runs(sheet: Sheet) -> list[str]:
    """`4-12: AV 4`, for each run of locations."""

    def best(location: int) -> int:
        return max((value_at(item, location) for item in layers(sheet, location)), default=0)

    runs = [(value, list(run)) for value, run in groupby(LOCATIONS, best) if value]
    return [f"{run[0]}{f'-{run[-1]}' if len(run) > 1 else ''}: AV {value}" for value, run in runs]


SHEET = RecordSheet()
