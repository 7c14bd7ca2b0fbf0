import pytest

from rules.errors import Refusal
from rules.games.fasa.checks.matrix import PrintedMatrix
from rules.games.fasa.game import GAME
from rules.games.fasa.health.body import MOST_TEMPORARY, Body
from rules.plugin.contract.conditions import DAY, HOUR, MINUTE
from rules.plugin.model.sheet import Condition


@pytest.mark.parametrize(
    ("amount", "kind", "faces", "ends"),
    [
        (12, "wound", [], (12, 12, "wounded")),
        (13, "wound", [2, 2], (11, 11, "badly wounded")),
        (13, "wound", [2, 3, 1, 1], (11, 11, "unconscious")),
        (19, "wound", [], (5, 5, "unconscious")),
        (24, "wound", [], (0, 0, "dying")),
        (54, "wound", [], (-30, -30, "dying")),
        (55, "wound", [], (-31, -31, "dead")),
        (13, "temporary", [3, 4], (11, 24, "exhausted")),
        (40, "temporary", [1, 1], (6, 24, "unconscious")),
    ],
)
def test_thresholds(table, amount, kind, faces, ends):
    mira = table.make()
    table.damage(mira, amount, faces, kind)
    assert table.ends(mira) == ends


def test_a_stun_all_goes_on_waking(table):
    mira = table.make()
    table.damage(mira, 40, [2, 3], "stun")
    table.rest(mira, 19 * MINUTE)
    assert table.ends(mira) == (6, 24, "unconscious")
    table.rest(mira, MINUTE)
    assert table.ends(mira) == (24, 24, "unhurt")


def test_rest_heals_by_the_half_hour_and_the_day(table):
    mira = table.make()
    table.damage(mira, 6)
    table.damage(mira, 6, kind="temporary")
    table.rest(mira, 45 * MINUTE)
    assert table.ends(mira) == (16, 18, "wounded")
    table.rest(mira, DAY - 45 * MINUTE)
    assert table.ends(mira) == (22, 22, "wounded")


@pytest.mark.parametrize(
    ("stats", "care", "healed"),
    [
        ("", "", 7),
        ("", "healing drugs", 21),
        ("Special Ability: Healing", "", 28),
        ("Special Ability: Enhanced END", "", 14),
    ],
)
def test_rates_of_healing(table, stats, care, healed):
    mira = table.make(f"END 30, {stats}")
    table.damage(mira, 40)
    table.rest(mira, DAY, [1, 1] if care else [], care)
    assert table.figure(mira, "Wounds") == 40 - healed


def test_first_aid_gets_harder_and_then_the_patient_sleeps_it_off(table):
    medic, patient = table.make("General Medicine 15"), table.make(name="Tom")
    table.damage(patient, 31)
    assert table.run("medic first-aid", [3, 3], character=medic, target=patient).fields["Target"] == "5 or less"
    report = table.run("medic first-aid", [3, 3], character=medic, target=patient, modifier="TARDIS")
    assert (report.fields["Target"], table.ends(patient)) == ("7 or less", (1, 1, "unconscious"))
    table.rest(patient, 3 * DAY, [1, 1])
    assert table.ends(patient) == (13, 13, "wounded")


def test_the_dying_are_lost_to_delay_but_not_to_a_bungler(table):
    bungler, patient, other = table.make(), table.make(name="Tom"), table.make(name="Sam")
    table.damage(patient, 31)
    with pytest.raises(Refusal, match="better medic"):
        table.run("medic first-aid", character=bungler, target=patient)
    assert table.run("medic first-aid", character=bungler, target=patient, minutes=15).fields["Status"][:4] == "dead"
    table.damage(other, 24)
    table.rest(other, DAY)
    assert table.ends(other)[2] == "dead"


@pytest.mark.parametrize(("faces", "healed"), [([1, 1], 14 + 14), ([5, 6], 14 + 7)])
def test_treatment_heals_at_twice_the_rate(table, faces, healed):
    medic, patient = table.make("General Medicine 15"), table.make("END 30", name="Tom")
    table.damage(patient, 40)
    table.run("medic treat", faces, character=medic, target=patient)
    table.rest(patient, 2 * DAY)
    assert table.figure(patient, "Wounds") == 40 - healed
    with pytest.raises(Refusal, match="no untreated wound"):
        table.run("medic treat", character=medic, target=patient)


def test_botched_treatment_harms(table):
    medic, patient = table.make(), table.make(name="Tom")
    table.damage(patient, 4)
    table.run("medic treat", [6, 6], character=medic, target=patient)
    table.rest(patient, DAY)
    assert table.figure(patient, "Wounds") == 9
    assert table.run("medic treat", [3, 3], character=medic, target=patient).fields["Target"] == "4 or less"


