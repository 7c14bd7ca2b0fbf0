"""Important NPCs."""

import random

from rules.games.fasa.character import purchase
from rules.games.fasa.character.creation import enhance, special_abilities
from rules.games.fasa.character.skills import SKILLS
from rules.games.fasa.checks.levels import floor_of, level_of, numeral
from rules.games.fasa.combat.weapons import best_weapon
from rules.games.fasa.tables import TABLES
from rules.plugin.contract.generators import Steps, generator
from rules.plugin.model.sheet import Item, Sheet
from rules.plugin.parsing.pairs import write_pairs
from rules.tables.engine import Drawn


def seeded_choices(steps: Steps) -> random.Random:
    """For what the book leaves to taste. It is a step, so that it stays put when another is rerolled."""
    seed = steps.number("Choices", lambda dice: dice.pick(range(1000)))
    steps.show("Choices", "")
    return random.Random(seed)


@generator("npc", "An important NPC, with attributes, skills and a special ability", "major-npc", "important-npc")
def major_npc(steps: Steps) -> None:
    steps.title = steps.given("Name", "Important NPC")
    race = steps.choice("Race", ("Human", "Gallifreyan", "Alien"))
    attribute_scores = _scores(steps.table("Attribute levels", TABLES, "npc-attributes"))
    skill_ratings = _scores(steps.table("Skill levels", TABLES, "npc-skills"))
    abilities = special_abilities(steps.table("Special ability", TABLES, "special-ability"))
    rng = seeded_choices(steps)
    scores = dict(zip(purchase.NAMES, rng.sample(attribute_scores, len(attribute_scores)), strict=True))
    needed = ["Staser Pistol", *purchase.TIME_LORD] if race == "Gallifreyan" else ["Automatic Pistol"]
    names = [*needed, *rng.sample(purchase.USEFUL, len(skill_ratings) - len(needed))]
    skills = dict(zip(rng.sample(names, len(names)), skill_ratings, strict=True))
    skills |= enhance(abilities, scores, lambda attribute: rng.choice(_useful_with(attribute)))
    steps.sheet = sheet = Sheet(name=steps.title, game="fasa", npc=True, stats={**scores, **skills, "Race": race})
    if abilities:
        sheet.stats["Special Ability"] = " and ".join(abilities)
    if weapon := best_weapon(sheet):
        sheet.gear.append(Item(name=weapon, kind="weapon"))
    steps.heading("One way to assign them")
    steps.show("Attributes", write_pairs(scores))
    for level in sorted(set(map(level_of, skills.values())), reverse=True):
        steps.show(f"Level {numeral(level)}", ", ".join(name for name in skills if level_of(skills[name]) == level))


def _scores(drawn: Drawn) -> list[int]:
    return [floor_of(level) for level in drawn.entry.extras["levels"]]


def _useful_with(attribute: str) -> list[str]:
    return [name for name in purchase.USEFUL if SKILLS.find(name).attribute == attribute]
