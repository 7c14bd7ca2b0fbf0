"""The character sheet: what it stores, derives and shows."""

from collections.abc import Callable, Iterable, Sequence

from rules.data import load_catalog
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character import abilities, skills
from rules.games.timemaster.character.abilities import ABILITIES, ability, usual_weight
from rules.games.timemaster.character.skills import KNOWN, LEVELS, SKILLS, TALENTS, Skill, skill_called
from rules.games.timemaster.checks.action_table import column_for
from rules.games.timemaster.combat.armour import ARMOUR, CRUMPLED, fatigue
from rules.games.timemaster.combat.counters import KINDS, counter, counter_status
from rules.games.timemaster.combat.weapons import WEAPONS, choose
from rules.games.timemaster.health import body
from rules.games.timemaster.health.body import Body
from rules.games.timemaster.state import Stance
from rules.games.timemaster.tables import CHARTS
from rules.names import Catalog, fold
from rules.plugin.combat.armoury import Gear
from rules.plugin.combat.vitals import Status
from rules.plugin.contract.stats import OWN_GROUP, Derived, SheetRules, Stat, Stock
from rules.plugin.model.sheet import Item, Sheet, Value
from rules.plugin.model.stat_values import StatValue
from rules.text import listing, plural, quote

RANKS: list[str] = CHARTS["ranks"]
_CHOICES: dict[str, Sequence[str]] = {"Rank": RANKS, "Counter": KINDS, "Hand": ("right", "left")}


class Kit(Gear):
    significance: int = 0


KIT = load_catalog(PACKAGE, "data/gear.toml", "kit", Kit)
_STATS = list(load_catalog(PACKAGE, "data/stats.toml", "stat", Stat))


def running_range(sheet: Sheet) -> StatValue:
    pace = column_for(skills.score_in(sheet, "Distance Running"))
    return StatValue(pace, f"mph for {plural(pace, 'hour')}")


def swimming_range(sheet: Sheet) -> StatValue:
    skills.score_in(sheet, "Swimming")
    return StatValue(3 * column_for(body.stamina(sheet)), "miles a day")


_FORMULAS: dict[str, Callable[[Sheet], Value | StatValue]] = {
    "Current Stamina": body.stamina,
    "Current Willpower": body.willpower,
    "Wounds": lambda sheet: sheet.part(Body).wounds,
    "Wound Boxes": abilities.wound_boxes,
    "Unskilled Melee": abilities.unskilled_melee,
    "Penetration Bonus": abilities.penetration_bonus,
    "Recovery Rate": abilities.recovery_rate,
    "Armour Fatigue": fatigue,
    "Lift": lambda sheet: 5 * ability(sheet, "STR"),
    "Driving": skills.driving,
    "Riding": skills.riding,
    "Usual Weight": usual_weight,
    "Running Range": running_range,
    "Swimming Range": swimming_range,
}
_FIGURES = load_catalog(PACKAGE, "data/stats.toml", "derived", Stat)
DERIVED = [Derived(row.name, _FORMULAS[row.name], row.aliases, row.about, row.group) for row in _FIGURES]


