"""Plays the cases in `cases/*.toml`.

`a` and `b` are ordinary people but for the stats given, with `a_gear` and `b_gear`. `a_only` and `b_only` take the
place of the ordinary stats, and `npc` makes b one. Each of `steps` is done by or to `a` with exactly its `dice`.
Then `says` is sought in the last report, which must not hold `lacks`. `needs` and `group` are a's target and Strength
Group against b, and `figures`, `status` and `wounds` are those of whoever `of` names.
"""

import tomllib
from pathlib import Path

import pytest

from rules.errors import Refusal
from rules.games.aftermath.combat.to_hit import prepare_attack
from rules.games.aftermath.game import GAME
from rules.report import Report
from rules.text import for_gm

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
CASES = [case for file in FILES for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]]
PEOPLE = ("target", "patient", "therapist", "gear", "sheet")


def enrol(ruins, case, who):
    stats, gear, npc = case.get(who, ""), case.get(f"{who}_gear", ()), who == "b" and "npc" in case
    if only := case.get(f"{who}_only"):
        return ruins.enrol(f"P{len(ruins.cast) + 1}", only, stats, gear=gear, npc=npc)
    return ruins.person(stats, *gear, npc=npc)


def take(ruins, people, step):
    step = dict(step)
    by, dice = step.pop("by", "a"), step.pop("dice", ())
    sheet, other = people[by], people["b" if by == "a" else "a"]
    options = {name: people[value] if name in PEOPLE else value for name, value in step.items()}
    (verb, what), *rest = options.items()
    options = dict(rest)
    steps = {
        "do": lambda: ruins.do(what, *dice, character=sheet, **options),
        "gm": lambda: ruins.do(what, *dice, **options),
        "afflict": lambda: ruins.afflict(sheet, what, options.get("numbers", ""), *dice),
        "wait": lambda: ruins.wait(sheet, what, *dice, **options),
        "damage": lambda: ruins.damage(sheet, what, options.get("kind", "lethal"), *dice),
        "heal": lambda: ruins.tell(dice, GAME.combat.heal, sheet, what, options["kind"]),
        "attack": lambda: ruins.attack(sheet, other, *dice, modifier=what, **options),
        "roll": lambda: ruins.check(ruins.prepare(what, sheet, **options), *dice),
        "stance": lambda: ruins.stance(sheet, what),
        "gear": lambda: Report("").say(*map(GAME.sheet.describe, what.gear)),
        "sheet": lambda: Report("").say(*(line for lines in GAME.sheet.sections(what).values() for line in lines)),
    }
    return steps[verb]()


def in_a_line(report):
    fields = (f"{name} {value}" for name, value in report.fields.items())
    return for_gm(" | ".join([report.title, *report.body, *fields]))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_case(ruins, case):
    people = {who: enrol(ruins, case, who) for who in "ab"}
    ruins.using(*case.get("options", ()))
    said = ""
    for step in case.get("steps", ()):
        try:
            said = in_a_line(take(ruins, people, step))
        except Refusal as refusal:
            said = f"refused: {refusal}"
            assert step is case["steps"][-1], said
            assert case.get("says", "").startswith("refused"), said
    sheet = people[case.get("of", "a")]
    blow = ruins.request(*people.values(), case.get("modifier", ""), range=case.get("range"))
    found = {
        "says": lambda: case["says"] if case["says"] in said else said,
        "lacks": lambda: said if case["lacks"] in said else case["lacks"],
        "needs": lambda: GAME.combat.to_hit(ruins, blow).judge.target,
        "group": lambda: prepare_attack(ruins, blow).group,
        "figures": lambda: {name: ruins.stat(sheet, name) for name in case["figures"]},
        "status": lambda: ruins.status(sheet),
        "wounds": lambda: list(ruins.wounds(sheet)),
    }
    expected = {name: case[name] for name in found if name in case}
    assert expected
    assert {name: found[name]() for name in expected} == expected
