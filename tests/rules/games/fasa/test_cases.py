"""Rule cases as data. Each `cases.toml` beside the tests holds scenes between Mira and Tom.

A case gives `mira` and `tom` further stats, `gear` to Mira and `his` to Tom, and with `fight` seats both.
Each step does one thing, `by` Mira unless it says otherwise, and must roll exactly its `dice`. Then:
`shows` gives how fields start, `says` and `omits` words of the reply, `refused` words of a refusal,
`ap` the actor's points left, and `mira` or `tom` their CURR OP END, MAX OP END and condition.
"""

import tomllib
from pathlib import Path

import pytest

from rules.errors import Refusal
from rules.games.fasa.state import points_left
from rules.plugin.contract.checks import Opponent
from rules.plugin.parsing.durations import read_duration
from rules.report import Report

FILES = sorted(Path(__file__).parent.glob("*/cases.toml"))
CASES = [case for file in FILES for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]]


def perform(table, step, actor, other):
    dice = step.get("dice", [])
    options = dict(step.get("with", {}))
    for name in {"target", "character", "teacher", "against"} & options.keys():
        options[name] = table.character(options[name])
    if "against" in step:
        options["against"] = Opponent(other, step["against"] or None)
    match step:
        case {"act": action}:
            return table.act(table.fighter(actor), action, step.get("count", 1), dice)
        case {"attack": weapon}:
            return table.attack(actor, other, dice, weapon=weapon or None, **options)
        case {"check": name}:
            return table.check(actor, name, dice, **options)
        case {"run": procedure}:
            return table.run(procedure, dice, **options)
        case {"damage": amount}:
            return table.damage(actor, amount, dice, **options)
        case {"afflict": name}:
            return table.afflict(actor, name, dice, **options)
        case {"rest": time}:
            return table.rest(actor, read_duration(time, 10), dice, **options)
        case {"stance": stance}:
            return table.stance(actor, stance)
        case {"round": True}:
            table.next_round()
            return Report("")
    raise AssertionError(f"{step} does nothing")


def verify(table, step, actor, report):
    seen = report.view(gm=True)
    text = "\n".join([seen.title, *seen.body])
    for name, start in step.get("shows", {}).items():
        assert f"{seen.fields[name]} ".startswith(f"{start} "), (step, seen.fields)
    assert step.get("says", "") in text, step
    assert "omits" not in step or step["omits"] not in text, step
    assert "ap" not in step or points_left(table.fighter(actor)) == step["ap"], step
    for name in {"mira", "tom"} & step.keys():
        assert list(table.ends(table.character(name))) == step[name], step


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_case(table, case):
    mira = table.make(case.get("mira", ""), case.get("gear", ()))
    tom = table.make(case.get("tom", ""), case.get("his", ()), name="Tom")
    if case.get("fight"):
        table.begin(mira, tom)
    for step in case["steps"]:
        actor, other = (tom, mira) if step.get("by") == "Tom" else (mira, tom)
        if "refused" in step:
            with pytest.raises(Refusal, match=step["refused"]):
                perform(table, step, actor, other)
        else:
            verify(table, step, actor, perform(table, step, actor, other))
