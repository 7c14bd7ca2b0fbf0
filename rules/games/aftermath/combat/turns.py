"""Detailed Action Time: the countdown of phases, named actions, and the bookkeeping phase."""

from rules.errors import Refusal
from rules.games.aftermath.character.abilities import healing_rate, helpless, is_limp
from rules.games.aftermath.character.lists import ACTIONS, TimedAction
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.arithmetic import TURN
from rules.games.aftermath.checks.rolls import Rolls
from rules.games.aftermath.combat import countdown
from rules.games.aftermath.combat.countdown import VIOLENT, abilities_now, begins_on, kind_of, opening, pace
from rules.games.aftermath.combat.hexes.motion import pull_up
from rules.games.aftermath.combat.hexes.position import DISPLAY
from rules.games.aftermath.combat.misses import cook_off
from rules.games.aftermath.combat.movement import (
    CLOSE_IN,
    is_engaged,
    metres_to_foes,
    momentum,
    move_fighter,
    objection_to_moving,
)
from rules.games.aftermath.combat.situation import jam
from rules.games.aftermath.combat.weapons import chosen, in_hand, pick_up, put_away
from rules.games.aftermath.health.hazards.water import watch_footing
from rules.games.aftermath.health.incapacitation import clear_head_by_phase, faint, is_stunned, retch
from rules.games.aftermath.procedures.wrestling import break_free, holder_of
from rules.games.aftermath.state import Countdown, FightState, Stance
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.turns import Action, TurnRules
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.figures import Figure
from rules.plugin.model.scene import Scene
from rules.plugin.model.spots import cell_of
from rules.plugin.parsing.pairs import write_pairs
from rules.report import Report


