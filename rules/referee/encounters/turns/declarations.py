"""Records what is declared, and hands it to the game once the time for declaring is over."""

from dataclasses import replace

from rules.errors import Refusal
from rules.plugin.contract.turns import Action
from rules.plugin.model.fight import Fighter
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Attack, planned_attack
from rules.referee.encounters.combat.positions import remember_range
from rules.referee.encounters.combat.strikes import all_or_nothing
from rules.referee.encounters.lookup import is_out
from rules.referee.encounters.turns.plans import MAX_WORDS, LastPlan, Plan
from rules.report import Report
from rules.text import bold, listing, shorten, veil_if


def declare_attack(session: Session, fighter: Fighter, attack: Attack) -> None:
    """It is checked now and rolled later. It replaces any action that cannot go with it."""
    aim = attack.aim
    request = replace(aim, tapped=False).request(session, fighter.sheet, attack.targets)
    session.game().combat.to_hit(session, request)
    if request.distance and not request.remembered:
        remember_range(session, fighter.sheet, request.target, request.distance)
    plan = fighter.part(Plan)
    plan.targets = [session.key(target) for target in attack.targets]
    plan.weapon = aim.weapon
    plan.range = aim.range
    plan.modifier = aim.modifier
    plan.fallback_range = str(request.distance) if request.distance else None
    plan.tapped = aim.tapped
    action = _declared_action(session, plan)
    if action and not action.with_attack:
        plan.action = ""
    _put_in_words(session, fighter)


def declare_action(session: Session, fighter: Fighter, action: Action, count: int, *, taken: bool = False) -> None:
    """It replaces any other action, and an attack unless it can go with one."""
    plan = fighter.part(Plan)
    plan.action = action.name
    plan.count = count
    plan.action_taken = taken
    if not action.with_attack:
        plan.targets = []
    _put_in_words(session, fighter)


def declare_words(session: Session, fighter: Fighter, words: str) -> None:
    """They replace earlier words, and join whatever else is declared."""
    if len(words) > MAX_WORDS:
        raise Refusal(f"That has {len(words):,} characters. Shorten it to {MAX_WORDS} or fewer.")
    fighter.part(Plan).words = words
    _put_in_words(session, fighter)


def hand_over(session: Session, fighter: Fighter, report: Report) -> None:
    """Take a fighter's declared action, and tell the game of their attack."""
    plan = fighter.part(Plan)
    if is_out(session, fighter) or not (plan.targets or plan.action or plan.words):
        return
    fighter.parts[LastPlan.key] = LastPlan(**plan.model_dump(exclude={"action_taken"}))
    if (action := _declared_action(session, plan)) and not plan.action_taken:
        plan.action_taken = True
        report.say(*_take(session, fighter, action, plan.count))
    if plan.targets:
        try:
            session.game().turns.plan(fighter, planned_attack(session, fighter).prepare(session).request)
        except Refusal:
            return  # The reason is given when the attack's moment comes.


def _take(session: Session, fighter: Fighter, action: Action, count: int) -> list[str]:
    sheet, own = fighter.sheet, Report("")
    try:
        with all_or_nothing(session, [sheet]):
            session.game().turns.act(session, fighter, action, count, own)
    except Refusal as reason:
        if len(session.dice.faces) < len(session.dice.entered):
            raise
        return [sheet.secret(f"{bold(sheet.name)} cannot do that ({action.name}). {reason}", "")]
    return [veil_if(sheet.npc, line, "") for line in (f"{bold(sheet.name)}: {action.name}", *own.lines)]


def _declared_action(session: Session, plan: Plan) -> Action | None:
    return session.game().turns.actions.exact(plan.action) if plan.action else None


def _put_in_words(session: Session, fighter: Fighter) -> None:
    plan = fighter.part(Plan)
    targets = [target.name for key in plan.targets if (target := session.by_key(key))]
    attack = f"attacks {listing(targets)}" + (f" with {plan.weapon}" if plan.weapon else "")
    action = f"{plan.action} × {plan.count}" if plan.action and plan.count > 1 else plan.action
    parts = (plan.words, action, attack if targets else "")
    fighter.declared = shorten("; ".join(filter(None, parts)), 2 * MAX_WORDS)
