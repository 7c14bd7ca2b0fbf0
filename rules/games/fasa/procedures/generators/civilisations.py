"""A civilisation's five technological and three sociopolitical indices."""

from functools import partial

from rules.arithmetic import clamp
from rules.data import NamedRow, load_catalog
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.plugin.contract.generators import Steps, generator
from rules.text import quote

DIGITS = "0123456789A"
TECHNOLOGICAL = 5


class Index(NamedRow):
    """The data file explains its fields."""

    ratings: tuple[str, ...]
    by_red: tuple[int, ...] = ()
    wraps: bool = False
    led_by: str = ""
    bonus: tuple[int, ...] = ()

    def roll(self, earlier: dict[str, int], dice: Dice) -> int:
        red, white = dice.roll(2, 6)
        while self.wraps and white == 6:
            white = dice.die(6)
        rating = red + white - 2 + self.bonus[earlier[self.led_by]] if self.led_by else white + self.by_red[red - 1]
        return rating % 10 if self.wraps else clamp(rating, 0, len(self.ratings) - 1)

    @property
    def digits(self) -> tuple[str, ...]:
        return tuple(DIGITS[: len(self.ratings)])

    def read(self, text: str, _: Dice) -> int:
        digit = "A" if text.strip() == "10" else text.strip().upper()
        if digit not in self.digits:
            raise Refusal(f"{self.name} cannot be {quote(text)}. Give a rating from 0 to {self.digits[-1]}.")
        return self.digits.index(digit)

    def show(self, rating: int) -> str:
        return f"{DIGITS[rating]}, {self.ratings[rating]}"


INDICES = load_catalog(PACKAGE, "data/indices.toml", "index", Index)


@generator("civilisation", "A civilisation's technology and society, with its index", "civilization")
def civilisation(steps: Steps) -> None:
    steps.title = steps.given("Name", "Civilisation")
    steps.show("Index", "")
    ratings: dict[str, int] = {}
    for index in INDICES:
        ratings[index.name] = steps.step(index.name, partial(index.roll, ratings), index.read, index.show, index.digits)
    digits = "".join(DIGITS[rating] for rating in ratings.values())
    steps.show("Index", f"{digits[:TECHNOLOGICAL]}-{digits[TECHNOLOGICAL:]}")
