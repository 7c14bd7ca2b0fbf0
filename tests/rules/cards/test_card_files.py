import random
from contextlib import suppress

import pytest

from rules.cards.card import OUR_CARDS, Card, Face
from rules.cards.files import read_deck, write_deck
from rules.errors import Refusal

HEAD = "Card,Upright,Reversed,Upright meaning,Reversed meaning\n"
CLEAN = HEAD + "The Café,++,-,A seat,No tea\nThe Vortex,,,,\n"


def deck(*rows):
    return read_deck((HEAD + "\n".join(rows)).encode())


@pytest.mark.parametrize(
    ("grade", "spellings"),
    [
        (2, ["++", "+ +", "+2", "2", "Positive", "( + + )", "２"]),
        (1, ["+", "+1", "1.0", "useful"]),
        (-1, ["-", "–", "−1", "'-"]),
        (-2, ["--", "– -", "−2", "-2", "negative"]),
    ],
)
def test_grades_as_people_spell_them(grade, spellings):
    cards = deck(*(f"Card {at},{spelt},+" for at, spelt in enumerate(spellings)))
    assert [card.upright.grade for card in cards] == [grade] * len(spellings)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        f"My deck,,,,\n\n{CLEAN}\n,,,,\n".encode("utf-8-sig"),
        "meaning (reversed),NAME,Notes,Upright grade,Reverse,upright_meaning\n"
        "No tea,The Café,x,2,-1,A seat\n,The Vortex,,0,0,".encode(),
    ],
)
def test_files_as_people_save_them(data):
    cafe = Card(name="The Café", upright=Face(grade=2, meaning="A seat"), reversed=Face(grade=-1, meaning="No tea"))
    assert read_deck(data) == [cafe, Card(name="The Vortex")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Key,+++,-", r"Row 3: “\+\+\+” is not a grade"),
        ("Key,0,-", "Row 3: “0” is not a grade"),
        ("Key,+,", "Row 3: Key has no reversed grade"),
        ("Key,#NAME?,-", "took the upright grade for a formula"),
        ("Key,—,-", "could be - or --"),
        ("Key,(1),-", "either sign"),
        (",+,-", "Row 3: The card's name is empty"),
        ("the storm,+,-", "Rows 2 and 3"),
        ("Vortex,+,-", "Leave its grades"),
        ("Total,2,-2", "row of totals"),
        ("Key,+,-,Open, at last,Shut", "under no heading"),
        ("Key,+,-," + "x" * 201, "201 characters"),
        ("", "2 to 200 cards, and that file has 1"),
    ],
)
def test_a_bad_file_names_its_fault(row, cause):
    with pytest.raises(Refusal, match=cause):
        deck("The Storm,+,-", row)


def test_limits_and_headings():
    rows = [f"Card {number},+,-" for number in range(201)]
    assert len(deck(*rows[:200])) == 200
    with pytest.raises(Refusal, match="has 201"):
        deck(*rows)
    with pytest.raises(Refusal, match="no row of headings"):
        read_deck("\n".join(rows).encode())
    with pytest.raises(Refusal, match="not an escalation"):
        read_deck(b"Card,Upright,Reversed,Upright escalation\nA,1,1,3\nB,1,1,")


def test_an_export_comes_back_unchanged_and_holds_no_formula():
    odd = Card(name="=1+1", upright=Face(grade=-2, meaning='@all, "1-3"'), reversed=Face(grade=2, escalation=2))
    data = write_deck([*OUR_CARDS, odd])
    assert read_deck(data) == [*OUR_CARDS, odd]
    assert not any(b'"' + sign in data for sign in (b"=", b"+", b"-", b"@"))


def test_a_damaged_file_gives_a_playable_deck_or_a_refusal():
    rng, read = random.Random(4), 0
    for _ in range(400):
        data = bytearray(CLEAN.encode())
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.choice(b',;"\n+-09 \x00\xff')
        with suppress(Refusal):
            assert any(not card.vortex for card in read_deck(bytes(data)))
            read += 1
    assert 0 < read < 400
