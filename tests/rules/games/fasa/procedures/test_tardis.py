import pytest

from rules.errors import Refusal
from rules.games.fasa.procedures.tardis.ship import tardis_of
from rules.text import bold


@pytest.fixture
def pilot(table):
    return table.make("Temporal Vehicle Operation 15, TARDIS Systems 15, Computer Systems 15")


@pytest.mark.parametrize(
    ("kind", "modifier", "target"),
    [
        ("time and space", "", 8),
        ("microjump", "", 10),
        ("space", "Gallifrey, extra careful", 11),
        ("time and space", "interdimensional, rushed", 4),
    ],
)
def test_jumps_start_at_two_and_go_no_lower(table, pilot, kind, modifier, target):
    report = table.run("tardis jump", [1, 2], character=pilot, kind=kind, modifier=modifier, destination="Skaro")
    assert (int(report.fields["Target"].split()[0]), tardis_of(table).location) == (target, "Skaro")


def test_at_eight_there_is_no_roll(table, pilot):
    report = table.run("tardis jump", [2, 2, 3, 4], character=pilot, modifier="interdimensional, injured")
    assert (report.fields["Result"], tardis_of(table).location) == (
        "failure (automatic misjump)",
        "7 years early or late",
    )


def test_a_double_misjump_rerolls_doubles_and_may_do_damage(table, pilot):
    table.run("tardis jump", [5, 5, 1, 1, 6, 6, 4, 5, 3, 4, 2, 3, 4, 4, 5], character=pilot)
    tardis = tardis_of(table)
    assert tardis.location.startswith("Another planet; An annoyance")
    assert list(tardis.faults) == ["Chameleon Circuit"]
    assert table.run("tardis jump", [3, 3], character=pilot).fields["Target"] == "7 or less"


def test_a_major_system_falters_then_stops_then_holds_by_a_stopgap(table, pilot):
    table.run("tardis damage", [1, 2])
    assert table.run("tardis jump", [2, 2], character=pilot).fields["Target"] == "5 or less"
    table.run("tardis damage", system="main power")
    with pytest.raises(Refusal, match="major system out"):
        table.run("tardis jump", character=pilot)
    assert table.run("tardis repair", [3, 4, 5], character=pilot, how="stopgap").fields["Target"] == "7 or less"
    assert table.run("tardis jump", [3, 4, 4], character=pilot).fields["Target"] == "8 or less"
    assert table.run("tardis jump", [2], character=pilot).fields["Result"] == "failure (it does not leave)"
    assert table.run("tardis repair", [3, 4, 5], character=pilot, how="without tools").fields["Hours"][:2] == "10"
    assert table.run("tardis show").fields["Status"] == "sound"


def test_sabotage_is_hidden_until_used_and_must_be_traced(table, pilot):
    report = table.run("tardis sabotage", [3, 4, 1, 2], character=pilot, system="rotor", difficulty="VI")
    assert report.fields["Minutes"].startswith("14")
    table.gm = False
    assert "Rotor" not in " ".join(table.run("tardis show").lines)
    assert table.run("tardis search", [3, 3], character=pilot).view(gm=False).body == [bold("Nothing seems amiss.")]
    assert table.run("tardis jump", [4, 5], character=pilot).fields["Result"] == "failure (automatic misjump)"
    assert "not found" in table.run("tardis repair", [3, 3], character=pilot).fields["Result"]
    table.run("tardis repair", [2, 3, 4, 4, 6], character=pilot)
    assert not tardis_of(table).faults


def test_a_search_finds_sabotage(table, pilot):
    table.run("tardis sabotage", [1, 1, 1, 1], character=pilot, system="door", difficulty="II")
    assert table.run("tardis search", [5, 6], character=pilot).headline == "Sabotage, in Door!"


def test_two_failures_freeze_the_chameleon_circuit(table, pilot):
    for _ in range(2):
        table.run("tardis task", [6, 6], character=pilot, task="change disguise")
    with pytest.raises(Refusal, match="Chameleon Circuit is not working"):
        table.run("tardis task", character=pilot, task="change disguise")


def test_switches_and_stans_question_for_the_computer(table, pilot):
    table.run("tardis task", [3, 3], character=pilot, task="HADS")
    assert "Hostile Action Defence: on" in table.run("tardis show").lines
    report = table.run("tardis task", [3, 3], character=pilot, task="computer", modifier="levels -1")
    assert report.fields["Target"] == "10 or less"


def test_times(table):
    assert table.run("tardis time", [3, 4, 2, 3]).fields["Time"] == "5 minutes"
    assert table.run("tardis time", kind="time", years=100).fields["Time"] == "106 seconds"
    assert table.run("tardis damage", [3, 3, 3, 3, 4], cybermats=3).fields["Minutes"] == "5"
