import pytest

from rules.errors import Refusal
from rules.games.timemaster.game import GAME
from rules.plugin.contract.conditions import DAY, MINUTE


def test_bob_throws_a_rock(corps):
    alien = corps.npc()
    report = corps.attack([52, 5, 3, 4], corps.agent("DEX 72"), "rock", alien)
    assert (report.fields["Result"], report.fields["Damage"]) == ("success (M): a medium hit", "14 Stamina, 3 wounds")
    assert corps.health(alien) == (36, 3)


def test_bob_calls_a_medium_wound_to_the_leg(corps):
    foe = corps.npc("STR 30, AGL 30", "Helmet")
    report = corps.attack([21, 2, 2], corps.agent(), "knife", foe, modifier="called shot leg M")
    assert (report.fields["Result"], corps.health(foe)) == ("success (C): a crippling hit", (42, 3))


@pytest.mark.parametrize(
    ("weapon", "roll", "damage", "health"),
    [
        ("sword", 61, [5], (49, 1)),
        ("sword", 61, [6], (48, 1)),
        ("sword", 56, [4], (42, 2)),
        ("fists", 56, [4], (42, 0)),
        ("fists", 41, [4, 4], (34, 0)),
        ("fists", 1, [1, 2, 3], (38, 1)),
        ("sword", 1, [1, 2, 3], (38, 4)),
    ],
)
def test_the_two_keys_on_column_six(corps, weapon, roll, damage, health):
    foe = corps.npc("STR 80, AGL 80")
    corps.attack([roll, *damage], corps.agent(), weapon, foe)
    assert corps.health(foe) == health


@pytest.mark.parametrize(
    ("weapon", "distance", "modifier", "target"),
    [
        ("revolver", "10", "", 56),
        ("revolver", "11 ft", "", 49),
        ("revolver", None, "aiming", 56),
        ("stunner", None, "aiming", 81),
        ("revolver", "35", "target running, drawing", -5),
        ("rifle", "100", "", 52),
        ("musket", "100 yards", "", 6),
        ("knife", "20", "", 36),
        ("sword", None, "from behind, defender fleeing", 91),
        ("sword", None, "target running", 61),
        ("sword", None, "mounted", 21),
        ("automatic rifle", None, "burst, target behind cover, walking", 76),
    ],
)
def test_strike_numbers(corps, weapon, distance, modifier, target):
    report = corps.attack([100], corps.agent(), weapon, corps.npc(), modifier=modifier, distance=distance)
    assert report.fields["Target"] == f"{target} or less"


@pytest.mark.parametrize(
    ("weapon", "options", "cause"),
    [
        ("stunner", {"distance": "31"}, "30 feet at most"),
        ("sword", {"distance": "far"}, "not a range"),
        ("bullwhip", {}, "untrained"),
        ("shuriken", {}, "master"),
        ("revolver", {"modifier": "burst"}, "no bursts"),
        ("sword", {"modifier": "called shot kill"}, "helpless"),
        ("fists", {"modifier": "called shot knockout"}, "Boxing"),
        ("sword", {"modifier": "called shot spleen"}, "hit location"),
    ],
)
def test_attacks_that_the_book_forbids(corps, weapon, options, cause):
    with pytest.raises(Refusal, match=cause):
        corps.attack([], corps.agent(), weapon, corps.npc(), **options)


@pytest.mark.parametrize(("shield", "column"), [("Small shield", 5), ("Large shield", 6)])
def test_a_shield_shifts_column_four_twice_a_round(corps, shield, column):
    attacker, foe = corps.agent(), corps.npc("", shield)
    corps.begin()
    lines = [corps.attack([56, 1], attacker, "fists", foe).view(gm=True).lines[1] for _ in range(3)]
    assert [line.split("column ")[1][0] for line in lines] == [str(column), str(column), "4"]


def test_a_stance_defends_with_the_skill_unless_the_round_is_spent_otherwise(corps):
    fencer, foe = corps.agent("Sword master"), corps.npc()
    corps.stance(fencer, "sword")
    corps.begin()
    assert corps.attack([50, 1], foe, "fists", fencer).fields["Result"] == "success (S): a glancing hit"
    corps.declare(fencer, "Missile")
    assert corps.attack([50, 1], foe, "fists", fencer).fields["Result"] == "success (L): a light hit"


def test_luck_is_spent_on_a_miss_too_and_never_in_melee(corps):
    agent, foe = corps.agent(), corps.npc()
    corps.stance(agent, "luck 2")
    corps.attack([99], foe, "revolver", agent)
    corps.attack([99], foe, "sword", agent)
    assert corps.attack([50, 4, 1], foe, "revolver", agent).fields["Result"] == "success (S): a glancing hit"
    assert agent.stats["LCK"] == 44
    with pytest.raises(Refusal, match="2 points at most"):
        corps.stance(agent, "luck 3")


