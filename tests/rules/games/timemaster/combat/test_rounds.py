import pytest

from rules.errors import Refusal
from rules.games.timemaster.game import GAME


def test_a_round_declares_rolls_and_skips_empty_steps(corps):
    shooter, fencer, foe = corps.agent("", "Revolver"), corps.agent("", "Sword"), corps.npc("", "Club")
    corps.begin()
    assert corps.steps() == {1: [2], 2: [0, 1], 3: []}
    corps.declare(shooter, "Missile")
    corps.declare(fencer, "Melee")
    corps.declare(fencer, "Move")
    assert "foes are Side A" in corps.initiative(4, 4, 2, 9).lines[0]
    assert corps.steps() == {1: [2], 2: [0, 1], 3: [], 7: [0], 8: [2], 10: [0], 11: [1], 13: [1]}
    corps.attack([100], shooter, None, foe)
    assert 10 not in corps.steps()
    corps.next_round()
    corps.initiative(9, 2)
    assert corps.steps() == {1: [2], 2: [0, 1], 3: [], 5: [0], 8: [1], 13: [2]}


def test_one_side_alone_rolls_no_initiative(corps):
    corps.agent()
    corps.begin()
    assert corps.steps() == {2: [0], 8: [0]}


def test_the_surprised_lose_the_round_and_defend_on_column_one(corps):
    agent, alert, dozy = corps.agent(), corps.npc(), corps.npc()
    corps.begin([50, 51], surprised=[alert, dozy])
    assert corps.steps()[1] == [1]
    assert corps.attack([60, 1, 1], agent, "fists", dozy).fields["Result"] == "success (M): a medium hit"
    corps.next_round()
    assert corps.steps()[1] == [1, 2]


def test_later_shots_are_harder_and_the_gun_runs_dry(corps):
    agent, foe = corps.agent("Pistol master", "Revolver"), corps.npc()
    corps.begin()
    shots = [corps.attack([100], agent, None, foe, modifier="-20") for _ in range(4)]
    assert [shot.fields["Target"] for shot in shots] == ["91 or less", "81 or less", "71 or less", "61 or less"]
    corps.next_round()
    shots = [corps.attack([100], agent, None, foe, modifier="-20") for _ in range(2)]
    assert ["2 rounds to reload" in shot.lines[-1] for shot in shots] == [False, True]


def test_a_knockdown_cancels_the_round_and_costs_the_next_attack(corps):
    agent, foe = corps.agent(), corps.npc()
    corps.begin()
    corps.initiative(9, 1)
    corps.attack([60, 1], agent, "fists", foe)
    assert 13 not in corps.steps()
    corps.next_round()
    assert corps.attack([100], foe, None, agent).view(gm=True).fields["Target"] == "30 or less"


def test_critical_wounds_are_checked_each_round_until_treated(corps):
    agent, doctor = corps.agent(), corps.agent("Medicine 60")
    corps.begin()
    corps.hurt([], agent, 11)
    corps.hurt([72], agent, 1)
    corps.next_round(opening=[73])
    assert corps.steps()[2] == [1]
    corps.procedure([60], "treat", patient=agent, character=doctor)
    corps.next_round()
    assert corps.steps()[2] == [0, 1]


def test_john_recovers_five_a_round_unless_attacked(corps):
    john, foe = corps.agent("STA 70"), corps.npc()
    corps.begin()
    corps.hurt([], john, 20, "stamina")
    corps.declare(john, "Rest")
    corps.next_round()
    corps.declare(john, "Rest")
    corps.attack([100], foe, None, john)
    corps.next_round()
    assert corps.health(john) == (55, 0)


def test_armour_and_sprinting_tire(corps):
    knight, runner = corps.agent("", "Mail", "Helmet"), corps.agent()
    corps.begin()
    corps.attack([100], knight, "sword", runner)
    corps.declare(runner, "Sprint")
    corps.next_round()
    assert (corps.health(knight), corps.health(runner)) == ((67, 0), (67, 0))
    assert "metal armour" in corps.declare(knight, "Sprint").lines[0]


def test_a_stranglehold_drains_until_the_victim_drops(corps):
    agent, foe = corps.agent(), corps.npc("STR 30, AGL 30")
    corps.begin()
    corps.attack([21, 1, 1, 1], agent, "fists", foe, modifier="called shot strangle")
    corps.next_round([44])
    assert corps.health(foe) == (44, 2)
    corps.next_round([4, 41, 10])
    assert (corps.status(foe), corps.health(foe)) == ("unconscious", (0, 2))


def test_a_wrestlers_pin_takes_the_initiative_to_break(corps):
    wrestler, foe = corps.agent("Wrestling 61"), corps.npc()
    corps.begin()
    corps.attack([1, 1, 1, 1], wrestler, None, foe)
    corps.next_round()
    corps.initiative(9, 1)
    assert "needs the initiative" in corps.declare(foe, "Break hold", [31]).lines[0]
    corps.next_round([2, 2, 2])
    assert corps.health(foe) == (32, 2)
    corps.initiative(1, 9)
    corps.declare(foe, "Break hold", [30])
    corps.next_round()
    assert corps.health(foe) == (32, 2)


