"""Initiative, and who acts in each step of a round or of a battle's ten-minute turn."""

from collections.abc import Iterable

from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.combat.counters import Unit, counter, flies
from rules.games.timemaster.combat.weapons import choose
from rules.games.timemaster.health import body
from rules.games.timemaster.state import STEPS, TACTICAL_STEPS, Doing, RoundState, SequenceOfPlay, Side, Stance, side_of
from rules.plugin.model.fight import PLAYERS, Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
from rules.report import Report

INITIATIVE = 3
"""The step in which it is rolled."""
ROLE_PLAYING = range(2, 19, 2)
"""The steps of a ten-minute turn in which the characters have a round."""
_WORDS = {"talent": "talents", "missile": "missiles", "move": "moves", "defence": "defensive fire", "melee": "melee"}


def is_contested(fight: Fight) -> bool:
    return len({each.side == PLAYERS for each in fight.fighters if not SHEET.status(each.sheet).out}) == 2


def awaits_initiative(fight: Fight) -> bool:
    """Once its step has gone by, a newcomer's arrival does not call for it."""
    sequence = fight.part(SequenceOfPlay)
    due = sequence.players_first is None and not sequence.tactical and sequence.step <= INITIATIVE
    return due and is_contested(fight)


def roll_initiative(scene: Scene, fight: Fight, report: Report) -> None:
    """The players roll first, and ties are rolled again."""
    throws = [scene.dice.roll(2, 10)]
    while throws[-1][0] == throws[-1][1]:
        throws.append(scene.dice.roll(2, 10))
    won = fight.part(SequenceOfPlay).players_first = throws[-1][0] > throws[-1][1]
    rolls = "; then ".join(f"players {players}, foes {foes}" for players, foes in throws)
    report.say(f"Initiative: {rolls}. The {'players' if won else 'foes'} are Side A.")


def step(number: int, name: str, fighters: Iterable[Fighter]) -> Slot:
    """The order within a step is the GM's to give."""
    ordered = sorted(fighters, key=lambda each: (-(each.initiative or 0), each.id))
    return Slot(f"step {number}", (number,), tuple(each.id for each in ordered), f"Step {number}: {name}")


def side_step(fight: Fight, number: int, side: Side, doing: Doing, ready: Iterable[Fighter]) -> Slot:
    return step(number, f"Side {side} {_WORDS[doing]}", (each for each in ready if side_of(fight, each) == side))


def slots(fight: Fight) -> list[Slot]:
    """The step in hand stays even once its fighters are done, so that it keeps its name."""
    sequence = fight.part(SequenceOfPlay)
    kept = (sequence.step, INITIATIVE) if awaits_initiative(fight) else (sequence.step,)
    every = _tactical_steps(fight) if sequence.tactical else _round_steps(fight)
    return [slot for slot in every if slot.fighters or slot.rank[0] in kept]


def _tactical_steps(fight: Fight) -> list[Slot]:
    """Initiative is rolled as the turn opens, and routed troops try to rally as it ends."""
    counters = [each for each in fight.fighters if counter(each.sheet)]
    steady = [each for each in counters if not each.sheet.part(Unit).routed]
    characters = [each for each in fight.fighters if not counter(each.sheet)]
    slots = [step(number, "a role-playing round", characters) for number in ROLE_PLAYING]
    for number, (side, doing) in TACTICAL_STEPS.items():
        slots.append(side_step(fight, number, side, doing, counters if doing == "move" else steady))
    return sorted(slots, key=lambda slot: slot.rank)


def _round_steps(fight: Fight) -> list[Slot]:
    """Step 14 needs nobody's say, so it runs as the round ends."""
    able = [each for each in fight.fighters if can_act(each)]
    slots = [
        step(1, "the GM declares", [each for each in able if each.side != PLAYERS]),
        step(2, "players declare", [each for each in able if each.side == PLAYERS]),
        step(INITIATIVE, "initiative", []),
    ]
    if not awaits_initiative(fight):
        for number, (side, doing) in STEPS.items():
            slots.append(side_step(fight, number, side, doing, [each for each in able if acts_in(each, doing, fight)]))
    return slots


def _gains_by_defence(fight: Fight, fighter: Fighter) -> bool:
    """Side B's comes just before its own missiles, so it is a step of its own only ahead of a melee or in the air."""
    if side_of(fight, fighter) == "A" or flies(fighter.sheet) or fighter.sheet.part(Stance).craft:
        return True
    return any(side_of(fight, each) == "A" and acts_in(each, "melee", fight) for each in fight.foes_of(fighter))


def can_act(fighter: Fighter) -> bool:
    sheet = fighter.sheet
    return not (SHEET.status(sheet).out or fighter.part(RoundState).stopped or body.is_helpless(sheet))


def acts_in(fighter: Fighter, doing: Doing, fight: Fight) -> bool:
    """One who declares nothing is called at the step for the weapon in hand."""
    turn = fighter.part(RoundState)
    sheet = fighter.sheet
    running_away = sheet.part(Unit).routed or body.is_broken(sheet)
    if doing == "move" or running_away:
        return doing == "move" and (bool(turn.pace) or running_away)
    if turn.attacks >= turn.allowed:
        return False
    if doing == "defence":
        return turn.form == "missile" and is_contested(fight) and _gains_by_defence(fight, fighter)
    if doing == "melee" and turn.form == "missile":
        return flies(sheet) or bool(sheet.part(Stance).craft)  # in a dogfight the melee step is another chance to fire
    return doing == (turn.form or ("" if turn.pace else "melee" if choose(sheet).melee else "missile"))
