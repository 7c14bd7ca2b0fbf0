"""Ten-second turns, in which each fighter spends action points."""

from rules.errors import Refusal
from rules.games.fasa.checks.ratings import save
from rules.games.fasa.health.body import is_failing, need_able, status
from rules.games.fasa.health.injury import STRAIN, push_on, show_status, tire
from rules.games.fasa.health.recovery import elapse
from rules.games.fasa.state import ACTIONS, KNEELING, PRONE, Deed, Turn, points_left, points_note, spend
from rules.plugin.contract.turns import Action, TurnRules, own_turn
from rules.plugin.model.fight import Fight, Fighter, Slot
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
            Slot(f"{fighter.id}:riposte", (_FIRST, fighter.id), (fighter.id,), "Riposte")
            for fighter in ready
            if fighter.part(Turn).riposte
        ]
        return [*ripostes, *(own_turn(fighter, fighter.sheet.number("DEX", 0)) for fighter in ready)]

    def begin_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            turn = fighter.part(Turn)
            turn.spent, turn.defence, turn.braced = 0, "", False
            turn.riposte, turn.parried = turn.parried, []
            if turn.stunned == fight.round or (fighter.surprised and fight.round == 1):
                spend(fighter, 0, everything=True)
                turn.riposte = []

    def begin_slot(self, scene: Scene, fight: Fight, slot: Slot, report: Report) -> None:
        for fighter in fight.fighters:
            if slot.key == f"{fighter.id}:riposte" and not fighter.hidden:
                parried = fighter.part(Turn).riposte
                names = [each.sheet.name for each in fight.fighters if each.id in parried and not each.hidden]
                whom = listing(names, "or") or "the attacker"
                report.say(f"{fighter.sheet.name} may strike {whom} now, for all of this round's AP.")

    def end_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            elapse(scene, fighter.sheet, self.round_seconds, fighter.told_in(report))

    def end_fight(self, scene: Scene, fight: Fight, report: Report) -> None:
        standing = [each for each in fight.fighters if not each.sheet.npc and not status(each.sheet).out]
        if names := [fighter.sheet.name for fighter in standing if fighter.part(Turn).brawled]:
            report.say(f"Hand-to-hand fighting is tiring: {code('/fasa fatigue action:combat')} for {listing(names)}.")

    def act(self, scene: Scene, fighter: Fighter, action: Action, count: int, report: Report) -> None:
        deed, turn, sheet = ACTIONS.find(action.name), fighter.part(Turn), fighter.sheet
        need_able(sheet)
        whole_turn = not turn.spent
        cost = deed.cost * (1 if deed.all else count) + (deed.name == "Stand" and turn.exposes == PRONE)
        if not spend(fighter, cost, everything=deed.all):
            left = sheet.secret(f" has {points_left(fighter):g}", " has fewer")
            raise Refusal(f"That takes {cost:g} AP and {sheet.name}{left}. Do less, or wait for the next round.")
        if brace(scene, turn, fighter, report):
            _perform(scene, fighter, deed, report)
            if deed.tiring and whole_turn and (points_left(fighter) or 0) < deed.cost:
                _weary(scene, fighter, deed.tiring, report)
        report.say(f"{deed.name}{f' × {count}' * (count > 1)}: {'the rest of the' if deed.all else f'{cost:g}'} AP")
        if (left_now := points_left(fighter)) is not None:
            report.show("AP", sheet.secret(f"{left_now:g} left"))

    def note(self, fight: Fight, fighter: Fighter) -> str:
        turn = fighter.part(Turn)
        stunned = "stunned" if turn.stunned and turn.stunned >= fight.round else ""
        words = [stunned, turn.exposes.removeprefix("target "), "aiming" * (turn.gives == "careful aim"), turn.defence]
        return f"{points_note(fighter)} {', '.join(filter(None, words))}".strip()


def brace(scene: Scene, turn: Turn, fighter: Fighter, report: Report) -> bool:
    """One save to act covers a round, or a shot that is drawn, aimed and fired would need three."""
    if turn.braced or not is_failing(fighter.sheet):
        return True
    turn.braced = push_on(scene, fighter.sheet, report)
    if not turn.braced:
        turn.exposes = PRONE
        show_status(fighter.sheet, report)
    return turn.braced


def _perform(scene: Scene, fighter: Fighter, deed: Deed, report: Report) -> None:
    turn = fighter.part(Turn)
    turn.gives, turn.defence = deed.gives, deed.defence or turn.defence
    if not (deed.still and turn.exposes in (PRONE, KNEELING)):
        turn.exposes = deed.exposes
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
