"""Learning, study, training and growing old."""

from fractions import Fraction
from math import floor
from typing import Annotated

from rules.data import load_catalog
from rules.errors import Refusal
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character.abilities import learning_rate, skill_quota
from rules.games.aftermath.character.advancement import TOP_ATTRIBUTE, ceiling, gain, learn_by_doing
from rules.games.aftermath.character.lists import ATTRIBUTES, MENTAL, OFF_HAND, PHYSICAL, SKILLS, STATS, TALENTS
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.arithmetic import decimal, nearest
from rules.games.aftermath.checks.chances import changes_line, governing_talent, own_skills
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.health.harm import is_dead, kill
from rules.games.aftermath.health.impairments import wound_level
from rules.games.aftermath.procedures.common import begin, with_status
from rules.games.aftermath.state import Learning, in_play
from rules.games.aftermath.tables import CHARTS
from rules.names import Catalog, checked_name
from rules.plugin.contract.procedures import Actor, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, named, read_modifiers
from rules.report import Report
from rules.text import code, plural

CIRCUMSTANCES = load_catalog(PACKAGE, "data/circumstances.toml", "circumstance", NamedModifier)
TRAINABLE = Catalog("attribute", [*ATTRIBUTES, STATS.find(OFF_HAND)])
Skill = Annotated[str, Option("Any skill", suggest=SKILLS)]
Talent = Annotated[str, Option("Its governing talent", suggest=TALENTS)]


def _skill_of(sheet: Sheet, typed: str, talent: str) -> str:
    row = own_skills(sheet).get(typed)
    skill, _ = SHEET.read(row.name if row else checked_name(typed), 1)
    if STATS.exact(skill) and not SKILLS.exact(skill):
        raise Refusal(f"{skill} is not a skill. An attribute rises with {code('/aftermath train')}.")
    if talent:
        sheet.part(Learning).talents[skill] = TALENTS.find(talent).name
    return skill


@procedure("learn", "Learn by doing, or say what governs a skill")
def learn(
    scene: Scene,
    skill: Skill,
    character: Actor,
    talent: Talent = "",
    attribute: Annotated[str, Option("Its governing attribute", suggest=ATTRIBUTES)] = "",
) -> Report:
    skill = _skill_of(character, skill, talent)
    rolls = Rolls(scene, Report(f"{character.name} learns {skill} by doing"))
    if attribute:
        character.part(Learning).attributes[skill] = ATTRIBUTES.find(attribute).name
    if scene.gm or skill in character.part(Learning).earned:
        learn_by_doing(rolls, character, skill)
    elif talent or attribute:
        rolls.say("Noted. A success in a fight or an adventure will earn the roll.")
    else:
        raise Refusal(f"{character.name} has earned no roll for {skill}. Succeed with it, or ask the gamemaster.")
    return rolls.report