def test_armour_holds_is_pierced_and_then_is_useless_there(corps):
    agent, knight = corps.agent(), corps.npc("STA 200", "Mail")
    corps.attack([41, 10, 10, 9], agent, "sword", knight)  # 38, and 5 for STR 58
    assert corps.health(knight) == (200, 0)
    corps.attack([41, 10, 10, 10], agent, "sword", knight)
    assert corps.health(knight) == (160, 3)
    corps.attack([41, 27, 1, 1], agent, "fists", knight)
    assert corps.health(knight) == (156, 3)


@pytest.mark.parametrize(
    ("armour", "weapon", "dice", "health"),
    [
        ("Metal plates", "revolver", [36, 5, 10, 1, 1], (46, 3)),
        ("Bulletproof vest", "revolver", [36, 5, 10, 10, 10], (50, 0)),
        ("Bulletproof vest", "laser pistol", [36, 5, 10, 4, 4], (34, 3)),
        ("Leather", "sling", [36, 5, 10, 10, 10], (50, 0)),
        ("Leather", "fists", [41, 10, 10, 10], (50, 0)),
        ("Helmet", "sword", [41, 9, 2, 2], (42, 0)),
        ("Open helmet", "sword", [41, 9, 50, 2, 2], (42, 3)),
        ("Open helmet", "sword", [41, 9, 51, 10, 10], (10, 0)),
    ],
)
def test_immunities_and_helmets(corps, armour, weapon, dice, health):
    foe = corps.npc("", armour)
    corps.attack(dice, corps.agent(), weapon, foe)
    assert corps.health(foe) == health


def test_a_hit_on_the_weapon_arm_and_a_knockdown_both_test_the_grip(corps):
    agent, foe = corps.agent(), corps.npc("", "Sword")
    assert (
        "drops the weapon" in corps.attack([41, 63, 1, 1, 51], agent, "sword", foe, modifier="hit location").lines[-1]
    )
    assert "drops what is in hand" in corps.attack([60, 1, 51], agent, "sword", foe).lines[-1]


def test_a_burst_is_one_roll_and_a_column_each(corps):
    one, two = corps.npc(), corps.npc()
    report = corps.attack([66, 4, 10, 1, 1, 2], corps.agent(), "automatic rifle", one, two, modifier="burst")
    assert report.fields["Result"] == "success (M, L): a medium hit, a light hit"
    assert (corps.health(one), corps.health(two)) == ((46, 3), (46, 2))


def test_both_barrels_double_the_damage(corps):
    foe = corps.npc()
    corps.attack([36, 5, 2, 3], corps.agent(), "shotgun", foe, modifier="both barrels")
    assert corps.health(foe) == (30, 6)


def test_a_shot_into_melee_can_hit_a_friend(corps):
    foe, friend = corps.npc(), corps.agent()
    corps.attack([36, 51, 5, 1, 1], corps.agent(), "revolver", foe, friend, modifier="into melee")
    assert (corps.health(foe), corps.health(friend)) == ((50, 0), (66, 3))


def test_a_grenade_that_lands_within_fifteen_feet_still_tells(corps):
    agent, foe = corps.agent(), corps.npc()
    assert "Damage" not in corps.attack([99, 7], agent, "grenade", foe).fields
    corps.attack([99, 6, 55, 5, 1, 1], agent, "grenade", foe)
    assert corps.health(foe) == (46, 3)


def test_a_stunner_ignores_armour_and_only_slows_a_horse(corps):
    agent, knight, horse = corps.agent(), corps.npc(stock="Knight"), corps.npc(stock="Heavy horse")
    corps.attack([71, 5, 4], agent, "stunner", knight)
    corps.attack([71, 5], agent, "stunner", horse)
    assert (corps.status(knight), corps.status(horse)) == ("unconscious", "unhurt")
    corps.rest([], knight, 4 * MINUTE)
    assert corps.status(knight) == "unhurt"


def test_the_helpless_need_no_roll_and_can_be_killed(corps):
    agent, foe = corps.agent(), corps.npc()
    corps.afflict([], foe, "bound")
    corps.attack([], agent, "knife", foe, modifier="called shot kill")
    assert corps.status(foe) == "dead"
    with pytest.raises(Refusal, match="already dead"):
        corps.attack([], agent, "knife", foe)


