"""Standing in the Time Corps, and spending Success Points."""

from typing import ClassVar

from pydantic import Field, NonNegativeInt

from rules.arithmetic import clamp
from rules.games.timemaster.character import skills
from rules.games.timemaster.character.abilities import ABILITIES, HIGHEST
from rules.games.timemaster.character.sheet import RANKS
from rules.games.timemaster.character.skills import KNOWN, LEVELS, SKILLS, TALENTS, Skill
from rules.games.timemaster.health import body
from rules.plugin.contract.recovery import AdvancementRules
from rules.plugin.model.parts import Part
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, plural

POINTS = "Success Points"
GRADES, TOP = 10, 100
ABILITY_PRICE, TALENT_PRICE = 50, 200
LEVEL_PRICES = (50, 100, 150)
_STEPS = ("New skill", "To expert", "To master")
PRICES = "An ability point or a new skill costs 50, expert 100, master 150 and a talent 200."


class Career(Part):
    key: ClassVar[str] = "timemaster.career"
    free_picks: NonNegativeInt = 0
    """Skills or talents owed for new ranks."""
    trained: list[str] = Field(default_factory=list)
    """Skills learnt or raised since the last adventure."""
    debriefed: bool = False
    offences: NonNegativeInt = 0
    demoted_from: int = 0
    banished: bool = False


def standing(sheet: Sheet) -> int:
    """Rank and grade as one number: 0 for Trainee/0, 100 for Timemaster/10."""
    rank = str(sheet.stats.get("Rank", RANKS[0]))
    return GRADES * (RANKS.index(rank) if rank in RANKS else 0) + sheet.number("Grade", 0)


def set_standing(sheet: Sheet, number: int) -> str:
    number = clamp(number, 0, TOP)
    rank = min(number // GRADES, len(RANKS) - 1)
    sheet.stats.update({"Rank": RANKS[rank], "Grade": number - GRADES * rank})
    return f"{RANKS[rank]}/{number - GRADES * rank}"


def earns_points(sheet: Sheet) -> bool:
    career = sheet.part(Career)
    return career.demoted_from <= standing(sheet) < TOP and not career.banished


def award(sheet: Sheet, points: int) -> None:
    sheet.stats[POINTS] = sheet.number(POINTS, 0) + points


def _price(sheet: Sheet, name: str) -> int:
    free = sheet.part(Career).free_picks
    if name in ABILITIES:
        return ABILITY_PRICE
    if skill := skills.skill_called(name):
        return 0 if free and not skills.own_level(sheet, skill) else LEVEL_PRICES[skills.own_level(sheet, skill)]
    return 0 if free else TALENT_PRICE


def _can_train(sheet: Sheet, skill: Skill) -> bool:
    """A fixed score has no level to raise, and the mounted skills have only one."""
    if skill.name in sheet.part(Career).trained or isinstance(sheet.stats.get(skill.name), int):
        return False
    return skills.own_level(sheet, skill) < (len(LEVEL_PRICES) if skill.base else 1) and skills.may_learn(sheet, skill)


class Advancement(AdvancementRules):
    def close_adventure(self, scene: Scene, sheet: Sheet, report: Report) -> None:
        """A debriefing has already opened this adventure's training, so it is not opened twice."""
        career = sheet.part(Career)
        if not career.debriefed:
            career.trained = []
        career.debriefed = False
        sheet.lift(body.ADAPTED)
        if self.offers(sheet) and PRICES not in report.lines:
            report.say(PRICES)

    def growth(self, sheet: Sheet) -> str:
        if not earns_points(sheet):
            return "An agent who is demoted, banished or at the top of the Corps earns no Success Points."
        mission = code("/timemaster corps mission")
        return f"{self.funds(sheet)} {PRICES} The gamemaster shares points out by ending a mission with {mission}."

    def offers(self, sheet: Sheet) -> list[str]:
        """What the agent has comes first, and what is new last."""
        listed = [skill for name in sheet.stats if (skill := skills.skill_called(name))]
        best_first = sorted((*listed, *SKILLS), key=lambda skill: -skills.own_level(sheet, skill))
        names = [
            *(name for name in ABILITIES if sheet.number(name, HIGHEST) < HIGHEST),
            *(skill.name for skill in best_first if _can_train(sheet, skill)),
            *(talent.name for talent in TALENTS if not talent.demorean and not skills.knows(sheet, talent)),
        ]
        return [name for name in dict.fromkeys(names) if _price(sheet, name) <= sheet.number(POINTS, 0)]

    def price(self, sheet: Sheet, offer: str) -> str:
        if offer in ABILITIES:
            gain = "One point"
        elif skill := skills.skill_called(offer):
            gain = _STEPS[skills.own_level(sheet, skill)]
        else:
            gain = "New talent"
        return f"{gain}, {_price(sheet, offer) or 'free'}"

    def funds(self, sheet: Sheet) -> str:
        return plural(sheet.number(POINTS, 0), "Success Point") + " to spend."

    def improve(self, scene: Scene, sheet: Sheet, offer: str, report: Report) -> None:
        price = _price(sheet, offer)
        career = sheet.part(Career)
        if offer in ABILITIES:
            sheet.stats[offer] = sheet.number(offer) + 1
        elif skill := skills.skill_called(offer):
            sheet.stats[offer] = LEVELS[skills.own_level(sheet, skill) + 1]
            skills.keep_bases(sheet)
            career.trained.append(offer)
        else:
            sheet.stats[offer] = KNOWN
        award(sheet, -price)
        if not price:
            career.free_picks -= 1
        paid = f"for {price} Success Points; {sheet.stats[POINTS]} are left" if price else "free with the new rank"
        report.say(f"{offer} is now {sheet.stats[offer]}, {paid}.")
