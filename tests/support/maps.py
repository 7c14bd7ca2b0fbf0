"""Files and fights for the tests of maps."""

import base64
import io
import json

from PIL import Image

from tests.support.fights import trackers

STATS = "STR 10, END 12, DEX 16, CHA 13, MNT 15, ITN 11"
TWO_ROOMS = b"""\
###########
#....#....#
#.@..+....#
#....#....#
###########
"""


def painting(size=(200, 100), kind="PNG", mode="RGB", colour="teal", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def line(*numbers):
    return [{"x": x, "y": y} for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def vtt(**changes):
    """Six squares by four, cropped from (10, 20). A wall runs between columns C and D, with a door in row 2."""
    file = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 50},
        "line_of_sight": [line(13, 20, 13, 21), line(13, 22, 13, 24)],
        "portals": [{"bounds": line(13, 21, 13, 22), "closed": True, "rotation": 1.57}],
        "lights": [],
        "image": base64.b64encode(painting((300, 200))).decode(),
    }
    return json.dumps(file | changes).encode()


def picture_of(reply):
    (data,) = reply.files.values()
    return data


def tracker_picture(play):
    (tracker,) = trackers(play)
    return picture_of(tracker)


async def two_rooms(play, **options):
    """Ann's Mira is at C3, and the door at F3 is closed."""
    await play.ok(f"""
        @gm /campaign start game:fasa
        @ann /character create name:Mira stats:"{STATS}"
        @gm /encounter start party:true
    """)
    return await play.ok("@gm /map import", file=("plan.txt", TWO_ROOMS), **options)
