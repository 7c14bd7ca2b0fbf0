import random

import pytest

from rules.data import Row
from rules.dice.explore import explore
from rules.dice.rolling import roll
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.tables.engine import Roller
from rules.tables.files import read_pasted
from rules.tables.table_set import TableSet, load_tables, read_tables

SHELF = TableSet(
    read_tables("""
    [hit]
    dice = "1d6"
    1-3 = { text = "[[2d6]] damage, then 1d6 a turn", falls = false }
    4 = "Stunned. [[worse +1]]"
    5 = "[[twice]]"
    6 = "[[worse]]"

    [worse]
    dice = "1d6"
    1-5 = { text = "Falls", falls = true }
    6 = "Dead"

    [surface]
    dice = "2d6"
    columns = ["Land", "Water"]
    "7 or less" = ["[[1d3]] continents", "[[1d3]] oceans"]
    "8+" = "Islands"
    """)
)
BUILT_IN = [(game, table) for game in GAMES.values() for table in load_tables(game.package)]


class Hit(Row):
    falls: bool


def own(**texts):
    return {name: read_pasted(text, name).readings[0].table for name, text in texts.items()}


def roller(tables, *faces, taken=None):
    return Roller(Dice(faces, random.Random(1)), lambda _, name: tables.get(name), taken)


def test_only_marked_dice_are_rolled_in_a_games_table():
    drawn = SHELF.roll("hit", Dice([2, 3, 4]))
    assert (drawn.text, drawn.values, drawn.read(Hit).falls) == ("7 damage, then 1d6 a turn", [7], False)
    assert drawn.lines == ["2 [1d6]", "7 [2d6: 3, 4]"]


@pytest.mark.parametrize(("face", "modifier", "text"), [(1, -9, "Falls"), (5, 1, "Dead"), (1, 99, "Dead")])
def test_a_modifier_clamps_at_the_ends(face, modifier, text):
    drawn = SHELF.roll("worse", Dice([face]), modifier)
    assert (drawn.number, drawn.text) == (face + modifier, text)


def test_chains_show_each_roll_on_the_way():
    drawn = SHELF.roll("hit", Dice([5, 6, 1, 4, 5]))
    assert drawn.text == "Falls; Stunned. Dead"
    assert drawn.trail == ["Again: 6 [1d6]", "worse: 1 [1d6]", "Again: 4 [1d6]", "worse: 6 = 5 [1d6] + 1"]
    assert drawn.read(Hit).falls


def test_columns_are_rolled_together_or_alone():
    assert SHELF.roll("surface", Dice([1, 1, 2, 3])).text == "2 continents · Water: 3 oceans"
    assert SHELF.roll("surface", Dice([1, 1, 2]), column="Water").text == "2 oceans"
    assert SHELF.take("surface", 12, Dice()).text == "Islands"


@pytest.mark.parametrize(
    ("row", "faces", "text"),
    [
        ("2d6+1 rats", [3, 4], "8 (2d6+1) rats"),
        ("1d6 × 1,000 coins", [2], "2000 (1d6 × 1000) coins"),
        ("R2D2 in room 0d0", [], "R2D2 in room 0d0"),
        ("Roll twice.", [2, 2], "Roll twice: Dust; Dust"),
        ("Roll again, ignoring this row", [1, 2], "Roll again, ignoring this row: Dust"),
        ("Roll again next turn to escape", [], "Roll again next turn to escape"),
        ("A [[lost page]]", [], "A [[lost page]]"),
    ],
)
def test_a_gamemasters_rows_need_no_marks(row, faces, text):
    tables = own(a=f"d2\tResult\n1\t{row}\n2\tDust")
    assert roller(tables, 1, *faces).roll(tables["a"]).text == text


def test_a_chain_may_be_twenty_deep_and_no_more():
    tables = own(**{f"t{n}": f"[[t{n + 1}]]" for n in range(21)}, t21="End")
    assert roller(tables).roll(tables["t1"]).text == "End"
    with pytest.raises(Refusal, match="20 deep"):
        roller(tables).roll(tables["t0"])


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"a": "[[b]]", "b": "[[a]]"}, "cycle: a → b → a"),
        ({"a": "[[b]]" * 10, "b": "[[c]]" * 10, "c": "x"}, "100 rolls"),
        ({"a": "[[600d6]] and [[600d6]]"}, "1,000 dice"),
    ],
)
def test_limits(texts, cause):
    tables = own(**texts)
    with pytest.raises(Refusal, match=cause):
        roller(tables).roll(tables["a"])


def test_without_replacement_every_row_comes_up_once_however_unlikely():
    tables = own(a="1-9998 Common\n9999 Rare\n10000 Rarest")
    drawing = roller(tables, taken={"a": set()})
    assert sorted(drawing.roll(tables["a"]).text for _ in range(3)) == ["Common", "Rare", "Rarest"]
    with pytest.raises(Refusal, match="no rows left"):
        drawing.roll(tables["a"])


@pytest.mark.parametrize("rows", ['1-5 = "x"', '1-3 = "x"\n3-6 = "y"', '1-6 = "[[nowhere]]"', '1-6 = "x"\nabuot = ""'])
def test_a_slip_in_a_games_table_fails_on_load(rows):
    with pytest.raises((Refusal, ValueError)):
        TableSet(read_tables(f'[a]\ndice = "1d6"\n{rows}'))


@pytest.mark.parametrize(("game", "table"), BUILT_IN, ids=[f"{game.id}/{table.name}" for game, table in BUILT_IN])
def test_every_built_in_table_covers_its_dice_and_every_row_resolves(game, table):
    for total in explore(lambda dice: roll(table.dice, dice).total):
        assert sum(entry.span.low <= total <= entry.span.high for entry in table.entries) == 1
    dice = Dice(rng=random.Random(1))
    for entry in table.entries:
        text = load_tables(game.package).take(table.name, entry.span.low, dice).text
        assert text
        assert "[[" not in text
