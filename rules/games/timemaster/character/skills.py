"""Skills and paranormal talents: what the book lists, and a character's score in each."""

import re
from abc import abstractmethod
from typing import ClassVar, Literal

from pydantic import Field, model_serializer

from rules.data import load_catalog
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character.abilities import is_demorean, share, unskilled_melee
from rules.games.timemaster.health.body import stamina
from rules.names import fold
from rules.plugin.contract.stats import MAX_STATS, Stat
from rules.plugin.model.parts import Part
from rules.plugin.model.sheet import Sheet
from rules.text import code, listing

LEVELS = ("unskilled", "specialist", "expert", "master")
LEVEL_BONUS = (0, 15, 30, 55)
KNOWN = "known"
ALWAYS, BRONZE_AGE = -10_000, -3300
SPECIALTY, SELF_DEFENSE = "Historical Specialty", "Advanced Self-Defense"

AbilityName = Literal["STR", "DEX", "AGL", "PER", "PCN", "WPR", "LCK", "STA"]


class Learnt(Stat):
    """A skill or a talent. Its keys are by letter, or by `success` and `failure`."""

    base: tuple[AbilityName, ...] = ()
    basic: bool = False
    """Whether every agent has it."""
    secret: bool = False
    versus: str = ""
    """The opponent's figure that gives the column."""
    key: dict[str, str] = Field(default_factory=dict)
    bonus: dict[str, int] = Field(default_factory=dict)

    @model_serializer
    def _as_reference(self) -> dict[str, str]:
        """What `/rules` tells of it."""
        results = {grade: re.sub(r"\[\[|\]\]", "", line) for grade, line in self.key.items()}
        return {name: fact for name, fact in (self.facts() | results).items() if fact}

    @abstractmethod
    def facts(self) -> dict[str, str]: ...

    def formula(self, by: int) -> str:
        return f"({' + '.join(self.base)}) / {by}" if len(self.base) > 1 else "".join(self.base)


class Skill(Learnt):
    use: Literal["unarmed", "melee", "missile", "heavy", "other"] = "other"
    since: int = ALWAYS
    exclusive: bool = False
    extra_attacks: bool = False
    needs: tuple[str, ...] = ()
    """Any one of these, at `needs_level`."""
    needs_level: int = 0
    notice: dict[str, int] = Field(default_factory=dict)
    """The modifier to an onlooker's Perception."""
    mishap: str = ""
    """A table that a failure rolls on."""

    def facts(self) -> dict[str, str]:
        year = f"{-self.since} BC" if self.since < 0 else f"AD {self.since}"
        return {
            "base": self.formula(len(self.base)),
            "untrained": "not allowed" if self.exclusive else "",
            "needs": f"{listing(self.needs, 'or')} at {LEVELS[self.needs_level]}" if self.needs else "",
            "attacks": "one more a round for each level" if self.extra_attacks else "",
            "known from": "" if self.since == ALWAYS else "the Bronze Age" if self.since == BRONZE_AGE else year,
        }


class Talent(Learnt):
    group: str = "Paranormal talents"
    by: int = 1
    cost: int = 0
    demorean: bool = False
    has_subject: bool = False
    """Whether it is used on someone, though none of their figures resists it."""

    def facts(self) -> dict[str, str]:
        return {
            "score": self.formula(self.by) or "no roll",
            "willpower": str(self.cost),
            "known to": "Demoreans" if self.demorean else "",
        }


class HouseSkills(Part):
    key: ClassVar[str] = "timemaster.house skills"
    bases: dict[str, tuple[AbilityName, ...]] = Field(default_factory=dict, max_length=MAX_STATS)
    """A copy of each one's base, so that its level can be rolled after its rule is undone, or elsewhere."""


SKILLS = load_catalog(PACKAGE, "data/skills.toml", "skill", Skill)
TALENTS = load_catalog(PACKAGE, "data/talents.toml", "talent", Talent)
_IN_THE_BOOK = {skill.name for skill in SKILLS}