class Turns(TurnRules):
    round_seconds = TURN
    actions = ACTIONS

    def slots(self, fight: Fight) -> list[Slot]:
        start = opening(fight)
        return [slot for fighter in fight.fighters for slot in countdown.slots_of(fight, fighter, start)]

    def join(self, scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
        others = [each for each in fight.fighters if each is not fighter]
        if fight.round == 1 and any(each.surprised for each in others):  # their phases must not move
            fight.part(Countdown).opening = opening(fight.model_copy(update={"fighters": others}))
        watch_footing(fighter.sheet)
        if fight.round:
            fighter.part(FightState).fixed = abilities_now(fighter.sheet)
        if fighter.initiative is None and "SPD" not in fighter.sheet.stats:
            report.say(fighter.sheet.secret(f"{fighter.sheet.name} has no SPD score, and so acts last.", ""))

    def begin_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            fighter.part(FightState).fixed = abilities_now(fighter.sheet)
        start = opening(fight)
        spills = fight.part(Countdown).spills
        report.say(*(f"Unless doused, the splash spreads a hex all round at strength {each}." for each in spills))
        spills.clear()
        for fighter in fight.fighters:
            _carry_on(fight, fighter, fighter.told_in(report))
            if fight.round == 1 and fighter.surprised and not helpless(fighter.sheet):
                rolls = Rolls(scene, fighter.told_in(report))
                if start > pace(fighter).pca:
                    fighter.part(FightState).off_guard = not rolls.save(fighter.sheet, "SPD", "to parry this turn")
                else:
                    fighter.part(FightState).off_guard = True
                    rolls.say(f"{fighter.sheet.name} has no time to parry this turn.")

    def begin_slot(self, scene: Scene, fight: Fight, slot: Slot, report: Report) -> None:
        fight.part(Countdown).phase = min(-slot.rank[0], max(1, opening(fight)))
        for fighter in fight.fighters:
            clear_head_by_phase(Rolls(scene, fighter.told_in(report)), fighter.sheet)
            if is_limp(fighter.sheet):
                fighter.sheet.part(Stance).posture, fighter.sheet.part(Stance).gait = "prone", ""
            if fighter.id in slot.fighters and kind_of(slot) != "end":
                _open_action(fight, fighter, slot, fighter.told_in(report))

    def end_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        fight.part(Countdown).phase = 0
        for fighter in fight.fighters:
            sheet = fighter.sheet
            turn = fighter.part(FightState)
            rolls = Rolls(scene, fighter.told_in(report))
            turn.left = 0 if helpless(sheet) else turn.left
            turn.doing = turn.doing if turn.left else ""
            turn.run_up = turn.run_up if turn.moving else 0
            turn.forget("resolves", "hurt", "attacks", "unguarded", "off_guard", "ambush", "planned_gun", "closing_on")
            turn.forget("moving", "moved_from", "moved_to", "ran", "backed", "stepped", "halted", "slip")
            if sheet.conditions and "HLH" in sheet.stats and fight.round % max(1, healing_rate(sheet)) == 0:
                faint(rolls, sheet)
                retch(rolls, sheet)
            if turn.fixed and turn.fixed != abilities_now(sheet) and not helpless(sheet):
                figures = write_pairs(abilities_now(sheet))
                rolls.say(sheet.secret(f"Bookkeeping: {sheet.name} now has {figures}.", ""))

    def end_fight(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            fighter.sheet.part(Stance).posture = "standing"
            fighter.sheet.part(Stance).hold()
            fighter.sheet.lift("Dazed", "Stunned")
            pick_up(fighter.sheet)

    def act(self, scene: Scene, fighter: Fighter, action: Action, count: int, report: Report) -> None:
        assert scene.fight is not None
        deed = self.actions.find(action.name)
        sheet = fighter.sheet
        turn = fighter.part(FightState)
        rolls = Rolls(scene, report)
        begun = begins_on(scene.fight, fighter)
        SHEET.vitals.need_able(sheet, "do that")
        if deed.name in VIOLENT and (reason := jam(scene, sheet, in_hand(sheet))):
            raise Refusal(reason)
        if deed.name in VIOLENT and is_stunned(sheet):
            report.say(f"By the book, {sheet.name} is stunned, and cannot attack.")
        if deed.name == "Pull up":
            _pull_up(scene, scene.fight, fighter, report)
            return
        if momentum(scene, sheet):
            report.say(f"By the book, {sheet.name} must first stop moving.")
        if turn.attacks:
            report.say(f"By the book, {sheet.name}'s action is spent.")
        turn.forget("doing", "left")
        turn.moving = deed.name if deed.pace else ""
        turn.run_up = turn.run_up if deed.name == CLOSE_IN else 0
        if deed.pace:
            phases = min(begun, pace(fighter).pca * count)
            move_fighter(scene.fight, fighter, deed, phases, report)
            if count > 1 and not fighter.declared:  # The actions that would begin meanwhile are spent on it.
                turn.moved_from = begun
                turn.moved_to = begun - phases + 1
            return
        _begin(scene.fight, fighter, deed, begun, count, report)
        if not (deed.engaged and is_engaged(scene, sheet)) or rolls.save(sheet, deed.engaged, "while engaged"):
            _take_effect(rolls, fighter, deed, count)
        else:
            report.lead(f"{sheet.name} is too hard pressed, and the action is lost.")

    def plan(self, fighter: Fighter, request: AttackRequest) -> None:
        turn = fighter.part(FightState)
        turn.forget("doing", "left", "moving")
        weapon = chosen(fighter.sheet, request.weapon).numbers
        turn.planned_gun = bool(weapon.bdg)
        turn.closing_on = "" if weapon.missile else request.target.name

    def happens_in(self, fight: Fight, fighter: Fighter, slot: Slot, weapon: str | None) -> bool:
        """With an MNA of 0, an action ends in every second turn."""
        return fight.round % 2 == 0 if not pace(fighter).mna else kind_of(slot) in ("act", "ambush")

    def has_later_chance(self, fight: Fight, fighter: Fighter, slot: Slot) -> bool:
        """A declared blow waits for as long as the turn has another action in which to close."""
        own = countdown.slots_of(fight, fighter, opening(fight))
        return bool(fighter.part(FightState).closing_on) and any(each.rank > slot.rank for each in own)

    def note(self, fight: Fight, fighter: Fighter) -> str:
        turn = fighter.part(FightState)
        notes = {turn.doing: True, turn.moving: True, "cannot parry": turn.off_guard, "jammed": turn.jammed}
        return ", ".join(note.lower() for note, holds in notes.items() if note and holds)


def _open_action(fight: Fight, fighter: Fighter, slot: Slot, report: Report) -> None:
    turn = fighter.part(FightState)
    now = fight.part(Countdown).phase
    turn.forget("unguarded", "attacks", "stepped")
    turn.moving = turn.moving if fighter.declared and not cell_of(fighter) else ""
    if turn.ambush and kind_of(slot) != "ambush" and slot.key.endswith(".1"):
        turn.forget("moved_from", "moved_to")  # The ambush's move was free.
    turn.doing = turn.doing if turn.resolves <= now else ""
    if turn.lost and not turn.doing:
        turn.lost, turn.stepped = False, True
        turn.doing, turn.resolves = "Recovering", max(1, pace(fighter).resolves(now))
    if turn.closing_on and not cell_of(fighter):
        _close_on_target(fight, fighter, report)


def _close_on_target(fight: Fight, fighter: Fighter, report: Report) -> None:
    """With no map, an action in which the target of a declared blow is out of reach is spent on closing in."""
    turn = fighter.part(FightState)
    sheet = fighter.sheet
    way = ACTIONS.find(CLOSE_IN)
    gap = next((metres for foe, metres in metres_to_foes(fight, fighter) if foe.sheet.name == turn.closing_on), 0)
    turn.moving = CLOSE_IN if gap > in_hand(sheet).reach and not objection_to_moving(sheet, way) else ""
    if turn.moving and not helpless(sheet):
        move_fighter(fight, fighter, way, pace(fighter).pca, Report(""))
        report.say(f"{sheet.name} closes in on {turn.closing_on}, from {gap} m.")


def _pull_up(scene: Scene, fight: Fight, fighter: Fighter, report: Report) -> None:
    if not (scene.ground and cell_of(fighter) and momentum(scene, fighter.sheet)):
        report.say(f"{fighter.sheet.name} is at a standstill.")
        return
    metres = 1 if scene.ground.scale in ("", DISPLAY) else 10
    pull_up(
        Figure(scene, fight, scene.ground, fighter, metres, lambda each: not each.hidden, SHEET.vitals.can_act), report
    )


def _begin(fight: Fight, fighter: Fighter, deed: TimedAction, begun: int, count: int, report: Report) -> None:
    own = pace(fighter)
    turn = fighter.part(FightState)
    sheet = fighter.sheet
    if own.mna and own.resolves(begun) < 1:
        report.say(f"By the book, too few phases are left for {sheet.name} to finish an action.")
    turn.doing = deed.name
    countdown.schedule(fight, fighter, begun, count if own.mna else 2 * count)
    if deed.name == "Fire Weapon" and in_hand(sheet).numbers.bdg and count == 1 and not turn.left:
        turn.resolves = own.fires(begun)
    when = "runs on into the next turn" if turn.left else f"resolves on phase {turn.resolves}"
    report.say(sheet.secret(f"Begun on phase {begun}, it {when}.", ""))
    if deed.name in VIOLENT and not fighter.declared:
        report.say("Roll it when the tracker comes back to it.")


def _carry_on(fight: Fight, fighter: Fighter, report: Report) -> None:
    turn = fighter.part(FightState)
    sheet = fighter.sheet
    if not turn.left:
        return
    countdown.schedule(fight, fighter, max(1, pace(fighter).bap), turn.left)
    when = sheet.secret(f"on phase {turn.resolves}", "this turn")
    report.say(f"{sheet.name}'s {turn.doing} {'goes on all this turn' if turn.left else f'resolves {when}'}.")


def _take_effect(rolls: Rolls, fighter: Fighter, deed: TimedAction, count: int) -> None:
    sheet = fighter.sheet
    turn = fighter.part(FightState)
    if deed.name == "Defend":
        rolls.say(f"{deed.about}.")
    elif deed.name == "Alter Position":
        stance = sheet.part(Stance)
        stance.posture = "prone" if stance.posture == "standing" else "standing"
        rolls.say(f"{sheet.name} is now {stance.posture}.")
    elif deed.name == "Exchange Weapons":
        if not pick_up(sheet):
            put_away(sheet, in_hand(sheet))
        rolls.say(f"In hand: {in_hand(sheet).name}.")
    elif deed.name == "Reload Weapon":
        weapon = chosen(sheet, None)
        turn.fired.pop(weapon.name, None)
        rolls.say(f"The {weapon.name} is loaded." if weapon.shoots else f"The {weapon.name} needs no loading.")
    elif deed.name == "Break Free":
        break_free(rolls, sheet, holder_of(rolls.scene, sheet))
    elif deed.name == "Clear Weapon":
        turn.jammed = max(0, turn.jammed - count)
        rolls.say("One more action will clear it." if turn.jammed else "The gun is clear.")
        for cooking in sheet.running("Cook-off"):
            sheet.lift("Cook-off")
            if rolls.chance("It goes off in the hand", 50, 100):
                cook_off(rolls, sheet, cooking)
