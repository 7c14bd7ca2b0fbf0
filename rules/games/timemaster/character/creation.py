"""Making an agent: a native time, two skills, eight rolls and a talent."""

from rules.dice.rolling import roll
from rules.games.timemaster.character.abilities import ABILITIES
from rules.games.timemaster.character.sheet import RANKS, SHEET
from rules.games.timemaster.character.skills import KNOWN, LEVELS, SKILLS, TALENTS, Skill, keep_bases
from rules.games.timemaster.combat.weapons import WEAPONS
from rules.games.timemaster.health.body import BROKEN_WILL
from rules.games.timemaster.tables import CHARTS
from rules.plugin.contract.creation import Entry, Interview, Rating, Scores, Several
from rules.plugin.model.sheet import Sheet
from rules.text import listing

LOW_SCORE, HOPELESS = 40, 3

ERAS: dict[str, int] = CHARTS["eras"]
_MADE_FROM: dict[str, int] = CHARTS["made_from"]


def create(ask: Interview, sheet: Sheet) -> None:
    eras = [Entry(name, f"{len(_open_to(year))} skills to choose from") for name, year in ERAS.items()]
    era = ask.choose("Native time", "When did your agent live? You can start only with skills of that time.", eras)
    skills = _choose_skills(ask, _open_to(ERAS[era]))
    sheet.stats |= ask.ask(_abilities(_roll_scores(ask), skills))
    talent = _choose_talent(ask, sheet.number("WPR"))
    sheet.stats |= {skill.name: LEVELS[1] for skill in (*(each for each in SKILLS if each.basic), *skills)}
    keep_bases(sheet)
    sheet.stats |= {"Paranormal Memory": KNOWN, talent: KNOWN, "Born": era}
    sheet.stats |= {"Rank": RANKS[0], "Grade": 0, "Success Points": 0}
    kits = [CHARTS["kits"][skill.name] for skill in skills if skill.name in CHARTS["kits"]]
    issued = [*_choose_weapons(ask, skills, ERAS[era]), "Stunner", "Communicator", "Chronoscooter", *kits]
    sheet.gear = [SHEET.equip(name, None, {}) for name in issued]


def _open_to(year: int) -> list[Skill]:
    return [skill for skill in SKILLS if skill.since <= year and not skill.basic and not skill.needs]


def _choose_skills(ask: Interview, open_to: list[Skill]) -> list[Skill]:
    entries = [Entry(each.name, _what_it_does(each), CHARTS["skill_groups"][each.use]) for each in open_to]
    about = "Every agent can use a stunner and research history. Pick two more skills: this one from your old life."
    first = ask.choose("First skill", about, entries, CHARTS["first_skills"])
    about = f"You have {first}. A skill adds 15 to your chance in 100, and most trades cannot be tried without it."
    peaceful = [skill.name for skill in open_to if skill.use == "other"]
    second = ask.choose("Second skill", about, [each for each in entries if each.name != first], peaceful)
    return [SKILLS.find(first), SKILLS.find(second)]


def _what_it_does(skill: Skill) -> str:
    weapons = [weapon.name.lower() for weapon in WEAPONS.rows if weapon.skill == skill.name and not weapon.level]
    fights = f"For the {listing(weapons[:2])}." if weapons else ""
    if skill.use == "unarmed":
        fights = "Fight bare-handed."
    uses = f"Uses {listing(SHEET.stats.find(name).aliases[0] for name in skill.base)}." if skill.base else ""
    return f"{skill.about or fights} {uses}".strip()


def _roll_scores(ask: Interview) -> list[int]:
    def score() -> int:
        return roll("3d10x2+20", ask.dice).total

    scores = [score() for _ in ABILITIES]
    ask.tell(f"Eight rolls of 3d10 × 2 + 20: {', '.join(map(str, scores))}")
    if sum(each <= LOW_SCORE for each in scores) >= HOPELESS:
        seen = "would undo rolls that you have already seen" if ask.has_rolled_on else ""
        again = Entry("Roll them again", "The new rolls stand, even if they are lower.")
        options = [again, Entry("Keep them", "Play the scores above.", barred=seen)]
        about = f"Three or more are {LOW_SCORE} or less, so you may roll all of those again."
        if ask.choose("Low scores", about, options, [again.name]) == again.name:
            scores = [score() if each <= LOW_SCORE else each for each in scores]
            ask.tell(f"After rolling again: {', '.join(map(str, scores))}")
    return sorted(scores, reverse=True)


def _abilities(scores: list[int], skills: list[Skill]) -> Scores:
    stats = map(SHEET.stats.find, ABILITIES)
    rows = [Rating(each.name, each.about, aliases=each.aliases, low=scores[-1], high=scores[0]) for each in stats]
    wanted = dict.fromkeys([*skills[0].base, "STA", *skills[1].base, "DEX", "WPR", "LCK", *ABILITIES])
    about = "Each is a chance in 100. Your best rolls are where your skills use them, and you can swap any two."
    return Scores("Abilities", about, rows, dict(zip(wanted, scores, strict=True)), pool=scores)


def _choose_talent(ask: Interview, willpower: int) -> str:
    """A talent must leave 21 Willpower, so one that costs more than that allows could never be used."""
    options = [
        Entry(
            each.name,
            f"Costs {each.cost}. {each.about}",
            barred="" if willpower - each.cost > BROKEN_WILL else f"needs Willpower {each.cost + BROKEN_WILL + 1}",
        )
        for each in TALENTS
        if not each.demorean and not each.basic
    ]
    about = (
        f"Pick a power of the mind, to go with Paranormal Memory. Each use costs some of your {willpower} Willpower."
    )
    return ask.choose("Talent", about, options)


def _choose_weapons(ask: Interview, skills: list[Skill], year: int) -> list[str]:
    """For each skill, the newest weapon of the agent's own time is suggested."""
    options: list[Entry] = []
    suggested = []
    for skill in (each for each in skills if each.use != "heavy"):
        weapons = [each for each in WEAPONS.rows if each.skill == skill.name and not each.level]
        known = [each.name for each in weapons if _MADE_FROM.get(each.name, year) <= year]
        suggested += sorted(known, key=lambda name: -_MADE_FROM.get(name, 0))[:1]
        options += [Entry(each.name, each.summary()) for each in weapons]
    about = "What you carry besides the Corps' stunner. The first is in your hand."
    return ask.ask(Several("Weapons", about, options, suggested, most=2, quiet=True)) if options else []
