"""The most that one server can ask for: heavy work, and each kind of input at its limit."""

import base64
import io
import json
from random import Random
from typing import NamedTuple

from PIL import Image

from benchmarks import servers, year
from benchmarks.maps import scattered_walls
from rules.maps.cells import MAX_SIDE
from rules.maps.layout import MAX_SEGMENTS
from rules.referee.characters.recovery import MAX_CONDITIONS
from rules.referee.encounters.combatants.joining import MAX_FIGHTERS
from rules.referee.house.records import MAX_RULES
from rules.referee.notes.records import MAX_NOTES
from rules.uploads.limits import MAX_ROWS
from tests.support.payloads import ANN

Command = tuple[str, dict[str, object]]


class Work(NamedTuple):
    """It is done on a server of its own, which starts with a campaign and Mira."""

    name: str
    commands: list[Command]
    at_once: bool = False


def works() -> list[Work]:
    names, rows = servers.names(1999), range(1, MAX_ROWS + 1)
    sheets = "Name,STR,END,DEX,CHA,MNT,ITN,Stealth\n" + "".join(f"{name},10,12,16,13,15,11,15\n" for name in names)
    table = f"d{MAX_ROWS},Result\n" + "".join(f"{n},Something numbered {n}\n" for n in rows)
    markdown = f"| d{MAX_ROWS} | Result |\n|---|---|\n" + "".join(f"| {n} | Something numbered {n} |\n" for n in rows)
    results = [{"range": [n, n], "text": f"<p>Something numbered {n}</p>"} for n in rows]
    foundry = json.dumps({"name": "Long", "formula": f"1d{MAX_ROWS}", "results": results})
    return [
        Work("asks the process's first `/rules`", [("rules", {"topic": "how do I dodge"})]),
        Work("sends 200 checks at once", [("skill", servers.SKILL)] * 200, at_once=True),
        Work("draws 20 cards at once, with pictures", [("card draw", {})] * 20, at_once=True),
        Work("asks the largest `/odds`", [("odds", {"dice": dice}) for dice in ("100d100", "100d6kh50")]),
        Work("imports 1,999 characters", [("character import", {"file": sheets.encode()})]),
        Work(
            f"imports {MAX_ROWS:,} table rows as CSV, Markdown and JSON",
            [
                ("table import", {"file": file.encode(), "name": name})
                for name, file in (("One", table), ("Two", markdown), ("Three", foundry))
            ],
        ),
        Work(
            f"imports and searches {MAX_NOTES:,} notes and {MAX_RULES} house rules",
            [
                ("note import", {"file": servers.notes(MAX_NOTES)}),
                ("note search", {"text": servers.WORDS[0]}),
                ("house import", {"file": servers.house_rules(MAX_RULES)}),
                ("rules", {"topic": "how do I dodge"}),
            ],
        ),
        Work(f"rests with {MAX_CONDITIONS} Aftermath! conditions", _long_rest()),
        Work(f"plays a fight of {MAX_FIGHTERS}", [*_crowd(MAX_FIGHTERS), *[("encounter next", {})] * 5]),
        Work(f"fights under fog on a {MAX_SIDE} × {MAX_SIDE} map of {MAX_SEGMENTS:,} walls", _largest_map()),
    ]


def _long_rest() -> list[Command]:
    return [
        ("character create", {"user": ANN, "name": "Dane", "game": "aftermath", "stats": year.STATS}),
        *[("condition add", {"user": ANN, "name": "Rough water"})] * MAX_CONDITIONS,
        ("rest", {"user": ANN, "time": "1 week"}),
    ]


def _crowd(size: int) -> list[Command]:
    each_side = {"stats": servers.STATS, "count": size // 2}
    return [
        ("encounter start", {}),
        ("encounter add", {"name": "Scout", "side": "players", **each_side}),
        ("encounter add", {"name": "Raider", **each_side}),
    ]


def _largest_map() -> list[Command]:
    """The file is a Universal VTT of 20 MB, most of it a picture."""
    random, picture = Random(0), io.BytesIO()
    Image.frombytes("RGB", (2200, 2200), random.randbytes(3 * 2200**2)).save(picture, "PNG", compress_level=0)
    walls = json.loads(scattered_walls(random, MAX_SIDE, MAX_SIDE, MAX_SEGMENTS))
    for (start, end), shift in zip(walls["line_of_sight"], random.choices((0.1, 0.2), k=MAX_SEGMENTS), strict=True):
        end.update(x=start["x"] + shift, y=start["y"] + shift)  # stubs, past which a line of sight runs far
    file = json.dumps(walls | {"image": base64.b64encode(picture.getvalue()).decode()})
    return [
        *_crowd(6),
        ("map import", {"file": file.encode(), "fog": True}),
        ("encounter next", {}),
        ("map show", {}),
    ]
