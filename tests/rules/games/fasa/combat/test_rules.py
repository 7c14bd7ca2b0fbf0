import pytest

from rules.errors import Refusal
from rules.games.fasa.game import GAME
from rules.games.fasa.health.body import Body
from rules.games.fasa.state import points_left
from rules.plugin.parsing.pairs import read_pairs
from rules.text import aside


@pytest.fixture
def foe(table):
    return table.make("END 40, DEX 10", name="Foe")


def test_tabby_throws_at_the_master(table, foe):
    modifier = "running, quick-draw, target dodging, aimed shot"
    report = table.attack(table.make("Dagger 15"), foe, [2, 4], modifier, weapon="dagger", range="17")
    assert (report.fields["Target"], report.fields["Result"]) == ("3 or less", "failure")


@pytest.mark.parametrize(("cover", "target"), [("", 8), ("half concealed", 8), ("mostly concealed -4", 6)])
def test_stan_shoots_past_cover(table, foe, cover, target):
    report = table.attack(table.make("Revolver 15", ["Revolver"]), foe, [5, 5], cover)
    assert int(report.fields["Target"].split()[0]) == target


@pytest.mark.parametrize(
    ("distance", "row"), [("1", 4), ("5", 3), ("6", 2), ("15", 1), ("20", -1), ("9 m", 2), ("long", 1)]
)
def test_the_daggers_ranges(table, foe, distance, row):
    report = table.attack(table.make("Dagger 15"), foe, [4, 6], weapon="thrown dagger", range=distance)
    assert aside(f"Matrix row {row:+d}") in report.lines


@pytest.mark.parametrize(
    ("weapon", "distance", "cause"), [("dagger", "21", "20 squares"), ("whip", "3", "next square")]
)
def test_out_of_range(table, foe, weapon, distance, cause):
    with pytest.raises(Refusal, match=cause):
        table.attack(table.make(), foe, [], weapon=weapon, range=distance)


@pytest.mark.parametrize(
    ("weapon", "dice", "damage"),
    [
        ("Pole Arm", [1, 1], 1),
        ("Pole Arm", [6, 6], 44),
        ("Magnum", [1, 1], 7),
        ("Magnum", [2, 5], 18),
        ("Staser Pistol", [1, 1], 13),
        ("Staser Pistol", [6, 6], 60),
    ],
)
def test_damage_table_a(table, foe, weapon, dice, damage):
    foe.stats["Pole Arm"] = 10
    report = table.attack(table.make(f"{weapon} 10", [weapon]), foe, [3, 3, *dice])
    assert int(report.fields["Damage"]) == damage


def test_a_punch_adds_both_levels_and_armour_is_rolled(table, foe):
    foe.stats["Grappling"] = 15
    foe.gear = [GAME.sheet.equip("leather", None, {})]
    report = table.attack(table.make("Brawling 15"), foe, [3, 4, 4, 2])
    assert (report.fields["Target"], report.fields["Damage"]) == ("7 or less", "11")  # 4 + IV + V - 2


def test_a_weapon_of_ones_own(table, foe):
    mira = table.make("Zapper 21")
    mira.gear = [GAME.sheet.equip("Zapper", None, dict(read_pairs("damage 2d6+1, ranges 2/4/6/8")))]
    report = table.attack(mira, foe, [4, 4, 1, 2], range="7")
    assert (report.fields["Target"], report.fields["Damage"]) == ("8 or less", "4")
    with pytest.raises(Refusal, match="not an amount"):
        GAME.sheet.equip("Zapper", None, {"damage": "lots"})


def test_criticals_chain(table, foe):
    mira = table.make("Revolver 15", ["Revolver"])
    foe.gear = [GAME.sheet.equip("Dagger", None, {})]
    assert table.attack(mira, foe, [1, 1, 6, 2, 3, 4, 1, 1, 1, 1]).fields["Damage"] == "11"
    assert not foe.gear
    assert table.attack(mira, foe, [1, 1, 6, 6, 6]).fields["Status"].startswith("dead")


def test_fumbles_chain(table, foe):
    mira = table.make("Revolver 10", ["Revolver"])
    table.attack(mira, foe, [6, 6, 6, 6, 1])
    assert table.ends(mira) == (12, 12, "wounded")  # half of 4D6's 24
    assert table.ends(foe) == (80, 80, "unhurt")


def test_a_dodge_avoids_the_attack_or_hampers_it(table, foe):
    mira = table.make("Revolver 15", ["Revolver"])
    foe.part(Body).stance = "dodge"
    assert table.attack(mira, foe, [2, 3]).fields["Result"] == "failure (dodged)"  # IV against V needs 5
    assert table.attack(mira, foe, [3, 3, 4, 4]).fields["Target"] == "6 or less"  # column -3 - 2


