"""From a skill's score to the chance of success, and the other values that follow from a score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.arithmetic import clamp
from rules.errors import Refusal
from rules.games.aftermath.character.encumbrance import LOAD_LEVELS
from rules.games.aftermath.character.gear import WEAPONS
from rules.games.aftermath.character.lists import MODIFIERS, OFF_HAND, SKILLS, ListedStat
from rules.games.aftermath.checks.arithmetic import nearest
from rules.games.aftermath.health.impairments import WOUND_LEVELS, halved_by, impairments
from rules.games.aftermath.health.locations import must_use_off_hand
from rules.games.aftermath.state import Learning, Stance
from rules.names import Catalog
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, implied_modifier, named, with_implied
from rules.text import code

LIGHT = (0, -3, -5, -9, -12)
_FROM_A_SCORE = ("grappled", "Scientific")
"""Changes whose size would give a figure on the sheet away."""
_LEVELS = {"wounds": WOUND_LEVELS, "load": LOAD_LEVELS}
_AVERAGING = {"mounted": "Beast Riding", "climbing": "Climbing", "on deck": "Seamanship"}
_HALVING = ("secondary", "hip fire", "no prerequisite")
SHAPING = (*_AVERAGING, *_HALVING, "averaged with", "off-hand", "favoured hand", "cerebral", "gambling")
"""The modifiers of no value that a skill roll heeds."""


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


def unnamed_in_steps(modifiers: Sequence[Modifier]) -> list[Modifier]:
    """The modifiers that shape a roll and that the steps from the score to the chance do not name."""
    return [
        each
        for each in modifiers
        if each.kind == "how" and each.name in (*_AVERAGING, "favoured hand", "cerebral", "gambling")
    ]


@dataclass
class Chance:
    """A BCS on its way from a score to the number that is rolled against."""

    score: int
    base: int
    steps: list[str]
    """How the base came about."""
    changes: list[tuple[str, int]] = field(default_factory=list)

    @property
    def target(self) -> int:
        return self.base + sum(value for _, value in self.changes)

    def add(self, name: str, value: int) -> None:
        if value:
            self.changes.append((name, value))

    def working(self, sheet: Sheet | None) -> list[str]:
        basis = f"{', '.join(self.steps)}: BCS {self.base}"
        return [sheet.secret(basis, "") if sheet else basis, *changes_line(self.changes, sheet)]


def changes_line(changes: Sequence[tuple[str, int]], sheet: Sheet | None = None) -> list[str]:
    def shown(name: str, value: int) -> str:
        return sheet.secret(f"{name} {value:+d}", name) if sheet and name in _FROM_A_SCORE else f"{name} {value:+d}"

    return [", ".join(shown(*change) for change in changes)] if changes else []


def label(modifier: Modifier) -> str:
    return f"{modifier.name} ({modifier.amount})" if modifier.amount != 1 else modifier.name


def chance_with(
    sheet: Sheet | None,
    skill: str,
    modifiers: Sequence[Modifier] = (),
    *,
    score: int | None = None,
    combat: bool = False,
    inherent: int = 0,
) -> Chance:
    """The base BCS with all that the character's own state and the light do to it."""
    source = skill
    if score is None:
        assert sheet is not None
        score, source = score_in(sheet, skill, combat=combat)
    steps = [f"{skill} {score}" if source == skill or not sheet else f"{skill} by {source} {sheet.number(source)}"]
    if inherent and sheet and (raw := 5 * (bcs(sheet.number("Combative", 0)) + inherent)) > score:
        score = raw
        steps = [f"{skill} by Combative {sheet.number('Combative', 0)}, weapon {inherent:+d}"]
    for modifier in modifiers:
        score = _changed_score(sheet, score, modifier, steps)
    chance = Chance(score, bcs(score), steps)
    if hand := named(modifiers, "off-hand"):
        dexterity = hand.amount if hand.amount > 1 else off_hand_dexterity(_need_sheet(sheet, "off-hand 12"))
        chance.base = averaged(chance.base, dexterity)
        steps.append(f"off-hand {dexterity}")
    if sheet:
        _impair(sheet, chance, modifiers, cerebral=about_skill(skill).cerebral or bool(named(modifiers, "cerebral")))
    _light(sheet, chance, modifiers, sighted=combat)
    if named(modifiers, "gambling"):
        chance.add("Scientific", _need_sheet(sheet, "+2").number("Scientific") // 5)
    return chance


def with_own_state(
    sheet: Sheet, skill: str, modifiers: Sequence[Modifier], *, armed: bool | None = None
) -> tuple[Modifier, ...]:
    """The modifiers, and those that a mount, a deck or a lost arm settle. `armed` is given for an attack."""
    row = about_skill(skill)
    combat = row.combat or armed is not None
    manual = (row.manual or (row.combat and skill != "Brawling")) if armed is None else armed
    partners = [own_skills(sheet).get(each.text) for each in modifiers if each.name == "averaged with"]
    averaged_by_hand = {each.name for each in partners if each}
    settled = {
        "mounted": combat and sheet.part(Stance).gait,
        "on deck": (combat or row.strenuous) and sheet.running("Rough water"),
        "off-hand": manual and must_use_off_hand(sheet),
    }
    return implied(
        modifiers, {name: holds for name, holds in settled.items() if _AVERAGING.get(name) not in averaged_by_hand}
    )


def implied(modifiers: Sequence[Modifier], settled: Mapping[str, object]) -> tuple[Modifier, ...]:
    """The modifiers, and each named one that holds and is not among them already."""
    return with_implied(modifiers, (implied_modifier(MODIFIERS, name) for name, holds in settled.items() if holds))


def _changed_score(sheet: Sheet | None, score: int, modifier: Modifier, steps: list[str]) -> int:
    if modifier.kind != "how":
        return score
    if modifier.name in _HALVING:
        steps.append(f"halved ({modifier.name})")
        return score // 2
    if not (other := _AVERAGING.get(modifier.name) or modifier.text):
        return score
    if other.isdecimal():
        steps.append(f"averaged with {other[:4]}")
        return averaged(score, int(other[:4]))
    sheet = _need_sheet(sheet, "averaged with 40")
    row = own_skills(sheet).find(other)
    second = score_or_nothing(sheet, row.name)
    steps.append(f"averaged with {row.name} {second}")
    return min(averaged(score, second), second) if row.combat and second < 100 else averaged(score, second)


def _impair(sheet: Sheet, chance: Chance, modifiers: Sequence[Modifier], *, cerebral: bool) -> None:
    """Wounds or a load that are named as a modifier take the place of the sheet's."""
    stated = {level for each in modifiers for level in _LEVELS.get(each.kind, ())}
    if cause := halved_by(sheet):
        chance.base //= 2
        chance.steps.append(f"halved ({cause})")
    for each in impairments(sheet):
        if not (cerebral and each.physical) and each.name not in stated:
            chance.add(each.name, each.bcs)


def _light(sheet: Sheet | None, chance: Chance, modifiers: Sequence[Modifier], *, sighted: bool) -> None:
    """Smoke and failing eyes darken whatever light there is, for an attack or wherever the light is named."""
    given = min((each for each in modifiers if each.kind == "light"), key=lambda each: each.value, default=None)
    before = given.value if given else 0
    if given:
        chance.add(given.name, before)
    if sheet and (sighted or given) and (gloom := sum(each.gloom for each in impairments(sheet))):
        level = sum(before <= penalty for penalty in LIGHT[1:])
        chance.add("poor sight", min(0, LIGHT[min(level + gloom, len(LIGHT) - 1)] - before))


def _need_sheet(sheet: Sheet | None, instead: str) -> Sheet:
    if sheet is None:
        raise Refusal(f"That modifier reads a sheet, and there is none here. Give the number, as in {code(instead)}.")
    return sheet


def add_plain(chance: Chance, modifiers: Sequence[Modifier]) -> None:
    for modifier in modifiers:
        if modifier.kind != "light":
            chance.add(label(modifier), modifier.value)
