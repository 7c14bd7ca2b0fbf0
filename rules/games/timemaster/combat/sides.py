"""Initiative: who is Side A, and the steps that each side takes."""

from collections.abc import Iterable

from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.state import Doing, SequenceOfPlay, Side, side_of
from rules.plugin.model.fight import PLAYERS, Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
from rules.report import Report

INITIATIVE = 3
"""The step in which it is rolled."""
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
