import re
import tomllib
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from rules.errors import Refusal
from rules.games.fasa.checks.levels import level_of
from rules.games.fasa.checks.powers import Contact
from rules.games.fasa.game import GAME
from rules.plugin.contract.checks import CheckRequest, Opponent, chance
from rules.plugin.contract.conditions import DAY

CASES = tomllib.loads(Path(__file__).with_name("checks.toml").read_text(encoding="utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_targets_and_grades(table, case):
    sheet = table.make(case.get("stats", ""))
    dice, modifier = case.get("dice", [3, 3]), case.get("modifier", "")
    fields = table.check(sheet, case["name"], dice, modifier, difficulty=case.get("difficulty")).fields
    assert int(fields["Target"].split()[0]) == case["target"]
    assert fields["Result"] == case.get("result", fields["Result"])


def test_levels_start_where_the_book_says():
    scores = (1, 2, 3, 5, 6, 9, 10, 14, 15, 20, 21, 27, 28, 90)
    assert [level_of(score) for score in scores] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7]


def test_odds_match_a_count_of_the_dice(table):
    for (level, score), difficulty in product(enumerate((1, 3, 6, 10, 15, 21, 28), 1), range(1, 9)):
        target = 7 + 3 * (level - difficulty) // 2
        ways = sum(red + white <= target for red, white in product(range(1, 7), repeat=2))
        check = GAME.checks.prepare(table, CheckRequest("Stealth", score=score, difficulty=str(difficulty)))
        assert chance(check.judge) == Fraction(ways, 36)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("Stealth", {"difficulty": "IX"}, "not a difficulty"),
        ("Stealth", {"score": 0}, "1 or more"),
        ("Stelth", {}, "Did you mean Stealth"),
        ("Telepathy", {}, "does not have Telepathy"),
        ("Stealth", {"difficulty": "II", "against": Opponent(score=3)}, "not both"),
    ],
)
def test_refusals_name_the_cause(table, name, options, cause):
    with pytest.raises(Refusal, match=cause):
        table.check(table.make(), name, [], **options)


def test_an_npc_sets_the_difficulty_without_showing_it(table):
    guard = table.make("MNT 22, ITN 18, History 21", name="Guard", npc=True)
    report = table.check(table.make(), "ITN", [3, 3], "reading motives", against=Opponent(guard))
    assert report.view(gm=True).fields["Target"] == "2 or less"  # IV against 22 + 6, which is VII
    players = report.view(gm=False)
    assert (players.fields["Target"], players.fields["Chance"]) == ("hidden", "hidden")
    assert not any(figure in " ".join(players.lines) for figure in ("22", "VII"))
    lesson = table.check(table.make(), "MNT", [3, 3], "learning", against=Opponent(guard, "History"))
    assert lesson.view(gm=True).fields["Target"] == "7 or less"  # V against 11 - VI


def test_the_luck_example(table):
    lucky = table.make("Special Ability: Luck")
    fields = table.check(lucky, "Climbing", [3, 4], "luck", difficulty="V").fields
    assert (fields["Target"], fields["Result"]) == ("8 or less", "marginal success")
    assert table.figure(lucky, "Luck Points") == 32 - 7


def test_down_on_his_luck(table):
    lucky = table.make("Special Ability: Luck, Luck Fund 5")
    fields = table.check(lucky, "Climbing", [3, 4], "luck", difficulty="V").fields
    assert (fields["Target"], fields["Result"], table.figure(lucky, "Luck Points")) == ("6 or less", "failure", 0)
    lucky.stats["Luck Fund"] = 20
    with pytest.raises(Refusal, match="within the last day"):
        table.check(lucky, "Climbing", [], "luck")
    table.rest(lucky, DAY)
    assert table.check(lucky, "Climbing", [3, 4], "luck").fields["Target"] == "8 or less"


def test_position_sensing_is_hidden_and_cannot_fail_an_easy_task(table):
    senser = table.make("Special Ability: Position Sensing")
    report = table.check(senser, "Position Sensing", [6, 6], difficulty="III")
    assert (report.view(gm=True).fields["Result"], report.view(gm=False).fields["Result"]) == (
        "marginal success",
        "hidden",
    )
    assert table.figure(senser, "Sensing Points") == 16 - 3


