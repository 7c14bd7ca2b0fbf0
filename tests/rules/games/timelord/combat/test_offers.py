"""What may be tapped, and what the remembered ranges settle."""

from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.games.timelord.combat.areas import SCALE, areas_between
from rules.games.timelord.combat.movement import move
from rules.games.timelord.game import GAME
from rules.plugin.contract.offers import Moment
from rules.plugin.model.positions import give_range

FIGHTER = "Strength 3, Control 4"
MISS = [1, 1]


def place(table, these, those, areas):
    give_range(table.fight, map(table.fighter, these), map(table.fighter, those), str(areas))


def gap(table, one, other):
    return areas_between(table.fight, table.fighter(one), table.fighter(other))


def request(table, attacker, target, modifier="", **options):
    """As the referee makes it, with the range that the fight remembers."""
    asked, areas = table.request(attacker, target, modifier, **options), gap(table, attacker, target)
    return asked if areas is None else replace(asked, distance=SCALE.of(areas), remembered=True)


def attack(table, attacker, target, modifier="", dice=()):
    return table.play(dice, GAME.combat.attack, request(table, attacker, target, modifier))


def options(table, attacker, target, modifier="", **more):
    return GAME.offers.attack_options(table, request(table, attacker, target, modifier, **more))


def offer(table, sheet, slot=0):
    return GAME.offers.offer(Moment(table, table.fight, table.fighter(sheet), GAME.turns.slots(table.fight)[slot]))


def actions(table, sheet, slot=0):
    return [(each.name, each.count) if each.count > 1 else each.name for each in offer(table, sheet, slot).actions]


def duel(table, *gear, stats=FIGHTER, areas=None):
    hero, foe = table.add(stats, *gear), table.add("Strength 9, Control 3", "club", npc=True)
    table.start_fight()
    if areas is not None:
        place(table, [hero], [foe], areas)
    return hero, foe


def test_only_the_first_step_declares(table):
    duel(table)
    assert [GAME.offers.declares(table.fight, slot) for slot in GAME.turns.slots(table.fight)] == [True, False]


def test_the_books_options_are_offered_at_the_start_of_a_turn(table):
    hero, _ = duel(table, "sword", stats=f"{FIGHTER}, Running 1", areas=5)
    moves = [("close in", 2), ("fall back", 2), ("dash", 4)]
    assert actions(table, hero) == ["dodge", "evade", "parry", *moves, "act", "recover"]


@pytest.mark.parametrize(
    ("stats", "gear", "parries"),
    [("", [], False), ("Martial Arts 1", [], True), ("", ["bow"], False), ("", ["rifle"], True)],
)
def test_a_parry_needs_something_to_parry_with(table, stats, gear, parries):
    hero, _ = duel(table, *gear, stats=f"{FIGHTER}, {stats}")
    assert ("parry" in actions(table, hero)) == parries


def test_the_surprised_are_offered_no_defence(table):
    hero, _ = duel(table)
    table.fighter(hero).surprised = True
    assert "dodge" not in actions(table, hero)


def test_one_who_declared_an_attack_may_dodge_instead_until_they_make_it(table):
    hero, foe = duel(table)
    GAME.turns.plan(table.fighter(hero), request(table, hero, foe))
    assert (offer(table, hero, 1).attack, actions(table, hero, 1)) == (True, ["dodge"])
    attack(table, hero, foe, dice=MISS)
    assert (offer(table, hero, 1).attack, actions(table, hero, 1)) == (False, [])
    assert "one attack" in attack(table, hero, foe, dice=MISS).lines[-1]


def test_a_captive_can_only_struggle(table):
    hero, foe = duel(table)
    table.attack(foe, hero, weapon="grapple", dice=[1, 6])
    table.end_turn()
    assert actions(table, hero) == ["break free"]
    told = table.told(GAME.turns.act, table.fighter(hero), GAME.turns.actions.find("break free"), 1, dice=MISS)
    assert told.lines[-1].endswith("failure")
    assert not offer(table, hero, 1).attack


