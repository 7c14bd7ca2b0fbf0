"""The Character Data Record."""

import re
from collections.abc import Callable

from rules.data import load_catalog
from rules.games.fasa import PACKAGE
from rules.games.fasa.character.lives import Lives
from rules.games.fasa.character.skills import ABILITIES, DETAILS, POWERS, STATS, Power, has_power, listed_name, rating
from rules.games.fasa.checks.funds import luck_points, sensing_points
from rules.games.fasa.checks.levels import MASTERY, floor_of, from_numeral, level_of, numeral
from rules.games.fasa.checks.ratings import side_of
from rules.games.fasa.combat.weapons import ARMOUR, GEAR, NATURAL, WEAPONS, armour_rated
from rules.games.fasa.health import body
from rules.games.fasa.health.body import Body
from rules.names import fold
from rules.plugin.combat.vitals import Status
from rules.plugin.contract.stats import OWN_GROUP, Derived, SheetRules, Stock
from rules.plugin.model.sheet import Item, Sheet, Value

_TITLED = re.compile(r"(.*\w)\W+level", re.IGNORECASE)


def _endurance(name: str, compute: Callable[[Sheet], Value], about: str, *aliases: str) -> Derived:
    return Derived(name, compute, aliases, about, "Endurance")


class Sheets(SheetRules):
    stats = STATS
    gear = GEAR
    armouries = (WEAPONS, ARMOUR)
    stock = load_catalog(PACKAGE, "data/stock.toml", "stock_character", Stock)
    derived = (
        Derived("AP", body.action_points, ("Action Points",), "DEX ÷ 3, rounded down, + 4", "Combat"),
        _endurance("MAX OP END", body.max_op_end, "2 × END, less wounds", "Maximum Operating Endurance", "MAX OPEND"),
        _endurance(
            "CURR OP END",
            body.curr_op_end,
            "MAX OP END, less temporary damage",
            "Current Operating Endurance",
            "CURR OPEND",
            "Current OP END",
        ),
        _endurance("Wounds", lambda sheet: sheet.part(Body).wounds, "Wound damage taken", "Wound Damage"),
        _endurance("Temporary Damage", lambda sheet: sheet.part(Body).temporary, "Fatigue and stun", "Fatigue"),
        _endurance("WOUND HEAL RATE", body.heal_rate, "END level, for each day of rest"),
        _endurance("FATIGUE HEAL RATE", body.heal_rate, "END level, for each half hour of rest"),
        _endurance(
            "INACT SAVE", lambda _: body.INACT_SAVE, "Under this, any action needs an END save", "Inaction Save"
        ),
        _endurance(
            "UNC THRESH", lambda _: body.UNC_THRESH, "Under this, a character passes out", "Unconsciousness Threshold"
        ),
        Derived("Luck Points", luck_points, (), "What is left of this adventure's fund", "Special abilities"),
        Derived("Sensing Points", sensing_points, (), "What is left of this adventure's fund", "Special abilities"),
    )

    def status(self, sheet: Sheet) -> Status:
        return body.status(sheet)

    def read(self, name: str, value: Value) -> tuple[str, Value]:
        """A level, as in `Stealth V` or `Stealth Level 5`, stands for its lowest score."""
        if (titled := _TITLED.fullmatch(name)) and (isinstance(value, str) or 1 <= value <= MASTERY):
            name, value = titled[1], value if isinstance(value, str) else numeral(value)
        name = listed_name(name)
        stat = self.stats.get(name)
        if stat and stat.name == NATURAL:
            armour_rated(value)
        level = from_numeral(value) if isinstance(value, str) and not (stat and stat.text) else None
        if level and level <= MASTERY:
            value = level if stat and stat.name == "Regeneration Difficulty" else floor_of(level)
        return super().read(name, value)

    def shown(self, sheet: Sheet, name: str) -> str:
        ability = ABILITIES.exact(name)
        if ability is None and (self.stats.exact(name) or name not in sheet.stats):
            return super().shown(sheet, name)
        score = rating(sheet, ability) if ability else sheet.number(name)
        level = level_of(score)
        rolled = side_of(sheet, ability).level if ability else level
        return f"{score} (level {numeral(level)}{f', rolled at {numeral(rolled)}' if rolled != level else ''})"

    def sections(self, sheet: Sheet) -> dict[str, list[str]]:
        sections = super().sections(sheet)
        powers = [f"{each.name} {self.shown(sheet, each.name)}" for each in POWERS if _derives(sheet, each)]
        state = sheet.part(Body)
        more = {
            "Special abilities": powers,
            "Combat": [f"Stance: {state.stance}"] * bool(state.stance),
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

    def describe(self, item: Item) -> str:
        if item.kind == "gear":
            return super().describe(item)
        return (WEAPONS.row(item) if item.kind == "weapon" else ARMOUR.row(item)).figures


def _derives(sheet: Sheet, power: Power) -> bool:
    return power.name not in sheet.stats and power.attribute in sheet.stats and has_power(sheet, power.name)


SHEET = Sheets()
