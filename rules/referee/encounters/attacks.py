"""`/attack`, `/stance` and `/encounter act`."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import Refusal
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.fight import Fighter
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import read_modifiers
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.display.render import names, under_name
from rules.referee.encounters.lookup import acting, actor, need_fight, unseen
from rules.referee.encounters.turns.order import is_declaring
from rules.referee.encounters.turns.plans import Plan, forget_plan, has_plan
from rules.report import Report
from rules.text import code


@dataclass(frozen=True)
class Aim:
    """How an attack is made, as it was typed."""

    weapon: str | None = None
    range: str | None = None
    modifier: str | None = None
    card: bool = False

    def request(self, session: Session, attacker: Sheet, targets: Sequence[Sheet]) -> AttackRequest:
        game = session.game(sheet=attacker)
        for target in targets:
            if target.game != game.id:
                raise Refusal(f"{target.name} is a {target.game} character. Choose a target from {game.id}.")
        if targets[0] is attacker:
            raise Refusal(f"{attacker.name} is the attacker. Name another target, or another {code('character:')}.")
        if all(map(game.sheet.vitals.is_dead, targets)):
            game.sheet.vitals.need_target(targets[0])
        if self.card and not game.checks.cards:
            raise Refusal(f"Time Cards do not shift an attack in {game.name}. Draw one with {code('/card draw')}.")
        modifiers = read_modifiers(self.modifier, game.checks.modifiers) + session.effects(attacker)
        scale = game.combat.scale
        return AttackRequest(
            attacker,
            targets[0],
            others=tuple(targets[1:]),
            weapon=self.weapon or None,
            range=self.range or None,
            distance=scale.read(self.range) if scale and self.range else None,
            modifiers=modifiers,
            card=self.card,
        )


def attack(session: Session, target: str, character: str | None, aim: Aim) -> Reply:
    return strike(session, actor(session, character), session.characters.several(target), aim)


def strike(session: Session, attacker: Sheet, targets: Sequence[Sheet], aim: Aim) -> Reply:
    fight = session.fight
    report = session.game(sheet=attacker).combat.attack(session, aim.request(session, attacker, targets))
    if fight and (fighter := fight.fighter(attacker)):
        if is_declaring(fight) or has_plan(fighter):
            forget_plan(fighter)
            fighter.declared = "has attacked"
        if len(fight.turn.up) > 1 and fighter.id in fight.turn.up:
            fight.turn.attacked.append(fighter.id)
    session.log.character, session.log.step = attacker, True
    return Reply(report, private=unseen(session, [attacker, *targets]))


def planned(session: Session, fighter: Fighter) -> tuple[list[Character], Aim]:
    """The targets and the manner of a declared attack."""
    plan = fighter.part(Plan)
    targets = [target for key in plan.targets if (target := session.characters.by_key(key))]
    if not targets:
        raise Refusal(f"The target has gone. Name another with {code('/attack')}.")
    return targets, Aim(plan.weapon, plan.range, plan.modifier)


def stance(session: Session, chosen: str, character: str | None) -> Reply:
    """An NPC's is the gamemaster's secret."""
    sheet = session.log.character = actor(session, character)
    report = Report(f"{sheet.name}: stance")
    session.game(sheet=sheet).combat.stance(session, sheet, chosen, report)
    return Reply(report, private=sheet.npc)


def act(session: Session, action: str, count: int, character: str | None) -> Reply:
    return take_action(session, acting(session, need_fight(session), character), action, count)


def take_action(session: Session, fighters: list[Fighter], action: str, count: int = 1) -> Reply:
    fight, game = need_fight(session), session.game()
    if not len(game.turns.actions):
        raise Refusal(f"{game.name} has no named actions. Use {code('/attack')} or {code('/skill')}.")
    chosen, private = game.turns.actions.find(action), all(fighter.hidden for fighter in fighters)
    report = Report(f"{names(fighters)}: {chosen.name}")
    for fighter in fighters:
        own = report if len(fighters) == 1 else Report("")
        game.turns.act(session, fighter, chosen, count, own)
        if own is not report:
            report.say(*under_name(fighter.sheet, own, hidden=fighter.hidden and not private))
        if is_declaring(fight):
            fighter.declared = fighter.declared or chosen.name
    if not report.lines and chosen.about:
        report.say(chosen.about)
    session.log.character, session.log.step = fighters[0].sheet, True
    return Reply(report, private)
