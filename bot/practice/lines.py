"""Reading what is typed at the table: `@seat #place action`, and the `name:value` pairs of an action."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from rules.text import listing, quote

_PREFIX = re.compile(r"\s*([@#])([^\s@#]+)")
_QUOTED = re.compile(r"""(?:"((?:\\.|[^\\])*?)"|“(.*?)”|'(.*?)')(?=\s|\Z)""", re.DOTALL)
_ESCAPE = re.compile(r'\\(["n])')
_LOOKS_LIKE_A_NAME = r"[a-z][a-z_-]*(?=:[^\s/])"


class TableError(Exception):
    """A line that Discord itself would not let anyone send. The message says why."""


@dataclass(frozen=True)
class Line:
    seat: str = ""
    place: str = ""
    action: str = ""


def read_line(text: str) -> Line:
    """A comment, which starts with `#` and a space, reads as an empty line."""
    text = text.lstrip("\ufeff \t")
    if re.match(r"#(\s|#|!|$)", text):
        return Line()
    found: dict[str, str] = {}
    while (match := _PREFIX.match(text)) and match[1] not in found:
        found[match[1]] = match[2].lower()
        text = text[match.end() :]
    return Line(found.get("@", ""), found.get("#", ""), text.lstrip())


def read_pairs(text: str, names: Collection[str], first: str = "") -> dict[str, str]:
    """Values by name. One runs to the next name unless it is quoted; text before any name belongs to `first`."""
    spelt = {name.lower(): name for name in names}
    known = "".join(f"(?i:{re.escape(name)})|" for name in sorted(names, key=len, reverse=True))
    key = re.compile(rf"(?<!\S)({known}{_LOOKS_LIKE_A_NAME}):\s*")
    pairs: dict[str, str] = {}
    while text := text.strip():
        if match := key.match(text):
            if match[1].lower() not in spelt:
                raise TableError(f"{unknown('option', match[1], names)} If it is part of a value, quote the value.")
            name, text = spelt[match[1].lower()], text[match.end() :]
        elif first and not pairs:
            name = first
        else:
            raise TableError(f"{quote(text)} belongs to no option. Write each as name:value.")
        if name in pairs:
            raise TableError(f"{name}: is given twice. If one is part of a value, quote the value.")
        pairs[name], text = _take_value(text, key, may_be_empty=bool(match and match[0][-1].isspace()))
    return pairs


def unknown(what: str, name: str, names: Collection[str]) -> str:
    if near := get_close_matches(name, names):
        return f"There is no {what} {quote(name)}. Did you mean {listing(near, 'or')}?"
    choices = f" Choose from {listing(names)}." if 0 < len(names) <= 25 else ""
    return f"There is no {what} {quote(name)}.{choices}"


def quoted(value: str) -> str:
    """A value as it must be typed."""
    return '"' + value.replace('"', '\\"') + '"' if re.search(r'[\s:"]', value) else value


def _take_value(text: str, key: re.Pattern[str], *, may_be_empty: bool) -> tuple[str, str]:
    if match := _QUOTED.match(text):
        rest = text[match.end() :].lstrip()
        if not rest or key.match(rest):
            return _ESCAPE.sub(lambda escape: escape[1].replace("n", "\n"), match[match.lastindex or 1]), rest
    if text.startswith('"') and text.count('"') == 1:
        raise TableError(f"{quote(text)} has no closing quotation mark.")
    following = key.search(text, 0 if may_be_empty else 1)
    end = following.start() if following else len(text)
    return text[:end].strip(), text[end:]
