import random

import pytest

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.timemaster.character.abilities import ABILITIES
from rules.games.timemaster.character.creation import ERAS
from rules.games.timemaster.character.skills import SKILLS, TALENTS
from rules.games.timemaster.game import GAME
from rules.games.timemaster.procedures.people import quick_npc
from rules.plugin.contract.creation import Interview, Question
from rules.plugin.model.sheet import Sheet


@pytest.mark.parametrize(("level", "score"), [("specialist", 76), ("Expert", 91), ("MASTER", 116)])
def test_harry_learns_the_sword(corps, level, score):
    assert GAME.sheet.shown(corps.agent(f"Sword {level}"), "Sword") == f"{score} ({level.lower()})"


@pytest.mark.parametrize(
    ("stat", "figure", "expected"),
    [
        ("STA", "Wound Boxes", {10: 11, 36: 11, 37: 12, 47: 12, 48: 13, 58: 13, 59: 14, 69: 14, 70: 15, 99: 15}),
        ("STR", "Penetration Bonus", {49: 0, 50: 5, 69: 10, 70: 15, 80: 20, 120: 20}),
        ("STA", "Recovery Rate", {70: 5}),
        ("STR", "Unskilled Melee", {57: 61}),
        ("STR", "Lift", {60: 300}),
    ],
)
def test_derived_figures(corps, stat, figure, expected):
    assert {score: corps.figure(corps.agent(f"{stat} {score}"), figure) for score in expected} == expected


def test_paranormal_memory_runs_from_18_to_54(corps):
    scores = [GAME.sheet.shown(corps.agent(f"PCN {n}, WPR {n}"), "Paranormal Memory") for n in (26, 80)]
    assert scores == ["18", "54"]


def test_npcs_use_the_minor_figures_for_luck(corps):
    human, demorean = corps.npc("Tracking specialist"), corps.npc(stock="Demorean")
    assert (GAME.sheet.shown(human, "Tracking"), GAME.sheet.shown(demorean, "Shield")) == ("65 (specialist)", "55")


def test_a_second_specialty_has_the_same_formula(corps):
    agent = corps.agent("Historical Specialty Rome: expert")
    assert corps.check([100], "Rome", agent).fields["Target"] == "96 or less"


@pytest.mark.parametrize("stats", ["Sword wizard", "Juggling expert", "STR high", "Rank Admiral", "Current Stamina 3"])
def test_bad_values_are_refused(corps, stats):
    with pytest.raises(Refusal):
        corps.agent(stats)


def test_a_partial_sheet_still_shows_and_names_what_it_lacks(corps):
    sheet = corps.agent(base="DEX 60, Sword expert")
    assert corps.status(sheet) == "unhurt"
    assert "Sword expert" in GAME.sheet.sections(sheet)["Skills"]
    with pytest.raises(Refusal, match="no STR"):
        corps.check([], "Sword", sheet)


def test_gear_of_ones_own(corps):
    agent = corps.agent("Pistol specialist")
    agent.gear.append(GAME.sheet.equip("Peacemaker", None, {"like": "revolver", "near": 5}))
    assert corps.attack([100], agent, None, corps.npc(), distance="30").fields["Target"] == "61 or less"
    assert "AR 20" in GAME.sheet.describe(GAME.sheet.equip("Buff coat", None, {"AR": 20, "covers": "torso arms"}))
    for kind, numbers in (("weapon", {}), ("weapon", {"like": "sword", "zap": 3}), ("armour", {"covers": "tail"})):
        with pytest.raises(Refusal):
            GAME.sheet.equip("Thing", kind, numbers)


@pytest.mark.parametrize("stock", [*GAME.sheet.stock, *GAME.starter.party], ids=lambda stock: stock.name)
def test_every_stock_character_builds(stock):
    sheet = GAME.sheet.build(stock, GAME.id, Dice())
    assert GAME.sheet.sections(sheet)
    assert not GAME.sheet.status(sheet).out
    assert all(item.kind != "gear" or GAME.sheet.gear.exact(item.name) for item in sheet.gear)


def made(interview):
    sheet = Sheet(name="New", game=GAME.id)
    GAME.creation(interview, sheet)
    return sheet