def test_a_hit_on_the_holder_breaks_the_hold(corps):
    wrestler, foe, friend = corps.agent("Wrestling 61"), corps.npc(), corps.npc()
    corps.begin()
    corps.attack([1, 1, 1, 1], wrestler, None, foe)
    assert "is broken" in str(corps.attack([50, 1], friend, None, wrestler).lines)


def test_declared_movement_counts_against_a_shot(corps):
    agent, foe = corps.agent(), corps.npc()
    corps.begin()
    corps.declare(agent, "Move")
    corps.declare(foe, "Sprint")
    assert corps.attack([100], agent, "revolver", foe).fields["Target"] == "16 or less"
    assert (
        corps.attack([100], agent, "revolver", foe, modifier="target going to cover, first shot").fields["Target"]
        == "26 or less"
    )


def test_a_hit_breaks_a_trance(corps):
    agent, demorean = corps.agent(), corps.npc(stock="Demorean")
    corps.begin()
    corps.declare(demorean, "Talent")
    corps.initiative(9, 1)
    assert 9 in corps.steps()
    corps.attack([61, 1], agent, "fists", demorean)
    assert 9 not in corps.steps()


def test_a_fourth_assailant_is_pointed_out(corps):
    mob, foe = [corps.agent() for _ in range(4)], corps.npc()
    corps.begin()
    assert ["only 3" in corps.attack([100], each, None, foe).lines[-1] for each in mob] == [False, False, False, True]


def test_an_expert_takes_three_rounds_to_reload_a_longbow(corps):
    archer, foe = corps.agent("Longbow expert", "Sword", "Longbow"), corps.npc()
    corps.begin()
    with pytest.raises(Refusal, match="fired nothing"):
        corps.declare(archer, "Reload")
    corps.attack([100], archer, "longbow", foe)
    corps.next_round()
    assert "3 rounds to go" in corps.declare(archer, "Reload").lines[0]
    corps.next_round()
    corps.attack([100], archer, "sword", foe)
    corps.next_round()
    assert "2 rounds to go" in corps.declare(archer, "Reload").lines[0]
    corps.next_round()
    assert GAME.turns.note(corps.fight, corps.fight.fighter(archer)) == "reloading (1 to go)"
    corps.next_round()
    assert "not loaded" not in str(corps.attack([100], archer, "longbow", foe).lines)
    assert "not loaded" in str(corps.attack([100], archer, "longbow", foe).lines)


@pytest.mark.parametrize(("shots", "rounds"), [(3, "1 round "), (4, "2 rounds")])
def test_a_revolver_takes_three_bullets_a_round(corps, shots, rounds):
    agent, foe = corps.agent("", "Revolver"), corps.npc()
    corps.begin()
    for _ in range(shots):
        corps.attack([100], agent, None, foe)
    assert rounds in corps.declare(agent, "Reload").lines[0]


def test_a_horse_gallops_six_rounds_then_eases_off_for_twelve(corps):
    rider = corps.agent()
    corps.begin()
    with pytest.raises(Refusal, match="not on horseback"):
        corps.declare(rider, "Gallop")
    corps.stance(rider, "mounted")
    for _ in range(6):
        corps.declare(rider, "Gallop")
        corps.next_round()
    for _ in range(11):
        corps.next_round()
    assert "too tired" in corps.declare(rider, "Gallop").lines[0]
    corps.next_round()
    assert not corps.declare(rider, "Gallop").lines


def test_twenty_minutes_of_fighting_wind_a_horse_for_thirty(corps):
    rider, foe = corps.agent(), corps.npc()
    corps.stance(rider, "mounted")
    corps.begin()
    for _ in range(240):
        assert not rider.conditions
        corps.next_round()
    assert "winded" in corps.attack([100], rider, "sword", foe).lines[-1]
    corps.rest([], rider, 30 * 60)
    assert not rider.conditions


def test_bullets_use_up_no_blocks_of_a_shield(corps):
    agent, foe = corps.agent("", "Large shield"), corps.npc()
    corps.begin()
    for _ in range(2):
        corps.attack([100], foe, "revolver", agent)
    assert "shield +2" in str(corps.attack([50, 1], foe, "fists", agent).lines)


def test_a_shot_after_a_blow_is_pointed_out_and_is_no_second_shot(corps):
    agent, foe = corps.agent("Pistol specialist"), corps.npc()
    corps.begin()
    corps.attack([100], agent, "sword", foe)
    shot = corps.attack([100], agent, "revolver", foe)
    assert (shot.fields["Target"], "only one of" in shot.lines[-1]) == ("71 or less", True)
