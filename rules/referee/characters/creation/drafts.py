"""A half-made character, and running a game's steps over it."""

import random
from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field

from rules.dice.source import Dice
from rules.plugin.contract.creation import Interview, Question
from rules.plugin.model.sheet import Sheet
from rules.referee.core.ledger import Stored
from rules.referee.core.session import Session
from rules.report import Report


class Draft(Stored):
    """A half-made character, beside the finished ones."""

    kind: ClassVar[str] = "draft"
    owner: int
    sheet: Sheet
    """Blank but for its name and game."""
    faces: list[int] = Field(default_factory=list)
    """Every die so far. Going back forgets none."""
    answers: list[tuple[str, str]] = Field(default_factory=list)
    """Each settled step's title and answer."""
    unsettled: dict[str, str] = Field(default_factory=dict)
    """Answers that are being worked on or have been gone back over, by their steps' titles."""
    logged: int = 0
    """How many of the interview's lines are in the log."""
    refused: str = ""
    """The last typed answer that could not be read, to mend and not retype."""

    def settle(self, title: str, answer: str) -> None:
        self.reopen(title, answer)
        self.answers.append((title, self.unsettled.pop(title)))

    def reopen(self, title: str, answer: str) -> None:
        """Have a step asked again, opening with this answer."""
        self.answers = [each for each in self.answers if each[0] != title]
        self.unsettled[title] = answer
        self.refused = ""


@dataclass
class Progress:
    """How far a draft's answers go."""

    key: str
    draft: Draft
    interview: Interview
    sheet: Sheet
    question: Question | None
    """None once only the review is left."""

    @property
    def at(self) -> tuple[str, int]:
        """The first arguments of a control: the draft and the step."""
        return self.key, len(self.interview.passed)

    @property
    def doubts(self) -> list[str]:
        """What the review queries."""
        passed = self.interview.passed
        return [f"{step.title}: {doubt.words}" for step, answer in passed for doubt in step.doubts(answer)]


def replay(session: Session, draft: Draft, *, auto: bool = False) -> Progress:
    """Run the game's steps as far as the answers go."""
    key = session.ledger.key(draft)
    interview = Interview(
        Dice(draft.faces),
        draft.answers,
        unsettled=draft.unsettled,
        auto=auto,
        world=session.world,
        rng=random.Random(key),
    )
    progress = Progress(key, draft, interview, draft.sheet.model_copy(deep=True), None)
    try:
        session.game(sheet=draft.sheet).creation(interview, progress.sheet)
    except Question as question:
        progress.question = question
    return progress


def record(session: Session, progress: Progress) -> None:
    """Keep the dice that are new, and log what they gave. No undo can take them back."""
    draft, interview = progress.draft, progress.interview
    session.log.undoable = False
    session.log.visibility = "none"
    if len(interview.dice.faces) > len(draft.faces):
        session.log.visibility = "gm" if draft.sheet.npc else "public"
        session.log.report = Report(f"Making {draft.sheet.name}", interview.told[draft.logged :])
        draft.faces = interview.dice.faces
        draft.logged = len(interview.told)
