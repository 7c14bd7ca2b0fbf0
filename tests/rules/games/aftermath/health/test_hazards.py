import pytest

from rules.errors import Refusal
from rules.games.aftermath.state import Body

RABIES = "S - (+) - WL - 7 hr. - 4 - 4hr. - homicidal mania episode."
"""The book's, with the four hours of incubation that its example forgets to lose."""


def expose(ruins, sheet, formula, *dice, **options):
    return ruins.do("expose", *dice, target=(sheet,), formula=formula, **options)


def treat(ruins, how, healer, patient, *dice, **options):
    return ruins.do("treat", *dice, how=how, character=healer, patient=patient, **options)


@pytest.fixture
def valeria(ruins):
    return ruins.person("HLH 15, WL 23, DFT 8")


@pytest.fixture
def doctor(ruins):
    return ruins.person("Pathology 60, First Aid 60, Advanced Medical 60", "Bandage", "Medical supplies")


def test_valerias_stomach_bug(ruins, valeria):
    expose(ruins, valeria, "G - (0) - STR - 4 hr. -2 - 0-48 hr.", 16)
    ruins.wait(valeria, "2 hours", 5)
    ruins.wait(valeria, "1 day", 12)
    assert ruins.stat(valeria, "STR") == 7
    ruins.wait(valeria, "1 day", 3, 4)
    assert (ruins.stat(valeria, "STR"), ruins.wounds(valeria), valeria.conditions) == (12, (0, 7, 0), [])


def test_valeria_throws_off_the_dog_bite(ruins, valeria, doctor):
    expose(ruins, valeria, RABIES, 4)
    treat(ruins, "nurse", doctor, valeria, 8, 7)
    assert ruins.status(valeria) == "unhurt"


def test_valeria_in_the_other_universe(ruins, valeria, doctor):
    ruins.using("immunity")
    expose(ruins, valeria, RABIES, 4, name="Rabies")
    treat(ruins, "nurse", doctor, valeria, 9)
    with pytest.raises(Refusal, match="once"):
        treat(ruins, "nurse", doctor, valeria)
    assert "homicidal mania" in ruins.wait(valeria, "3 hours", 1, 2).lines[-1]
    assert "virulence 4" in treat(ruins, "diagnose", doctor, valeria, 7).lines[-1]
    treat(ruins, "nurse", doctor, valeria, 3)
    treat(ruins, "give a drug", doctor, valeria)
    assert "8 against 7/9, AST made" in ruins.wait(valeria, "4 hours", 8, 15).lines[0]
    ruins.wait(valeria, "4 hours", 8, 4, 5, 2)
    assert ruins.stat(valeria, "WL") == 12
    ruins.wait(valeria, "4 hours", 2, 1, 1, 1, 1)
    assert ruins.stat(valeria, "WL") == 23
    assert "does not catch" in expose(ruins, valeria, RABIES, 19, name="Rabies").lines[-1]


def test_a_specific_antibiotic_adds_three(ruins, valeria, doctor):
    expose(ruins, valeria, RABIES, 4)
    ruins.wait(valeria, "3 hours", 1, 2)
    treat(ruins, "nurse", doctor, valeria, 3)
    treat(ruins, "give a drug", doctor, valeria, drug="S - (-) - WL - homicidal mania episode")
    assert "8 against 9/11, CST made" in ruins.wait(valeria, "4 hours", 8, 1, 1, 1, 1).lines[0]


@pytest.mark.parametrize(("dice", "status"), [((4, 1, 1, 1), "hurt"), ((6,), "dead")])
def test_valerias_crisis(ruins, valeria, dice, status):
    expose(ruins, valeria, "D - (-) - DFT - 12 hr. - 3 - 12hr.", 15)
    ruins.wait(valeria, "9 hours", 5)
    ruins.wait(valeria, "12 hours", 15, 3, *dice)
    assert (ruins.status(valeria), ruins.stat(valeria, "DFT")) == (status, 0)
    ruins.wait(valeria, "2 weeks", care="")
    assert ruins.stat(valeria, "DFT") == (0 if status == "dead" else 2)


