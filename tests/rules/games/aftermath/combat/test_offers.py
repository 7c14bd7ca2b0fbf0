import pytest

from rules.errors import Refusal
from rules.games.aftermath.combat.movement import is_charging, metres_to_foes
from rules.games.aftermath.game import GAME
from rules.plugin.contract.offers import Moment
from rules.plugin.model.positions import give_range


class Duel:
    """Someone with BAP 10 and two actions a turn, whose first has come, and a slower foe."""

    def __init__(self, ruins, *gear, stats=""):
        self.ruins = ruins
        self.hero = ruins.person(f"SPD 20, Pistol 60, Bow 60, Single Weapon 60, Hooves 50, {stats}", *gear)
        self.foe = ruins.person("SPD 2, Brawling 40", npc=True)
        self.fighter, _ = ruins.gather()
        ruins.next_turn()
        self.slot, self.past = None, []
        self.next()

    def next(self):
        ahead = [
            slot for slot in GAME.turns.slots(self.ruins.fight) if slot.key not in self.past and 0 in slot.fighters
        ]
        self.slot = min(ahead, key=lambda slot: slot.rank)
        self.past.append(self.slot.key)
        self.ruins.tell((), GAME.turns.begin_slot, self.ruins.fight, self.slot)

    @property
    def offer(self):
        return GAME.offers.offer(Moment(self.ruins, self.ruins.fight, self.fighter, self.slot))

    @property
    def actions(self):
        return [each.label or each.name for each in self.offer.actions]

    def attack(self, *dice, **options):
        return self.ruins.attack(self.hero, self.foe, *(dice or [19]), **options)

    def options(self, **options):
        return GAME.offers.attack_options(self.ruins, self.ruins.request(self.hero, self.foe, **options))


def bends(report):
    return any(line.startswith("By the book") for line in report.lines)


@pytest.mark.parametrize(("weapon", "attacks"), [("Pistol", 1), ("Knife", 1), ("Hoof", 2), ("Uzi:bdg 9, attacks 3", 3)])
def test_an_action_holds_only_so_many_attacks(ruins, weapon, attacks):
    duel = Duel(ruins, weapon)
    assert duel.offer.hint == "2 actions left this round."
    for _ in range(attacks):
        assert duel.offer.attack
        assert not bends(duel.attack())
    assert (duel.offer.attack, duel.actions) == (False, [])
    assert bends(duel.attack())
    assert bends(ruins.act(duel.fighter, "Defend"))
    duel.next()
    assert (duel.offer.attack, duel.offer.hint) == (True, "1 action left this round.")


def test_a_secondary_strike_shares_the_action(ruins):
    duel = Duel(ruins, "Knife")
    duel.attack()
    assert not bends(duel.attack(modifier="secondary"))


def test_defending_allows_no_attack(ruins):
    duel = Duel(ruins, "Knife")
    ruins.act(duel.fighter, "Defend")
    assert (duel.offer.attack, duel.actions, ruins.needs(duel.foe, duel.hero)) == (False, [], 8 - 2 - 4)
    assert bends(duel.attack())


@pytest.mark.parametrize(("weapon", "fires"), [("Pistol", True), ("Crossbow", True), ("Bow", False), ("Knife", False)])
def test_only_guns_and_crossbows_are_offered_on_the_move(ruins, weapon, fires):
    duel = Duel(ruins, weapon)
    ruins.act(duel.fighter, "Run")
    assert (duel.offer.attack, duel.actions) == (fires, [])


def test_a_timed_attack_is_offered_as_it_lands(ruins):
    duel = Duel(ruins, "Knife")
    ruins.act(duel.fighter, "Attack")
    assert not duel.offer.attack
    duel.next()
    assert (duel.slot.rank[0], duel.offer.attack, duel.actions) == (-6, True, [])
    assert not bends(duel.attack())
    assert not duel.offer.attack


def test_what_gets_someone_unstuck_comes_first(ruins):
    duel = Duel(ruins, "Pistol", "Knife")
    duel.attack(20, 50)
    ruins.stance(duel.hero, "prone")
    duel.next()
    assert not duel.offer.attack
    assert duel.actions[:5] == ["Clear Weapon", "Stand up", "Defend", "Crawl", "Take up Knife"]
    assert "Run" not in duel.actions


def test_with_no_time_for_an_action_there_is_only_a_move(ruins):
    slow, quick = ruins.person("SPD 14, DFT 4"), ruins.person("SPD 10")
    fighter, _ = ruins.gather()
    ruins.do("surprise", character=quick)
    ruins.next_turn()
    (slot,) = [each for each in GAME.turns.slots(ruins.fight) if fighter.id in each.fighters]
    ruins.tell((), GAME.turns.begin_slot, ruins.fight, slot)
    offer = GAME.offers.offer(Moment(ruins, ruins.fight, ruins.fighter(slow), slot))
    assert (offer.attack, [each.name for each in offer.actions]) == (False, ["Run", "Dodge", "Walk", "Dodge-run"])


def test_a_weapon_must_be_in_hand_and_in_reach(ruins):
    duel = Duel(ruins, "Machete", "Pistol")
    assert (duel.options().objection, duel.options(weapon="kick").objection) == ("", "")
    assert "draw the Pistol" in duel.options(weapon="Pistol").objection
    with pytest.raises(Refusal, match="does not reach"):
        ruins.needs(duel.hero, duel.foe, range="2 m")
    ruins.act(duel.fighter, "Exchange Weapons")
    assert (duel.options().objection, duel.options().contact) == ("", "")


