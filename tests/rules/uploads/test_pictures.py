"""A large picture is scaled down a tile at a time, which must not show."""

from io import BytesIO

import pytest
from PIL import ExifTags, Image

from rules.errors import Refusal
from rules.uploads.pictures import scaled_down


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def kept(data, side):
    return Image.open(BytesIO(scaled_down(data, side)[0]))


def is_near(pixel, colour):
    return all(abs(one - other) < 12 for one, other in zip(pixel, colour, strict=True))


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_what_is_clear_turns_white_and_no_seam_shows(mode):
    image = Image.new("RGBA", (1801, 1201), (0, 0, 0, 0))
    image.paste((200, 0, 0, 255), (0, 0, 1400, 1201))
    small = kept(saved(image.convert(mode)), 600)
    assert small.size == (600, 400)
    assert all(is_near(small.getpixel((x, y)), (200, 0, 0)) for x in range(440) for y in (0, 171, 399))
    assert is_near(small.getpixel((599, 399)), (255, 255, 255))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert kept(saved(Image.new("RGB", (1600, 800)), kind, exif=exif), 200).size == (100, 200)


def test_an_endless_strip_is_refused():
    with pytest.raises(Refusal, match="Scale it down"):
        scaled_down(saved(Image.new("1", (1, 70_000))))
