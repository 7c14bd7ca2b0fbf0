import pytest

from rules.errors import Refusal
from rules.games.timemaster.game import GAME


def career(sheet):
    return tuple(GAME.sheet.shown(sheet, name) for name in ("Rank", "Grade", "Success Points"))


def test_a_mission_shares_its_rating_less_the_mistakes(corps):
    one, two = corps.agent(), corps.agent()
    corps.procedure([251], "corps mission", rating=551, mistakes=50, left="communicator")
    assert career(one) == career(two) == ("Trainee", "1", "150")


def test_changing_history_or_failing_earns_nothing(corps):
    agent = corps.agent()
    report = corps.procedure([20], "corps mission", rating=500, mistakes=50)
    corps.procedure([], "corps mission", rating=500, completed=False)
    assert "Read 30" in str(report.view(gm=True).lines)
    assert career(agent) == ("Trainee", "0", "0")


def test_the_tenth_mission_brings_a_rank_and_a_free_talent(corps):
    agent = corps.agent("Grade 9")
    corps.procedure([1000], "corps mission", rating=10)
    corps.tell([], GAME.advancement.improve, agent, "Time Shift")
    assert (career(agent), agent.stats["Time Shift"]) == (("Probationer", "0", "10"), "known")
    assert GAME.advancement.offers(agent) == []


def test_the_top_grade_earns_no_more(corps):
    agent = corps.agent("Rank Timemaster, Grade 9")
    for _ in range(2):
        corps.procedure([1000], "corps mission", rating=10)
    assert career(agent) == ("Timemaster", "10", "10")


def test_the_demoted_earn_nothing_until_they_are_back(corps):
    agent = corps.agent("Rank Agent, Grade 0")
    corps.procedure([], "corps offence", agent=agent)
    assert career(agent) == ("Probationer", "9", "0")
    for _ in range(2):
        corps.procedure([1000], "corps mission", rating=100)
    assert career(agent) == ("Agent", "1", "100")
    corps.procedure([], "corps offence", agent=agent)
    assert career(agent) == ("Probationer", "1", "100")


def test_prices_limits_and_prerequisites(corps):
    agent = corps.agent("Success Points 1000, STA 80, Sword expert, Equestrian specialist")
    assert not {"STA", "Florentine Style", "Lance", "Shock"} & set(GAME.advancement.offers(agent))
    for offer in ("STR", "Stealth", "Equestrian", "Sword", "Adaptation"):
        corps.tell([], GAME.advancement.improve, agent, offer)
    offers = GAME.advancement.offers(agent)
    assert (agent.stats["Success Points"], agent.stats["STR"], agent.stats["Sword"]) == (450, 59, "master")
    assert {"Florentine Style", "Lance"} <= set(offers)
    assert not {"Stealth", "Equestrian"} & set(offers)
    corps.tell([], GAME.advancement.close_adventure, agent)
    assert "Stealth" in GAME.advancement.offers(agent)


def test_bonus_points_come_in_tens(corps):
    agent = corps.agent()
    assert corps.procedure([], "corps bonus", agent=agent, points=30).fields["Value"] == "30"
    with pytest.raises(Refusal, match="tens"):
        corps.procedure([], "corps bonus", agent=agent, points=25)


def test_status_sours_the_mood_and_a_snub_may_start_a_plot(corps):
    report = corps.procedure([4, 41, 30], "npc react", character=corps.agent("PER 60"), npc=corps.npc("Status 3"))
    assert (report.fields["Target"], report.fields["Result"]) == ("40 or less", "failure")
    assert "a plot begins" in report.view(gm=True).lines[-1]
    assert "plot" not in str(report.view(gm=False))


def test_a_lie_meets_perception_and_a_flirt_may_fall_in_love(corps):
    agent, npc = corps.agent("PER 80"), corps.npc("PCN 80, PER 30")
    report = corps.procedure([9, 60, 90], "npc react", character=agent, npc=npc, approach="lie")
    assert report.fields["Result"] == "success (S): slight"
    assert "love at first sight" in report.view(gm=True).lines[1]


@pytest.mark.parametrize(
    ("dice", "dollars", "says"),
    [([30], 9000, "No sum"), ([31], 1999, "too little"), ([31, 79], 2000, "want more"), ([31, 10], 2000, "is taken")],
)
def test_bribes(corps, dice, dollars, says):
    report = corps.procedure(
        dice, "npc bribe", dollars=dollars, character=corps.agent("PER 80"), npc=corps.npc("Status 2")
    )
    assert says in report.lines[-1]


def test_a_cheat_adds_to_the_hand_but_never_against_an_agent(corps):
    sharp, dupe = corps.agent("Gambling 70"), corps.npc()
    report = corps.procedure([50, 40, 54], "gamble", character=sharp, against=[dupe], stake=25, cheat=True)
    assert report.fields["Pot"] == f"50 to {sharp.name}"
    with pytest.raises(Refusal, match="never cheats"):
        corps.procedure([], "gamble", character=sharp, against=[corps.agent()], cheat=True)


def test_height_and_weight(corps):
    assert corps.figure(corps.agent("Height 5'10, Sex female"), "Usual Weight") == "140-170 lb"
    for stats in ("Height 178, Sex male", "Height 5'10", ""):
        with pytest.raises(Refusal, match="The chart takes"):
            corps.figure(corps.agent(stats), "Usual Weight")
