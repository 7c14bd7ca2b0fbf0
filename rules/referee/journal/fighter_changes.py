"""Undoes or redoes a change to some of an encounter's fighters, when others have changed since.

A stored patch fits only the very list that it was taken from. Hidden foes are in that list too, so without this a
player would learn of them from a refusal.
"""

import json
from collections.abc import Sequence
from typing import Any

from rules.referee.core import patches
from rules.referee.core.patches import Conflict, Patch

_Fighters = list[dict[str, Any]]


def apply_by_fighter(patch: Patch, body: str | None, ids: Sequence[int] | None) -> str | None:
    """As `patches.apply`. The count of those who have joined never falls, so no id is given twice.

    `ids` are those of the fighters in the list that the patch was taken from, if its entry noted them.
    """
    if body is None or not isinstance(patch, dict) or "fighters" not in patch:
        raise Conflict
    encounter = json.loads(body)
    fighters = encounter["fighters"] = _patched(patch["fighters"], encounter.get("fighters", []), ids)
    encounter["joined"] = max([encounter.get("joined", 0), *(fighter["id"] for fighter in fighters)])
    rest = {key: inner for key, inner in patch.items() if key not in ("fighters", "joined")}
    return patches.apply(rest, patches.to_json(encounter))


def _patched(patch: Patch, fighters: _Fighters, ids: Sequence[int] | None) -> _Fighters:
    match patch:
        case ["items", _, _, items]:
            return _with_changes(fighters, {_id_at(int(index), fighters, ids): inner for index, inner in items.items()})
        case ["splice", _, _, _, old, new] | [old, new]:
            return _exchanged(fighters, old, new)
        case ["add", _, new]:
            return _exchanged(fighters, [], new)
        case ["remove", _, old]:
            return _exchanged(fighters, old, [])
    raise Conflict


def _id_at(place: int, fighters: _Fighters, ids: Sequence[int] | None) -> int:
    """Without `ids`, a place in the list tells a fighter's id only while nobody before them has left."""
    if ids is not None and place < len(ids):
        return ids[place]
    if place < len(fighters) and fighters[place]["id"] == place + 1:
        return place + 1
    raise Conflict


def _with_changes(fighters: _Fighters, by_id: dict[int, Patch]) -> _Fighters:
    if by_id.keys() - {each["id"] for each in fighters}:
        raise Conflict
    return [json.loads(patches.apply(by_id.get(each["id"], {}), patches.to_json(each)) or "") for each in fighters]


def _exchanged(fighters: _Fighters, old: _Fighters, new: _Fighters) -> _Fighters:
    kept = [each for each in fighters if each not in old]
    twice = any(one[key] == other[key] for one in kept for other in new for key in ("id", "character"))
    if twice or len(kept) + len(old) != len(fighters):
        raise Conflict
    return sorted([*kept, *new], key=lambda fighter: fighter["id"])
