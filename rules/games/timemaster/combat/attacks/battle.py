"""Fire from heavy weapons, and any fire or melee by or at a counter."""

from rules.errors import Refusal
from rules.games.timemaster.character.abilities import share
from rules.games.timemaster.character.skills import SKILLS, level, score_in
from rules.games.timemaster.checks.action_table import Automatic, General, column_for
from rules.games.timemaster.checks.modifiers import CLASH, HEAVY, add_up, applied, of_kinds, strike_number
from rules.games.timemaster.combat.attacks.defence import Defence, against_missile
from rules.games.timemaster.combat.attacks.hits import land
from rules.games.timemaster.combat.attacks.personal import strike_check
from rules.games.timemaster.combat.attacks.to_hit import Attempt
from rules.games.timemaster.combat.counters import (
    TROOPS,
    Unit,
    armour_rating,
    can_harm,
    counter,
    craft_of,
    defence_bonus,
    flies,
    handling,
    mark_of,
    outflown,
    strike_counter,
)
from rules.games.timemaster.combat.ranges import range_modifier
from rules.games.timemaster.combat.weapons import Weapon
from rules.games.timemaster.health.harm import Harm, spend_luck
from rules.games.timemaster.health.hazards import show_harm, show_results
from rules.games.timemaster.state import RoundState, sequence_of
from rules.plugin.combat.blasts import out_of_sight
from rules.plugin.contract.checks import Check, resolve
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.results import Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, named, not_counted
from rules.report import Report
from rules.text import code, plural

BUILDING = -30


def heavy_attempt(scene: Scene, request: AttackRequest, weapon: Weapon) -> Attempt:
    attacker = request.attacker
    typed, notes = of_kinds(request.modifiers, HEAVY, "leader")
    grounded = bool(named(typed, "grounded"))
    airborne = flies(request.target) and not grounded
    if not can_harm(weapon, request.target, grounded=grounded):
        raise Refusal(f"{weapon.name} fire has no effect on {request.target.name}. Pick another weapon or target.")
    if named(typed, "high explosive") and weapon.radius:
        weapon = weapon.model_copy(update={"spread": "shell"})
    if airborne or (named(typed, "tactical") and counter(request.target)):
        weapon = weapon.model_copy(update={"spread": ""})
    if request.others and not weapon.spread and counter(attacker) != TROOPS:
        raise Refusal(f"That {weapon.name.lower()} fire strikes one target. Name one.")
    ranged, lost = range_modifier(weapon, request.distance)
    # A craft's guns count as machine guns when strafing, but not in a dogfight.
    bonus = [Modifier("machine gun", weapon.bonus)] if weapon.bonus and not (weapon.aerial and airborne) else []
    modifiers = [*ranged, *bonus, *_numbers(request, weapon), *typed]
    name, base = _gunnery(attacker, weapon)
    skill = name if SKILLS.exact(name) and level(attacker, name) else ""
    secret = False
    if airborne and weapon.aerial and (craft := craft_of(scene, attacker)):
        defending = sequence_of(scene).doing == "defence"
        if defending and "L" in outflown(scene, craft, request.target) and not named(typed, "enemy above"):
            modifiers.append(applied("enemy above"))
        if not named(typed, "MR"):
            name += " with MR"
            base += handling(craft)
            secret = craft.npc
    strike, line = strike_number(attacker, name, base, modifiers, secret=secret)
    return Attempt(request, weapon, modifiers, strike, [line, *lost, *notes], skill, secret=secret)


def _gunnery(sheet: Sheet, weapon: Weapon) -> tuple[str, int]:
    if counter(sheet) and not level(sheet, weapon.skill):
        name = "Bombing Value" if weapon.book_name == "Bomb" else "Missile Value"
        return name, sheet.number(name)
    skill = weapon.skill
    if weapon.aerial and not level(sheet, "Pilot"):
        if weapon.book_name == "Bomb":
            return "Bombardier", share(sheet, ("PCN", "DEX"))
        skill = "Machine Gun" if weapon.book_name == "Aircraft gun" else skill
    return (skill, score_in(sheet, skill)) if skill else ("DEX", share(sheet, ("DEX",)))


def _numbers(request: AttackRequest, weapon: Weapon) -> list[Modifier]:
    """Troops find a lone character easy to hit, and a lone character makes little mark on them."""
    tactical = named(request.modifiers, "tactical")
    massed = bool(tactical or named(request.modifiers, "skirmish"))
    shooter = counter(request.attacker)
    mark = counter(request.target)
    points = 40 if tactical else 20
    if not mark and (shooter == TROOPS or (shooter and massed)):
        return [Modifier("troops at characters", points)]
    if not shooter and (mark == TROOPS or (mark and massed)):
        if not weapon.heavy and (weapon.spread != "burst" or tactical):
            raise Refusal("A character needs a heavy weapon against troops, or in a skirmish an automatic rifle.")
        return [Modifier("character at troops", -points)]
    return []


