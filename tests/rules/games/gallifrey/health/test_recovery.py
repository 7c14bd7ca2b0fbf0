import pytest

from rules.errors import Refusal
from rules.games.gallifrey import procedures
from rules.games.gallifrey.game import GAME
from rules.games.gallifrey.health.body import injure
from rules.games.gallifrey.health.recovery import rung
from rules.games.gallifrey.state import Body
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE, WEEK
from rules.report import Report


def ranks(sheet):
    return [injury.rank for injury in sheet.part(Body).injuries]


@pytest.mark.parametrize(
    ("stasis", "ladder"),
    [(8, [0, 1, 2, 3, 4, 4, 5, 5, 6]), (4, [0, 1, 5, 5, 6]), (3, [0, 1, 5, 6]), (2, [0, 5]), (1, [5])],
)
def test_the_medicine_that_each_injury_needs(stasis, ladder):
    assert [rung(rank, stasis) for rank in range(1, len(ladder) + 1)] == ladder


@pytest.mark.parametrize(
    ("seconds", "care", "healed"),
    [
        (MINUTE, "", 1),
        (HOUR, "", 2),
        (DAY, "", 3),
        (HOUR, "bed rest", 3),
        (WEEK, "", 4),
        (3 * WEEK, "", 5),
        (52 * WEEK, "", 5),
        (MINUTE, "Medicine 1", 2),
        (MINUTE, "hospital", 4),
        (MINUTE, "surgery, first aid", 5),
        (MINUTE, "Medicine 5", 7),
        (MINUTE, "Medicine 6", 8),
    ],
)
def test_the_ladder(campaign, seconds, care, healed):
    patient = campaign.hurt(7, 8)
    campaign.rest(patient, seconds, care)
    assert ranks(patient) == list(range(healed + 1, 9))


def test_injuries_keep_their_rank_and_rest_adds_up(campaign):
    patient = campaign.hurt(7, 4)
    for left in ([3, 4], [4]):
        campaign.rest(patient, DAY // 2)
        assert ranks(patient) == left
    injure(patient, 1, Report(""))
    assert ranks(patient) == [1, 4]


@pytest.mark.parametrize(
    ("stasis", "injuries", "seconds", "care", "left"),
    [
        (6, 4, 3 * HOUR, "coma", [3, 4]),
        (7, 8, HOUR, "coma", [1, 2, 3, 4, 5, 6, 7, 8]),
        (7, 8, 3 * HOUR, "coma", [7, 8]),
        (8, 11, 3 * HOUR, "coma", []),
        (9, 6, 5 * MINUTE, "", [5, 6]),
        (10, 14, 0, "", []),
    ],
)
def test_high_stasis(campaign, stasis, injuries, seconds, care, left):
    patient = campaign.hurt(stasis, injuries)
    campaign.rest(patient, seconds, care)
    assert ranks(patient) == left


@pytest.mark.parametrize(("care", "condition"), [("", "dead"), ("first aid", "injured")])
def test_the_dying_need_treatment(campaign, care, condition):
    patient = campaign.sheet("Stasis 6")
    injure(patient, 4, Report(""), "kill")
    campaign.rest(patient, HOUR, care)
    assert GAME.sheet.status(patient).condition == condition


def test_the_dead_do_not_heal(campaign):
    patient = campaign.hurt(8, 12)
    campaign.rest(patient, WEEK, "coma, Medicine 6")
    assert (len(ranks(patient)), GAME.sheet.status(patient).condition) == (12, "dead")


def test_described_injuries_are_named_as_they_heal(campaign):
    patient, doctor = campaign.hurt(6, 3), campaign.sheet("Medicine 1", "Ysolde")
    for description in ("gash on cheek", "broken rib", "fractured skull"):
        procedures.injury.run(campaign, description, patient)
    report = procedures.treat.run(campaign, patient, doctor)
    assert "Mira heals 2 injuries with treatment: gash on cheek and broken rib." in report.lines
    assert GAME.sheet.sections(patient)["Injuries"] == ["3. fractured skull (bed rest, or Medicine 2)"]


def test_players_do_not_learn_how_far_up_the_ladder_an_npc_heals(campaign):
    patient = campaign.hurt(7, 4)
    patient.npc = True
    assert campaign.rest(patient, DAY).view(gm=False).lines == ["Mira heals."]


@pytest.mark.parametrize(
    ("stasis", "injuries", "left"), [(7, 3, [2, 3]), (8, 6, [2, 3, 4, 5, 6]), (9, 6, [5, 6]), (1, 1, [1])]
)
def test_what_fades_as_the_fight_ends(campaign, stasis, injuries, left):
    patient = campaign.hurt(stasis, injuries)
    campaign.seat([patient])
    campaign.tell([], GAME.turns.end_fight, campaign.fight)
    assert ranks(patient) == left


@pytest.mark.parametrize(("defeat", "held"), [("kill", True), ("wound", False), (None, False)])
def test_a_bare_rest_holds_back_only_the_dying(campaign, defeat, held):
    patient = campaign.sheet("Stasis 6")
    injure(patient, 2, Report(""), defeat)
    assert bool(GAME.recovery.held_back(patient)) == held


@pytest.mark.parametrize(
    ("defeat", "seconds", "condition"),
    [
        ("kill", HOUR - 1, "dying"),
        ("wound", HOUR - 1, "wounded"),
        ("wound", HOUR, "injured"),
        ("subdue", MINUTE, "injured"),
    ],
)
def test_a_defeat_and_the_time_since_the_last_injury(campaign, defeat, seconds, condition):
    patient = campaign.hurt(8, 4)
    campaign.rest(patient, HOUR - 1)
    injure(patient, 1, Report(""), defeat)
    campaign.rest(patient, seconds)
    assert GAME.sheet.status(patient).condition == condition


@pytest.mark.parametrize(("seconds", "healed"), [(HOUR - 1, 1), (DAY - 1, 2), (WEEK - 1, 3), (3 * WEEK - 1, 4)])
def test_a_second_short_of_each_rest(campaign, seconds, healed):
    patient = campaign.hurt(8, 6)
    campaign.rest(patient, seconds)
    assert ranks(patient)[0] == healed + 1


def test_a_sheet_with_no_stasis_has_no_limit(campaign):
    patient = campaign.sheet("Dynamism 3")
    injure(patient, 6, Report(""))
    assert GAME.sheet.status_text(patient) == "injured · 6 injuries"


def test_treatment_takes_some_medicine(campaign):
    with pytest.raises(Refusal, match="1 or more"):
        procedures.treat.run(campaign, campaign.hurt(6, 2), campaign.sheet("Medicine 0", "Ysolde"))


def test_a_bare_rest_is_a_nights_sleep(campaign):
    patient = campaign.hurt(8, 4)
    for left in ([3, 4], [3, 4], [4]):
        campaign.rest(patient, GAME.recovery.usual_seconds)
        assert ranks(patient) == left
    assert patient.part(Body).rested == DAY


def test_a_description_has_a_hundred_characters(campaign):
    patient = campaign.hurt(6, 2)
    assert procedures.injury.run(campaign, "x" * 100, patient).lines == [
        f"1. {'x' * 100}",
        "1 injury still to describe.",
    ]
    with pytest.raises(Refusal, match="too long"):
        procedures.injury.run(campaign, "x" * 101, patient)


@pytest.mark.parametrize(("stasis", "suggested"), [(6, False), (7, True)])
def test_a_coma_is_suggested_from_stasis_seven(campaign, stasis, suggested):
    assert ("coma" in campaign.rest(campaign.hurt(stasis, 4), HOUR).lines[-1]) == suggested
