"""Where faces come from: the table's own dice first, then chance."""

import random
import re
import secrets
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rules.errors import Refusal
from rules.text import plural, quote

T = TypeVar("T")

_LIVE = secrets.SystemRandom()
_FACE = re.compile("[0-9]{1,10}")


class Dice:
    """A source of faces. `Dice([3, 4])` gives 3, then 4, then rolls for itself."""

    def __init__(self, entered: Iterable[int] = (), rng: random.Random = _LIVE) -> None:
        self._waiting = deque(entered)
        self._rng = rng
        self.entered = tuple(self._waiting)
        self.faces: list[int] = []
        """Every face given so far, in order."""
        self.used = False
        """Whether chance has decided anything, by a die or by lot."""

    @classmethod
    def from_text(cls, rolled: str | None) -> "Dice":
        """The dice behind a `rolled:` option, such as `3,4`."""
        words = [word for word in re.split(r"[\s,;]+", rolled or "") if word]
        for word in words:
            if not _FACE.fullmatch(word):
                raise Refusal(f"{quote(word)} is not the face of a die. Give one number per die, such as 3,4.")
        return cls(_face(word) for word in words)

    def die(self, sides: int) -> int:
        if self._waiting:
            face = self._waiting.popleft()
            if face == 0 and sides == 10:  # a d10 prints its ten as 0
                face = 10
            if not 1 <= face <= sides:
                raise Refusal(
                    f"A d{sides} cannot show {face} (entered die {len(self.faces) + 1}). "
                    "Give one face per die, in the order that they are rolled."
                )
        else:
            face = self._rng.randrange(sides) + 1
        self.used = True
        self.faces.append(face)
        return face

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self.die(sides) for _ in range(count))

    def pick(self, options: Sequence[T]) -> T:
        """A choice by lot, which no entered die decides."""
        self.used = True
        return self._rng.choice(options)

    def finish(self) -> None:
        """Refuse entered faces that nothing called for."""
        if self._waiting:
            spare = ", ".join(map(str, list(self._waiting)[:10]))
            raise Refusal(
                f"That takes {plural(len(self.faces), 'die', 'dice')} and you entered {len(self.entered)}. "
                f"Leave out what is left over: {spare}."
            )


def _face(word: str) -> int:
    """Percentile dice print a hundred as 00, and a thousand as 000."""
    return 10 ** len(word) if len(word) > 1 and not word.strip("0") else int(word)
