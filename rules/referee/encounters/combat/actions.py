"""`/encounter act` and `/stance`."""

from rules.errors import Refusal
from rules.plugin.contract.turns import Action
from rules.plugin.model.fight import Fighter
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.display.prompts import with_what_follows
from rules.referee.encounters.display.render import in_sight, names, under_name
from rules.referee.encounters.lookup import acting, actors, need_fight
from rules.referee.encounters.turns.declarations import declare_action, need_unmapped
from rules.report import Report
from rules.text import code, listing


def stance(session: Session, chosen: str, character: str | None) -> Reply:
    """An NPC's is the gamemaster's secret."""
    sheets = actors(session, character)
    session.log.character = sheets[0]
    for sheet in sheets:
        report = Report(f"{listing(each.name for each in sheets)}: stance")
        session.game(sheet=sheet).combat.stance(session, sheet, chosen, report)
    return Reply(report, private=any(sheet.npc for sheet in sheets))


def act(session: Session, action: str, count: int, character: str | None) -> Reply:
    fight, game = need_fight(session), session.game()
    if not len(game.turns.actions):
        raise Refusal(f"{game.name} has no named actions. Use {code('/attack')} or {code('/skill')}.")
    fighters = acting(session, fight, character)
    offers = Offers(session, fight)
    early = [each for each in in_sight(fighters) if fight.round and each.id not in fight.turn.up]
    reply = take_action(session, fighters, game.turns.actions.find(action), count)
    if early and not offers.declaring:
        reply.report.say(f"Out of turn: {names(early)}.")
    return reply


def take_action(session: Session, fighters: list[Fighter], action: Action, count: int = 1) -> Reply:
    """It takes effect at once. At a time for declaring, it also stands as what they have declared."""
    fight, turns = need_fight(session), session.game().turns
    declaring = Offers(session, fight).declaring
    shown = in_sight(fighters)
    report = Report(f"{names(shown)}: {action.name}")
    for fighter in fighters:
        own = report if len(shown) == 1 and fighter is shown[0] else Report("")
        need_unmapped(session, fighter, action)
        turns.act(session, fighter, action, count, own)
        if own is not report and any(fighter is each for each in shown):
            report.say(*under_name(fighter.sheet, own))
        if declaring:
            declare_action(session, fighter, action, count, taken=True)
    if not report.lines and action.about:
        report.say(action.about)
    session.log.character = shown[0].sheet
    session.log.step = True
    return with_what_follows(session, fight, fighters, Reply(report, private=shown[0].hidden))
