"""Answers the controls that add words to a declaration, take it back, repeat the last, or end the declaring."""

from rules.errors import Refusal
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Answer, Blank, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combat.aim import Aim
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.controls import actions
from rules.referee.encounters.controls.choosing import candidates, own_in_turn, unit_of
from rules.referee.encounters.controls.last_orders import LastOrders
from rules.referee.encounters.controls.offered import TurnControls
from rules.referee.encounters.display.render import names
from rules.referee.encounters.lookup import fighter_of, run_by
from rules.referee.encounters.turns import play_by_post
from rules.referee.encounters.turns.declaring import Declaring, record
from rules.referee.encounters.turns.plans import Plan, forget_plan
from rules.referee.encounters.turns.resolving import resolve
from rules.referee.encounters.turns.turn_tokens import need_turn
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
    idle = [fighter for fighter in run_by(session, offers.in_turn) if LastOrders(session, offers, fighter).stand]
    if not idle:
        raise Refusal("Nobody of yours has last orders that can be repeated now. Choose a target or an action.")
    declaring = Declaring(session, fight, idle)
    for fighter in idle:
        LastOrders(session, offers, fighter).repeat()
    return declaring.reply()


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
