"""What every kind of step has. An answer is text, so that it can be stored and typed."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)

AS_OFFERED = ""
"""The answer that takes a step's suggestion, whatever the earlier answers make that."""
NOTHING = "none"


@dataclass(frozen=True)
class Entry:
    """Something to pick from a menu."""

    name: str
    about: str = ""
    """What picking it does."""
    group: str = ""
    _: KW_ONLY
    aliases: tuple[str, ...] = ()
    barred: str = ""
    """Why this character cannot have it."""


@dataclass(frozen=True)
class Doubt:
    """Something legal that the player may not have meant."""

    words: str
    remedy: str = ""
    """The label of the button that puts it right."""
    mended: str = ""
    """The answer once it is put right."""


@dataclass
class Step(ABC, Generic[T]):
    title: str
    """Stored with its answer, so it must never change."""
    about: str
    _: KW_ONLY
    quiet: bool = False
    """Whether it is taken as offered without being asked. The review still offers to change it."""

    @abstractmethod
    def suggestion(self) -> str:
        """A good, legal answer."""

    @abstractmethod
    def parse(self, answer: str) -> T:
        """What an answer says, though it may not be legal yet."""

    def check(self, answer: str) -> None:
        """Refuse an answer that the rules do not allow."""
        self.parse(answer)

    def doubts(self, answer: str) -> list[Doubt]:
        return []

    def completed(self, answer: str) -> str:
        """A half-done answer, finished on the player's behalf."""
        return answer

    def stored(self, answer: str) -> str:
        """What to keep of an answer that has been accepted."""
        return AS_OFFERED if answer == self.suggestion() else answer