class Sheets(SheetRules):
    stats = Catalog("stat", [*_STATS[: len(ABILITIES)], *SKILLS, *TALENTS, *_STATS[len(ABILITIES) :]])
    skill_groups = (OWN_GROUP, "Paranormal talents")
    derived = DERIVED
    everyday = ("Mug", "Lamp", "Chair")
    armouries = (WEAPONS, ARMOUR)
    unseen = (body.UNCONSCIOUS, body.ASLEEP, body.ADAPTED, body.DOMINATED, body.SHIELDED)
    gear = Catalog("item", [*WEAPONS.rows, *ARMOUR.rows, *KIT])
    stock = load_catalog(PACKAGE, "data/stock.toml", "stock_character", Stock)

    def status(self, sheet: Sheet) -> Status:
        return counter_status(sheet) if counter(sheet) else body.status(sheet)

    def read(self, name: str, value: Value) -> tuple[str, Value]:
        """A skill is a level or a fixed score, and a talent is `known` or a fixed score."""
        name = "Boxes" if fold(name) == "wound boxes" else name
        stat = self.stats.exact(name) or skill_called(name) or (self.stats.get(name) if len(name) > 2 else None)
        if stat and stat.name in _CHOICES:
            return stat.name, _one_of(stat.name, value, _CHOICES[stat.name])
        if isinstance(value, int):
            return super().read(name, value)
        if isinstance(stat, Skill):
            return stat.name, _one_of(stat.name, value, LEVELS[1:], " or a score")
        if stat and TALENTS.exact(stat.name):
            return stat.name, _one_of(stat.name, KNOWN if fold(value) == "yes" else value, (KNOWN,), " or a score")
        return super().read(name, value)

    def set(self, sheet: Sheet, pairs: Iterable[tuple[str, Value]]) -> list[str]:
        names = super().set(sheet, pairs)
        skills.keep_bases(sheet)
        return names

    def figure(self, sheet: Sheet, name: str) -> StatValue:
        stored = sheet.stats.get(name)
        if name == "PER" and (gain := body.personality(sheet) - ability(sheet, name)):
            return StatValue(body.personality(sheet), remark=f"{gain} from Adaptation")
        if name in ABILITIES:
            return StatValue(ability(sheet, name))
        if isinstance(stored, int):
            return StatValue(stored)
        if skill := skills.skill_on(sheet, name):
            trained = LEVELS[skills.level(sheet, name)]
            return StatValue(skills.skill_score(sheet, skill), remark=trained) if skill.base else StatValue(trained)
        if (talent := skills.talent_called(sheet, name)) and talent.base:
            return StatValue(skills.talent_score(sheet, talent))
        if name in ("Rank", "Grade", "Success Points") and stored is None:
            return StatValue(RANKS[0] if name == "Rank" else 0)
        return super().figure(sheet, name)

    def skills(self, sheet: Sheet) -> list[str]:
        return super().skills(_with_given(sheet))

    def sections(self, sheet: Sheet) -> dict[str, list[str]]:
        """Adds the skills and talents that go without saying, and the stance."""
        sections = super().sections(_with_given(sheet))
        del sections["Current"]  # the status has them
        derived = [line for line in sections.pop("Derived") if line != "Armour Fatigue 0"]
        if derived and not counter(sheet):
            sections["Derived"] = derived
        if standing := sheet.part(Stance).words:
            sections["Stance"] = standing
        return sections

    def is_innate(self, item: Item) -> bool:
        weapon = WEAPONS.row(item) if item.kind == "weapon" else None
        return bool(weapon and (weapon.blow == "unarmed" or weapon.aerial))

    def describe(self, item: Item) -> str:
        if item.kind == "armour" and CRUMPLED in item.numbers:
            return f"{super().describe(item)}; pierced at {str(item.numbers[CRUMPLED]).lower()}"
        kit = KIT.exact(item.name) if item.kind == "gear" else None
        return f"significance {kit.significance}" if kit and kit.significance else super().describe(item)

    def build(self, stock: Stock, game: str, dice: Dice) -> Sheet:
        """One with a melee skill for the weapon in hand is taken to be using it."""
        sheet = super().build(stock, game, dice)
        weapon = choose(sheet)
        if weapon.melee and skills.level(sheet, weapon.skill):
            sheet.part(Stance).skill = weapon.skill
        return sheet


def _with_given(sheet: Sheet) -> Sheet:
    """A copy with the skills and talents that go without saying."""
    given = {skill.name: LEVELS[1] for skill in SKILLS if skill.basic and not sheet.npc}
    given |= {talent.name: KNOWN for talent in TALENTS if skills.knows(sheet, talent)}
    return sheet.model_copy(update={"stats": given | sheet.stats})


def _one_of(name: str, value: Value, choices: Sequence[str], besides: str = "") -> str:
    found = [choice for choice in choices if fold(choice).startswith(fold(str(value)))]
    if len(found) != 1:
        raise Refusal(f"{name} cannot be {quote(str(value))}. Give {listing(choices, 'or')}{besides}.")
    return found[0]


SHEET = Sheets()