def test_two_hundred_one_click_agents_are_legal():
    for seed in range(200):
        rng = random.Random(seed)
        sheet = made(Interview(Dice(rng=rng), auto=True, rng=rng))
        skills = [skill for skill in SKILLS if skill.name in sheet.stats]
        talents = [talent for talent in TALENTS if talent.name in sheet.stats]
        assert all(sheet.stats[name] in range(26, 81, 2) for name in ABILITIES)
        assert [sheet.stats[skill.name] for skill in skills] == ["specialist"] * 4
        assert all(skill.basic or (skill.since <= ERAS[sheet.stats["Born"]] and not skill.needs) for skill in skills)
        assert len(talents) == 2
        assert all(not talent.demorean and sheet.stats["WPR"] - talent.cost > 20 for talent in talents)
        assert len(sheet.carried("weapon")) >= 2
        assert dict(GAME.sheet.read(*pair) for pair in sheet.stats.items()) == sheet.stats


def test_a_knight_cannot_learn_computers_and_hopeless_scores_are_rolled_again():
    answers = [("Native time", "13th century")]
    with pytest.raises(Question) as asked:
        made(Interview(Dice(), answers))
    offered = {option.name for option in asked.value.step.options}
    assert ("Equestrian" in offered, "Computers" in offered) == (True, False)

    faces = [1, 1, 1] * 3 + [5, 5, 5] * 5 + [10, 10, 10] * 3
    answers += [("First skill", "Sword"), ("Second skill", "Equestrian"), ("Low scores", "Roll them again")]
    with pytest.raises(Question) as asked:
        made(Interview(Dice(faces), [*answers, ("Abilities", ", ".join(f"{name} 80" for name in ABILITIES))]))
    assert "80, 80, 80, 50" in asked.value.objection


@pytest.mark.parametrize(("face", "allowed"), [(8, False), (9, True)])
def test_a_talent_must_leave_21_willpower(face, allowed):
    interview = Interview(Dice([face] * 24), [("Talent", "Time Shift")], auto=True)
    if allowed:
        assert made(interview).stats["WPR"] == 74
    else:
        with pytest.raises(Question) as asked:
            made(interview)
        assert "needs Willpower 71" in asked.value.objection


@pytest.mark.parametrize(("era", "gun"), [("18th century", "Antique pistol"), ("19th century", "Revolver")])
def test_a_gun_is_of_the_agents_own_time(era, gun):
    assert made(Interview(Dice(), [("Native time", era), ("First skill", "Pistol")], auto=True)).in_hand().name == gun


def test_a_quick_npc():
    steps = quick_npc.make(Dice([7, 10, 31]), {"Status": "2"})
    lines = "\n".join(steps.report().lines)
    assert (steps.sheet.stats["Significance"], steps.sheet.stats["STR"]) == (7, 50)
    assert all(words in lines for words in ("Friendly (+5)", "$2,000", "20% if crossed"))
    demorean = quick_npc.make(Dice([1, 1]), {"Species": "demorean"}).sheet
    assert [demorean.stats[name] for name in ("STR", "WPR", "Significance")] == [40, 70, 0]


@pytest.mark.parametrize("stock", GAME.starter.party, ids=lambda stock: stock.name)
def test_a_ready_made_agent_can_afford_each_talent(stock):
    assert all(stock.stats["WPR"] - talent.cost > 20 for talent in TALENTS if talent.name in stock.stats)


def test_a_demoreans_paranormal_memory_has_its_own_formula(corps):
    assert GAME.sheet.shown(corps.npc(stock="Demorean"), "Paranormal Memory") == "55"


def test_three_scores_of_exactly_forty_are_rolled_again():
    answers = [("Native time", "13th century"), ("First skill", "Sword"), ("Second skill", "Equestrian")]
    faces = [3, 3, 4] * 3 + [3, 4, 4] * 5 + [10, 10, 10] * 3
    with pytest.raises(Question) as asked:
        made(Interview(Dice(faces), [*answers, ("Low scores", "Roll them again")]))
    assert asked.value.step.pool[:4] == [80, 80, 80, 42]


@pytest.mark.parametrize("stock", list(GAME.sheet.stock), ids=lambda stock: stock.name)
def test_every_stock_character_can_attack_and_be_attacked(corps, stock):
    fighter = corps.npc(stock=stock.name)
    mark = "Truck" if stock.name == "Anti-tank gun" else "Regular infantry"
    target = corps.npc(stock=mark if "Counter" in stock.stats else "Minor NPC")
    gunner = corps.agent("Artillery 200")
    weapon = "AA gun" if "MR" in stock.stats else "heavy tank gun"
    corps.dice = Dice(rng=random.Random(1))
    assert "Roll" in GAME.combat.attack(corps, corps.request(fighter, target)).fields
    assert "Status" in GAME.combat.attack(corps, corps.request(gunner, fighter, weapon=weapon)).fields


