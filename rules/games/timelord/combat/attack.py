"""One attack, from the roll to hit to the rounds that it spends."""

from rules.games.timelord.checks.difference import check_of
from rules.games.timelord.combat.defence import defence, spend_reaction
from rules.games.timelord.combat.explosions import blast_at, scatter
from rules.games.timelord.combat.hits import blow, land, show_harm
from rules.games.timelord.combat.strike import BURST_ROUNDS, Strike
from rules.games.timelord.health.wounds import VITALS
from rules.games.timelord.state import FightState, RoundState
from rules.plugin.contract.checks import Check, resolve
from rules.plugin.contract.combat import attack_report
from rules.plugin.model.results import Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import bold, code, plural

Harm = list[tuple[Sheet, int]]


def to_hit(scene: Scene, strike: Strike, target: Sheet) -> Check:
    check = check_of(strike.weapon.name, strike.attack(), defence(scene, strike, target))
    check.working += strike.notes()
    return check


def attack(scene: Scene, strike: Strike) -> Report:
    VITALS.need_able(strike.attacker, "attack")
    aimed_at = strike.targets if strike.at_area or strike.sweeps else strike.targets[:1]
    report = attack_report(strike.attacker, aimed_at, strike.manner)
    turn = scene.state(strike.attacker, RoundState)
    if strike.at_area:
        harm = _at_area(scene, strike, report)
    elif strike.sweeps:
        harm = _sweep(scene, strike, report)
    else:
        harm = _at_one(scene, strike, report)
    show_harm(report, harm)
    if turn.forfeit:
        report.say(f"By the book, {strike.attacker.name} has {turn.forfeit} this turn, which forfeits the attack.")
    turn.attacked = True
    turn.grappling = strike.weapon.holds
    _spend_rounds(scene, strike, report)
    return report


def _roll(scene: Scene, strike: Strike, target: Sheet, report: Report) -> Verdict:
    verdict = resolve(scene, to_hit(scene, strike, target), report)
    spend_reaction(scene, strike, target)
    return verdict


def _at_one(scene: Scene, strike: Strike, report: Report) -> Harm:
    target, *friend = strike.targets
    verdict = _roll(scene, strike, target, report)
    if verdict.passed:
        return [(target, land(scene, strike, target, strike.wounds, report))]
    if verdict.margin + strike.amount("into melee") <= 0:
        return []
    if not friend:
        fix = code(f"/damage amount:{strike.wounds} kind:blow")
        report.say(f"The shot hits the friend nearest to {target.name}. The gamemaster records it with {fix}.")
        return []
    report.say(f"The shot hits {friend[0].name} instead.")
    stray = Strike(strike.attacker, (friend[0],), strike.weapon, strike.range, ())
    return [(friend[0], land(scene, stray, friend[0], strike.wounds, report))]


def _sweep(scene: Scene, strike: Strike, report: Report) -> Harm:
    """A roll for each target in turn. The fields show the first hit, or the first miss if all miss."""
    harm: Harm = []
    report.say(str(strike.attack()), *strike.notes())
    for target in strike.targets:
        guard = defence(scene, strike, target)
        shot = Report("")
        verdict = _roll(scene, strike, target, shot)
        report.say(f"{bold(target.name)}: {'hit' if verdict.passed else 'missed'} · {guard} · roll {verdict.roll}")
        if not report.fields or (verdict.passed and not harm):
            report.fields, report.tone = shot.fields, shot.tone
        if verdict.passed:
            harm.append((target, land(scene, strike, target, strike.wounds, report)))
    return harm


def _at_area(scene: Scene, strike: Strike, report: Report) -> Harm:
    verdict = resolve(scene, to_hit(scene, strike, strike.targets[0]), report)
    beyond = scatter(scene, strike.wounds, verdict, report)
    if beyond is None:
        return []
    wounds = blast_at(strike.wounds, beyond)
    harm = [(target, land(scene, strike, target, wounds, report)) for target in strike.targets if wounds]
    # It cannot fall shorter than the thrower's feet. With no range given, nobody knows where they stand.
    if strike.range is not None and (wounds := blast_at(strike.wounds, max(0, strike.range + beyond))):
        report.say(f"{strike.attacker.name} is caught in the blast too.")
        harm.append((strike.attacker, blow(scene, strike.attacker, wounds, report)))
    return harm


def _spend_rounds(scene: Scene, strike: Strike, report: Report) -> None:
    """An empty weapon is pointed out and not refused, since the book leaves the counting to the referee."""
    weapon = strike.weapon
    state = scene.state(strike.attacker, FightState)
    if not weapon.shots or scene.fight is None or not scene.fight.round:
        return
    fired = state.fired[weapon.name] = state.fired.pop(weapon.name, 0) + (BURST_ROUNDS if strike.burst else 1)
    reloading = f"{plural(weapon.reload, 'action')} of {code('/encounter act action:reload')}"
    if fired > weapon.shots:
        report.say(f"The {weapon.name} needed reloading first: {reloading}.")
    elif fired == weapon.shots:
        report.say(f"The {weapon.name} is now empty: {reloading}.")
