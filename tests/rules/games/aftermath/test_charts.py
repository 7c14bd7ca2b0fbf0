"""The book's charts, cell by cell."""

import pytest

from rules.errors import Refusal
from rules.games.aftermath.checks.chances import aim, bcs, control_throw, weapon_defence
from rules.games.aftermath.combat.to_hit import prepare_attack
from rules.games.aftermath.game import GAME
from rules.games.aftermath.health.locations import aimed, region

STEPS = ("very low", "low", "below average", "average", "above average", "high", "very high")
PERSONAL_ENC = (
    (3.0, 3.1, 3.3, 3.5, 3.7, 3.9, 4.0),
    (3.1, 3.3, 3.5, 3.7, 3.9, 4.0, 4.1),
    (3.3, 3.5, 3.7, 3.9, 4.0, 4.1, 4.3),
    (3.5, 3.7, 3.9, 4.0, 4.1, 4.3, 4.5),
    (3.7, 3.9, 4.0, 4.1, 4.3, 4.5, 4.7),
    (3.9, 4.0, 4.1, 4.3, 4.5, 4.7, 4.9),
    (4.0, 4.1, 4.3, 4.5, 4.7, 4.9, 5.0),
)


def test_personal_encumbrance(ruins):
    chart = [
        [ruins.stat(ruins.person(f"Size {size}, Bulk {bulk}"), "Personal ENC") for bulk in STEPS] for size in STEPS
    ]
    assert chart == [list(row) for row in PERSONAL_ENC]


@pytest.mark.parametrize(
    ("length", "strike", "thrust", "own_hex"),
    [("short", -1, 2, 1), ("average", -2, 1, 0), ("long", -4, 0, -1), ("extra long", -8, -1, -1)],
)
def test_a_weapons_length(ruins, length, strike, thrust, own_hex):
    pair = ruins.person("Single Weapon 55", f"Arm:wdm 1, length {length}"), ruins.person()
    assert [ruins.needs(*pair, typed) - 10 for typed in ("underwater", "underwater, thrust")] == [strike, thrust]
    groups = [prepare_attack(ruins, ruins.request(*pair, range=reach)).group for reach in ("own hex", "1 m")]
    assert groups == [2 + own_hex, 2]
    if "long" in length:
        assert prepare_attack(ruins, ruins.request(*pair, range="long")).group == 2
    with pytest.raises(Refusal, match="does not reach"):
        ruins.needs(*pair, range="3 m" if "long" in length else "2 m")


@pytest.mark.parametrize(("gait", "metres"), [("walk", 1), ("trot", 2), ("canter", 4), ("gallop", 6)])
def test_a_horse_dodges_shots_by_its_gait(ruins, gait, metres):
    gunman, rider = ruins.person("Pistol 100, Brawling 100", "Pistol"), ruins.person("DFT 30, SPD 30")
    ruins.stance(rider, gait)
    assert (ruins.needs(gunman, rider), ruins.needs(gunman, rider, weapon="fist")) == (20 - 2 * metres - 1, 17)


def test_the_regions_of_a_body(ruins):
    person, beast = ruins.person("Legs 3"), ruins.person("Legs 4")
    assert "".join(region(person, at)[0] for at in range(1, 31)) == "hhn" + "t" * 9 + "l" * 8 + "a" * 10
    assert [region(beast, at) for at in range(1, 31)] == ["head"] * 2 + ["neck"] * 2 + ["torso"] * 12 + ["leg"] * 12 + [
        "tail"
    ] * 2


@pytest.mark.parametrize(
    "path",
    [
        (29, 27, 25, 23, 21, 4, 3, 2, 1),
        (30, 28, 26, 24, 22, 5, 3),
        (19, 17, 15, 13, 12, 10, 8, 6, 4),
        (20, 18, 16, 14, 12),
        (11, 9, 7, 5),
    ],
)
def test_aim_follows_the_body(path):
    assert tuple(aimed(path[0], path[-1], points) for points in range(len(path))) == path


@pytest.mark.parametrize(
    ("age", "body", "penalty"), [(60, -2, 0), (68, -2, 0), (72, -4, 10), (76, -4, 10), (80, -6, 20), (82, -6, 20)]
)
def test_ageing_from_sixty(ruins, age, body, penalty):
    for result, mind in ((0, -4), (1, -2), (5, -2), (6, -1), (30, -1), (31, 0), (70, 0), (71, 1), (95, 1), (96, 2)):
        if 1 <= result + penalty <= 100:
            sheet = ruins.person(f"Age {age - 1}")
            ruins.do("age", result + penalty, character=sheet)
            assert (sheet.stats["STR"], sheet.stats["WL"]) == (12 + body, 12 + mind)
            ruins.cast.clear()


@pytest.mark.parametrize(("age", "needed"), [(40, 31), (49, 31), (50, 71), (60, 96), (70, 100), (85, 100)])
def test_training_by_age(ruins, age, needed):
    sheet = ruins.person(f"Age {age}")
    for roll, strength in ((needed - 1, 12), (needed, 13)):
        ruins.do("train", roll, attribute="Strength", character=sheet)
        assert sheet.stats["STR"] == strength


def test_a_skills_values_at_every_score():
    for score in range(201):
        first, second = min(score, 100), max(0, score - 100)
        assert (bcs(score), weapon_defence(score)) == (first // 5, (first + 10) // 20)
        assert (control_throw(score), aim(score)) == (second // 5, second // 20)


def test_abilities_at_every_score(ruins):
    for score in range(1, 41):
        sheet = ruins.person(f"DFT {score}, SPD {score}, STR {score}, WL 1")
        actions = (score + 15) // 10
        expected = {"BAP": score // 2, "MNA": actions, "PCA": max(1, score // 2 // actions), "CDA": (score + 5) // 10}
        expected |= {"DRT": 13 + score // 2, "Travel": 10 + score, "ENC CAP": 3 + 2 * actions, "BMA": 1}
        expected |= {"Speed AST": score // 2, "Speed CST": (score + 1) // 3}
        assert {name: ruins.stat(sheet, name) for name in expected} == expected


@pytest.mark.parametrize(("density", "penalty"), [(1, -3), (2, -5), (3, -9), (4, -12), (8, -12)])
def test_smoke_takes_steps_of_light(ruins, density, penalty):
    sheet = ruins.person("Brawling 100")
    ruins.afflict(sheet, "Smoke", f"density {density}")
    assert ruins.needs(sheet, ruins.person()) == 19 + penalty


@pytest.mark.parametrize(
    ("saddle", "dice"),
    [
        ("none", ("2d10", "2d6", "1d10", "1d6")),
        ("usual", ("1d6", "1d6", "1d10", "2d6")),
        ("high", ("1d10", "1d10", "2d6", "2d10")),
    ],
)
def test_a_riders_seat(ruins, saddle, dice):
    for gait, die in zip(("walk", "trot", "canter", "gallop"), dice, strict=True):
        rider = ruins.person("STR 45" if saddle == "none" else "")
        faces = [3] * int(die[0])
        report = ruins.do("ride", *faces, 1, how="snagged", amount=1, gait=gait, saddle=saddle, character=rider)
        assert f"[{die}:" in report.lines[0]


def test_each_scale_of_map_is_as_long_in_feet_as_in_metres():
    assert [round(scale.feet * 0.3048, 2) for scale in GAME.maps.scales] == [1, 10]
