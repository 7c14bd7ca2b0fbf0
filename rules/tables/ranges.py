"""The numbers that pick a row, as books print them: `1-3`, `01–05`, `96-00`, `1 to 3`, `12+`, `2 or less`."""

import re
from dataclasses import dataclass

from rules.dice.notation import NARROW

OPEN = 10**15
"""Stands for the missing end of `12+` or `2 or less`."""

_PLAIN = str.maketrans("−–—‐‑‒―~", "--------") | NARROW | {ord("～"): ord("-")}
_N = r"[+-]?[0-9]{1,7}"
_RANGE = re.compile(
    rf"""
      (?P<low>{_N}) \s* (?:-{{1,2}}?|to|through|\.\.\.?|…) \s* (?P<high>{_N})
    | (?P<most>{_N}) \s* (?:or|and|&) \s* (?:less|lower|under|below|fewer)
    | (?:<=|≤|up\ to) \s* (?P<upto>{_N})
    | (?P<least>{_N}) (?:\+|\s+\+(?!\S)|\s* (?:or|and|&) \s* (?:more|higher|over|above|greater|up))
    | (?:>=|≥) \s* (?P<from>{_N})
    | < \s* (?P<under>{_N})
    | > \s* (?P<over>{_N})
    | (?P<only>{_N})
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, order=True, slots=True)
class Span:
    low: int
    high: int

    def __str__(self) -> str:
        if self.low == -OPEN:
            return f"{self.high} or less"
        if self.high == OPEN:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"


def read_span(text: str) -> Span | None:
    """The range that is the whole of the text."""
    match = _RANGE.fullmatch(text.strip().translate(_PLAIN).rstrip(".:)%"))
    return _span(match) if match else None


def leading_span(line: str) -> tuple[str, str] | None:
    """The range that a line starts with, as written, and the rest of the line."""
    match = _RANGE.match(line.translate(_PLAIN))
    if not match or not (gap := re.match(r"[.:)]?(?:\s+[-–—:|]\s+|\s+|$)|[.:)](?=[^\W\d])", line[match.end() :])):
        return None
    return line[: match.end()], line[match.end() + gap.end() :]


def _span(match: re.Match[str]) -> Span:
    found = {name: _number(text) for name, text in match.groupdict().items() if text}
    if "low" in found:
        low, high = found["low"], found["high"]
        if match["low"].strip("0") == "" and high < low:  # 00-09 starts at nought
            low = 0
        return Span(low, 10 if high == 0 and 0 < low < 10 else high)  # a d10 prints its ten as 0
    ((kind, number),) = found.items()
    return {
        "most": Span(-OPEN, number),
        "upto": Span(-OPEN, number),
        "under": Span(-OPEN, number - 1),
        "least": Span(number, OPEN),
        "from": Span(number, OPEN),
        "over": Span(number + 1, OPEN),
        "only": Span(number, number),
    }[kind]


def _number(text: str) -> int:
    """Percentile dice print a hundred as 00."""
    return 10 ** len(text) if len(text) > 1 and not text.strip("0") else int(text)
