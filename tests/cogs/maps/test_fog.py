"""What the players cannot see changes no byte of their picture, its description or their list of positions."""

import io
from math import dist

from PIL import Image, ImageColor

from rules.maps.drawing import style
from tests.support.fights import trackers
from tests.support.maps import STATS, picture_of, tracker_picture, two_rooms, vtt


async def as_ann_sees(play):
    shown = await play.ok("@ann /map show")
    (tracker,) = trackers(play)
    alt = [each.description for each in shown.message.attachments]
    return picture_of(shown), shown.text, alt, picture_of(tracker), tracker.fields["Positions"], tracker.footer


async def test_an_unseen_foe_changes_nothing_until_the_door_opens(play):
    await two_rooms(play, fog=True)
    await play.ok("@gm /map draw what:door at:H5")
    alone = await as_ann_sees(play)
    for line in (
        f'/encounter add name:Mina stats:"{STATS}"',
        "/encounter place name:Mina at:J2 facing:s",
        "/damage target:Mina amount:3",
        "/map door at:H5",
        "/map draw what:label text:Vault at:H2",
        "/encounter place name:Mina at:H3",
    ):
        reply = await play.ok(f"@gm {line}")
        assert reply.ephemeral or "add" in line or "damage" in line
        assert await as_ann_sees(play) == alone, line
    own = await play.ok("@gm /map show")
    assert own.ephemeral
    assert "Mina: H3" in own.text
    assert picture_of(await play.press("gm", "Show the players theirs")) == alone[0]
    assert "beside a door at F3" in await play.refused("@ann /map door at:F3")
    assert "has not seen" in await play.refused("@ann /encounter place name:Mira at:H2")
    await play.ok("@ann /encounter place name:Mira at:E3")
    assert "Mina: H3" in (await play.ok("@ann /map door at:F3")).fields["Positions"]


async def test_a_hidden_foe_changes_neither_the_crop_nor_the_reach_nor_where_others_are_set_down(play):
    await two_rooms(play)
    await play.ok("@gm /map new size:40x30\n@gm /encounter move name:Mira initiative:900\n@gm /encounter next")
    guard = f'@gm /encounter add name:Guard stats:"{STATS}"'
    await play.ok(guard)
    without = await as_ann_sees(play)
    cell = without[4].split()[-1]
    await play.ok(f'@gm /undo\n@gm /encounter add name:Gunner stats:"{STATS}" hidden:true')
    await play.ok(f"@gm /encounter place name:Gunner at:{cell}\n{guard}")
    assert await as_ann_sees(play) == without
    for far_or_near in ("AN30", "R15"):
        await play.ok(f"@gm /encounter place name:Gunner at:{far_or_near}")
        assert await as_ann_sees(play) == without
    await play.ok("@gm /encounter reveal")
    assert tracker_picture(play) != without[3]


async def test_a_side_remembers_the_ground_but_not_who_is_on_it(play):
    def brightness():
        """Of the far room."""
        image = Image.open(io.BytesIO(tracker_picture(play))).convert("L")
        return image.getpixel((int(image.width * 0.78), int(image.height * 0.56)))

    await two_rooms(play, fog=True)
    await play.ok(f'@gm /encounter add name:Guard stats:"{STATS}"\n@gm /encounter place name:Guard at:G3')
    unknown = brightness()
    await play.ok("@gm /map door at:F3")
    lit = brightness()
    await play.ok("@gm /map door at:F3")
    await play.restart()
    assert "Guard" not in (await play.ok("@ann /map show")).text
    assert unknown < brightness() < lit
    await play.ok("@gm /undo\n@gm /undo")
    assert brightness() == unknown
    await play.ok("@gm /map fog")
    assert brightness() == lit


async def test_fog_follows_imported_walls_over_a_picture(play):
    await two_rooms(play)
    await play.ok("@gm /map import fog:true", file=("crypt.dd2vtt", vtt()))
    await play.ok("@gm /encounter place name:Mira at:C2")
    alone = await as_ann_sees(play)
    await play.ok(f'@gm /encounter add name:Guard stats:"{STATS}"\n@gm /encounter place name:Guard at:D2')
    assert await as_ann_sees(play) == alone
    opened = await play.ok("@ann /map door at:C2")
    assert "Guard: D2" in opened.fields["Positions"]
    assert list(opened.files) == ["map.jpg"]


async def test_a_files_door_on_the_edge_of_the_fog_is_drawn_whole(play):
    async def door_pixels():
        with Image.open(io.BytesIO(picture_of(await play.ok("@ann /map show")))) as picture:
            colours = picture.convert("RGB").getcolors()
        return sum(count for count, colour in colours if dist(colour, ImageColor.getrgb(style.DOOR)) < 20)

    await two_rooms(play)
    await play.ok("@gm /map import", file=("crypt.uvtt", vtt(image=None)))
    await play.ok("@gm /encounter place name:Mira at:A1")
    clear = await door_pixels()
    await play.ok("@gm /map fog")
    assert await door_pixels() > 0.9 * clear > 0
