"""Ten-second turns, in which each fighter spends action points."""

from rules.errors import Refusal
from rules.games.fasa.checks.ratings import save
from rules.games.fasa.combat.to_hit import choose_weapon
from rules.games.fasa.health.body import VITALS, is_failing, is_immobile
from rules.games.fasa.health.injury import STRAIN, push_on, show_status, tire
from rules.games.fasa.health.recovery import elapse
from rules.games.fasa.state import ACTIONS, KNEELING, PRONE, CostedAction, FightState, points_left, points_note, spend
from rules.plugin.contract.turns import Action, TurnRules, own_turn
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.positions import moved
from rules.plugin.model.scene import Scene
from rules.report import Report
from rules.text import code, listing

RUNNING_ON_OPEN_GROUND, DIVE_ROLL = 3, 2
_FIRST = -(10**9)


class Turns(TurnRules):
    round_seconds = 10
    actions = ACTIONS

    def slots(self, fight: Fight) -> list[Slot]:
        """House rules, since the book has none: highest DEX first, and the surprised miss a round."""
        ready = [fighter for fighter in fight.fighters if not (fighter.surprised and fight.round <= 1)]
        ripostes = [
            Slot(riposte_key(fighter), (_FIRST, fighter.id), (fighter.id,), "Riposte")
            for fighter in ready
            if fighter.part(FightState).riposte
        ]
        return [*ripostes, *(own_turn(fighter, fighter.sheet.number("DEX", 0)) for fighter in ready)]

    def begin_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            turn = fighter.part(FightState)
            turn.renew()
            if turn.stunned == fight.round or (fighter.surprised and fight.round == 1):
                spend(fighter, 0, everything=True)
                turn.riposte = []

    def begin_slot(self, scene: Scene, fight: Fight, slot: Slot, report: Report) -> None:
        for fighter in fight.fighters:
            turn = fighter.part(FightState)
            turn.riposting = slot.key == riposte_key(fighter)
            if turn.riposting and not fighter.hidden:
                names = [each.sheet.name for each in fight.fighters if each.id in turn.riposte and not each.hidden]
                whom = listing(names, "or") or "the attacker"
                report.say(f"{fighter.sheet.name} may strike {whom} now, for all of this round's AP.")

    def end_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            elapse(scene, fighter.sheet, self.round_seconds, fighter.told_in(report))

    def end_fight(self, scene: Scene, fight: Fight, report: Report) -> None:
        standing = [each for each in fight.fighters if not each.sheet.npc and VITALS.can_act(each.sheet)]
        if names := [fighter.sheet.name for fighter in standing if fighter.part(FightState).brawled]:
            report.say(f"Hand-to-hand fighting is tiring: {code('/fasa fatigue action:combat')} for {listing(names)}.")

    def act(self, scene: Scene, fighter: Fighter, action: Action, count: int, report: Report) -> None:
        deed, turn, sheet = ACTIONS.find(action.name), fighter.part(FightState), fighter.sheet
        VITALS.need_able(sheet)
        whole_turn = not turn.spent
        cost = cost_of(deed, turn, count)
        if not spend(fighter, cost, everything=deed.all):
            left = sheet.secret(f" has {points_left(fighter):g}", " has fewer")
            raise Refusal(f"That takes {cost:g} AP and {sheet.name}{left}. Do less, or wait for the next round.")
        if changes := turn.changes_to(deed.needs):
            report.say(f"{sheet.name} is {turn.posture}, and must be {deed.needs} first: {changes} AP of the cost.")
        if deed.moves and is_immobile(sheet):
            report.say(f"By the book, {sheet.name} must be carried until his mobility is repaired.")
        if brace(scene, turn, fighter, report):
            _perform(scene, fighter, deed, report)
            if deed.tiring and whole_turn and (points_left(fighter) or 0) < deed.cost:
                _weary(scene, fighter, deed.tiring, report)
        times = f" × {count}" if count > 1 else ""
        report.say(f"{deed.name}{times}: {'the rest of the' if deed.all else f'{cost:g}'} AP")
        if (left_now := points_left(fighter)) is not None:
            report.show("AP", sheet.secret(f"{left_now:g} left"))

    def happens_in(self, fight: Fight, fighter: Fighter, slot: Slot, weapon: str | None) -> bool:
        """Only a hand-to-hand attack can be a riposte."""
        return slot.key != riposte_key(fighter) or choose_weapon(fighter.sheet, fighter.part(FightState), weapon).melee

    def note(self, fight: Fight, fighter: Fighter) -> str:
        turn = fighter.part(FightState)
        stunned = "stunned" if turn.stunned and turn.stunned >= fight.round else ""
        words = [stunned, turn.exposes.removeprefix("target "), "aiming" * (turn.gives == "careful aim"), turn.defence]
        return f"{points_note(fighter)} {', '.join(filter(None, words))}".strip()


def riposte_key(fighter: Fighter) -> str:
    return f"{fighter.id}:riposte"


def cost_of(deed: CostedAction, turn: FightState, count: int = 1) -> float:
    """The least AP that an action takes, with any position changes that must come first."""
    if deed.stepwise:
        return max(deed.cost, turn.changes_to(deed.posture))
    times = 1 if deed.all and not deed.moves else count
    return deed.cost * times + turn.changes_to(deed.needs)


def brace(scene: Scene, turn: FightState, fighter: Fighter, report: Report) -> bool:
    """One save to act covers a round, or a shot that is drawn, aimed and fired would need three."""
    if turn.braced or not is_failing(fighter.sheet):
        return True
    turn.braced = push_on(scene, fighter.sheet, report)
    if not turn.braced:
        turn.exposes = PRONE
        show_status(fighter.sheet, report)
    return turn.braced


def _perform(scene: Scene, fighter: Fighter, deed: CostedAction, report: Report) -> None:
    turn = fighter.part(FightState)
    turn.take_posture(deed.posture or deed.needs or turn.posture)
    turn.exposes = deed.exposes or turn.exposes
    turn.gives = deed.gives or (turn.gives if deed.attack else "")
    turn.defence = deed.defence or turn.defence
    turn.prepaid = deed.name if deed.attack else ""
    if deed.moves or deed.name in ("Dive roll", "Roll sideways"):
        moved(scene.fight, fighter)
    if deed.readies:
        turn.used = ""
    if deed.retrieves:
        turn.dropped.clear()
    if deed.name == "Dive roll":
        rolled = save(scene, fighter.sheet, "DEX", "to roll", report, DIVE_ROLL).passed
        report.say("Two squares, ending on one knee." if rolled else "One square, ending prone.")
        turn.exposes = KNEELING if rolled else PRONE
    if deed.gives == "running" and scene.fight and turn.ran != scene.fight.round:
        if turn.ran and turn.ran == scene.fight.round - 1:
            _weary(scene, fighter, RUNNING_ON_OPEN_GROUND, report)
        turn.ran = scene.fight.round


def _weary(scene: Scene, fighter: Fighter, level: int, report: Report) -> None:
    if "END" in fighter.sheet.stats and not save(scene, fighter.sheet, "END", "against fatigue", report, level).passed:
        tire(scene, fighter.sheet, STRAIN, report)
        show_status(fighter.sheet, report)