def test_an_empty_gun_is_reloaded_and_not_fired(table):
    hero, foe = duel(table, "double-barrelled shotgun", areas=1)
    for left in (1, 0):
        assert not options(table, hero, foe).objection
        attack(table, hero, foe, dice=MISS)
        table.end_turn()
        assert GAME.offers.shots(table, hero, None) == (left, 2)
    assert "reload" in options(table, hero, foe).objection
    assert actions(table, hero)[0] == "reload"
    table.act(hero, "reload")
    assert (GAME.offers.shots(table, hero, None), offer(table, hero, 1).attack) == ((2, 2), False)


def test_a_burst_takes_ten_rounds(table):
    hero, foe = duel(table, "SMG")
    attack(table, hero, foe, "burst", dice=MISS)
    assert GAME.offers.shots(table, hero, None) == (20, 30)


@pytest.mark.parametrize(
    ("weapon", "farthest"), [("pistol", "4 areas"), ("blaster", "6 areas"), ("grenade", "3 areas")]
)
def test_the_ranges_to_ask_among_end_at_the_weapons(table, weapon, farthest):
    ranges = options(table, *duel(table, weapon)).ranges
    assert (ranges[0][1], ranges[-1][1]) == ("0 areas", farthest)


@pytest.mark.parametrize("weapon", ["fists", "grapple", "axe", "blaster", "SMG", "bazooka", "grenade"])
def test_every_suggested_modifier_is_accepted(table, weapon):
    hero, foe = duel(table, weapon)
    suggested = options(table, hero, foe).modifiers
    assert suggested or weapon == "grenade"
    assert not any(options(table, hero, foe, modifier).objection for modifier in suggested)


def test_a_blow_is_carried_as_far_as_a_short_move(table):
    hero, foe = duel(table, "knife", areas=3)
    with pytest.raises(Refusal, match="within one area"):
        options(table, hero, foe)
    place(table, [hero], [foe], 2)
    assert attack(table, hero, foe, dice=MISS).title.endswith(": knife")
    assert gap(table, hero, foe) == 0


def test_a_declared_blow_closes_the_range_before_anyone_shoots(table):
    hero, foe = duel(table, "sword", areas=2)
    GAME.turns.plan(table.fighter(hero), request(table, hero, foe))
    table.told(GAME.turns.begin_slot, table.fight, GAME.turns.slots(table.fight)[1])
    assert gap(table, hero, foe) == 0


@pytest.mark.parametrize(("action", "count", "after"), [("close in", 2, 3), ("fall back", 2, 7), ("close in", 3, 2)])
def test_a_short_move_changes_the_range(table, action, count, after):
    hero, foe = duel(table, areas=5)
    said = table.act(hero, action, count).lines
    assert (gap(table, hero, foe), "By the book" in said[-1]) == (after, count == 3)


def test_a_thrown_knife_leaves_the_hand(table):
    hero, foe = duel(table, "knife", areas=1)
    attack(table, hero, foe, "thrown", dice=MISS)
    table.end_turn()
    assert "pick it up" in options(table, hero, foe, weapon="knife").objection
    assert actions(table, hero)[0] == "pick up"


def test_another_target_than_the_declared_one_is_two_harder(table):
    hero, foe, other = table.add(FIGHTER, "pistol"), table.add(FIGHTER, npc=True), table.add(FIGHTER, npc=True)
    table.start_fight()
    GAME.turns.plan(table.fighter(hero), request(table, hero, foe))
    asked = [(foe, ""), (other, ""), (other, "snapshot")]
    assert [GAME.combat.to_hit(table, request(table, hero, *each)).target.value for each in asked] == [-1, 1, 1]


def test_a_friend_beside_the_target_hinders_a_shot_and_may_take_it(table):
    shooter, friend, foe = table.add(FIGHTER, "pistol"), table.add(FIGHTER), table.add(FIGHTER, npc=True)
    table.start_fight()
    place(table, [shooter], [foe], 1)
    place(table, [friend], [foe], 0)
    assert attack(table, shooter, foe, dice=[1, 2]).view(gm=True).fields["Target"] == "1 to beat (2 or more)"
    assert (table.wounds(friend), table.wounds(foe)) == (5, 0)