@pytest.mark.parametrize(
    ("symptom", "name", "modifier", "target"),
    [
        ("pain", "Stealth", "", 3),
        ("pain", "Wit", "", 3),
        ("weakness", "Stealth", "", 8),
        ("weakness", "Strength", "", 3),
        ("tinnitus", "Wit", "hearing", -1),
        ("tinnitus", "Wit", "", 6),
        ("dizziness", "Speed", "balance", 3),
        ("dystopia", "Stealth", "dim light", 1),
    ],
)
def test_symptoms_at_an_advance_of_seven(ruins, symptom, name, modifier, target):
    sheet = ruins.person("Stealth 50")
    ruins.afflict(sheet, "Disease", f"virulence 3, format chronic, symptoms {symptom}", 15, 7)
    assert ruins.target(name, sheet, modifier) == target


def test_symptoms_that_wait_for_a_cause(ruins):
    sheet, attacker = ruins.person(), ruins.person("Brawling 90")
    expose(ruins, sheet, "A - (0) - 0 - 1 - 0 - ulceration, nausea, fainting", 15, 2, 2, 50)
    ruins.attack(attacker, sheet, 5, 50, 2, 3, 15)
    assert ruins.status(sheet) == "helpless, hurt, disease, dirty wound, vomiting"
    ruins.wait(sheet, "1 turn", 2)
    ruins.check(ruins.prepare("Strength", sheet), 15, 6)
    assert "system shock" in ruins.status(sheet)


def test_jaxom_and_the_darts(ruins):
    jaxom, dart = ruins.person("DFT 22, SPD 15, Stealth 50"), "S - L - DFT, SPD - 0 - 3 - 1/2 Combat turn"
    expose(ruins, jaxom, dart, 7, 6)
    assert (ruins.stat(jaxom, "BAP"), ruins.target("Stealth", jaxom)) == (6, 9)
    assert "weakens to 2" in ruins.wait(jaxom, "3 seconds", 3).lines[-1]
    expose(ruins, jaxom, dart, 12)
    ruins.wait(jaxom, "3 seconds", 12, 4)
    assert (ruins.stat(jaxom, "DFT"), ruins.stat(jaxom, "SPD")) == (11, 8)
    ruins.wait(jaxom, "15 seconds", 5, 6, 5, 6, 12, 4, 4)
    assert ruins.status(jaxom) == "comatose, poison"
    ruins.wait(jaxom, "3 hours")
    assert ruins.target("Stealth", jaxom) == 6
    ruins.wait(jaxom, "3 hours", 12, 12)
    assert ruins.target("Stealth", jaxom) == 8
    ruins.wait(jaxom, "1 hour", 2)
    assert (ruins.status(jaxom), ruins.stat(jaxom, "DFT"), ruins.stat(jaxom, "SPD")) == ("unhurt", 19, 12)


@pytest.mark.parametrize(
    ("vector", "dice", "amount", "status"),
    [
        ("S", (5,), 0, "unhurt"),
        ("G", (5, 5), 0, "helpless, vomiting"),
        ("G", (5, 5), 2, "unhurt, poison"),
        ("D", (5,), 3, "unhurt"),
        ("D", (15,), 3, "unhurt, poison"),
    ],
)
def test_removing_poison(ruins, doctor, vector, dice, amount, status):
    sheet = ruins.person()
    expose(ruins, sheet, f"{vector} - N - 5 min - 3 - 1 min")
    treat(ruins, "remove poison", doctor, sheet, *dice, amount=amount)
    assert ruins.status(sheet) == status


@pytest.mark.parametrize(
    "formula", ["", "flu", "X - (-) - WT - 1 - 1 - 1", "A - (-) - WT", "A - (-) - 2 - 4", "S - L - 1 eon - 3"]
)
def test_a_bad_formula_is_refused(ruins, formula):
    with pytest.raises(Refusal):
        expose(ruins, ruins.person(), formula)


