import random
from contextlib import suppress

import d20
import pytest

from rules.dice.rolling import roll, roll_report
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.text import strike

STATS = {"STR": 3, "Fast Reactions": 2, "DEX": 1}.get


@pytest.mark.parametrize(
    ("text", "rolled", "total"),
    [
        ("1D20+4 perception", "9", 13),
        ("D20+5+D6", "17,5", 27),
        ("1d20 -5", "11", 6),
        ("1d20+-5", "11", 6),
        ("1d20−5", "11", 6),
        ("１ｄ２０＋５", "11", 16),
        ("2d10x2", "3,4", 14),
        ("2D10×2", "3,4", 14),
        ("2d10 x 2 damage", "3,4", 14),
        ("2-1d6", "5", -3),
        ("2d20+5", "1,2", 8),
        ("d%", "00", 100),
        ("4d6kh3", "1,5,3,6", 14),
        ("4d6 kh3", "1,5,3,6", 14),
        ("4d6dl1x2", "1,5,3,6", 28),
        ("2d20kl", "7,12", 7),
        ("3d6dh1", "2,6,3", 5),
        ("2d6!", "6,6,1,2", 15),
        ("2d6!kh2", "6,1,2", 8),
        ("(1d6+1)*2", "4", 10),
        ("1+1d6*2", "4", 9),
        ("1d6/2", "5", 2),
        ("1d6+STR-DEX", "4", 6),
        ("Fast Reactions+1d6 dodging", "4", 6),
        ("(" * 20 + "1d6" + ")" * 20, "4", 4),
        ("-" * 400 + "1d6", "4", 4),
    ],
)
def test_totals(text, rolled, total):
    dice = Dice.from_text(rolled)
    assert roll(text, dice, STATS).total == total
    dice.finish()


@pytest.mark.parametrize(
    "label", ["perception", "K-9", "x-ray", "xp", "2nd try", "(stealth)", "时间领主", "klaxon", "Guard 2"]
)
def test_a_label_is_the_title(label):
    report = roll_report(f"1d20 {label}", Dice([9]))
    assert (report.title, report.fields["Total"]) == (label, "9")


@pytest.mark.parametrize("label", ["**bold** @everyone", "*hm*", "<@&123> <#45>", "[map](https://example.com/d6/1)"])
def test_markdown_mentions_and_links_are_labels(label):
    assert roll_report(f"1d20+1 {label}", Dice(), STATS).title == label


def test_a_label_after_a_hash_may_hold_anything():
    assert roll_report("1d20 # sword +1", Dice()).title == "sword +1"


@pytest.mark.parametrize(
    "text",
    [
        *("1d20 5", "1d20 d6", "1d20+5 d6", "1d20 hit +4", "1d20 hit-1", "1d6 fire + 1d4 cold", "2(1d6)"),
        *(
            "1d20 (5)",
            "1d20 plus 5",
            "1d6*1.5",
            "1d6 hit +STR",
            "1d6 hit x2",
        ),
    ],
)
def test_a_label_never_swallows_arithmetic(text):
    with pytest.raises(Refusal):
        roll_report(text, Dice(), STATS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9999999d999999999", "too many dice"),
        ("600d6+401d6", "too many dice"),
        ("11#100d6", "too many dice"),
        ("101#1d6", "repeated"),
        ("1d9999999", "too many sides"),
        ("1d1!", "for ever"),
        ("1d6/0", "zero"),
        ("0d0", "nothing to roll"),
        ("1d20+", "stops short"),
        ("2d6*", "stops short"),
        (" ", "no dice"),
        ("2d6kh3", "cannot keep 3"),
        ("(1d6", "not closed"),
        ("1d6)", "never opened"),
        ("1d6+Luck", "Luck"),
        ("(" * 21 + "1" + ")" * 21, "20 levels"),
        ("1+" * 250 + "1", "500"),
        ("99999999*99999999", "15 digits"),
    ],
)
def test_refusals_say_why(text, cause):
    with pytest.raises(Refusal, match=cause):
        roll_report(text, Dice(), STATS)


def test_the_working_shows_every_face_and_stat():
    assert str(roll("2d6kh1+STR", Dice([2, 5]), STATS)) == f"8 = 5 [2d6kh1: {strike(2)}, 5] + 3 [STR]"
    assert str(roll("2d6", Dice([2, 5]))) == "7 [2d6: 2, 5]"


def test_the_sheet_is_consulted_only_for_a_name_in_the_arithmetic():
    assert roll("1d6+1 STR", Dice([2]), pytest.fail).total == 3


def test_repeats_give_a_total_each():
    assert roll_report("2#3d10x2+20", Dice([1, 2, 3, 4, 5, 6])).fields["Total"] == "32, 50"


@pytest.mark.parametrize("text", ["1000d6", "+".join(["10d6"] * 100), "100#10d6"])
def test_a_thousand_dice_are_shortened_and_keep_their_total(text):
    dice = Dice(rng=random.Random(1))
    fields = roll_report(text, dice).fields
    assert sum(map(int, fields["Total"].split(","))) == sum(dice.faces)
    assert len(fields["Roll"]) <= 1024


@pytest.mark.parametrize("text", ["4d6kh3+2", "2d20kl1-1d4", "(1d8+2)*3-2d6*1d4", "10-(3d6-2)", "-1d6+5d10kh2"])
def test_totals_agree_with_d20(text, monkeypatch):
    for seed in range(20):
        monkeypatch.setattr(random, "randrange", random.Random(seed).randrange)
        assert roll(text, Dice(rng=random.Random(seed))).total == d20.roll(text).total


def test_fuzzed_notation_gives_a_total_or_a_refusal():
    rng, rolled = random.Random(2), 0
    for _ in range(3000):
        text = "".join(rng.choices([*"0129d%!x+-*/()# .²İ", "d6", "2d6", "kh", "dl", "STR"], k=rng.randint(1, 7)))
        with suppress(Refusal):
            rolled += bool(roll_report(text, Dice(rng=rng), STATS).fields["Total"])
    assert rolled > 100
