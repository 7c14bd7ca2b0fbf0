"""Answers the controls that join, act, pass the turn and end the fight."""

from dataclasses import replace

from rules.errors import Refusal
from rules.plugin.model.fight import Fighter
from rules.referee.checks.skills import CheckAsk
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combat.actions import take_action
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.combatants.joining import join
from rules.referee.encounters.controls import actions
from rules.referee.encounters.controls.choosing import candidates, own_in_turn, unit_of
from rules.referee.encounters.controls.turn_checks import turn_checks
from rules.referee.encounters.display.prompts import NEWS, private_prompt, with_what_follows
from rules.referee.encounters.display.render import show_order
from rules.referee.encounters.lookup import need_fight
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns import rounds
from rules.referee.encounters.turns.declarations import declare_action, declare_check
from rules.referee.encounters.turns.declaring import Declaring
from rules.referee.encounters.turns.turn_tokens import is_current, need_turn
from rules.referee.journal.entries import recall
from rules.report import Report
from rules.text import code, for_gm, for_players


@action(actions.JOIN.name)
def _join(session: Session, press: Press) -> Reply:
    """Someone with no character is offered the ready-made ones. Someone who is fighting already is told so."""
    fight, sheet = need_fight(session), session.characters.active()
    if sheet is None:
        ways = f"Take a ready-made one, or make your own with {code('/character create')}."
        return Reply(Report("You have no character here", [ways]), private=True, controls=[actions.READY_MADE_BUTTON])
    if sheet.npc:
        raise Refusal(f"Join is for a player's character. Bring in an NPC with {code('/encounter add')}.")
    if fight.fighter(sheet):
        report = Report(f"{sheet.name} is in the fight", ["You are told when it is your turn."])
        return Reply(show_order(session, fight, report), private=True)
    return join(session, None)


@action(actions.NEXT.name)
def _next(session: Session, press: Press) -> Reply:
    need_turn(session, press.args[0])
    return rounds.pass_turn(session, tapped=True)


@action(actions.END.name)
def _end(session: Session, press: Press) -> Reply:
    need_turn(session, press.args[0])
    return rounds.end(session)


@action(actions.DETAILS.name)
def _details(session: Session, press: Press) -> Reply:
    """The gamemaster's view of a turn's message. While that turn lasts, it has the controls for their NPCs."""
    entry, note = recall(session, press.number(), live=False)
    session.need_gm("see the details")
    fight = session.fight
    if fight and not entry.undone and is_current(session, fight, press.args[1]):
        return private_prompt(session, fight, Report("", note.memo.get(NEWS, [])))
    return Reply(note.report, private=True)


@action(actions.MORE.name)
def _more(session: Session, press: Press) -> Reply:
    """All that one of their own may do. Its menu turns to another of them."""
    fight = need_turn(session, press.args[0])
    offers = Offers(session, fight)
    own_in_turn(session, fight, offers)
    if not press.values:
        return private_prompt(session, fight)
    return private_prompt(session, fight, focus=candidates(session, fight, offers, press.values[0])[0]).in_place()


@action(actions.ACT.name)
def _act(session: Session, press: Press) -> Reply:
    """A button with no count was made without asking the game, so the action is simply tried."""
    fight = need_turn(session, press.args[0])
    if not press.arg(2):
        own = candidates(session, fight, Offers(session, fight), actions.OWN)
        return take_action(session, unit_of(own[0], own), session.game().turns.actions.find(press.args[1]))
    return _do(session, fight, press.args[1], press.number(2), press.args[3])


@action(actions.ACT_FROM_MENU.name)
def _act_from_menu(session: Session, press: Press) -> Reply:
    count, _, name = press.values[0].partition(" ")
    return _do(session, need_turn(session, press.args[0]), name, int(count), press.args[1])


@action(actions.ROLL.name)
def _roll(session: Session, press: Press) -> Reply:
    fight = need_turn(session, press.args[0])
    offers = Offers(session, fight)
    own = candidates(session, fight, offers, press.values[0].split()[0])
    check = next((each for each in turn_checks(offers, own) if each.value == press.values[0]), None)
    if check is None:
        raise Refusal("That cannot be rolled now. Choose something else.")
    if offers.declaring:
        declaring = Declaring(session, fight, [check.fighter])
        declare_check(session, check.fighter, check.name, check.opponent.id if check.opponent else None)
        return declaring.reply()
    against = check.opponent.sheet.name if check.opponent else None
    reply = CheckAsk(name=check.name, against=against, key=check.fighter.character).run(session)
    return with_what_follows(session, fight, [check.fighter], replace(reply, controls=[]))


def _do(session: Session, fight: Encounter, name: str, count: int, who: str) -> Reply:
    """Declare an action or take it, for the first of theirs who may, and for that one's group."""
    offers, chosen = Offers(session, fight), session.game().turns.actions.find(name)
    own = candidates(session, fight, offers, who)
    able = [fighter for fighter in own if _is_offered(offers, fighter, chosen.name, count)]
    if not able:
        hint = (for_gm if session.gm else for_players)(offers.to(own[0]).hint)
        raise Refusal(f"{own[0].sheet.name} cannot do that now. {hint or 'Choose something else.'}")
    fighters = unit_of(able[0], able)
    if not offers.declaring:
        return take_action(session, fighters, chosen, count)
    declaring = Declaring(session, fight, fighters)
    for fighter in fighters:
        declare_action(session, fighter, chosen, count)
    return declaring.reply()


def _is_offered(offers: Offers, fighter: Fighter, name: str, count: int) -> bool:
    return any(each.name == name and each.count == count for each in offers.to(fighter).actions)
