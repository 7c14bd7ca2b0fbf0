"""What the rules have to say, in a form that any front end can show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeVar

from rules.text import bold, for_gm, for_players, is_veiled, veil_if

T = TypeVar("T")

Tone = Literal["plain", "good", "bad", "even"]


@dataclass
class Report:
    """One embed: a title, a headline, lines of working, then named fields. All is plain text (see `rules.text`)."""

    title: str
    lines: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    footer: str = ""
    tone: Tone = "plain"
    thumbnail: str = ""
    """The address of a small picture, such as a portrait."""
    headline: str = ""
    """What happened, in plain words."""
    method: str = ""
    """For a check or an attack, its game and way of rolling, such as `aftermath/save`. *Details* explains that."""
    rolled_at: int = 0
    """How many of the lines came before the main roll."""
    values: dict[str, object] = field(default_factory=dict, repr=False, compare=False)
    """The typed value behind a field, which rewording the field leaves alone. It is neither stored nor veiled."""

    def lead(self, *sentences: str) -> Self:
        """Add to the headline."""
        self.headline = " ".join(filter(None, (self.headline, *sentences)))
        return self

    def say(self, *lines: str) -> Self:
        self.lines.extend(lines)
        return self

    def show(self, name: str, value: object) -> Self:
        """Set a field."""
        self.fields[name] = str(value)
        if not isinstance(value, str):
            self.values[name] = value
        return self

    def value(self, name: str, kind: type[T]) -> T | None:
        """What a field was written from, if it is of this type."""
        value = self.values.get(name)
        return value if isinstance(value, kind) else None

    @contextmanager
    def veiling(self, secret: object) -> Iterator[None]:
        """If `secret`, the lines that are said inside are the gamemaster's alone."""
        start = len(self.lines)
        yield
        self.lines[start:] = [veil_if(secret, line, "") for line in self.lines[start:]]

    @property
    def texts(self) -> tuple[str, ...]:
        """All its text but the names of its fields, in reading order."""
        return (self.title, self.headline, *self.lines, *self.fields.values(), self.footer)

    @property
    def body(self) -> list[str]:
        """The headline in bold, then the lines."""
        return [bold(self.headline), *self.lines] if self.headline else self.lines

    @property
    def has_secrets(self) -> bool:
        return any(map(is_veiled, self.texts))

    def view(self, *, gm: bool) -> "Report":
        """The report as the gamemaster reads it, or as players do."""
        return self.reworded(for_gm if gm else for_players)

    def reworded(self, change: Callable[[str], str]) -> "Report":
        """A copy with `change` applied to its text. Lines and fields that it empties are dropped."""
        return replace(
            self,
            title=change(self.title),
            headline=change(self.headline),
            lines=[new for old in self.lines if (new := change(old)) or not old],
            fields={name: new for name, old in self.fields.items() if (new := change(old))},
            footer=change(self.footer),
        )
