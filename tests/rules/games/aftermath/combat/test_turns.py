from itertools import pairwise

import pytest

from rules.errors import Refusal
from rules.games.aftermath.game import GAME
from rules.text import for_gm


def order(ruins):
    return sorted(GAME.turns.slots(ruins.fight), key=lambda slot: slot.rank)


def labels(ruins, who):
    return [for_gm(slot.label) for slot in order(ruins) if who.id in slot.fighters]


def open_slot(ruins, index):
    ruins.tell((), GAME.turns.begin_slot, ruins.fight, order(ruins)[index])


def test_an_action_begun_on_7_with_a_pca_of_3_resolves_on_5(ruins):
    ruins.person("SPD 14, DFT 10")
    ruins.person("SPD 20, DFT 20")
    slow, _ = ruins.gather()
    ruins.next_turn()
    assert labels(ruins, slow) == ["Phase 7, resolves on 5", "Phase 4, resolves on 2"]
    assert [slot.fighters[0] for slot in order(ruins)] == [1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("gear", "action", "phase"), [("Knife", "Attack", 6), ("Pistol", "Fire", 8), ("Bow", "Fire", 6)]
)
def test_a_declared_attack_comes_up_as_it_resolves(ruins, gear, action, phase):
    ruins.person("SPD 20", gear)
    (fighter,) = ruins.gather()
    ruins.next_turn()
    open_slot(ruins, 0)
    ruins.act(fighter, action)
    assert labels(ruins, fighter)[1].startswith(f"Phase {phase}, {action}")


def test_without_deftness_there_is_one_action(ruins):
    ruins.enrol("Thing", "SPD 12")
    (fighter,) = ruins.gather()
    ruins.next_turn()
    assert labels(ruins, fighter) == ["Phase 6, resolves on 1"]


def test_wounds_change_the_order_only_at_bookkeeping(ruins):
    sheet = ruins.person("SPD 20, DFT 16")
    (fighter,) = ruins.gather()
    ruins.next_turn()
    ruins.damage(sheet, 13, "lethal", 2)
    assert len(labels(ruins, fighter)) == 3
    assert "BAP 7, MNA 2, CDA 1" in ruins.next_turn().lines[0]
    assert labels(ruins, fighter) == ["Phase 7, resolves on 5", "Phase 4, resolves on 2"]


def test_crafty_old_sam(ruins):
    sam, victim = ruins.person("SPD 10, DFT 4, Single Weapon 40", "Knife"), ruins.person("SPD 14, DFT 4, Brawling 80")
    first, second = ruins.gather()
    second.surprised = True
    ruins.next_turn()
    assert labels(ruins, first) == ["Phase 5, resolves on 1"]
    assert labels(ruins, second) == ["Phase 5, time only to move"]
    assert (ruins.needs(sam, victim, "from the rear"), ruins.needs(sam, victim)) == (17, 7)
    open_slot(ruins, 1)
    assert "too few phases" in ruins.act(second, "Defend").lines[0]
    assert "9 m in 5 phases" in ruins.act(first, "Run").lines[0]
    ruins.next_turn()
    assert (order(ruins)[0].fighters, ruins.needs(sam, victim)) == ((second.id,), 3)


def test_an_ambush_gives_a_free_action(ruins):
    ruins.person("SPD 20")
    lurker = ruins.person("SPD 6")
    ruins.gather()
    ruins.do("surprise", character=lurker, ambush=True)
    ruins.next_turn()
    assert order(ruins)[0].label == "Ambush"
    ruins.next_turn()
    assert order(ruins)[0].label == "Phase 10, resolves on 6"


def test_a_stun_lasts_to_the_same_phase_and_then_dazes(ruins):
    sheet, other = ruins.person("SPD 20, DFT 20, Brawling 60"), ruins.person("SPD 20, DFT 20")
    ruins.gather()
    ruins.next_turn()
    open_slot(ruins, 2)
    ruins.afflict(sheet, "Stunned")
    assert "is stunned" in " ".join(ruins.attack(sheet, other, 19).lines)
    seen = []
    for _ in range(2):
        ruins.next_turn()
        for index in range(len(order(ruins))):
            open_slot(ruins, index)
            seen.append((-order(ruins)[index].rank[0], ruins.status(sheet).removeprefix("unhurt")))
    changes = [now for before, now in pairwise(seen) if now[1] != before[1]]
    assert changes == [(5, ", dazed"), (4, "")]


