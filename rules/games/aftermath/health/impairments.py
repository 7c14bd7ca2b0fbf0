"""Everything that lowers a character's attributes and chances for a while."""

from contextlib import suppress
from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.aftermath.character.encumbrance import LOAD_LEVELS, load_level
from rules.games.aftermath.checks.arithmetic import group, nearest, reduced, save_number
from rules.games.aftermath.health.conditions import Illness, reading
from rules.games.aftermath.state import Body
from rules.plugin.model.sheet import Sheet

WOUND_LEVELS = ("hurt", "wounded", "seriously wounded")
NIMBLE = ("DFT", "SPD")


@dataclass(frozen=True)
class Impairment:
    """What one cause does. Fields mean what they do in `Effect`."""

    name: str
    targets: tuple[str, ...] = ()
    cut: int = 0
    drain: int = 0
    groups: int = 0
    bcs: int = 0
    physical: bool = False
    """Whether `bcs` spares cerebral skills."""
    halved: bool = False
    saves: int = 0
    sense: str = ""
    """The one kind of save that `saves` hinders, if it is not all of them."""
    gloom: int = 0
    stiffness: int = 0
    """Steps from front to side to rear by which attacks are turned."""


def drt(sheet: Sheet) -> int:
    if "Given DRT" in sheet.stats and not sheet.stats.keys() >= {"HLH", "STR", "WL"}:
        return sheet.number("Given DRT")
    return sheet.number("HLH") + nearest(sheet.number("STR") + sheet.number("WL"), 2)


def known_drt(sheet: Sheet) -> int | None:
    with suppress(Refusal):
        return drt(sheet)
    return None


def wound_level(sheet: Sheet) -> int:
    """An index into `WOUND_LEVELS`."""
    total = sheet.part(Body).total
    most = known_drt(sheet)
    return 0 if most is None else sum(100 * total > percent * most for percent in (50, 75))


def stage(advance: int, score: int) -> int:
    """0 within an attribute's CST, 1 past it, and 2 past its AST."""
    return 2 if advance > save_number(score) else int(advance > save_number(score, critical=True))


def impairments(sheet: Sheet) -> list[Impairment]:
    """Ruling: within one cause the half replaces the quarter; separate causes apply one after another."""
    found = []
    if wounds := wound_level(sheet):
        found.append(Impairment(WOUND_LEVELS[wounds], NIMBLE, cut=25 * wounds, bcs=-2 * wounds))
    if load := load_level(sheet):
        found.append(Impairment(LOAD_LEVELS[load], NIMBLE, cut=25 * load, bcs=-load, physical=True))
    for condition in sheet.conditions:
        each = reading(condition)
        name = condition.kind.lower()
        found.append(
            Impairment(name, each.targets, each.cut, each.drain, bcs=each.bcs, halved=each.halved, gloom=each.gloom)
        )
        if each.format == "episodic":
            stages = {target: stage(each.advance, sheet.number(target, 0)) for target in each.targets}
            found += [Impairment("disease", (target,), cut=25 * level) for target, level in stages.items()]
        found += _symptoms(sheet, each) if each.showing else []
    return found


def suffering(sheet: Sheet, symptom: str) -> Illness | None:
    """The disease that gives this symptom."""
    return next((each for each in map(reading, sheet.running("Disease")) if symptom in each.showing), None)


def _symptoms(sheet: Sheet, disease: Illness) -> list[Impairment]:
    advance, today = disease.advance, disease.today
    level = stage(advance, sheet.number("HLH", 0))
    lasting = (
        Impairment("dysfunction", disease.targets, groups=advance // 10),
        Impairment("dizziness", saves=-disease.virulence if level == 2 else 0, sense="balance"),
        Impairment("dystopia", gloom=level),
        Impairment("pain", bcs=-today, saves=-(today // 2)),
        Impairment("rheumatoid arms", stiffness=level),
        Impairment("rheumatoid hands", ("hands",), groups=advance // 10),
        Impairment("rheumatoid legs", ("BMA",), cut=(0, 50, 75)[level]),
        Impairment("tinnitus", bcs=-today, saves=-today, sense="hearing"),
        Impairment("weakness", ("STR", *NIMBLE), cut=25 * level, bcs=-level, physical=True),
    )
    return [symptom for symptom in lasting if symptom.name in disease.showing]


def effective(sheet: Sheet, attribute: str) -> int:
    acting = [each for each in impairments(sheet) if attribute in each.targets]
    score = sheet.number(attribute) - sheet.part(Body).lost.get(attribute, 0) - sum(each.drain for each in acting)
    for each in acting:
        score = reduced(score, each.cut)
    return max(0, score)


def groups_lost(sheet: Sheet, target: str) -> int:
    return sum(each.groups for each in impairments(sheet) if target in each.targets)


def effective_group(sheet: Sheet, attribute: str, cut: int = 0) -> int:
    return max(0, group(reduced(effective(sheet, attribute), cut)) - groups_lost(sheet, attribute))


def halved_by(sheet: Sheet) -> str:
    """What halves the character's BCS and defence, if anything does."""
    return next((each.name for each in impairments(sheet) if each.halved), "")
