import random

import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.plugin.contract.generators import generator
from rules.referee.tables.fixes import complete_fix, known_steps, read_fixes
from rules.tables.table_set import TableSet, read_tables
from rules.text import plain

SHELF = TableSet(
    read_tables("""
    [climate]
    dice = "1d6"
    1-3 = "Warm Temperate"
    4-5 = "[[1d3]] deserts"
    6 = "[[odd]]"

    [odd]
    dice = "1d2"
    1 = "Molten"
    2 = "Frozen"
    """)
)
GENERATORS = {f"{game.id}/{each.name}": each for game in GAMES.values() for each in game.generators}


@generator("world", "A world")
def world(steps):
    steps.title = steps.given("Name", "Nameless")
    size = steps.number("Size", "1d6", low=1, high=9)
    steps.show("Width", size * 1000)
    steps.number("Day length", lambda dice: size + dice.die(6))
    steps.table("Climate", SHELF, "climate")
    if steps.choice("Moon", ["no", "yes"]) == "yes":
        steps.step("Moon colour", lambda dice: dice.pick(["red", "grey", "blue"]), lambda text, _: text)


def lines(steps):
    return [plain(line) for line in steps.report().lines]


def test_each_step_is_a_line_with_its_faces():
    assert lines(world.make(Dice([2, 3, 4, 1]))) == [
        "Size: 2 [2]",
        "Width: 2000",
        "Day length: 5 [3]",
        "Climate: 1 deserts [4, 1]",
        "Moon: no",
    ]


@pytest.mark.parametrize(("value", "line"), [("warm", "Warm Temperate"), ("frozen", "Frozen"), ("2", "Warm Temperate")])
def test_a_fixed_step_rolls_nothing(value, line):
    dice = Dice([3])
    steps = world.make(dice, read_fixes(world, f"name Keeno V; size=9, clim {value}"))
    assert (steps.title, dice.faces) == ("Keeno V", [3])
    assert lines(steps)[2:4] == ["Day length: 12 [3]", f"Climate: {line} [fixed]"]


def test_a_reroll_keeps_the_other_faces_and_dependants_follow():
    before = world.make(Dice([2, 3, 6, 1]), {"Moon": "yes"})
    kept = {name: throws for name, throws in before.throws.items() if name != "Size"}
    after = world.make(Dice([5]), {"Moon": "yes"}, kept)
    assert lines(after) == ["Size: 5 [5]", "Width: 5000", "Day length: 8 [3]", *lines(before)[3:]]


def test_steps_behind_a_choice_can_be_fixed_and_completed():
    assert read_fixes(world, "moon yes, moon colour pale green") == {"Moon": "yes", "Moon colour": "pale green"}
    assert complete_fix(world, "day") == ["Day length 1"]
    assert complete_fix(world, "climate fr") == ["Climate Frozen"]


@pytest.mark.parametrize(
    ("fix", "cause"),
    [("sise 3", "Did you mean Size"), ("size", "needs"), ("size 10", "1 to 9"), ("climate wet", "no climate result")],
)
def test_a_bad_fix_is_refused(fix, cause):
    with pytest.raises(Refusal, match=cause):
        world.make(Dice(), read_fixes(world, fix))


@pytest.mark.parametrize("name", GENERATORS)
def test_every_generator_replays_rerolls_and_takes_each_fix_that_it_offers(name):
    each, dice = GENERATORS[name], Dice(rng=random.Random(3))
    made = each.make(dice)
    assert each.make(dice, before=made.throws).report() == made.report()
    for part in made.throws:
        assert each.make(dice, before={step: throws for step, throws in made.throws.items() if step != part}).throws
    for step in known_steps(each):
        if step.options and step.options == made.options.get(step.name):
            for offer in complete_fix(each, step.name):
                assert list(fixed := read_fixes(each, offer)) == [step.name]
                assert each.make(dice, fixed, made.throws).report().lines
