"""The rules of the hex map at their boundaries, called directly."""

import pytest

from rules.errors import Refusal
from rules.games.timemaster.game import GAME
from rules.games.timemaster.state import RoundState
from rules.maps.cells import Size, cell_named
from rules.maps.ground import Ground
from rules.maps.layout import COVER, Layout
from rules.maps.paths import Path, Step
from rules.plugin.contract.moves import Move
from rules.plugin.contract.offers import Moment
from rules.plugin.model.figures import Figure
from rules.plugin.model.spots import stand

MAPS = GAME.maps
MOVES = MAPS.moves


@pytest.fixture
def lay(corps):
    """Stands each sheet at a cell and facing, such as `E5 s`, and gives their figures."""

    def lay_out(*places, scale="5 ft", cover=()):
        layout = Layout.blank("hexes", Size(12, 20))
        layout.paint(map(cell_named, cover), COVER)
        corps.ground = Ground(layout, MAPS.terrains, scale)
        length = next(each.length for each in MAPS.scales if each.name == scale)
        corps.begin()
        figures = []
        for sheet, spot in places:
            cell, facing = spot.split()
            stand(fighter := corps.fighter(sheet), cell_named(cell), facing)
            figures.append(Figure(corps, corps.fight, corps.ground, fighter, length, lambda _: True, lambda _: True))
        return figures

    return lay_out


def going(figure, pace, hexes, heading="s"):
    """A move in a straight line, which ends facing its way."""
    path = Path(figure.cell)
    allowance = MOVES.allowance(figure, pace)
    for _ in range(hexes):
        facing = heading if path.last else figure.facing
        step = Step(path.end, figure.ground.exits(path.end)[heading], heading, facing)
        path = Path(step.end, path.cost + allowance.cost(step), step, path)
    return Move(pace, path, heading, path.cost)


def go(figure, pace, hexes, heading="s", dice=()):
    return figure.scene.tell(dice, lambda _, report: MOVES.take(figure, going(figure, pace, hexes, heading), report))


def budgets(figure, *paces):
    return [MOVES.allowance(figure, pace).budget for pace in paces]


def modifiers(figure, other, weapon, *, melee=False):
    request = figure.scene.request(figure.sheet, other.sheet, weapon=weapon)
    return list(MAPS.modifiers(figure, other.fighter, request, melee=melee))


def test_each_shot_takes_5_feet_off_a_walk_and_15_off_a_run(corps, lay):
    gun, blade, foe = lay((corps.agent("", "Revolver"), "A1 s"), (corps.agent(), "C1 s"), (corps.npc(), "E9 n"))
    corps.attack([100], gun.sheet, None, foe.sheet)
    corps.attack([100], blade.sheet, None, foe.sheet)
    assert (budgets(gun, "walk", "run"), budgets(blade, "walk", "run")) == ([20, 60], [25, 75])


def test_standing_up_takes_10_feet_off_a_walk_and_30_off_a_run(corps, lay):
    agent, foe = lay((corps.agent(), "E4 s"), (corps.npc(), "E5 n"))
    corps.attack([60, 1], agent.sheet, None, foe.sheet)
    assert str(foe.cell) == "E6"
    corps.next_round()
    assert budgets(foe, "walk", "run") == [15, 45]
    corps.next_round()
    assert budgets(foe, "walk", "run") == [25, 75]


@pytest.mark.parametrize(("scale", "hexes"), [("5 ft", 15), ("10 yd", 3)])
def test_a_run_that_is_spent_leaves_nothing(corps, lay, scale, hexes):
    (agent,) = lay((corps.agent(), "A1 s"), scale=scale)
    go(agent, "run", hexes)
    assert budgets(agent, "walk", "run") == [0, 0]


def test_even_a_climb_makes_one_hex_of_a_battle(corps, lay):
    (agent,) = lay((corps.agent(), "A1 s"), scale="10 yd")
    assert budgets(agent, "climb", "walk", "run", "sprint") == [1, 1, 3, 5]


@pytest.mark.parametrize(("scale", "stops"), [("5 ft", True), ("25 ft", False)])
def test_a_foe_stops_a_move_and_reaches_the_next_hex_only_at_5_feet(corps, lay, scale, stops):
    agent, foe = lay((corps.agent(), "A1 s"), (corps.npc(), "A2 n"), scale=scale)
    assert (foe.cell in MOVES.allowance(agent, "walk").stops, MAPS.within_reach(agent, foe.fighter)) == (stops, stops)


