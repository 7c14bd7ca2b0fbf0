"""The action turn: all declare, the fast act first, the rest act together, then the overcome fall."""

from collections import defaultdict

from rules.games.timelord.character.abilities import special
from rules.games.timelord.checks.modifiers import ACTIONS
from rules.games.timelord.combat.actions import take_action
from rules.games.timelord.combat.areas import close_in, least_gap, stride
from rules.games.timelord.combat.attacks.explosions import blast_command, burn_fuses, set_off_grenades
from rules.games.timelord.combat.holds import holds_on
from rules.games.timelord.combat.weapons import wielded
from rules.games.timelord.health import body
from rules.games.timelord.state import ACTION_TURN, Body, FightState, Fuses, Order, RoundState, Stance
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.turns import Action, TurnRules, own_turn
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
from rules.plugin.model.spots import cell_of
from rules.plugin.parsing.modifiers import named
from rules.report import Report

DECLARE = "declare"


class Turns(TurnRules):
    round_seconds = ACTION_TURN
    actions = ACTIONS

    def slots(self, fight: Fight) -> list[Slot]:
        """Those equally fast act together. An initiative given by hand asks for plain turns, with no declaring."""
        placed = {fighter.id for fighter in fight.fighters if fighter.initiative is not None}
        by_hand = bool(placed) and not 0 < fight.round == fight.part(Order).declared_in
        together: dict[tuple[tuple[int, ...], str], list[int]] = defaultdict(list)
        for fighter in fight.fighters:
            rank, key = _place(fighter)
            together[rank, fighter.part(RoundState).slot or key].append(fighter.id)
        acting = []
        for (rank, key), ids in sorted(together.items()):
            label = "Fast Reactions" if rank[0] else "All act"
            acting.append(Slot(key, rank, tuple(ids), "" if by_hand or ids[0] in placed else label))
        if by_hand or not acting:
            return acting
        return [Slot(DECLARE, (), tuple(each for slot in acting for each in slot.fighters), "Declare"), *acting]

    def begin_slot(self, scene: Scene, fight: Fight, slot: Slot, report: Report) -> None:
        if slot.key == DECLARE:
            fight.part(Order).declared_in = fight.round
            return
        for fighter in fight.fighters:
            _close_as_declared(scene, fight, fighter, report)
            if fighter.id in slot.fighters:
                fighter.part(RoundState).slot = slot.key

    def happens_in(self, fight: Fight, fighter: Fighter, slot: Slot, weapon: str | None) -> bool:
        return slot.key != DECLARE

    def join(self, scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
        body.settle(scene, fighter.sheet)
        guard = fighter.sheet.part(Stance)
        fighter.part(FightState).dropped += guard.dropped
        guard.dropped = []

    def begin_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        fuses = fight.part(Fuses)
        for wounds in fuses.burning:
            report.say(f"A grenade goes off as this turn ends. For all but its targets: {blast_command(wounds)}.")
        fuses.burning = []

    def end_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        burn_fuses(scene, fight, report)
        for fighter in fight.fighters:
            set_off_grenades(scene, fight, fighter, fighter.told_in(report))
            if line := _end_turn(scene, fight, fighter):
                report.say(line)
        for fighter in fight.fighters:
            holds_on(scene, fighter.sheet)
            fighter.parts.pop(RoundState.key, None)

    def end_fight(self, scene: Scene, fight: Fight, report: Report) -> None:
        """Holds end with the encounter, since its captors may."""
        for fighter in fight.fighters:
            fighter.sheet.part(Stance).held_by.clear()

    def act(self, scene: Scene, fighter: Fighter, action: Action, count: int, report: Report) -> None:
        take_action(scene, fighter, ACTIONS.find(action.name), count, report)

    def plan(self, fighter: Fighter, request: AttackRequest) -> None:
        turn = fighter.part(RoundState)
        if not turn.action or turn.busy:
            turn.action = "attack"
        turn.target = request.target.name
        turn.weapon = request.weapon or ""
        typed_range = request.distance and not request.remembered
        turn.closes = not typed_range and not named(request.modifiers, "thrown") and not cell_of(fighter)

    def note(self, fight: Fight, fighter: Fighter) -> str:
        stance = fighter.sheet.part(Stance).stance
        return fighter.sheet.secret(stance, "") if stance and not body.is_out(fighter.sheet) else ""


def _place(fighter: Fighter) -> tuple[tuple[int, ...], str]:
    """The rank and the key of the fighter's slot."""
    if fighter.initiative is not None:
        slot = own_turn(fighter, fighter.initiative)
        return slot.rank, slot.key
    speed = special(fighter.sheet, "Fast Reactions")
    return (-speed, 0), f"speed {speed}"


def _close_as_declared(scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
    """Range is taken at the end of the turn, so whoever means to come to blows moves before anyone shoots."""
    turn = fighter.part(RoundState)
    target = next((each for each in fight.fighters if turn.closes and each.sheet.name == turn.target), None)
    turn.closes = False
    areas = least_gap(fight, fighter, target) if target else None
    if areas and areas <= stride(scene, fighter.sheet) and not wielded(scene, fighter.sheet, turn.weapon).ranged:
        fighter.told_in(report).say(close_in(fight, fighter, areas))


def _end_turn(scene: Scene, fight: Fight, fighter: Fighter) -> str:
    sheet = fighter.sheet
    if sheet.part(Body).falling:
        body.fall(scene, sheet)
        return f"{sheet.name} falls {'dead' if body.is_dead(sheet) else 'unconscious'}."
    if body.may_wake(sheet) and fighter.part(FightState).fell_in < fight.round:
        return body.try_to_wake(scene, sheet)
    return ""
