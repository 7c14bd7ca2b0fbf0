"""Important NPCs."""

import random

from rules.games.fasa.character import purchase
from rules.games.fasa.character.creation import arm, enhanced, special_abilities
from rules.games.fasa.character.skills import POWER_BONUS, SKILLS
from rules.games.fasa.checks.levels import MASTERY, floor_of, level_of, numeral, read_level
from rules.games.fasa.tables import TABLES
from rules.plugin.contract.generators import Steps, generator
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.pairs import write_pairs


def seeded_choices(steps: Steps) -> random.Random:
    """For what the book leaves to taste. It is a step, so that it stays put when another is rerolled."""
    seed = steps.number("Choices", lambda dice: dice.pick(range(1000)))
    steps.show("Choices", "")
    return random.Random(seed)


@generator("npc", "An important NPC, with attributes, skills and a special ability", "major-npc", "important-npc")
def major_npc(steps: Steps) -> None:
    steps.title = steps.given("Name", "Important NPC")
    race = steps.choice("Race", ("Human", "Gallifreyan", "Alien"))
    attribute_scores = _scores(steps.table("Attribute levels", TABLES, "npc-attributes").text)
    skill_ratings = _scores(steps.table("Skill levels", TABLES, "npc-skills").text)
    abilities = special_abilities(steps.table("Special ability", TABLES, "special-ability"))
    rng = seeded_choices(steps)
    scores = dict(zip(purchase.NAMES, rng.sample(attribute_scores, len(attribute_scores)), strict=True))
    needed = ["Staser Pistol", *purchase.TIME_LORD] if race == "Gallifreyan" else ["Automatic Pistol"]
    names = [*needed, *rng.sample(purchase.USEFUL, len(skill_ratings) - len(needed))]
    skills = dict(zip(rng.sample(names, len(names)), skill_ratings, strict=True))
    for name in enhanced(abilities):
        scores[name] += POWER_BONUS
        if name != "END":
            related = [each for each in purchase.USEFUL if SKILLS.find(each).attribute == name]
            skills[rng.choice(related)] = floor_of(MASTERY)
    steps.sheet = sheet = Sheet(name=steps.title, game="fasa", npc=True, stats={**scores, **skills, "Race": race})
    if abilities:
        sheet.stats["Special Ability"] = " and ".join(abilities)
    arm(sheet)
    steps.heading("One way to assign them")
    steps.show("Attributes", write_pairs(scores))
    for level in sorted(set(map(level_of, skills.values())), reverse=True):
        steps.show(f"Level {numeral(level)}", ", ".join(name for name in skills if level_of(skills[name]) == level))


def _scores(spread: str) -> list[int]:
    """`2 at VII, 1 at V` as the lowest score of each level."""
    groups = (group.split(" at ") for group in spread.split(", "))
    return [floor_of(read_level(level)) for count, level in groups for _ in range(int(count))]
