"""The Character Record Sheet."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import groupby

from rules.data import read_toml
from rules.errors import Refusal
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character import abilities, build
from rules.games.aftermath.character.derived import DERIVED, UNLISTED
from rules.games.aftermath.character.encumbrance import capacity
from rules.games.aftermath.character.gear import ARMOUR, DAMAGE_TYPES, WEAPONS, listing_of, numbers, record
from rules.games.aftermath.character.lists import ATTRIBUTES, KIT, STATS, STOCK
from rules.games.aftermath.checks.arithmetic import bullet_dice, decimal, effect_die
from rules.games.aftermath.checks.chances import (
    about_skill,
    aim,
    bcs,
    chance_with,
    control_throw,
    weapon_defence,
    with_own_state,
)
from rules.games.aftermath.checks.rolls import save_target
from rules.games.aftermath.combat.defence import layers, value_at
from rules.games.aftermath.health.conditions import Illness
from rules.games.aftermath.health.impairments import WOUND_LEVELS, effective, effective_group, known_drt, wound_level
from rules.games.aftermath.health.locations import LOCATIONS, place
from rules.games.aftermath.state import Body, Learning, Stance
from rules.plugin.combat.vitals import Status
from rules.plugin.contract.stats import OWN_GROUP, SheetRules
from rules.plugin.model.sheet import Condition, Item, ItemKind, Sheet, Value
from rules.plugin.model.stat_values import StatValue

_MAX_SKILL = 200
_WORDING = read_toml(PACKAGE, "data/gear.toml")


class Sheets(SheetRules):
    stats = STATS
    skill_groups = (OWN_GROUP, "Talents")
    derived = DERIVED
    gear = KIT
    armouries = (WEAPONS, ARMOUR)
    stock = STOCK
    whereabouts = ("stowed", "dropped")

    def status(self, sheet: Sheet) -> Status:
        body, stance, out = sheet.part(Body), sheet.part(Stance), abilities.helpless(sheet)
        if body.state:
            words = [out]
        else:
            unharmed = "" if out else "unhurt"
            level = WOUND_LEVELS[wound_level(sheet)] if body.total or body.critical else unharmed
            posture = "" if out or stance.posture == "standing" else stance.posture
            words = [out, level, posture, "held" if stance.held_by else ""]
        most = known_drt(sheet)
        figures = f"damage {body.total}" + (f"/{most}" if most else "")
        figures += f" ({body.subdual} subdual)" if body.subdual else ""
        figures += f" + {sum(body.critical.values())} critical" if body.critical else ""
        hurt = bool(body.total or body.critical)
        return Status(", ".join(filter(None, words)), figures, out=bool(out), dead=body.state == "dead", hurt=hurt)

    def shows(self, condition: Condition) -> bool:
        """A disease gives no sign while it incubates."""
        return condition.kind != "Disease" or bool(Illness.of(condition).advance)

    def read(self, name: str, value: Value) -> tuple[str, Value]:
        if (figure := self.derived_figures.exact(name)) and STATS.exact(f"Given {figure.name}"):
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
        if "Given DRT" in names and sheet.number("Given DRT") != known_drt(sheet):
            raise Refusal("DRT is worked out from HLH, STR and WL. Leave it out, or leave out WL for a creature.")
        return names

    def figure(self, sheet: Sheet, name: str) -> StatValue:
        score = sheet.number(name)
        if ATTRIBUTES.exact(name):
            return _attribute(sheet, name, f"group {effective_group(sheet, name)}: ")
        if name in build.ASPECTS:
            return StatValue(score, remark=build.CHART[build.step(sheet, name)].word(name))
        if (stat := STATS.exact(name)) and stat.group != "Skills":
            return StatValue(score)
        parries = about_skill(name).combat and not numbers(Item(name=name)).missile
        values = {
            "WDA": weapon_defence(score) if parries else 0,
            "control": control_throw(score),
            "aim": aim(score),
        }
        extras = "".join(f", {what} {value}" for what, value in values.items() if value)
        now = chance_with(sheet, name, with_own_state(sheet, name, ())).target
        chance = f"{now} of {bcs(score)}" if now < bcs(score) else now
        return StatValue(score, remark=f"BCS {chance}{extras}{', free' if name in sheet.part(Learning).free else ''}")

    def sections(self, sheet: Sheet) -> dict[str, list[str]]:
        sections, body = super().sections(sheet), sheet.part(Body)
        sections[UNLISTED] = []
        held = [stat.name for stat in ATTRIBUTES if stat.name in sheet.stats]
        sections["Attributes"] = [f"{name} {_attribute(sheet, name)}" for name in held]
        if sheet.carried("armour"):
            sections["Armour by location"] += _armour_runs(sheet)
        else:
            del sections["Armour by location"]
        sections["Damage"] = [
            *(f"{points} critical to {place(sheet, location)}" for location, points in sorted(body.critical.items())),
            *body.scars,
            *(f"Immune to {strain}" for strain in body.immune),
        ]
        return {heading: lines for heading, lines in sections.items() if lines}

    def equip(self, name: str, kind: ItemKind | None, numbers: dict[str, Value]) -> Item:
        return record(name, kind, numbers)

    def is_innate(self, item: Item) -> bool:
        return numbers(item).form == "unarmed"

    def load(self, sheet: Sheet) -> str:
        with suppress(Refusal):
            return f"Encumbrance {self.derived_figures.find('ENC').compute(sheet)}, of a capacity of {capacity(sheet)}"
        return ""

    def describe(self, item: Item) -> str:
        """Only the numbers that were given, and not the defaults of the rest."""
        row = listing_of(item)
        figures = numbers(item)
        values = {name: decimal(value) if isinstance(value, Fraction) else value for name, value in figures}
        values |= {
            "dice": bullet_dice(figures.bdg),
            "type": DAMAGE_TYPES[figures.type],
            "hands": "one-handed" if figures.hands == 1 else f"{values['hands']} hands",
            "helps": "defend" if figures.shield else "hit",
            "format": _WORDING["formats"][figures.format],
            "covers": str(row.numbers.get("covers")).replace("+", " and "),
        }
        given = (name for name in _WORDING["words"] if name in row.numbers and values[name] is not False)
        facts = [_WORDING["words"][name].format_map(values) for name in given]
        facts += [f"{name} {value}" for name, value in row.numbers.items() if name.startswith("lost ")]
        facts += [f"ENC {values['enc']}"] if figures.enc else []
        return ", ".join(filter(None, facts)) + ("; our numbers" if row.ours else "")


def _attribute(sheet: Sheet, name: str, group: str = "") -> StatValue:
    now, score, die = effective(sheet, name), sheet.number(name), effect_die(effective_group(sheet, name))
    saves = f"AST {save_target(sheet, name)}, CST {save_target(sheet, name, critical=True)}"
    return StatValue(now, f"of {score}" if now != score else "", f"{saves}, {group}{die}")


def _armour_runs(sheet: Sheet) -> list[str]:
    """`4-12: AV 4`, for each run of locations."""

    def best(location: int) -> int:
        return max((value_at(item, location) for item in layers(sheet, location)), default=0)

    runs = [(value, list(run)) for value, run in groupby(LOCATIONS, best) if value]
    return [f"{run[0]}{f'-{run[-1]}' if len(run) > 1 else ''}: AV {value}" for value, run in runs]


SHEET = Sheets()
