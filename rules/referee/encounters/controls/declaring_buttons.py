"""Answers the controls that add words to a declaration, take it back, repeat the last, or end the declaring."""

from dataclasses import replace

from rules.errors import Refusal
from rules.plugin.model.fight import Fighter
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Answer, Blank, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combat.aim import Aim
from rules.referee.encounters.combat.offers import Attack, Offers
from rules.referee.encounters.controls import actions
from rules.referee.encounters.controls.choosing import candidates, own_in_turn, unit_of
from rules.referee.encounters.controls.offered import TurnControls
from rules.referee.encounters.display.render import names
from rules.referee.encounters.lookup import fighter_of, is_out, run_by
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns import play_by_post
from rules.referee.encounters.turns.declarations import (
    declare_action,
    declare_attack,
    declare_check,
    declare_move,
    declare_words,
)
from rules.referee.encounters.turns.declaring import Declaring, record
from rules.referee.encounters.turns.plans import LastPlan, Plan, forget_plan, may_repeat
from rules.referee.encounters.turns.resolving import resolve
from rules.referee.encounters.turns.turn_tokens import need_turn
from rules.referee.moving.offered import may_move
from rules.report import Report
from rules.text import code


@action(actions.DECLARE.name)
def _declare(session: Session, press: Press) -> Answer:
    fight = need_turn(session, press.args[0])
    fighter = candidates(session, fight, Offers(session, fight), press.arg(1))[0]
    blank = Blank("Action", fighter.part(Plan).words, "What do they do this round?", long=True)
    return _declared.form(fighter.group or fighter.sheet.name, [blank], press.args[0], fighter.character)


@action("declared")
def _declared(session: Session, press: Press) -> Reply:
    fight, roster = need_turn(session, press.args[0]), session.characters
    fighter = fighter_of(fight, roster.playable(roster.by_key(press.args[1])))
    unit = unit_of(fighter, Offers(session, fight).in_turn) or [fighter]
    return record(session, fight, unit, press.values[0], None, Aim())


@action(actions.CANCEL.name)
def _cancel(session: Session, press: Press) -> Reply:
    fight = need_turn(session, press.args[0])
    fighters = candidates(session, fight, Offers(session, fight), press.args[1])
    if not any(fighter.declared for fighter in fighters):
        raise Refusal(f"{names(fighters)} has nothing declared. Choose a target or an action.")
    report = Report(f"{names(fighters)}: declaration cancelled")
    plan = fighters[0].part(Plan)
    if plan.action and plan.action_taken:
        report.say(f"{plan.action} has taken effect already. {code('/undo')} takes that back.")
    for fighter in fighters:
        forget_plan(fighter)
    session.log.character = fighters[0].sheet
    controls = TurnControls(session, fight).deeds(fighters, press.args[1])
    return Reply(report, private=fighters[0].sheet.npc, controls=controls)


@action(actions.REPEAT.name)
def _repeat(session: Session, press: Press) -> Reply:
    """For all of theirs who have not declared."""
    fight = need_turn(session, press.args[0])
    offers = Offers(session, fight)
    own_in_turn(session, fight, offers)
    idle = [fighter for fighter in run_by(session, offers.in_turn) if may_repeat(fighter)]
    if idle:
        declaring = Declaring(session, fight, idle)
        if [fighter for fighter in idle if _repeat_orders(session, fight, offers, fighter)]:
            return declaring.reply()
    raise Refusal("Nobody of yours has last orders that can be repeated now. Choose a target or an action.")


@action(actions.NUDGE.name)
def _nudge(session: Session, press: Press) -> Reply:
    need_turn(session, press.args[0])
    return play_by_post.nudge(session)


@action(actions.SKIP.name)
def _skip(session: Session, press: Press) -> Reply:
    need_turn(session, press.args[0])
    return play_by_post.skip(session, None)


@action(actions.RESOLVE.name)
def _resolve(session: Session, press: Press) -> Reply:
    need_turn(session, press.args[0])
    return resolve(session)


def _repeat_orders(session: Session, fight: Encounter, offers: Offers, fighter: Fighter) -> bool:
    """Declare as much of their last orders as the book still allows. Returns whether any of it stands."""
    last = fighter.part(LastPlan)
    if counts := [each.count for each in offers.to(fighter).actions if each.name == last.action]:
        declare_action(session, fighter, session.game().turns.actions.find(last.action), min(last.count, max(counts)))
        if last.check and not any(is_out(session, each) for each in fight.among([last.against or 0])):
            declare_check(session, fighter, last.check, last.against)
    figure = may_move(session, offers, fighter)
    if figure and last.route and any(foe.id == last.route.towards for foe in figure.foes):
        declare_move(session, fighter, last.route.model_copy())
    targets = [each.sheet for each in fight.fighters if each.character in last.targets]
    attack = Attack(fighter.sheet, targets, Aim(last.weapon, modifier=last.modifier, tapped=True))
    if targets and not offers.objection(attack):
        if attack.prepare(session).needs_range:
            attack = replace(attack, aim=replace(attack.aim, fallback_range=last.fallback_range))
        declare_attack(session, fighter, attack)
    if last.words and (fighter.declared or not (last.targets or last.action or last.route)):
        declare_words(session, fighter, last.words)
    return bool(fighter.declared)
