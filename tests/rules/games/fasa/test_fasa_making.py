"""Generators, creation and advancement."""

import random

import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.fasa.character import purchase
from rules.games.fasa.character.skills import SKILLS
from rules.games.fasa.checks.levels import level_of
from rules.games.fasa.game import GAME
from rules.games.fasa.procedures.generators import civilisations, creatures, people, worlds
from rules.games.fasa.tables import TABLES
from rules.plugin.contract.creation import Interview
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import plain


def generate(generator, faces, **fixed):
    dice = Dice(faces)
    steps = generator.make(dice, fixed)
    assert dice.faces == faces
    lines = (plain(line).rpartition(" [")[0] or plain(line) for line in steps.report().lines)
    return steps, dict(line.split(": ", 1) for line in lines if ": " in line)


def test_keeno_v():
    faces = [2, 3, 4, 4, 5, 3, 4, 3, 4, 4, 5, 6, 3, 3, 4, 5, 5, 4, 3, 4, 4, 5, 5, 5, 4, 5]
    steps, log = generate(worlds.world, faces, Name="Keeno")
    assert steps.title == "Keeno V"
    assert log == {
        "Stars": "2",
        "Planets": "1",
        "Position": "V",
        "Moons": "1",
        "Moon 1": "uninhabitable",
        "Gravity": "Average",
        "G": "1.2 G",
        "Diameter": "15,600 km",
        "Circumference": "48,000 km",
        "Surface area": "612,000,000 km²",
        "Land": "4 minor continents",
        "Water": "2 minor oceans and many lakes",
        "Day": "26 hours, standard",
        "Atmosphere": "Thick",
        "Climate": "Cool Temperate",
    }


def test_phoebus_iii():
    _, log = generate(civilisations.civilisation, [1, 5, 5, 4, 4, 4, 3, 3, 3, 4, 4, 4, 3, 3, 5, 2])
    assert log["Index"] == "56756-757"


def test_indices_stop_at_a_and_culture_wraps_round():
    _, log = generate(civilisations.civilisation, [*[6] * 10, 4, 6, 5], Space="9", Physical="A")
    assert log["Index"] == "9AAAA-AA0"


def test_a_creature_is_ready_to_fight():
    body = [1, 1, 4, 4, 4, 4, 4, 5, 1, 1, 2, 2, 3, 3, 3, 4, 4, 2, 2, 2]
    steps, _ = generate(creatures.creature, [*body, 2, 3, 5, 1, 2, 3, 2, 1, 6, 3, 1, 2], Gravity="High")
    assert steps.sheet.stats == {
        "STR": 30,
        "END": 66,
        "DEX": 12,  # a large mammal, half as strong again, and hardy
        "Brawling": 21,
        "Size": "Large",
        "Temperament": "Aggressive",
    }
    assert [GAME.sheet.describe(item) for item in steps.sheet.gear] == ["2D6, DDF 0", "stops 6"]


def test_an_individual_varies_from_the_average(table):
    alien = table.make("STR 2, END 16, DEX 15")
    table.run("individual", [3, 6, 4, 6, 4, 6], target=alien)
    assert [alien.stats[name] for name in ("STR", "END", "DEX")] == [1, 22, 18]


def test_a_major_npc_has_the_levels_rolled():
    stats = generate(people.major_npc, [3, 4, 6, 6, 3, 3, 4])[0].sheet.stats
    assert sorted(level_of(stats[name]) for name in purchase.NAMES) == [4, 4, 5, 5, 5, 5]
    assert sorted(level_of(stats[name]) for name in stats if SKILLS.exact(name)) == [4] * 6 + [5] * 5 + [6] * 5


@pytest.mark.parametrize("generator", GAME.generators, ids=lambda generator: generator.name)
def test_generators_always_give_a_record_that_a_sheet_accepts(generator):
    for seed in range(60):
        steps = generator.make(Dice(rng=random.Random(seed)))
        assert steps.report().lines
        if sheet := steps.sheet:
            assert dict(GAME.sheet.read(*pair) for pair in sheet.stats.items()) == sheet.stats
            assert [GAME.sheet.equip(item.name, item.kind, item.numbers) for item in sheet.gear] == sheet.gear


def test_a_white_1_and_a_red_5_is_forgetful():
    assert TABLES.roll("personality", Dice([1, 5])).text == "Forgetful"


def test_two_hundred_one_click_characters_are_legal():
    for seed in range(200):
        dice, sheet = Dice(rng=random.Random(seed)), Sheet(name="Nyla", game="fasa")
        GAME.creation(Interview(dice, auto=True, rng=random.Random(seed)), sheet)
        enhanced = str(sheet.stats.get("Special Ability", "")).count("Unusual")
        assert sum(sheet.stats[name] for name in purchase.NAMES) == 36 + 36 + sum(dice.faces[:2]) + 5 * enhanced
        for name in purchase.NAMES:
            ratings = [sheet.stats.get(skill.name, 0) for skill in SKILLS if skill.attribute == name]
            assert sheet.stats[name] >= 6
            assert sum(rating for rating in ratings if rating != 28) <= sheet.stats[name] * level_of(sheet.stats[name])
        assert sheet.stats[sheet.carried("weapon")[0].name] >= 10
        assert sheet.stats.get("Regenerations Used", 0) <= 12


def test_budgets_are_checked():
    with pytest.raises(Refusal, match="Take off 1"):
        purchase.read_attributes("STR 30, END 21", 38)
    scores = dict.fromkeys(purchase.NAMES, 6)
    # DEX 6 gives 18 for its own skills, and the other five attributes 30 for any.
    assert purchase.read_skills("Stealth 30, Lockpicking 18", scores, {}) == {"Stealth": 30, "Lockpicking": 18}
    with pytest.raises(Refusal, match="too many"):
        purchase.read_skills("Stealth 30, Lockpicking 19", scores, {})
    with pytest.raises(Refusal, match="cannot be bought"):
        purchase.read_skills("Telepathy 10", scores, {})


def improve(table, sheet, faces):
    sheet.used = {"Stealth": 3, "Climbing": 2}
    GAME.advancement.close_adventure(table, sheet, Report(""))
    assert GAME.advancement.offers(sheet) == ["Stealth"]
    table.tell(faces, GAME.advancement.improve, sheet, "Stealth")
    assert not GAME.advancement.offers(sheet)
    return sheet.stats["Stealth"]


def test_both_ways_to_improve(table):
    mira = table.make("Climbing 10")
    assert (improve(table, mira, [4, 4]), improve(table, mira, [4, 5])) == (15, 16)
    table.run("improvement", method="MNT saves")
    assert improve(table, mira, [4, 4, 5]) == 19


def test_learning_alone_and_from_a_teacher(table):
    mira, tutor = table.make(), table.make("History 28", name="Tutor")
    assert table.run("learn", [3, 3], character=mira, skill="history").fields["Target"] == "5 or less"
    table.run("learn", [4, 4], character=mira, skill="history", teacher=tutor, rating=9)
    assert mira.stats["History"] == 9
    with pytest.raises(Refusal, match="a third"):
        table.run("learn", character=mira, skill="history", teacher=tutor, rating=10)
