from fractions import Fraction

import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.timemaster.character.skills import SKILLS, TALENTS
from rules.games.timemaster.checks.action_table import Specific, column_for, letters
from rules.games.timemaster.game import GAME
from rules.games.timemaster.tables import with_dice_rolled
from rules.plugin.contract.checks import Opponent, chance, odds
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE

# The book's table by column, top row first, with the width of each row's band of margins.
WIDTHS = (1, 4, 5, 20, 20, 20, 20, 5, 5, 100)
COLUMNS = """
LK M H C C CK CK CK CK CK
L M MK H C CK CK CK CK CK
L L M MK H C CK CK CK CK
L LK L M M H CK CK CK CK
L L L M MK H H CK CK CK
S LK L M M H H HK CK CK
S L L LK M M H H HK CK
S S L L MK M H H HK HK
S S LK L L M M H H HK
S S S L LK M M H H H
"""
BY_MARGIN = [
    [cell for cell, width in zip(line.split(), WIDTHS, strict=True) for _ in range(width)]
    for line in COLUMNS.strip().splitlines()
]


@pytest.mark.parametrize("column", range(1, 11))
def test_every_margin_reads_as_printed(column):
    assert [letters(margin, column) for margin in range(200)] == BY_MARGIN[column - 1]


@pytest.mark.parametrize("score", [0, 1, 37, 72, 100, 131])
def test_odds_match_a_count_of_the_printed_table(score):
    cells = [column[score - roll] for column in BY_MARGIN for roll in range(1, min(score, 100) + 1)]
    found = {grade.letters: share for grade, share in odds(Specific(score, 0, rolled=True)).items() if grade.passed}
    assert found == {cell: Fraction(cells.count(cell), 1000) for cell in set(cells)}
    assert chance(Specific(score, 3)) == Fraction(min(score, 100), 100)


def test_columns_cover_fifteen_points():
    assert [column_for(score) for score in (0, 15, 16, 70, 135, 136, 400)] == [1, 1, 2, 5, 9, 10, 10]


@pytest.mark.parametrize(
    ("name", "roll", "result"),
    [
        ("AGL", 17, "success (C): colossal"),
        ("Dexterity", 50, "success (MK): moderate"),
        ("AGL", 64, "success (L): limited"),
        ("AGL", 65, "failure"),
    ],
)
def test_harry_swings_from_the_chandelier(corps, name, roll, result):
    assert corps.check([roll], name, corps.agent()).fields["Result"] == result


def test_a_score_needs_no_sheet_and_a_hundred_can_pass(corps):
    assert corps.check([52], "rock", score=72, difficulty="5").fields["Result"] == "success (M): moderate"
    assert corps.check([100], "anything", score=100).fields["Result"] == "success (L): limited"
    assert corps.check([40], "STR", score=50).fields["Result"] == "success (H): high"
    assert corps.check([40], "Juggling", score=50).fields["Result"] == "success (MK): moderate"


@pytest.mark.parametrize("difficulty", ["0", "11", "hard"])
def test_a_difficulty_is_a_column(corps, difficulty):
    with pytest.raises(Refusal, match="1 to 10"):
        corps.check([], "AGL", score=50, difficulty=difficulty)


def test_an_opponent_gives_the_column_and_keeps_his_figures(corps):
    thief, mark = corps.agent("Theft 80"), corps.npc("PCN 77")
    report = corps.check([80], "Theft", thief, against=Opponent(mark))
    assert report.fields["Result"] == "success (S): slight"
    assert "missed at once" in report.headline
    assert "77" not in str(report.view(gm=False))


def test_skills_that_are_not_on_the_sheet(corps):
    agent = corps.agent()
    targets = {
        name: corps.check([100], name, agent).fields["Target"] for name in ("Sword", "Pistol", "Stunner", "Riding")
    }
    assert targets == {"Sword": "61 or less", "Pistol": "56 or less", "Stunner": "71 or less", "Riding": "32 or less"}
    with pytest.raises(Refusal, match="lacks Stealth"):
        corps.check([], "Stealth", agent)


@pytest.mark.parametrize(
    ("skill", "dice", "says"),
    [
        ("Computers", [50, 37], "37 h"),
        ("Computers", [20, 5], "3 h"),
        ("Electronics", [20, 4, 6, 7], "2 h, and the device works for 26 h"),
        ("Demolitions", [99, 51], "100 ft"),
        ("Historical Specialty", [45], "2 useful facts"),
        ("Security Devices", [99], "too hard"),
        ("Disguise", [1], "12 hours"),
    ],
)
def test_result_keys(corps, skill, dice, says):
    assert says in corps.check(dice, skill, corps.agent(f"{skill} 50")).headline


def test_a_watcher_rolls_against_stealth(corps):
    sneak, guard = corps.agent("Stealth 60"), corps.npc()
    assert corps.check([50, 20], "Stealth", sneak, f"watched by {guard.name}").lines[-1].endswith("notices.")
    assert corps.check([50, 21], "Stealth", sneak, f"watched by {guard.name}").lines[-1].endswith("nothing.")


def test_a_riding_stunt_needs_a_c(corps):
    rider = corps.agent("Equestrian 80")
    assert corps.check([31], "Equestrian", rider, "stunt").fields["Result"] == "failure"
    assert corps.check([30], "Equestrian", rider, "stunt").fields["Chance"] == "30.0%"


def test_endurance_takes_no_roll(corps):
    athlete = corps.agent("Distance Running expert, Swimming specialist")
    assert corps.check([], "Distance Running", athlete).lines == ["7 mph for 7 hours"]
    assert corps.check([], "Swimming", athlete).lines == ["15 miles a day"]


