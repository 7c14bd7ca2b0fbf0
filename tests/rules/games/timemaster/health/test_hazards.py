import pytest

from rules.errors import Refusal
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE


def test_a_fall_of_fifteen_feet_strikes_at_105(corps):
    agent = corps.agent()
    report = corps.procedure([85, 5, 2, 2], "hazard fall", target=[agent], feet=15)
    assert "strike number 105" in report.lines[0]
    assert corps.health(agent) == (62, 3)


def test_short_falls_are_safe_and_long_ones_kill(corps):
    agent = corps.agent()
    assert corps.procedure([], "hazard fall", target=[agent], feet=10).fields["Status"].startswith("unhurt")
    assert corps.procedure([49], "hazard fall", target=[agent], feet=100).fields["Status"].startswith("dead")


def test_fire_and_smoke_wound_each_round(corps):
    agent = corps.agent()
    corps.afflict([], agent, "fire")
    corps.afflict([], agent, "smoke")
    corps.rest([], agent, 10)
    assert corps.health(agent) == (70, 10)


def test_exposure_is_99_on_column_five_each_day(corps):
    agent = corps.agent()
    corps.afflict([], agent, "exposure")
    corps.rest([79, 3, 3], agent, DAY)
    assert corps.health(agent) == (58, 3)


def test_poison_tests_current_stamina_and_an_antidote_saves(corps):
    hardy, doomed, saved, doctor = corps.npc(), corps.npc(), corps.npc(), corps.agent("Medicine 60")
    corps.afflict([50], hardy, "poison")
    corps.afflict([51], doomed, "poison")
    corps.afflict([51], saved, "poison", minutes=10)
    corps.procedure([60], "treat", patient=saved, character=doctor)
    corps.rest([], saved, 10 * MINUTE)
    assert [corps.status(sheet) for sheet in (hardy, doomed, saved)] == ["unhurt", "dead", "unhurt"]
    with pytest.raises(Refusal, match="minutes"):
        corps.afflict([], hardy, "poison", potency=3)


def test_two_days_afloat_end_in_rescue_or_drowning(corps):
    agent = corps.agent()
    corps.afflict([], agent, "afloat")
    corps.rest([1, 49], agent, 2 * DAY)
    assert corps.status(agent) == "dead"


@pytest.mark.parametrize(("care", "left"), [("", 6), ("medic", 2), ("no bed", 10)])
def test_wounds_heal_by_the_day(corps, care, left):
    agent = corps.agent()
    corps.hurt([], agent, 10)
    for _ in range(4):
        corps.rest([], agent, 12 * HOUR, care)
    assert corps.health(agent) == (70, left)


def test_a_rickshaw_at_eight_mph_covers_twelve_hexes(corps):
    assert corps.procedure([], "drive", mph=8, character=corps.agent()).fields["Distance"] == "60 ft (12 hexes of 5 ft)"


def test_unsafe_driving_ends_in_a_crash_on_the_speeds_column(corps):
    driver = corps.agent()
    assert corps.procedure([62], "drive", mph=30, road="dense fog", character=driver).fields["Result"] == "success"
    corps.procedure([63, 80, 4], "drive", mph=30, road="dense fog", character=driver)  # margin 20, column 8: L
    assert corps.health(driver) == (62, 2)


def test_an_armoured_vehicle_runs_someone_down_at_130(corps):
    report = corps.procedure([65, 100, 9, 1], "hazard run-down", target=[corps.agent()], armoured=True)
    assert "strike number 130" in report.lines[1]


@pytest.mark.parametrize(
    ("pace", "hindrances", "feet"),
    [
        ("walk", "stairs 1, shots 2", 5),
        ("run", "standing up, shots 1", 30),
        ("gallop", "", 250),
        ("run", "firing bow", 0),
    ],
)
def test_movement(corps, pace, hindrances, feet):
    assert corps.procedure([], "move", pace=pace, hindrances=hindrances).fields["Distance"].startswith(f"{feet} ft")


def test_nobody_runs_while_watching_behind(corps):
    with pytest.raises(Refusal, match="slower"):
        corps.procedure([], "move", pace="run", hindrances="watching behind")


@pytest.mark.parametrize(
    ("by", "miles", "time"),
    [
        ("foot", 12, "4 hours"),
        ("foot", 100, "4 days"),
        ("jet liner", 50, "5 minutes"),
        ("large sailing", 600, "3 to 4 days"),
    ],
)
def test_travel(corps, by, miles, time):
    assert corps.procedure([], "travel", by=by, miles=miles).fields["Time"] == time
