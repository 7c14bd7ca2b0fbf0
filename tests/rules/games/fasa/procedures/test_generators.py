import random

import pytest

from rules.dice.source import Dice
from rules.games.fasa.character import purchase
from rules.games.fasa.character.skills import SKILLS
from rules.games.fasa.checks.levels import level_of
from rules.games.fasa.game import GAME
from rules.games.fasa.procedures.generators import civilisations, creatures, people, worlds
from rules.text import plain
from tests.support.tabletop import Loaded


def generate(generator, faces, **fixed):
    dice = Loaded(faces)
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


def fixed_sheet(generator, **fixed):
    return generator.make(Dice(rng=random.Random(1)), {name: str(value) for name, value in fixed.items()}).sheet


def test_sapience_divides_all_of_the_armour():
    fixed = {"Hide": 12, "Abilities": 2, "Ability 1": "armour", "Ability 2": "stinger", "Abilities lost": 1}
    sheet = fixed_sheet(creatures.species, **fixed, **{"Armour divisor": 6, "Extra armour": 12})
    assert [item.numbers for item in sheet.gear] == [{"protection": 4}]


@pytest.mark.parametrize(("size", "grown"), [("Small", "Medium"), ("Medium", "Medium"), ("Very Large", "Large")])
def test_sapience_brings_size_towards_a_mans(size, grown):
    assert fixed_sheet(creatures.species, Size=size).stats["Size"] == grown


@pytest.mark.parametrize(("size", "damage"), [("Very Small", "1D3"), ("Small", "1D6"), ("Medium", "1D6")])
def test_fangs_go_by_size(size, damage):
    sheet = fixed_sheet(creatures.creature, Size=size, Abilities=1, **{"Ability 1": "fangs"})
    assert sheet.in_hand().numbers["damage"] == damage


@pytest.mark.parametrize(
    ("temperament", "diet", "level"),
    [("Aggressive", "Herbivore", 5), ("Passive", "Carnivore", 5), ("Passive", "Herbivore", 1)],
)
def test_a_creature_fights_by_its_habits(temperament, diet, level):
    assert level_of(fixed_sheet(creatures.creature, Temperament=temperament, Diet=diet).stats["Brawling"]) == level


def test_an_unusual_attribute_brings_mastery_of_one_of_its_skills():
    fixed = {"Special ability": "Unusual DEX", "Skill levels": "5 at VI, 5 at V, 6 at IV"}
    stats = fixed_sheet(people.major_npc, **fixed).stats
    assert [skill.attribute for skill in SKILLS if stats.get(skill.name) == 28] == ["DEX"]


@pytest.mark.parametrize(("gravity", "diameter"), [("0.5", "6,500 km"), ("2.5 G", "32,500 km")])
def test_a_world_is_sized_by_its_gravity(gravity, diameter):
    report = worlds.world.make(Dice(rng=random.Random(1)), {"G": gravity}).report()
    assert f"Diameter: {diameter}" in map(plain, report.lines)


@pytest.mark.parametrize(("red", "space", "physical"), [(2, 5, 4), (3, 5, 5), (4, 5, 5), (5, 3, 7)])
def test_the_red_die_shifts_the_first_two_indices(red, space, physical):
    _, log = generate(civilisations.civilisation, [red, 5, red, 5, *[3] * 12])
    assert log["Index"].startswith(f"{space}{physical}")


def test_a_species_can_lose_every_ability_and_no_score_falls_under_1():
    fixed = {"Hide": 0, "Abilities": 1, "Ability 1": "fangs", "Abilities lost": 2}
    assert fixed_sheet(creatures.species, **fixed).gear == []
    assert fixed_sheet(creatures.creature, STR=1, Gravity="Low").stats["STR"] == 1


def test_each_planet_of_a_system_has_moons_of_its_own():
    fixed = {"Planets": "2", "Moons": "0", "Moons of planet 2": "1"}
    steps = worlds.star_system.make(Dice(rng=random.Random(1)), fixed)
    assert [name for name in steps.options if "Moon" in name] == ["Moons", "Moons of planet 2", "Moon 1 of planet 2"]


@pytest.mark.parametrize(("leading", "modifier"), list(enumerate([-2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3])))
def test_the_tables_of_index_modifiers(leading, modifier):
    """A roll of 7 is an index of 5."""
    _, log = generate(civilisations.civilisation, [3, 4] * 4 + [1, 1], Space="0", Physical=str(leading), Social="0")
    assert log["Index"][2:4] == f"{5 + modifier}" * 2
    fixed = {"Space": "0", "Physical": "0", "Planetary": "0", "Social": "0", "Culture": "0"}
    _, log = generate(civilisations.civilisation, [3, 4] * 2, Engineering=str(leading), **fixed)
    assert log["Life"][0] == log["Military"][0] == f"{5 + modifier}"


@pytest.mark.parametrize(("space", "modifier"), list(enumerate([0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3])))
def test_space_travel_advances_the_social_sciences(space, modifier):
    _, log = generate(civilisations.civilisation, [3, 4] * 7, Space=str(space))
    assert log["Social"][0] == f"{5 + modifier}"


@pytest.mark.parametrize(("faces", "index"), [([3, 5], 5), ([4, 1], 6), ([4, 5], 0), ([1, 6, 6, 2], 2)])
def test_the_cultural_attitude(faces, index):
    _, log = generate(civilisations.civilisation, [3, 4] * 7 + faces)
    assert log["Culture"][0] == str(index)