def test_only_the_paces_of_ones_seat_are_open(corps, lay):
    (agent,) = lay((corps.agent(), "A1 s"))
    assert MOVES.paces_now(agent) == ["walk", "run", "sprint"]
    corps.stance(agent.sheet, "mounted")
    assert MOVES.paces_now(agent) == ["horse walk", "trot", "canter", "gallop"]
    with pytest.raises(Refusal, match="Choose a pace from horse walk, trot"):
        MOVES.allowance(agent, "walk")


@pytest.mark.parametrize(("form", "paces"), [("Melee", ["walk", "run"]), ("Missile", ["walk"])])
def test_a_declared_walk_binds_unless_it_is_into_melee(corps, lay, form, paces):
    (agent,) = lay((corps.agent(), "A1 s"))
    corps.declare(agent.sheet, "Move")
    corps.declare(agent.sheet, form)
    (slot,) = (each for each in GAME.turns.slots(corps.fight) if each.rank[0] == 6)
    corps.tell([], GAME.turns.begin_slot, corps.fight, slot)
    assert MOVES.paces_now(agent) == paces


def test_moves_are_declared_before_the_initiative_and_made_in_their_own_step(corps, lay):
    agent, foe = lay((corps.agent(), "A1 s"), (corps.npc(), "A9 n"))
    for sheet in corps.cast:
        corps.declare(sheet, "Move")
        corps.declare(sheet, "Melee")
    corps.initiative(9, 1)
    slots = {slot.rank[0]: slot for slot in GAME.turns.slots(corps.fight)}
    moments = {step: Moment(corps, corps.fight, agent.fighter, slot) for step, slot in slots.items()}
    assert [step for step, moment in moments.items() if MOVES.is_open(moment)] == [1, 2, 6, 11]
    assert [step for step, slot in slots.items() if MOVES.is_due(corps.fight, foe.fighter, slot)] == [11]


def test_a_sprint_or_leaving_a_melee_excludes_an_attack(corps, lay):
    agent, _, free = lay((corps.agent(), "E5 n"), (corps.npc("", "Club"), "E4 s"), (corps.agent(), "E2 n"))
    assert MOVES.excludes_attack(agent, going(agent, "walk", 1))
    assert not MOVES.excludes_attack(agent, going(agent, "walk", 1, "ne"))
    assert not MOVES.excludes_attack(free, going(free, "run", 1, "n"))
    assert MOVES.excludes_attack(free, going(free, "sprint", 1, "n"))


def test_a_faster_pace_replaces_a_slower(corps, lay):
    (agent,) = lay((corps.agent(), "A1 s"))
    paces = []
    for pace in ("walk", "run", "walk"):
        go(agent, pace, 1)
        paces.append(agent.fighter.part(RoundState).pace)
    assert paces == ["walk", "run", "run"]


@pytest.mark.parametrize(("facing", "expected"), [("se", []), ("ne", ["turning"])])
def test_turning_costs_a_shot_only_past_60_degrees(corps, lay, facing, expected):
    agent, foe = lay((corps.agent(), f"E5 {facing}"), (corps.npc(), "E9 n"))
    go(agent, "walk", 0)
    assert modifiers(agent, foe, "revolver") == expected


@pytest.mark.parametrize(("facing", "expected"), [("s", ["from behind"]), ("n", [])])
def test_a_blow_is_from_behind_in_the_rear_hex(corps, lay, facing, expected):
    agent, foe = lay((corps.agent(), "E5 s"), (corps.npc(), f"E6 {facing}"))
    assert modifiers(agent, foe, "sword", melee=True) == expected


@pytest.mark.parametrize(("cell", "blocked"), [("G6", False), ("G5", True)])
def test_troops_fire_only_to_their_front(corps, lay, cell, blocked):
    troops, agent = lay((corps.npc(stock="Regular infantry"), "E5 s"), (corps.agent(), f"{cell} se"), scale="10 yd")
    assert (bool(MAPS.obstruction(troops, agent.fighter)), MAPS.obstruction(agent, troops.fighter)) == (blocked, "")


@pytest.mark.parametrize(("scale", "dice", "cell"), [("5 ft", [64], "A3"), ("5 ft", [65], "A2"), ("10 yd", [], "A3")])
def test_furniture_takes_an_agility_check_short_of_battle_scale(corps, lay, scale, dice, cell):
    (agent,) = lay((corps.agent(), "A1 s"), scale=scale, cover=["A2"])
    go(agent, "run", 2, dice=dice)
    assert str(agent.cell) == cell


