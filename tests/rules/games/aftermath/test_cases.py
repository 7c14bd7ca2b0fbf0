"""Plays the cases in `cases/*.toml`.

`a` and `b` are ordinary people but for the stats given, with `a_gear` and `b_gear`. Each of `steps` is done by or to
`a` with exactly its `dice`. Then `says` is sought in the last report, `needs` is a's target against b, and `figures`,
`status` and `wounds` are those of whoever `of` names.
"""

import tomllib
from pathlib import Path

import pytest

from rules.errors import Refusal
from rules.text import for_gm

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
CASES = [case for file in FILES for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]]


def take(ruins, people, step):
    step = dict(step)
    sheet, dice = people[step.pop("by", "a")], step.pop("dice", ())
    options = {name: people[value] if name in ("target", "patient") else value for name, value in step.items()}
    (verb, what), *rest = options.items()
    options = dict(rest)
    steps = {
        "do": lambda: ruins.do(what, *dice, character=sheet, **options),
        "afflict": lambda: ruins.afflict(sheet, what, options.get("numbers", ""), *dice),
        "wait": lambda: ruins.wait(sheet, what, *dice, **options),
        "damage": lambda: ruins.damage(sheet, what, options.get("kind", "lethal"), *dice),
        "attack": lambda: ruins.attack(sheet, people["b"], *dice, modifier=what, **options),
        "roll": lambda: ruins.check(ruins.prepare(what, sheet, **options), *dice),
        "stance": lambda: ruins.stance(sheet, what),
    }
    return steps[verb]()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_case(ruins, case):
    people = {who: ruins.person(case.get(who, ""), *case.get(f"{who}_gear", ())) for who in "ab"}
    ruins.using(*case.get("options", ()))
    said = ""
    for step in case.get("steps", ()):
        try:
            report = take(ruins, people, step)
        except Refusal as refusal:
            assert step is case["steps"][-1]
            said = f"refused: {refusal}"
            assert case.get("says", "").startswith("refused"), said
        else:
            said = for_gm(" | ".join([*report.body, *(f"{name} {value}" for name, value in report.fields.items())]))
    sheet = people[case.get("of", "a")]
    found = {
        "says": lambda: case["says"] if case["says"] in said else said,
        "needs": lambda: ruins.needs(*people.values(), case.get("modifier", "")),
        "figures": lambda: {name: ruins.stat(sheet, name) for name in case["figures"]},
        "status": lambda: ruins.status(sheet),
        "wounds": lambda: list(ruins.wounds(sheet)),
    }
    expected = {name: case[name] for name in found if name in case}
    assert expected
    assert {name: found[name]() for name in expected} == expected
