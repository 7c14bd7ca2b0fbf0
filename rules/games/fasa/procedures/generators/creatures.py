"""Alien creatures, and the thinking species that evolve from them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from rules.data import Row
from rules.dice.source import Dice
from rules.games.fasa.character import purchase
from rules.games.fasa.character.skills import PHYSICAL
from rules.games.fasa.checks.levels import floor_of, numeral
from rules.games.fasa.health.body import action_points, max_op_end
from rules.games.fasa.procedures.generators.people import seeded_choices
from rules.games.fasa.procedures.generators.worlds import Gravity
from rules.games.fasa.tables import TABLES, throw
from rules.plugin.contract.generators import Steps, generator
from rules.plugin.contract.procedures import Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Item, Sheet
from rules.plugin.parsing.pairs import write_pairs
from rules.report import Report
from rules.tables.table import Entry
from rules.text import signed

SIZES = [entry.text for entry in TABLES["creature-size"].entries]
MEDIUM = SIZES.index("Medium")
MAMMAL = 12
FIGHTING_LEVELS = (1, 5, 6)
"""For a creature that is neither aggressive nor a hunter, one that is either, and one that is both."""
GRAVITIES = {entry.cells[0]: entry.read(Gravity).percent for entry in TABLES["gravity"].entries}


class Form(Row):
    STR: str = ""
    END: str = ""
    DEX: str = ""


class Habit(Row):
    aggressive: bool = False
    hunts: bool = False


class Trait(Row):
    """What a hide or a combat ability adds."""

    armour: str = ""
    damage: str = ""
    sort: str = "contact"
    hardy: bool = False


@dataclass
class Beast:
    name: str
    size: int
    scores: dict[str, int]
    armour: int = 0
    armour_divisor: int = 1
    level: int = 1
    temperament: str = ""
    senses: list[str] = field(default_factory=list)
    abilities: list[Entry] = field(default_factory=list)


@generator("creature", "An alien animal, ready to fight", "alien-creature", "alien", "monster")
def creature(steps: Steps) -> None:
    _record(steps, _evolve(steps, "Alien creature"))


@generator("species", "A thinking alien race, evolved from a creature", "sapient-species", "race")
def species(steps: Steps) -> None:
    beast = _evolve(steps, "Sapient alien")
    steps.heading("Grown sapient")
    beast.armour_divisor = steps.number("Armour divisor", "1d6", 1, 6)
    steps.choice("Faded sense", beast.senses, lambda dice: dice.pick(beast.senses))
    lost = steps.number("Abilities lost", partial(_total, ["1D3"]), 0, 6)
    beast.abilities = beast.abilities[: max(0, len(beast.abilities) - lost)]
    beast.size += (beast.size < MEDIUM) - (beast.size > MEDIUM)
    steps.show("Size now", SIZES[beast.size])
    fund = steps.number("Attribute points", "2d6+36", 38, 48)
    rng = seeded_choices(steps)
    beast.scores = purchase.spread(fund, max(PHYSICAL, key=beast.scores.__getitem__), rng)
    skills = purchase.sensible_skills(beast.scores, [], rng)
    skills.pop("Brawling", None)  # its temperament sets that
    steps.show("To decide", "which limbs hold tools, and how it speaks")
    _record(steps, beast).stats |= skills
    steps.show("Skills", write_pairs(skills))


def _total(amounts: list[str], dice: Dice) -> int:
    return sum(throw(dice, amount).total for amount in amounts if amount)


def _evolve(steps: Steps, unnamed: str) -> Beast:
    steps.title = steps.given("Name", unnamed)
    steps.table("Environment", TABLES, "environment")
    steps.table("Breathes", TABLES, "breath")
    form = steps.table("Form", TABLES, "body-form").read(Form)
    size = SIZES.index(steps.table("Size", TABLES, "creature-size").text)
    if not form.STR:
        steps.show("Form", "Special; its scores are yours to fix, and are rolled here as a mammal's")
        form = TABLES.look_up("body-form", MAMMAL).read(Form)
    scores = {name: steps.number(name, partial(_total, [dice.split()[size]]), 1) for name, dice in form}
    percent = GRAVITIES[steps.choice("Gravity", list(dict.fromkeys(["Average", *GRAVITIES])))]
    scores |= {name: max(1, scores[name] * percent // 100) for name in ("STR", "END")}
    beast = Beast(steps.title, size, scores)
    steps.table("Limbs", TABLES, "limbs")
    hide = steps.table("Covering", TABLES, "covering").entries
    beast.armour = steps.number("Hide", partial(_total, [entry.read(Trait).armour for entry in hide]))
    _senses_and_habits(steps, beast)
    return beast


def _senses_and_habits(steps: Steps, beast: Beast) -> None:
    senses = Counter(each.text for at in (1, 2, 3) for each in steps.table(f"Sense {at}", TABLES, "senses").entries)
    beast.senses = list(senses)
    steps.show("Keen senses", ", ".join(sense for sense, times in senses.items() if times > 1))
    temperament = steps.table("Temperament", TABLES, "life-style", column="Temperament")
    diet = steps.table("Diet", TABLES, "life-style", column="Diet")
    beast.temperament = temperament.text
    beast.level = FIGHTING_LEVELS[temperament.read(Habit).aggressive + diet.read(Habit).hunts]
    for at in range(1, steps.number("Abilities", "1d6", 0, 6) + 1):
        beast.abilities.append(steps.table(f"Ability {at}", TABLES, "combat-ability").entry)


def _record(steps: Steps, beast: Beast) -> Sheet:
    traits = {entry.text: entry.read(Trait) for entry in beast.abilities}
    if plates := [entry.read(Trait).armour for entry in beast.abilities if entry.read(Trait).armour]:
        beast.armour += steps.number("Extra armour", partial(_total, plates))
    beast.armour //= beast.armour_divisor
    if any(trait.hardy for trait in traits.values()):
        beast.scores["END"] *= 2
    sheet = Sheet(name=beast.name, game="fasa", npc=True)
    sheet.stats = {**beast.scores, "Brawling": floor_of(beast.level), "Size": SIZES[beast.size]}
    sheet.stats["Temperament"] = beast.temperament
    band = 0 if beast.size < SIZES.index("Small") else 1 if beast.size <= MEDIUM else 2
    attacks = {name: trait for name, trait in traits.items() if trait.damage}
    for name, trait in attacks.items():
        numbers = {"damage": trait.damage.split()[band], "sort": trait.sort, "skill": "Brawling"}
        sheet.gear.append(Item(name=name, kind="weapon", numbers={**numbers}))
    if beast.armour:
        sheet.gear.append(Item(name="Natural armour", kind="armour", numbers={"protection": beast.armour}))
    sheet.notes = "; ".join(name for name in traits if name not in attacks)
    steps.heading("In a fight")
    steps.show("Scores", write_pairs(beast.scores))
    steps.show("Figures", f"MAX OP END {max_op_end(sheet)}, AP {action_points(sheet)}, armour {beast.armour}")
    weapons = ", ".join(f"{item.name.lower()} {item.numbers['damage']}" for item in sheet.carried("weapon"))
    steps.show("Attacks", f"level {numeral(beast.level)}, {weapons or 'unarmed'}")
    steps.sheet = sheet
    return sheet


@procedure("individual", "Vary an alien's STR, END and DEX from its race's average", gm=True)
def individual(scene: Scene, target: Annotated[Sheet, Option("The alien")]) -> Report:
    report = Report(f"{target.name}, as an individual")
    for name in PHYSICAL:
        average = target.number(name)
        direction = -1 if scene.dice.die(6) <= 3 else 1
        change = direction * throw(scene.dice, "1D3" if average <= 15 else "1D6").total
        target.stats[name] = max(1, average + change)
        report.say(target.secret(f"{name} {average} {signed(change)}: {target.stats[name]}", ""))
    return report
