"""What happens as each round and each step opens and closes."""

from rules.games.timemaster.combat import actions, steps, upkeep
from rules.games.timemaster.combat.counters import counter, flies
from rules.games.timemaster.combat.steps import INITIATIVE, ROLE_PLAYING, can_act
from rules.games.timemaster.health import body
from rules.games.timemaster.health.afflictions import AFFLICTIONS
from rules.games.timemaster.state import TACTICAL_STEPS, FightState, RoundState, SequenceOfPlay, holder_of, side_of
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.conditions import MINUTE, pass_time
from rules.plugin.contract.turns import Action, TurnRules
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
from rules.report import Report

TACTICAL_TURN = 10 * MINUTE


class Turns(TurnRules):
    round_seconds = body.ROUND
    actions = actions.ACTIONS

    def slots(self, fight: Fight) -> list[Slot]:
        return steps.slots(fight)

    def join(self, scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
        if fight.round:
            upkeep.spring_surprise(scene, fighter, report)

    def begin_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        sequence = fight.part(SequenceOfPlay)
        sequence.tactical = sequence.next_tactical
        sequence.elapsed = 0
        if sequence.tactical:
            steps.roll_initiative(scene, fight, report)
        for fighter in fight.fighters:
            upkeep.open_round(scene, fighter, report)

    def begin_slot(self, scene: Scene, fight: Fight, slot: Slot, report: Report) -> None:
        sequence = fight.part(SequenceOfPlay)
        sequence.step = slot.rank[0]
        if sequence.tactical:
            _begin_tactical_step(scene, fight, report)
        elif sequence.step == INITIATIVE and steps.awaits_initiative(fight):
            steps.roll_initiative(scene, fight, report)
        for fighter in filter(can_act, fight.fighters):
            if sequence.doing == "move" and fighter.id in slot.fighters and not sequence.tactical:
                actions.move(fight, fighter, fighter.told_in(report))
            if sequence.step == INITIATIVE and not sequence.tactical:
                actions.set_off(fight, fighter)
            if fighter.part(RoundState).struggling and not steps.awaits_initiative(fight):
                actions.finish_struggling(scene, fighter, fighter.told_in(report))

    def end_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        upkeep.close_round(scene, fight, fight.fighters, report)
        sequence = fight.part(SequenceOfPlay)
        sequence.players_first = None
        sequence.step = 0

    def seconds_left(self, fight: Fight) -> int:
        sequence = fight.part(SequenceOfPlay)
        return max(0, TACTICAL_TURN - sequence.elapsed) if sequence.tactical else body.ROUND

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


def _begin_tactical_step(scene: Scene, fight: Fight, report: Report) -> None:
    """Troops may attack in every step of theirs, and each role-playing round is a whole round."""
    characters = [each for each in fight.fighters if not counter(each.sheet)]
    if fight.part(SequenceOfPlay).step in TACTICAL_STEPS:
        for each in fight.fighters:
            if counter(each.sheet):
                each.part(RoundState).attacks = 0
    elif fight.part(SequenceOfPlay).step != ROLE_PLAYING[0]:
        upkeep.close_round(scene, fight, characters, report)
        fight.part(SequenceOfPlay).elapsed += body.ROUND
        for each in fight.fighters:
            pass_time(scene, AFFLICTIONS, each.sheet, body.ROUND, report)
        for each in characters:
            upkeep.open_round(scene, each, report)
