"""The one mechanism for things that run over time: poison, disease, fire, suffocation, drugs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from rules.arithmetic import divided_up
from rules.names import Catalog
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.plugin.parsing.numbers import Numbers
from rules.report import Report

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
MAX_STEPS = 2000
HOUSE_MADE = "house rule"
"""A key in the numbers of a condition that no book has."""
_CONDITIONS_A_STEP = 5


@dataclass(frozen=True)
class Affliction:
    """A kind of condition, which `/condition add` starts. A rule starts one by appending to `sheet.conditions`."""

    name: str
    about: str
    example: str
    """Its `numbers` option as one might type it, such as `potency 5`."""
    start: Callable[[Scene, Sheet, Any, Report], Condition | None]
    """Takes an instance of `numbers`. Returns None if it is over at once."""
    step: Callable[[Scene, Sheet, Condition, Report], bool]
    """Runs each time `every` seconds have passed, and may change that. Returns whether it goes on."""
    aliases: tuple[str, ...] = ()
    numbers: type[Numbers] = Numbers
    """What its `numbers` option may hold."""
    runs_as: str = ""
    """For a house rule that starts one of the book's, that one's name."""

    def begin(self, scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition | None:
        """Start it from typed numbers. The caller puts the condition on the sheet."""
        numbers = self.numbers.read(typed, self.name, self.example)
        return self.start(scene, sheet, numbers, report)


class Progress(BaseModel):
    """What a running condition remembers, as fields in place of `Condition.numbers`. Every field has a default."""

    @classmethod
    def of(cls, condition: Condition) -> Self:
        """A copy. A value that an edited file has spoilt reads as its default."""
        try:
            return cls.model_validate(condition.numbers)
        except ValidationError as invalid:
            spoilt = {error["loc"][0] for error in invalid.errors()}
            return cls.model_validate({name: value for name, value in condition.numbers.items() if name not in spoilt})

    def stored(self) -> dict[str, Value]:
        """For `Condition.numbers`."""
        values = self.model_dump(by_alias=True, exclude_none=True)
        return {name: int(value) if isinstance(value, bool) else value for name, value in values.items()}


def pass_time(
    scene: Scene,
    afflictions: Catalog[Affliction],
    sheet: Sheet,
    seconds: int,
    report: Report,
    between: Callable[[int], None] = lambda seconds: None,
    most_steps: int = MAX_STEPS,
) -> None:
    """Step a sheet's conditions in the order that they fall due. `between` gets each quiet stretch, to heal in.

    Time stops once the conditions have taken `most_steps` between them. A step may read every condition
    on the sheet, so on a crowded one it counts as several.
    """
    steps = 0
    while steps < most_steps:
        stretch = min([seconds, *(max(0, each.every - each.waited) for each in sheet.conditions)])
        seconds -= stretch
        if stretch:
            between(stretch)
        for condition in sheet.conditions:
            condition.waited += stretch
        due = [each for each in sheet.conditions if each.waited >= each.every]
        steps += len(due) * divided_up(len(sheet.conditions), _CONDITIONS_A_STEP) or 1
        for condition in due:
            if not any(each is condition for each in sheet.conditions):
                continue
            scene.breathe()
            condition.waited = 0
            condition.steps += 1
            affliction = afflictions.exact(condition.kind)  # None for one whose house rule is gone
            if affliction is None or not affliction.step(scene, sheet, condition, report):
                sheet.end(condition)
        if not seconds:
            return
    report.say(f"Time stops for {sheet.name} after too many steps. End a condition, then rest again.")
