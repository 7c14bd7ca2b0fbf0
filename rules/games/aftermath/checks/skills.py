"""A skill's score, and the values that follow from it."""

from rules.arithmetic import clamp
from rules.errors import Refusal
from rules.games.aftermath.character.gear import WEAPONS
from rules.games.aftermath.character.lists import OFF_HAND, SKILLS, ListedStat
from rules.games.aftermath.checks.arithmetic import nearest
from rules.games.aftermath.state import Learning
from rules.names import Catalog
from rules.plugin.model.sheet import Sheet


def bcs(score: int) -> int:
    return clamp(score, 0, 100) // 5


def control_throw(score: int) -> int:
    return bcs(score - 100)


def aim(score: int) -> int:
    return control_throw(score) // 4


def weapon_defence(score: int) -> int:
    return nearest(clamp(score, 0, 100), 20)


def about_skill(name: str) -> ListedStat:
    """A skill of one's own is a combat skill if it has a weapon's name."""
    armed = WEAPONS.rows.exact(name) is not None
    return SKILLS.exact(name) or ListedStat(name=name, high=200, combat=armed, talent="Combative" if armed else "")


def own_skills(sheet: Sheet) -> Catalog[ListedStat]:
    return Catalog("skill", [*map(about_skill, sheet.stats), *SKILLS])


def governing_talent(sheet: Sheet, skill: str) -> str:
    return sheet.part(Learning).talents.get(skill) or about_skill(skill).talent


def score_in(sheet: Sheet, skill: str, *, combat: bool = False) -> tuple[int, str]:
    """The score to use, and the stat that gives it: a talent stands in where the book lets it."""
    row = about_skill(skill)
    talent = "Combative" if combat else governing_talent(sheet, skill)
    if talent in sheet.stats and (combat or row.combat or row.talent_is_bcs or skill not in sheet.stats):
        raw = sheet.number(talent) * (5 if row.talent_is_bcs else 1)
        if skill not in sheet.stats or raw > sheet.number(skill):
            return raw, talent
    return sheet.number(skill), skill


def score_or_nothing(sheet: Sheet, skill: str, *, combat: bool = False) -> int:
    try:
        return score_in(sheet, skill, combat=combat)[0]
    except Refusal:
        return 0


def averaged(score: int, other: int) -> int:
    """Ruling: the mean of the two scores, and never better than the skill itself."""
    return min(score, (score + other) // 2)


def off_hand_base(sheet: Sheet) -> int:
    """Off-hand Dexterity before its 2d3."""
    return nearest(sum(sheet.number(name, 0) for name in ("WT", "WL", "DFT")), 6)


def off_hand_dexterity(sheet: Sheet) -> int:
    """Ruling: a sheet that lacks it has the book's formula with an average roll."""
    return sheet.number(OFF_HAND, off_hand_base(sheet) + 4)
