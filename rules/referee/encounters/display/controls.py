"""Answers the buttons of `prompts`."""

from rules.errors import Refusal
from rules.plugin.model.fight import Fighter
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Answer, Blank, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.attacks import Aim, planned, strike, take_action
from rules.referee.encounters.combatants.joining import join
from rules.referee.encounters.display import prompts
from rules.referee.encounters.lookup import fighter_of, is_out, next_to_attack, run_by
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns import play_by_post
from rules.referee.encounters.turns.order import is_declaring
from rules.referee.encounters.turns.plans import has_plan
from rules.referee.encounters.turns.resolving import resolve
from rules.referee.encounters.turns.rounds import pass_turn
from rules.referee.encounters.turns.turn_tokens import redeem
from rules.text import code


@action(prompts.JOIN)
def _join(session: Session, press: Press) -> Reply:
    return join(session, None)


@action(prompts.NEXT)
def _next(session: Session, press: Press) -> Reply:
    redeem(session, press.args[0])
    return pass_turn(session)


@action(prompts.ATTACK)
def _attack(session: Session, press: Press) -> Reply:
    fight = redeem(session, press.args[0])
    target = next((each for each in fight.fighters if each.character == press.values[0] and not each.hidden), None)
    if target is None:
        raise Refusal(f"That target is no longer here. Choose another, or use {code('/attack')}.")
    own = _own(session, fight)
    own = [each for each in own if each.side != target.side] or own
    if is_declaring(fight):
        return play_by_post.record(session, fight, own[0], "", [target.sheet], Aim())
    return strike(session, next_to_attack(fight, own).sheet, [target.sheet], Aim())


@action(prompts.AS_DECLARED)
def _as_declared(session: Session, press: Press) -> Reply:
    fighter = next(filter(has_plan, _own(session, redeem(session, press.args[0]))), None)
    if fighter is None:
        raise Refusal(f"You have no declared attack left to make. Use {code('/attack')}.")
    return strike(session, fighter.sheet, *planned(session, fighter))


@action(prompts.ACT)
def _act(session: Session, press: Press) -> Reply:
    """Those of theirs who share the turn all do it, apart from any who have attacked."""
    fight = redeem(session, press.args[0])
    own = _own(session, fight)
    fresh = [fighter for fighter in own if fighter.id not in fight.turn.attacked]
    return take_action(session, fresh or own, press.args[1])


@action(prompts.DECLARE)
def _declare(session: Session, press: Press) -> Answer:
    fight = redeem(session, press.args[0])
    fighter = _own(session, fight)[0]
    blank = Blank("Action", fighter.declared, "What do they do this round?", long=True)
    return _declared.form(fighter.sheet.name, [blank], press.args[0], fighter.character)


@action("declared")
def _declared(session: Session, press: Press) -> Reply:
    fight, roster = redeem(session, press.args[0]), session.characters
    fighter = fighter_of(fight, roster.playable(roster.by_key(press.args[1])))
    return play_by_post.record(session, fight, fighter, press.values[0], [], Aim())


@action(prompts.NUDGE)
def _nudge(session: Session, press: Press) -> Reply:
    redeem(session, press.args[0])
    return play_by_post.nudge(session)


@action(prompts.SKIP)
def _skip(session: Session, press: Press) -> Reply:
    redeem(session, press.args[0])
    return play_by_post.skip(session, None)


@action(prompts.RESOLVE)
def _resolve(session: Session, press: Press) -> Reply:
    redeem(session, press.args[0])
    return resolve(session)


def _own(session: Session, fight: Encounter) -> list[Fighter]:
    """Whom a press is for: their own who are up, or who have yet to declare. A gamemaster can stand in for a player."""
    if is_declaring(fight):
        able = [fighter for fighter in fight.fighters if not is_out(session, fighter)]
        own = sorted(run_by(session, able), key=lambda fighter: bool(fighter.declared))
        if not own:
            raise Refusal(f"You have nobody here who can declare. Use {code('/encounter join')}.")
        return own
    up = fight.among(fight.turn.up)
    own = run_by(session, up) or (up if session.gm else [])
    if not own:
        raise Refusal(f"It is not your turn. To act out of turn, use {code('/attack')} or {code('/encounter act')}.")
    return own