def test_an_npc_is_armed_for_its_best_weapon_skill(corps):
    assert GAME.offers.weapon_for(corps.npc("Dagger specialist, Longbow expert, Boxing master")) == "Longbow"
    assert GAME.offers.weapon_for(corps.npc()) is None


async def test_a_level_in_a_house_skill_is_rolled_after_the_rule_is_undone(play):
    await play.ok("""
        @gm /campaign start game:timemaster
        @ann /character create name:Mira stats:"DEX 60, AGL 50"
        @gm /house add kind:skill name:Sailing numbers:"base DEX+AGL"
        @ann #general/deck /character set stats:"Sailing expert"
        @gm /undo
    """)
    rolled = await play.ok("@ann /skill name:Sailing")
    assert (rolled.fields["Target"], "House rule" in rolled.text) == ("85 or less", False)


def asked_for(*answers, faces=()):
    """The first step that these answers leave open."""
    with pytest.raises(Question) as asked:
        made(Interview(Dice(faces), list(answers)))
    return asked.value.step


KNIGHT = (("Native time", "13th century"), ("First skill", "Sword"), ("Second skill", "Longbow"))


def test_a_new_agent_is_a_trainee_with_no_points():
    sheet = made(Interview(Dice([9] * 24), list(KNIGHT), auto=True))
    assert [sheet.stats[name] for name in ("Rank", "Grade", "Success Points")] == ["Trainee", 0, 0]
    assert [item.name for item in sheet.carried("weapon")] == ["Sword", "Longbow", "Stunner"]


def test_two_low_scores_stand_and_the_best_go_to_the_first_skill():
    faces = [face for face in (1, 2, 5, 6, 7, 8, 9, 10) for _ in range(3)]
    step = asked_for(*KNIGHT[:2], ("Second skill", "Tracking"), faces=faces)
    assert [step.suggested[name] for name in ("STR", "AGL", "STA", "PCN")] == [80, 74, 68, 62]


def test_a_skill_says_what_it_is_for():
    about = {option.name: option.about for option in asked_for(("Native time", "19th century")).options}
    assert about["Pistol"] == "For the antique pistol and revolver. Uses Dexterity."
    assert about["Boxing"].startswith("Fight bare-handed.")


def test_the_second_skill_suggested_is_a_peaceful_one():
    assert SKILLS.find(asked_for(*KNIGHT[:2]).suggested).use == "other"


@pytest.mark.parametrize(("item", "innate"), [("Boxing", True), ("Bomb", True), ("Sword", False), ("Mail", False)])
def test_bare_hands_and_a_crafts_weapons_are_not_possessions(item, innate):
    assert GAME.sheet.is_innate(GAME.sheet.equip(item, None, {})) == innate


def test_a_level_is_never_unskilled(corps):
    with pytest.raises(Refusal, match="Give specialist, expert or master"):
        corps.agent("Sword unskilled")


@pytest.mark.parametrize(("name", "top"), [("Significance", 500), ("Status", 5)])
def test_a_quick_npcs_ratings_stop_where_the_books_do(name, top):
    assert top in quick_npc.make(Dice(), {name: str(top)}).sheet.stats.values()
    with pytest.raises(Refusal, match=f"to {top}"):
        quick_npc.make(Dice(), {name: str(top + 1)})


def test_most_npcs_have_no_status():
    assert quick_npc.make(Dice()).sheet.stats["Status Rating"] == 0


def test_willpower_70_is_one_short_of_a_talent_that_costs_50():
    with pytest.raises(Question) as asked:
        made(Interview(Dice([8, 8, 9] * 8), [("Talent", "Time Shift")], auto=True))
    assert "needs Willpower 71" in asked.value.objection


def test_one_weapon_is_suggested_for_a_skill():
    answers = [("Native time", "19th century"), ("First skill", "Pistol"), ("Second skill", "Tracking")]
    sheet = made(Interview(Dice([9] * 24), answers, auto=True))
    assert [item.name for item in sheet.carried("weapon")] == ["Revolver", "Stunner"]
