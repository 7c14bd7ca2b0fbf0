"""Tables from Foundry VTT's RollTable JSON: one, a list of them, or a compendium with one to a line."""

import re
from typing import Any

from rules.errors import Refusal
from rules.pacing import paced
from rules.tables.readers.draft import Draft, Line
from rules.tables.readers.foundry_markup import readable, table_link
from rules.text import shorten
from rules.uploads.effort import Effort
from rules.uploads.limits import check_rows
from rules.uploads.text import read_json, tidy

_FORM = "a Foundry RollTable"
_NO_TABLE = "That JSON is not one Foundry RollTable, or a list of them. Use Export Data on the table."
_LISTS = ("tables", "items", "entries", "documents")


def read_foundry(text: str, effort: Effort) -> list[Draft]:
    effort.spend(sum(map(text.count, "[{,<&@")) / 4 + text.count("[[") * 4)
    documents = _documents(text)
    if not any(map(_results, documents)) and not any(_results(each) == [] for each in documents):
        raise Refusal(_NO_TABLE)
    effort.spend(10 * len(documents))
    return [_table(each, effort) for each in documents]


def _documents(text: str) -> list[Any]:
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    if len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for line in lines):
        return [read_json(line) for line in lines]
    raw = read_json(text)
    if isinstance(raw, dict) and "results" not in raw:
        raw = next((raw[key] for key in _LISTS if isinstance(raw.get(key), list)), raw)
    return raw if isinstance(raw, list) else [raw]


def _results(raw: object) -> list[dict[str, Any]] | None:
    results = raw.get("results") if isinstance(raw, dict) else None
    return results if isinstance(results, list) and all(isinstance(each, dict) for each in results) else None


def _table(raw: Any, effort: Effort) -> Draft:
    title = _words(raw.get("name")) if isinstance(raw, dict) else ""
    if (results := _results(raw)) is None:
        return Draft(_FORM, title=title, fault="It is not a RollTable, with a list of results.")
    check_rows(len(results))
    effort.spend(2 * len(results))
    ranged = any(result.get("range") for result in results)
    draft = Draft(_FORM, title=title, weighted=not ranged, overlapping=True, gapped=True, anchors=[title, *_ids(raw)])
    draft.dice = "".join(_words(raw.get("formula")).lower().split())
    draft.once = raw.get("replacement") is False
    for number, result in enumerate(paced(results), 1):
        key = _range(result.get("range")) if ranged else _scalar(result.get("weight", 1))
        draft.lines.append(Line(number, key, [_result(result)]))
    return draft


def _ids(raw: dict[str, Any]) -> list[str]:
    """Export Data drops `_id`, but may record where the table came from."""
    ids = []
    for path in ("_id", "_stats.exportSource.uuid", "_stats.compendiumSource", "flags.core.sourceId"):
        value: Any = raw
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if isinstance(value, str):
            ids.append(f"^{value.rpartition('.')[2]}")
    return ids


def _range(ends: object) -> str:
    return " to ".join(map(_scalar, ends)) if isinstance(ends, list) else _scalar(ends)


def _scalar(value: object) -> str:
    return shorten(tidy(str(value)).strip(), 64).removesuffix(".0") if isinstance(value, int | float | str) else ""


def _result(result: dict[str, Any]) -> str:
    """Up to version 12 a result has `text`; since then, a `name` and a `description`."""
    name, about = _words(result.get("text") or result.get("name")), _words(result.get("description"))
    source = " ".join(str(result.get(key)) for key in ("documentCollection", "collection", "documentUuid"))
    in_pack = result.get("type") in (2, "pack") and re.search(r"\.[\w-]*tables?\b", source, re.IGNORECASE)
    if name and result.get("type") not in (0, "text") and ("RollTable" in source or in_pack):
        uuid = next((result[key] for key in ("documentUuid", "documentId", "resultId") if result.get(key)), "")
        return table_link(_scalar(str(uuid).rpartition(".")[2]), name)
    return ": ".join(dict.fromkeys(filter(None, (name, about))))


def _words(value: object) -> str:
    return readable(str(value)) if isinstance(value, int | float | str) else ""