def test_intuition_runs_out(table):
    mira = table.make()
    table.run("intuition", [1])
    assert [table.check(mira, "ITN", [3, 3]).fields["Result"] for _ in range(2)] == ["marginal success", "failure"]


def test_a_climber_falls_half_the_height(table):
    mira = table.make("Climbing 10")
    assert "Damage" not in table.check(mira, "Climbing", [4, 4, 3, 3], "metres 40").fields
    table.check(mira, "Climbing", [6, 6, 2, 3], "metres 40")
    assert table.ends(mira) == (19, 19, "wounded")


@pytest.mark.parametrize(("level", "squares", "cost"), [(1, 1, 1), (1, 10, 10), (7, 7, 1), (7, 70, 10)])
def test_the_range_cost_of_empathy(level, squares, cost):
    assert Contact("Empathy", level, 4, squares, 0).costs["range"] == cost


def test_telepathy_is_tiring(table):
    telepath = table.make("Special Ability: Telepathy")
    report = table.check(telepath, "Telepathy", [3, 3], "squares 6, minutes 2, quiet", against=Opponent(score=6))
    assert report.fields["Target"] == "8 or less"  # row +3; column +3 - 6 + 3
    assert table.ends(telepath) == (24 - 2 - 2 - 6, 24, "tired")
    with pytest.raises(Refusal, match="50 squares"):
        table.check(telepath, "Telepathy", [], "squares 51")


@pytest.mark.parametrize(
    ("rating", "kg", "squares", "faces", "cost"),
    [
        (1, 5, 1, [3, 4], 1),
        (1, 10, 1, [3, 4], 2),
        (1, 5, 2, [3, 4, 2, 3], 2),
        (1, 10, 2, [3, 4, 2, 3], 4),
        (28, 35, 7, [5, 6], 1),
    ],
)
def test_the_telekinesis_examples(table, rating, kg, squares, faces, cost):
    mover = table.make(f"Telekinesis {rating}")
    report = table.run("telekinesis", faces, character=mover, kg=kg, squares=squares, modifier="quiet")
    assert (report.fields["Result"], int(report.fields["Fatigue"])) == ("success", cost)


@pytest.mark.parametrize(("rating", "kg", "squares", "faces"), [(1, 25, 5, [4, 4]), (28, 175, 35, [6, 6])])
def test_the_heaviest_telekinesis_examples_cost_25(table, rating, kg, squares, faces):
    mover = table.make(f"Telekinesis {rating}, END 30")
    steady = "task +60" if rating == 1 else "task +60, -4"  # every block is then a plain success
    report = table.run("telekinesis", faces * 5, character=mover, kg=kg, squares=squares, modifier=steady)
    assert report.fields["Fatigue"] == "25"


def test_a_wager(table):
    # Gambling 12 + 11 / 3 is level V, and the deal is won by 4.
    report = table.run("gamble", [5, 4, 2, 3, 5, 5], character=table.make("Gambling 12"), difficulty="IV")
    assert (report.fields["Target"], report.fields["Result"]) == ("10 or less", "marginal success")


@pytest.mark.parametrize(
    ("name", "modifier", "faces"),
    [("Climbing", "metres 20", [4, 4, 1, 1]), ("Telepathy", "", [3, 3]), ("Position Sensing", "", [3, 3])],
)
def test_nothing_after_the_roll_gives_a_hidden_difficulty_away(table, name, modifier, faces):
    def seen(difficulty):
        mira = table.make("END 30, Climbing 10, Special Ability: Telepathy and Position Sensing")
        report = table.check(mira, name, faces, modifier, difficulty=difficulty, hidden=True).view(gm=False)
        return re.findall("[0-9]+", " ".join([*report.lines, *report.fields.values()]))

    assert seen("IV") == seen("V")


def test_an_npcs_level_in_a_suit_is_hidden(table):
    report = table.check(table.stock("Black Dalek"), "STR", [3, 3], "environmental suit")
    assert report.view(gm=False).lines[1] == "On the task: environmental suit"