def test_martin_the_traveller(ruins):
    martin = ruins.person("HLH 15, STR 9, WL 9")
    ruins.damage(martin, 12)
    ruins.damage(martin, 4, "subdual")
    ruins.damage(martin, 4, "critical", 55, 90)
    days = (
        ("20 minutes", "", (12, 0, 4)),
        ("1 day", "full day active, combat", (12, 0, 4)),
        ("1 day", "", (11, 0, 3)),
        ("1 day", "half day, restful surroundings, medical care", (9, 0, 1)),
    )
    for time, care, wounds in days:
        ruins.wait(martin, time, care=care)
        assert ruins.wounds(martin) == wounds


def test_first_aid_works_once_and_uses_the_kit(ruins, doctor):
    patient = ruins.person()
    ruins.damage(patient, 26)
    treat(ruins, "first aid", doctor, patient, 1)
    assert (ruins.wounds(patient)[0], ruins.status(patient), doctor.gear) == (22, "seriously wounded", [])
    with pytest.raises(Refusal, match="no fresh"):
        treat(ruins, "first aid", doctor, patient)


def test_shock_and_bleeding_run_their_time(ruins, doctor):
    sleeper, bleeder, saved = ruins.person(), ruins.person(), ruins.person()
    ruins.afflict(sleeper, "System shock")
    ruins.wait(sleeper, "37 turns")
    assert ruins.status(sleeper).startswith("unconscious")
    for sheet in (bleeder, saved):
        ruins.afflict(sheet, "Bleeding", "", 3)
        ruins.wait(sheet, "4 turns")
    treat(ruins, "cauterise", doctor, saved, 6)
    treat(ruins, "revive", doctor, saved, 12)
    for sheet in (sleeper, bleeder, saved):
        ruins.wait(sheet, "1 turn")
    assert [ruins.status(sheet) for sheet in (sleeper, bleeder, saved)] == ["unhurt", "dead", "unhurt"]


def test_infection_stops_healing_and_turns_to_gangrene(ruins, doctor):
    ruins.using("gangrene")
    sheet = ruins.person()
    ruins.damage(sheet, 10)
    ruins.afflict(sheet, "Dirty wound")
    ruins.wait(sheet, "5 days", 15, 20, 2, 5, care="")
    assert (ruins.status(sheet), ruins.wounds(sheet)) == ("hurt, gangrene", (10, 0, 0))
    assert "3 against 3" in treat(ruins, "treat infection", doctor, sheet, 3).lines[0]
    assert (ruins.status(sheet), ruins.wounds(sheet)) == ("hurt", (10, 0, 7))


@pytest.mark.parametrize(("save", "status", "lethal"), [(7, "hurt, infection", 10), (6, "hurt", 6)])
def test_infection_shows_a_day_after_its_secret_save(ruins, save, status, lethal):
    sheet = ruins.person()
    ruins.damage(sheet, 10)
    ruins.afflict(sheet, "Dirty wound")
    ruins.wait(sheet, "1 day", save, care="")
    assert ruins.status(sheet) == "hurt, dirty wound"
    ruins.wait(sheet, "1 day", care="")
    assert (ruins.status(sheet), ruins.wounds(sheet)[0]) == (status, lethal)


def test_jan_holds_her_breath(ruins):
    jan = ruins.person("HLH 15")
    ruins.afflict(jan, "Held breath", "active yes", 2)
    ruins.wait(jan, "8 turns")
    ruins.afflict(jan, "Held breath", "active no")
    ruins.wait(jan, "4 turns")
    assert ruins.status(jan) == "unhurt, held breath"
    ruins.wait(jan, "4 turns", 6, 6, 6, 6, 2, 2)
    assert ruins.status(jan) == "dead"


def test_rough_water_and_seasickness(ruins):
    sheet = ruins.person("Natural 10, Stealth 80")
    ruins.afflict(sheet, "Rough water", "", 11)
    assert (ruins.stat(sheet, "SPD"), ruins.target("Stealth", sheet, "on deck")) == (9, 13)
    ruins.wait(sheet, "1 turn", 10)
    ruins.afflict(sheet, "Seasickness", "", 7)
    assert (ruins.stat(sheet, "WT"), ruins.target("Stealth", sheet)) == (6, 13 - 4)


