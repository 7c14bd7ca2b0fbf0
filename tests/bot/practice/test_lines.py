import pytest

from bot.practice.lines import Line, TableError, quoted, read_line, read_pairs

NAMES = ("name", "stats", "say")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("@Ann /roll", Line("ann", "", "/roll")),
        ("  #hall/cellar @bob press Next", Line("bob", "hall/cellar", "press Next")),
        ("/roll dice:6#3d6", Line(action="/roll dice:6#3d6")),
        ("# @ann /roll", Line()),
        ("", Line()),
    ],
)
def test_a_line_names_a_seat_a_place_and_an_action(text, line):
    assert read_line(text) == line


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ('name:Mira stats:"STR 10, END 12"', {"name": "Mira", "stats": "STR 10, END 12"}),
        ("name:Romana II stats:Strength: 10; DEX:12", {"name": "Romana II", "stats": "Strength: 10; DEX:12"}),
        ("name: D'Arcy  Say: 'tis https://a.example", {"name": "D'Arcy", "say": "'tis https://a.example"}),
        ("name:“The Master” say:'no name:here'", {"name": "The Master", "say": "no name:here"}),
        (r'say:"a \"b\"\nc\d"', {"say": 'a "b"\nc\\d'}),
        ('say:"Run," she said name:K-9', {"say": '"Run," she said', "name": "K-9"}),
        ("Fast Reactions say:hi", {"name": "Fast Reactions", "say": "hi"}),
        ("name: say:", {"name": "", "say": ""}),
    ],
)
def test_values_may_be_quoted_or_run_to_the_next_option(text, pairs):
    assert read_pairs(text, NAMES, first="name") == pairs


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name:Mira stat:3", "Did you mean stats"),
        ("name:a name:b", "twice"),
        ('name:"Mira', "closing quotation"),
        ("Mira", "belongs to no option"),
    ],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(TableError, match=cause):
        read_pairs(text, NAMES)


@pytest.mark.parametrize("value", ["plain", "two words", 'a "b" say:c'])
def test_a_completed_value_reads_back(value):
    assert read_pairs(f"name:{quoted(value)}", NAMES) == {"name": value}
