"""Ten-second turns, in which each fighter spends action points."""

from collections.abc import Sequence

from rules.games.fasa.checks.ratings import save
from rules.games.fasa.combat.to_hit import Attack, choose_weapon
from rules.games.fasa.combat.weapons import Weapon
from rules.games.fasa.health.body import VITALS, Body, is_failing, is_immobile
from rules.games.fasa.health.injury import save_against_fatigue, save_to_act, show_status
from rules.games.fasa.health.recovery import elapse
from rules.games.fasa.state import ACTIONS, CostedAction, FightState, points_left, points_note, spend
from rules.maps.shapes import scattered
from rules.plugin.contract.turns import Action, TurnRules, own_turn
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.positions import moved
from rules.plugin.model.scene import Scene
from rules.plugin.model.spots import cell_of, facing_of, stand
from rules.plugin.parsing.modifiers import Modifier, named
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
        return [*ripostes, *map(turn_of, ready)]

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
        chosen = ACTIONS.find(action.name)
        sheet = fighter.sheet
        turn = fighter.part(FightState)
        VITALS.need_able(sheet)
        if chosen.stance is not None:
            sheet.part(Body).stance = chosen.stance
            report.say(chosen.about)
            return
        cost = cost_of(chosen, turn, count)
        carry_out(scene, fighter, chosen, count, cost, report)
        times = f" × {count}" if count > 1 else ""
        report.say(f"{chosen.name}{times}: {'the rest of the' if chosen.all else f'{cost:g}'} AP")

    def happens_in(self, fight: Fight, fighter: Fighter, slot: Slot, weapon: str | None) -> bool:
        """Only a hand-to-hand attack can be a riposte."""
        return slot.key != riposte_key(fighter) or choose_weapon(fighter.sheet, fighter.part(FightState), weapon).melee

    def note(self, fight: Fight, fighter: Fighter) -> str:
        turn = fighter.part(FightState)
        stunned = "stunned" if turn.stunned and turn.stunned >= fight.round else ""
        aiming = "aiming" if turn.gives == "careful aim" else ""
        words = [stunned, turn.exposes.removeprefix("target "), aiming, turn.defence]
        said = ", ".join(filter(None, words))
        return points_note(fighter, " " if said else "") + said


def turn_of(fighter: Fighter) -> Slot:
    return own_turn(fighter, fighter.sheet.number("DEX", 0))


def riposte_key(fighter: Fighter) -> str:
    return f"{fighter.id}:riposte"


def cost_of(chosen: CostedAction, turn: FightState, count: int = 1) -> float:
    """The least AP that an action takes, with any position changes that must come first."""
    if chosen.stepwise:
        return max(chosen.cost, turn.changes_to(chosen.posture))
    times = 1 if chosen.all and not chosen.moves else count
    return chosen.cost * times + turn.changes_to(chosen.needs)


def carry_out(scene: Scene, fighter: Fighter, chosen: CostedAction, count: int, cost: float, report: Report) -> bool:
    """Pay for an action and take it. Returns whether they had the strength to."""
    sheet = fighter.sheet
    turn = fighter.part(FightState)
    whole_turn = not turn.spent
    _pay(fighter, cost, report, everything=chosen.all)
    if changes := turn.changes_to(chosen.needs):
        report.say(f"{sheet.name} is {turn.posture}, and must be {chosen.needs} first: {changes} AP of the cost.")
    if chosen.moves and is_immobile(sheet):
        report.say(f"By the book, {sheet.name} must be carried until his mobility is repaired.")
    if able := save_once_to_act(scene, turn, fighter, report):
        _perform(scene, fighter, chosen, count, report)
        if chosen.tiring and whole_turn and (points_left(fighter) or 0) < chosen.cost:
            weary(scene, fighter, chosen.tiring, report)
    if (left_now := points_left(fighter)) is not None:
        report.show("AP", sheet.secret(f"{left_now:g} left"))
    return able


def _pay(fighter: Fighter, cost: float, report: Report, *, everything: bool) -> None:
    """Too few AP is pointed out, and left to the gamemaster. No button offers what would need it."""
    if not spend(fighter, cost, everything=everything):
        spend(fighter, 0, everything=True)
        report.say(fighter.sheet.secret(f"By the book, {fighter.sheet.name} lacks the {cost:g} AP for this.", ""))