def test_a_roll_equal_to_luck_is_a_coincidence(corps):
    assert "stroke of luck" in corps.check([48], "PCN", corps.agent()).lines[-1]


@pytest.mark.parametrize("stat", [stat for stat in (*SKILLS, *TALENTS) if stat.key], ids=lambda stat: stat.name)
def test_every_line_of_a_key_has_a_result_and_dice_that_roll(stat):
    assert set(stat.key) <= {*"SLMHC", "success", "failure"}
    assert not any(
        "[" in with_dice_rolled(line, Dice()) or "(" in with_dice_rolled(line, Dice()) for line in stat.key.values()
    )


def test_a_talent_costs_willpower_even_when_it_fails(corps):
    agent = corps.agent("Telepathic Probe known")
    report = corps.check([99], "Telepathic Probe", agent, "extra willpower 12")
    assert report.fields["Target"] == "55 or less"  # (72 + 50 + 48) / 4 rounded up, and 12
    assert corps.figure(agent, "Current Willpower") == 50
    corps.rest([], agent, 2 * HOUR)
    assert corps.figure(agent, "Current Willpower") == 70


def test_a_talent_must_leave_21(corps):
    with pytest.raises(Refusal, match="21 must be left"):
        corps.check([], "Time Shift", corps.agent("WPR 70, Time Shift known"))
    with pytest.raises(Refusal, match="20 points at most"):
        corps.check([], "PM", corps.agent(), "extra willpower 21")
    with pytest.raises(Refusal, match="lacks the talent"):
        corps.check([], "Shock", corps.agent())


def test_ignore_pain_spares_the_check_until_it_wears_off(corps):
    agent = corps.agent("Ignore Pain known")
    corps.check([40], "Ignore Pain", agent)  # 41, margin 1: M, half an hour
    corps.hurt([], agent, 12)
    assert "feels pain again" in str(corps.rest([], agent, 30 * MINUTE).lines)


def test_adaptation_takes_a_day_and_one_try(corps):
    agent = corps.agent("Adaptation 50, Investigation specialist")
    corps.check([40], "Adaptation", agent)
    assert corps.check([100], "PER", agent).fields["Target"] == "50 or less"
    corps.rest([], agent, DAY)
    assert corps.check([100], "PER", agent).fields["Target"] == "65 or less"
    assert GAME.sheet.shown(agent, "Investigation") == "76 (specialist)"
    with pytest.raises(Refusal, match="once an adventure"):
        corps.check([], "Adaptation", agent)


def test_sensing_a_rating_of_25_gives_1_to_50(corps):
    subject = corps.npc("Significance 25")
    for _ in range(40):
        report = corps.check(
            [1], "Significance Sensing", corps.agent("Significance Sensing 50"), against=Opponent(subject)
        )
        assert 1 <= int(report.lines[-1].split()[-1].rstrip(".")) <= 50


def test_demorean_attacks_on_the_mind(corps):
    victim = corps.agent()  # current Willpower 72: column 5
    corps.check([35, 3, 4], "Shock", corps.npc(stock="Demorean"), against=Opponent(victim))  # 55, margin 20: M
    assert corps.health(victim) == (56, 0)
    corps.check([5, 9, 9, 9], "Demoralize", corps.npc(stock="Demorean"), against=Opponent(victim))  # H
    assert (corps.figure(victim, "Current Willpower"), corps.health(victim)) == (18, (56, 0))
    assert "fleeing" in corps.status(victim)


def test_domination_may_drain_the_demorean_and_deepens_by_stages(corps):
    demorean, king = corps.npc(stock="Demorean"), corps.npc()
    corps.check([30], "Domination", demorean, against=Opponent(king))  # 50, margin 20 on column 4: M
    assert corps.figure(demorean, "Current Willpower") == 10
    corps.rest([], king, 28 * DAY)
    assert king.conditions[0].note.startswith("stage 3")
    corps.rest([], king, 280 * DAY)
    assert king.conditions[0].note.startswith("stage 5")


def test_a_probe_tells_the_player_nothing_by_its_shape(corps):
    agent, demorean, human = corps.agent("Telepathic Probe 50"), corps.npc(stock="Demorean"), corps.npc()
    probes = [
        corps.check(dice, "Telepathic Probe", agent, against=Opponent(subject))
        for dice, subject in (([10, 40], demorean), ([10], human))
    ]
    assert "is a Demorean" in probes[0].view(gm=True).lines[-1]
    assert probes[0].view(gm=False).lines[2:] == probes[1].view(gm=False).lines[2:]


def test_an_untrained_roll_says_so_and_a_fix_names_the_npc(corps):
    assert corps.check([100], "Pistol", corps.agent()).lines[0].startswith("Pistol (unskilled) 56")
    with pytest.raises(Refusal, match='Stealth specialist" character:"Foe'):
        corps.check([], "Stealth", corps.npc())


@pytest.mark.parametrize(
    ("stats", "least", "most"), [("Significance 25", 1, 50), ("Significance 100", 75, 125), ("Species Demorean", 1, 25)]
)
def test_significance_is_sensed_to_within_25(corps, monkeypatch, stats, least, most):
    for pick, sensed in ((min, least), (max, most)):
        monkeypatch.setattr(Dice, "pick", staticmethod(pick))
        agent, subject = corps.agent("Significance Sensing 50"), Opponent(corps.npc(stats))
        assert f"feels like {sensed}." in corps.check([1], "Significance Sensing", agent, against=subject).lines[-1]


def test_the_table_has_ten_columns_to_ask_for():
    assert " ".join(GAME.checks.difficulties) == "1 2 3 4 5 6 7 8 9 10"
