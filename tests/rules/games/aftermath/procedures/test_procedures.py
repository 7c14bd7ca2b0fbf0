import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.aftermath.game import GAME
from rules.games.aftermath.procedures.generators import oracle, reaction
from rules.games.aftermath.state import Learning
from rules.report import Report
from rules.text import for_gm, for_players, plain


def test_j_j_jones_travels(ruins):
    jones, going = ruins.person("SPD 32"), "hills, two days after light snow"
    assert ruins.do("travel", character=jones, terrain=f"{going}, poor road").fields["Value"] == "16 km in 10 hours"
    assert ruins.do("travel", character=jones, terrain=going, hours=1).fields["Value"] == "1.6 km in 1 hour"
    assert ruins.do("travel", character=jones, terrain="good road").fields["Value"] == "84 km in 10 hours"


def test_forced_marches(ruins):
    walker = ruins.person("SPD 10")
    assert ruins.do("travel", 2, 3, character=walker, fast=3).fields["Value"] == "26 km in 10 hours"
    assert ruins.wounds(walker) == (0, 5, 0)
    assert ruins.do("travel", 6, character=walker, hours=12).fields["Value"] == "24 km in 12 hours"
    assert ruins.do("travel", 5, character=walker, hours=12).fields["Value"] == "20 km in 10 hours"


@pytest.mark.parametrize(("save", "actions"), [(15, 6), (6, 4), (4, 3)])
def test_yusof_rummages(ruins, save, actions):
    value = ruins.do("rummage", 3, save, things=4, opening=4, hurry=True, character=ruins.person()).fields["Value"]
    assert (for_gm(value), for_players(value)) == (f"{actions} actions", "hidden")


def test_albert_on_treacherous_ground(ruins):
    albert = ruins.person("SPD 20")
    ruins.gather()
    ruins.do("move", 4, 1, 5, 12, how="run on bad ground", amount=4, character=albert)
    report = ruins.do("move", 16, 4, 15, 6, how="dodge-run", amount=5, character=albert)
    assert report.lines[:2] == ["Slip: 16 against 3 in 20, no", "Slip: 4 against 5 in 20, yes"]
    assert ruins.status(albert) == "unhurt, prone, dazed"


@pytest.mark.parametrize(
    ("how", "amount", "dice", "expected"),
    [
        ("standing long jump", 0, (10,), "2 m"),
        ("running long jump", 0, (4, 5), "5 m"),
        ("running high jump", 0, (10,), "1 m above the head"),
        ("climb a rope", 0, (3,), "7 m at most"),
        ("climb a knotted rope", 0, (3,), "9 m at most"),
        ("climb a wall", 4, (11, 3, 2, 3, 4, 19), "damage 7/24"),
        ("wade to the waist", 4, (), "1 m"),
        ("swim", 0, (19,), "0.1 m a phase"),
        ("swim", 0, (20, 7, 3, 4), "damage 7/24"),
        ("float", 10, (14,), "success"),
        ("halt", 3, (7,), "5 phases"),
        ("halt", 1, (6,), "Stops at once"),
        ("back away", 2, (7, 2), "prone"),
        ("charge", 7, (), "failure"),
        ("lift", 10, (4,), "4 subdual"),
        ("lift", 11, (), "failure"),
    ],
)
def test_moves(ruins, how, amount, dice, expected):
    report = ruins.do("move", *dice, how=how, amount=amount, character=ruins.person("Climbing 50"))
    assert expected in " ".join([*report.lines, *report.fields.values()])


def test_only_a_high_jump_is_above_the_head(ruins):
    assert ruins.do("move", 19, how="standing long jump", character=ruins.person()).fields["Value"] == "2 m"


def test_falls(ruins):
    elsie, climber = ruins.person(), ruins.person()
    assert ruins.do("fall", 4, 4, 10, character=elsie, metres=3).fields["Damage"] == "4"
    ruins.do("fall", 4, 2, 2, 2, 6, 85, 90, 10, 2, 6, 7, 3, character=climber, metres=6)
    assert (ruins.wounds(climber), ruins.status(climber)) == ((3, 0, 6), "hurt, prone, mending, bleeding")


