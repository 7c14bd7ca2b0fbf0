"""The action turn: all declare, the fast act first, the rest act together, then the overcome fall."""

from collections import defaultdict

from rules.errors import Refusal
from rules.games.timelord.character.abilities import common, special
from rules.games.timelord.checks.modifiers import ACTIONS
from rules.games.timelord.combat.explosions import Fuses, blast_command
from rules.games.timelord.combat.gear import WEAPONS, weapon_called
from rules.games.timelord.combat.holds import holds_on
from rules.games.timelord.health import wounds as health
from rules.games.timelord.state import ACTION_TURN, Bout, Guard, Health, Order, Turn
from rules.plugin.contract.turns import Action, TurnRules, own_turn
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import listing, plural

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
            together[rank, fighter.part(Turn).slot or key].append(fighter.id)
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
                fighter.part(Turn).slot = slot.key

    def happens_in(self, fight: Fight, fighter: Fighter, slot: Slot, weapon: str | None) -> bool:
        return slot.key != DECLARE

    def join(self, scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
        health.settle(scene, fighter.sheet)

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
            fighter.parts.pop(Turn.key, None)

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
            report.say(_pick_up(fighter))
        fighter.part(Turn).action = action.name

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
    if health.may_wake(sheet) and fighter.part(Bout).fell_in < fight.round:
        return health.try_to_wake(scene, sheet)[1]
    return ""


def _reload(fighter: Fighter, actions: int) -> str:
    sheet, bout = fighter.sheet, fighter.part(Bout)
    if not bout.fired:
        raise Refusal(f"{sheet.name} has fired nothing that needs reloading. Choose another action.")
    name = list(bout.fired)[-1]
    needed = weapon_called(sheet, name).reload if sheet.item(name) or WEAPONS.exact(name) else 1
    bout.loading += actions
    if bout.loading < needed:
        return f"The {name} needs {plural(needed - bout.loading, 'more action')}."
    bout.loading = 0
    del bout.fired[name]
    return f"The {name} is loaded."


def _pick_up(fighter: Fighter) -> str:
    bout = fighter.part(Bout)
    if not bout.dropped:
        raise Refusal(f"{fighter.sheet.name} has dropped nothing. Choose another action.")
    names, bout.dropped = bout.dropped, []
    return f"{fighter.sheet.name} has the {listing(names)} again."
