"""The action turn: all declare, the fast act first, the rest act together, then the overcome fall."""

from collections import defaultdict

from rules.errors import Refusal
from rules.games.timelord.character.abilities import common, special
from rules.games.timelord.checks.modifiers import ACTIONS
from rules.games.timelord.combat.explosions import blast_command
from rules.games.timelord.combat.holds import holds_on, pick_up
from rules.games.timelord.combat.weapons import WEAPONS
from rules.games.timelord.health import wounds as health
from rules.games.timelord.state import ACTION_TURN, FightState, Fuses, Guard, Health, Order, RoundState
from rules.plugin.contract.turns import Action, TurnRules, own_turn
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import plural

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
        acting = [
            Slot(
                key, rank, tuple(ids), "" if by_hand or ids[0] in placed else "Fast Reactions" if rank[0] else "All act"
            )
            for (rank, key), ids in sorted(together.items())
        ]
        if by_hand or not acting:
            return acting
        return [Slot(DECLARE, (), tuple(each for slot in acting for each in slot.fighters), "Declare"), *acting]

    def begin_slot(self, scene: Scene, fight: Fight, slot: Slot, report: Report) -> None:
        if slot.key == DECLARE:
            fight.part(Order).declared_in = fight.round
            return
        for fighter in fight.fighters:
            if fighter.id in slot.fighters:
                fighter.part(RoundState).slot = slot.key

    def happens_in(self, fight: Fight, fighter: Fighter, slot: Slot, weapon: str | None) -> bool:
        return slot.key != DECLARE

    def join(self, scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
        health.settle(scene, fighter.sheet)
        guard = fighter.sheet.part(Guard)
        fighter.part(FightState).dropped += guard.dropped
        guard.dropped = []

    def begin_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        fuses = fight.part(Fuses)
        report.say(*(f"A grenade goes off this turn: {blast_command(wounds)}." for wounds in fuses.burning))
        fuses.burning = []

    def end_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            if line := _end_turn(scene, fight, fighter):
                report.say(line)
        for fighter in fight.fighters:
            holds_on(scene, fighter.sheet)
            fighter.parts.pop(RoundState.key, None)

    def end_fight(self, scene: Scene, fight: Fight, report: Report) -> None:
        """Holds end with the encounter, since its captors may."""
        for fighter in fight.fighters:
            fighter.sheet.part(Guard).held_by.clear()

    def act(self, scene: Scene, fighter: Fighter, action: Action, count: int, report: Report) -> None:
        if ACTIONS.find(action.name).stance not in ("", "none"):
            common(fighter.sheet, "Control")
        if action.name == "reload":
            report.say(_reload(fighter, count))
        elif action.name == "pick up":
            report.say(*pick_up.run(scene, fighter.sheet).lines)
        fighter.part(RoundState).action = action.name

    def note(self, fight: Fight, fighter: Fighter) -> str:
        stance = fighter.sheet.part(Guard).stance
        return fighter.sheet.secret(stance, "") if stance and not health.is_out(fighter.sheet) else ""


def _place(fighter: Fighter) -> tuple[tuple[int, ...], str]:
    """The rank and the key of the fighter's slot."""
    if fighter.initiative is not None:
        slot = own_turn(fighter, fighter.initiative)
        return slot.rank, slot.key
    speed = special(fighter.sheet, "Fast Reactions")
    return (-speed, 0), f"speed {speed}"


def _end_turn(scene: Scene, fight: Fight, fighter: Fighter) -> str:
    sheet = fighter.sheet
    if sheet.part(Health).falling:
        health.fall(scene, sheet)
        return f"{sheet.name} falls {'dead' if health.is_dead(sheet) else 'unconscious'}."
    if health.may_wake(sheet) and fighter.part(FightState).fell_in < fight.round:
        return health.try_to_wake(scene, sheet)
    return ""


def _reload(fighter: Fighter, actions: int) -> str:
    sheet = fighter.sheet
    state = fighter.part(FightState)
    if not state.fired:
        raise Refusal(f"{sheet.name} has fired nothing that needs reloading. Choose another action.")
    name = list(state.fired)[-1]
    needed = WEAPONS.called(sheet, name).reload if sheet.item(name) or WEAPONS.rows.exact(name) else 1
    state.loading += actions
    if state.loading < needed:
        return f"The {name} needs {plural(needed - state.loading, 'more action')}."
    state.loading = 0
    del state.fired[name]
    return f"The {name} is loaded."
