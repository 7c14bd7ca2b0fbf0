import pytest

from rules.games.fasa.game import GAME
from rules.games.fasa.health.body import Body
from rules.games.fasa.state import points_left
from rules.plugin.contract.checks import Opponent
from rules.plugin.contract.offers import Moment
from rules.plugin.model.positions import give_range, given_range


@pytest.fixture
def duel(table):
    mira = table.make("Revolver 15, Dagger 15, Telepathy 15", ["Revolver", "Dagger"])
    return table.begin(mira, table.make("END 40, Dagger 15", name="Foe", npc=True))


def offer(table, fighter, slot=None):
    return GAME.offers.offer(Moment(table, table.fight, fighter, slot))


def labels(table, fighter):
    return [action.label for action in offer(table, fighter).actions]


def options(table, weapon=None, **more):
    return GAME.offers.attack_options(table, table.request(*table.cast, weapon=weapon, **more))


def test_only_what_the_points_will_pay_for_is_offered(table, duel):
    mira, _ = duel
    assert labels(table, mira)[:7] == [
        *("Aim (2 AP)", "Dodge (all AP)", "Parry (all AP)", "Move 3 squares", "Move 9 squares"),
        *("Run 18 squares", "Evade 4 squares"),
    ]
    table.act(mira, "Aim")
    assert "Aim (2 AP)" not in labels(table, mira)
    table.act(mira, "Move", 5)
    table.act(mira, "Drop suddenly")
    assert labels(table, mira) == [
        *("Kneel (1 AP)", "Hide (1 AP)", "Short communication (1 AP)"),
        *("Dodge when attacked", "Parry when attacked"),
    ]
    assert offer(table, mira).attack
    assert (options(table).objection, options(table, "fist").objection) == ("", "Too few action points are left.")
    assert list(options(table).modifiers) == ["aimed shot", "wrong hand"]
    table.attack(*table.cast, [5, 5])
    assert (offer(table, mira).attack, labels(table, mira)) == (False, [])


def test_the_ranges_asked_among_are_the_weapons_own(table, duel):
    assert [text for _, text in options(table).ranges] == ["1 square", *(f"{n} squares" for n in (10, 25, 40, 75))]
    assert [text for _, text in options(table, "Shotgun").ranges][:2] == ["1 square", "25 squares"]
    assert (options(table, "Dagger").contact, options(table, "Dagger", range="5").contact) == ("1 square", "")
    assert "set to stun" in options(table, "staser").modifiers


def test_a_tackle_is_offered_only_within_reach_and_an_npcs_moves_hide_its_points(table, duel):
    for squares, offered in ((4, True), (5, False)):
        give_range(table.fight, duel[:1], duel[1:], f"{squares} squares")
        assert ("Flying tackle (all AP)" in labels(table, duel[0])) is offered
    assert labels(table, duel[1])[2:5] == ["Move 3 squares", "Move (all AP)", "Run (all AP)"]


def test_a_known_range_counts_for_telepathy_until_someone_moves(table, duel):
    give_range(table.fight, duel[:1], duel[1:], "6 squares")
    against = Opponent(duel[1].sheet)
    assert table.prepare("Telepathy", duel[0].sheet, against=against).target.value == 4
    assert table.prepare("Telepathy", duel[0].sheet, "squares 2", against=against).target.value == 6
    table.act(duel[0], "Kneel")
    assert given_range(table.fight, *duel)
    table.act(duel[0], "Move")
    assert not given_range(table.fight, *duel)


def test_a_riposte_is_hand_to_hand_at_the_one_parried(table, duel):
    mira, foe = duel
    table.stance(mira.sheet, "parry")
    table.attack(foe.sheet, mira.sheet, [3, 4, 3, 4], weapon="Dagger")
    table.next_round()
    slot = min(GAME.turns.slots(table.fight), key=lambda slot: slot.rank)
    table.tell([], GAME.turns.begin_slot, table.fight, slot)
    assert offer(table, mira, slot).targets == [foe.id]
    assert [bool(options(table, weapon).objection) for weapon in ("Revolver", "Dagger")] == [True, False]
    assert [GAME.turns.happens_in(table.fight, mira, slot, weapon) for weapon in (None, "Dagger")] == [False, True]


def test_the_surprised_lose_the_first_round_alone(table, duel):
    mira, _ = duel
    mira.surprised = True
    table.fight.round = 0
    seen = []
    for _ in range(2):
        table.next_round()
        seen.append((points_left(mira), len(GAME.turns.slots(table.fight))))
    assert seen == [(0, 1), (9, 2)]


def test_k9_is_offered_no_move_without_his_mobility(table):
    (k9,) = table.begin(table.stock("K-9"))
    k9.sheet.part(Body).faults["Mobility"] = 1
    assert not {"Move", "Run", "Flying tackle"} & {action.name for action in offer(table, k9).actions}


@pytest.mark.parametrize(
    ("stats", "weapon"), [("Rifle 10, Dagger 15", "Dagger"), ("Sword 10", "Long Sword"), ("Brawling 21", None)]
)
def test_an_npc_gets_the_weapon_that_it_knows_best(table, stats, weapon):
    assert GAME.offers.weapon_for(table.make(stats)) == weapon


@pytest.mark.parametrize("stock", list(GAME.sheet.stock), ids=lambda stock: stock.name)
def test_every_stock_character_can_fight_and_be_talked_to(table, stock):
    npc, mira = table.stock(stock.name), table.make()
    fighter, _ = table.begin(npc, mira)
    assert offer(table, fighter).attack
    for attacker, target in ((npc, mira), (mira, npc)):
        assert not GAME.offers.attack_options(table, table.request(attacker, target)).objection
    assert all(npc.number(name) for name in ("STR", "END", "DEX", "CHA", "MNT", "ITN"))