def test_fire_grows_until_it_is_smothered(ruins):
    sheet = ruins.person("DFT 30, HLH 30", "Coat:av 2")
    ruins.afflict(sheet, "Fire", "rating 3, location 6", 4)
    ruins.wait(sheet, "1 turn", 2, 3)
    treat(ruins, "smother", sheet, sheet)
    assert (ruins.status(sheet), ruins.wounds(sheet)[0], sheet.gear[0].numbers["lost 6"]) == ("hurt, prone", 7, 2)


def test_metal_holds_off_fire_and_then_holds_its_heat(ruins):
    sheet = ruins.person("DFT 35, HLH 30", "Plate:av 9, metal yes")
    ruins.afflict(sheet, "Fire", "rating 2, continued yes", 6)
    ruins.wait(sheet, "2 turns", 9, 5, 5)
    treat(ruins, "smother", sheet, sheet)
    ruins.wait(sheet, "4 turns", 3, 2, 1)
    assert (sheet.conditions, ruins.wounds(sheet)[0], ruins.stat(sheet, "Average AV")) == ([], 7, 5)


def test_smoke_blinds_and_then_chokes(ruins, doctor):
    sheet = ruins.person("Brawling 100")
    ruins.afflict(sheet, "Smoke", "density 3")
    assert ruins.needs(sheet, doctor) == 20 - 9 - 1
    ruins.wait(sheet, "4 turns", 9, 10, 3, 9, 3, 5)
    assert (ruins.status(sheet), ruins.wounds(sheet)) == ("unconscious, hurt, smoke", (0, 5, 0))
    treat(ruins, "pull clear", doctor, sheet)
    ruins.wait(sheet, "2 turns", 9, 6)
    assert ruins.status(sheet) == "hurt"


def test_acid_eats_a_mask_and_then_the_face(ruins):
    sheet = ruins.person("Looks 80", "Mask:av 4, covers face")
    ruins.afflict(sheet, "Acid", "strength 3, location 2, masked yes", 3)
    ruins.wait(sheet, "3 turns", 6, 91, 40, 85, 2)
    assert (ruins.wounds(sheet)[0], sheet.conditions, sheet.stats["Looks"]) == (7, [], 2)
    assert sheet.part(Body).scars == ["Acid to the face: heavy scarring; blind in one eye"]


def test_a_flask_wets_adjoining_locations(ruins):
    sheet = ruins.person("", "Vest:av 4, covers 12")
    ruins.do("splash", 50, 2, 3, 5, liquid="acid", strength=2, target=sheet)
    assert [acid.numbers["location"] for acid in sheet.conditions] == [12, 10]
    assert (ruins.wounds(sheet), ruins.status(sheet)) == ((5, 0, 0), "hurt, acid")


def test_text_in_an_imported_condition_counts_as_nothing(ruins):
    sheet = ruins.person()
    ruins.afflict(sheet, "Poison", "strength 1, incubation 1 turn")
    sheet.conditions[0].numbers["drug"] = "lots"
    assert "6 against 6, made" in ruins.wait(sheet, "1 turn", 6).lines[0]


def test_a_fall_does_not_daze_the_stunned(ruins):
    sheet = ruins.person()
    ruins.afflict(sheet, "Stunned")
    ruins.do("fall", 10, character=sheet)
    assert ruins.status(sheet) == "unhurt, prone, stunned"


def test_a_cycle_may_be_half_a_turn(ruins):
    sheet = ruins.person()
    ruins.afflict(sheet, "Poison", "strength 3, cycle 1/2 turn, incubation 1.5 hours")
    assert (sheet.conditions[0].every, sheet.conditions[0].numbers["cycle"]) == (5400, 3)


def test_nothing_cooks_off_without_a_gun(ruins):
    assert "no gun" in ruins.afflict(ruins.person("", "Bow"), "Cook-off").lines[0]


def test_a_rest_in_rough_water_does_not_list_its_rolls(ruins):
    sheet = ruins.person("Seamanship 50")
    ruins.afflict(sheet, "Rough water", "", 2)
    assert ruins.wait(sheet, "3 turns", 19, 2, 20).lines == []
    assert ruins.stat(sheet, "SPD") == 6
