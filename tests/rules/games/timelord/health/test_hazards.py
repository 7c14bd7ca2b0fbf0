import pytest

from rules.errors import Refusal
from rules.games.timelord.health.treatment import medicine
from rules.games.timelord.procedures import explosion, fall
from rules.games.timelord.state import ACTION_TURN, RESEARCH_TURN
from rules.plugin.contract.conditions import HOUR

MISS, BEST = [1, 1], [1, 6]


@pytest.mark.parametrize(("centre", "around"), [(6, 3), (7, 4), (12, 6)])
def test_a_blast_does_half_next_door(table, centre, around):
    near, far = table.add("Strength 2"), table.add("Strength 2")
    table.run(explosion.run, centre, (near,), (far,))
    assert (table.wounds(near), table.wounds(far)) == (centre, around)


@pytest.mark.parametrize(
    ("ground", "height", "wounds"),
    [("rock", {"areas": 3}, 6), ("soft", {"areas": 3}, 4), ("hard", {"metres": 10}, 6), ("jagged", {"metres": 3}, 5)],
)
def test_falls(table, ground, height, wounds):
    climber = table.add("Strength 3", "mail")
    table.run(fall.run, ground, climber, **height)
    assert table.wounds(climber) == wounds


@pytest.mark.parametrize(("dice", "wounds"), [([1, 2], 0), (MISS, 4)])
def test_a_dive_avoids_all_of_a_fall(table, dice, wounds):
    diver = table.add("Strength 3, Swimming 1")
    table.run(fall.run, "soft", diver, areas=3, ability="Swimming", dice=dice)
    assert table.wounds(diver) == wounds


def test_a_quick_poison_of_six_strikes_next_at_five(table):
    victim = table.add("Strength 6")
    table.afflict(victim, "quick poison", "wounds 6", dice=MISS)
    assert table.wounds(victim) == 0
    table.rest(victim, 6 * ACTION_TURN, dice=BEST + MISS * 4)
    assert (table.wounds(victim), table.condition(victim), victim.conditions) == (5, "lightly wounded, unconscious", [])


def test_a_second_bite_restores_the_rating_and_no_more(table):
    victim = table.add("Strength 6")
    table.afflict(victim, "venom", "wounds 4", dice=MISS)
    table.rest(victim, ACTION_TURN, dice=MISS)
    table.afflict(victim, "venom", dice=MISS)
    assert [each.note for each in victim.conditions] == ["potency 4 of 4"]


@pytest.mark.parametrize(
    ("name", "numbers", "every"), [("slow poison", "wounds 3", RESEARCH_TURN), ("infection", "", 6 * HOUR)]
)
def test_a_slow_poison_climbs_then_fades(table, name, numbers, every):
    steven = table.add("Steven")
    table.afflict(steven, name, numbers)
    potencies = []
    for _ in range(5):
        table.rest(steven, every, dice=MISS)
        potencies.append(steven.conditions[0].numbers["potency"])
    table.rest(steven, every)
    assert (potencies, steven.conditions, table.wounds(steven)) == ([1, 2, 3, 2, 1], [], 0)


def test_a_dosed_poison_climbs_only_with_each_dose(table):
    victim = table.add("Strength 6")
    for _ in range(3):
        table.afflict(victim, "dosed poison", "wounds 2, hours 24", dice=MISS)
    assert victim.conditions[0].numbers["potency"] == 2
    table.rest(victim, 48 * HOUR, dice=MISS)
    assert victim.conditions == []


def test_a_sleeping_drug_does_not_kill(table):
    victim = table.add("Strength 2")
    table.afflict(victim, "quick poison", "wounds 6, lethal no")
    table.rest(victim, 3 * ACTION_TURN)
    assert table.condition(victim) == "seriously wounded, unconscious"


def test_an_antidote_ends_a_poison(table):
    victim = table.add("Strength 3")
    table.afflict(victim, "slow poison", "wounds 6")
    table.run(medicine.run, victim, table.add("The Doctor"), antidote=True)
    assert victim.conditions == []


@pytest.mark.parametrize(
    ("numbers", "cause"), [("", "needs its wounds"), ("wounds lots", "cannot be"), ("wounds 3, colour 2", "no use for")]
)
def test_a_poisons_numbers_are_checked(table, numbers, cause):
    with pytest.raises(Refusal, match=cause):
        table.afflict(table.add("Strength 3"), "quick poison", numbers)


@pytest.mark.parametrize(("numbers", "turn"), [("", ACTION_TURN), ("trance yes", RESEARCH_TURN)])
def test_turlough_first_rolls_on_the_fifth_turn_without_air(table, numbers, turn):
    turlough = table.add("Turlough")
    table.afflict(turlough, "drowning", numbers)
    table.rest(turlough, 4 * turn)
    table.rest(turlough, turn, dice=MISS + MISS)
    assert table.wounds(turlough) == 3


def test_whoever_cannot_come_round_goes_on_drowning(table):
    victim = table.add("Strength 3")
    table.afflict(victim, "suffocation", "turns 9", dice=MISS + BEST + MISS + MISS)
    assert (table.wounds(victim), table.condition(victim)) == (9, "dead")


def test_an_explosion_is_a_grenades_unless_told(table):
    victim = table.add("Strength 5")
    table.run(explosion.run, centre=(victim,))
    assert table.wounds(victim) == 6


@pytest.mark.parametrize(("turns", "dice"), [(4, []), (5, BEST)])
def test_a_given_number_of_turns_without_air(table, turns, dice):
    turlough = table.add("Turlough")
    assert "breathe again" in table.afflict(turlough, "suffocation", f"turns {turns}", dice=dice).lines[-1]
    assert (table.wounds(turlough), turlough.conditions) == (0, [])


def test_suffocation_with_no_turns_given_goes_on(table):
    victim = table.add("Strength 3")
    table.afflict(victim, "suffocation")
    assert victim.condition("Suffocation")
