"""`/encounter declare`, and the reply to any declaration."""

from collections.abc import Iterator

from rules.errors import Refusal
from rules.plugin.model.fight import Fighter
from rules.referee.core.replies import Button, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.attacks import targets_named
from rules.referee.encounters.combat.aim import Aim
from rules.referee.encounters.combat.offers import Attack, Offers, planned_attack
from rules.referee.encounters.controls import actions
from rules.referee.encounters.controls.choosing import unit_of
from rules.referee.encounters.controls.offered import TurnControls
from rules.referee.encounters.display.render import declared_words, names
from rules.referee.encounters.lookup import acting, is_out, need_fight, run_by, without_orders
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.declarations import declare_action, declare_attack, declare_words, hand_over
from rules.referee.encounters.turns.order import awaited, is_declaring
from rules.referee.encounters.turns.plans import MAX_WORDS, Plan, has_plan
from rules.referee.encounters.turns.turn_tokens import turn_token
from rules.report import Report
from rules.text import bold, code

LISTED_AT_MOST = 20


def declare(session: Session, words: str | None, target: str | None, character: str | None, aim: Aim) -> Reply:
    fight = need_fight(session)
    return record(session, fight, acting(session, fight, character), words or "", target, aim)


def record(
    session: Session, fight: Encounter, fighters: list[Fighter], words: str, target: str | None, aim: Aim
) -> Reply:
    """Words that are just the name of one of the book's actions are that action."""
    words, game = " ".join(words.split()), session.game()
    if not target and (not words or aim != Aim()):
        who = fighters[0].sheet.name
        raise Refusal(f"Say what {who} does with {code('action:')}, or name a {code('target:')} to attack.")
    action = game.turns.actions.exact(words) if words else None
    declaring = Declaring(session, fight, fighters)
    for fighter in fighters:
        game.sheet.vitals.need_able(fighter.sheet, "declare")
        if action and (action.with_attack or not target):
            declare_action(session, fighter, action, 1)
        elif words:
            declare_words(session, fighter, words)
        if target:
            declare_attack(session, fighter, Attack(fighter.sheet, targets_named(session, fighter.sheet, target), aim))
    return declaring.reply()


class Declaring:
    """Made before some fighters declare, to note how things stood. Once they have, it gives the reply."""

    def __init__(self, session: Session, fight: Encounter, fighters: list[Fighter]) -> None:
        self._session = session
        self._fight = fight
        self._fighters = fighters
        self._held_up = is_declaring(fight) and bool(awaited(session, fight))
        self._plan = fighters[0].part(Plan).model_copy()
        self._declared = declared_words(fighters[0], 2 * MAX_WORDS)

    def reply(self) -> Reply:
        session, fight = self._session, self._fight
        fighters = self._fighters = [fighter for fighter in self._fighters if fighter.declared]
        report = Report(f"{names(fighters)} {'declares' if len(fighters) == 1 else 'declare'}")
        report.say(*self._declarations(), *self._warnings())
        session.log.character = fighters[0].sheet
        reply = Reply(report, private=any(fighter.sheet.npc for fighter in fighters))
        if not Offers(session, fight).declaring:
            for fighter in fighters:
                hand_over(session, fighter, report)
            return reply
        if menu := self._check_menu():
            report.say("Choose which from the menu, and it is rolled when its step comes.")
            reply.controls = [*menu, *self._controls([], private=reply.private)]
            return with_awaited(session, fight, reply) if self._held_up else reply
        idle = without_orders(session, run_by(session, Offers(session, fight).in_turn))
        idle = idle if reply.private else [each for each in idle if not (each.sheet.npc or each.hidden)]
        reply.controls = self._controls(idle, private=reply.private)
        if idle:
            report.say(f"The controls below are for {idle[0].group or idle[0].sheet.name}.")
            report.show("No orders yet", names(idle))
        elif fight.pace == "live" and _all_have_declared(session, fight):
            report.say("All have declared. Next takes the round step by step; the gamemaster's Resolve plays it all.")
            reply.controls.append(actions.RESOLVE.button("Resolve", turn_token(session, fight), style="success"))
        return with_awaited(session, fight, reply) if self._held_up else reply

    def _check_menu(self) -> list[Menu]:
        """For those of this group whose action is for a roll, and who have yet to say which."""
        offered = TurnControls(self._session, self._fight)
        unit = unit_of(self._fighters[0], offered.offers.in_turn)
        undecided = [each for each in unit if each.part(Plan).action and not each.part(Plan).check]
        return offered.check_menu(undecided, str(self._fighters[0].id))

    def _declarations(self) -> list[str]:
        said = [declared_words(fighter, 2 * MAX_WORDS) for fighter in self._fighters]
        if len(set(said)) == 1:
            return said[:1]
        each = zip(self._fighters[:LISTED_AT_MOST], said, strict=False)
        return [f"{bold(fighter.sheet.name)} · {words}" for fighter, words in each]

    def _warnings(self) -> Iterator[str]:
        fighter, old = self._fighters[0], self._plan
        plan = fighter.part(Plan)
        dropped = (old.targets and not plan.targets) or (old.route and old.route != plan.route)
        if dropped or (old.action and old.action != plan.action):
            yield f"This replaces “{self._declared}”."
        if not (plan.targets or plan.action or plan.route):
            yield "Words alone roll nothing. To have something rolled, choose a target or an action as well."
        if has_plan(fighter):
            attack = planned_attack(self._session, fighter)
            prepared = attack.ahead().prepare(self._session)
            if prepared.closed_from and (prepared.mapped or self._session.game().offers.closes_unasked):
                yield f"The target is {prepared.closed_from.distance} away, so a move comes first."
            elif prepared.closed_from and not plan.action:
                yield f"The target is out of reach, at {prepared.closed_from.distance}. Declare a move as well."
            if prepared.request.distance and plan.tapped:
                yield f"Range: {prepared.request.distance}"

    def _controls(self, idle: list[Fighter], *, private: bool) -> list[Button | Menu]:
        """Ways to add to it or take it back. The gamemaster also gets the next of theirs who has no orders."""
        session, fight, fighter = self._session, self._fight, self._fighters[0]
        offered, token = TurnControls(session, fight), turn_token(session, fight)
        cancel = actions.CANCEL.button("Cancel", token, fighter.id)
        if idle and private:
            return [*offered.private(idle), cancel]
        if idle:
            return [*offered.deeds(idle[:1], str(idle[0].id)), cancel, *offered.passing()]
        return [*offered.additions(self._fighters), cancel, *offered.passing()]


def _all_have_declared(session: Session, fight: Encounter) -> bool:
    """Of those in sight who are up."""
    return all(each.declared or each.hidden or is_out(session, each) for each in fight.fighters)


def with_awaited(session: Session, fight: Encounter, reply: Reply) -> Reply:
    """The last player to declare calls the gamemaster."""
    waiting = awaited(session, fight)
    reply.report.show("Awaited", names(waiting) or "nobody: the round can be resolved")
    if not waiting:
        idle = without_orders(session, [fighter for fighter in fight.fighters if not fighter.hidden])
        if idle and not reply.private:
            reply.report.show("No orders yet", names(idle))
        calls = {control.call for control in reply.controls}
        closing = TurnControls(session, fight).closing()
        reply.controls += [control for control in closing if control.call not in calls]
        reply.ping = [] if session.gm else session.need_campaign().gms
    return reply
