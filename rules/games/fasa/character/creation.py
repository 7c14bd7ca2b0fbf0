"""Making a character, in the book's order."""

from collections.abc import Callable
from functools import partial

from rules.data import Row, read_toml
from rules.dice.source import Dice
from rules.games.fasa import PACKAGE
from rules.games.fasa.character import purchase
from rules.games.fasa.character.purchase import CALLINGS, NAMES, attributes_step, skill_rows, skills_step, spelt_out
from rules.games.fasa.character.sheet import SHEET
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
    free = enhance(abilities, scores, partial(_choose_mastery, ask, scores))
    skills = ask.ask(skills_step(ask, scores, free, calling, time_lord=time_lord))
    SHEET.set(sheet, [*scores.items(), *skills.items(), *free.items(), ("Race", race)])
    if abilities:
        sheet.stats["Special Ability"] = " and ".join(abilities)
    _describe(ask, sheet, time_lord=time_lord)
    _choose_weapons(ask, sheet)


class Gift(Row):
    """A row of the special ability table."""

    blank: bool = False
    raises: str = ""


def special_abilities(drawn: Drawn) -> dict[str, Gift]:
    return {entry.text: gift for entry in drawn.entries if not (gift := entry.read(Gift)).blank}


def enhance(abilities: dict[str, Gift], scores: dict[str, int], pick: Callable[[str], str]) -> dict[str, int]:
    """Raise each unusual attribute, and give the skills that come free with them. `pick` names one for an attribute."""
    raised = [name for name in NAMES if any(gift.raises == name for gift in abilities.values())]
    for name in raised:
        scores[name] += POWER_BONUS
    return {pick(name): floor_of(MASTERY) for name in raised if name != "END"}


def _explained(ability: str) -> str:
    return f"{ability} ({_ABILITIES[ability]})" if ability in _ABILITIES else ability


def _choose_mastery(ask: Interview, scores: dict[str, int], attribute: str) -> str:
    options = [row for row in skill_rows() if SKILLS.find(row.name).attribute == attribute]
    about = f"{spelt_out(attribute)} rises to {scores[attribute]}. Pick one of its skills to have free, at level VII."
    return ask.choose(f"{attribute} mastery", about, options, purchase.USEFUL)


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