def test_tabby_parries_one_cyberman_and_may_riposte(table):
    tabby = table.make("Small Club 10", ["Small Club"], name="Tabby")
    first, second = (table.make("Small Club 10, DEX 20", ["Small Club"], name=name) for name in ("One", "Two"))
    fighter, *_ = table.begin(tabby, first, second)
    tabby.part(Body).stance = "parry"
    assert table.attack(first, tabby, [3, 3, 4, 4]).fields["Damage"] == "0 (parried)"
    assert points_left(fighter) == 0
    assert table.attack(second, tabby, [3, 3, 5, 4, 2, 3]).fields["Damage"] == "5"
    table.next_round()
    opening = min(GAME.turns.slots(table.fight), key=lambda slot: slot.rank)
    told = table.tell([], GAME.turns.begin_slot, table.fight, opening)
    assert told.lines == ["Tabby may strike One now, for all of this round's AP."]


def test_action_points_are_spent_and_renewed(table, foe):
    mira = table.make("Revolver 15", ["Revolver"])
    fighter, _ = table.begin(mira, foe)
    table.act(fighter, "Move diagonally", 3)
    table.act(fighter, "Aim")
    assert table.attack(mira, foe, [5, 5]).fields["Target"] == "9 or less"
    assert points_left(fighter) == 9 - 4.5 - 2 - 1
    mira.part(Body).stance = "dodge"
    assert "too few AP" in table.attack(foe, mira, [3, 3], weapon="Revolver").lines[0]
    table.next_round()
    assert points_left(fighter) == 9


def test_a_second_turn_of_running_tires(table):
    (fighter,) = table.begin(table.make())
    table.act(fighter, "Run", 18)
    table.next_round()
    table.act(fighter, "Run", 18, [5, 4])
    assert table.ends(fighter.sheet) == (22, 24, "tired")


def test_a_stunned_fighter_loses_the_next_round(table, foe):
    mira = table.make("Revolver 15", ["Revolver"])
    _, fighter = table.begin(mira, foe)
    table.attack(mira, foe, [1, 1, 5, 1, 1, 1, 1, 1, 1])
    table.next_round()
    assert points_left(fighter) == 0


def test_the_badly_hurt_save_to_act(table, foe):
    mira = table.make("Revolver 15", ["Revolver"])
    table.damage(mira, 14, [1, 1])
    assert table.attack(mira, foe, [3, 3, 1, 2]).fields["Result"] == "failure (too weak to attack)"
    assert table.ends(mira) == (8, 10, "badly wounded")


def test_players_see_no_figure_of_an_npc(table):
    report = table.attack(table.stock("Yeti"), table.stock("Cyberman"), [3, 3, 6, 1, 1, 1, 1]).view(gm=False)
    assert not any(letter.isdigit() for line in report.lines for letter in line.replace("+1", ""))
    assert [report.fields[name] for name in ("Target", "Chance", "Status")] == ["hidden", "hidden", "wounded"]


def test_a_rutan_shrugs_off_bullets_and_a_bomb_has_two_rings(table, foe):
    assert (
        table.attack(table.make("Rifle 10", ["Rifle"]), table.stock("Rutan"), [3, 3, 6, 6, 6, 6]).fields["Damage"]
        == "0"
    )
    for metres, faces in ((20, [1, 1]), (30, [2, 3]), (31, [])):
        table.run("blast", faces, bomb="Dalekanium", targets=(foe,), metres=metres)
    assert table.figure(foe, "Wounds") == 13 + 5


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("Cardinal", 9),
        ("Shobogan", 11),
        ("Cybersoldier", 7),
        ("Emperor Dalek", 4),
        ("Black Dalek", 5),
        ("Dalek", 6),
        ("Yeti", 8),
    ],
)
def test_stock_characters_have_the_printed_action_points(table, name, points):
    assert table.figure(table.stock(name), "AP") == points


def test_every_stock_character_uses_listed_skills(table):
    assert len(GAME.sheet.stock) == 26
    for stock in (*GAME.sheet.stock, *GAME.starter.party):
        assert all(GAME.sheet.stats.exact(name) for name in stock.stats), stock.name


def test_tabby_crosses_the_hills(table):
    tabby = table.make("DEX 27")
    hills = table.run("travel", character=tabby, squares=2, terrain="hills")
    evading = table.run("travel", character=tabby, squares=3, pace="evade", diagonal=True)
    assert (hills.fields["AP"], evading.fields["AP"], hills.fields["Time"]) == ("4", "9", "1.5 minutes (1 turn)")
    assert table.run("speed", kph=15).fields["Speed"] == "42 squares a turn"
    assert table.run("fatigue", [3, 3], character=tabby, action="run", terrain="swamp").fields["Target"] == "5 or less"
