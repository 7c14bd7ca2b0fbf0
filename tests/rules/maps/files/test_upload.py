"""Plans, pictures and Universal VTT files, as people really have them."""

import base64
import io

import pytest
from PIL import Image

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.maps.cells import Size, cell_named
from rules.maps.doors import door_at, swing
from rules.maps.files.reading import Wanted
from rules.maps.files.upload import read_map
from rules.maps.grids import HEXES, SQUARES
from rules.maps.ground import Ground
from rules.maps.muster import outwards
from tests.support.maps import line, painting, vtt

ON_SQUARES = Wanted(SQUARES, GAMES["fasa"].maps.terrains)
PLAN = "#####\n#.=~+\n#####\n"


def read(data, wanted=ON_SQUARES, name="map"):
    return read_map(data.encode() if isinstance(data, str) else data, name, wanted)


def sees(layout, one, other):
    return Ground(layout).sees(cell_named(one), cell_named(other))


@pytest.mark.parametrize(
    "typed",
    [
        PLAN,
        PLAN.replace("\n", "\r\n").encode("utf-16"),
        "\ufeff\n\n   #####  \n   # =~+\n   #####",
        f"```\n{PLAN}```",
        f"The guard room\n\n{PLAN}",
        "# # # # #\n# . = ~ +\n# # # # #",
        "#,#,#,#,#\n#,,=,~,+\n#,#,#,#,#\n,,,,",
        "#\t#\t#\t#\t#\n#\t\t=\t~\t+\n#\t#\t#\t#\t#",
        "┌───┐\n│·o~D\n└───┘",
        "#####\n#.kp+\n#####\nk = crate\np: water",
        "+---+\n|.=~+\n+---+",
    ],
)
def test_a_plan_however_it_is_typed(typed):
    layout = read(typed).layout
    assert (layout.rows, layout.terrains) == (["#####", "#.=A+", "#####"], ["water"])


def test_a_plan_has_labels_and_a_start():
    layout = read("..\n.@\nb1: Sick bay").layout
    assert (layout.labels, layout.start) == ({"B1": "Sick bay"}, "B2")


def test_the_origin_is_subtracted_from_every_point():
    layout = read(vtt()).layout
    assert layout.size == (6, 4)
    assert [sees(layout, "A2", to) for to in ("C2", "D2", "D1")] == [True, False, False]
    swing(layout, door_at(layout, cell_named("D2")), ajar=True)
    assert [sees(layout, "A2", to) for to in ("F2", "D4")] == [True, False]


def test_objects_block_and_walls_outside_the_picture_do_no_harm():
    far = [line(900, 900, 950, 900), line(-5000, 23, 12, 23), line(11, 20)]
    layout = read(vtt(line_of_sight=far, objects_line_of_sight=[line(11, 20, 11, 21)], portals=None)).layout
    assert [sees(layout, "A1", to) for to in ("B1", "A3", "A4")] == [False, True, False]


def test_five_foot_squares_are_laid_under_metre_hexes():
    assert read(vtt(), Wanted(HEXES, feet=3.28)).layout.size == (11, 7)


def test_a_wall_along_a_row_of_hex_centres_cuts_off_no_hex():
    ground = Ground(read(vtt(line_of_sight=[line(9, 22, 17, 22)], portals=[]), Wanted(HEXES)).layout)
    north, south = (set(outwards(ground, [cell_named(name)])) for name in ("A1", "A4"))
    assert north.isdisjoint(south)
    assert north | south == set(ground.size.cells())


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "RGBA"), ("PNG", "P"), ("PNG", "I;16"), ("JPEG", "CMYK"), ("WEBP", "RGB")]
)
def test_a_picture_is_scaled_down_and_given_a_grid(kind, mode):
    reading = read(painting((2400, 1200), kind, mode, colour=0))
    assert reading.layout.size == (20, 10)
    assert Image.open(io.BytesIO(reading.picture)).size == (2048, 1024)


def test_a_size_is_given_or_found_in_the_name_and_a_phone_photograph_is_turned_upright():
    assert read(painting(), name="Crypt_1920x1080_30x15.png").layout.size == (30, 15)
    assert read(painting(), Wanted(SQUARES, size=Size(8, 5))).layout.size == (8, 5)
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read(painting(kind="JPEG", exif=exif)).layout.size == (10, 20)


REFUSED = {
    "empty": lambda: b"",
    "not a map": lambda: b"%PDF-1.7",
    "line 4 has": lambda: "Dear all,\nwe meet on Friday.\nBring dice,\nand snacks.",
    "line 2 has “\\?”": lambda: "###\n#?#",
    "101 × 2": lambda: ("." * 101 + "\n") * 2,
    "no resolution": lambda: '{"name": "Corridor"}',
    "breaks at line 1": lambda: vtt()[:-9],
    "wrong at portals.0.bounds": lambda: vtt(portals=[{}]),
    "wrong at line_of_sight.0.0.x": lambda: vtt(line_of_sight=[line(float("nan"), 0, 1, 1)]),
    "120 × 4": lambda: vtt(resolution={"map_size": {"x": 120, "y": 4}}),
    "20,000 wall segments": lambda: vtt(line_of_sight=[line(*[11, 21, 12, 22] * 10_001)]),
    "60,000 cells long": lambda: vtt(
        resolution={"map_size": {"x": 100, "y": 100}}, line_of_sight=[line(*[0, 0, 99, 99] * 250)]
    ),
    "damaged": lambda: painting()[:60],
    "50 megapixels": lambda: painting((8000, 6300), mode="1", colour=0),
    "25 MB": lambda: bytes(25 * 2**20 + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause]())


@pytest.mark.parametrize(
    "spelt",
    [
        lambda data: base64.encodebytes(data).decode(),
        lambda data: "data:image/png;base64," + base64.b64encode(data).decode(),
        lambda data: base64.b64encode(data).decode().rstrip("="),
    ],
    ids=["in lines", "as a data URL", "unpadded"],
)
def test_a_long_picture_is_read_however_it_is_spelt(spelt):
    file = io.BytesIO()
    Image.linear_gradient("L").resize((1200, 800)).save(file, "PNG", compress_level=0)
    kept = read(vtt(image=spelt(file.getvalue()))).picture
    assert kept == read(file.getvalue(), Wanted(SQUARES, size=Size(6, 4))).picture