def test_a_jam_takes_two_actions_and_fresh_damage_spoils_a_shot(ruins):
    gunman, other = ruins.person("Pistol 60", "Pistol"), ruins.person()
    fighter, _ = ruins.gather()
    ruins.next_turn()
    ruins.attack(gunman, other, 20, 50)
    ruins.act(fighter, "Clear Weapon")
    with pytest.raises(Refusal, match="jammed"):
        ruins.attack(gunman, other)
    ruins.act(fighter, "Clear Weapon")
    ruins.damage(gunman, 7)
    assert ruins.attack(gunman, other, 9).fields["Target"] == "8 or less"


def test_a_long_action_carries_over_until_it_resolves(ruins):
    ruins.person("SPD 14, DFT 10")  # two actions a turn, on 7 and 4
    (fighter,) = ruins.gather()
    ruins.next_turn()
    open_slot(ruins, 1)
    ruins.act(fighter, "Reload", count=4)
    assert ruins.next_turn().lines == ["P1's Reload Weapon goes on all this turn."]
    assert labels(ruins, fighter) == ["Phase 7, Reload Weapon goes on", "Phase 4, Reload Weapon goes on"]
    assert ruins.next_turn().lines == ["P1's Reload Weapon resolves on phase 5."]
    assert labels(ruins, fighter) == ["Phase 7, Reload Weapon until 5", "Phase 4, resolves on 2"]
    assert (ruins.next_turn().lines, GAME.turns.note(ruins.fight, fighter)) == ([], "")


def test_the_mna_limits_a_long_action_and_an_attack_breaks_it_off(ruins):
    sheet, other = ruins.person("SPD 14, DFT 25, Brawling 50"), ruins.person()  # BAP 7, MNA 4, PCA 1
    fighter, _ = ruins.gather()
    ruins.next_turn()
    assert "next turn" in ruins.act(fighter, "Perform", count=5).lines[0]
    ruins.attack(sheet, other, 19)
    assert ruins.next_turn().lines == []


def test_with_an_mna_of_0_an_attack_resolves_at_the_end_of_the_second_turn(ruins):
    ruins.person("DFT 0")
    (fighter,) = ruins.gather()
    ruins.next_turn()
    ruins.act(fighter, "Attack")
    ruins.next_turn()
    assert labels(ruins, fighter)[-1] == "Phase 1, Attack resolves"


@pytest.mark.parametrize(("strength", "spreads"), [(3, ["2."]), (1, [])])
def test_a_splash_on_the_ground_spreads_once(ruins, strength, spreads):
    ruins.person()
    ruins.gather()
    ruins.next_turn()
    assert ruins.do("splash", 3, 51, liquid="acid", strength=strength).fields["Value"] == "3 hexes"
    assert [line.split()[-1] for line in ruins.next_turn().lines] == spreads
    assert ruins.next_turn().lines == []


def test_bookkeeping_clears_what_lasts_one_turn(ruins):
    gunman, other = ruins.person("Pistol 60", "Pistol"), ruins.person()
    ruins.gather()
    ruins.next_turn()
    ruins.damage(gunman, 4)
    ruins.attack(gunman, other, 19)
    ruins.next_turn()
    report = ruins.attack(gunman, other, 19)
    assert (report.fields["Target"], any("By the book" in line for line in report.lines)) == ("11 or less", False)


def test_without_deftness_a_walk_is_a_metre_a_phase(ruins):
    ruins.enrol("Thing", "SPD 12")
    (fighter,) = ruins.gather()
    ruins.next_turn()
    assert "6 m in 6 phases" in ruins.act(fighter, "Walk").lines[0]


@pytest.mark.parametrize(("speed", "dice", "needs"), [(16, [7], 3), (16, [8], 7), (14, [], 7)])
def test_the_surprised_parry_only_with_more_phases_than_their_pca_and_a_save(ruins, speed, dice, needs):
    sam, victim = ruins.person(f"SPD {speed}, Brawling 40"), ruins.person("SPD 14, DFT 4, Brawling 80")
    ruins.gather()[1].surprised = True
    ruins.next_turn(*dice)
    assert ruins.needs(sam, victim) == needs


