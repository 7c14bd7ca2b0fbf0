"""The difficulty of a roll: given outright, or set by an opponent's level."""

from dataclasses import replace

from rules.errors import Refusal
from rules.games.fasa.character.skills import Ability, find_ability, trained
from rules.games.fasa.checks.levels import IMPOSSIBLE, MASTERY, numeral, read_level
from rules.games.fasa.checks.ratings import HELPED_BY_ITN, side_of
from rules.games.fasa.checks.rolls import Side, difficulty, scored
from rules.plugin.contract.checks import CheckRequest, Opponent
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named
from rules.text import code

LEAST_TO_INFLUENCE = 5
TEACHING = 11


def task_of(ability: Ability, request: CheckRequest) -> Side:
    """The task's side of the matrix."""
    opponent = request.against
    if opponent and ability.unopposed and not (opponent.stat or opponent.score):
        opponent = None
    if opponent and request.difficulty:
        raise Refusal(
            f"An opponent's level is the difficulty. Give {code('against')} or {code('difficulty')}, not both."
        )
    if opponent:
        task = _opposed(ability, request, opponent)
    elif lone := named(request.modifiers, "learning") or named(request.modifiers, "reading motives"):
        raise Refusal(f"The modifier {lone.name} needs someone in {code('against')}.")
    else:
        task = replace(difficulty(read_level(request.difficulty)), secret=request.hidden)
    if request.against and not opponent:
        task = replace(task, label="the task, not the listener: difficulty")
    if named(request.modifiers, "influencing") or (opponent and ability.name == "CHA"):
        return _shifted(_counting(task, "influencing"), max(task.level, LEAST_TO_INFLUENCE))
    return task


def valuation(sheet: Sheet | None, ability: Ability) -> list[Modifier]:
    """Two hagglers each average in Valuation, if they have it."""
    if sheet and ability.name == "Haggling" and trained(sheet, "Valuation"):
        return [Modifier("averaged with", 0, "note", text="Valuation")]
    return []


def _opposed(ability: Ability, request: CheckRequest, opponent: Opponent) -> Side:
    task = _resistance(ability, request, opponent)
    if ability.name == "Empathy":
        return _shifted(task, IMPOSSIBLE - task.level)
    if named(request.modifiers, "learning"):
        return _shifted(_counting(task, "learning"), min(MASTERY + 1, TEACHING - task.level))
    return task


def _resistance(ability: Ability, request: CheckRequest, opponent: Opponent) -> Side:
    sheet = opponent.sheet
    if sheet is None:
        return scored("a score of", opponent.score or 0)
    unnamed = not opponent.stat and opponent.score is None
    counted_notes = [] if opponent.stat else ["projecting"]
    if named(request.modifiers, "reading motives") or (unnamed and ability.name == "ITN"):
        side = side_of(sheet, find_ability(sheet, "MNT"), [HELPED_BY_ITN])
        counted_notes = ["reading motives"]
    else:
        theirs = find_ability(sheet, opponent.stat) if opponent.stat else _resisted_with(sheet, ability, request)
        debate = [each for each in request.modifiers if each.name == "debate"]
        side = side_of(sheet, theirs, [*debate, *valuation(sheet, theirs)], opponent.score)
        if "debate" in side.counted_notes:
            counted_notes.append("debate")
    return replace(side, label=f"{sheet.name}'s {side.label}", counted_notes=tuple(counted_notes))


def _resisted_with(sheet: Sheet, ability: Ability, request: CheckRequest) -> Ability:
    """Where the book names nothing, it is the same skill, or that skill's attribute for one who lacks it."""
    if named(request.modifiers, "projecting"):
        return find_ability(sheet, "MNT")
    if named(request.modifiers, "debate"):
        return ability
    *preferred, last = ability.opposed or (ability.name, ability.attribute or ability.name)
    name = next((each for each in preferred if trained(sheet, each)), last)
    return ability if name == ability.name else find_ability(sheet, name)


def _counting(task: Side, modifier: str) -> Side:
    return replace(task, counted_notes=(*task.counted_notes, modifier))


def _shifted(task: Side, level: int) -> Side:
    if not task.detail or level == task.level:
        return replace(task, level=level)
    return replace(task, level=level, detail=f"{task.detail} ({numeral(task.level)}), which sets the difficulty")
