"""One attack, from the roll to hit to the rounds that it spends."""

from dataclasses import replace

from rules.games.timelord.checks.difference import check_of
from rules.games.timelord.combat.areas import areas_between, close_in, in_sight
from rules.games.timelord.combat.attacks.defence import defence, spend_reaction
from rules.games.timelord.combat.attacks.explosions import come_down
from rules.games.timelord.combat.attacks.hits import Harm, land, show_harm
from rules.games.timelord.combat.attacks.reading import objection
from rules.games.timelord.combat.attacks.strike import Strike
from rules.games.timelord.combat.weapons import Weapon, wielded
from rules.games.timelord.health.body import VITALS
from rules.games.timelord.state import FightState, RoundState
from rules.plugin.combat.ammunition import draw_ammunition
from rules.plugin.contract.checks import Check, resolve
from rules.plugin.contract.combat import attack_report
from rules.plugin.model.fight import Fighter
from rules.plugin.model.results import Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import bold, code, plural


def to_hit(scene: Scene, strike: Strike, target: Sheet) -> Check:
    check = check_of(strike.weapon.name, strike.attack(), defence(scene, strike, target))
    check.working += strike.notes()
    return check


def attack(scene: Scene, strike: Strike) -> Report:
    VITALS.need_able(strike.attacker, "attack")
    aimed_at = strike.targets if strike.at_area or strike.sweeps else strike.targets[:1]
    report = attack_report(strike.attacker, aimed_at, strike.manner)
    bent = objection(scene, strike)
    if strike.closing and scene.fight and (fighter := scene.fighter(strike.attacker)):
        report.say(close_in(scene.fight, fighter, strike.closing))
    if strike.at_area:
        verdict = resolve(scene, to_hit(scene, strike, strike.targets[0]), report)
        harm = come_down(scene, strike, verdict, report)
    elif strike.sweeps:
        harm = _sweep(scene, strike, report)
    else:
        harm = _at_one(scene, strike, report)
    show_harm(report, harm)
    if bent:
        report.say(f"By the book, {bent}")
    for fellow in fellow_shooters(scene, strike.attacker, strike.weapon)[: strike.amount("group fire")]:
        fellow.part(RoundState).attacked = True
        _spend_ammunition(scene, replace(strike, attacker=fellow.sheet), Report(""))
    turn = scene.state(strike.attacker, RoundState)
    turn.attacked = True
    turn.grappling = strike.weapon.holds
    _spend_ammunition(scene, strike, report)
    return report


def fellow_shooters(scene: Scene, sheet: Sheet, weapon: Weapon) -> list[Fighter]:
    """Those who could join in group fire: alike in weapon, yet to act, and not known to be in another area."""
    leader = scene.fighting(sheet)
    if scene.fight is None or leader is None or not weapon.ranged:
        return []
    return [
        each
        for each in in_sight(scene.fight)
        if each is not leader and each.side == leader.side and not areas_between(scene.fight, leader, each)
        if not each.part(RoundState).spent and wielded(scene, each.sheet).book_name == weapon.book_name
    ]


def _roll(scene: Scene, strike: Strike, target: Sheet, report: Report) -> Verdict:
    verdict = resolve(scene, to_hit(scene, strike, target), report)
    spend_reaction(scene, strike, target)
    return verdict


def _at_one(scene: Scene, strike: Strike, report: Report) -> Harm:
    """A shot into a melee that misses only because of the friends there hits the nearest of them."""
    target, *friend = strike.targets
    verdict = _roll(scene, strike, target, report)
    if verdict.passed:
        return [(target, land(scene, strike, target, strike.wounds, report))]
    if verdict.margin + strike.amount("into melee") <= 0:
        return []
    report.lead(f"{strike.attacker.name} misses {target.name} and hits a friend.")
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
            report.fields = shot.fields
            report.tone = shot.tone
            report.values = shot.values
        if verdict.passed:
            harm.append((target, land(scene, strike, target, strike.wounds, report)))
    return harm


def _spend_ammunition(scene: Scene, strike: Strike, report: Report) -> None:
    """Count the shots fired, or a weapon thrown away. Outside a fight only what is carried is counted."""
    weapon = strike.weapon
    if weapon.shoots:
        draw_ammunition(strike.attacker, weapon, strike.rounds, report)
    if not scene.fighting(strike.attacker):
        return
    state = scene.state(strike.attacker, FightState)
    item = strike.attacker.item(weapon.thrown_from)
    if item and item.count == 1 and item.name not in state.thrown:
        state.thrown.append(item.name)
    if weapon.shots:
        # Last in the mapping is the weapon that a reload is for.
        state.fired[weapon.name] = state.fired.pop(weapon.name, 0) + strike.rounds
        if state.fired[weapon.name] == weapon.shots:
            report.say(f"The {weapon.name} is now empty. Reloading takes {plural(weapon.reload, 'action')}.")
