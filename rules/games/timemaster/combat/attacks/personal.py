"""A personal attack, from the strike roll to the last check that it sets off."""

from functools import partial

from rules.arithmetic import divided_up
from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.checks.action_table import Automatic, General, Specific
from rules.games.timemaster.checks.results import coincidence
from rules.games.timemaster.combat.attacks.defence import SHIELDS_STOP, Defence, defence
from rules.games.timemaster.combat.attacks.hits import land
from rules.games.timemaster.combat.attacks.to_hit import Attempt
from rules.games.timemaster.combat.counters import counter, wears_body_suit
from rules.games.timemaster.combat.ranges import CONTACT
from rules.games.timemaster.health import body
from rules.games.timemaster.health.harm import Harm, luck_ready, spend_luck
from rules.games.timemaster.health.hazards import catastrophe, show_harm, show_results
from rules.games.timemaster.state import RoundState
from rules.games.timemaster.tables import TABLES, Answer
from rules.plugin.combat.blasts import Caught, landing_place, out_of_sight, set_off
from rules.plugin.contract.checks import Check, Judge, resolve
from rules.plugin.model.results import Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import counted_line, not_counted
from rules.report import Report
from rules.text import bold

GRENADE_STRIKE = 75
_LAST_FACE_IN_BLAST = 6


def personal_odds(scene: Scene, attempt: Attempt) -> Check:
    target = attempt.target
    if _is_certain(attempt):
        return strike_check(attempt, Automatic())
    guard = defence(scene, attempt, target, luck_ready(target) if _worth_luck(attempt) else 0)
    # An NPC's column would show in the odds of each letter.
    if target.npc and not scene.gm:
        return strike_check(attempt, General(attempt.strike))
    return strike_check(attempt, Specific(attempt.strike, guard.column, rolled=guard.fixed is None, attack=True))


def strike_check(attempt: Attempt, judge: Judge) -> Check:
    return Check(
        attempt.weapon.name, Target(attempt.strike), judge, attempt.working, attempt.hidden, attempt.skill or None
    )


def personal_attack(scene: Scene, attempt: Attempt, report: Report) -> None:
    if _is_certain(attempt):
        report.say(f"{attempt.target.name} is helpless, so there is no roll.")
        report.say(*not_counted(each for each in attempt.modifiers if each.value))
        report.say(*counted_line(each for each in attempt.modifiers if each.row and not each.value))
        resolve(scene, Check(attempt.weapon.name, Target(None), Automatic()), report)
        _land_all(scene, attempt, [(attempt.target, "C")], report)
        return
    aimed_at = attempt.request.targets[:1] if attempt.uses("into melee") else attempt.request.targets
    luck = [spend_luck(target, report) if _worth_luck(attempt) else 0 for target in aimed_at]
    verdict = resolve(scene, strike_check(attempt, General(attempt.strike)), report, attempt.attacker)
    coincidence(attempt.attacker, verdict, report)
    if attempt.weapon.spread == "grenade":
        _explode(scene, attempt, verdict, report)
    elif verdict.passed:
        guards = [
            (target, defence(scene, attempt, target, spent)) for target, spent in zip(aimed_at, luck, strict=True)
        ]
        if attempt.uses("into melee"):
            hits = _into_melee(scene, attempt, guards[0][1], verdict, report)
        else:
            hits = [(target, _read(scene, attempt, target, guard, verdict, report)) for target, guard in guards]
        _land_all(scene, attempt, hits, report)
        for target in attempt.request.unseen:
            with out_of_sight(target, report) as own:
                result = _read(scene, attempt, target, defence(scene, attempt, target, 0), verdict, own)
                _land_all(scene, attempt, [(target, result)], own)
    for target in aimed_at:
        turn = scene.state(target, RoundState)
        turn.attacked = True
        if attempt.weapon.blow in SHIELDS_STOP:
            turn.blocks += 1


def _is_certain(attempt: Attempt) -> bool:
    return len(attempt.request.targets) == 1 and body.is_helpless(attempt.target) and attempt.weapon.spread != "grenade"


