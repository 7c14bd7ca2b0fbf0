"""*Repeat last orders*: how much of a fighter's last declaration the book still allows, and declaring that again."""

from dataclasses import replace

from rules.plugin.model.fight import Fighter
from rules.referee.core.session import Session
from rules.referee.encounters.combat.aim import Aim
from rules.referee.encounters.combat.offers import Attack, Offers
from rules.referee.encounters.lookup import is_out, need_fight
from rules.referee.encounters.turns.declarations import (
    declare_action,
    declare_attack,
    declare_check,
    declare_move,
    declare_words,
)
from rules.referee.encounters.turns.plans import LastPlan, Route, may_repeat
from rules.referee.moving.offered import may_move


class LastOrders:
    def __init__(self, session: Session, offers: Offers, fighter: Fighter) -> None:
        self._session = session
        self._offers = offers
        self._fighter = fighter

    @property
    def stand(self) -> bool:
        """Whether they have declared nothing yet, and any of it could be declared now."""
        if not may_repeat(self._fighter):
            return False
        last = self._fighter.part(LastPlan)
        if not (last.targets or last.action or last.route):
            return bool(last.words)
        return bool(self._count() or self._route() or self._attack())

    def repeat(self) -> None:
        session, fighter = self._session, self._fighter
        last = fighter.part(LastPlan)
        if count := self._count():
            declare_action(session, fighter, session.game().turns.actions.find(last.action), count)
            opponents = need_fight(session).among([last.against or 0])
            if last.check and not any(is_out(session, each) for each in opponents):
                declare_check(session, fighter, last.check, last.against)
        if route := self._route():
            declare_move(session, fighter, route.model_copy())
        if attack := self._attack():
            if attack.prepare(session).needs_range:
                attack = replace(attack, aim=replace(attack.aim, fallback_range=last.fallback_range))
            declare_attack(session, fighter, attack)
        if last.words:
            declare_words(session, fighter, last.words)

    def _count(self) -> int:
        """How many times over the action can be taken, up to as many as last time."""
        last = self._fighter.part(LastPlan)
        offered = self._offers.to(self._fighter).actions if last.action else ()
        return min(last.count, max((each.count for each in offered if each.name == last.action), default=0))

    def _route(self) -> Route | None:
        """Only a move that closes with someone is worth making twice."""
        route = self._fighter.part(LastPlan).route
        figure = may_move(self._session, self._offers, self._fighter) if route else None
        return route if route and figure and any(foe.id == route.towards for foe in figure.foes) else None

    def _attack(self) -> Attack | None:
        last = self._fighter.part(LastPlan)
        targets = [each.sheet for each in need_fight(self._session).fighters if each.character in last.targets]
        attack = Attack(self._fighter.sheet, targets, Aim(last.weapon, modifier=last.modifier, tapped=True))
        return attack if targets and not self._offers.objection(attack) else None
