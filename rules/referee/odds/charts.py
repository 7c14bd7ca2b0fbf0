"""Charts of odds. They bring their own background, so they read the same in light and dark themes."""

from collections.abc import Sequence
from io import BytesIO
from itertools import count

from PIL import Image, ImageDraw, ImageFont

from rules.arithmetic import divided_up
from rules.dice.odds import Distribution
from rules.plugin.model.results import Grade
from rules.referee.odds.grades import Grades, passing
from rules.text import percent

WIDTH, MARGIN, TEXT, LINE, KEY_LINE = 800, 32, 30, 52, 42
TITLE, TOP, FLOOR = 42, 72, 416
MOST_BARS = 100

_PAPER, _INK, _FAINT, _RULE = "#1f2530", "#f2f4f8", "#b4bdcc", "#3d4656"
_BAR, _REST = "#5aa9f0", "#66728a"
# Blue against orange, which colour-blind readers can tell apart.
_SHADES = {
    True: ((196, 228, 255), (28, 104, 200)),
    None: ((170, 176, 188), (120, 126, 140)),
    False: ((244, 160, 84), (164, 72, 28)),
}


class _Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH, height), _PAPER)
        self.draw = ImageDraw.Draw(self.image)
        self.font = ImageFont.load_default(TEXT)

    def write(self, x: float, y: float, text: str, anchor: str = "lm", colour: str = _INK) -> None:
        self.draw.text((x, y), text, colour, self.font, anchor)

    def png(self) -> bytes:
        out = BytesIO()
        self.image.save(out, "PNG")
        return out.getvalue()


def ladder_chart(rungs: Sequence[tuple[str, Grades]], order: Sequence[Grade]) -> bytes:
    """A bar to each rung, cut into its grades, with the chance of success beside it and a key below."""
    measure = ImageFont.load_default(TEXT).getlength
    columns = 2 if max(measure(str(grade)) for grade in order) < WIDTH / 2 - MARGIN - LINE else 1
    key_rows, key_top = divided_up(len(order), columns), TOP + LINE * len(rungs) + 16
    canvas, colours = _Canvas(key_top + KEY_LINE * key_rows + MARGIN), _colours(order)
    canvas.write(MARGIN, TITLE, "Difficulty" if len(rungs) > 1 else "Each grade")
    canvas.write(WIDTH - MARGIN, TITLE, "Success", "rm")
    left = MARGIN + max(measure(f"{label}  ") if label else 0 for label, _ in rungs)
    length = WIDTH - MARGIN - measure("  100.0%") - left
    for at, (label, grades) in enumerate(rungs):
        x, y = left, TOP + LINE * (at + 0.5)
        canvas.write(left - 14, y, label, "rm")
        for grade in (grade for grade in order if grade in grades):
            width = length * float(grades[grade])
            canvas.draw.rectangle((x, y - 19, x + width, y + 19), colours[grade], _PAPER if width > 4 else None)
            if grade.letters and measure(grade.letters) + 2 < width:
                canvas.write(x + width / 2, y, grade.letters, "mm", _PAPER if sum(colours[grade]) > 430 else _INK)
            x += width
        canvas.write(WIDTH - MARGIN, y, percent(passing(grades)), "rm")
    for at, grade in enumerate(order):
        x, y = MARGIN + at // key_rows * (WIDTH / 2 - MARGIN), key_top + KEY_LINE * (at % key_rows + 0.5)
        canvas.draw.rectangle((x, y - 13, x + 26, y + 13), colours[grade])
        canvas.write(x + 38, y, str(grade), colour=_FAINT)
    return canvas.png()


def _colours(order: Sequence[Grade]) -> dict[Grade, tuple[int, ...]]:
    colours = {}
    for passed, (first, last) in _SHADES.items():
        grades = [grade for grade in order if grade.passed is passed]
        for at, grade in enumerate(grades):
            along = at / (len(grades) - 1) if len(grades) > 1 else 0.6 if passed else 0
            colours[grade] = tuple(round(a + (b - a) * along) for a, b in zip(first, last, strict=True))
    return colours


def totals_chart(odds: Distribution, least: int | None) -> bytes:
    """The chance of each total, or of each run of totals where there are many. Those below `least` are grey."""
    low, run, shares = _runs(odds, least)
    canvas, tick = _Canvas(FLOOR + 64), _round_step(max(shares) / 4)
    canvas.write(MARGIN, TITLE, "Chance of each total" if run == 1 else f"Chance of each run of {run:,} totals")
    levels = [line * tick for line in range(int(max(shares) / tick) + 1)]
    left = MARGIN + max(canvas.font.getlength(f"{level:g}%  ") for level in levels)
    scale, step = (FLOOR - TOP - 12) / max(shares), (WIDTH - MARGIN - left) / len(shares)
    for level in levels:
        canvas.draw.line((left, FLOOR - level * scale, WIDTH - MARGIN, FLOOR - level * scale), _RULE, 2)
        canvas.write(left - 12, FLOOR - level * scale, f"{level:g}%", "rm", _FAINT)
    for at, share in enumerate(shares):
        x, colour = left + at * step, _BAR if least is None or low + at * run >= least else _REST
        if share:
            canvas.draw.rectangle((x + step * 0.1, FLOOR - share * scale, x + step * 0.85, FLOOR), colour)
    end = low + run * len(shares)
    room = max(canvas.font.getlength(f" {total} ") for total in (low, end)) + 4
    every = max(int(_round_step(room / step * run)), 1)
    for total in range(low + -low % every, end, every):
        if (x := left + (total - low + 0.5) / run * step) + room / 2 < WIDTH + 8:
            canvas.write(x, FLOOR + 30, str(total), "mm")
    return canvas.png()


def _runs(odds: Distribution, least: int | None) -> tuple[int, int, list[float]]:
    """The first total, how many totals make a bar, and each bar in per cent."""
    low, high = odds.likely
    run = divided_up(high - low + 1, MOST_BARS)
    if least is not None:
        low -= (low - least) % run  # so that no bar straddles it
    ways = [0] * ((high - low) // run + 1)
    for total, number in odds.ways.items():
        if low <= total <= high:
            ways[(total - low) // run] += number
    return low, run, [100 * number / odds.all_ways for number in ways]


def _round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20… that is no smaller."""
    return next(step for power in count(-2) for digit in (1, 2, 5) if (step := digit * 10.0**power) >= least)
