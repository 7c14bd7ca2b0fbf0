"""Guided creation. A game writes its steps as one plain function that asks questions.

The function is run again from the top after each answer, with the same dice and the answers so far,
so a half-made character is no more than those two lists.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.plugin.model.parts import Parted
from rules.plugin.model.sheet import Sheet
from rules.text import quote

T = TypeVar("T")


@dataclass
class Question(Exception):
    """Creation waits on this."""

    title: str
    about: str
    options: Sequence[str] = ()
    """What to choose from. With none, the answer is typed."""
    draft: str = ""
    """What the form holds when it opens."""


class Interview:
    """Asks a player, or with `auto` answers for them."""

    def __init__(
        self,
        dice: Dice,
        answers: Sequence[tuple[str, str]] = (),
        *,
        auto: bool = False,
        world: Parted | None = None,
        rng: random.Random | None = None,
    ) -> None:
        self.dice = dice
        """For the book's rolls. Use `die` and `roll` alone, since only faces are remembered."""
        self.world = world
        """The campaign, for what its gamemaster has set."""
        self.rng = rng or random.Random()
        """For `auto` answers alone."""
        self.told: list[str] = []
        self.answers: list[tuple[str, str]] = []
        self._given = list(answers)
        self._auto = auto

    def tell(self, line: str) -> None:
        """Show a roll or its consequence. It goes in the log too."""
        self.told.append(line)

    def choose(self, title: str, about: str, options: Sequence[str], auto: Callable[[], str] | None = None) -> str:
        """One of the options, from buttons or menus (100 at most). Without `auto`, any of them is sensible."""

        def read(answer: str) -> str:
            if answer not in options:
                raise Refusal(f"{quote(answer)} is not one of the choices. Pick one from the list.")
            return answer

        return self._ask(Question(title, about, options), read, auto or (lambda: self.rng.choice(options)))

    def form(self, title: str, about: str, read: Callable[[str], T], auto: Callable[[], str], draft: str = "") -> T:
        """A typed answer. `read` refuses one that breaks a budget; `auto` gives a legal, sensible one."""
        return self._ask(Question(title, about, draft=draft), read, auto)

    def _ask(self, question: Question, read: Callable[[str], T], auto: Callable[[], str]) -> T:
        if self._given and self._given[0][0] == question.title:
            answer = self._given.pop(0)[1]
        elif self._auto:
            answer = auto()
        else:
            raise question
        value = read(answer)
        self.answers.append((question.title, answer))
        return value


Creation = Callable[[Interview, Sheet], None]
"""Fills in a blank sheet."""
