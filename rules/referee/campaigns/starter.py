"""The ready-made party and foes that a new campaign offers."""

from rules.errors import Refusal
from rules.plugin.contract.stats import Stock
from rules.plugin.model.sheet import Sheet
from rules.referee.characters.managing import take_up, welcome
from rules.referee.core.actions import Press, action
from rules.referee.core.records import Character
from rules.referee.core.replies import Button, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.controls.actions import JOIN_BUTTON, READY_MADE, READY_MADE_BUTTON
from rules.referee.encounters.display.render import names
from rules.referee.encounters.lookup import unclaimed
from rules.referee.encounters.turns.rounds import start_first_fight
from rules.report import Report
from rules.text import bold, code


def starter_buttons() -> list[Button | Menu]:
    return [READY_MADE_BUTTON, _fight.button("Try a fight"), _style.button("Compact replies", "compact")]


@action("style")
def _style(session: Session, press: Press) -> Reply:
    campaign = session.need_gm("change the style of replies")
    campaign.compact = press.args[0] == "compact"
    if campaign.compact:
        report = Report("Replies are compact", ["A check or an attack takes four lines. Details has the working."])
        return Reply(report, controls=[_style.button("Full replies", "full")])
    report = Report("Replies are full", ["A check or an attack shows its working."])
    return Reply(report, controls=[_style.button("Compact replies", "compact")])


@action(READY_MADE.name)
def _offer(session: Session, press: Press) -> Reply:
    session.need_campaign()
    party = session.game().starter.party
    report = Report("A ready-made party", [f"{bold(each.name)} {each.about}" for each in party])
    report.footer = "Their figures are our own, not the book's." if all(each.ours for each in party) else ""
    buttons: list[Button | Menu] = [_take.button(f"Play {each.name}", each.name) for each in party]
    return Reply(report, private=True, controls=buttons)


@action("take")
def _take(session: Session, press: Press) -> Reply:
    session.need_campaign()
    stock = next((each for each in session.game().starter.party if each.name == press.args[0]), None)
    if stock is None:
        raise Refusal(f"That character is from another game. Make your own with {code('/character create')}.")
    here = session.characters.exact(stock.name)
    reply = take_up(session, here) if here else welcome(session, _built(session, stock))
    _bring_to_the_fight(session, here, reply)
    return reply


@action("try")
def _fight(session: Session, press: Press) -> Reply:
    """If nobody has a character yet, the ready-made party takes the field, for players to claim."""
    session.need_gm("start a fight")
    missing = () if session.party() else session.game().starter.party
    added = [session.characters.add(Character.of(_built(session, stock), 0)) for stock in missing]
    reply = start_first_fight(session, added)
    if added:
        reply.report.say("Players: take one of them with Ready-made party.")
        reply.controls.append(READY_MADE_BUTTON)
    return reply


def _bring_to_the_fight(session: Session, taken: Character | None, reply: Reply) -> None:
    """Offer to join the encounter here. If the character is in it already, say whom that leaves to the gamemaster."""
    fight = session.fight
    if fight is None:
        return
    if taken is None or not fight.fighter(taken):
        reply.controls.append(JOIN_BUTTON)
        return
    reply.report.say(f"{taken.name} is in the fight already.")
    if left := unclaimed(fight.fighters):
        reply.report.say(f"The gamemaster still plays {names(left)}.")


def _built(session: Session, stock: Stock) -> Sheet:
    game = session.game()
    sheet = game.sheet.build(stock, game.id, session.dice)
    sheet.npc = False
    return sheet