def skill_called(name: str) -> Skill | None:
    """The book's skill of this very name. A further specialty is named like `Historical Specialty Rome`."""
    if (skill := SKILLS.exact(name)) or not fold(name).startswith(fold(SPECIALTY)):
        return skill
    return SKILLS.find(SPECIALTY).model_copy(update={"name": name, "basic": False})


def skill_on(sheet: Sheet, name: str) -> Skill | None:
    """As `skill_called`, or else one of the sheet's whose house rule is not in force."""
    base = sheet.part(HouseSkills).bases.get(name) if name in sheet.stats else None
    return skill_called(name) or (Skill(name=name, base=base) if base else None)


def keep_bases(sheet: Sheet) -> None:
    """Call it once a skill has been written on a sheet."""
    for name in sheet.stats.keys() - _IN_THE_BOOK:
        if skill := SKILLS.exact(name):
            sheet.part(HouseSkills).bases[name] = skill.base


def talent_called(sheet: Sheet, name: str) -> Talent | None:
    """A Demorean's Paranormal Memory has a formula and a cost of its own."""
    talent = TALENTS.exact(name)
    if talent and talent.basic and is_demorean(sheet) and talent.name not in sheet.stats:
        return TALENTS.find("Demorean Memory")
    return talent


def own_level(sheet: Sheet, skill: Skill) -> int:
    """A fixed score counts as specialist."""
    value = sheet.stats.get(skill.name)
    if value is None:
        return int(skill.basic and not sheet.npc)
    return LEVELS.index(value) if isinstance(value, str) and value in LEVELS else 1


def level(sheet: Sheet, name: str) -> int:
    """Advanced Self-Defense lends its level to the other unarmed skills."""
    skill = skill_called(name) or Skill(name=name)
    lent = own_level(sheet, SKILLS.find(SELF_DEFENSE)) if skill.use == "unarmed" else 0
    return max(own_level(sheet, skill), lent)


def skill_score(sheet: Sheet, skill: Skill) -> int:
    if isinstance(fixed := sheet.stats.get(skill.name), int):
        return fixed
    if not skill.base:
        raise Refusal(f"{skill.name} has no score of its own. Attack with {code('modifier:mounted')}.")
    if trained := level(sheet, skill.name):
        return (stamina(sheet) if skill.base == ("STA",) else share(sheet, skill.base)) + LEVEL_BONUS[trained]
    if skill.exclusive:
        fix = sheet.to_set(skill.name, LEVELS[1])
        raise Refusal(f"{sheet.name} lacks {skill.name}, which nobody may try untrained. Add it with {fix}.")
    if skill.name == "Equestrian":
        return share(sheet, ("AGL",), 2)
    return unskilled_melee(sheet) if skill.use == "melee" else share(sheet, ("DEX",))


def knows(sheet: Sheet, talent: Talent) -> bool:
    if talent.name in sheet.stats:
        return True
    return talent.demorean if is_demorean(sheet) else talent.basic and not sheet.npc


def require(sheet: Sheet, talent: Talent) -> None:
    if not knows(sheet, talent):
        fix = sheet.to_set(talent.name, KNOWN)
        raise Refusal(f"{sheet.name} lacks the talent {talent.name}. Add it with {fix}.")


def talent_score(sheet: Sheet, talent: Talent) -> int:
    require(sheet, talent)
    fixed = sheet.stats.get(talent.name)
    return fixed if isinstance(fixed, int) else share(sheet, talent.base, talent.by)


def score_in(sheet: Sheet, name: str) -> int:
    return skill_score(sheet, skill_on(sheet, name) or SKILLS.get(name) or Skill(name=name))


def riding(sheet: Sheet) -> int:
    return score_in(sheet, "Equestrian")


def driving(sheet: Sheet) -> int:
    """Stunt Driving stands in for the basic score."""
    if level(sheet, "Stunt Driving"):
        return score_in(sheet, "Stunt Driving")
    return share(sheet, ("PCN", "AGL"))


def may_learn(sheet: Sheet, skill: Skill) -> bool:
    return not skill.needs or any(level(sheet, name) >= skill.needs_level for name in skill.needs)