def test_a_choke_against_each_format_of_armour(ruins):
    wrestler = ruins.person("STR 20")
    for armour, first, second in (("FS", 7, 7), ("FH", 3, 5), ("R", 0, 0)):
        victim = ruins.person("HLH 30", f"Collar:av 4, covers 3, format {armour}")
        opening = ruins.do("wrestle", 5, 10, 7, how="grapple", character=wrestler, target=victim)
        held = ruins.do("wrestle", 7, how="keep up", character=wrestler, target=victim)
        assert [report.fields["Damage"] for report in (opening, held)] == [f"{first} subdual", f"{second} subdual"]
    assert ruins.do("wrestle", 9, how="keep up", character=wrestler, target=victim).fields["Damage"] == "5 subdual"


@pytest.mark.parametrize(
    ("bouts", "statuses"),
    [
        ([("grapple", 20, 2)], ("unhurt, prone", "unhurt")),
        ([("grapple", 5, 90, 10, 5, 3, 2)], ("unhurt", "unhurt, prone")),
        ([("grapple for an arm", 1, 5, 5, 7), ("let go",)], ("unhurt", "unhurt")),
        ([("grapple", 1, 2), ("drag down", 3, 3, 2, 5)], ("unhurt, prone", "hurt, prone, held, dazed")),
        ([("knock down", 6, 2, 1, 1, 7, 2)], ("unhurt", "unhurt, prone")),
        ([("knock down", 3, 3)], ("unhurt", "unhurt")),
        ([("bash at a charge", 2, 1, 1, 7, 2)], ("unhurt", "unhurt, prone")),
        ([("slip past", 20, 2, 3, 3)], ("unhurt, prone", "unhurt")),
    ],
)
def test_wrestling(ruins, bouts, statuses):
    first, second = ruins.person(), ruins.person()
    for how, *dice in bouts:
        ruins.do("wrestle", *dice, how=how, character=first, target=second)
    assert (ruins.status(first), ruins.status(second)) == statuses


def test_breaking_a_hold(ruins):
    holder, held = ruins.person(), ruins.person("Brawling 75")
    ruins.do("wrestle", 1, 1, how="grapple", character=holder, target=held)
    assert ruins.needs(held, holder) == 15 - 5 - 1
    tries = [
        ruins.do("wrestle", *dice, how="break free", character=held, target=holder) for dice in ((3, 3), (3, 9, 3))
    ]
    assert [report.fields["Result"] for report in tries] == ["failure", "success"]
    assert ruins.status(held) == "hurt"


@pytest.mark.parametrize(
    ("how", "options", "dice", "result", "status"),
    [
        ("jump", {"amount": 2, "width": 2}, (5, 4, 4), "success", "unhurt"),
        ("jump", {"amount": 2, "width": 2}, (5, 4, 3, 1, 1, 1, 1, 2, 3, 3, 19), "failure", "hurt, prone"),
        ("jump", {"amount": 1}, (15, 5, 5), "failure", "unhurt"),
        ("keep control", {}, (20, 2, 1, 1, 19), "failure", "hurt, prone"),
        ("cross bad ground", {}, (5,), "success", "unhurt"),
        ("snagged", {"amount": 2}, (7, 6), "success", "unhurt"),
        ("snagged", {"amount": 2, "saddle": "none"}, (1, 2, 1, 1, 19), "failure", "hurt, prone"),
    ],
)
def test_riding_at_a_canter(ruins, how, options, dice, result, status):
    report = ruins.do(
        "ride", *dice, how=how, gait="canter", character=(rider := ruins.person("Beast Riding 50")), **options
    )
    assert (report.fields["Result"], ruins.status(rider)) == (result, status)


def test_trampling(ruins):
    rider, footman = ruins.person(), ruins.person()
    ruins.do("ride", 12, 1, 1, 2, 12, 50, 4, 50, 2, how="ride down", gait="trot", character=rider, target=footman)
    assert (ruins.wounds(footman), ruins.status(footman)) == ((1, 8, 0), "hurt, prone")


