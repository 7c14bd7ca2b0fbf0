"""Star systems and their terrestrial worlds."""

from rules.data import Row
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.fasa.checks.levels import numeral
from rules.games.fasa.tables import TABLES
from rules.plugin.contract.generators import Steps, generator
from rules.text import quote

EARTH = {"Diameter": (13_000, "km"), "Circumference": (40_000, "km"), "Surface area": (510_000_000, "km²")}


class Gravity(Row):
    tenths: tuple[int, int]
    percent: int


@generator("star-system", "Stars, terrestrial planets and their moons", "system")
def star_system(steps: Steps) -> None:
    steps.title = f"{steps.given('Name', 'Unnamed')} system"
    for number, position in enumerate(_positions(steps), 1):
        steps.heading(f"Planet {numeral(position)}" + (f" ({number})" if number > 1 else ""))
        _moons(steps, "" if number == 1 else f" of planet {number}")


@generator("world", "A star system and the first of its terrestrial worlds", "planet")
def world(steps: Steps) -> None:
    name = steps.given("Name", "Planet")
    steps.title = f"{name} {numeral(_positions(steps)[0])}"
    _moons(steps)
    steps.heading("The world")
    band = steps.table("Gravity", TABLES, "gravity", column="Gravity").read(Gravity)
    tenths = steps.step("G", lambda dice: _within(band, dice), _read_gravity, lambda tenths: f"{tenths / 10} G")
    for measure, (size, unit) in EARTH.items():
        steps.show(measure, f"{size * tenths // 10:,} {unit}")
    for area in ("Land", "Water"):
        drawn = steps.table(area, TABLES, area.lower())
        steps.show(area, drawn.text.replace("(s)", "" if drawn.values == [1] else "s"))
    steps.table("Day", TABLES, "day-length")
    steps.table("Atmosphere", TABLES, "atmosphere")
    steps.table("Climate", TABLES, "climate")


def _count(steps: Steps, name: str, table: str, low: int) -> int:
    return steps.number(name, lambda dice: int(TABLES.roll(table, dice).text), low, 6)


def _positions(steps: Steps) -> list[int]:
    _count(steps, "Stars", "stars", 1)
    planets = _count(steps, "Planets", "planets", 1)
    names = ["Position", *(f"Position {number}" for number in range(2, planets + 1))]
    return [steps.number(name, "1d6", 1, 8, numeral) for name in names]


def _moons(steps: Steps, whose: str = "") -> None:
    for moon in range(1, _count(steps, f"Moons{whose}", "satellites", 0) + 1):
        steps.choice(f"Moon {moon}{whose}", ("uninhabitable", "terrestrial"), _habitable)


def _habitable(dice: Dice) -> str:
    return "terrestrial" if sum(dice.roll(2, 6)) == 2 else "uninhabitable"


def _within(band: Gravity, dice: Dice) -> int:
    """One die spreads evenly from the bottom of the band to the top."""
    low, high = band.tenths
    return low + round((dice.die(6) - 1) * (high - low) / 5)


def _read_gravity(text: str, _: Dice) -> int:
    choices = {f"{tenths / 10:{form}}": tenths for tenths in range(5, 26) for form in ("g", ".1f")}
    if (tenths := choices.get(text.upper().removesuffix("G").strip())) is None:
        raise Refusal(f"G cannot be {quote(text)}. Give 0.5 to 2.5, to one decimal.")
    return tenths
