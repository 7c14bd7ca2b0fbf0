"""Aspects, Sciences, Edges and Omega Points."""

from rules.cards.hand import Hand
from rules.data import load_catalog
from rules.games.gallifrey import PACKAGE
from rules.games.gallifrey.combat.armour import ARMOUR
from rules.games.gallifrey.combat.terms import WEAPONS
from rules.games.gallifrey.health.body import fatal_injuries, stasis_of, status
from rules.games.gallifrey.health.recovery import needs
from rules.games.gallifrey.state import CARDS_PER_TEN, Body
from rules.names import Catalog, fold
from rules.plugin.combat.armoury import Gear
from rules.plugin.combat.vitals import Status
from rules.plugin.contract.stats import OWN_GROUP, Derived, SheetRules, Stat, Stock
from rules.plugin.model.sheet import Sheet, Value
from rules.plugin.model.stat_values import StatValue

ASPECTS = ("Dynamism", "Stasis", "Memory", "Foresight")
MEDICINE = "Arcalian Medicine"
OMEGA_POINTS = "Omega Points"
HIGHEST_ASPECT = 10
_EDGES = {"Edges": "", "Combat Edge": " (in combat)"}


def tens_unlocked(sheet: Sheet) -> int:
    """How many Aspects may reach 10: one each at 9, 18 and 27 acquired cards."""
    return min(3, len(sheet.part(Hand).acquired_names) // CARDS_PER_TEN)


def has_combat_edge(sheet: Sheet) -> bool:
    if "Combat Edge" in sheet.stats:
        return fold(str(sheet.stats["Combat Edge"])) not in ("0", "no", "none", "false")
    return "venusian aikido" in fold(str(sheet.stats.get("Edges", "")))


class Sheets(SheetRules):
    stats = load_catalog(PACKAGE, "data/sheet.toml", "stat", Stat)
    skill_groups = ("Sciences", OWN_GROUP)
    gear = Catalog[Gear]("item", WEAPONS.rows)
    armouries = (WEAPONS, ARMOUR)
    stock = load_catalog(PACKAGE, "data/stock.toml", "stock_character", Stock)
    derived = (
        Derived("Injuries", lambda sheet: len(sheet.part(Body).injuries), about="How many are unhealed."),
        Derived("Out of Action At", lambda sheet: sheet.number("Stasis"), about="Injuries equal to Stasis."),
        Derived("Killed At", lambda sheet: fatal_injuries(sheet.number("Stasis")), about="1½ × Stasis, rounded up."),
        Derived("Incarnation", lambda sheet: sheet.part(Hand).incarnation, about="One more with each regeneration."),
        Derived("Acquired Cards", lambda sheet: len(sheet.part(Hand).acquired_names), about="Each counts once."),
        Derived("Tens Unlocked", tens_unlocked, about="Aspects that may reach 10: one at 9, 18 and 27 cards."),
    )

    def status(self, sheet: Sheet) -> Status:
        return status(sheet)

    def read(self, name: str, value: Value) -> tuple[str, Value]:
        """A Science called Combat is not short for Combat Edge."""
        stat = self.stats.get(name)
        if stat and stat.text and isinstance(value, int) and value >= 0 and not self.stats.exact(name):
            return name, value
        return super().read(name, value)

    def figure(self, sheet: Sheet, name: str) -> StatValue:
        return StatValue(sheet.number(name, 0)) if name == OMEGA_POINTS else super().figure(sheet, name)

    def sections(self, sheet: Sheet) -> dict[str, list[str]]:
        found = super().sections(sheet)
        stasis = stasis_of(sheet)
        sections = {
            "Aspects": found.get("Aspects", []),
            "Sciences": found.get("Sciences", []) + found.get(OWN_GROUP, []),
            "Edges": [f"{sheet.stats[name]}{note}" for name, note in _EDGES.items() if name in sheet.stats],
            OMEGA_POINTS: [self.shown(sheet, OMEGA_POINTS)],
            "Incarnation": [str(sheet.part(Hand).incarnation)],
            "Aspects of 10": [f"{tens} unlocked"] if (tens := tens_unlocked(sheet)) else [],
            "Injury limits": [f"Out of action at {stasis}, killed at {fatal_injuries(stasis)}"] if stasis else [],
            "Injuries": [
                f"{injury.rank}. {injury.description or 'Not described'} ({needs(sheet, injury)})"
                for injury in sheet.part(Body).injuries
            ],
        }
        return {heading: lines for heading, lines in sections.items() if lines}


SHEET = Sheets()
