"""Getting out of a grapple."""

from typing import Annotated

from rules.errors import Refusal
from rules.games.timelord.character.abilities import best, special, total_ability
from rules.games.timelord.checks.difference import Sum
from rules.games.timelord.checks.rules import modified
from rules.games.timelord.combat.weapons import WEAPONS
from rules.games.timelord.health.body import VITALS, is_out
from rules.games.timelord.state import RoundState, Stance
from rules.plugin.contract.checks import resolve
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code


@procedure("break-free", "Struggle out of a grapple")
def break_free(scene: Scene, character: Actor, modifier: Modifiers = ()) -> Report:
    VITALS.need_able(character)
    holds = _need_holds(scene, character)
    scene.state(character, RoundState).forfeit = "struggled"
    report = Report(f"{character.name} struggles")
    if resolve(scene, modified("Break free", _effort(character), _grip(scene, holds), modifier), report).passed:
        holds.clear()
        report.say(f"{character.name} is free, and may move or attack next turn.")
    return report


@procedure("release", "Let go of someone you have grappled; the gamemaster frees them from all", dice=False)
def release(
    scene: Scene, target: Annotated[Sheet, Option("Who is restrained")], character: Actor | None = None
) -> Report:
    holds = _need_holds(scene, target)
    if character and scene.key(character) in holds:
        del holds[scene.key(character)]
    elif scene.gm:
        holds.clear()
    else:
        raise Refusal(f"Only a captor can let {target.name} go. Otherwise try {code('/timelord break-free')}.")
    return Report(f"{target.name} is {'still held by another' if holds else 'released'}")


def holds_on(scene: Scene, sheet: Sheet) -> dict[str, int]:
    """The holds on a character, after dropping those of captors who have fallen or gone."""
    guard = sheet.part(Stance)
    guard.held_by = {key: grip for key, grip in guard.held_by.items() if standing(scene, key)}
    return guard.held_by


def is_held(scene: Scene, sheet: Sheet) -> bool:
    """Whether a hold is in force. One that was taken this turn counts from the next."""
    return any(standing(scene, key) for key in sheet.part(Stance).held_by) and not scene.state(sheet, RoundState).seized


def standing(scene: Scene, key: str) -> bool:
    sheet = scene.by_key(key) if key else None
    return sheet is not None and not is_out(sheet)


def _need_holds(scene: Scene, sheet: Sheet) -> dict[str, int]:
    if not (holds := holds_on(scene, sheet)):
        raise Refusal(f"Nobody is restraining {sheet.name}. A hold starts with {code('/attack weapon:grapple')}.")
    return holds


def _effort(sheet: Sheet) -> Sum:
    """Strength, or Control with a grappling ability where that is better."""
    skill = best(sheet, WEAPONS.rows.find("grapple").skills)
    ways = ["Strength", skill] if special(sheet, skill) and "Control" in sheet.stats else ["Strength"]
    return max((total_ability(sheet, way) for way in ways), key=lambda effort: effort.total)


def _grip(scene: Scene, holds: dict[str, int]) -> Sum:
    """The strongest captor's, and 1 for each of the others."""
    key = max(holds, key=lambda captor: holds[captor])
    grip = Sum("Difficulty").add("grip", holds[key], scene.by_key(key))
    return grip.add("other captors", len(holds) - 1) if len(holds) > 1 else grip
