import random

import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.timelord.character.abilities import ABILITIES, COMMON
from rules.games.timelord.game import GAME
from rules.plugin.contract.creation import Interview, Question
from rules.plugin.model.sheet import Sheet

ORDINARY = "Strength 3, Control 3, Knowledge 3, Determination 3, Awareness 3"


def created(interview):
    sheet = Sheet(name="New", game="timelord")
    GAME.creation(interview, sheet)
    return sheet


def answering(common, special):
    answers = {"Background": "Medic", "Common abilities": common, "Special abilities": special, "Weapon": "nothing"}
    return Interview(Dice(), list(answers.items()))


def test_one_click_characters_are_legal_and_armed():
    for seed in range(200):
        sheet = created(Interview(Dice(), auto=True, rng=random.Random(seed)))
        special = sheet.stats.keys() - COMMON.keys()
        assert all(1 <= sheet.stats[name] <= 6 for name in COMMON)
        assert special
        assert all(ABILITIES.exact(name).parent and 1 <= sheet.stats[name] <= 3 for name in special)
        assert sheet.carried("weapon")


def test_the_suggested_weapon_fits_the_abilities():
    answers = [("Background", "Medic"), ("Special abilities", "Archery 2")]
    assert created(Interview(Dice(), answers, auto=True)).in_hand().name == "crossbow"


def test_a_character_is_human_unless_told_otherwise():
    stats = created(answering(ORDINARY, "none")).stats
    assert (stats["Size"], stats["Weight"], stats["Move"], len(stats)) == (3, 4, 3, 8)


@pytest.mark.parametrize(
    ("common", "special", "cause"),
    [
        (f"{ORDINARY}, Size 7", "none", "from 1 to 6"),
        ("Strength 3", "none", "Add a score for Control"),
        (f"{ORDINARY}, Stealth 1", "none", "no score called “Stealth”"),
        (ORDINARY, "Stealth 4", "from 0 to 3"),
        (ORDINARY, "Stelth 1", "Did you mean Stealth"),
    ],
)
def test_creation_refuses_figures_out_of_bounds(common, special, cause):
    with pytest.raises(Question) as asked:
        created(answering(common, special))
    assert cause in asked.value.objection


def test_every_special_ability_and_weapon_skill_leads_somewhere():
    assert {row.parent for row in ABILITIES if row.parent} <= COMMON.keys()
    assert all(ABILITIES.exact(skill) for item in GAME.sheet.gear for skill in getattr(item, "skills", ()))


def test_every_ready_made_character_has_a_sheet():
    for stock in (*GAME.sheet.stock, *GAME.starter.party):
        sheet = GAME.sheet.build(stock, GAME.id, Dice())
        assert sheet.stats == stock.stats
        assert GAME.sheet.sections(sheet)
        assert all(item.kind != "gear" for item in sheet.gear)


@pytest.mark.parametrize(("armour", "move"), [("mail", "2"), ("plastic-fibre", "3")])
def test_full_armour_slows_unless_it_is_light(table, armour, move):
    knight = table.add("Move 3")
    knight.gear.append(GAME.sheet.equip(armour, None, {"cover": "full"}))
    assert GAME.sheet.shown(knight, "Move").split()[0] == move


@pytest.mark.parametrize(
    ("kind", "numbers", "cause"),
    [
        ("weapon", {}, "no weapon called"),
        ("weapon", {"damage": 3}, "no use for"),
        (None, {"wounds": "lots"}, "cannot be"),
        (None, {"armour": 3, "cover": "knees"}, "full, body"),
    ],
)
def test_gear_with_senseless_numbers_is_refused(kind, numbers, cause):
    with pytest.raises(Refusal, match=cause):
        GAME.sheet.equip("Thing", kind, numbers)


@pytest.mark.parametrize(
    ("name", "numbers", "described"),
    [
        ("revolver", {}, "5 Wounds, range 4, 6 shots"),
        ("grenade", {}, "6 Wounds to an area, range 3"),
        ("Cutlass", {"like": "sword"}, "4 Wounds"),
        ("Sling", {"wounds": 2, "range": 3}, "2 Wounds, range 3"),
        ("Space suit", {"armor": 2, "cover": "Full"}, "Armour 2, full cover"),
        ("buckler", {}, "Defence +1"),
        ("Torch", {"hours": 6}, "hours 6"),
    ],
)
def test_gear_as_the_sheet_describes_it(name, numbers, described):
    assert GAME.sheet.describe(GAME.sheet.equip(name, None, numbers)) == described