def test_the_surprised_act_last_within_a_phase_in_the_first_turn_alone(ruins):
    ruins.person()
    ruins.person()
    ruins.gather()[0].surprised = True
    ruins.next_turn(1)
    assert [slot.fighters[0] for slot in order(ruins)] == [1, 0, 1, 0]
    ruins.next_turn()
    assert [slot.fighters[0] for slot in order(ruins)] == [0, 1, 0, 1]


def test_a_late_arrival_does_not_move_a_surprised_countdown(ruins):
    ruins.person("SPD 10")
    ruins.person("SPD 4")
    swift = ruins.person("SPD 20")
    _, victim, late = ruins.gather()
    victim.surprised = True
    ruins.fight.fighters.pop()
    ruins.next_turn(1)
    ruins.fight.fighters.append(late)
    ruins.tell((), GAME.turns.join, ruins.fight, ruins.fighter(swift))
    assert labels(ruins, late) == ["Phase 5, resolves on 1"]


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ("DFT 12", ["Last"]),
        ("SPD 1, DFT 12", ["Last"]),
        ("SPD 2, DFT 12", ["Phase 1, resolves on 1"]),
        ("SPD 4, DFT 12", ["Phase 2, resolves on 2", "Phase 1, resolves on 1"]),
    ],
)
def test_the_slowest(ruins, stats, expected):
    ruins.enrol("Thing", stats)
    (fighter,) = ruins.gather()
    ruins.next_turn()
    assert labels(ruins, fighter) == expected


def test_an_action_may_begin_and_end_on_phase_1(ruins):
    ruins.person("SPD 4")
    (fighter,) = ruins.gather()
    ruins.next_turn()
    open_slot(ruins, 1)
    assert [for_gm(line) for line in ruins.act(fighter, "Perform").lines] == [
        "Begun on phase 1, it resolves on phase 1."
    ]
    assert (labels(ruins, fighter)[1], order(ruins)[1].key) == ("Phase 1, Perform a Function until 1", "act 0.2")


@pytest.mark.parametrize(("count", "phases"), [(1, [3, 2, 1]), (2, [3, 1]), (3, [3])])
def test_a_long_move_spends_the_actions_that_would_begin_in_it(ruins, count, phases):
    ruins.person("SPD 6, DFT 15")
    (fighter,) = ruins.gather()
    ruins.next_turn()
    open_slot(ruins, 0)
    ruins.act(fighter, "Walk", count=count)
    assert [-slot.rank[0] for slot in order(ruins)] == phases


def test_an_attack_lands_after_whatever_begins_on_its_phase(ruins):
    ruins.person("SPD 20", "Knife")
    ruins.person()
    ruins.gather()
    ruins.next_turn()
    open_slot(ruins, 0)
    ruins.act(ruins.fight.fighters[0], "Attack")
    assert [slot.key for slot in order(ruins) if slot.rank[0] == -6] == ["act 1.1", "end 0.6"]


def test_whoever_is_knocked_out_drops_a_long_action(ruins):
    sheet = ruins.person()
    (fighter,) = ruins.gather()
    ruins.next_turn()
    ruins.act(fighter, "Perform", count=6)
    ruins.afflict(sheet, "System shock")
    assert ruins.next_turn().lines == []


def test_altering_position_lies_down_and_stands_up(ruins):
    ruins.person()
    (fighter,) = ruins.gather()
    ruins.next_turn()
    assert [ruins.act(fighter, "Alter").lines[-1] for _ in range(2)] == ["P1 is now prone.", "P1 is now standing."]


def test_a_round_that_is_pulled_goes_off_half_the_time(ruins):
    sheet = ruins.person("", "Pistol")
    (fighter,) = ruins.gather()
    ruins.next_turn()
    ruins.afflict(sheet, "Cook-off")
    cleared = ruins.act(fighter, "Clear Weapon", 51).lines
    assert cleared[-2:] == ["The gun is clear.", "It goes off in the hand: 51 against 50 in 100, no"]


@pytest.mark.parametrize(("health", "turns"), [(4, 1), (12, 2), (15, 3)])
def test_a_fight_brings_on_nausea_after_the_health_group_in_turns(ruins, health, turns):
    ruins.afflict(ruins.person(f"HLH {health}"), "Disease", "virulence 1, format chronic, symptoms nausea", 19, 1)
    ruins.gather()
    for _ in range(turns):
        ruins.next_turn()
    assert "against nausea" in ruins.next_turn(1).lines[0]