@pytest.mark.parametrize(("save", "in_hand"), [(6, "Knife"), (7, "Pistol")])
def test_changing_weapons_while_engaged_takes_a_save(ruins, save, in_hand):
    duel = Duel(ruins, "Pistol", "Knife")
    give_range(ruins.fight, ruins.fight.fighters[:1], ruins.fight.fighters[1:], "1 m")
    assert "Survey and Command" not in duel.actions
    ruins.act(duel.fighter, "Exchange Weapons", save)
    assert duel.hero.in_hand().name == in_hand


@pytest.mark.parametrize(
    ("stats", "weapon"),
    [("Rifle 50, Pistol 40", "Rifle"), ("Brawling 90, Single Weapon 40", "Knife"), ("Brawling 50", None)],
)
def test_the_weapon_for_a_skill(ruins, stats, weapon):
    assert GAME.offers.weapon_for(ruins.person(stats)) == weapon


@pytest.mark.parametrize(("phase", "in_time"), [(5, True), (4, False)])
def test_an_action_needs_all_of_its_phases(ruins, phase, in_time):
    slow, quick = ruins.person("SPD 10, DFT 4"), ruins.person("SPD 20")
    ruins.gather()
    ruins.do("surprise", character=quick, phase=phase)
    ruins.next_turn()
    offer = GAME.offers.offer(Moment(ruins, ruins.fight, ruins.fighter(slow), None))
    assert ("Defend" in [each.name for each in offer.actions]) == in_time


def at(ruins, metres, *gear):
    duel = Duel(ruins, *gear)
    give_range(ruins.fight, ruins.fight.fighters[:1], ruins.fight.fighters[1:], f"{metres} m")
    return duel


@pytest.mark.parametrize(("metres", "counts"), [(1, []), (2, [1]), (20, [1]), (21, [2])])
def test_closing_in_takes_the_turn_only_where_no_foe_could_be_reached(ruins, metres, counts):
    assert [each.count for each in at(ruins, metres, "Knife").offer.actions if each.name == "Close in"] == counts


def test_a_foe_at_two_metres_does_not_engage(ruins):
    assert "Survey and Command" in at(ruins, 2, "Knife").actions


@pytest.mark.parametrize(("metres", "left"), [(20, 11), (11, 2), (10, 1), (5, 1)])
def test_closing_in_stops_a_metre_short(ruins, metres, left):
    duel = at(ruins, metres, "Knife")
    ruins.act(duel.fighter, "Close in")
    assert [gap for _, gap in metres_to_foes(ruins.fight, duel.fighter)] == [left]


@pytest.mark.parametrize(("metres", "charges"), [(16, True), (15, False)])
def test_a_charge_is_a_metre_of_walking_and_seven_phases_of_running(ruins, metres, charges):
    duel = at(ruins, metres, "Knife")
    ruins.act(duel.fighter, "Close in", count=2)
    assert is_charging(ruins, duel.hero) == charges


@pytest.mark.parametrize(
    ("first", "covered"), [("Close in", "10 m in 5"), ("Walk", "9 m in 5"), ("Defend", "9 m in 5")]
)
def test_only_a_runner_has_a_flying_start(ruins, first, covered):
    duel = at(ruins, 40, "Knife")
    ruins.act(duel.fighter, "Close in")
    ruins.act(duel.fighter, first)
    assert covered in ruins.act(duel.fighter, "Close in").lines[0]


@pytest.mark.parametrize(
    ("weapon", "metres", "begun"), [("Knife", 2, True), ("Knife", 3, False), ("Spear", 3, True), ("Spear", 4, False)]
)
def test_a_blow_is_begun_within_reach_and_a_combat_move(ruins, weapon, metres, begun):
    assert ("Begin a timed attack" in at(ruins, metres, weapon).actions) == begun


@pytest.mark.parametrize(("metres", "again"), [(1, True), (2, False)])
def test_a_second_hoof_needs_a_foe_in_reach(ruins, metres, again):
    duel = at(ruins, metres, "Hoof")
    duel.attack()
    assert bool(duel.offer.attack) == again


@pytest.mark.parametrize(("weapon", "metres", "contact"), [("Knife", 1, "adjacent"), ("Spear", 2, "2 m")])
def test_a_blow_is_struck_from_the_weapons_reach(ruins, weapon, metres, contact):
    options = Duel(ruins, weapon).options(range=f"{metres} m")
    assert (options.contact, options.objection) == (contact, "")


def test_defending_lasts_one_action_or_by_post_the_turn(ruins):
    duel = Duel(ruins, "Knife")
    live = duel.offer.actions[0]
    duel.slot = None
    assert [(each.name, each.count) for each in (live, duel.offer.actions[0])] == [("Defend", 1), ("Defend", 2)]


def test_a_burst_uses_its_rounds_and_a_part_load_may_be_topped_up(ruins):
    duel = Duel(ruins, "Pistol")
    assert "Reload Weapon" not in duel.actions
    duel.attack(modifier="rounds 5")
    duel.next()
    assert GAME.offers.shots(ruins, duel.hero, None) == (1, 6)
    assert {"Reload", "Reload Weapon"} & set(duel.actions) == {"Reload Weapon"}
    duel.attack(modifier="rounds 2")
    assert GAME.offers.shots(ruins, duel.hero, None) == (0, 6)


def test_with_an_mna_of_0_a_declared_attack_lands_in_every_second_turn(ruins):
    duel = Duel(ruins, "Knife", stats="DFT 0")
    lands = []
    for _ in range(4):
        lands.append(GAME.turns.happens_in(ruins.fight, duel.fighter, duel.slot, None))
        ruins.next_turn()
    assert lands == [False, True, False, True]
