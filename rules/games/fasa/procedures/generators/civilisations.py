"""A civilisation's five technological and three sociopolitical indices."""

from collections.abc import Callable

from rules.arithmetic import clamp
from rules.data import NamedRow, load_catalog
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.plugin.contract.generators import Steps, generator
from rules.text import quote

DIGITS = "0123456789A"


class Index(NamedRow):
    ratings: tuple[str, ...]


INDICES = load_catalog(PACKAGE, "data/indices.toml", "index", Index)


@generator("civilisation", "A civilisation's technology and society, with its index", "civilization")
def civilisation(steps: Steps) -> None:
    name = steps.given("Name", "Civilisation")
    steps.show("Index", "")
    space = _index(steps, "Space", _space)
    physical = _index(steps, "Physical", _physical)
    engineering = _index(steps, "Engineering", _led_by(physical // 2 - 2))
    planetary = _index(steps, "Planetary", _led_by(physical // 2 - 2))
    life = _index(steps, "Life", _led_by(engineering // 2 - 2))
    social = _index(steps, "Social", _led_by(max(0, (space - 3) // 2)))
    military = _index(steps, "Military", _led_by(engineering // 2 - 2))
    culture = _index(steps, "Culture", _culture)
    halves = ((space, physical, engineering, planetary, life), (social, military, culture))
    index = "-".join("".join(DIGITS[rating] for rating in half) for half in halves)
    steps.show("Index", index)
    steps.title = name


def _index(steps: Steps, name: str, roll: Callable[[Dice], int]) -> int:
    ratings = INDICES.find(name).ratings
    digits = tuple(DIGITS[: len(ratings)])

    def read(text: str, _: Dice) -> int:
        digit = "A" if text.strip() == "10" else text.strip().upper()
        if digit not in digits:
            raise Refusal(f"{name} cannot be {quote(text)}. Give a rating from 0 to {digits[-1]}.")
        return digits.index(digit)

    def rolled(dice: Dice) -> int:
        return clamp(roll(dice), 0, len(ratings) - 1)

    return steps.step(name, rolled, read, lambda rating: f"{DIGITS[rating]}, {ratings[rating]}", digits)


def _space(dice: Dice) -> int:
    red, white = dice.roll(2, 6)
    return white if red <= 4 else white - 2


def _physical(dice: Dice) -> int:
    red, white = dice.roll(2, 6)
    return white + (-1, 0, 2)[(red - 1) // 2]


def _led_by(modifier: int) -> Callable[[Dice], int]:
    return lambda dice: sum(dice.roll(2, 6)) - 2 + modifier


def _culture(dice: Dice) -> int:
    red, white = dice.roll(2, 6)
    while white == 6:
        white = dice.die(6)
    return (white if red <= 3 else white + 5) % 10