def save_once_to_act(scene: Scene, turn: FightState, fighter: Fighter, report: Report) -> bool:
    """One save to act covers a round, or a shot that is drawn, aimed and fired would need three."""
    if turn.braced or not is_failing(fighter.sheet):
        return True
    turn.braced = save_to_act(scene, fighter.sheet, report)
    if not turn.braced:
        turn.take_posture("prone")
        show_status(fighter.sheet, report)
    return turn.braced


def _perform(scene: Scene, fighter: Fighter, chosen: CostedAction, count: int, report: Report) -> None:
    turn = fighter.part(FightState)
    turn.take_posture(chosen.posture or chosen.needs or turn.posture)
    turn.exposes = chosen.exposes or turn.exposes
    turn.gives = chosen.gives or (turn.gives if chosen.attack else "")
    turn.defence = chosen.defence or turn.defence
    turn.prepaid = chosen.name if chosen.attack else ""
    if chosen.moves:
        moved(scene.fight, fighter, count)
    if chosen.readies:
        turn.used = ""
    if chosen.retrieves:
        turn.dropped.clear()
    if chosen.name == "Dive roll":
        rolled = save(scene, fighter.sheet, "DEX", "to roll", report, DIVE_ROLL).passed
        report.say("Two squares, ending on one knee." if rolled else "One square, ending prone.")
        turn.take_posture("kneeling" if rolled else "prone")
        moved(scene.fight, fighter, 2 if rolled else 1)
        if scene.ground and (cell := cell_of(fighter)):
            stand(fighter, scattered(scene.ground, cell, facing_of(fighter), 2 if rolled else 1))
    if chosen.gives == "running" and scene.fight and turn.ran != scene.fight.round:
        if turn.ran and turn.ran == scene.fight.round - 1:
            weary(scene, fighter, RUNNING_ON_OPEN_GROUND, report)
        turn.ran = scene.fight.round


def weary(scene: Scene, fighter: Fighter, level: int, report: Report) -> None:
    if save_against_fatigue(scene, fighter.sheet, "against fatigue", report, level):
        show_status(fighter.sheet, report)


def attack_costs(turn: FightState, weapon: Weapon, modifiers: Sequence[Modifier] = ()) -> dict[str, float]:
    """The AP of each action that an attack takes and that is not yet paid for."""
    quick = named(modifiers, "quick-draw")
    same = turn.used == weapon.name
    needed = {
        "Draw weapon": turn.used and not same and weapon.sort != "body" and not quick,
        "Reload": same and weapon.single_shot,
        "Adjust weapon": same and weapon.stun_setting and weapon.stuns != turn.on_stun,
        "Aim": named(modifiers, "careful aim") and turn.gives != "careful aim",
    }
    if weapon.melee:
        needed["Flying tackle" if weapon.tackles else "Attack"] = not turn.prepaid
    else:
        needed["Quick-draw and fire" if quick else "Fire"] = not turn.prepaid
    return {name: cost_of(ACTIONS.find(name), turn) for name in needed if needed[name]}


def pay_for_attack(scene: Scene, attack: Attack, report: Report) -> bool:
    """Pay the AP, and make any save to act."""
    attacker, weapon = attack.attacker, attack.weapon
    if (fighter := scene.fighter(attacker)) is None:
        return save_to_act(scene, attacker, report)
    turn = fighter.part(FightState)
    costs = attack_costs(turn, weapon, attack.modifiers)
    if len(costs) > 1:
        report.say(", ".join(f"{name} {cost:g} AP" for name, cost in costs.items()))
    _pay(fighter, sum(costs.values()), report, everything=weapon.melee)
    if attack.item and not turn.holds(attack.item):
        report.say(f"By the book, {attacker.name} must first pick the weapon up.")
    report.footer = points_note(fighter)
    turn.gives = turn.prepaid = ""
    turn.take_posture(turn.posture)  # which ends any running or evading
    if not save_once_to_act(scene, turn, fighter, report):
        return False
    if weapon.melee:
        turn.brawled = scene.state(attack.target, FightState).brawled = True
    if weapon.sort == "thrown" and not weapon.single_shot:
        turn.drop(attack.item)
    elif weapon.sort != "body":
        turn.used = weapon.name
    if weapon.stun_setting:
        turn.on_stun = weapon.stuns
    return True
