"""What the procedures share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.state import Body, Stance
from rules.names import Catalog
from rules.plugin.contract.procedures import Option
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report

F = TypeVar("F", bound=Callable[..., object])
Quantity = Annotated[int, Option("The number that the choice of how asks for in its brackets", high=50)]


@dataclass(frozen=True)
class Method(Generic[F]):
    """One choice of a procedure's `how`. Its name ends with what `amount` counts, in brackets."""

    name: str
    run: F

    @property
    def title(self) -> str:
        return self.name.partition(" (")[0]

    @property
    def aliases(self) -> tuple[str]:
        return (self.title,)


def ways(runs: dict[str, F]) -> Catalog[Method[F]]:
    return Catalog("way", [Method(name, run) for name, run in runs.items()])


def begin(scene: Scene, sheet: Sheet, title: str, modifiers: tuple[Modifier, ...] | None = None) -> Rolls:
    SHEET.vitals.need_able(sheet, "do that")
    report = Report(f"{sheet.name}: {title}", [", ".join(map(str, modifiers))] if modifiers else [])
    return Rolls(scene, report, sheet, scene.effects(sheet) if modifiers is None else modifiers)


def with_status(rolls: Rolls, sheet: Sheet, *, whose: bool = False) -> Report:
    """The report, with the character's condition unless it is nothing to speak of."""
    body = sheet.part(Body)
    stance = sheet.part(Stance)
    if body.total or body.critical or body.state or sheet.conditions or stance.held_by or stance.posture != "standing":
        rolls.report.show(sheet.name if whose else "Status", SHEET.status_text(sheet))
    return rolls.report
