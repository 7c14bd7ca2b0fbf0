"""Records what is declared, and hands it to the game once the time for declaring is over."""

from rules.errors import Refusal
from rules.plugin.contract.turns import Action
from rules.plugin.model.fight import Fighter
from rules.plugin.model.spots import cell_of
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Attack, may_come_in_sight, planned_attack
from rules.referee.encounters.combat.positions import remember_range
from rules.referee.encounters.combat.strikes import all_or_nothing
from rules.referee.encounters.lookup import is_out
from rules.referee.encounters.turns.plans import MAX_WORDS, LastPlan, Plan, Route
from rules.referee.moving.declared import plan_move
from rules.report import Report
from rules.text import bold, code, listing, shorten, veil_if


def declare_attack(session: Session, fighter: Fighter, attack: Attack) -> None:
    """It is checked now and rolled later. It replaces any action that cannot go with it."""
    aim = attack.aim
    prepared = attack.ahead().prepare(session)
    if not may_come_in_sight(fighter, prepared):
        prepared.need_sight()
    request = prepared.request
    session.game().combat.to_hit(session, request)
    if request.distance and not request.remembered:
        remember_range(session, fighter.sheet, request.target, request.distance)
    plan = fighter.part(Plan)
    plan.targets = [session.key(target) for target in attack.targets]
    plan.weapon = aim.weapon
    plan.range = aim.range
    plan.modifier = aim.modifier
    plan.fallback_range = str(request.distance) if request.distance and not prepared.mapped else None
    plan.tapped = aim.tapped
    action = _declared_action(session, plan)
    if action and not action.with_attack:
        plan.action = ""
    if plan.route and plan.route.alone:
        plan.route = None
    _put_in_words(session, fighter)


def declare_action(session: Session, fighter: Fighter, action: Action, count: int, *, taken: bool = False) -> None:
    """It replaces any other action, and an attack unless it can go with one."""
    need_unmapped(session, fighter, action)
    plan = fighter.part(Plan)
    plan.action = action.name
    plan.count = count
    plan.action_taken = taken
    plan.check = ""
    if not action.with_attack:
        plan.targets = []
    if plan.route and (plan.route.alone or not action.with_attack):
        plan.route = None
    _put_in_words(session, fighter)


def declare_check(session: Session, fighter: Fighter, name: str, against: int | None) -> None:
    """Say which roll the declared action is for."""
    plan = fighter.part(Plan)
    plan.check = name
    plan.against = against
    _put_in_words(session, fighter)


def declare_move(session: Session, fighter: Fighter, route: Route) -> None:
    """It replaces any other move, and whatever cannot go with it."""
    plan = fighter.part(Plan)
    plan.route = route
    action = _declared_action(session, plan)
    if action and (route.alone or not action.with_attack):
        plan.action = ""
    if route.alone:
        plan.targets = []
    _put_in_words(session, fighter)


def need_unmapped(session: Session, fighter: Fighter, action: Action) -> None:
    """Refuse an action that stands for moving, where there is a map to move on."""
    if cell_of(fighter) and action.name in session.game().maps.moves.replaces:
        raise Refusal(f"{fighter.sheet.name} is on the map. Use {code('/move')}, which finds the path and pays for it.")


def declare_words(session: Session, fighter: Fighter, words: str) -> None:
    """They replace earlier words, and join whatever else is declared."""
    if len(words) > MAX_WORDS:
        raise Refusal(f"That has {len(words):,} characters. Shorten it to {MAX_WORDS} or fewer.")
    fighter.part(Plan).words = words
    _put_in_words(session, fighter)


def hand_over(session: Session, fighter: Fighter, report: Report) -> None:
    """Take a fighter's declared action, and tell the game of their attack."""
    plan = fighter.part(Plan)
    if is_out(session, fighter) or not (plan.targets or plan.action or plan.words or plan.route):
        return
    fighter.parts[LastPlan.key] = LastPlan(**plan.model_dump(exclude={"action_taken", "moved"}))
    if (action := _declared_action(session, plan)) and not plan.action_taken:
        plan.action_taken = True
        report.say(*_take(session, fighter, action, plan.count))
    plan_move(session, fighter)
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
    if action and plan.check and session.fight:
        opponents = [each.sheet.name for each in session.fight.fighters if each.id == plan.against]
        action = " against ".join([f"{action}: {plan.check}", *opponents])
    parts = (plan.words, action, _route_in_words(session, plan.route), attack if targets else "")
    fighter.declared = shorten("; ".join(filter(None, parts)), 2 * MAX_WORDS)


def _route_in_words(session: Session, route: Route | None) -> str:
    if route is None or session.fight is None:
        return ""
    others = [each.sheet.name for each in session.fight.fighters if each.id == route.towards]
    pace = f" ({route.pace})" if route.pace and len(session.game().maps.moves.paces) > 1 else ""
    return f"moves to {route.to}{pace}" if route.to else f"closes with {listing(others)}{pace}"
