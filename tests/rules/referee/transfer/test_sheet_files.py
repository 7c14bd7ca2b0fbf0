import io
import json
import random
from contextlib import suppress

import pytest
from openpyxl import Workbook

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.plugin.contract.creation import Interview
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.referee.transfer.sheet_files import read_party, write_sheet
from rules.report import Report

ZOE = {"STR": 10, "END": 12, "Stealth": 15}


def read(text, chosen=None, usual="fasa"):
    party = read_party(text.encode() if isinstance(text, str) else text, chosen, usual)
    return {sheet.name: sheet.stats for sheet in party.sheets}


def workbook(rows):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "Name,Zoë\nGame,fasa\nSTR,10\nEND,12\nStealth,15\n",
        "Stat;Value\r\nName;Zoë\r\n;\r\nAttributes;\r\nStrength;10,0\r\nend; 12\r\nStealth:;15\r\nAP;9\r\n".encode(
            "cp1252"
        ),
        "Character\n\nGame\tFASA\nName\tZoë\nSTR\t10\nEND\t12\nStealth\t15\n".encode("utf-16"),
        "\ufeffName,Game,STR,END,DEX,Stealth\nZoë,fasa,10,12,,15\n",
        "The party,,,,\n,,,,\n#,Player,Character name,STR,END,Stealth\n1,Ann,Zoë,10,12,15\n,,Total,10,12,15\n",
        workbook([["Name", "STR", "END", "Stealth"], ["Zoë", 10, 12.0, "15"]]),
        workbook([[], [None, "Name", "Zoë"], [None, "STR", 10], [None, "END", 12], [None, "Stealth", 15]]),
        '{"format": 1, "game": "fasa", "name": "Zoë", "stats": {"STR": 10, "END": 12, "Stealth": 15}}',
        '\ufeff[{"Name": "Zoë", "Stats": {"str": "10", "END": 12.0, "DEX": null, "Stealth": 15}, "colour": "red"}]',
        "Name,STR,END,Stealth,Remarks\nZoë,1.0E+01,１２,15,checked\n",
        "Name,Zoë,as on the card\nSTR,10,rolled\nEND,12,\nStealth,15,\n",
        "Zoë,Name\n10,STR\n12,END\n15,Stealth\n",
    ],
    ids=range(12),
)
def test_one_character_however_it_is_saved(data):
    assert read(data) == {"Zoë": ZOE}


def test_words_under_a_label_of_ones_own_go_in_the_notes():
    (sheet,) = read_party(b"Name,A\nSTR,10\nOccupation,Reporter", None, "fasa").sheets
    assert (sheet.stats, sheet.notes) == ({"STR": 10}, "Occupation: Reporter")


def test_a_party_across_or_down():
    party = {"A": {"STR": 10}, "B": {"STR": 14, "END": 9}}
    assert read("Name,STR,END\nA,10,\nB,14,9") == party == read("Name,A,B\nSTR,10,14\nEND,,9")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Name,STR\nA,10\nB,ten", "Row 3: STR"),
        ("Name,STR,Yodelling\nA,9,10\nB,9,ten", "Row 3: Yodelling"),
        ("Name,A\nSTR,10\nEND,3-Jan", "Row 3: END"),
        ("Name,STR\nA,10\na,11", "Row 3: a is in the file twice"),
        ("Name,STR,END\nA,10,3\n,11,4", "Row 3 has figures and no name"),
        ("Name,STR,Strength\nA,10,11", "Row 2: STR is given twice"),
        ("Name,Game,STR\nA,gurps,10", "Row 2: There is no game"),
        ("STR,10\nEND,12", "No cell says Name"),
        ('{"format": 2, "name": "A", "stats": {}}', "newer"),
        ('{"name": "A", "stats": {}, "gear": [{"name": 3}]}', "gear.0.name"),
        ('{"name": "A", "stats": {}, "portrait": "file:///etc/passwd"}', "link"),
        ('{"name": "A", "stats": {"STR": true}}', "STR"),
        (json.dumps({"name": "A", "stats": {f"s{n}": 1 for n in range(501)}}), "500"),
        ("Name,STR\n" + "".join(f"n{n},1\n" for n in range(2001)), "2,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


def test_the_game_comes_from_the_file_the_option_or_the_campaign():
    assert read("Name,A\nControl,4", "timelord") == {"A": {"Control": 4}}
    with pytest.raises(Refusal, match="which game"):
        read("Name,A\nSTR,4", usual=None)
    with pytest.raises(Refusal, match="you asked for timelord"):
        read("Name,A\nGame,fasa\nSTR,4", "timelord")


def lived_in(game, seed):
    """A one-click character who has since been hurt and afflicted."""
    rng = random.Random(seed)
    scene, sheet = Scene(Dice(rng=rng)), Sheet(name=f"Zoë {seed}", game=game.id, notes="Two\nlines, *starred*")
    game.creation(Interview(scene.dice, auto=True, rng=rng), sheet)
    for kind in game.combat.damage_kinds:
        with suppress(Refusal):
            game.combat.damage(scene, sheet, rng.randint(1, 4), kind.name, Report(""))
    return sheet


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_export_then_import_gives_an_equal_character(game):
    stock = [game.sheet.build(each, game.id, Dice(rng=random.Random(0))) for each in game.sheet.stock]
    for sheet in [*stock, *(lived_in(game, seed) for seed in range(25))]:
        (back,) = read_party(write_sheet(sheet), None, None).sheets
        assert back.model_dump() == sheet.model_dump()


def test_damaged_files_give_only_results_and_refusals():
    rng = random.Random(6)
    seeds = [b"Name,Game,STR,END\nA,fasa,10,12\n", b"Name,A\nSTR,10\n", write_sheet(lived_in(GAMES["aftermath"], 1))]
    outcomes = set()
    for _ in range(600):
        data = bytearray(rng.choice(seeds))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 4)] = rng.choice(
                [b",", b'"', b"\n", b"[", b"}", b"-", b"9" * 30, b"\xff", b""]
            )
        try:
            outcomes.add(bool(read(bytes(data))))
        except Refusal:
            outcomes.add(False)
    assert outcomes == {True, False}
