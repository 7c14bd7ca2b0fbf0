import pytest

from rules.cards.drawing import Entered
from rules.errors import Refusal
from rules.games.gallifrey import procedures
from rules.games.gallifrey.combat.terms import aim_of
from rules.games.gallifrey.game import GAME
from rules.games.gallifrey.state import Body
from rules.report import Report


def state(sheet):
    return len(sheet.part(Body).injuries), GAME.sheet.status(sheet).condition


def pair(campaign, ours, theirs, npc=False):
    return (
        campaign.sheet("Dynamism {}, Stasis {}".format(*ours)),
        campaign.sheet("Dynamism {}, Stasis {}".format(*theirs), "Guard", npc),
    )


def test_the_books_surprise_attack_is_two_levels_higher(campaign):
    campaign.stacked = [Entered("The Dawn", "upright")]
    report = campaign.attack(*pair(campaign, (3, 3), (3, 4)), "surprise, unarmed", card=True)
    assert (report.fields["Effect"], report.fields["Roll"], report.fields["Result"]) == (
        "+2",
        "5 (a score: no dice)",
        "success",
    )


@pytest.mark.parametrize(
    ("injuries", "condition"),
    [(2, "injured"), (3, "out of action"), (4, "out of action"), (5, "dead"), (100_000, "dead")],
)
def test_the_books_healthy_adult(campaign, injuries, condition):
    assert GAME.sheet.status(campaign.hurt(3, injuries)).condition == condition


UNHURT = (0, "unhurt")


@pytest.mark.parametrize(
    ("modifier", "ours", "theirs", "attacker", "target"),
    [
        ("restrain", (6, 3), (3, 4), UNHURT, (0, "restrained")),
        ("subdue", (6, 3), (3, 4), UNHURT, (1, "subdued")),
        ("wound", (6, 3), (3, 4), UNHURT, (2, "wounded")),
        ("kill", (5, 3), (3, 4), UNHURT, (5, "out of action, dying")),
        ("kill", (6, 3), (3, 4), UNHURT, (6, "dead")),
        ("kill", (3, 3), (3, 4), (1, "subdued"), UNHURT),
        ("wound", (4, 4), (4, 4), UNHURT, UNHURT),
        ("kill, edge", (1, 1), (1, 1), UNHURT, (1, "out of action, dying")),
        ("wound, edge", (4, 4), (4, 4), UNHURT, (1, "wounded")),
        ("wound, opposing +2", (6, 3), (3, 4), UNHURT, UNHURT),
        ("dramatic, wound", (6, 5), (4, 4), UNHURT, (2, "wounded")),
        ("dramatic, wound", (7, 3), (5, 4), (1, "injured"), (3, "wounded")),
        ("dramatic, wound", (6, 2), (5, 4), (1, "subdued"), (2, "injured")),
        ("dramatic, restrain", (6, 2), (5, 4), (1, "subdued"), UNHURT),
        ("dramatic, wound", (7, 5), (5, 4), UNHURT, (3, "wounded")),
        ("dramatic", (6, 3), (5, 4), UNHURT, UNHURT),
        ("dramatic, subdue", (7, 3), (3, 4), UNHURT, (1, "subdued")),
        ("climactic, wound", (5, 6), (3, 4), UNHURT, (1, "injured")),
        ("climactic, wound, edge", (4, 6), (3, 4), UNHURT, (1, "injured")),
        ("climactic, subdue", (6, 6), (3, 4), UNHURT, (2, "injured")),
        ("climactic, subdue", (7, 6), (3, 4), UNHURT, (3, "subdued")),
        ("climactic, subdue", (9, 6), (1, 2), UNHURT, (2, "out of action, subdued")),
        ("climactic, restrain", (9, 6), (3, 4), UNHURT, (1, "restrained")),
        ("climactic, subdue", (9, 6), (3, 4), UNHURT, (3, "subdued")),
        ("climactic, wound", (9, 6), (3, 4), UNHURT, (4, "out of action, wounded")),
        ("climactic, kill, +2", (9, 6), (3, 4), UNHURT, (6, "dead")),
        ("climactic, wound", (6, 4), (5, 4), (1, "injured"), (2, "injured")),
    ],
)
def test_one_attack(campaign, modifier, ours, theirs, attacker, target):
    sheets = pair(campaign, ours, theirs)
    campaign.attack(*sheets, modifier)
    assert tuple(map(state, sheets)) == (attacker, target)


def test_the_books_sword_against_a_chair_leg(campaign):
    swordsman, brawler = pair(campaign, (6, 3), (5, 4))
    swordsman.gear, brawler.gear = ([GAME.sheet.equip(name, None, {})] for name in ("sword", "chair leg"))
    campaign.attack(brawler.model_copy(deep=True), loser := swordsman.model_copy(deep=True))
    assert state(loser) == (1, "subdued")
    campaign.attack(swordsman, brawler)
    assert state(brawler) == (2, "wounded")


