import pytest

from rules.errors import Refusal

TANK = "Missile Value 80, Morale 65, Defence Bonus 4"


def troops(corps, stats=""):
    return corps.npc(f"Morale 60, {stats}", stock="Regular infantry")


def test_a_hit_on_a_tank_forces_a_destruction_check(corps):
    gunner, tank = corps.agent("Artillery 80"), corps.npc(TANK, stock="Heavy tank")
    # 80 - 4 for range; margin 20 on column 1 + 4 is an M, so the check is at 65 - 15.
    report = corps.attack([56, 1, 50], gunner, "heavy ATG", tank, distance="200 yards")
    assert (report.fields["Target"], report.fields["Result"], corps.status(tank)) == (
        "76 or less",
        "success (M): a medium hit",
        "intact",
    )
    corps.attack([56, 1, 51], gunner, "heavy ATG", tank, distance="200 yards")
    assert corps.status(tank) == "destroyed"


@pytest.mark.parametrize(
    ("weapon", "stock", "stats"),
    [
        ("machine gun", "Heavy tank", TANK),
        ("ATW", "Minor NPC", ""),
        ("shortbow", "Truck", ""),
        ("rifle", "WWI bomber", ""),
    ],
)
def test_fire_that_has_no_effect_is_refused(corps, weapon, stock, stats):
    with pytest.raises(Refusal, match="no effect"):
        corps.attack([], corps.agent("Anti-Tank Weapon 60"), weapon, corps.npc(stats, stock=stock))


def test_strike_numbers_between_troops_and_characters(corps):
    agent, unit = corps.agent(), troops(corps)
    shots = [
        corps.attack([100], unit, None, agent),
        corps.attack([100], unit, None, agent, modifier="tactical, heavy woods"),
        corps.attack([100], agent, "machine gun", unit),
        corps.attack([100], agent, "automatic rifle", unit, modifier="vehicle moving 2"),
    ]
    assert [shot.view(gm=True).fields["Target"] for shot in shots] == [
        "85 or less",
        "75 or less",
        "86 or less",
        "26 or less",
    ]
    with pytest.raises(Refusal, match="heavy weapon"):
        corps.attack([], agent, "revolver", unit)


def test_troops_rout_rally_and_are_eliminated_by_a_second_rout(corps):
    firing, target = troops(corps), troops(corps)
    corps.begin()
    corps.attack([45, 5, 46], firing, None, target)
    assert corps.status(target) == "routed"
    corps.next_round([60])
    assert corps.status(target) == "steady"
    corps.attack([45, 5, 46], firing, None, target)
    corps.attack([45, 5, 46], firing, None, target)
    assert corps.status(target) == "eliminated"


def test_massed_armour_counts_against_light_missiles_alone(corps):
    archers, target = troops(corps), troops(corps, "AR 45")
    assert corps.attack([65, 3, 1], archers, "shortbow", target).fields["Result"] == "success (S): a glancing hit"
    assert corps.attack([65, 3, 1], archers, "longbow", target).fields["Result"] == "success (L): a light hit"


def test_a_shell_that_misses_nearby_strikes_at_margin_zero(corps):
    gunner, foe = corps.agent("Mortar 50"), corps.npc()
    assert "Damage" not in corps.attack([51, 4, 3], gunner, "medium mortar", foe).fields
    report = corps.attack([51, 4, 2, 2, 5], gunner, "medium mortar", foe)
    assert (report.fields["Result"], corps.health(foe)) == ("failure", (40, 2))


def test_a_shell_spares_hard_vehicles_outside_its_hex(corps):
    gunner, truck, tank = (
        corps.agent("Mortar 50"),
        corps.npc("Morale 50", stock="Truck"),
        corps.npc(TANK, stock="Light tank"),
    )
    assert "no effect" in corps.attack([50, 6, 1], gunner, "medium mortar", truck, tank).lines[-1]


def test_a_flamethrower_sets_its_victim_alight(corps):
    assert "burning" in corps.attack([56, 6, 1], corps.agent(), "flamethrower", corps.npc()).fields["Status"]


def test_melee_between_troops(corps):
    horse, foot = troops(corps, "AR 15"), troops(corps, "AR 10")
    report = corps.attack([75, 46], horse, "melee", foot, modifier="cavalry charging, building, leader 30")
    assert (report.view(gm=True).fields["Target"], corps.status(foot)) == ("95 or less", "routed")
    corps.attack([], horse, "melee", foot)
    assert corps.status(foot) == "eliminated"


def test_a_tactical_charge_that_fails_routs(corps):
    horse = troops(corps)
    corps.attack([91], horse, None, troops(corps), modifier="cavalry charging, tactical")
    assert corps.status(horse) == "routed"


