import pytest

from rules.errors import Refusal
from rules.games.timelord.combat.movement import move
from rules.games.timelord.game import GAME

FIGHTER = "Strength 3, Control 4"


def defence(report):
    return int(report.lines[1].split()[1].rstrip(":"))


def test_all_declare_then_the_fastest_act_first(table):
    for speed in (0, 1, 0, 2):
        table.add(f"Fast Reactions {speed}")
    table.start_fight()
    slots = sorted(GAME.turns.slots(table.fight), key=lambda slot: slot.rank)
    assert [slot.fighters for slot in slots] == [(3, 1, 0, 2), (3,), (1,), (0, 2)]


def test_the_overcome_strike_back_before_they_fall(table):
    one, other = table.add(FIGHTER, "sword"), table.add(FIGHTER, "sword")
    table.start_fight()
    table.attack(one, other)
    table.attack(other, one)
    table.end_turn()
    assert table.condition(one) == table.condition(other) == "seriously wounded, unconscious"


def test_fast_reactions_fell_a_slower_foe_at_once(table):
    quick, slow = table.add(f"{FIGHTER}, Fast Reactions 1", "sword"), table.add(FIGHTER, "sword")
    table.start_fight()
    table.attack(quick, slow)
    with pytest.raises(Refusal, match="unconscious"):
        table.attack(slow, quick)


def test_the_dazed_wake_at_the_end_of_the_following_turn(table):
    boxer, dazed = table.add("Strength 4, Control 4, Fast Reactions 1"), table.add(FIGHTER)
    table.start_fight()
    table.attack(boxer, dazed, dice=[1, 6])
    table.end_turn()
    assert table.condition(dazed) == "lightly wounded, unconscious"
    table.end_turn()
    assert table.condition(dazed) == "lightly wounded"


def test_an_evasion_meets_one_attack_a_turn_and_a_dodge_meets_all(table):
    thug, evader, dodger = table.add("Strength 2, Control 3"), table.add(FIGHTER), table.add(FIGHTER)
    table.stance(evader, "evade")
    table.stance(dodger, "dodging")
    table.start_fight()
    assert [defence(table.attack(thug, each, dice=[1, 1])) for each in (evader, evader, dodger, dodger)] == [7, 3, 7, 7]
    assert "dodged this turn, which forfeits" in table.attack(dodger, thug, dice=[1, 1]).lines[-1]
    table.end_turn()
    assert defence(table.attack(thug, evader, dice=[1, 1])) == 7


def test_a_parry_can_be_kept_for_one_opponent(table):
    leela, thug, rival = table.add("Leela"), table.add("Strength 2, Control 3"), table.add("Guard")
    table.stance(leela, "parry guard")
    assert [defence(table.attack(each, leela, dice=[1, 1])) for each in (thug, rival)] == [3, 10]


def test_the_surprised_have_only_their_size(table):
    thug, victim = table.add("Strength 2, Control 3"), table.add(FIGHTER)
    table.stance(victim, "dodge")
    table.start_fight()
    table.fight.fighter(victim).surprised = True
    assert defence(table.attack(thug, victim, dice=[1, 1])) == 3


def test_attacking_after_declaring_a_dodge_is_a_change_of_plan(table):
    one, other = table.add(FIGHTER), table.add(FIGHTER)
    table.start_fight()
    table.act(one, "dodge")
    assert defence(table.attack(one, other, dice=[1, 1])) == 5


def test_a_standing_dodge_gives_way_to_a_declared_attack(table):
    wary, thug = table.add(FIGHTER), table.add("Strength 2, Control 3")
    table.stance(wary, "dodge")
    table.start_fight()
    table.act(wary, "attack")
    assert [defence(table.attack(thug, wary, dice=[1, 1])) for _ in range(2)] == [7, 3]
    assert table.attack(wary, thug, dice=[1, 1]).fields["Damage"] == "1 Wound"


def test_a_dash_forfeits_attack_and_defence(table):
    runner, thug = table.add(FIGHTER), table.add("Strength 2, Control 3")
    table.stance(runner, "evade")
    table.start_fight()
    table.run(move.run, 4, runner, dice=[1, 6])
    assert defence(table.attack(thug, runner, dice=[1, 1])) == 3
    assert "dashed this turn, which forfeits" in table.attack(runner, thug, dice=[1, 1]).lines[-1]


def test_a_crossbow_takes_two_actions_to_load(table):
    archer, target = table.add("Control 3", "crossbow"), table.add(FIGHTER)
    table.start_fight()
    assert "empty" in table.attack(archer, target, dice=[1, 1]).lines[-1]
    assert "1 more action" in table.act(archer, "reload").lines[0]
    assert "is loaded" in table.act(archer, "reload").lines[0]
    table.attack(archer, target, dice=[1, 1])
    assert "1 more action" in table.act(archer, "reload").lines[0]


def test_a_late_grenade_catches_whoever_stays(table):
    soldier, stays, flees = table.add("UNIT soldier"), table.add(FIGHTER), table.add(FIGHTER)
    table.start_fight()
    table.attack(soldier, stays, flees, weapon="grenade", range="3", dice=[1, 2])
    assert "explosion wounds:6" in table.end_turn().lines[0]
    assert table.wounds(stays) == 0
    table.act(flees, "fall back", 2)
    table.end_turn()
    assert (table.wounds(stays), table.condition(stays), table.wounds(flees)) == (
        6,
        "seriously wounded, unconscious",
        0,
    )
    assert "grenade" not in str(table.end_turn(dice=[1, 1]).lines)


def test_a_dash_with_a_count_is_rolled(table):
    runner = table.add(FIGHTER)
    table.start_fight()
    dash = GAME.turns.actions.find("dash")
    assert table.act(runner, "dash").lines == []
    table.end_turn()
    told = table.told(GAME.turns.act, table.fighter(runner), dash, 3, dice=[2, 2])
    assert "Person 1 stumbles, and covers 2 areas." in told.lines


def test_an_initiative_given_after_declaring_keeps_this_turns_steps(table):
    table.add(FIGHTER)
    table.start_fight()
    table.told(GAME.turns.begin_slot, table.fight, GAME.turns.slots(table.fight)[0])
    table.fight.fighters[0].initiative = 5
    assert len(GAME.turns.slots(table.fight)) == 2
    table.end_turn()
    assert len(GAME.turns.slots(table.fight)) == 1