def _worth_luck(attempt: Attempt) -> bool:
    """No column softens a stunner, and a grenade's blast has a roll of its own."""
    return not attempt.weapon.melee and attempt.weapon.blow != "dart" and attempt.weapon.spread != "grenade"


def _read(scene: Scene, attempt: Attempt, target: Sheet, guard: Defence, verdict: Verdict, report: Report) -> str:
    return guard.read(scene, target, verdict.margin, report, secret_margin=attempt.attacker.npc)


def _land_all(scene: Scene, attempt: Attempt, hits: list[tuple[Sheet, str]], report: Report) -> None:
    victims = []
    for target, result in hits:
        if len(hits) > 1:
            report.say(bold(target.name))
        victims.append((target, land(scene, attempt, target, result, report)))
    show_results(report, [result for _, result in hits])
    show_harm(report, victims)


def _into_melee(
    scene: Scene, attempt: Attempt, guard: Defence, verdict: Verdict, report: Report
) -> list[tuple[Sheet, str]]:
    """Half of all hits go astray, unless the attacker called the target and earns a C."""
    intended, *others = attempt.request.targets
    others = others or _in_melee_with(scene, intended, attempt.attacker)
    result = _read(scene, attempt, intended, guard, verdict, report) if "target" in attempt.called.tricks else ""
    if result.startswith("C"):
        return [(intended, result)]
    drawn = TABLES.roll("into-melee", scene.dice)
    report.say(f"Into melee [{drawn.number}]: {drawn.text.lower()}")
    if drawn.read(Answer).yes:
        return [(intended, result or _read(scene, attempt, intended, guard, verdict, report))]
    report.lead(f"{attempt.attacker.name}'s shot strikes someone other than {intended.name}.")
    if not others:
        report.say("Name the other fighters as further targets, and the bot will pick one.")
        return []
    victim = others[scene.dice.die(len(others)) - 1] if len(others) > 1 else others[0]
    return [(victim, _read(scene, attempt, victim, defence(scene, attempt, victim, 0), verdict, report))]


def _in_melee_with(scene: Scene, target: Sheet, attacker: Sheet) -> list[Sheet]:
    """Whoever has struck at the target this round, or been struck at by it."""
    if scene.fight is None or (fighter := scene.fighting(target)) is None:
        return []
    assailants = fighter.part(RoundState).assailants
    near = [
        each for each in scene.fight.fighters if each.id in assailants or fighter.id in each.part(RoundState).assailants
    ]
    return [each.sheet for each in near if each.sheet is not attacker and not body.is_dead(each.sheet)]


def _explode(scene: Scene, attempt: Attempt, verdict: Verdict, report: Report) -> None:
    report.lead(f"{attempt.attacker.name}'s grenade {'lands on target' if verdict.passed else 'overshoots'}.")
    drawn = None if verdict.passed else TABLES.roll("grenade-miss", scene.dice)
    near = drawn is None or drawn.number <= _LAST_FACE_IN_BLAST
    if drawn:
        report.say(f"It lands {drawn.text} long [{drawn.number}]" + (", still within 15 feet." if near else "."))
    # At 5 feet to a hex it reaches three hexes. At a larger scale it fills one, and a miss lands in the next.
    fine = scene.ground is not None and scene.ground.scale in ("", CONTACT)
    beyond = 0 if drawn is None else divided_up(drawn.number, 2) if fine else 1
    if centre := landing_place(scene, attempt.attacker, attempt.target, beyond):
        set_off(scene, centre, 3 if fine else 0, report, partial(_fragments, scene), attempt.target)
    elif near:
        _fragments(scene, [(target, 0) for target in attempt.request.targets], report)
    else:
        report.say(f"Anyone within 15 feet of there faces a catastrophe with strike number {GRENADE_STRIKE}.")


def _fragments(scene: Scene, caught: Caught, report: Report) -> None:
    victims = []
    for target, _ in caught:
        if wears_body_suit(target):
            report.say(f"{target.name}'s armour keeps out the fragments.")
            victims.append((target, Harm()))
        elif not (counter(target) or SHEET.vitals.is_dead(target)):
            victims.append((target, catastrophe(scene, target, GRENADE_STRIKE, report)))
    show_harm(report, victims)
