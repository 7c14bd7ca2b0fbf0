"""The fourteen steps of a round."""

from typing import ClassVar, Literal

from rules.games.timemaster import body, upkeep
from rules.games.timemaster.actions import ACTIONS, declare
from rules.games.timemaster.counters import Unit, flies
from rules.games.timemaster.sheet import SHEET
from rules.games.timemaster.state import Stint, Turn, holder_of
from rules.games.timemaster.weapons import choose, in_hand, read_distance, weapon_of
from rules.plugin.combat import AttackRequest
from rules.plugin.fight import PLAYERS, Fight, Fighter, Slot
from rules.plugin.parts import Part
from rules.plugin.scene import Scene
from rules.plugin.turns import Action, TurnRules
from rules.report import Report

INITIATIVE = 3
Doing = Literal["talent", "missile", "move", "defence", "melee"]

_STEPS: dict[int, tuple[Literal["A", "B"], Doing]] = {
    4: ("A", "talent"),
    5: ("A", "missile"),
    6: ("A", "move"),
    7: ("B", "defence"),
    8: ("A", "melee"),
    9: ("B", "talent"),
    10: ("B", "missile"),
    11: ("B", "move"),
    12: ("A", "defence"),
    13: ("B", "melee"),
}
_WORDS = {"talent": "talents", "missile": "missiles", "move": "moves", "defence": "defensive fire", "melee": "melee"}


class Initiative(Part):
    key: ClassVar[str] = "timemaster.initiative"
    players_first: bool | None = None
    """None until it is rolled for this round."""


class Turns(TurnRules):
    round_seconds = body.ROUND
    actions = ACTIONS

    def slots(self, fight: Fight) -> list[Slot]:
        """Step 14 needs nobody's say, so it runs as the round ends."""
        able = sorted((each for each in fight.fighters if _can_act(each)), key=_place)
        players = [each for each in able if each.side == PLAYERS]
        foes = [each for each in able if each.side != PLAYERS]
        slots = [_slot(1, "the GM declares", foes), _slot(2, "players declare", players)]
        first = fight.part(Initiative).players_first
        if first is None and _contested(fight):
            return [*(slot for slot in slots if slot.fighters), _slot(INITIATIVE, "initiative", [])]
        players_first = bool(players) if first is None else first
        for number, (side, doing) in _STEPS.items():
            acting = [each for each in able if _side(each, players_first) == side and _does(each, doing, fight)]
            slots.append(_slot(number, f"Side {side} {_WORDS[doing]}", acting))
        return [slot for slot in slots if slot.fighters]

    def join(self, scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
        if fight.round:
            upkeep.spring_surprise(scene, fighter, report)

    def begin_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            upkeep.open_round(scene, fighter, report)

    def begin_slot(self, scene: Scene, fight: Fight, slot: Slot, report: Report) -> None:
        if slot.rank[0] >= INITIATIVE and fight.part(Initiative).players_first is None and _contested(fight):
            fight.part(Initiative).players_first = roll_initiative(scene, report)

    def end_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            upkeep.close_round(scene, fight, fighter, report)
        for fighter in fight.fighters:
            fighter.parts.pop(Turn.key, None)
        fight.part(Initiative).players_first = None

    def act(self, scene: Scene, fighter: Fighter, action: Action, count: int, report: Report) -> None:
        fight = scene.fight or Fight()
        first = fight.part(Initiative).players_first
        declare(scene, fight, fighter, action.name, report, second=first is not None and _side(fighter, first) == "B")

    def plan(self, fighter: Fighter, request: AttackRequest) -> None:
        weapon = choose(fighter.sheet, request.weapon, read_distance(request.range))
        turn = fighter.part(Turn)
        turn.form, turn.skill = ("melee", weapon.skill) if weapon.melee else ("missile", "")

    def happens_in(self, fight: Fight, fighter: Fighter, slot: Slot, weapon: str | None) -> bool:
        """A declared shot waits for its side's own missile step, and is not spent in defence."""
        form, step = fighter.part(Turn).form, _STEPS.get(slot.rank[0])
        return form not in ("missile", "melee", "talent") or (step is not None and step[1] == form)

    def note(self, fight: Fight, fighter: Fighter) -> str:
        turn = fighter.part(Turn)
        held = ("strangled" if fighter.part(Stint).strangled else "held") if holder_of(fight, fighter) else ""
        # Players are not told that an NPC is using a talent, only what they can see.
        form = fighter.sheet.secret("talent", "in a trance") if turn.form == "talent" else turn.form
        doing = [turn.stopped] if turn.stopped else [form if form != "other" else "", turn.pace]
        return ", ".join(filter(None, [*doing, held]))


def roll_initiative(scene: Scene, report: Report) -> bool:
    """Whether the players are Side A. They roll first, and ties are rolled again."""
    throws = [scene.dice.roll(2, 10)]
    while throws[-1][0] == throws[-1][1]:
        throws.append(scene.dice.roll(2, 10))
    won = throws[-1][0] > throws[-1][1]
    rolls = "; then ".join(f"players {players}, foes {foes}" for players, foes in throws)
    report.say(f"Initiative: {rolls}. The {'players' if won else 'foes'} are Side A.")
    return won


def _slot(number: int, name: str, fighters: list[Fighter]) -> Slot:
    return Slot(f"step {number}", (number,), tuple(each.id for each in fighters), f"Step {number}: {name}")


def _place(fighter: Fighter) -> tuple[int, int]:
    """The order within a step is the GM's to give."""
    return -(fighter.initiative or 0), fighter.id


def _contested(fight: Fight) -> bool:
    return len({each.side == PLAYERS for each in fight.fighters if not SHEET.status(each.sheet).out}) == 2


def _can_act(fighter: Fighter) -> bool:
    sheet = fighter.sheet
    return not (SHEET.status(sheet).out or fighter.part(Turn).stopped or body.is_helpless(sheet))


def _side(fighter: Fighter, players_first: bool) -> str:
    won = (fighter.side == PLAYERS) == players_first
    return "A" if won and not fighter.sheet.condition(body.SLOWED) else "B"


def _does(fighter: Fighter, doing: Doing, fight: Fight) -> bool:
    """One who declares nothing is called at the step for the weapon in hand."""
    turn, sheet = fighter.part(Turn), fighter.sheet
    running_away = sheet.part(Unit).routed or body.is_broken(sheet)
    if doing == "move" or running_away:
        return doing == "move" and (bool(turn.pace) or running_away)
    if turn.attacks >= turn.allowed:
        return False
    if doing == "defence":
        return turn.form == "missile" and _contested(fight)
    if doing == "melee" and turn.form == "missile":
        return flies(sheet)  # in a dogfight the melee step is another chance to fire
    return doing == (turn.form or ("" if turn.pace else "melee" if weapon_of(in_hand(sheet)).melee else "missile"))
