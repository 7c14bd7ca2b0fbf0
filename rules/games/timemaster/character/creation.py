"""Making an agent: a native time, two skills, eight rolls and a talent."""

from collections import Counter

from rules.dice.rolling import roll
from rules.errors import Refusal
from rules.games.timemaster.character.abilities import ABILITIES
from rules.games.timemaster.character.sheet import RANKS, SHEET
from rules.games.timemaster.character.skills import KNOWN, LEVELS, SKILLS, TALENTS, Skill
from rules.games.timemaster.combat.weapons import weapon_for_skill
from rules.games.timemaster.health.body import BROKEN_WILL
from rules.games.timemaster.tables import CHARTS
from rules.plugin.contract.creation import Interview
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.pairs import read_pairs, write_pairs

LOW_SCORE, HOPELESS = 40, 3

ERAS: dict[str, int] = CHARTS["eras"]
_KITS = {"Medicine": "Medical kit", "Electronics": "Electronics kit", "Disguise": "Disguise kit"}
_SIDEARMS = ("Sword", "Pistol", "Dagger", "Short-Handled Weapons", "Martial Arts", "Boxing", "Laser Pistol")


def create(interview: Interview, sheet: Sheet) -> None:
    era = interview.choose("Native time", "When did your agent live? It limits your first skills.", list(ERAS))
    skills = _choose_skills(interview, ERAS[era])
    scores = _roll_scores(interview)
    sheet.stats.update(_assign(interview, scores, skills))
    talent = _choose_talent(interview, sheet)
    sheet.stats.update({skill.name: LEVELS[1] for skill in (*(each for each in SKILLS if each.basic), *skills)})
    sheet.stats.update({"Paranormal Memory": KNOWN, talent: KNOWN, "Born": era})
    sheet.stats.update({"Rank": RANKS[0], "Grade": 0, "Success Points": 0})
    weapons = [weapon_for_skill(skill.name) for skill in skills if skill.use != "heavy"]
    issued = [*weapons, "Stunner", "Communicator", "Chronoscooter", *(_KITS.get(skill.name, "") for skill in skills)]
    sheet.gear = [SHEET.equip(name, None, {}) for name in issued if name]


def _choose_skills(interview: Interview, year: int) -> list[Skill]:
    open_to = [skill.name for skill in SKILLS if skill.since <= year and not skill.basic and not skill.needs]
    about = "Every agent has Historical Specialty and Stunner. Pick two more; one should fit your old profession."
    first = interview.choose(
        "First skill", about, open_to, lambda: interview.rng.choice([name for name in _SIDEARMS if name in open_to])
    )
    rest = [name for name in open_to if name != first]
    peaceful = [name for name in rest if SKILLS.find(name).use == "other"]
    second = interview.choose("Second skill", f"You have {first}.", rest, lambda: interview.rng.choice(peaceful))
    return [SKILLS.find(first), SKILLS.find(second)]


def _roll_scores(interview: Interview) -> list[int]:
    def score() -> int:
        return roll("3d10x2+20", interview.dice).total

    scores = [score() for _ in ABILITIES]
    interview.tell(f"Eight rolls of 3d10 × 2 + 20: {', '.join(map(str, scores))}")
    if sum(each <= LOW_SCORE for each in scores) >= HOPELESS:
        about = f"Three or more are {LOW_SCORE} or less, so you may roll all of those again."
        if (
            interview.choose("Low scores", about, ["Roll them again", "Keep them"], lambda: "Roll them again")
            != "Keep them"
        ):
            scores = [score() if each <= LOW_SCORE else each for each in scores]
            interview.tell(f"After rolling again: {', '.join(map(str, scores))}")
    return sorted(scores, reverse=True)


def _assign(interview: Interview, scores: list[int], skills: list[Skill]) -> dict[str, int]:
    """The form opens with the best scores where the chosen skills draw on them."""
    wanted = [*skills[0].base, "STA", *skills[1].base, "DEX", "WPR", "LCK", *ABILITIES]
    suited = dict(zip(dict.fromkeys(wanted), scores, strict=True))
    draft = write_pairs({name: suited[name] for name in ABILITIES})
    listed = ", ".join(map(str, scores))

    def read(text: str) -> dict[str, int]:
        given = dict(SHEET.read(name, value) for name, value in read_pairs(text))
        if set(given) != set(ABILITIES) or Counter(given.values()) != Counter(scores):
            raise Refusal(f"Give each of {', '.join(ABILITIES)} one of your rolls, using each once: {listed}.")
        return {name: int(given[name]) for name in ABILITIES}

    return interview.form("Abilities", f"Share out your rolls as you like: {listed}.", read, lambda: draft, draft)


def _choose_talent(interview: Interview, sheet: Sheet) -> str:
    talents = [talent for talent in TALENTS if not talent.demorean and not talent.basic]
    willpower = sheet.number("WPR")
    usable = [talent.name for talent in talents if willpower - talent.cost > BROKEN_WILL]
    about = "\n".join(
        [
            f"You have Paranormal Memory; pick one more. A talent must leave you 21 of your {willpower} Willpower.",
            *(f"{talent.name} (costs {talent.cost}): {talent.about}" for talent in talents),
        ]
    )
    return interview.choose("Talent", about, [talent.name for talent in talents], lambda: interview.rng.choice(usable))
