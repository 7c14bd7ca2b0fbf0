"""Making a character, in the book's order."""

import random
from collections.abc import Callable

from rules.dice.source import Dice
from rules.games.fasa.character import purchase
from rules.games.fasa.character.purchase import NAMES
from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.character.skills import POWER_BONUS, SKILLS
from rules.games.fasa.checks.levels import MASTERY, floor_of
from rules.games.fasa.combat.weapons import best_weapon
from rules.games.fasa.health.body import REGENERATIONS
from rules.games.fasa.tables import TABLES, throw
from rules.plugin.contract.creation import Interview
from rules.plugin.model.sheet import Item, Sheet
from rules.plugin.parsing.pairs import write_pairs
from rules.tables.engine import Drawn

APPEARANCE = {"Height": "height", "Build": "build", "Looks": "looks", "Apparent Age": "apparent-age"}


def create(ask: Interview, sheet: Sheet) -> None:
    race = ask.choose("Race", "Gallifreyans can fly a TARDIS and regenerate.", ["Human", "Gallifreyan"])
    time_lord = race == "Gallifreyan"
    fund = throw(ask.dice, "2D6+36")
    ask.tell(f"Attribute points: {fund}")
    steady = random.Random(fund.total)
    first = "MNT" if time_lord else "DEX"
    scores = ask.form(
        "Attributes",
        f"Each starts at 6. Add {fund.total} points in all, to 30 at most. Levels rise at 10, 15, 21 and 28.",
        lambda text: purchase.read_attributes(text, fund.total),
        lambda: write_pairs(purchase.spread(fund.total, first, ask.rng)),
        write_pairs(purchase.spread(fund.total, first, steady)),
    )
    abilities = special_abilities(TABLES.roll("special-ability", ask.dice))
    ask.tell(f"Special ability: {' and '.join(abilities) or 'none'}")
    free = _enhance(ask, abilities, scores)
    needed = ["Stun Pistol", "Stealth", *purchase.TIME_LORD] if time_lord else ["Revolver", "Stealth"]
    funds = write_pairs({name: purchase.skill_points(score) for name, score in scores.items()})
    skills = ask.form(
        "Skills",
        f"A rating costs its number. Points for each attribute's own skills: {funds}. "
        "An attribute point that is not used that way buys 1 point of any skill.",
        lambda text: purchase.read_skills(text, scores, free),
        lambda: write_pairs(purchase.sensible_skills(scores, needed, ask.rng)),
        write_pairs(purchase.sensible_skills(scores, needed, steady)),
    )
    SHEET.set(sheet, [*scores.items(), *skills.items(), *free.items(), ("Race", race)])
    if abilities:
        sheet.stats["Special Ability"] = " and ".join(abilities)
    _describe(ask, sheet, time_lord=time_lord)
    arm(sheet)


def special_abilities(drawn: Drawn) -> list[str]:
    return [name for name in dict.fromkeys(entry.text for entry in drawn.entries) if name != "No special ability"]


def enhanced(abilities: list[str]) -> list[str]:
    return [name for name in NAMES if f"Unusual {name}" in abilities]


def arm(sheet: Sheet) -> None:
    """The book sells nothing, so a character starts with the weapon that they are best with."""
    if name := best_weapon(sheet):
        sheet.gear.append(Item(name=name, kind="weapon"))


def _enhance(ask: Interview, abilities: list[str], scores: dict[str, int]) -> dict[str, int]:
    """Raise each enhanced attribute, and give the skills that come free with them."""
    free = {}
    for name in enhanced(abilities):
        scores[name] += POWER_BONUS
        if name != "END":
            options = [skill.name for skill in SKILLS if skill.attribute == name and skill.name not in purchase.BLANKET]
            about = f"{name} rises to {scores[name]}, and one of its skills is level VII for nothing."
            free[ask.choose(f"{name} mastery", about, options, _useful(ask, options))] = floor_of(MASTERY)
    return free


def _useful(ask: Interview, options: list[str]) -> Callable[[], str]:
    return lambda: ask.rng.choice([name for name in options if name in purchase.USEFUL])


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
    about = f"The dice say {trait.lower()}. Keep that, or pick another."
    sheet.stats["Personality"] = ask.choose("Personality", about, options, lambda: options[0])