@pytest.mark.parametrize(
    ("card", "way", "target"),
    [("The Eye of Harmony", "upright", (4, "wounded")), ("The Long War", "reversed", (8, "dead"))],
)
def test_a_card_escalates_a_subdual(campaign, card, way, target):
    mira, guard = pair(campaign, (7, 3), (3, 5))
    campaign.stacked = [Entered(card, way)]
    campaign.attack(mira, guard, card=True)
    assert state(guard) == target


def test_both_sides_can_draw(campaign):
    campaign.stacked = [Entered("scarf", "upright"), Entered("dawn", "upright")]
    report = campaign.attack(*pair(campaign, (4, 4), (4, 4)), "dramatic, opposing card", card=True)
    assert [report.fields[name] for name in ("Effect", "Roll", "Target", "Result")] == [
        "+1; +2",
        "9 (a score: no dice)",
        "10 to beat (11 or more)",
        "failure",
    ]


@pytest.mark.parametrize(
    ("threat", "aims"),
    [
        (None, ["restrain", "subdue", "wound", "kill"]),
        ("trivial", ["restrain", "subdue", "subdue", "subdue"]),
        ("dangerous", ["subdue", "subdue", "wound", "wound"]),
        ("deadly", ["wound", "wound", "wound", "kill"]),
    ],
)
def test_the_threat_level_sets_the_usual_defeats(campaign, threat, aims):
    campaign.deck.threat, mira = threat, campaign.sheet("")
    assert [aim_of(campaign, mira, weapon) for weapon in ("rope", None, "pistol", "death ray")] == aims


def test_terms_are_per_side_and_a_stance_overrides_them(campaign):
    mira, guard = pair(campaign, (4, 4), (4, 4), npc=True)
    procedures.fight.run(campaign, "climactic", "restrain", "kill")
    assert (aim_of(campaign, mira), aim_of(campaign, guard)) == ("restrain", "kill")
    assert campaign.attack(mira, guard).footer == "Climactic combat"
    GAME.combat.stance(campaign, mira, "wound", Report(""))
    assert aim_of(campaign, mira) == "wound"
    GAME.combat.stance(campaign, mira, "none", Report(""))
    procedures.fight.run(campaign, reset=True)
    assert aim_of(campaign, mira) == "subdue"


def test_other_aspects_and_a_power_that_gives_an_edge(campaign):
    mira, guard = campaign.sheet("Memory 4, Edges: Venusian Aikido"), campaign.sheet("Foresight 4", "Guard")
    GAME.combat.stance(campaign, guard, "fore", Report(""))
    assert campaign.attack(mira, guard, "with Memory").fields["Result"] == "success (by an Edge)"


def test_a_weapon_of_ones_own_needs_its_defeat(campaign):
    mira = campaign.sheet("")
    mira.gear = [GAME.sheet.equip("Staser", None, {"Defeat": "Kill"})]
    assert aim_of(campaign, mira) == aim_of(campaign, mira, "stas") == "kill"
    with pytest.raises(Refusal, match="defeat wound"):
        GAME.sheet.equip("Staser", "weapon", {})


@pytest.mark.parametrize("depth", ["simple", "dramatic", "climactic"])
def test_players_read_no_score_of_an_npc(campaign, depth):
    for order in (1, -1):
        reports = [campaign.attack(*pair(campaign, (3, 3), npc, True)[::order], depth) for npc in ((8, 7), (9, 8))]
        assert reports[0].view(gm=True) != reports[1].view(gm=True)
        assert reports[0].view(gm=False) == reports[1].view(gm=False)


def test_the_defeated_cannot_attack_or_strike_back(campaign):
    mira, guard = pair(campaign, (5, 3), (9, 4))
    campaign.attack(mira, guard, "restrain")
    with pytest.raises(Refusal, match="restrained, and cannot attack"):
        campaign.attack(guard, mira)
    for depth in ("simple", "dramatic", "climactic"):
        campaign.attack(mira, guard, f"{depth}, -3")
    assert state(mira) == UNHURT
    with pytest.raises(Refusal, match="both wound and kill"):
        campaign.attack(mira, guard, "kill, wound")


def test_the_books_nouns_and_a_range_are_accepted(campaign):
    mira, guard = pair(campaign, (6, 3), (3, 4))
    GAME.combat.stance(campaign, guard, "Subdual", Report(""))
    assert "counts for nothing" in campaign.attack(mira, guard, "wounding", weapon="firearms", range="2").lines[0]
    assert state(guard) == (2, "wounded")


def test_an_attack_takes_one_card(campaign):
    with pytest.raises(Refusal, match="one Time Card"):
        campaign.attack(*pair(campaign, (6, 3), (3, 4)), "Time Card +2", card=True)


def test_a_wound_that_closes_at_once_is_no_defeat(campaign):
    report = campaign.attack(*pair(campaign, (10, 3), (3, 10)), "wound, +2")
    assert report.headline == "Guard takes 2 injuries."
    assert report.fields["Status"] == "unhurt"
