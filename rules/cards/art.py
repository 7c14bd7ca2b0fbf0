"""Paints a card. Its name seeds its sky and skyline and spells its seal, so imported cards have art too."""

import io
import math
import random
import unicodedata
from functools import cache

from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

from rules.cards.card import Card, Way
from rules.text import shorten

# Painted at twice the final size, for smooth lines.
WIDTH, HEIGHT = 720, 1080
GOLD, PALE, INK = "#e8c170", "#fff4d8", "#0a0c18"
GOOD, BAD = "#7fe3b4", "#ff8f80"
WINDOW = (44, 140, WIDTH - 44, HEIGHT - 140)
SEAL, SEAL_RADIUS = complex(WIDTH / 2, 510), 215

Pen = ImageDraw.ImageDraw


def paint(card: Card, way: Way) -> bytes:
    rng = random.Random(card.name)
    image = _sky(card, rng)
    pen = ImageDraw.Draw(image)
    if card.vortex:
        _spiral(pen)
    else:
        _skyline(pen, rng)
        _seal(pen, card.name, rng)
    _frame(pen)
    _title(pen, card.name)
    _end(pen, "upright", card.upright.grade)
    image = image.rotate(180)
    _end(ImageDraw.Draw(image), "reversed", card.reversed.grade)
    image = image.reduce(2)
    out = io.BytesIO()
    (image if way == "reversed" else image.rotate(180)).save(out, "PNG", compress_level=2)
    return out.getvalue()


def _sky(card: Card, rng: random.Random) -> Image.Image:
    """Blues and greens for a card that helps when upright, and reds and violets for one that hinders."""
    hue = 265 if card.vortex else rng.randrange(*((170, 245) if card.upright.grade > 0 else (290, 385))) % 360
    dark, middle, light = (ImageColor.getrgb(f"hsl({hue}, 65%, {level}%)") for level in (6, 17, 52))
    column = ImageOps.colorize(Image.linear_gradient("L"), dark, light, middle).resize((1, HEIGHT))
    image = column.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(image)
    for _ in range(110):
        _circle(pen, complex(rng.randrange(WIDTH), rng.randrange(HEIGHT)), rng.choice((1, 1, 1, 2, 3)), fill=PALE)
    return image


def _skyline(pen: Pen, rng: random.Random) -> None:
    ground = WINDOW[3]
    _circle(pen, complex(rng.randrange(110, WIDTH - 110), ground - 85), rng.randrange(40, 70), fill=PALE)
    for left in range(WINDOW[0] - 20, WINDOW[2], 34):
        right = left + rng.randrange(22, 46)
        top = ground - rng.randrange(25, 125)
        spire = ((left + right) // 2, top - rng.choice((0, 20, 70)))
        pen.polygon([(left, ground), (left, top), spire, (right, top), (right, ground)], fill=INK)
        if rng.random() < 0.5:
            _circle(pen, complex(spire[0], top + 16), 3, fill=GOLD)


def _seal(pen: Pen, name: str, rng: random.Random) -> None:
    """A ring with an orb for each letter, joined by chords."""
    _circle(pen, SEAL, SEAL_RADIUS, fill=INK, outline=GOLD, width=7)
    _circle(pen, SEAL, SEAL_RADIUS + 16, outline=GOLD, width=2)
    for tick in range(60):
        _line(pen, _around(tick / 60, SEAL_RADIUS + 16), _around(tick / 60, SEAL_RADIUS + (24 if tick % 5 else 36)), 2)
    letters = [ord(letter) for letter in name.lower().removeprefix("the ") if not letter.isspace()][:7]
    start = rng.random()
    orbs = []
    for at, letter in enumerate(letters):
        radius = 22 + letter % 5 * 8
        orbs.append((_around(start + at / len(letters), SEAL_RADIUS - radius - letter % 3 * 14 - 4), radius, letter))
    _circle(pen, SEAL, rng.randrange(95, 150), outline=GOLD, width=2)
    for centre, _, letter in orbs:
        _line(pen, centre, orbs[letter % len(orbs)][0] if letter % 2 else SEAL, 3)
    for centre, radius, letter in [*orbs, (SEAL, rng.randrange(26, 52), sum(letters))]:
        _orb(pen, centre, radius, letter)


def _orb(pen: Pen, centre: complex, radius: int, letter: int) -> None:
    _circle(pen, centre, radius, fill=GOLD if letter % 4 == 0 else INK, outline=GOLD, width=4)
    if letter % 4 == 0:
        _circle(pen, centre + radius * 0.25 * 1j ** (letter / 3), radius * 0.68, fill=INK)
    elif letter % 4 == 1:
        _circle(pen, centre, radius * 0.3, fill=PALE)
    elif letter % 4 == 2:
        _circle(pen, centre, radius * 0.62, outline=GOLD, width=2)
    else:
        for dot in range(3):
            _circle(pen, centre + radius * 0.45 * 1j ** (letter + dot * 4 / 3), radius * 0.14, fill=PALE)


def _spiral(pen: Pen) -> None:
    for arm in range(5):
        for step in range(20, 330):
            centre = _around(arm / 5 + step / 190, (step / 13) ** 2) + 70j
            _circle(pen, centre, step / 42, fill=PALE if arm == 0 else GOLD)


def _frame(pen: Pen) -> None:
    pen.rectangle((0, 0, WIDTH, HEIGHT), outline=INK, width=WINDOW[0])
    pen.rectangle((0, 0, WIDTH, WINDOW[1]), fill=INK)
    pen.rectangle((0, WINDOW[3], WIDTH, HEIGHT), fill=INK)
    pen.rectangle(WINDOW, outline=GOLD, width=3)
    pen.rounded_rectangle((16, 16, WIDTH - 17, HEIGHT - 17), 30, outline=GOLD, width=6)


def _title(pen: Pen, name: str) -> None:
    """Pillow's own font has little beyond ASCII, so a name in another script is left to the seal and the reply."""
    letters = unicodedata.normalize("NFKD", name.replace("’", "'").upper())
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if not text.isascii():
        return
    text = shorten(text, 30).replace("…", "...")
    size = next((size for size in range(64, 20, -4) if _font(size).getlength(text) <= WIDTH - 150), 20)
    pen.rectangle((WINDOW[0], WINDOW[1], WINDOW[2], WINDOW[1] + 92), fill=GOLD)
    pen.text((WIDTH / 2, WINDOW[1] + 46), text, INK, _font(size), "mm", stroke_width=1)


def _end(pen: Pen, way: Way, grade: int) -> None:
    """The end that is uppermost says which way up the card is, and its grade."""
    pen.text((62, 82), way.upper(), GOLD, _font(42), "lm")
    for pip in range(abs(grade)):
        x = WIDTH - 96 - pip * 84
        _circle(pen, complex(x, 82), 36, fill=GOOD if grade > 0 else BAD)
        pen.rectangle((x - 21, 77, x + 21, 87), fill=INK)
        if grade > 0:
            pen.rectangle((x - 5, 61, x + 5, 103), fill=INK)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _around(turns: float, radius: float) -> complex:
    return SEAL + radius * complex(math.cos(turns * math.tau), math.sin(turns * math.tau))


def _line(pen: Pen, start: complex, end: complex, width: int) -> None:
    pen.line((start.real, start.imag, end.real, end.imag), GOLD, width)


def _circle(
    pen: Pen, centre: complex, radius: float, fill: str | None = None, outline: str | None = None, width: int = 1
) -> None:
    pen.circle((centre.real, centre.imag), radius, fill, outline, width)