def test_special_skills(corps):
    boxer, artist, whip = (corps.agent(f"{skill} 61") for skill in ("Boxing", "Martial Arts", "Bullwhip"))
    jaw, ribs, hide, legs = (corps.npc("STR 30, AGL 30") for _ in range(4))
    corps.attack([56, 1, 1, 47, 30], boxer, None, jaw)  # MK, and 47 beats the 46 Stamina left
    corps.attack([21, 1, 1, 1], artist, None, ribs, modifier="called shot lethal")
    corps.attack([21, 1, 1], whip, "whip", hide)
    corps.attack([21], whip, "whip", legs, modifier="called shot tangle")
    assert (corps.status(jaw), corps.health(ribs), corps.health(hide)) == ("unconscious", (44, 5), (46, 3))
    assert GAME.sheet.status_text(legs).startswith("unhurt, entangled")


def test_florentine_style_and_self_defense_shift_the_column(corps):
    duellist, monk = corps.agent("Florentine Style 61"), corps.npc("Advanced Self-Defense expert")
    assert "column 3" in corps.attack([61, 1], duellist, "florentine", corps.npc()).view(gm=True).lines[1]
    assert "column 5" in corps.attack([61, 1], duellist, "sword", monk).view(gm=True).lines[1]
    assert GAME.sheet.shown(monk, "Boxing") == "80 (expert)"


def test_a_wounded_rider_may_fall(corps):
    rider = corps.agent()
    corps.stance(rider, "mounted")
    assert "falls off" in corps.attack([50, 1, 33], corps.npc(), "sword", rider).lines[-1]


def test_passing_out_and_being_shaken_awake(corps):
    agent = corps.agent()
    corps.hurt([30], agent, 90, "stamina")
    assert (corps.status(agent), corps.health(agent)) == ("unconscious", (0, 0))
    agent.conditions.clear()
    assert corps.health(agent) == (1, 0)


def test_luck_of_36_cheats_death_on_36(corps):
    lucky, unlucky = corps.agent("LCK 36"), corps.agent("LCK 36")
    corps.hurt([36, 2], lucky, 20)
    corps.hurt([37], unlucky, 15)
    assert (corps.status(lucky), corps.health(lucky), corps.status(unlucky)) == ("unconscious", (0, 14), "dead")
    corps.rest([], lucky, 2 * DAY)
    corps.rest([], unlucky, 2 * DAY)
    assert (corps.status(lucky), corps.health(lucky), corps.status(unlucky)) == ("wounded", (1, 10), "dead")


def test_no_npc_figure_reaches_the_players(corps):
    agent, foe = corps.agent(), corps.npc("STR 77, AGL 77, STA 83, DEX 67, Sword 93", "Mail")
    reports = [corps.attack([58, 10, 1, 11], agent, "sword", foe), corps.attack([73, 1, 1], foe, "sword", agent)]
    seen = str([report.view(gm=False) for report in reports])
    assert not [figure for figure in ("77", "83", "67", "93", "45", "column 6", "Margin 20") if figure in seen]


@pytest.mark.parametrize(
    ("weapon", "modifier", "target"),
    [
        ("Shotgun, pump", "Falling/Diving, Drawing this round", "-4"),
        ("Axe/Tomahawk", "Charged or meleed this round", "16"),
        ("revolver", "getting up, turning more than 60 degrees", "36"),
        ("revolver", "target sprinting, target going to cover", "26"),
        ("Dagger/Knife", "Attacker attacking from behind, Defender lost initiative and is fleeing", "91"),
        ("polearms", "charging with long weapon, moved to close this round", "81"),
        ("sword", "mounted, charging", "51"),
        ("sword", "Mounted, charging against polearm", "-9"),
    ],
)
def test_the_books_own_words_for_weapons_and_modifiers(corps, weapon, modifier, target):
    assert (
        corps.attack([100], corps.agent(), weapon, corps.npc(), modifier=modifier).fields["Target"]
        == f"{target} or less"
    )


def test_pistol_means_the_one_that_is_carried(corps):
    agent = corps.agent("", "Sword", "Automatic pistol")
    assert corps.attack([100], agent, "pistol", corps.npc(), distance="20").fields["Target"] == "44 or less"


def test_a_hex_on_the_ground_has_no_one_length(corps):
    with pytest.raises(Refusal, match="feet or yards"):
        corps.attack([], corps.agent(), "rifle", corps.npc(), distance="4 hexes")


def test_the_entangled_cannot_attack(corps):
    agent = corps.agent()
    corps.afflict([], agent, "entangled")
    with pytest.raises(Refusal, match="helpless"):
        corps.attack([], agent, None, corps.npc())


@pytest.mark.parametrize(("weapon", "shift"), [("revolver", 2), ("stunner", 0)])
def test_the_odds_count_only_the_luck_that_would_be_spent(corps, weapon, shift):
    agent = corps.agent()
    corps.stance(agent, "luck 2")
    assert GAME.combat.to_hit(corps, corps.request(corps.npc(), agent, weapon=weapon)).judge.column == shift
