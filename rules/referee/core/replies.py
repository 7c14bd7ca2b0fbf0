"""What the referee answers with: a report, and what goes round it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.report import Report

Style = Literal["primary", "secondary", "success", "danger"]
MENU_OPTIONS = 25


@dataclass(frozen=True)
class Button:
    label: str
    call: str
    """The action and its arguments. See `rules.referee.core.actions`."""
    style: Style = "secondary"
    enabled: bool = True
    """One that is not keeps its place in a pad of buttons."""
    starts_row: bool = False


@dataclass(frozen=True)
class Menu:
    prompt: str
    call: str
    options: Sequence[tuple[str, str]]
    """Each a label and a value; `MENU_OPTIONS` at most."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """A line under an option's label, by its value."""


@dataclass(frozen=True)
class Blank:
    """A box in a form."""

    label: str
    draft: str = ""
    hint: str = ""
    long: bool = False
    required: bool = True


@dataclass(frozen=True)
class Form:
    title: str
    call: str
    blanks: Sequence[Blank]


@dataclass(frozen=True)
class File:
    name: str
    data: bytes | Callable[[], bytes]
    """A function is called off the event loop, after the commit."""
    alt: str = ""
    """A PNG with this description is shown inside the embed."""


@dataclass
class Reply:
    report: Report
    private: bool = False
    controls: list[Button | Menu] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    ping: Sequence[int] = ()
    """Users to notify."""
    replace: bool = False
    """Whether it takes the place of the message whose control was used. Set `private` to match that message."""
    source: Report | None = None
    """New text for the public message whose control was used, which keeps its controls."""
    then: list["Reply"] = field(default_factory=list)
    """Further messages."""
    trackers: dict[int, bool] = field(default_factory=dict)
    """Channels whose tracker is to be refreshed afterwards, each with whether to retry what Discord has refused."""
    refused: bool = False
    """Whether it turns down what was asked."""

    def in_place(self) -> "Reply":
        self.replace = True
        return self


def refusal(reason: object) -> Reply:
    """Raise a `Refusal`, unless the answer needs a button that reads back the command's entry."""
    return Reply(Report("Not done", [str(reason)], tone="bad"), private=True, refused=True)


@dataclass(frozen=True)
class Echo:
    """Post for everyone the private message whose button was pressed."""


Answer = Reply | Form | Echo
