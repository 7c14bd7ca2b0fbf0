"""The fourteen steps of a round."""

from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.combat import actions, sides, upkeep
from rules.games.timemaster.combat.battle import tactical
from rules.games.timemaster.combat.battle.counters import Unit, counter, flies
from rules.games.timemaster.combat.sides import INITIATIVE
from rules.games.timemaster.combat.weapons import choose
from rules.games.timemaster.health import body
from rules.games.timemaster.state import (
    STEPS,
    Doing,
    FightState,
    RoundState,
    SequenceOfPlay,
    Stance,
    holder_of,
    side_of,
)
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.turns import Action, TurnRules
from rules.plugin.model.fight import PLAYERS, Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
from rules.report import Report


class Turns(TurnRules):
    round_seconds = body.ROUND
    actions = actions.ACTIONS

    def slots(self, fight: Fight) -> list[Slot]:
        """The step in hand stays even once its fighters are done, so that it keeps its name."""
        sequence = fight.part(SequenceOfPlay)
        slots = tactical.steps(fight) if sequence.tactical else _steps(fight)
        return [slot for slot in slots if slot.fighters or slot.rank[0] == sequence.step or _rolls(fight, slot)]

    def join(self, scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
        if fight.round:
            upkeep.spring_surprise(scene, fighter, report)

    def begin_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        sequence = fight.part(SequenceOfPlay)
        sequence.tactical = sequence.next_tactical
        sequence.elapsed = 0
        if sequence.tactical:
            sides.roll_initiative(scene, fight, report)
        for fighter in fight.fighters:
            upkeep.open_round(scene, fighter, report)

    def begin_slot(self, scene: Scene, fight: Fight, slot: Slot, report: Report) -> None:
        sequence = fight.part(SequenceOfPlay)
        sequence.step = slot.rank[0]
        if sequence.tactical:
            tactical.begin_step(scene, fight, report)
        elif sequence.step == INITIATIVE and sides.awaits_initiative(fight):
            sides.roll_initiative(scene, fight, report)
        for fighter in filter(can_act, fight.fighters):
            if sequence.doing == "move" and fighter.id in slot.fighters and not sequence.tactical:
                actions.move(fight, fighter, fighter.told_in(report))
            if sequence.step == INITIATIVE and not sequence.tactical:
                actions.set_off(fight, fighter)
            if fighter.part(RoundState).struggling and not sides.awaits_initiative(fight):
                actions.finish_struggling(scene, fighter, fighter.told_in(report))

    def end_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        upkeep.close_round(scene, fight, fight.fighters, report)
        sequence = fight.part(SequenceOfPlay)
        sequence.players_first = None
        sequence.step = 0

    def seconds_left(self, fight: Fight) -> int:
        sequence = fight.part(SequenceOfPlay)
        return max(0, tactical.TURN - sequence.elapsed) if sequence.tactical else body.ROUND

    def act(self, scene: Scene, fighter: Fighter, action: Action, count: int, report: Report) -> None:
        actions.declare(scene, scene.fight or Fight(), fighter, action.name, report)

    def plan(self, fighter: Fighter, request: AttackRequest) -> None:
        actions.plan(fighter, request)

    def runs_itself(self, fight: Fight, slot: Slot) -> bool:
        return not fight.part(SequenceOfPlay).tactical

    def happens_in(self, fight: Fight, fighter: Fighter, slot: Slot, weapon: str | None) -> bool:
        """A declared shot is fired at its first chance, which for Side B is in defence."""
        sequence = fight.part(SequenceOfPlay)
        form = fighter.part(RoundState).form
        if sequence.tactical and not counter(fighter.sheet):
            return True
        doing = sequence.doing_in(slot.rank[0])
        if form == "missile":
            return doing in ("missile", "defence") or (doing == "melee" and flies(fighter.sheet))
        return form not in ("melee", "talent") or doing == form

    def has_later_chance(self, fight: Fight, fighter: Fighter, slot: Slot) -> bool:
        """Side A holds a shot for its defensive fire, and Side B for its own missile step."""
        first_chance = "missile" if side_of(fight, fighter) == "A" else "defence"
        return fight.part(SequenceOfPlay).doing_in(slot.rank[0]) == first_chance

    def note(self, fight: Fight, fighter: Fighter) -> str:
        turn = fighter.part(RoundState)
        held = ("strangled" if fighter.part(FightState).strangled else "held") if holder_of(fight, fighter) else ""
        # Players are not told that an NPC is using a talent, only what they can see.
        form = fighter.sheet.secret("talent", "in a trance") if turn.form == "talent" else turn.form
        if turn.form == "reload":
            form = "reloading" + fighter.sheet.secret(f" ({fighter.part(FightState).to_reload} to go)", "")
        doing = [turn.stopped] if turn.stopped else [form if form != "other" else "", turn.pace]
        return ", ".join(filter(None, [*doing, held]))


def _steps(fight: Fight) -> list[Slot]:
    """Step 14 needs nobody's say, so it runs as the round ends."""
    able = [each for each in fight.fighters if can_act(each)]
    slots = [
        sides.step(1, "the GM declares", [each for each in able if each.side != PLAYERS]),
        sides.step(2, "players declare", [each for each in able if each.side == PLAYERS]),
        sides.step(INITIATIVE, "initiative", []),
    ]
    if not sides.awaits_initiative(fight):
        for number, (side, doing) in STEPS.items():
            slots.append(
                sides.side_step(fight, number, side, doing, [each for each in able if acts_in(each, doing, fight)])
            )
    return slots


def _rolls(fight: Fight, slot: Slot) -> bool:
    return slot.rank[0] == INITIATIVE and sides.awaits_initiative(fight)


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
        return turn.form == "missile" and sides.is_contested(fight) and _gains_by_defence(fight, fighter)
    if doing == "melee" and turn.form == "missile":
        return flies(sheet) or bool(sheet.part(Stance).craft)  # in a dogfight the melee step is another chance to fire
    return doing == (turn.form or ("" if turn.pace else "melee" if choose(sheet).melee else "missile"))
