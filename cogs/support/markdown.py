"""Turns the rules' plain text into Discord's Markdown, so that nothing in it is read as markup by accident."""

import re

from rules.text import BOLD, CHANNEL, CODE, END, STRIKE, TIME, TYPED, USER, plain

_MARKED = re.compile(f"{CODE}([^{CODE}]*){CODE}?|([{USER}{CHANNEL}{TIME}])([0-9]*){END}?")
_INLINE = re.compile(r"[\\*_~|`]|<(?=[@#:/a-zA-Z])|:(?=//)|\[(?=[^\n]*\]\()")
_LINE_START = re.compile(r"^(\s*)(?:(>)|(-(?=#)|[-+](?=\s)|#)|([0-9]+)(?=[.)]\s))", re.MULTILINE)
_SPECIAL = re.compile(r"[\\*_~|`<\[>#\ufdd0-\ufdef]|://|^\s*(?:[-+]|[0-9]+[.)])\s", re.MULTILINE)
_TAGS = {USER: "<@{}>", CHANNEL: "<#{}>", TIME: "<t:{}:R>"}


def markdown(text: str) -> str:
    if not _SPECIAL.search(text):
        return text
    text = text.replace(TYPED, "")
    pieces = []
    at = 0
    for mark in _MARKED.finditer(text):
        pieces += [_INLINE.sub(_escaped, text[at : mark.start()]), _marked(mark)]
        at = mark.end()
    pieces.append(_INLINE.sub(_escaped, text[at:]))
    escaped = _LINE_START.sub(_escaped_line_start, "".join(pieces))
    for emphasis, markup in ((BOLD, "**"), (STRIKE, "~~")):
        escaped = (escaped + emphasis * (escaped.count(emphasis) % 2)).replace(emphasis, markup)
    return plain(escaped)


def length(text: str) -> int:
    """In UTF-16 units, the larger of the two ways that Discord might count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clipped(text: str, limit: int) -> str:
    """Text that takes no Markdown, such as a label or a footer, within a limit."""
    text = plain(text)
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def fitted(text: str, limit: int) -> tuple[str, bool]:
    """The Markdown for as much of the text as fits, and whether that is all of it."""
    if len(text) * 2 <= limit and not _SPECIAL.search(text):
        return text, True
    shown = markdown(text[: limit * 2])
    if length(shown) <= limit and len(text) <= limit * 2:
        return shown, True
    keep = limit
    while keep:
        kept = text[:keep]
        if "\n" in kept[keep // 2 :]:
            kept = kept[: kept.rindex("\n") + 1]
        if length(shown := markdown(kept) + "…") <= limit:
            return shown, False
        keep = keep * 9 // 10
    return "…", False


def _escaped(special: re.Match[str]) -> str:
    return f"\\{special[0]}"


def _marked(mark: re.Match[str]) -> str:
    if mark[2] is None:
        return f"`{' '.join(plain(mark[1]).replace('`', 'ˋ').split()) or ' '}`"
    return _TAGS[mark[2]].format(mark[3]) if mark[3].strip("0") else "someone"


def _escaped_line_start(start: re.Match[str]) -> str:
    indent, quotation, marker, number = start.groups()
    return f"{indent}{number}\\" if number else f"{indent}\\{quotation or marker}"
