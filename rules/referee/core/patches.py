"""The difference between two JSON documents, which can be applied in either direction.

Patches are stored, so their form never changes. A patch is one of:

- `{key: patch}`: changes inside an object;
- `[old, new]`: one value replaced by another;
- `["add", position, value]`, `["remove", position, value]`: a key that comes or goes;
- `["items", old_sum, new_sum, {index: patch}]`: changes to some items of a list;
- `["splice", old_sum, new_sum, start, old_items, new_items]`: a run of a list replaced.

An index means something only in the list that it was taken from, so a list's patch has that list's checksums.
"""

import json
import zlib
from collections import OrderedDict
from itertools import takewhile
from typing import Any

Patch = Any

SHORT_LIST = 80
"""Characters. A list this short is smaller whole than as a patch."""

_ABSENT: Any = object()
_OPPOSITE = {"add": "remove", "remove": "add"}

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_parse_in_order = json.JSONDecoder(object_pairs_hook=OrderedDict).decode
_canonical = json.JSONEncoder(sort_keys=True).encode


class Conflict(Exception):
    """What a patch changes has since been changed by something else."""


def between(before: str | None, after: str | None) -> Patch:
    """The patch from one JSON text to another. None stands for no document."""
    return _difference(_parse(before), _parse(after))


def inverse(patch: Patch) -> Patch:
    match patch:
        case dict():
            return {key: inverse(inner) for key, inner in patch.items()}
        case [old, new]:
            return [new, old]
        case ["items", old_sum, new_sum, items]:
            return ["items", new_sum, old_sum, inverse(items)]
        case ["splice", old_sum, new_sum, start, old, new]:
            return ["splice", new_sum, old_sum, start, new, old]
        case _:
            return [_OPPOSITE[patch[0]], *patch[1:]]


def apply(patch: Patch, text: str | None) -> str | None:
    """The patched document. Parts that the patch does not touch stay as they are in `text`."""
    patched = _patched(patch, None if text is None else json.loads(text))
    return None if patched is None else to_json(patched)


def _parse(text: str | None) -> Any:
    return None if text is None else _parse_in_order(text)


def _difference(old: Any, new: Any) -> Patch:
    if isinstance(old, dict) and isinstance(new, dict):
        return _object_difference(old, new)
    if isinstance(old, list) and isinstance(new, list):
        return _list_difference(old, new)
    return [old, new]


def _object_difference(old: dict[str, Any], new: dict[str, Any]) -> Patch:
    if [key for key in old if key in new] != [key for key in new if key in old]:
        return [old, new]  # only the whole object records an order
    patch = {key: ["remove", position, value] for position, (key, value) in enumerate(old.items()) if key not in new}
    for position, (key, value) in enumerate(new.items()):
        if key not in old:
            patch[key] = ["add", position, value]
        elif old[key] != value:
            patch[key] = _difference(old[key], value)
    return patch


def _list_difference(old: list[Any], new: list[Any]) -> Patch:
    old_text = _canonical(old)
    if len(old_text) <= SHORT_LIST:
        return [old, new]
    sums = zlib.crc32(old_text.encode()), _checksum(new)
    if len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return ["items", *sums, {str(index): _difference(was, item) for index, (was, item) in pairs if was != item}]
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    return ["splice", *sums, start, old[start : len(old) - end], new[start : len(new) - end]]


def _shared_start(old: list[Any], new: list[Any]) -> int:
    return sum(takewhile(bool, (was == item for was, item in zip(old, new, strict=False))))


def _checksum(value: Any) -> int:
    return zlib.crc32(_canonical(value).encode())


def _patched(patch: Patch, now: Any) -> Any:
    match patch:
        case dict():
            return _patched_object(patch, _as_object(now))
        case [old, new]:
            return _merged(old, new, now)
        case ["add", _, value]:
            return _merged(_ABSENT, value, now)
        case ["remove", _, value]:
            return _merged(value, _ABSENT, now)
        case ["items", old_sum, _, items] if _is_list(now, old_sum):
            return [
                _patched(items[str(index)], item) if str(index) in items else item for index, item in enumerate(now)
            ]
        case ["splice", old_sum, _, start, old, new] if _is_list(now, old_sum):
            return [*now[:start], *new, *now[start + len(old) :]]
    raise Conflict


def _is_list(value: Any, checksum: int) -> bool:
    return isinstance(value, list) and _checksum(value) == checksum


def _patched_object(patch: dict[str, Patch], now: dict[str, Any]) -> dict[str, Any]:
    values = now | {key: _patched(inner, now.get(key, _ABSENT)) for key, inner in patch.items()}
    places = {key: place for key, inner in patch.items() if key not in now and (place := _place(inner)) is not None}
    keys = [key for key, value in values.items() if value is not _ABSENT and key not in places]
    for key in sorted(places, key=places.__getitem__):
        keys.insert(places[key], key)
    return {key: values[key] for key in keys}


def _place(patch: Patch) -> int | None:
    """Where in its object the key goes, if this patch adds one."""
    match patch:
        case ["add", int(position), _]:
            return position
    return None


def _merged(old: Any, new: Any, now: Any) -> Any:
    """`now`, with what differs between `old` and `new` changed likewise."""
    if now == old:
        return new
    if old == new:
        return now
    old, new, now = map(_as_object, (old, new, now))
    merged = {key: _merged(*(each.get(key, _ABSENT) for each in (old, new, now))) for key in now | new | old}
    return {key: value for key, value in merged.items() if value is not _ABSENT}


def _as_object(value: Any) -> dict[str, Any]:
    """An empty object is left out of a record, so a missing one counts as empty."""
    if value is _ABSENT:
        return {}
    if not isinstance(value, dict):
        raise Conflict
    return value
