"""Figures, and whether they meet their targets."""

import traceback
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    measure: str
    figure: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        verdict = f"{self.target}: {'met' if self.met else 'MISSED'}" if self.target else ""
        return f"| {self.measure} | {self.figure} | {verdict} |"


HEADING = "| Measure | Figure | Target |\n|---|---|---|"


def failed(measure: str, error: BaseException) -> Result:
    """The row for a measure that could not be made. The whole error goes to standard error."""
    traceback.print_exception(error)
    return Result(measure, f"FAILED: {type(error).__name__}", "a figure", met=False)


def ratio(measure: str, seconds: float, yardstick: float, limit: float) -> Result:
    figure = f"{seconds / yardstick:.2f} × ({milliseconds(seconds)} against {milliseconds(yardstick)})"
    return Result(measure, figure, f"at most {limit:g} ×", seconds <= limit * yardstick)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{3 if seconds < 1e-4 else 2 if seconds < 0.01 else 0}f} ms"
