"""Reads the numbers that start a condition."""

import re
from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.aftermath.character.lists import ATTRIBUTES
from rules.games.aftermath.checks.arithmetic import TURN
from rules.names import fold
from rules.plugin.model.sheet import Value
from rules.plugin.parsing.durations import read_duration
from rules.plugin.parsing.pairs import take_only
from rules.text import listing, quote


@dataclass(frozen=True)
class Span:
    """A length of time in the unit that it was given in."""

    count: float
    unit: int

    @property
    def seconds(self) -> int:
        return round(self.count * self.unit)


def read_span(text: Value, unit: int) -> Span:
    match = re.fullmatch(r"(1/2|[0-9]{1,4}(?:\.[0-9])?) ?(?:combat )?([a-z]*)\.?", str(text).lower().strip())
    if not match:
        raise Refusal(f"{quote(str(text))} is not a length of time. Give one such as 1/2 turn or 4 hours.")
    return Span(
        0.5 if match[1] == "1/2" else float(match[1]), read_duration(f"1 {match[2]}", TURN) if match[2] else unit
    )


class Given:
    """Numbers by name, of which only some are known."""

    def __init__(self, typed: dict[str, Value], *known: str) -> None:
        self._values: dict[str, Value] = {}
        for name, value in typed.items():
            key, _, rest = name.partition(" ")  # `name Red Death` arrives split at its last space
            take_only([key], known)
            self._values[key] = f"{rest} {value}" if rest else value

    def number(self, name: str, default: int | None = None, low: int = 1, high: int = 20) -> int:
        value = self._values.get(name, default)
        if not isinstance(value, int) or not (low <= value <= high or value == default):
            raise Refusal(f"Give {name} as a whole number from {low} to {high} in numbers, such as “{name} {low + 1}”.")
        return value

    def word(self, name: str, *choices: str) -> str:
        """The first choice is the default."""
        typed = fold(str(self._values.get(name, choices[0])))
        if choice := next((each for each in choices if each.startswith(typed)), None):
            return choice
        raise Refusal(f"The {name} cannot be {quote(typed)}. Choose {listing(choices, 'or')}.")

    def text(self, name: str) -> str:
        return str(self._values.get(name, ""))

    def attributes(self, name: str) -> list[str]:
        return [ATTRIBUTES.find(word).name for word in re.findall(r"\w+", self.text(name)) if word != "and"]

    def span(self, name: str, default: int, unit: int) -> Span:
        return read_span(self._values.get(name, default), unit)
