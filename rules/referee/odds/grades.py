"""The chance of each of a check's results."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from rules.plugin.contract.checks import Judge, odds
from rules.plugin.model.results import Grade
from rules.text import bold, percent

Grades = Mapping[Grade, Fraction]


def mixed(judges: Iterable[tuple[Judge, Fraction]]) -> Grades:
    """For a check that one of several judges will roll, as when a card comes first."""
    grades: dict[Grade, Fraction] = defaultdict(Fraction)
    for judge, weight in judges:
        for grade, share in odds(judge).items():
            grades[grade] += weight * share
    return grades


def passing(grades: Grades) -> Fraction:
    return sum((share for grade, share in grades.items() if grade.passed), Fraction())


def in_order(several: Iterable[Grades]) -> list[Grade]:
    """Successes, stand-offs, then failures. Within each, grades keep the order in which the dice come to them."""
    order: list[Grade] = []
    for grades in several:
        met = list(grades)
        for at, grade in enumerate(met):
            if grade not in order:
                order.insert(next((order.index(later) for later in met[at:] if later in order), len(order)), grade)
    return sorted(order, key=lambda grade: (True, None, False).index(grade.passed))


def in_a_row(chances: Iterable[tuple[object, Fraction]]) -> str:
    """Labelled chances, which wrap only between one and the next."""
    return " · ".join(f"{bold(f'{label}:')}\xa0{percent(chance)}" for label, chance in chances)
