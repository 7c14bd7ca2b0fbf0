"""Tests of an ability against a difficulty or an opponent."""

from functools import partial

from rules.errors import Refusal
from rules.games.timelord.character.abilities import ABILITIES, COMMON, Ability, parent_of, special
from rules.games.timelord.character.sheet import SHEET
from rules.games.timelord.checks.difference import Sum, check_of, whole_number
from rules.games.timelord.checks.modifiers import MODIFIERS, implied
from rules.games.timelord.combat.armour import ability_in_armour
from rules.games.timelord.state import RoundState, Tinkering
from rules.plugin.contract.checks import Check, CheckRequest, CheckRules, Opponent
from rules.plugin.model.results import Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, with_implied
from rules.report import Report
from rules.text import code

THUMPING = "Bench-thumping"


def modified(name: str, ability: Sum, difficulty: Sum, modifiers: tuple[Modifier, ...]) -> Check:
    """A bare number adds to the ability, so that a plus always helps."""
    for modifier in modifiers:
        if modifier.kind not in ("", "difficulty"):
            raise Refusal(f"The modifier {modifier.name} is for {code('/attack')}. Leave it out here.")
    return check_of(name, ability.modify(modifiers, ""), difficulty.modify(modifiers, "difficulty"))


class Checks(CheckRules):
    modifiers = MODIFIERS
    difficulties = tuple(str(difficulty) for difficulty in range(11))

    def prepare(self, scene: Scene, request: CheckRequest) -> Check:
        sheet = request.sheet
        if sheet and request.score is None and not request.save:
            SHEET.vitals.need_able(sheet, "use an ability")
        if request.score is not None or sheet is None:
            name = row.name if (row := ABILITIES.exact(request.name)) else request.name
            return modified(name, _score(request.score), _difficulty(request, name), request.modifiers)
        name = SHEET.known(sheet).find(request.name).name
        difficulty = _difficulty(request, name)
        changed = [implied("change of plan")] if not request.save and _changes_plan(scene, sheet, name) else []
        check = modified(name, ability_in_armour(sheet, name), difficulty, with_implied(request.modifiers, changed))
        if (status := SHEET.status(sheet)).out:
            check.working.append(f"{sheet.name} is {status.condition}.")
        if name not in COMMON and not parent_of(name):
            check.working.append(f"{name} stands alone. To add a common ability, name it like “{name} (Control)”.")
        if name == THUMPING:
            check.then = partial(_thumped, sheet)
        elif (ABILITIES.exact(name) or Ability(name=name)).gadgets and special(sheet, THUMPING):
            check.then = partial(_tinkered, sheet, None if difficulty.secret or request.hidden else difficulty.total)
        return check


def _changes_plan(scene: Scene, sheet: Sheet, ability: str) -> bool:
    """Ruling: using Control, Knowledge or Move is an action. Other rolls notice or resist, and change no plan."""
    turn = scene.state(sheet, RoundState)
    planned = turn.target or turn.action == "attack" or (turn.busy and turn.action != "act")
    is_action = (parent_of(ability) or ability) in ("Control", "Knowledge", "Move")
    return bool(planned and is_action and not turn.spent)


def _score(score: int | None) -> Sum:
    if score is None or score < 0:
        raise Refusal(f"Give the total ability as a score of 0 or more, such as {code('score:4')}.")
    return Sum("Ability").add("ability", score)


def _difficulty(request: CheckRequest, name: str) -> Sum:
    if request.against and request.difficulty:
        raise Refusal("An opponent's ability is the difficulty. Give a difficulty or an opponent, not both.")
    if request.against:
        return _opposition(request.against, name)
    if request.difficulty:
        return Sum("Difficulty").add("difficulty", whole_number(request.difficulty, "a difficulty", "4"))
    if name == THUMPING and request.sheet and (failed_at := request.sheet.part(Tinkering).failed_at) is not None:
        return Sum("Difficulty").add("difficulty", failed_at)
    raise Refusal(f"Time Lord has no usual difficulty. Ask the gamemaster, and add one such as {code('difficulty:4')}.")


def _opposition(opponent: Opponent, name: str) -> Sum:
    if opponent.sheet is None:
        return Sum("Difficulty").add("opponent", opponent.score or 0)
    row = ABILITIES.exact(name)
    theirs = SHEET.known(opponent.sheet).find(opponent.stat or (row and row.opposed) or name).name
    return ability_in_armour(opponent.sheet, theirs, f"{opponent.sheet.name}'s {theirs}")


def _tinkered(sheet: Sheet, difficulty: int | None, scene: Scene, verdict: Verdict, report: Report) -> None:
    """A difficulty that the player cannot see is not kept, since the thump or an export would show it."""
    sheet.part(Tinkering).failed_at = None if verdict.passed else difficulty
    if not verdict.passed:
        how = f"the gamemaster can call for {THUMPING}" if difficulty is None else code(f"/skill name:{THUMPING}")
        report.say(sheet.secret(f"A thump may yet set it going: {how}.", ""))


def _thumped(sheet: Sheet, scene: Scene, verdict: Verdict, report: Report) -> None:
    sheet.part(Tinkering).failed_at = None
    report.lead(
        "The gadget springs to life." if verdict.passed else "The gadget stays lifeless, and there is no third try."
    )
