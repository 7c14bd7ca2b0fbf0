"""One attack, from the roll to hit to the rounds that it spends."""

from rules.errors import Refusal
from rules.games.timelord.checks.difference import check_of
from rules.games.timelord.combat.defence import defence, spend_reaction
from rules.games.timelord.combat.explosions import scatter
from rules.games.timelord.combat.hits import land, show_harm
from rules.games.timelord.combat.holds import holds_on
from rules.games.timelord.combat.strike import BURST_ROUNDS, Strike
from rules.games.timelord.health.wounds import need_awake
from rules.games.timelord.state import bout_of, turn_of
from rules.plugin.contract.checks import Check, Verdict, resolve
from rules.plugin.contract.combat import attack_report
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
    _check_free_to_attack(scene, strike)
    aimed_at = strike.targets if strike.at_area or strike.sweeps else strike.targets[:1]
    report = attack_report(strike.attacker, aimed_at, strike.manner)
    show_harm(report, (_at_area if strike.at_area else _sweep if strike.sweeps else _at_one)(scene, strike, report))
    turn = turn_of(scene, strike.attacker)
    turn.attacked, turn.grappling = True, strike.weapon.holds
    _spend_rounds(scene, strike, report)
    return report


def _check_free_to_attack(scene: Scene, strike: Strike) -> None:
    attacker, turn = strike.attacker, turn_of(scene, strike.attacker)
    need_awake(attacker)
    if turn.forfeit:
        raise Refusal(
            f"{attacker.name} has {turn.forfeit} this turn, which forfeits the attack. Wait for the next turn. "
            f"To attack and defend in one turn, use {code('/stance stance:evade')}."
        )
    if holds_on(scene, attacker) and not turn.seized and not strike.weapon.holds:
        raise Refusal(f"{attacker.name} is restrained. Grapple back, or try {code('/timelord break-free')}.")
    if strike.weapon.name in bout_of(scene, attacker).dropped:
        fix = code('/encounter act action:"pick up"')
        raise Refusal(f"{attacker.name} has dropped that weapon. Use another, or {fix}.")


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
        guard, shot = defence(scene, strike, target), Report("")
        verdict = _roll(scene, strike, target, shot)
        report.say(f"{bold(target.name)}: {'hit' if verdict.passed else 'missed'} · {guard} · roll {verdict.roll}")
        if not report.fields or (verdict.passed and not harm):
            report.fields, report.tone = shot.fields, shot.tone
        if verdict.passed:
            harm.append((target, land(scene, strike, target, strike.wounds, report)))
    return harm


def _at_area(scene: Scene, strike: Strike, report: Report) -> Harm:
    verdict = resolve(scene, to_hit(scene, strike, strike.targets[0]), report)
    wounds = scatter(scene, strike, verdict, report)
    return [(target, land(scene, strike, target, wounds, report)) for target in strike.targets] if wounds else []


def _spend_rounds(scene: Scene, strike: Strike, report: Report) -> None:
    """An empty weapon is pointed out and not refused, since the book leaves the counting to the referee."""
    weapon, bout = strike.weapon, bout_of(scene, strike.attacker)
    if not weapon.shots or scene.fight is None or not scene.fight.round:
        return
    fired = bout.fired[weapon.name] = bout.fired.pop(weapon.name, 0) + (BURST_ROUNDS if strike.burst else 1)
    reloading = f"{plural(weapon.reload, 'action')} of {code('/encounter act action:reload')}"
    if fired > weapon.shots:
        report.say(f"The {weapon.name} needed reloading first: {reloading}.")
    elif fired == weapon.shots:
        report.say(f"The {weapon.name} is now empty: {reloading}.")
