"""The one mechanism for things that run over time: poison, disease, fire, suffocation, drugs."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.names import Catalog
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.report import Report

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
MAX_STEPS = 2000


@dataclass(frozen=True)
class Affliction:
    """A kind of condition, which `/condition add` starts. A rule starts one by appending to `sheet.conditions`."""

    name: str
    about: str
    example: str
    """Its `numbers` option as one might type it, such as `potency 5`."""
    start: Callable[[Scene, Sheet, dict[str, Value], Report], Condition | None]
    """Takes the numbers with their names folded. Returns None if it is over at once."""
    step: Callable[[Scene, Sheet, Condition, Report], bool]
    """Runs each time `every` seconds have passed, and may change that. Returns whether it goes on."""
    aliases: tuple[str, ...] = ()


def pass_time(
    scene: Scene,
    afflictions: Catalog[Affliction],
    sheet: Sheet,
    seconds: int,
    report: Report,
    between: Callable[[int], None] = lambda seconds: None,
) -> None:
    """Step a sheet's conditions in the order that they fall due. `between` gets each quiet stretch, to heal in."""
    for _ in range(MAX_STEPS):
        stretch = min([seconds, *(max(0, each.every - each.waited) for each in sheet.conditions)])
        seconds -= stretch
        if stretch:
            between(stretch)
        for condition in sheet.conditions:
            condition.waited += stretch
        for condition in [each for each in sheet.conditions if each.waited >= each.every]:
            if not any(each is condition for each in sheet.conditions):
                continue
            condition.waited = 0
            condition.steps += 1
            if not afflictions.find(condition.kind).step(scene, sheet, condition, report):
                sheet.end(condition)
        if not seconds:
            return
    report.say(f"Time stops for {sheet.name} after {MAX_STEPS:,} steps. End a condition, then rest again.")
