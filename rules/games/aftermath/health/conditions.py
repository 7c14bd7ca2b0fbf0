"""What running conditions remember, and the kinds of value that start one."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer, PrivateAttr

from rules.errors import Refusal
from rules.games.aftermath.character.lists import ATTRIBUTES
from rules.games.aftermath.checks.arithmetic import TURN
from rules.plugin.contract.conditions import HOUR, Progress
from rules.plugin.model.sheet import Condition, Value
from rules.plugin.parsing.durations import read_duration
from rules.text import quote


@dataclass(frozen=True)
class Span:
    """A length of time in the unit that it was given in."""

    count: float
    unit: int

    @property
    def seconds(self) -> int:
        return round(self.count * self.unit)


def _read_span(text: Value, unit: int) -> Span:
    match = re.fullmatch(r"(1/2|[0-9]{1,4}(?:\.[0-9])?) ?(?:combat )?([a-z]*)\.?", str(text).lower().strip())
    if not match:
        raise Refusal(f"{quote(str(text))} is not a length of time. Give one such as 1/2 turn or 4 hours.")
    count = 0.5 if match[1] == "1/2" else float(match[1])
    return Span(count, read_duration(f"1 {match[2]}", TURN) if match[2] else unit)


def _read_attributes(text: Value) -> list[str]:
    return [ATTRIBUTES.find(word).name for word in re.findall(r"\w+", str(text)) if word != "and"]


def _split(joined: Any) -> Any:
    return joined if isinstance(joined, tuple) else [word for word in str(joined).split("+") if word]


NO_TIME = Span(0, TURN)
InHours = Annotated[Span, BeforeValidator(partial(_read_span, unit=HOUR))]
InTurns = Annotated[Span, BeforeValidator(partial(_read_span, unit=TURN))]
Attributes = Annotated[tuple[str, ...], BeforeValidator(_read_attributes)]
Rating = Annotated[int, Field(ge=1, le=20, description="a whole number from 1 to 20")]
AnyLocation = Annotated[int, Field(ge=0, le=30, description="a whole number from 1 to 30")]
Text = Annotated[str, BeforeValidator(str)]
Names = Annotated[tuple[str, ...], BeforeValidator(_split), PlainSerializer("+".join)]


class Effect(Progress):
    """What any condition may do to its holder. Setting a field writes it to the condition."""

    model_config = ConfigDict(alias_generator=lambda name: name.replace("_", " "))
    _condition: Condition = PrivateAttr()

    targets: Names = ()
    cut: int = 0
    """Per cent off each target."""
    drain: int = 0
    """Points off each target."""
    bcs: int = 0
    halved: bool = False
    """Half BCS and defence."""
    gloom: int = 0
    """Steps of light lost."""
    stunned: bool = False
    out: str = ""
    """`helpless`, `unconscious` or `comatose`, for someone who cannot act."""
    phase: int = 0
    """On which it began."""
    location: int = 0

    @classmethod
    def of(cls, condition: Condition) -> Self:
        effect = super().of(condition)
        effect._condition = condition
        return effect

    @property
    def condition(self) -> Condition:
        return self._condition

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if (key := name.replace("_", " ")) in (stored := self.stored()):
            self._condition.numbers[key] = stored[key]
        elif value is None:
            self._condition.numbers.pop(key, None)

    def lasting(self, kind: str, every: int, note: str = "") -> Condition:
        """A new condition with these numbers."""
        numbers = {key: value for key, value in self.stored().items() if value}
        self._condition = Condition(kind=kind, every=max(1, every), note=note, numbers=numbers)
        return self._condition


class Illness(Effect):
    """A disease, a poison or smoke."""

    name: Text = ""
    vector: str = ""
    format: str = ""
    type: str = ""
    symptoms: Names = ()
    notes: Text = ""
    virulence: int = 0
    dose: int = 0
    strength: int = 0
    cycle: int = 0
    duration: int = 0
    elapsed: int = 0
    advance: int = 0
    today: int = 0
    """The part of the advance that came in the present day."""
    hangover: int = 0
    """Stages left after a poison's crisis."""
    hours: int = 0
    choked: int = 0
    tried: bool = False
    wrong_aid: bool = False
    drug: int = 0
    nursed: int | None = None
    """A bonus to the next save, like `drug`. None until someone has tried."""

    @property
    def showing(self) -> tuple[str, ...]:
        """The symptoms, once it has broken out."""
        return self.symptoms if self.advance else ()

    def use_up_aid(self) -> int:
        bonus = self.drug + (self.nursed or 0)
        self.drug = 0
        self.nursed = None
        return bonus


def reading(condition: Condition) -> Illness:
    """Its numbers, to read and never to change. Remembered, since every roll reads every condition."""
    return _reading(tuple(condition.numbers.items()))


@lru_cache(maxsize=1024)
def _reading(numbers: tuple[tuple[str, Value], ...]) -> Illness:
    return Illness.of(Condition(kind="", every=1, numbers=dict(numbers)))


class Wound(Effect):
    """A broken bone, a dirty or infected wound, or gangrene."""

    set: bool = False
    infected: bool = False
    virulence: int = 0
    rot: int = 0
    tried: int = 0
    """Whether Pathology has been tried, or for gangrene the virulence at which it last was."""
