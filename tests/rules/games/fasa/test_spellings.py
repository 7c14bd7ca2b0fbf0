"""Sheets, weapons and modifiers typed as the book prints them."""

import pytest

from rules.errors import Refusal
from rules.games.fasa.game import GAME
from rules.text import aside


@pytest.fixture
def foe(table):
    return table.make("END 40", name="Foe")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("STR — Level V", {"STR": 15}),
        ("Stealth Level 4", {"Stealth": 10}),
        ("Knitting level VI", {"Knitting": 21}),
        ("Regeneration Difficulty Level V", {"Regeneration Difficulty": 5}),
        ("Armed Combat (Staser Pistol) 15", {"Staser Pistol": 15}),
        ("Unarmed Combat Martial Arts IV", {"Martial Arts": 10}),
        ("Wilderness Survival Desert V", {"Desert Survival": 15}),
        ("Trivia History 6", {"Trivia History": 6}),
        ("Daggers 15", {"Dagger": 15}),
        ("Technology Electronics 6", {"Electronics": 6}),
    ],
)
def test_stats(table, typed, stored):
    assert table.make(base=typed).stats == stored


@pytest.mark.parametrize(
    ("name", "difficulty", "target"),
    [("Security Procedures, Stealth", "routine", 10), ("Stealth", "Hard", 5), ("MAX OP END", "average", 7)],
)
def test_checks(table, name, difficulty, target):
    assert int(table.check(table.make(), name, [3, 3], difficulty=difficulty).fields["Target"].split()[0]) == target


@pytest.mark.parametrize(
    ("stats", "weapon", "distance", "modifier", "used", "target"),
    [
        ("One-Handed Axe 15", "axes", "Shrt", "", "Thrown Axe", 8),
        ("Blaster 15", "Blaster Rifle", "PtBlnk", "", "Blaster Rifle", 9),
        ("Laser Pistol 15", "laser", None, "Quick-Draw/Shoot, more than 2/3", "Laser Pistol", 6),
        ("Martial Arts 6", "kick", None, "-9", "Martial Arts Kick", 6),
        ("Martial Arts 6", "brawling kick", None, "", "Kick", 7),
        ("Unarmed Combat 6", "fist", None, "-9", "Fist", 6),
        ("Rifle 15", "rifle", None, "aimed shot, huge, target prone", "Rifle", 7),
        ("Rifle 21", "rifle", None, "aimed shot, tiny", "Rifle", 6),
    ],
)
def test_attacks(table, foe, stats, weapon, distance, modifier, used, target):
    report = table.attack(table.make(stats), foe, [5, 5], modifier, weapon=weapon, range=distance)
    assert (report.title, int(report.fields["Target"].split()[0])) == (f"Mira attacks Foe: {used}", target)


def test_concealment_and_size_move_the_column(table, foe):
    report = table.attack(table.make("Rifle 21"), foe, [5, 5], "concealment -2, size -2", weapon="rifle")
    assert aside("Matrix column -4") in report.lines


@pytest.mark.parametrize(("armour", "faces", "damage"), [("2d6", [1, 2], 13), ("5", [], 11), ("leather", [6], 10)])
def test_armour_as_a_stat(table, armour, faces, damage):
    guard = table.make(f"END 40, Armor {armour}", name="Guard", npc=True)
    report = table.attack(table.make("Rifle 15"), guard, [4, 4, 4, 4, 4, 4, *faces], weapon="rifle")
    assert int(report.fields["Damage"]) == damage
    with pytest.raises(Refusal, match="not an amount"):
        GAME.sheet.read("Armor", "thick")


def test_the_working_adds_up(table):
    modifier = "running, quick-draw, -1, not looking, from behind, influencing"
    assert table.check(table.make(), "Stealth", [3, 4], modifier, difficulty="V").lines[1:7] == [
        "Modifiers: running -1, quick-draw -2, modifier -1",
        "On the task: not looking -6 (2 levels harder)",
        "Counted: influencing",
        "Not counted here: from behind",
        aside("Matrix row -1"),
        aside("Matrix column -9"),
    ]


def test_the_working_keeps_an_npcs_level_from_the_players(table):
    report = table.check(table.make(npc=True), "Stealth", [3, 4], "running")
    assert report.view(gm=False).lines[1] == "Modifiers: running -1"