def test_a_healer_takes_it_all_and_an_antitoxin_has_three_tries(table):
    healer, patient = table.make("Special Ability: Healing, General Medicine 12"), table.make(name="Tom")
    table.damage(patient, 8)
    table.damage(patient, 2, kind="temporary")
    assert table.run("medic absorb", [4, 4], character=healer, target=patient).fields["Target"] == "8 or less"
    assert (table.ends(patient), table.ends(healer)) == ((24, 24, "unhurt"), (14, 16, "wounded"))
    table.run("medic antitoxin", [4, 4, 6, 6, 3, 4, 3], target=healer)
    table.run("medic constrictor", target=healer, damage=4)
    assert table.figure(healer, "Wounds") == 8 - 3 - 2


def test_failed_regenerations_burn_lives(table):
    lord = table.make("Race Gallifreyan, Regenerations Used 2, Height Tall")
    table.damage(lord, 23)
    assert table.ends(lord)[2] == "regenerating"
    table.run("regenerate", [3, 4, 4, 4, 6, 6, 3, 3, *[2, 2], *[5, 5], *[6, 6], *[1, 1]], character=lord)
    new = [lord.stats[name] for name in ("Regenerations Used", "Height", "Build", "Looks", "Apparent Age")]
    assert new == [2 + 1 + 2 + 1, "Short", "Stocky", "Striking", "Adolescent"]
    assert table.ends(lord) == (24, 24, "unhurt")
    assert GAME.sheet.sections(lord)["Past lives"] == ["Life 3: Height Tall, STR 10, END 12, DEX 16"]


def test_a_controlled_regeneration_waits_for_its_choices(table):
    lord = table.make("Race: Time Lord, Regeneration Difficulty III")
    table.run("regenerate", [1, 1], character=lord)
    with pytest.raises(Refusal, match="Keep their total"):
        table.run("regenerate", character=lord, become="STR 20")
    table.run("regenerate", character=lord, become="STR 14, DEX 12, Looks plain")
    assert [lord.stats[name] for name in ("STR", "DEX", "Looks", "Regenerations Used")] == [14, 12, "plain", 1]
    table.damage(lord, 25)
    table.run("regenerate", [1, 1], character=lord, stay=True)
    assert table.ends(lord)[2] == "dying"


def test_the_last_life_can_fail(table):
    lord = table.make("Regenerations Used 11, Regeneration Difficulty V")
    assert table.run("regenerate", [4, 4], character=lord).fields["Status"].startswith("dead")


def test_poison_moves_through_its_stages(table):
    mira = table.make("END 30")
    table.afflict(mira, "Poison", [4, 4], virulence="VII", damage="1/2/1D6/4", hours=2)
    table.rest(mira, 2 * HOUR, [4, 4, 4, 4])
    assert (mira.conditions[0].note, table.figure(mira, "Wounds")) == ("incubation", 2)
    table.rest(mira, 2 * HOUR, [6, 6, 4, 4, 5])
    assert (mira.conditions[0].note, table.figure(mira, "Wounds")) == ("maturation", 9)
    mira.stats["END"] = 40
    table.rest(mira, HOUR, [1, 1])
    assert not mira.conditions
    with pytest.raises(Refusal, match="Give the virulence"):
        table.afflict(mira, "Disease")


def test_sedatives_wear_off_or_overdose(table):
    mira = table.make()
    table.afflict(mira, "Sedative", [2, 2], dose="medium")
    assert table.ends(mira) == (5, 24, "unconscious")
    table.rest(mira, 4 * HOUR)
    assert table.ends(mira) == (24, 24, "unhurt")
    table.afflict(mira, "Sedative", [2, 2, 3, 3], dose="heavy")
    assert table.ends(mira) == (-5, -5, "dying")


def test_a_stimulant_wakes_for_a_while(table):
    mira = table.make()
    table.damage(mira, 20)
    table.afflict(mira, "Stimulant", [2, 3], dose="medium")
    assert table.ends(mira) == (9, 4, "badly wounded")
    table.rest(mira, 24 * MINUTE, [3, 3, 3])
    assert table.ends(mira) == (3, 3, "unconscious")


def test_thin_air_weakens_saves_but_not_a_gallifreyans(table):
    mira, lord = table.make(), table.make("Race Gallifreyan")
    table.afflict(mira, "Thin air")
    table.afflict(lord, "Thin air")
    table.rest(mira, 2 * HOUR, [3, 3])  # 24 - 12 is level III, which needs 5
    assert (table.ends(mira), lord.conditions) == ((22, 24, "tired"), [])


