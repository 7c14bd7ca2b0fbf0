"""The action turn: all declare, the fast act first, the rest act together, then the overcome fall."""

from collections import defaultdict

from rules.errors import Refusal
from rules.games.timelord import health
from rules.games.timelord.abilities import common, special
from rules.games.timelord.explosions import Fuses, blast_command
from rules.games.timelord.gear import WEAPONS, weapon_called
from rules.games.timelord.modifiers import ACTIONS
from rules.games.timelord.state import ACTION_TURN, Bout, Guard, Health, Turn
from rules.plugin.fight import Fight, Fighter, Slot
from rules.plugin.scene import Scene
from rules.plugin.turns import Action, TurnRules
from rules.report import Report
from rules.text import listing, plural

DECLARE = "declare"


class TimeLordTurns(TurnRules):
    round_seconds = ACTION_TURN
    actions = ACTIONS

    def slots(self, fight: Fight) -> list[Slot]:
        """Those equally fast act together. An initiative given by hand stands in for Fast Reactions."""
        by_speed: dict[int, list[Fighter]] = defaultdict(list)
        for fighter in fight.fighters:
            own = special(fighter.sheet, "Fast Reactions")
            by_speed[own if fighter.initiative is None else fighter.initiative].append(fighter)
        acting = [
            Slot(f"speed {speed}", (1, -speed), tuple(each.id for each in fighters), _label(speed, fighters))
            for speed, fighters in sorted(by_speed.items(), reverse=True)
        ]
        everyone = tuple(each for slot in acting for each in slot.fighters)
        return [Slot(DECLARE, (0, 0), everyone, "Declare"), *acting] if everyone else []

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
        fallen = {fighter.sheet.name for fighter in fight.fighters if health.is_out(fighter.sheet)}
        for fighter in fight.fighters:
            guard = fighter.sheet.part(Guard)
            guard.held_by = {name: grip for name, grip in guard.held_by.items() if name not in fallen}
            fighter.parts.pop(Turn.key, None)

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
        return fighter.sheet.secret(f"stance: {stance}", "") if stance and not health.is_out(fighter.sheet) else ""


def _label(speed: int, fighters: list[Fighter]) -> str:
    if any(fighter.initiative is not None for fighter in fighters):
        return "Act"
    return "Fast Reactions" if speed else "All act"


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
