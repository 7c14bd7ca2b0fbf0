"""A table from Foundry VTT's RollTable JSON."""

import html
import re
from typing import Any

from rules.errors import Refusal
from rules.tables.readers.draft import Draft, Line
from rules.text import shorten
from rules.uploads.limits import check_rows
from rules.uploads.text import read_json, tidy

_BREAK = re.compile(r"</?(?:p|br|div|li|tr|td|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
_REFERENCE = re.compile(r"(@\w{1,20}\[[^\[\]]{1,200}\])\{([^{}]{1,200})\}")
_INLINE_ROLL = re.compile(r"\[\[/[a-z]{1,10} ([^\[\]#]{1,100})(?:#[^\[\]]{0,100})?\]\](?:\{[^{}]{0,100}\})?")


def read_foundry(text: str) -> Draft:
    raw = read_json(text)
    if isinstance(raw, list) and len(raw) == 1:
        (raw,) = raw
    results = raw.get("results") if isinstance(raw, dict) else None
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        raise Refusal("That JSON is not one Foundry RollTable, with its list of results. Use Export Data on the table.")
    check_rows(len(results))
    ranged = any(result.get("range") for result in results)
    draft = Draft("a Foundry RollTable", title=_words(raw.get("name")), weighted=not ranged)
    draft.dice, draft.once = "".join(_words(raw.get("formula")).lower().split()), raw.get("replacement") is False
    for number, result in enumerate(results, 1):
        key = _range(result.get("range")) if ranged else _scalar(result.get("weight", 1))
        words = _result(result).replace(f"[[{draft.title}]]", "[[again]]")
        draft.lines.append(Line(number, key, [words]))
    return draft


def _range(ends: object) -> str:
    return " to ".join(map(_scalar, ends)) if isinstance(ends, list) else _scalar(ends)


def _scalar(value: object) -> str:
    return shorten(tidy(str(value)).strip(), 64).removesuffix(".0") if isinstance(value, int | float | str) else ""


def _result(result: dict[str, Any]) -> str:
    """Up to version 12 a result has `text`; since then, a `name` and a `description`."""
    name, about = _words(result.get("text") or result.get("name")), _words(result.get("description"))
    source = (result.get(key) for key in ("documentCollection", "collection", "documentUuid"))
    if name and any(isinstance(where, str) and "RollTable" in where for where in source):
        return f"[[{name}]]"
    return ": ".join(dict.fromkeys(filter(None, (name, about))))


def _words(value: object) -> str:
    if not isinstance(value, int | float | str):
        return ""
    text = _TAG.sub("", _BREAK.sub(" ", str(value)))
    text = html.unescape(re.sub("&#[0-9]{9,};?", "", text))  # int() refuses a very long number
    text = _REFERENCE.sub(lambda found: f"[[{found[2]}]]" if "RollTable" in found[1] else found[2], text)
    return " ".join(tidy(_INLINE_ROLL.sub(lambda found: f"[[{found[1].strip()}]]", text)).split())
