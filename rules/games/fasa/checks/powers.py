"""Empathy, Hypnotism and Telepathy: their reach, their modifiers and the fatigue that they cost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from rules.errors import Refusal
from rules.games.fasa.checks.rolls import applied
from rules.games.fasa.state import FightState
from rules.plugin.contract.checks import CheckRequest
from rules.plugin.model.scene import Scene
from rules.plugin.parsing.modifiers import Modifier, named


@dataclass(frozen=True)
class Contact:
    """One use of a mental power. Distances are in squares."""

    power: str
    level: int
    difficulty: int
    squares: int
    minutes: int

    @classmethod
    def of(cls, power: str, level: int, difficulty: int, modifiers: Sequence[Modifier]) -> "Contact":
        """With nothing said, the subject is within touch and the contact is brief."""
        squares, minutes = (named(modifiers, name) for name in ("squares", "minutes"))
        return cls(power, level, difficulty, squares.amount if squares else 0, minutes.amount if minutes else 0)

    @property
    def _minutes_a_point(self) -> int:
        return 5 if self.power == "Empathy" else 1

    def check_limits(self) -> None:
        reach = self.level * (1 if self.power == "Hypnotism" else 10)
        if not 0 <= self.squares <= reach:
            raise Refusal(f"That {self.power} reaches from 0 to {reach} squares. Move closer.")
        longest = self.level * self._minutes_a_point
        if not 0 <= self.minutes <= longest:
            raise Refusal(f"That {self.power} lasts from 0 to {longest} minutes. Keep it shorter.")

    @property
    def modifiers(self) -> list[Modifier]:
        empathy = self.power == "Empathy"
        moves = {
            "range": -(self.squares // self.level) if empathy else -self.squares,
            "long contact": 3 * (self.minutes // 5) if empathy else 0,
        }
        return [Modifier(name, value, "column") for name, value in moves.items() if value]

    @property
    def costs(self) -> dict[str, int]:
        """Temporary damage, by its cause."""
        block = self.difficulty if self.power == "Hypnotism" else self.level
        return {
            "range": ceil(self.squares / block),
            "time": ceil(self.minutes / self._minutes_a_point),
            "difficulty": 2 * self.difficulty,
        }


TIRING = ("Empathy", "Hypnotism", "Telepathy")
_REMEMBERED = (*TIRING, "Blending")


def earlier_attempts(scene: Scene, power: str, request: CheckRequest) -> list[Modifier]:
    """Ruling: those that count were made in this encounter, with the same power on the same subject."""
    attempts, key = _attempts(scene, power, request)
    counts = zip(("earlier successes", "earlier failures"), attempts.get(key, (0, 0)), strict=True)
    return [replace(applied(name), value=applied(name).value * count, amount=count) for name, count in counts if count]


def note_attempt(scene: Scene, power: str, request: CheckRequest, *, passed: bool) -> None:
    attempts, key = _attempts(scene, power, request)
    successes, failures = attempts.get(key, (0, 0))
    attempts[key] = successes + passed, failures + (not passed)


def _attempts(scene: Scene, power: str, request: CheckRequest) -> tuple[dict[str, tuple[int, int]], str]:
    """Where they are kept, and under what key. Nothing is kept unless both are in the encounter."""
    user = request.sheet and scene.fighter(request.sheet)
    subject = request.against and request.against.sheet and scene.fighter(request.against.sheet)
    if power not in _REMEMBERED or not user or not subject:
        return {}, ""
    return user.part(FightState).attempts, f"{power} {subject.id}"
