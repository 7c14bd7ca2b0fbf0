"""Making a character, in the book's order."""

from rules.data import read_toml
from rules.dice.source import Dice
from rules.games.fasa import PACKAGE
from rules.games.fasa.character import purchase
from rules.games.fasa.character.purchase import NAMES, spelt_out
from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.character.shopping import CALLINGS, attributes_step, skill_rows, skills_step
from rules.games.fasa.character.skills import POWER_BONUS, SKILLS
from rules.games.fasa.checks.levels import MASTERY, floor_of
from rules.games.fasa.combat.weapons import WEAPONS, best_weapon
from rules.games.fasa.health.body import REGENERATIONS
from rules.games.fasa.tables import TABLES, throw
from rules.plugin.contract.creation import Entry, Interview, Several
from rules.plugin.model.sheet import Item, Sheet
from rules.tables.engine import Drawn

APPEARANCE = {"Height": "height", "Build": "build", "Looks": "looks", "Apparent Age": "apparent-age"}
OUR_WEAPONS = 3

_ABILITIES: dict[str, str] = read_toml(PACKAGE, "data/callings.toml")["abilities"]
_RACES = (
    Entry("Human", "A companion, from any time or place. One life."),
    Entry("Gallifreyan", "A Time Lord, who can fly a TARDIS and regenerate."),
)


def create(ask: Interview, sheet: Sheet) -> None:
    race = ask.choose("Race", "Both have the same points to spend.", _RACES)
    time_lord = race == "Gallifreyan"
    calling = ask.rng("Calling").choice([each for each in CALLINGS if each.attribute == "MNT" or not time_lord])
    fund = throw(ask.dice, "2D6+36")
    ask.tell(f"Attribute points: {fund}")
    scores = {name: int(score) for name, score in ask.ask(attributes_step(ask, fund.total, calling)).items()}
    abilities = special_abilities(TABLES.roll("special-ability", ask.dice))
    ask.tell(f"Special ability: {' and '.join(map(_explained, abilities)) or 'none'}")
    free = _enhance(ask, abilities, scores)
    skills = ask.ask(skills_step(ask, scores, free, calling, time_lord=time_lord))
    SHEET.set(sheet, [*scores.items(), *skills.items(), *free.items(), ("Race", race)])
    if abilities:
        sheet.stats["Special Ability"] = " and ".join(abilities)
    _describe(ask, sheet, time_lord=time_lord)
    _choose_weapons(ask, sheet)


def special_abilities(drawn: Drawn) -> list[str]:
    return [name for name in dict.fromkeys(entry.text for entry in drawn.entries) if name != "No special ability"]


def enhanced(abilities: list[str]) -> list[str]:
    return [name for name in NAMES if f"Unusual {name}" in abilities]


def arm(sheet: Sheet) -> None:
    """Give an NPC the weapon that they are best with."""
    if name := best_weapon(sheet):
        sheet.gear.append(Item(name=name, kind="weapon"))


def _explained(ability: str) -> str:
    return f"{ability} ({_ABILITIES[ability]})" if ability in _ABILITIES else ability


def _enhance(ask: Interview, abilities: list[str], scores: dict[str, int]) -> dict[str, int]:
    """Raise each enhanced attribute, and give the skills that come free with them."""
    free = {}
    for name in enhanced(abilities):
        scores[name] += POWER_BONUS
        if name != "END":
            options = [row for row in skill_rows() if SKILLS.find(row.name).attribute == name]
            about = f"{spelt_out(name)} rises to {scores[name]}. Pick one of its skills to have at the top level, free."
            free[ask.choose(f"{name} mastery", about, options, purchase.USEFUL)] = floor_of(MASTERY)
    return free


def _choose_weapons(ask: Interview, sheet: Sheet) -> None:
    """The book sells nothing, so a character starts with weapons that they have learnt, the best in hand."""
    if best := best_weapon(sheet):
        learnt = (each.name for each in WEAPONS.rows if each.name in sheet.stats and each.sort != "body")
        names = list(dict.fromkeys([best, *learnt]))
        options = [Entry(name, WEAPONS.rows.find(name).summary()) for name in names]
        about = "Carry any that you have learnt to use. The first is in your hand."
        chosen = ask.ask(Several("Weapons", about, options, names, OUR_WEAPONS, quiet=True))
        sheet.gear += [Item(name=name, kind="weapon") for name in chosen]


def roll_appearance(dice: Dice) -> dict[str, Drawn]:
    return {stat: TABLES.roll(table, dice) for stat, table in APPEARANCE.items()}


def _describe(ask: Interview, sheet: Sheet, *, time_lord: bool) -> None:
    trait = TABLES.roll("personality", ask.dice).text
    looks = {stat: drawn.text for stat, drawn in roll_appearance(ask.dice).items()}
    column = str(ask.dice.die(6))
    age = TABLES.roll("gallifreyan-age" if time_lord else "human-age", ask.dice, column=column)
    sheet.stats |= {**looks, "Age": int(age.text)}
    ask.tell(", ".join(f"{stat} {words.lower()}" for stat, words in looks.items()) + f", Age {age.text}")
    if time_lord:
        used = 0 if age.number == 2 else throw(ask.dice, "1D6" if age.number <= 9 else "2D6").total
        sheet.stats["Regenerations Used"] = used
        ask.tell(f"Regenerations used: {used} of {REGENERATIONS}")
    ask.tell(f"Personality: {trait.lower()}")
    traits = dict.fromkeys([trait, *(entry.text for entry in TABLES["personality"].entries)])
    options = [side.capitalize() for pair in traits for side in pair.split(" or ")]
    about = "It is only for playing the part, so keep what the dice gave or pick any other."
    sheet.stats["Personality"] = ask.choose("Personality", about, options, options[:1])
