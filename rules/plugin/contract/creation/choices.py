"""Steps that pick from a list."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.contract.creation.steps import NOTHING, Entry, Step


@dataclass
class Choice(Step[str]):
    """Choose one."""

    options: Sequence[Entry]
    """Buttons already sent pick by position, so add new ones at the end."""
    suggested: str
    follows: bool = False
    """Whether a player who took the suggestion gets the new one when an earlier answer changes."""

    def suggestion(self) -> str:
        return self.suggested

    def parse(self, answer: str) -> str:
        return _open_option(self.options, answer)

    def stored(self, answer: str) -> str:
        return super().stored(answer) if self.follows else self.parse(answer)


@dataclass
class Several(Step[list[str]]):
    """Choose a few, or none."""

    options: Sequence[Entry]
    suggested: Sequence[str]
    most: int

    def suggestion(self) -> str:
        return _written(self.suggested[: self.most])

    def parse(self, answer: str) -> list[str]:
        names = [] if answer == NOTHING else answer.splitlines()
        chosen = list(dict.fromkeys(_open_option(self.options, name) for name in names))
        if len(chosen) > self.most:
            raise Refusal(f"You may have {self.most} at most. Pick one that you have, to put it back.")
        return chosen

    def toggled(self, answer: str, name: str) -> str:
        """The answer with an option added, or put back if it was there."""
        chosen = self.parse(answer)
        return _written([each for each in chosen if each != name] if name in chosen else [*chosen, name])


def _written(names: Sequence[str]) -> str:
    return "\n".join(names) or NOTHING


def _open_option(options: Sequence[Entry], typed: str) -> str:
    option = Catalog("choice", options).find(typed)
    if option.barred:
        raise Refusal(f"{option.name} {option.barred}. Pick another.")
    return option.name
