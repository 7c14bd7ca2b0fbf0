"""The `fix` option of `/generate`: `climate arctic, position 5`."""

import random
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.names import Catalog, fold
from rules.plugin.contract.generators import Generator
from rules.referee.core.suggestions import accepted, words
from rules.text import code, list_items, quote

_SURVEYS = 25
_TRIED = (1, 3, 5, 10, 20, 50, 100)


@dataclass(frozen=True)
class Step:
    name: str
    options: Sequence[str]


@cache
def known_steps(generator: Generator) -> Catalog[Step]:
    """A generator is a plain function, so its steps are found by running it: at random, then down each choice."""
    dice = Dice(rng=random.Random(0))
    found = {name: options for _ in range(_SURVEYS) for name, options in generator.make(dice).options.items()}
    for name, options in list(found.items()):
        for option in (*options[:2], *options[-1:]):
            with suppress(Refusal):  # a step's options may depend on the dice before it
                found |= generator.make(dice, {name: option}).options
    return Catalog("step", [Step(name, options) for name, options in found.items()])


def read_fixes(generator: Generator, text: str) -> dict[str, str]:
    """Values by the name of their step."""
    fixed: dict[str, str] = {}
    for piece in list_items(text, ",;"):
        name, value = _split(known_steps(generator), piece)
        if not value:
            raise Refusal(f"{quote(piece)} needs a step and a value. Write it as {code(f'{name} …')}.")
        if fold(fixed.setdefault(name, value)) != fold(value):
            raise Refusal(f"{name} is fixed twice, with different values. Keep one.")
    return fixed


def complete_fix(generator: Generator, piece: str) -> list[str]:
    steps = known_steps(generator)
    step, value = _leading(steps, piece.split(), whole=True)
    if step and (step.options or value):
        return _with_options(step, value) or [piece]
    found = steps.suggest(piece)
    if len(found) == 1 and found[0].options:
        return _with_options(found[0], "")
    return [example for each in found if (example := _example(generator, each.name))]


def _with_options(step: Step, text: str) -> list[str]:
    options = (" ".join(re.sub("[,;:=]", " ", option).split()) for option in words(step.options, text))
    return [f"{step.name} {option[:60].rstrip()}" for option in options]


@cache
def _example(generator: Generator, name: str) -> str:
    """A step's name alone is refused, so it is offered with a value that it takes."""

    def attempt(fix: str) -> None:
        generator.make(Dice(rng=random.Random(0)), read_fixes(generator, fix))

    fixes = _with_options(known_steps(generator).find(name), "") or [f"{name} {number}" for number in _TRIED]
    return next(accepted(fixes, attempt), "")


def _split(steps: Catalog[Step], piece: str) -> tuple[str, str]:
    if assigned := re.fullmatch(r"([^:=]+)[:=](.*)", piece):
        return _step(steps, assigned[1].strip()), assigned[2].strip()
    step, value = _leading(steps, piece.split(), whole=True)
    if not step or not value:
        step, value = _leading(steps, piece.split(), whole=False)
    return (step.name, value) if step else (_step(steps, piece.split()[0]), piece.partition(" ")[2])


def _leading(steps: Catalog[Step], parts: list[str], *, whole: bool) -> tuple[Step | None, str]:
    """The step that the most words name, whole or by a prefix that leaves a value, and the words left over."""
    for cut in range(min(len(parts) - (not whole), 6), 0, -1):
        if step := (steps.exact if whole else steps.get)(" ".join(parts[:cut])):
            return step, " ".join(parts[cut:])
    return None, ""


def _step(steps: Catalog[Step], name: str) -> str:
    """A numbered step, such as `Moon 4`, may be too rare to have been met."""
    unnumbered = {re.sub("[0-9]+", "#", fold(step.name)) for step in steps}
    if not steps.exact(name) and re.sub("[0-9]+", "#", fold(name)) in unnumbered:
        return name
    return steps.find(name).name
