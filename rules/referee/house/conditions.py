"""House conditions: one of the book's with numbers filled in, or a new one that harms and hinders over time."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from pydantic import Field

from rules.dice.notation import parse
from rules.dice.rolling import throw
from rules.errors import Refusal
from rules.names import fold
from rules.plugin.contract.conditions import HOUSE_MADE, Affliction, Progress
from rules.plugin.contract.game import Game
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet, Value
from rules.plugin.parsing.durations import YEAR, duration, read_duration
from rules.plugin.parsing.modifiers import MAX_AMOUNT, Modifier
from rules.plugin.parsing.numbers import Numbers
from rules.plugin.parsing.pairs import write_pairs
from rules.referee.house.records import Rule
from rules.report import Report
from rules.text import listing, signed


class ConditionNumbers(Numbers):
    synonyms: ClassVar[Mapping[str, str]] = {"for": "lasts", "duration": "lasts"}

    like: str = ""
    damage: Value = ""
    harm: str = Field(default="", description="a kind of damage")
    every: Value = "1 round"
    lasts: Value = ""
    modifier: int = Field(default=0, ge=-MAX_AMOUNT, le=MAX_AMOUNT, description="a whole number, such as -2")


class Course(Progress):
    """All that a running house condition needs."""

    damage: str = ""
    harm: str = ""
    period: int = Field(default=YEAR, ge=1)
    """Seconds between doses of damage."""
    left: int | None = Field(default=None, ge=0)
    """Seconds until it ends. None runs until it is removed."""
    modifier: int = 0

    @property
    def stretch(self) -> int:
        return min(self.period, self.left or self.period)

    def __str__(self) -> str:
        facts = {
            f"{self.damage} {self.harm} damage every {duration(self.period)}": self.damage,
            f"{signed(self.modifier)} to rolls": self.modifier,
            f"for {duration(self.left or 0)}": self.left,
        }
        return ", ".join(fact for fact, holds in facts.items() if holds)


@dataclass(frozen=True)
class HouseAffliction(Affliction):
    usual: Mapping[str, Value] = field(default_factory=dict)
    """The rule's numbers. Those typed when it is started are laid over them."""

    def begin(self, scene: Scene, sheet: Sheet, typed: dict[str, Value], report: Report) -> Condition | None:
        return super().begin(scene, sheet, {**self.usual, **self.numbers.by_field(typed)}, report)


def condition_row(game: Game, rule: Rule) -> HouseAffliction:
    own = rule.without("like")
    listed = next((each for each in game.afflictions if fold(each.name) == fold(rule.name)), None)
    if "like" in rule.numbers:
        return _preset(game.afflictions.find(str(rule.numbers["like"]), "Leave out like for a new one."), rule)
    if listed and listed.numbers.by_field(own).keys() <= listed.numbers.model_fields.keys():
        return _preset(listed, rule)
    course = _course(game, ConditionNumbers.read(own, rule.name, "damage 1, every 1 hour, lasts 1 day"))
    return HouseAffliction(
        rule.name,
        str(course) or "it lasts until it is removed",
        write_pairs(own),
        partial(_start, game, rule.name),
        partial(_step, game, listed),
        numbers=ConditionNumbers,
        usual=own,
    )


def hindrances(sheet: Sheet) -> tuple[Modifier, ...]:
    """What the house conditions on a sheet do to its rolls."""
    running = ((each.kind, Course.of(each).modifier) for each in sheet.conditions if HOUSE_MADE in each.numbers)
    return tuple(Modifier(name, value) for name, value in running if value)


def _preset(book: Affliction, rule: Rule) -> HouseAffliction:
    usual = book.numbers.by_field(rule.without("like"))
    book.numbers.read(usual, rule.name, book.example)
    return HouseAffliction(
        rule.name,
        f"as the book's {book.name}" + (f", with {write_pairs(usual)}" if usual else ""),
        write_pairs(usual),
        book.start,
        book.step,
        book.aliases if book.name == rule.name else (),
        book.numbers,
        book.name,
        usual,
    )


def _course(game: Game, numbers: ConditionNumbers) -> Course:
    kinds = game.combat.damage_kinds
    harm = kinds.find(numbers.harm, f"Give {listing((kind.name for kind in kinds), 'or')}.") if numbers.harm else None
    course = Course(modifier=numbers.modifier, left=_seconds(game, numbers.lasts) if numbers.lasts != "" else None)
    if damage := str(numbers.damage):
        if parse(damage).repeats > 1:
            raise Refusal("Give one roll for the damage, with no repeats.")
        course.damage = damage
        course.harm = (harm or next(iter(kinds))).name
        course.period = _seconds(game, numbers.every)
    return course


def _seconds(game: Game, time: Value) -> int:
    """`hour` is one hour."""
    return read_duration(f"1 {time}" if str(time).isalpha() else str(time), game.turns.round_seconds)


def _start(game: Game, name: str, scene: Scene, sheet: Sheet, numbers: ConditionNumbers, report: Report) -> Condition:
    course = _course(game, numbers)
    report.say(f"{sheet.name} has {name}" + (f": {course}." if str(course) else "."))
    note = str(course.model_copy(update={"left": None}))
    return Condition(kind=name, every=course.stretch, note=note, numbers=course.stored() | {HOUSE_MADE: 1})


def _step(
    game: Game, book: Affliction | None, scene: Scene, sheet: Sheet, condition: Condition, report: Report
) -> bool:
    """`book` has the same name, and runs those that the book's own rules start."""
    if book and HOUSE_MADE not in condition.numbers:
        return book.step(scene, sheet, condition, report)
    course = Course.of(condition)
    if game.sheet.vitals.is_dead(sheet):
        return False
    if course.damage and condition.every >= course.period:
        _harm(game, scene, sheet, condition.kind, course, report)
    if course.left is not None:
        course.left = max(0, course.left - condition.every)
    if course.left == 0:
        report.say(f"{condition.kind} ends for {sheet.name}.")
        return False
    condition.every = course.stretch
    condition.numbers |= course.stored()
    return True


def _harm(game: Game, scene: Scene, sheet: Sheet, name: str, course: Course, report: Report) -> None:
    """Where the game refuses the damage, as for a unit that has no wounds, time must still pass."""
    try:
        amount = min(MAX_AMOUNT, throw(parse(course.damage), scene.dice).total)
        kind = game.combat.damage_kinds.find(course.harm).name
        if amount > 0:
            report.say(f"{name}: {sheet.name} takes {amount} ({kind}).")
            game.combat.damage(scene, sheet, amount, kind, report)
    except Refusal as reason:
        report.say(f"{name}: {reason}")
