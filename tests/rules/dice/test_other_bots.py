"""A word after the dice that another bot would obey is obeyed or refused, never taken for a label."""

import random
from contextlib import suppress

import pytest

from rules.dice.rolling import roll, roll_report
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.text import plain


def report_of(text, rolled):
    dice = Dice.from_text(rolled)
    report = roll_report(text, dice)
    dice.finish()
    assert len(dice.faces) == len(dice.entered)
    return report


@pytest.mark.parametrize(
    ("texts", "rolled", "total"),
    [
        (["3d6 drop lowest", "3d6d1", "3d6 d1", "3d6pl1", "3d6 drop the lowest", "3d6 keep 2", "3d6k2"], "3,2,3", "6"),
        (["3d6 keep best two", "3d6 keep 2 highest", "3d6 Drop Lowest 1 stats", "3d6+0 drop lowest"], "3,2,3", "6"),
        (["2d20 keep highest", "1d20 adv", "d20 with advantage", "2d20k", "1d20 stealth adv"], "9,11", "11"),
        (["2d20 take highest", "2d20 use the best", "2d20 highest"], "9,11", "11"),
        (["3d6 best 2", "3d6 take the highest two"], "3,2,3", "6"),
        (["1d20+2 dis", "1d20+2 disadvantage stealth"], "9,11", "11"),
        (["2d20 e", "2d20e20", "2d20x", "2d20 ie", "2d20!>19", "2d20 exploding", "2d20 e18"], "20,3,4", "27"),
        (["2d6xo"], "6,6,1", "13"),
        (["2d6!!kh1"], "6,2,5", "8"),
        (["6d10 t7", "6d10cs>=7", "6d10cs>6"], "1,9,2,7,9,7", "4 successes"),
        (["6d10 t7 f1"], "1,9,2,7,9,7", "3 successes"),
        (["2d10 e10 t8"], "10,3,4", "1 success"),
        (["4d6r1", "4d6ro1", "4d6ro<2", "4d6 r1", "4d6 reroll 1s"], "1,4,2,3,5", "14"),
        (["1d6r1"], "1,1", "1"),
        (["1d6rr1", "1d6 ir2"], "1,1,3", "3"),
        (["1d6r2"], "1", "1"),
        (["1d6 r2"], "1,5", "5"),
        (["2d6mi2", "2d6min2"], "1,5", "7"),
        (["2 d6", "2W6", "/r 2d6", "[[2d6]]", "2d6sd"], "3,4", "7"),
        (["d66", "1D66"], "3,4", "34"),
        (["4dF", "4df"], "1,1,2,3", "-1"),
        (["1d6[fire]+2d4[cold]"], "2,1,3", "6"),
        (["1d20+3; 1d8", "1d20+3, 1d8", "1d20+3 to hit; 1d8 damage"], "10,5", "13, 5"),
        (["2 2d6 k1"], "1,2,4,3", "2, 4"),
    ],
)
def test_totals(texts, rolled, total):
    assert {text: report_of(text, rolled).fields["Total"] for text in texts} == dict.fromkeys(texts, total)


@pytest.mark.parametrize(
    ("text", "rolled", "total", "result"),
    [
        ("2d6>=8", "4,4", "8", "success"),
        ("2d6 > 8 climbing", "4,4", "8", "failure"),
        ("1d100<=45", "45", "45", "success"),
        ("1d20+1>=1d20", "5,7", "6", "failure"),
    ],
)
def test_a_comparison_is_of_the_total(text, rolled, total, result):
    fields = report_of(text, rolled).fields
    assert (fields["Total"], fields["Result"].split()[0]) == (total, result)


def test_the_reply_shows_each_tag_and_what_a_rule_was_taken_to_mean():
    assert plain(report_of("1d6[fire]+2d4[cold]", "2,1,3").fields["Roll"]) == "2 [1d6 fire] + 4 [2d4 cold: 1, 3]"
    assert report_of("1d6 r2", "3").lines == ["1d6r2: reroll 2 or less once."]


@pytest.mark.parametrize(
    "label",
    ["drop kick", "keep watch", "escape", "e-mail", "disarm", "fire", "take advantage", "run, then hide", "reroll"],
)
def test_ordinary_words_are_still_labels(label):
    assert report_of(f"1d20 {label}", "9").title == label


def test_best_is_a_label_when_more_words_follow():
    assert report_of("2d6 take best shot", "3,4").fields["Total"] == "7"


@pytest.mark.parametrize(
    "text",
    [
        *("6d10 b2", "4d6 km2", "4d6 stats drop lowest", "2d6+1d4 drop lowest", "6d10>7f1", "2d6x+2", "3d6!p"),
        *("1d6rr<7", "1000d100e>1", "1d6r1r2", "4d6 adv", "1d20 adv +5", "600d6; 600d6", "1d6[+1]", "1d6[1d4 cold]"),
    ],
)
def test_what_cannot_be_obeyed_is_refused(text):
    with pytest.raises(Refusal):
        roll_report(text, Dice())


def test_a_comparison_is_refused_where_one_total_is_needed():
    with pytest.raises(Refusal, match="One total"):
        roll("2d6>=8", Dice())


def test_fuzzed_rules_give_a_total_or_a_refusal():
    rng, rolled = random.Random(3), 0
    words = [*"0126 <>=!;[]+ertfkdx", "rr", "cs", "mi", "adv", "keep", "dF", "d66", " lowest"]
    for _ in range(3000):
        with suppress(Refusal):
            text = rng.choice(["4d6", "d20", "2dF"]) + "".join(rng.choices(words, k=rng.randint(1, 5)))
            rolled += bool(roll_report(text, Dice(rng=rng)).fields["Total"])
    assert rolled > 200
