"""A table from lines of text: a plain list, or numbered rows pasted from a PDF or a web page."""

import re
from dataclasses import dataclass
from itertools import pairwise

from rules.tables.ranges import Span, leading_span, read_span
from rules.tables.readers.cells import is_heading
from rules.tables.readers.draft import Draft, Line, dice_in, without_dice
from rules.uploads.grid import looks_like_date
from rules.uploads.limits import SPARE_ROWS, check_rows

_BULLET = re.compile(r"[-*+–—]\s+|[•◦▪●·]\s*")
_COLUMN_HEADINGS = re.compile(r"(?:roll|die|dice|range)\b.{0,30}", re.IGNORECASE)


@dataclass
class _Text:
    number: int
    whole: str
    key: str = ""
    rest: str = ""
    span: Span | None = None


def read_prose(lines: list[str]) -> Draft:
    check_rows(sum(map(bool, lines)) // 3)  # a row may wrap, or have its number on a line of its own
    texts = [_text(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    return _numbered(texts) if _is_numbered(texts) else _listed(texts)


def _text(number: int, line: str) -> _Text:
    bare = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    first, _, rest = bare.partition(" ")
    if looks_like_date(first) and "/" not in first:
        return _Text(number, line, first, rest)
    key, rest = leading_span(bare) or ("", "")
    return _Text(number, line, key, rest, read_span(key))


def _is_numbered(texts: list[_Text]) -> bool:
    """Whether the numbers pick the rows, or merely begin some of them, as in `3 goblins`."""
    spans = [text.span for text in texts if text.span]
    first = next((at for at, text in enumerate(texts) if text.key), None)
    if not spans or first is None or first > SPARE_ROWS:
        return False
    if len(spans) > 1 and set(spans) == {Span(1, 1)}:  # Markdown numbers a list for you
        return False
    if any(_is_dice_heading(text.whole) for text in texts[:first]) or len(texts) == 1:
        return True
    following = sum(after.low == before.high + 1 for before, after in pairwise(spans))
    ranges = sum(span.low != span.high for span in spans)
    counted = all(text.rest[:1].islower() for text in texts if text.span) and len(spans) < len(texts) - first
    return len(spans) > 1 and (ranges > 1 or following > 1 or (spans[0].low <= 1 and not counted))


def _is_dice_heading(line: str) -> bool:
    """`d6 Result` heads a table; `2d6 goblins` is a result."""
    return bool(dice_in(line)) and not without_dice(line)[:1].islower()


def _numbered(texts: list[_Text]) -> Draft:
    first = next(at for at, text in enumerate(texts) if text.key)
    above = [text.whole for text in texts[:first]]
    titles = [without_dice(line) for line in above if not _COLUMN_HEADINGS.fullmatch(line)]
    draft = Draft("numbered rows", title=next((title for title in titles if title and not is_heading(title)), ""))
    draft.dice = next(filter(None, map(dice_in, reversed(above))), "")
    last_start = {text.span.low: text.number for text in texts if text.span}
    rows: list[tuple[_Text, list[str]]] = []
    for text in texts[first:]:
        if text.whole in above[-1:] and draft.dice:  # the heading again, at the top of the next page
            continue
        if rows and _wraps(text, *rows[-1], rows[0][1], last_start):
            rows[-1][1].append(text.whole)
        else:
            rows.append((text, [text.rest] if text.rest else []))
    draft.lines = [Line(start.number, start.key, [" ".join(parts)]) for start, parts in rows]
    return draft


def _wraps(text: _Text, row: _Text, so_far: list[str], first_row: list[str], last_start: dict[int, int]) -> bool:
    """Whether a line carries on the row above, even if it starts with a number."""
    if not text.key or (not so_far and not row.rest and text.rest):
        return True
    if not text.span or not row.span or not text.rest[:1].islower() or "".join(first_row[:1])[:1].islower():
        return False
    is_next = text.span.low == row.span.high + 1 and last_start[text.span.low] == text.number
    return not is_next and (text.span.low == text.span.high or last_start.get(row.span.high + 1, 0) > text.number)


def _listed(texts: list[_Text]) -> Draft:
    draft = Draft("a list")
    bulleted = 2 * sum(bool(_BULLET.match(text.whole)) for text in texts) >= len(texts)
    ones = len(texts) > 1 and all(text.key == "1" and text.whole[1:2] in ".)" for text in texts[1:])
    for text in texts:
        bullet = _BULLET.match(text.whole)
        if not draft.lines and not bullet and (bulleted or _is_title(text.whole) or _set_off(text, texts)):
            draft.title = draft.title or ("" if is_heading(text.whole) else without_dice(text.whole))
            draft.first = [text.whole]
            draft.headed = True
        elif bulleted and not bullet:
            draft.lines[-1].cells[0] += f" {text.whole}"
        else:
            words = text.rest if ones and text.key else text.whole[bullet.end() if bullet else 0 :]
            draft.lines.append(Line(text.number, "", [words]))
    if draft.lines and not draft.headed and not bulleted and not ones:
        draft.first = list(draft.lines[0].cells)
    return draft


def _set_off(text: _Text, texts: list[_Text]) -> bool:
    """Whether it is the first line, with a blank line under it and none among the rest."""
    rest = len(texts) - 1
    return text is texts[0] and rest > 2 and text.number + 1 < texts[1].number == texts[-1].number - rest + 1


def _is_title(line: str) -> bool:
    bare = without_dice(line)
    return bool(re.match(r"#+ |#+[^\W\d]", line)) or line.endswith(":") or is_heading(bare) or not bare