@procedure("study", "Study a skill between adventures")
def study(
    scene: Scene,
    skill: Skill,
    character: Actor,
    weeks: Annotated[int, Option("How long", low=1, high=104)] = 1,
    teacher: Annotated[int, Option("Their score, if any", high=200)] = 0,
    factors: Annotated[str, Option("Aids and hindrances", suggest=CIRCUMSTANCES)] = "",
    talent: Talent = "",
) -> Report:
    skill = _skill_of(character, skill, talent)
    given = read_modifiers(factors, CIRCUMSTANCES)
    rolls = begin(scene, character, f"{plural(weeks, 'week')} of {skill}")
    score = character.number(skill, 0)
    if score >= (most := min(ceiling(character, skill), teacher or 200)):
        raise Refusal(f"{character.name} can learn no more of {skill} that way. Try another teacher or skill.")
    changes = _study_factors(scene, character, skill, teacher, given)
    base = nearest(learning_rate(character), 2) if named(given, "two skills") else learning_rate(character)
    aided = base + sum(value for _, value in changes if value > 0)
    hindrances = [-value for _, value in changes if value < 0]
    # Ruling: wounds hinder the first week alone, unless told how many.
    stated = named(given, "wounded")
    laid_up = min(weeks, stated.amount if stated else int(wound_level(character) > 0))
    wound = max(2, 1 + wound_level(character))
    rate = Fraction(aided, sum(hindrances) or 1)
    points = floor(rate * (weeks - laid_up) + Fraction(aided, sum(hindrances) + wound) * laid_up)
    if (initial := named(given, "initial score")) and not score and weeks >= 4 and in_play(scene, "initial scores"):
        points = max(points, initial.amount // 2 ** (len(hindrances) + bool(laid_up)))
    working = [f"Learning Rate {base}", *changes_line(changes), f"{decimal(round(rate, 2))} a week"]
    slowed = f", less in {plural(laid_up, 'week')} wounded" if laid_up else ""
    rolls.say(character.secret(" → ".join(working) + slowed, ""))
    gain(rolls, character, skill, min(score + points, most))
    return rolls.report


def _study_factors(
    scene: Scene, sheet: Sheet, skill: str, teacher: int, given: tuple[Modifier, ...]
) -> list[tuple[str, int]]:
    """Aids are positive and hindrances negative. Studying a skill makes it a free one while the quota lasts."""
    free = sheet.part(Learning).free
    aptitude = sheet.number(governing_talent(sheet, skill), 1)
    if skill not in free and len(free) < skill_quota(sheet):
        free.append(skill)
    known = {
        ("expert teacher", 1): teacher >= ceiling(sheet, skill),
        ("talented", 1): aptitude > 10,
        ("solo", -2): not teacher,
        ("no talent", -2): aptitude < 1,
        ("past the quota", -2): skill not in free,
        ("score over 50", -2): sheet.number(skill, 0) > 50 and in_play(scene, "hard study"),
    }
    return [*(factor for factor, holds in known.items() if holds), *((m.name, m.value) for m in given if m.value)]


@procedure("train", "Train an attribute for a month")
def train(
    scene: Scene,
    attribute: Annotated[str, Option("Which", suggest=TRAINABLE)],
    character: Actor,
    therapist: Annotated[Sheet | None, Option("Who supervises")] = None,
) -> Report:
    name = TRAINABLE.find(attribute).name
    rolls = begin(scene, character, f"a month of training in {name}")
    before = character.number(name)
    if before >= TOP_ATTRIBUTE:
        raise Refusal(f"Training cannot take {name} past {TOP_ATTRIBUTE}. Choose another attribute.")
    decade = min(7, character.number("Age", 0) // 10)
    therapy = rolls.skill(therapist, "Therapy") if therapist else None
    if decade < 4:
        points = 1 + bool(therapy and _reaches(rolls, 4, 0))
    else:
        points = _reaches(rolls, decade, max(0, therapy.target - therapy.roll) if therapy else 0)
    character.stats[name] = after = min(TOP_ATTRIBUTE, before + points)
    return rolls.report.say(character.secret(f"{name} {before} → {after}", "") if points else "No gain this month.")


def _reaches(rolls: Rolls, decade: int, bonus: int) -> bool:
    needed: int = CHARTS["training"][str(decade)]
    roll = rolls.scene.dice.die(100)
    rolls.say(f"Reaction roll: {roll}{f' + {bonus}' if bonus else ''}, needing {needed}")
    return roll + bonus >= needed


@procedure("age", "Grow older")
def age(scene: Scene, character: Actor, years: Annotated[int, Option("How many", low=1, high=60)] = 1) -> Report:
    before = character.number("Age")
    rolls = Rolls(scene, Report(f"{character.name} ages {plural(years, 'year')}"))
    for year in range(before + 1, min(200, before + years) + 1):
        if is_dead(character):
            break
        character.stats["Age"] = year
        if year >= 44 and year % (2 if year >= 80 else 4) == 0:
            _round_of_ageing(rolls, character, year)
    rolls.report.show("Value", character.secret(f"{character.number('Age')} years old"))
    return with_status(rolls, character)


def _round_of_ageing(rolls: Rolls, sheet: Sheet, year: int) -> None:
    body = -1
    mind = 2
    working = ""
    if year >= 60:
        body, penalty = next(decline for since, *decline in CHARTS["ageing"]["body"] if year >= since)
        roll = rolls.scene.dice.die(100) - penalty
        mind = next((change for low, change in CHARTS["ageing"]["mind"] if roll >= low), -4)
        working = f" (reaction {roll})"
    rolls.say(sheet.secret(f"At {year}: physical {body:+d}, mental {mind:+d}{working}", ""))
    for name in (*MENTAL, *PHYSICAL, OFF_HAND):
        if name in sheet.stats:
            score = sheet.number(name)
            sheet.stats[name] = max(0, min(max(score, TOP_ATTRIBUTE), score + (mind if name in MENTAL else body)))
    if any(sheet.stats.get(name) == 0 for name in (*MENTAL, *PHYSICAL)):
        kill(rolls, sheet, "old age")