@pytest.mark.parametrize(("scale", "turn", "words"), [("25 ft", 0, "3 ft"), ("10 yd", 3, "3 moves")])
def test_a_vehicle_pays_a_move_for_each_hexside_on_a_battle_map(corps, lay, scale, turn, words):
    (tank,) = lay((corps.npc(stock="Light tank"), "E5 s"), scale=scale)
    assert (MOVES.turning(tank, "walk", Path(tank.cell), 3), MOVES.in_words(tank, "walk", 3)) == (turn, words)


def test_a_vehicle_pays_to_turn_as_it_goes_and_has_one_pace(corps, lay):
    (tank,) = lay((corps.npc(stock="Light tank"), "E5 s"), scale="10 yd")
    unfaced = Step(tank.cell, cell_named("E6"), "s", None)
    assert [going(tank, "walk", 1, heading).cost for heading in ("s", "se", "n")] == [1, 2, 4]
    assert (MOVES.allowance(tank, "walk").cost(unfaced), MOVES.paces_now(tank)) == (1, ["walk"])


def test_a_counter_with_no_speed(corps, lay):
    """Ruling: a vehicle has four moves, and troops go by their pace."""
    cart, troops = lay((corps.npc("Counter vehicle"), "A1 s"), (corps.npc("Counter troops"), "C1 s"), scale="10 yd")
    assert (budgets(cart, "walk", "run"), budgets(troops, "walk", "run")) == ([4, 4], [1, 3])


@pytest.mark.parametrize(("scale", "words"), [("25 ft", "250 ft"), ("10 yd", "100 yd")])
def test_a_battle_is_measured_in_yards(corps, lay, scale, words):
    (agent,) = lay((corps.agent(), "A1 s"), scale=scale)
    assert str(MAPS.distance(agent, GAME.combat.scale, 10)) == words


@pytest.mark.parametrize(
    ("weapon", "modifier", "caught"),
    [
        ("shotgun", "", {"E8"}),
        ("automatic rifle", "burst", {"E8", "F5"}),
        ("automatic rifle", "", set()),
        ("revolver", "burst", set()),
    ],
)
def test_a_spread_is_a_wedge_to_one_hex_past_its_target(corps, lay, weapon, modifier, caught):
    """Ruling: 15 degrees for shot, and 30 for a burst. F5 is 11 degrees off the line, and F3 is 19."""
    agent, foe = lay((corps.agent(), "E1 s"), (corps.npc(), "E7 n"))
    area = MAPS.area(agent, foe.fighter, corps.request(agent.sheet, foe.sheet, modifier, weapon=weapon))
    assert set(map(str, area)) & {"E8", "E9", "F3", "F5"} == caught


@pytest.mark.parametrize(
    ("scale", "dice", "lands", "caught"),
    [
        ("5 ft", [1, 76, 76], "E5", [True, True]),
        ("25 ft", [1, 76], "E5", [True, False]),
        ("25 ft", [100, 10, 76], "E6", [False, True]),
    ],
)
def test_a_grenade_fills_one_hex_of_25_feet_and_a_miss_the_next(corps, lay, scale, dice, lands, caught):
    near, beyond = corps.npc(), corps.npc()
    agent, _, _ = lay((corps.agent(), "E1 s"), (near, "E5 n"), (beyond, "E6 n"), scale=scale)
    lines = corps.attack(dice, agent.sheet, "grenade", near).lines
    blast = [line for line in lines if "strike number 75" in line]
    assert f"It goes off at {lands}." in lines
    assert [any(sheet.name in line for line in blast) for sheet in (near, beyond)] == caught


@pytest.mark.parametrize(("pace", "hexes", "target"), [("walk", 5, 81), ("walk", 4, 41), ("run", 4, 41)])
def test_a_long_weapon_charges_from_five_hexes(corps, lay, pace, hexes, target):
    agent, foe = lay((corps.agent("", "Polearm"), "A1 s"), (corps.npc(), f"A{hexes + 2} n"))
    go(agent, pace, hexes)
    assert corps.attack([100], agent.sheet, None, foe.sheet).fields["Target"] == f"{target} or less"


@pytest.mark.parametrize(
    ("weapon", "modifier", "inside", "outside"),
    [("shotgun", "", "G15", "F7"), ("automatic rifle", "burst", "I14", "H10")],
)
def test_the_very_edge_of_a_spread(corps, lay, weapon, modifier, inside, outside):
    """Off the line, G15 is 7.1 degrees, F7 is 7.6, I14 is 14.9 and H10 is 15.3."""
    agent, foe = lay((corps.agent(), "E1 s"), (corps.npc(), "E18 n"))
    area = MAPS.area(agent, foe.fighter, corps.request(agent.sheet, foe.sheet, modifier, weapon=weapon))
    assert set(map(str, area)) & {inside, outside} == {inside}