def test_the_barred_oak_door(ruins):
    harmon, jo, sal = ruins.person("Lockpicking 40, DFT 15"), ruins.person("STR 32"), ruins.person("STR 15")
    assert ruins.do("barrier", material="oak 1/2", lock="small key", bar="iron 1").fields["Value"] == "50"

    def force(how, who, *dice, **options):
        return for_gm(ruins.do("force", *dice, how=how, character=who, **options).fields["Status"])

    picks = [force("pick", harmon, *dice, tool=2) for dice in ((10,), (4, 1), (7, 6))]
    assert picks == ["locked · 5 left", "locked · 3 left", "unlocked, but something still holds it"]
    blows = [(jo, 12, 5, 5), (sal, 3, 5), (jo, 2, 4, 4), (sal, 2, 4), (jo, 2, 4, 5), (sal, 20, 3), (jo, 19)]
    assert [force("batter", *blow) for blow in blows][-1] == "holding · 9 left"
    assert force("batter", sal, 1, 5, 5) == "open"
    assert (ruins.wounds(jo)[1], ruins.wounds(sal)[1]) == (4, 7)
    with pytest.raises(Refusal, match="Nothing is in the way"):
        force("batter", jo)


def test_a_safe_and_a_fire(ruins):
    thief = ruins.person("Safecracking 50")
    ruins.do("barrier", material="30", lock="three-digit combination", complexity=4)
    tries = [ruins.do("force", roll, how="pick", character=thief).fields["Status"] for roll in (6, 7, 6, 6)]
    assert [for_players(status) for status in tries] == ["locked", "locked", "locked", "open"]
    ruins.do("barrier", material="solid wood 1")
    assert "in 20 minutes" in ruins.do("force", 10, 1, 1, how="burn", character=thief).lines[0]


def test_jus_learns_once_a_fight_and_once_from_the_lock(ruins):
    jus, foe = (
        ruins.person("Combative 9, Mechanical 5, Brawling 90, Lockpicking 50, Stealth 50"),
        ruins.person(npc=True),
    )
    ruins.gather()
    for _ in range(2):
        ruins.attack(jus, foe, 5, 50, 1)
    jus.succeeded |= {"Lockpicking": 2, "Stealth": 1}
    GAME.advancement.close_adventure(ruins, jus, Report(""))
    assert jus.part(Learning).earned == ["Brawling", "Lockpicking", "Stealth"]
    for skill, roll in (("Brawling", 9), ("Lockpicking", 6)):
        ruins.tell((roll,), GAME.advancement.improve, jus, skill)
    with pytest.raises(Refusal, match="which talent"):
        GAME.advancement.improve(ruins, jus, "Stealth", Report(""))
    ruins.do("learn", 9, skill="Stealth", talent="Combative", character=jus)
    assert [jus.stats[skill] for skill in ("Brawling", "Lockpicking", "Stealth")] == [91, 50, 51]
    assert GAME.advancement.offers(jus) == []


def test_each_lock_picked_earns_a_roll_at_once(ruins):
    jus, ruins.gm = ruins.person("Mechanical 11, Lockpicking 57"), False
    for roll in (2, 12, 11):
        ruins.check(ruins.prepare("Lockpicking", jus), roll)
    for _ in range(2):
        ruins.do("learn", 11, skill="Lockpicking", character=jus)
    assert jus.stats["Lockpicking"] == 59
    with pytest.raises(Refusal, match="earned no roll"):
        ruins.do("learn", skill="Lockpicking", character=jus)
    for _ in range(9):
        ruins.check(ruins.prepare("Lockpicking", jus), 2)
    assert len(jus.part(Learning).earned) == 5


@pytest.mark.parametrize(
    ("stats", "skill", "teacher", "factors", "score"),
    [
        ("Lockpicking 32", "Lockpicking", 90, "wounded 1", 42),
        ("Mechanical 11", "Lockpicking", 42, "", 16),
        ("Mechanical 11", "Lockpicking", 42, "initial score 36", 36),
        ("Mechanical 11", "Lockpicking", 32, "initial score 36", 32),
        ("Safecracking 88", "Safecracking", 100, "gifted teacher, teaching", 94),
        ("Safecracking 88", "Safecracking", 100, "gifted teacher", 100),
        ("Mechanical 0", "Lockpicking", 0, "two skills", 2),
    ],
)
def test_harmon_and_sam_study_for_four_weeks(ruins, stats, skill, teacher, factors, score):
    ruins.using("initial scores")
    student = ruins.person(f"WT 15, {stats}")
    ruins.do("study", skill=skill, weeks=4, teacher=teacher, factors=factors, character=student)
    assert student.stats[skill] == score


