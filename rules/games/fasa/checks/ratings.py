"""The level at which a character enters the matrix, once ratings are averaged, helped or halved."""

from collections.abc import Sequence
from dataclasses import replace

from rules.games.fasa.character.skills import Ability, Attribute, find_ability, is_skill, rating, rating_in, trained
from rules.games.fasa.checks.levels import AVERAGE, level_of, numeral
from rules.games.fasa.checks.rolls import Side, applied, cross_reference, difficulty, roll_in_line, scored
from rules.games.fasa.health.body import Air, Body, max_op_end, op_end_level
from rules.plugin.contract.checks import Check
from rules.plugin.model.results import Grade
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named
from rules.report import Report

ADT_RATING = 27
HELPED_BY_ITN = Modifier("helped by", 0, "note", text="ITN")
_ON_A_RATING = ("averaged with", "helped by", "debate", "similar to", "another race", "own race", "ADT")


def side_of(sheet: Sheet, ability: Ability, modifiers: Sequence[Modifier] = (), score: int | None = None) -> Side:
    """A `score` stands in for the sheet's rating."""
    partners = [find_ability(sheet, each.text) for each in modifiers if each.name == "averaged with"]
    if isinstance(ability, Attribute) and (partners or (score is None and not _helpers(ability, modifiers))):
        own = _attribute(sheet, ability) if score is None else scored(ability.name, score, sheet)
        return _mean_level(sheet, own, partners)
    if score is None:
        score = rating(sheet, ability)
        is_own = is_skill(ability) and not ability.attribute  # Ruling: such a skill goes with MNT.
        if (is_own or ability.attribute == "MNT") and "Computer" in sheet.part(Body).faults:
            return Side(1, ability.name, "with the computer down", sheet.npc, score=1)
        if score and ability.averaged and all(each.name != ability.averaged for each in partners):
            partners.append(find_ability(sheet, ability.averaged))
    score, detail = _adjusted(sheet, ability, score, modifiers)
    if partners:
        scores = [rating(sheet, each) for each in partners]
        score = (score + sum(scores)) // (1 + len(scores))
        others = ", ".join(f"{each.name} {value}" for each, value in zip(partners, scores, strict=True))
        detail = f"{detail} averaged with {others}: {score}"
    return replace(scored(ability.name, score, sheet, detail), counted_notes=_ON_A_RATING)


def _attribute(sheet: Sheet, ability: Ability) -> Side:
    if ability.name != "END":
        return scored(ability.name, sheet.number(ability.name), sheet)
    return endurance(sheet, max((Air.of(each).breathless for each in sheet.conditions), default=0))


def endurance(sheet: Sheet, less: int = 0) -> Side:
    """An END save is made at the level of MAX OP END, so wounds weaken it."""
    most = max_op_end(sheet)
    detail = f"{most} - {less}" if less else str(most)
    return Side(op_end_level(most - less), "MAX OP END", detail, sheet.npc, score=max(0, most - less) // 2)


def _mean_level(sheet: Sheet, own: Side, partners: Sequence[Ability]) -> Side:
    """A save averages levels, where a skill roll averages ratings."""
    if not partners:
        return own
    levels = [level_of(rating(sheet, each)) for each in partners]
    others = ", ".join(f"{each.name} {numeral(level)}" for each, level in zip(partners, levels, strict=True))
    mean = (own.level + sum(levels)) // (1 + len(levels))
    return Side(mean, own.label, f"{numeral(own.level)} averaged with {others}", own.secret, ("averaged with",))


def _helpers(ability: Ability, modifiers: Sequence[Modifier]) -> list[str]:
    helpers = [each.text for each in modifiers if each.name == "helped by"]
    debating = "Public Performance" if named(modifiers, "debate") else ""
    return [name for name in (*helpers, debating, ability.helped) if name]


def _adjusted(sheet: Sheet, ability: Ability, score: int, modifiers: Sequence[Modifier]) -> tuple[int, str]:
    steps = [str(score) if score else "unskilled"]
    if not modifiers and not ability.helped:
        return score, steps[0]
    if similar := named(modifiers, "similar to"):
        other = find_ability(sheet, similar.text)
        if rating(sheet, other) // 2 > score:
            score = rating(sheet, other) // 2
            steps = [f"{score}, half of {other.name}"]
    if named(modifiers, "another race"):
        score //= 2
        steps.append(f"halved to {score}")
    thirds = {find_ability(sheet, name).name: rating_in(sheet, name) // 3 for name in _helpers(ability, modifiers)}
    thirds["the ADT"] = ADT_RATING // 3 if named(modifiers, "ADT") else 0
    steps += [f"+ {third} from {name}" for name, third in thirds.items() if third]
    return score + sum(thirds.values()), " ".join(steps)


def with_suit_level(sheet: Sheet | None, modifiers: Sequence[Modifier]) -> list[Modifier]:
    """The book adds 9 less the wearer's level and says that this hinders, so it moves the column to the left."""
    suit = named(modifiers, "environmental suit")
    if suit is None or suit.value:
        return list(modifiers)
    level = level_of(trained(sheet, "Environmental Suit Operation") if sheet else 0)
    return [applied(suit.name, level - 9) if each is suit else each for each in modifiers]


def check_of(scene: Scene, sheet: Sheet, name: str, task: Side | int, modifiers: Sequence[Modifier] = ()) -> Check:
    """A roll that a rule calls for by name."""
    ability = find_ability(sheet, name)
    task = difficulty(task) if isinstance(task, int) else task
    check = cross_reference(scene, side_of(sheet, ability, modifiers), task, with_suit_level(sheet, modifiers))
    check.skill = ability.name if is_skill(ability) else None
    return check


def save(scene: Scene, sheet: Sheet, name: str, why: str, report: Report, task: Side | int = AVERAGE) -> Grade:
    """A saving roll in one line. Where the book names no difficulty it is IV."""
    effects = scene.check_effects(sheet)
    return roll_in_line(scene, f"{sheet.name}, {name} save {why}", check_of(scene, sheet, name, task, effects), report)
