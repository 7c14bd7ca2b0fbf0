"""What the rules have to say, in a form that any front end can show."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Self

from rules.text import for_gm, for_players, is_veiled

Tone = Literal["plain", "good", "bad", "even"]


@dataclass
class Report:
    """One embed: a title, lines of working, then named fields. All of it is plain text (see `rules.text`)."""

    title: str
    lines: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    footer: str = ""
    tone: Tone = "plain"
    thumbnail: str = ""
    """The address of a small picture, such as a portrait."""

    def say(self, *lines: str) -> Self:
        self.lines.extend(lines)
        return self

    def show(self, name: str, value: object) -> Self:
        """Set a field."""
        self.fields[name] = str(value)
        return self

    @property
    def has_secrets(self) -> bool:
        return any(map(is_veiled, (self.title, self.footer, *self.lines, *self.fields.values())))

    def view(self, *, gm: bool) -> "Report":
        """The report as the gamemaster reads it, or as players do."""
        return self.reworded(for_gm if gm else for_players)

    def reworded(self, change: Callable[[str], str]) -> "Report":
        """A copy with `change` applied to its text. Lines and fields that it empties are dropped."""
        return Report(
            title=change(self.title),
            lines=[new for old in self.lines if (new := change(old)) or not old],
            fields={name: new for name, old in self.fields.items() if (new := change(old))},
            footer=change(self.footer),
            tone=self.tone,
            thumbnail=self.thumbnail,
        )