def test_mastery_raises_the_attribute_and_the_talent(ruins):
    ruins.using("attribute gains", "talent gains")
    harmon = ruins.person("WT 15, Safecracking 88, Mechanical 5")
    report = ruins.do("study", 97, skill="Safecracking", weeks=4, teacher=100, character=harmon)
    assert ("DFT is now 12.15" in report.lines, harmon.stats["Mechanical"]) == (True, 6)


@pytest.mark.parametrize(
    ("age", "therapy", "dice", "gain"),
    [(39, False, (), 1), (39, True, (5, 31), 2), (40, False, (30,), 0), (55, True, (5, 66), 1), (70, False, (99,), 0)],
)
def test_training(ruins, age, therapy, dice, gain):
    sheet = ruins.person(f"Age {age}, Therapy 50")
    ruins.do("train", *dice, attribute="Strength", character=sheet, therapist=sheet if therapy else None)
    assert sheet.stats["STR"] == 12 + gain


def test_ageing(ruins):
    sheet = ruins.person("Age 43, Off-hand 12")
    ruins.do("age", 97, character=sheet, years=17)
    assert [sheet.stats[name] for name in ("WT", "STR", "Off-hand Dexterity")] == [22, 6, 6]
    ruins.do("age", 3, 50, 10, character=sheet, years=40)
    assert (sheet.stats["WT"], sheet.stats["Age"], ruins.status(sheet)) == (16, 72, "dead")


def test_reactions_and_the_oracle():
    assert "Good (+2)" in reaction.make(Dice([68]), {"Charismatic": "15"}).report().lines[-1]
    assert "Positive Indifference" in reaction.make(Dice([70]), {"Charismatic": "10"}).report().lines[-1]
    answers = [plain(oracle.make(Dice([roll])).report().lines[0]) for roll in (3, 50, 75)]
    assert answers == [
        "Answer: No, emphatically (Bad) [3]",
        "Answer: Unclear: ask again (Indifference) [50]",
        "Answer: Yes (Good) [75]",
    ]


@pytest.mark.parametrize(
    ("stats", "offered"), [("Mechanical 1", True), ("Mechanical 0", False), ("Lockpicking 100", False)]
)
def test_a_learning_roll_needs_talent_and_room(ruins, stats, offered):
    sheet = ruins.person(f"Natural 1, {stats}")
    sheet.part(Learning).earned = ["Lockpicking"]
    assert bool(GAME.advancement.offers(sheet)) == offered


@pytest.mark.parametrize(("faces", "status"), [((2, 5), "holding"), ((2, 6), "open"), ((5, 6), "holding")])
def test_a_fastening_gives_only_to_a_cst_that_exceeds_it(ruins, faces, status):
    ruins.do("barrier", material="40", bar="5")
    report = ruins.do("force", *faces, how="batter the fastening", character=ruins.person())
    assert for_players(report.fields["Status"]) == status


@pytest.mark.parametrize(("how", "dice"), [("burn with a low", (6, 10)), ("burn with a hot", (1, 1, 10, 10))])
def test_a_flame_on_a_door_grows_a_group_every_ten_minutes(ruins, how, dice):
    ruins.do("barrier", material="15")
    assert "in 20 minutes" in ruins.do("force", *dice, how=how, character=ruins.person()).lines[0]


@pytest.mark.parametrize(("face", "status"), [(5, "holding"), (6, "open: a hole a metre square")])
def test_digging_removes_the_barrier_point_for_point(ruins, face, status):
    ruins.do("barrier", material="6")
    assert for_players(ruins.do("force", face, how="dig", character=ruins.person()).fields["Status"]) == status


def test_a_bare_number_is_a_barriers_effect(ruins):
    assert ruins.do("barrier", material="12, glass 2").fields["Value"] == "22"
