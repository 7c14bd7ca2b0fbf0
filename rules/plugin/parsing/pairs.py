"""Reads names with values, as people type them: `STR 10, END 12`, `str=10 end=12`, `Sword: expert`."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

from rules.errors import Refusal
from rules.names import checked_name, fold
from rules.plugin.model.sheet import Value
from rules.text import quote

MAX_VALUE = 1_000_000
MAX_TEXT = 200

MINUS = str.maketrans("−–", "--")
_WHOLE = re.compile(r"([+-]?[0-9]+)(?:[.,]0+)?%?")
_EXPONENT = re.compile(r"[+-]?[0-9](?:\.[0-9]+)?[Ee]\+[0-9]{1,2}")
_NUMBER = r"[+\-−–]{0,2}[0-9]+%?"
_NUMBERED = re.compile(rf"([^\s:=][^:=]*?)(?:\s*[:=]\s*|\s+)({_NUMBER})(?:\s+|$)")
_ASSIGNED = re.compile(r"([^\s:=][^:=]*?)\s*[:=]\s*([^\s:=]+)(?:\s+|$)")
_BEFORE_FIGURE = re.compile(r" (?=[+\-−–.]?[0-9])")
_JOINED = re.compile(rf"([^\W\d]{{2,}})({_NUMBER})")
_SIGNED = re.compile(r"([+-])(\1?)([0-9]+%?)")
_OPERATOR = re.compile(r"([+\-−–])= {0,3}(?=[0-9])")
_LOOSE_PLUS = re.compile(r"(?<=[^\W\d]) {0,3}\+ {0,3}(?=[0-9]+%?(?:[,;\n]|$))")


class Change(int):
    """A number that was typed with its sign, and so may be meant as a change to the present figure."""

    certain = False
    """Whether it was typed with `+=` or `-=`."""


def read_value(text: Value) -> Value:
    """A whole number where the text is one, or else the text."""
    text = " ".join(str(text).split())
    if len(text) > MAX_TEXT:
        raise Refusal(f"{quote(text)} is too long for a value. Keep it to {MAX_TEXT} characters.")
    digits = unicodedata.normalize("NFKC", text).translate(MINUS)
    if not (whole := _WHOLE.fullmatch(f"{Decimal(digits):f}" if _EXPONENT.fullmatch(digits) else digits)):
        return text
    if re.search(r"[.,]000\b", text):
        raise Refusal(f"{quote(text)} could be thousands or a decimal. Write it with digits alone.")
    if abs(int(whole[1])) > MAX_VALUE:
        raise Refusal(f"{quote(text)} is too large. Keep a value within {MAX_VALUE:,}.")
    return int(whole[1])


def read_pairs(text: str) -> list[tuple[str, Value]]:
    """Each name with its value, in the order typed."""
    pairs = _read(text)
    for name, value in pairs:
        if isinstance(value, Change) and value.certain:
            raise Refusal(f"There is no present figure here for {quote(name)} to change. Give the figure itself.")
    return [(name, int(value) if isinstance(value, Change) else value) for name, value in pairs]


def read_changes(text: str) -> list[tuple[str, Value]]:
    """The same, where `STR +1` and `STR -= 2` give a `Change`."""
    return _read(_LOOSE_PLUS.sub(" +", text))


def _read(text: str) -> list[tuple[str, Value]]:
    pairs: dict[str, tuple[str, Value]] = {}
    text = _OPERATOR.sub(r" \1\1", text.strip().strip('"“”'))
    for piece in re.split(r"[,;\n，、]", text):
        for raw_name, raw_value in _split(piece.strip()):
            name = checked_name(raw_name)
            value = _value_or_change(raw_value)
            if fold(name) in pairs and Change in (type(value), type(pairs[fold(name)][1])):
                raise Refusal(f"{quote(name)} is given twice. Keep one.")
            if pairs.setdefault(fold(name), (name, value))[1] != value:
                raise Refusal(f"{quote(name)} is given twice, with different values. Keep one.")
    return list(pairs.values())


def write_pairs(values: Mapping[str, Value]) -> str:
    """As one would type them."""
    return ", ".join(f"{name} {value}" for name, value in values.items())


def read_keyed(text: str | None) -> dict[str, Value]:
    """A `numbers` option, by folded name. A value runs from its first figure: `cycle 1/2 turn`, `covers 4-9 & 12`."""
    keyed: dict[str, Value] = {}
    for name, value in read_pairs(text or ""):
        key, *figures = _BEFORE_FIGURE.split(name, maxsplit=1)
        whole = read_value(f"{figures[0]} {value}") if figures else value
        if keyed.setdefault(fold(key), whole) != whole:
            raise Refusal(f"{quote(key)} is given twice, with different values. Keep one.")
    return keyed


def _value_or_change(text: str) -> Value:
    if not (signed := _SIGNED.fullmatch(text.strip().translate(MINUS))):
        return read_value(text)
    change = Change(read_value(signed[1] + signed[3]))
    change.certain = bool(signed[2])
    return change


def _split(piece: str) -> list[tuple[str, str]]:
    if not piece:
        return []
    for pattern in (_NUMBERED, _ASSIGNED):
        if pairs := _throughout(pattern, piece):
            return pairs
    if joined := _JOINED.fullmatch(piece):
        return [(joined[1], joined[2])]
    name, value = re.split("[:=]", piece, maxsplit=1) if re.search("[:=]", piece) else piece.rpartition(" ")[::2]
    if not name.strip() or not value.strip():
        raise Refusal(f"{quote(piece)} needs a name and a value. Write them like this: STR 10, END 12.")
    return [(name, value)]


def _throughout(pattern: re.Pattern[str], piece: str) -> list[tuple[str, str]]:
    """The pairs, if the pattern covers the whole piece."""
    pairs = []
    at = 0
    while match := pattern.match(piece, at):
        pairs.append((match[1], match[2]))
        at = match.end()
    return pairs if at == len(piece) else []