def test_radiation_heals_only_in_the_vault(table):
    mira = table.make()
    table.afflict(mira, "Radiation", damage=6)
    table.rest(mira, DAY)
    assert table.figure(mira, "Wounds") == 6
    table.afflict(mira, "vault")
    table.rest(mira, DAY, [2, 2, 2, 2])
    assert table.figure(mira, "Wounds") == 2


def test_a_cybermat_bites_until_it_is_removed(table):
    mira = table.make()
    table.afflict(mira, "Cybermat", [2])
    table.rest(mira, 10, [3])
    table.run("gadget", [3, 4], task="remove", character=mira)
    assert (table.figure(mira, "Wounds"), mira.conditions) == (5, [])


def test_k9_fails_system_by_system(table):
    k9, mira = table.stock("K-9"), table.make("Electronics 15")
    table.damage(k9, 13)
    table.damage(k9, 1, [3, 4])
    table.damage(k9, 1, [4])
    table.damage(k9, 1, [3, 3, 4])
    assert k9.part(Body).faults == {"Defence": 2}
    with pytest.raises(Refusal, match="out of order"):
        table.attack(k9, mira, [])
    assert table.run("repair", [5, 5, 4], target=k9, character=mira).view(gm=True).fields["Target"] == "10 or less"
    assert table.ends(k9) == (30, 30, "unhurt")
    table.damage(k9, 40, [3, 3, 4])
    assert table.ends(k9)[2] == "shut down"
    table.damage(k9, 1, [3, 3, 4])
    assert table.ends(k9)[2] == "dead"


@pytest.mark.parametrize(
    ("procedure", "options"),
    [
        ("tardis jump", {}),
        ("tardis search", {}),
        ("gamble", {"faces": [1, 1, 1, 1]}),
        ("telekinesis", {"kg": 1, "squares": 1}),
        ("travel", {"squares": 1}),
    ],
)
def test_the_dying_can_neither_act_nor_save_themselves(table, procedure, options):
    mira, options = table.make("General Medicine 21, Telekinesis 15, Temporal Vehicle Operation 15"), dict(options)
    table.damage(mira, 24)
    with pytest.raises(Refusal, match="is dying, and cannot act"):
        table.run(procedure, options.pop("faces", ()), character=mira, **options)
    with pytest.raises(Refusal, match="is dying, and cannot act"):
        table.run("medic first-aid", character=mira, target=mira)


def test_a_journey_ends_where_the_traveller_passes_out(table):
    mira = table.make()
    table.damage(mira, 12, kind="temporary")
    report = table.run("travel", [6, 6, 6, 6, 1, 1], character=mira, squares=20, terrain="swamp")
    assert (report.title, report.fields["Time"]) == ("Mira travels 45 m", "1.5 minutes (1 turn)")


def test_rest_from_an_old_wound_does_not_heal_a_new_one(table):
    mira = table.make()
    table.damage(mira, 4)
    table.rest(mira, 2 * DAY - HOUR)
    table.damage(mira, 4)
    table.rest(mira, HOUR)
    assert table.figure(mira, "Wounds") == 4


def test_numbers_from_an_edited_file(table):
    mira = table.make()
    mira.conditions.append(Condition(kind="Sedative", every=HOUR, numbers={"endurance": "lots"}))
    assert table.ends(mira) == (24, 24, "unhurt")
    assert Body(temporary=10**30).temporary == MOST_TEMPORARY
    with pytest.raises(ValueError, match="25 rows of 25"):
        PrintedMatrix(rows=[[7]])


def test_a_bare_rest_waits_for_those_whom_it_could_kill(table):
    mira, tom = table.make(), table.make(name="Tom")
    table.damage(mira, 23)
    assert not GAME.recovery.held_back(mira)
    table.damage(mira, 1)
    table.afflict(tom, "Cybermat", [1])
    assert "first-aid" in GAME.recovery.held_back(mira)
    assert "cybermat" in GAME.recovery.held_back(tom)


def test_a_stat_starts_with_the_score_that_is_rolled(table):
    mira = table.make("Leadership 15")
    table.damage(mira, 6)
    shown = [GAME.sheet.shown(mira, name) for name in ("END", "Leadership", "Stealth")]
    assert shown == ["12 (saves at level III, by MAX OP END)", "14 (level IV; 15 by itself)", "15 (level V)"]


def test_a_round_is_ten_seconds_of_dying(table):
    (fighter,) = table.begin(table.make())
    table.damage(fighter.sheet, 24)
    table.tell([], GAME.turns.end_round, table.fight)
    assert fighter.sheet.part(Body).dying_for == 10