def test_a_blast_takes_everyone_known_to_be_in_its_area(table):
    thrower, friend, foe = table.add("Control 5", "grenade"), table.add(FIGHTER), table.add(FIGHTER, npc=True)
    table.start_fight()
    place(table, [thrower], [foe], 2)
    place(table, [friend], [foe], 0)
    attack(table, thrower, foe)
    assert [table.wounds(each) for each in table.cast] == [0, 6, 6]


@pytest.mark.parametrize(("foes", "hidden", "crowded"), [(4, False, False), (5, False, True), (5, True, False)])
def test_more_than_five_in_an_area_leave_room_only_for_short_weapons(table, foes, hidden, crowded):
    hero = table.add(FIGHTER, "sword")
    mob = [table.add(FIGHTER, npc=True) for _ in range(foes)]
    table.start_fight()
    table.fighter(mob[-1]).hidden = hidden
    place(table, [hero], mob, 0)
    assert bool(options(table, hero, mob[0]).objection) == crowded
    assert not options(table, hero, mob[0], weapon="knife").objection


def test_group_fire_is_offered_and_spends_the_others_attacks(table):
    hero = table.add("Strength 9, Control 3")
    squad = [table.add("Cyberman", name=f"Cyberman {number}", npc=True) for number in range(3)]
    table.add("Guard", npc=True)
    table.start_fight()
    assert "group fire 2" in options(table, squad[0], hero).modifiers
    attack(table, squad[0], hero, "group fire 1", dice=MISS)
    assert [offer(table, each, 1).attack for each in squad] == [False, False, True]


@pytest.mark.parametrize(
    ("stats", "weapon"), [("Archery 2, Edged Weapons 1", "bow"), ("Marksmanship 1", "pistol"), ("", None)]
)
def test_a_weapon_for_the_best_skill(table, stats, weapon):
    assert GAME.offers.weapon_for(table.add(stats)) == weapon


def test_one_who_has_moved_carries_a_blow_no_further(table):
    hero, foe = duel(table, "sword", areas=3)
    table.act(hero, "close in", 2)
    with pytest.raises(Refusal, match="within one area"):
        options(table, hero, foe)


def test_only_a_shared_step_is_called_simultaneous(table):
    table.add("Fast Reactions 1")
    duel(table)
    steps = [GAME.offers.step(table.fight, slot) for slot in GAME.turns.slots(table.fight)]
    assert ["same time" in step for step in steps] == [False, False, True]


def test_a_gun_of_ones_own_reloads_in_one_action(table):
    hero, foe = duel(table, "Zapper: wounds 2, range 3, shots 1", areas=1)
    assert "takes 1 action" in attack(table, hero, foe, dice=MISS).lines[-1]


@pytest.mark.parametrize(("areas", "too_far"), [(3, False), (4, True)])
def test_after_a_move_a_blow_is_declared_only_on_someone_who_may_be_within_a_stride(table, areas, too_far):
    hero, foe = table.add(f"{FIGHTER}, Move 3"), table.add(FIGHTER, npc=True)
    table.start_fight()
    place(table, [hero], [foe], areas)
    table.run(move.run, 1, foe)
    assert ("still at least" in options(table, hero, foe).objection) == too_far


@pytest.mark.parametrize(
    ("action", "ability", "gap"),
    [("dodge", "Control", 3), ("attack", "Control", 3), ("act", "Control", 1), ("evade", "Control", 1)],
)
def test_an_ability_used_instead_of_what_was_declared_is_two_harder(table, action, ability, gap):
    hero = table.add(FIGHTER)
    table.start_fight()
    table.act(hero, action)
    assert table.check(ability, hero, dice=MISS, difficulty="5").fields["Target"].startswith(f"{gap} to beat")


@pytest.mark.parametrize(("others", "crowded"), [(3, False), (4, True)])
def test_whoever_closes_in_counts_towards_the_crowd(table, others, crowded):
    hero = table.add(f"{FIGHTER}, Move 3", "sword")
    foe, *mob = (table.add(FIGHTER, npc=True) for _ in range(others + 1))
    table.start_fight()
    place(table, [foe], mob, 0)
    place(table, [hero], [foe], 1)
    assert ("crowded" in options(table, hero, foe).objection) == crowded
