import pytest

from rules.errors import Refusal
from rules.games.timelord.game import GAME
from rules.games.timelord.health.treatment import first_aid, medicine, wake
from rules.games.timelord.state import RESEARCH_TURN, Body
from rules.plugin.contract.conditions import DAY, HOUR, WEEK


@pytest.mark.parametrize(
    ("stats", "light", "survives"),
    [("Strength 3", 3, 6), ("Strength 3, Cheat Death 1", 3, 8), ("Strength 3, Iron Constitution 1", 4, 8)],
)
def test_wound_levels(table, stats, light, survives):
    levels = [table.condition(table.add(stats, wounds=each)) for each in (0, light, light + 1, survives, survives + 1)]
    assert levels == ["unhurt", "lightly wounded", "seriously wounded", "seriously wounded", "dead"]


def test_damage_off_the_dice_overcomes_only_when_it_must(table):
    victim = table.add("Strength 3")
    table.told(GAME.combat.damage, victim, 3, "wounds")
    assert table.condition(victim) == "lightly wounded"
    table.told(GAME.combat.heal, victim, 9, "wounds")
    table.told(GAME.combat.damage, victim, 4, "wounds")
    assert (table.wounds(victim), table.condition(victim)) == (4, "seriously wounded, unconscious")


def test_the_kaled_scientist_must_beat_three_to_wake(table):
    scientist = table.add("Kaled scientist", wounds=6)
    scientist.part(Body).unconscious = True
    assert table.run(wake.run, scientist, dice=[1, 4]).fields["Target"] == "3 to beat (4 or more)"
    table.rest(scientist, 3 * RESEARCH_TURN, dice=[1, 4, 1, 5])
    assert table.condition(scientist) == "seriously wounded"


def test_five_wounds_take_two_weeks_at_strength_three(table):
    patient = table.add("Strength 3", wounds=5)
    left = []
    for seconds in (6 * DAY, DAY, WEEK):
        table.rest(patient, seconds, "tended")
        left.append(table.wounds(patient))
    assert left == [5, 2, 0]


def test_only_bed_rest_heals_and_quick_recovery_helps(table):
    patient = table.add("Strength 3, Quick Recovery 1", wounds=6)
    table.rest(patient, WEEK, "tended, active")
    assert table.wounds(patient) == 6
    table.rest(patient, WEEK)
    assert table.wounds(patient) == 2


def test_untended_serious_wounds_grow_hourly_until_death(table):
    patient = table.add("Strength 3", wounds=4)
    for _ in range(4):
        table.rest(patient, HOUR // 2)
    assert table.wounds(patient) == 6
    table.rest(patient, 52 * WEEK)
    assert (table.wounds(patient), table.condition(patient)) == (7, "dead")


def test_regenerative_powers_mend_each_research_turn(table):
    robot = table.add("Strength 5, Regenerative Powers 2", wounds=5)
    table.rest(robot, 2 * RESEARCH_TURN)
    assert table.wounds(robot) == 1


def test_katarina_and_the_doctor_tend_steven(table):
    steven, katarina, doctor = table.add("Steven", wounds=6), table.add("Katarina"), table.add("The Doctor")
    steven.part(Body).unconscious = True
    assert table.run(first_aid.run, steven, katarina, dice=[1, 4]).fields["Target"] == "2 to beat (3 or more)"
    table.rest(steven, RESEARCH_TURN)
    assert (table.wounds(steven), table.condition(steven)) == (4, "lightly wounded")
    with pytest.raises(Refusal, match="have had First Aid"):
        table.run(first_aid.run, steven, katarina)
    table.run(medicine.run, steven, doctor)
    with pytest.raises(Refusal, match="Pass 1 day"):
        table.run(medicine.run, steven, doctor)
    table.rest(steven, DAY)
    table.run(medicine.run, steven, doctor)
    assert table.wounds(steven) == 2


def test_failed_first_aid_still_stops_the_bleeding(table):
    steven = table.add("Steven", wounds=6)
    table.run(first_aid.run, steven, table.add("Katarina"), dice=[1, 3])
    table.rest(steven, DAY)
    assert table.wounds(steven) == 6


def test_an_imported_clock_of_a_week_or_more_does_not_stall_a_rest(table):
    patient = table.add("Strength 3", wounds=2)
    patient.clocks["bed rest"] = WEEK
    table.rest(patient, DAY, "active")
    assert table.wounds(patient) == 2


def test_a_time_lord_regenerates_from_death(table):
    doctor = table.add("The Doctor", wounds=7)
    assert "regenerate" in table.rest(doctor, 900).lines[0]
    assert table.procedure([], "regenerate", target=doctor).fields["Status"] == "unhurt"
    for patient, cause in ((doctor, "no danger"), (table.add("Tegan", wounds=7), "takes Regenerative Powers")):
        with pytest.raises(Refusal, match=cause):
            table.procedure([], "regenerate", target=patient)


@pytest.mark.parametrize(
    ("stats", "amounts", "condition"),
    [
        ("Strength 3", [3], "lightly wounded"),
        ("Strength 3", [4], "seriously wounded, unconscious"),
        ("Strength 3, Pain Resistance 1", [4], "seriously wounded"),
        ("Strength 3", [3, 3], "seriously wounded"),
        ("Strength 3", [3, 3, 1], "dead"),
    ],
)
def test_damage_by_hand_overcomes_only_when_it_is_more_than_strength(table, stats, amounts, condition):
    victim = table.add(stats)
    for amount in amounts:
        table.told(GAME.combat.damage, victim, amount, "wounds")
    assert table.condition(victim) == condition


@pytest.mark.parametrize(
    ("healed", "awake", "tended"), [(3, False, True), (4, True, True), (5, True, True), (6, True, False)]
)
def test_healing_by_hand_tends_and_wakes_whoever_needs_no_roll(table, healed, awake, tended):
    patient = table.add("Strength 3")
    table.told(GAME.combat.damage, patient, 6, "wounds")
    table.told(GAME.combat.heal, patient, healed, "wounds")
    assert (GAME.sheet.vitals.can_act(patient), patient.part(Body).tended) == (awake, tended)


@pytest.mark.parametrize(("wounds", "dice", "awake"), [(9, [1, 6], True), (10, [], False)])
def test_a_rest_rolls_to_wake_only_where_a_roll_could_succeed(table, wounds, dice, awake):
    patient = table.add("Strength 5")
    table.told(GAME.combat.damage, patient, wounds, "wounds")
    table.rest(patient, 900, dice=dice)
    assert GAME.sheet.vitals.can_act(patient) == awake
