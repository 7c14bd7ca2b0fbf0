import pytest

from rules.errors import Refusal
from rules.games.fasa.checks.matrix import read_matrix

LINES = range(-12, 13)
MATRIX = [[max(-5, min(18, 7 + row // 3 + column)) for column in LINES] for row in LINES]
BARE = [[str(target) for target in row] for row in MATRIX]
LABELLED = [
    ["Interaction Matrix", *[""] * 26],
    ["", "Row", *(f"{column:+d}" for column in LINES)],
    *(["IV" * (not row), f"{row:+d}".replace("-", "−"), *cells] for row, cells in zip(LINES, BARE, strict=True)),
]


def changed(grid, row, column, cell):
    return [
        [cell if (at, over) == (row, column) else old for over, old in enumerate(line)] for at, line in enumerate(grid)
    ]


@pytest.mark.parametrize("grid", [BARE, LABELLED, [[*row, "a note"] for row in LABELLED], changed(LABELLED, 1, 2, "")])
def test_labels_are_passed_over(grid):
    assert read_matrix(grid) == MATRIX


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        (BARE[1:], "24 rows"),
        ([row[1:] for row in BARE], "24 columns"),
        ([row[:-1] for row in LABELLED[2:]], "Row 1 has “−12”"),
        (changed(LABELLED, 4, 26, ""), r"Row 5 has nothing in column \+12"),
        (changed(BARE, 2, 0, "19"), "Row 3 has “19” in column -12"),
        (changed(BARE, 0, 0, "(5)"), "minus sign"),
        (BARE[::-1], "do not rise"),
        ([], "0 rows"),
    ],
)
def test_a_faulty_file_is_refused_by_its_cause(grid, cause):
    with pytest.raises(Refusal, match=cause):
        read_matrix(grid)


async def test_a_campaign_uses_its_matrix_until_it_is_reset(play):
    file = ("matrix.csv", "\r\n".join(";".join(row) for row in LABELLED).encode("utf-8-sig"))
    check = "@ann /skill name:Stealth score:15 difficulty:III"
    await play.ok("@gm /campaign start game:fasa")
    assert (await play("@ann /fasa matrix load", file=file)).refused
    assert not (await play("@gm /fasa matrix load", file=file)).refused
    await play.restart()
    assert (await play(check)).fields["Target"] == "11 or less"
    await play.ok("@gm /fasa matrix reset")
    assert (await play(check)).fields["Target"] == "10 or less"
