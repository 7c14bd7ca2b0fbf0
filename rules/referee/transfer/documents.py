"""What every JSON file of ours shares: a format version, and suspicion of its contents."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import BaseModel, ValidationError

from rules.errors import Refusal
from rules.text import clean, quote

FORMAT = 1
MAX_DEPTH, MAX_NUMBER = 24, 2**63 - 1


def dump(document: dict[str, Any], indent: int | None = 2) -> bytes:
    return json.dumps({"format": FORMAT, **document}, ensure_ascii=False, indent=indent).encode() + b"\n"


def check_format(version: object) -> None:
    text = str(version).removesuffix(".0")
    if text.isdecimal() and int(text[:9]) > FORMAT:
        raise Refusal(f"That file is in format {quote(text)}, from a newer Cloister. Ask for this one to be upgraded.")
    if text != str(FORMAT):
        raise Refusal(f"That file's format is {quote(text)}, which Cloister has never written. It should be {FORMAT}.")


def cleaned(value: Any, most_items: int, name: str = "the file", depth: int = 0) -> Any:
    """JSON whose strings are users' text, and whose lists, maps, numbers and nesting are within limits."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
        raise Refusal("That JSON holds a number that is far too large. Correct it, or export the file again.")
    if not isinstance(value, dict | list):
        return value
    if depth > MAX_DEPTH:
        raise Refusal("That JSON is nested too deeply. Export it again.")
    if len(value) > most_items:
        raise Refusal(f"There are {len(value):,} entries in {quote(clean(name))}. Keep {most_items:,} at most.")
    if isinstance(value, list):
        return [cleaned(inner, most_items, name, depth + 1) for inner in value]
    return {clean(key): cleaned(inner, most_items, key, depth + 1) for key, inner in value.items()}


def checked_size(model: BaseModel, most_characters: int) -> int:
    """The length of an imported model's JSON. It is written again at every change, so it has a limit."""
    size = len(model.model_dump_json(exclude_defaults=True))
    if size > most_characters:
        raise Refusal(f"It holds {size:,} characters of data. Remove some, to leave {most_characters:,} at most.")
    return size


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Say where in a file a fault is."""
    try:
        yield
    except Refusal as reason:
        raise Refusal(f"{place}: {reason}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        where = quote(clean(".".join(map(str, fault["loc"]))))
        raise Refusal(
            f"{place}: {where} is wrong ({clean(fault['msg'])[:200]}). Correct it, or export again."
        ) from None
