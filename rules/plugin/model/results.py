"""What a check comes to. Rules read these fields; the text for a reply is made from them last."""

from dataclasses import dataclass
from typing import Literal

from rules.text import veil_if

_OUTCOMES = {True: "success", False: "failure", None: "stand-off"}
_WAYS = {"at most": " or less", "above": " to beat", "opposed": " to beat", "settled": ""}


@dataclass(frozen=True)
class Grade:
    """How well a check went. Odds are grouped by it."""

    passed: bool | None
    """None is a stand-off."""
    degree: Literal["", "marginal", "average", "critical"] = ""
    letters: str = ""
    """The book's code for the result, such as `MK`."""
    remark: str = ""
    """For the reader alone."""
    meaning: str = ""
    """The letters in words, for the reader alone."""

    @property
    def critical(self) -> bool:
        return self.degree == "critical"

    @property
    def outcome(self) -> str:
        """Such as `marginal success`."""
        return f"{self.degree} {_OUTCOMES[self.passed]}".lstrip()

    def __str__(self) -> str:
        """The `Result` field."""
        graded = _with_aside(self.outcome, self.letters, self.remark)
        return f"{graded}: {self.meaning}" if self.meaning else graded


SUCCESS = Grade(True)
FAILURE = Grade(False)
STAND_OFF = Grade(None)
CRITICAL_SUCCESS = Grade(True, "critical")
CRITICAL_FAILURE = Grade(False, "critical")


@dataclass(frozen=True)
class Roll:
    """What was rolled, or in a game with no dice the score that was brought."""

    total: int | None
    """None where no roll was needed."""
    faces: tuple[int, ...] = ()
    """The dice behind the total, if there were several."""
    remark: str = ""
    """For the reader alone."""
    secret: bool = False
    """Whether the total is an NPC's own figure, and not dice."""

    def __str__(self) -> str:
        """The `Roll` field."""
        total = "none needed" if self.total is None else str(self.total)
        return veil_if(self.secret, _with_aside(total, *map(str, self.faces), self.remark))


NO_ROLL = Roll(None)


@dataclass(frozen=True)
class Target:
    """The number that a roll is set against."""

    value: int | None
    """None where success is automatic."""
    way: Literal["at most", "above", "opposed", "settled"] = "at most"
    """Which rolls succeed. Against an `opposed` score the higher wins, and a tie is a stand-off.

    One that is `settled` takes no roll.
    """
    remark: str = ""
    """For the reader alone."""

    def __str__(self) -> str:
        """The `Target` field."""
        if self.value is None:
            return _with_aside("automatic", self.remark)
        least = f"{self.value + 1} or more" if self.way != "at most" and not self.remark else ""
        return _with_aside(f"{self.value}{_WAYS[self.way]}", self.remark, least)


@dataclass(frozen=True)
class Verdict:
    """One check, rolled and graded."""

    grade: Grade
    roll: Roll
    margin: int = 0
    """By how much it passed, or if negative failed."""

    @property
    def passed(self) -> bool | None:
        return self.grade.passed


@dataclass(frozen=True)
class Damage:
    """What a blow did to one victim."""

    points: int
    words: str = ""
    """How the game puts it, such as `3 Wounds`, if that is more than the number."""
    remark: str = ""
    """For the reader alone."""

    @property
    def amount(self) -> str:
        return self.words or str(self.points)

    def __str__(self) -> str:
        """The `Damage` field."""
        return _with_aside(self.amount, self.remark)


def _with_aside(text: str, *asides: str) -> str:
    aside = ", ".join(filter(None, asides))
    return f"{text} ({aside})" if aside else text
