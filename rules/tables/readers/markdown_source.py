"""Mends Markdown as people type it, so that a strict parser loses no table and no cell."""

import re
from collections.abc import Iterator

from rules.uploads.markdown import CRAMPED_HEADING, FRONT_MATTER

RULE = re.compile(r"[ \t]*+\|?(?:[ \t]*+:?-++:?[ \t]*+\|)++(?:[ \t]*+:?-++:?)?[ \t]*+")
"""The line under a table's headings."""

_COMMENT = re.compile(r"%%[^%]{0,5000}+%%|<!--[^<>]{0,5000}-->")
_QUOTED = re.compile(r"^(?: {0,3}>(?![=0-9]) ?)+")
_CALLOUT = re.compile(r"\[![\w|-]+\][+-]?\s*(.*)")
_BULLETED_NUMBER = re.compile(r"^([-*+] +[0-9]+)[.)] ")
"""To a parser it starts a list within the list."""
_HOLDS_BARS = re.compile(r"\[\[[^\[\]]{1,200}\]\]|`(?:dice|encounter)[^`]{1,200}`")
_BAR = re.compile(r"(?<!\\)\|")

Numbered = tuple[int, str]


def mended(text: str) -> list[Numbered]:
    """Lines, each with its number in the file."""
    for unread in (FRONT_MATTER, _COMMENT):
        text = unread.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines = [_unquoted(line) for line in text.split("\n")]
    tops = {at - 1 for at, line in enumerate(lines) if at and RULE.fullmatch(line) and "|" in lines[at - 1]}
    out: list[Numbered] = []
    at = 0
    while at < len(lines):
        if at in tops:
            rows = [at, *_rows(lines, at + 2, tops)]
            out += _table([(row + 1, lines[row]) for row in rows])
            at = max(rows[-1], at + 1) + 1
        else:
            out += [(at + 1, line) for line in _set_apart(lines[at])]
            at += 1
    return out


def _unquoted(line: str) -> str:
    """A quotation or a callout is read like any other text, and a callout's title like a caption."""
    line = _QUOTED.sub("", line)
    if callout := _CALLOUT.fullmatch(line):
        return f"**{callout[1].strip('* ')}**" if callout[1] else ""
    return CRAMPED_HEADING.sub(r"\1 ", _BULLETED_NUMBER.sub(r"\1: ", line))


def _set_apart(line: str) -> list[str]:
    """A block's id would otherwise run on from a list's last item."""
    return ["", line.strip(), ""] if re.fullmatch(r"\s*\^[\w-]+\s*", line) else [line]


def _rows(lines: list[str], start: int, tops: set[int]) -> Iterator[int]:
    """Those of one table, which a blank line does not end."""
    for at in range(start, len(lines)):
        line = lines[at].strip()
        if at in tops or (line and "|" not in _HOLDS_BARS.sub("", line)):
            return
        if line and not lines[at - 1].strip() and not line.startswith("|") and lines[start].lstrip().startswith("|"):
            return
        if line and not RULE.fullmatch(line):
            yield at


def _table(rows: list[Numbered]) -> list[Numbered]:
    """It stands alone, with headings over its widest row, since a parser drops the cells that have none."""
    barred = [(number, _barred(line)) for number, line in rows]
    widths = [len(_BAR.findall(line)) - 1 for _, line in barred]
    (top, headings), *body = barred
    headings += " |" * (max(widths) - widths[0])
    return [(top, ""), (top, headings), (top, "|" + "-|" * max(widths)), *body, (top, "")]


def _barred(line: str) -> str:
    """With a bar at each end, and those inside a link or a roll escaped."""
    line = _HOLDS_BARS.sub(lambda found: _BAR.sub(r"\\|", found[0]), line.strip().removeprefix("|"))
    return f"|{line}" if line.endswith("|") and not line.endswith("\\|") else f"|{line} |"
