"""Runs a game's steps.

The game's function is run again from the top after each answer, with the same dice and the answers so far,
so a half-made character is little more than those two lists.
"""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.plugin.contract.creation.choices import Choice
from rules.plugin.contract.creation.steps import AS_OFFERED, Entry, Step
from rules.plugin.model.parts import Parted
from rules.plugin.model.sheet import Sheet

T = TypeVar("T")


@dataclass
class Question(Exception):
    """Creation waits on this."""

    step: Step[object]
    opening: str
    """The answer that it opens with."""
    objection: str = ""
    """Why the answer that it had no longer stands."""


class Interview:
    """Asks a player, or with `auto` takes what each step offers."""

    def __init__(
        self,
        dice: Dice,
        answers: Iterable[tuple[str, str]] = (),
        *,
        unsettled: Mapping[str, str] | None = None,
        auto: bool = False,
        world: Parted | None = None,
        rng: random.Random | None = None,
    ) -> None:
        self.dice = dice
        """For the book's rolls. Only faces are remembered, so use `die` and `roll` alone, and put last any roll
        that depends on an answer."""
        self.world = world
        """The campaign, for what its gamemaster has set."""
        self.told: list[str] = []
        self.news: list[str] = []
        """What has been told since the last step that was asked."""
        self.passed: list[tuple[Step[object], str]] = []
        """Each step so far, with its answer."""
        self._answers = dict(answers)
        self._unsettled = unsettled or {}
        self._auto = auto
        self._seed = (rng or random.Random()).random()

    @property
    def has_rolled_on(self) -> bool:
        """Whether dice that come after this point have been seen, by a player who has since gone back."""
        return len(self.dice.entered) > len(self.dice.faces)

    def rng(self, topic: str) -> random.Random:
        """Chance for a suggestion. It falls the same way each time that the steps are run."""
        return random.Random(f"{self._seed} {topic}")

    def tell(self, line: str) -> None:
        """Show a roll or its consequence. It goes in the log too."""
        self.told.append(line)
        self.news.append(line)

    def choose(self, title: str, about: str, options: Sequence[Entry | str], among: Sequence[str] = ()) -> str:
        """One of the options. The suggestion is any of `among`, or else any that is not barred."""
        entries = [Entry(each) if isinstance(each, str) else each for each in options]
        allowed = [each.name for each in entries if not each.barred]
        suggested = self.rng(title).choice([name for name in among if name in allowed] or allowed)
        return self.ask(Choice(title, about, entries, suggested))

    def ask(self, step: Step[T]) -> T:
        """The step's answer. One that an earlier change has made illegal is asked for again."""
        answer = self._answer(step) or step.suggestion()
        try:
            step.check(answer)
        except Refusal as reason:
            raise Question(step, _opening(step, answer), str(reason)) from None
        self.passed.append((step, answer))
        if not step.quiet:
            self.news = []
        return step.parse(answer)

    def _answer(self, step: Step[object]) -> str:
        if step.title in self._answers:
            return self._answers[step.title]
        if step.title not in self._unsettled and (step.quiet or self._auto):
            return AS_OFFERED
        opening = _opening(step, self._unsettled.get(step.title, AS_OFFERED))
        if self._auto:
            return step.completed(opening)
        raise Question(step, opening)


def _opening(step: Step[object], answer: str) -> str:
    """An answer to work on: this one if it can still be read, and otherwise the suggestion."""
    with suppress(Refusal):
        if answer:
            step.parse(answer)
            return answer
    return step.suggestion()


Creation = Callable[[Interview, Sheet], None]
"""Fills in a blank sheet."""
