"""The Character Data Record."""

import re
from collections.abc import Callable

from rules.data import NamedRow, load_catalog, load_rows
from rules.games.fasa import PACKAGE
from rules.games.fasa.character.skills import ABILITIES, DETAILS, POWERS, STATS, Power, has_power, listed_name, rating
from rules.games.fasa.checks.levels import MASTERY, floor_of, from_numeral, numeral
from rules.games.fasa.checks.powers import luck_points, sensing_points
from rules.games.fasa.checks.ratings import side_of
from rules.games.fasa.checks.rolls import scored
from rules.games.fasa.combat.weapons import ARMOUR, GEAR, NATURAL, WEAPONS, armour_rated
from rules.games.fasa.health import body
from rules.games.fasa.health.body import Body
from rules.games.fasa.state import Lives
from rules.names import fold
from rules.plugin.combat.vitals import Status
from rules.plugin.contract.stats import OWN_GROUP, Derived, SheetRules, Stock
from rules.plugin.model.sheet import Item, Sheet, Value
from rules.plugin.model.stat_values import StatValue

_TITLED = re.compile(r"(.*\w)\W+level", re.IGNORECASE)


class Formula(NamedRow):
    group: str = "Endurance"


_FORMULAS: dict[str, Callable[[Sheet], Value]] = {
    "AP": body.action_points,
    "MAX OP END": body.max_op_end,
    "CURR OP END": body.curr_op_end,
    "Wounds": lambda sheet: sheet.part(Body).wounds,
    "Temporary Damage": lambda sheet: sheet.part(Body).temporary,
    "WOUND HEAL RATE": body.heal_rate,
    "FATIGUE HEAL RATE": body.heal_rate,
    "INACT SAVE": lambda _: body.INACT_SAVE,
    "UNC THRESH": lambda _: body.UNC_THRESH,
    "Luck Points": luck_points,
    "Sensing Points": sensing_points,
}
_FIGURES = load_rows(PACKAGE, "data/skills.toml", "figure", Formula)
_INNATE = {"Pseudopod", "Third Eye", "Amoeboid Body", "Dalek Casing", "Robot Shell", "Natural armour"}


class Sheets(SheetRules):
    stats = STATS
    skill_groups = (OWN_GROUP, "Special abilities")
    gear = GEAR
    armouries = (WEAPONS, ARMOUR)
    everyday = ("sling stone", "blowgun dart")
    stock = load_catalog(PACKAGE, "data/stock.toml", "stock_character", Stock)
    derived = tuple(Derived(compute=_FORMULAS[each.name], **dict(each)) for each in _FIGURES)

    def status(self, sheet: Sheet) -> Status:
        return body.status(sheet)

    def read(self, name: str, value: Value) -> tuple[str, Value]:
        """A level, as in `Stealth V` or `Stealth Level 5`, stands for its lowest score."""
        if (titled := _TITLED.fullmatch(name)) and (isinstance(value, str) or 1 <= value <= MASTERY):
            name = titled[1]
            value = value if isinstance(value, str) else numeral(value)
        name = listed_name(name)
        stat = self.stats.get(name)
        if stat and stat.name == NATURAL:
            armour_rated(value)
        level = from_numeral(value) if isinstance(value, str) and not (stat and stat.text) else None
        if level and level <= MASTERY:
            value = level if stat and stat.name == "Regeneration Difficulty" else floor_of(level)
        return super().read(name, value)

    def figure(self, sheet: Sheet, name: str) -> StatValue:
        ability = ABILITIES.exact(name)
        if ability is None and (self.stats.exact(name) or name not in sheet.stats):
            return super().figure(sheet, name)
        score = rating(sheet, ability) if ability else sheet.number(name)
        side = side_of(sheet, ability) if ability else scored(name, score)
        level = f"level {numeral(side.level)}"
        if side.score == score:
            return StatValue(score, remark=level)
        if name == "END":  # wounds lower MAX OP END, a figure of its own, and leave END as it is
            return StatValue(score, remark=f"saves at {level}, by MAX OP END")
        return StatValue(side.score, remark=f"{level}; {score} by itself")

    def skills(self, sheet: Sheet) -> list[str]:
        return [*super().skills(sheet), *(power.name for power in POWERS if _derives(sheet, power))]

    def sections(self, sheet: Sheet) -> dict[str, list[str]]:
        sections = super().sections(sheet)
        powers = [f"{each.name} {self.shown(sheet, each.name)}" for each in POWERS if _derives(sheet, each)]
        state = sheet.part(Body)
        more = {
            "Special abilities": powers,
            "Combat": [f"Stance: {state.stance}"] if state.stance else [],
            "Endurance": [name.capitalize() for name in state.timers],
            "Faults": [f"{system}: {'major' if size > 1 else 'minor'}" for system, size in state.faults.items()],
            "Past lives": [str(life) for life in sheet.part(Lives).past],
        }
        for heading, lines in more.items():
            sections.setdefault(heading, []).extend(lines)
        sections["Character"] = [
            f"{each.name}: {sheet.stats[each.name]}" for each in DETAILS if each.name in sheet.stats
        ]
        sections.get(OWN_GROUP, []).sort(key=fold)
        brief = {
            heading: [line.replace("(level ", "(") for line in lines if line not in ("Wounds 0", "Temporary Damage 0")]
            for heading, lines in sections.items()
        }
        return {heading: lines for heading, lines in brief.items() if lines}

    def is_innate(self, item: Item) -> bool:
        """A creature's own weapons are used with Brawling."""
        weapon = WEAPONS.row(item) if item.kind == "weapon" else None
        return item.name in _INNATE or bool(weapon and (weapon.sort == "body" or weapon.skill == "Brawling"))


def _derives(sheet: Sheet, power: Power) -> bool:
    return power.name not in sheet.stats and power.attribute in sheet.stats and has_power(sheet, power.name)


SHEET = Sheets()
