"""The ten-minute turn of a battle: steps for the counters, with a role-playing round between each two."""

from rules.games.timemaster.combat import upkeep
from rules.games.timemaster.combat.battle.counters import Unit, counter
from rules.games.timemaster.combat.sides import side_step, step
from rules.games.timemaster.health.afflictions import AFFLICTIONS
from rules.games.timemaster.health.body import ROUND
from rules.games.timemaster.state import TACTICAL_STEPS, RoundState, SequenceOfPlay
from rules.plugin.contract.conditions import MINUTE, pass_time
from rules.plugin.model.fight import Fight, Slot
from rules.plugin.model.scene import Scene
from rules.report import Report

TURN = 10 * MINUTE
ROLE_PLAYING = range(2, 19, 2)


def steps(fight: Fight) -> list[Slot]:
    """Initiative is rolled as the turn opens, and routed troops try to rally as it ends."""
    counters = [each for each in fight.fighters if counter(each.sheet)]
    steady = [each for each in counters if not each.sheet.part(Unit).routed]
    characters = [each for each in fight.fighters if not counter(each.sheet)]
    slots = [step(number, "a role-playing round", characters) for number in ROLE_PLAYING]
    for number, (side, doing) in TACTICAL_STEPS.items():
        slots.append(side_step(fight, number, side, doing, counters if doing == "move" else steady))
    return sorted(slots, key=lambda slot: slot.rank)


def begin_step(scene: Scene, fight: Fight, report: Report) -> None:
    """Troops may attack in every step of theirs, and each role-playing round is a whole round."""
    characters = [each for each in fight.fighters if not counter(each.sheet)]
    if fight.part(SequenceOfPlay).step in TACTICAL_STEPS:
        for each in fight.fighters:
            if counter(each.sheet):
                each.part(RoundState).attacks = 0
    elif fight.part(SequenceOfPlay).step != ROLE_PLAYING[0]:
        upkeep.close_round(scene, fight, characters, report)
        fight.part(SequenceOfPlay).elapsed += ROUND
        for each in fight.fighters:
            pass_time(scene, AFFLICTIONS, each.sheet, ROUND, report)
        for each in characters:
            upkeep.open_round(scene, each, report)
