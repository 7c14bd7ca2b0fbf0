import pytest

from rules.games.gallifrey import procedures
from rules.games.gallifrey.game import GAME
from rules.games.gallifrey.health.injuries import injure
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