def test_a_leader_helps_a_rally(corps):
    unit, leader = troops(corps), corps.agent("Military Leadership 70")
    corps.procedure([61], "battle morale", troops=[unit])
    corps.procedure([20, 90], "battle morale", troops=[unit], leader=leader)
    assert corps.status(unit) == "steady"


def test_terrain_costs(corps):
    assert corps.procedure([], "battle march", unit="truck", path="clear 2, crest, turn 3").fields["Cost"] == "8 moves"
    with pytest.raises(Refusal, match="cannot cross"):
        corps.procedure([], "battle march", unit="cavalry", path="swamp")


@pytest.mark.parametrize(("stock", "hexes"), [("Average WWI fighter", 11), ("1980s Soviet fighter", 15)])
def test_an_escape_is_a_d10_and_the_crafts_speed(corps, stock, hexes):
    report = corps.procedure([1, 7], "air escape", craft=corps.npc("Pilot 60", stock=stock))
    assert report.fields["Range"] == f"{hexes} hexes"


def test_a_dogfight(corps):
    ace, plane = corps.agent("Pilot 70"), corps.npc(stock="Superior WWI fighter")
    enemy = corps.npc("Pilot 60", stock="WWI bomber")
    assert corps.procedure([4, 1, 2, 3, 5, 5, 5], "air sight", craft=[plane, enemy]).fields["Range"] == "14 hexes"
    report = corps.procedure([40, 3], "air maneuver", craft=plane, enemy=enemy, character=ace)  # 90, column 4: H
    assert "tail, at range 3" in report.lines[-1]
    report = corps.attack([60, 5, 6], ace, "aircraft gun", enemy)  # 70 and MR 20: MK
    assert report.view(gm=True).fields["Status"] == "damaged · MR -40, fuel for 9 rounds"
    corps.attack([90, 6], ace, "aircraft gun", enemy)
    assert corps.status(enemy) == "destroyed"


def test_ground_fire_takes_its_range_from_what_the_craft_is_doing(corps):
    gunner, plane = corps.agent("Artillery 80"), corps.npc(stock="WWI bomber")
    assert corps.attack([100], gunner, "AA gun", plane, distance="level bombing").fields["Target"] == "10 or less"


def test_a_bad_landing_is_a_fall_of_thirty_feet(corps):
    report = corps.procedure([65, 100, 9, 1], "air bail-out", target=[corps.agent()])
    assert "strike number 120" in report.lines[1]


def test_a_tank_is_hard_before_its_bonus_is_given(corps):
    gunner, tank = corps.agent("Artillery 80"), corps.npc("Counter: hard vehicle, Morale 65")
    with pytest.raises(Refusal, match="no effect"):
        corps.attack([], gunner, "machine gun", tank)
    with pytest.raises(Refusal, match="Defence Bonus"):
        corps.attack([1], gunner, "heavy ATG", tank)


def test_a_tanks_gun_must_be_reloaded(corps):
    tank, other = corps.npc(TANK, stock="Heavy tank"), corps.npc(TANK, stock="Heavy tank")
    corps.begin()
    assert "4 rounds to reload" in corps.attack([100], tank, None, other).lines[-1]


def test_mr_counts_in_a_dogfight_and_stays_secret(corps):
    ace, enemy = corps.npc("Pilot 70", stock="Superior WWI fighter"), corps.npc(stock="WWI bomber")
    report = corps.attack([100], ace, None, enemy)
    assert report.view(gm=True).fields["Target"] == "90 or less"
    assert "20" not in str(report.view(gm=False).lines)


def test_troop_melee_does_not_give_away_an_npcs_armour(corps):
    ours, theirs = troops(corps), troops(corps, "AR 15")
    ours.npc = False
    report = corps.attack([1, 1], ours, "melee", theirs, modifier="flank")
    seen = report.view(gm=False)
    assert report.view(gm=True).fields["Target"] == "75 or less"
    assert (seen.fields["Target"], seen.fields["Chance"], seen.lines[0]) == ("hidden", "hidden", "flank +30")
    assert "Margin" not in str(seen.lines)


async def test_conditions_advance_by_ten_minutes_in_a_tactical_turn(play):
    await play.ok("""
        @gm /campaign start game:timemaster
        @gm /encounter start
        @gm /encounter add name:Thug count:3
        @gm /condition add name:Asleep target:"Thug 1" numbers:"minutes 10"
        @gm /condition add name:Asleep target:"Thug 2" numbers:"minutes 11"
        @gm /timemaster battle scale scale:tactical
    """)
    *during, last = [await play.ok("@gm /encounter next") for _ in range(10)]
    assert [reply.fields["Round"] for reply in (during[-1], last)] == ["1", "2"]
    assert not any("wakes" in reply.text for reply in during)
    assert "Thug 1 wakes" in last.text
    assert "Thug 2 wakes" not in last.text