def open_fire(scene: Scene, attempt: Attempt, report: Report) -> None:
    luck = [spend_luck(target, report) for target in attempt.request.targets]
    verdict = resolve(scene, strike_check(attempt, General(attempt.strike)), report, attempt.attacker)
    for target in attempt.request.targets:
        scene.state(target, RoundState).attacked = True
    shell = attempt.weapon.spread == "shell"
    if not verdict.passed and not (shell and _lands_near(scene, attempt.weapon, report)):
        return
    caught = list(zip(attempt.request.targets, luck, strict=True))
    _hit_all(scene, attempt, caught if verdict.passed else caught[:1], verdict, report)
    for target in attempt.request.unseen if verdict.passed else ():
        with out_of_sight(target, report) as own:
            _hit_all(scene, attempt, [(target, 0)], verdict, own)


def _hit_all(scene: Scene, attempt: Attempt, caught: list[tuple[Sheet, int]], verdict: Verdict, report: Report) -> None:
    """Each comes with the luck that they have spent."""
    shell = attempt.weapon.spread == "shell"
    results = []
    victims = []
    for target, spent in caught:
        direct = verdict.passed and target is attempt.target
        sheltered = shell and not direct and mark_of(target) == "hard"
        if sheltered or not can_harm(attempt.weapon, target, grounded=attempt.uses("grounded")):
            report.say(f"It has no effect on {target.name}.")
            continue
        guard = against_missile(spent, Modifier("armour", defence_bonus(attempt.weapon, target)))
        results.append(guard.read(scene, target, max(0, verdict.margin), report, secret_margin=attempt.hidden))
        victims.append((target, _strike(scene, attempt, target, results[-1], report)))
    show_results(report, results if verdict.passed else [])
    show_harm(report, victims)


def _strike(scene: Scene, attempt: Attempt, target: Sheet, result: str, report: Report) -> Harm:
    if not counter(target):
        return land(scene, attempt, target, result, report)
    strike_counter(scene, target, result, report, grounded=attempt.uses("grounded"))
    return Harm()


def _lands_near(scene: Scene, weapon: Weapon, report: Report) -> bool:
    """A miss still explodes, at margin 0. The book's diagram of directions is lost, so the die is given as it fell."""
    direction, hexes = scene.dice.roll(2, 10)
    report.say(f"It lands {plural(hexes, 'hex', 'hexes')} away, in direction {direction} of 10.")
    if hexes > weapon.radius:
        report.say(f"Anyone there faces {code('/timemaster hazard stray-shell')}.")
    return hexes <= weapon.radius


def clash_attempt(request: AttackRequest, weapon: Weapon) -> Attempt:
    attacker, target = request.attacker, request.target
    if request.others or not all(counter(sheet) and not flies(sheet) for sheet in (attacker, target)):
        raise Refusal(
            "A counter melees one other counter on the ground. Against characters it fights as individuals: "
            f"add them with {code('/encounter add name:Soldier')}."
        )
    typed, notes = of_kinds(request.modifiers, CLASH)
    stated = [Modifier(each.name, BUILDING) if each.name == "building" else each for each in typed]
    modifiers = list(stated)
    name = "Missile Value" if named(typed, "overrun") else "Morale"
    if difference := armour_rating(attacker) - armour_rating(target):
        modifiers.append(Modifier("difference in AR", difference))
    strike, line = add_up(attacker, name, attacker.number(name), modifiers)
    line = target.secret(line, ", ".join(map(str, stated)))
    return Attempt(request, weapon, modifiers, strike, [line, *notes], secret=target.npc)


def clash(scene: Scene, attempt: Attempt, report: Report) -> None:
    attacker = attempt.attacker
    target = attempt.target
    unit = target.part(Unit)
    result = ""
    if unit.routed:
        unit.destroyed = True
        working = ["Routed troops cannot stand a melee.", *not_counted(each for each in attempt.modifiers if each.row)]
        resolve(scene, Check("Melee", Target(None), Automatic(), working), report)
        show_harm(report, [(target, Harm())])
        return
    verdict = resolve(scene, strike_check(attempt, General(attempt.strike)), report)
    if verdict.passed:
        guard = Defence(column_for(target.number("Morale")), "morale")
        result = guard.read(scene, target, verdict.margin, report, secret_margin=attempt.hidden)
        strike_counter(scene, target, result, report)
        show_results(report, [result])
        show_harm(report, [(target, Harm())])
    dislodged = unit.routed or unit.destroyed or "K" in result
    if attempt.uses("overrun"):
        report.say(f"{attacker.name} " + ("may drive on." if verdict.passed else "backs off one hex and stops."))
    elif not dislodged and attempt.uses("tactical") and attempt.uses("cavalry charging"):
        attacker.part(Unit).routed = True
        report.say(f"The charge breaks: {attacker.name} is routed.")
    elif not dislodged:
        report.say(f"{attacker.name} must leave the hex.")
