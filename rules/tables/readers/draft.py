"""A table as a reader found it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from rules.dice.notation import NARROW, parse
from rules.errors import Refusal
from rules.uploads.effort import TooMuch

FROM_RANGES = "from the ranges"

_DIE = r"[0-9]{0,3}[dw](?:[0-9]{1,7}|%)"
_DICE = re.compile(rf"(?<!\w){_DIE}(?:k[hl][0-9]*)?(?:[-+*x×/](?:{_DIE}|[0-9]+)| \+ {_DIE})*(?!\w)", re.IGNORECASE)
_WEIGHT = re.compile(r"([0-9]{1,7}(?:[.,][0-9]{1,6})?(?:e[+-]?0?[0-9])?) ?%?", re.IGNORECASE)


@dataclass
class Line:
    number: int
    """Its row in the file."""
    key: str
    """Its range or weight, as written."""
    cells: list[str]


@dataclass
class Draft:
    form: str
    """What it was read as."""
    lines: list[Line] = field(default_factory=list)
    title: str = ""
    dice: str = ""
    columns: list[str] = field(default_factory=lambda: ["Result"])
    weighted: bool = False
    once: bool = False
    """Whether it asks to be drawn without replacement."""
    overlapping: bool = False
    """Whether ranges may overlap, so that a roll gives every row that covers it."""
    gapped: bool = False
    """Whether ranges may leave gaps, in which the dice are rolled again."""
    first: list[str] = field(default_factory=list)
    """Its first line, where that might be either headings or a result."""
    headed: bool = False
    """Whether that line was taken for headings."""
    assumed: list[str] = field(default_factory=list)
    """A sentence on each other thing that the reader took for granted."""
    note: str = ""
    """The name of its file."""
    under: str = ""
    """The heading above its own."""
    anchors: list[str] = field(default_factory=list)
    """What links may call it: headings, and ids that start with `^`."""
    main: bool = False
    """Whether a typed name is meant for it, among several."""
    aside: bool = False
    """Whether it looks more like notes than a table."""
    fault: str = ""
    """Why it could not be read."""

    def moved_down(self, rows: int) -> "Draft":
        """For one that starts part of the way down its file."""
        for line in self.lines:
            line.number += rows
        return self

    @property
    def even(self) -> bool:
        return not self.weighted and not any(line.key for line in self.lines)

    @property
    def basis(self) -> str:
        """Where the dice came from."""
        if self.even:
            return "every row equally likely"
        return "from the weights" if self.weighted else "from the heading" if self.dice else FROM_RANGES


def attempt(read: Callable[[], list[Draft]], title: str = "") -> list[Draft]:
    """What is read or, if it is refused, a draft that says why, so that the tables around it are not lost."""
    try:
        return read()
    except TooMuch:
        raise
    except Refusal as refusal:
        return [Draft("", title=title, fault=str(refusal))]


def dice_in(heading: str) -> str:
    """The dice that a heading names, such as `Roll (2D6)`. German books write W6."""
    if not re.search("[dw][0-9%f]", heading, re.IGNORECASE):
        return ""
    with suppress(Refusal):
        if (whole := parse(heading)).dice and not whole.label:
            return "".join(heading.lower().split())
    return match[0].lower().replace("w", "d").replace(" ", "") if (match := _DICE.search(heading)) else ""


def without_dice(title: str) -> str:
    bare = re.sub(r"\([,;:] *", "(", _DICE.sub("", title))
    return bare.replace("()", "").strip(" #*_:-–")


def is_only_dice(heading: str) -> bool:
    return bool(dice_in(heading)) and not without_dice(heading.removeprefix("dice:"))


def read_weight(text: str) -> Fraction | None:
    match = _WEIGHT.fullmatch(text.translate(NARROW))
    return Fraction(match[1].replace(",", ".")) if match else None
