"""An attack from start to finish, and damage done off the dice."""

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.levels import level_of
from rules.games.fasa.checks.ratings import save
from rules.games.fasa.checks.rolls import attempt
from rules.games.fasa.combat.armour import betrays_armour, past_armour
from rules.games.fasa.combat.costs import pay_for_attack
from rules.games.fasa.combat.defences import STANCES, choose_defence, defence_against, parries
from rules.games.fasa.combat.mishaps import Mishap, befall, fumble, roll_mishap
from rules.games.fasa.combat.to_hit import BANDS, SCALE, Blow, line_up
from rules.games.fasa.health.body import VITALS, Body, is_machine
from rules.games.fasa.health.injury import kill, mend, rally, show_status, tire, wound
from rules.games.fasa.state import FightState
from rules.plugin.contract.checks import Check, forestalled
from rules.plugin.contract.combat import AttackRequest, CombatRules, attack_report
from rules.plugin.model.results import CRITICAL_FAILURE, CRITICAL_SUCCESS, Grade
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, veil_if


class Combat(CombatRules):
    ranges = tuple(band.removesuffix(" range") for band in BANDS)
    scale = SCALE
    stances = tuple(stance.name for stance in STANCES)
    damage_kinds = load_catalog(PACKAGE, "data/care.toml", "kind_of_damage", NamedRow)

    def to_hit(self, scene: Scene, request: AttackRequest) -> Check:
        blow = line_up(scene, request)
        return blow.check(scene, dodged=defence_against(scene, blow) == "dodge")

    def attack(self, scene: Scene, request: AttackRequest) -> Report:
        blow = line_up(scene, request)
        refuse_if_unable(blow)
        report = attack_report(blow.attacker, request.targets, blow.weapon.name)
        if not pay_for_attack(scene, blow, report):
            return forestalled(report, blow.check(scene), "too weak to attack")
        defence = choose_defence(scene, blow, report)
        if defence == "duck":
            _duck(scene, blow, report)
        elif defence == "dodge" and save(scene, blow.target, "DEX", "to dodge", report, blow.side).passed:
            forestalled(report, blow.check(scene, dodged=True), "dodged")
        else:
            _roll_to_hit(scene, blow, defence, report)
        if blow.weapon.tackles:
            scene.state(blow.attacker, FightState).take_posture("prone")
            report.say(f"{blow.attacker.name} ends up prone.")
        return report

    def stance(self, scene: Scene, sheet: Sheet, stance: str, report: Report) -> None:
        chosen = STANCES.find(stance)
        if chosen.name != "none":
            sheet.number("DEX")
        sheet.part(Body).stance = "" if chosen.name == "none" else chosen.name
        report.say(chosen.about).show("Stance", chosen.name)

    def damage(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        if kind == "wound":
            wound(scene, sheet, amount, report)
        else:
            tire(scene, sheet, amount, report, stun=kind == "stun")

    def heal(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        if kind == "wound":
            mend(sheet, wounds=amount)
        else:
            mend(sheet, temporary=amount)
        rally(sheet, report)


def refuse_if_unable(blow: Blow) -> None:
    """A missing score is named before any die is rolled, so that a refusal never hangs on the dice."""
    attacker = blow.attacker
    blow.target.number("END")
    if blow.weapon.sort == "body":
        attacker.number("STR")
    VITALS.need_able(attacker)
    if "Defence" in attacker.part(Body).faults and blow.weapon.sort == "energy":
        raise Refusal(f"{attacker.name}'s weapon is out of order. Mend it with {code('/fasa repair')}.")


def _duck(scene: Scene, blow: Blow, report: Report) -> None:
    """The save alone decides it: what is not ducked hits."""
    ducked = save(scene, blow.target, "DEX", "to duck", report, blow.side).passed
    forestalled(report, blow.check(scene), "ducked")
    if ducked:
        report.say(f"Squares that it flies on: {scene.dice.die(6)}")
    else:
        report.show("Result", Grade(True, remark="not ducked")).tone = "good"
        _hit(scene, blow, report, critical=False)


def _roll_to_hit(scene: Scene, blow: Blow, defence: str, report: Report) -> None:
    grade = attempt(scene, blow.attacker, blow.check(scene, dodged=defence == "dodge"), report)
    if grade == CRITICAL_FAILURE:
        fumble(scene, blow, report)
    elif grade.passed and defence == "parry" and parries(scene, blow, report):
        show_status(blow.target, report.show("Damage", "0 (parried)"))
    elif grade.passed:
        _hit(scene, blow, report, critical=grade == CRITICAL_SUCCESS)


def _hit(scene: Scene, blow: Blow, report: Report, *, critical: bool) -> None:
    target, weapon = blow.target, blow.weapon
    mishap, extra = roll_mishap(scene, "critical-hit", weapon, report) if critical else (Mishap(), 0)
    if mishap.killed or (weapon.kills and not is_machine(target) and not _grazed(scene, target, report)):
        kill(target)
        show_status(target, report.show("Damage", "0 (killed outright)"))
        return
    rolled = weapon.roll(scene.dice)
    bonus = level_of(blow.attacker.number("STR")) + blow.side.level if weapon.sort == "body" else 0
    added = f" + {bonus} for STR and skill" * bool(bonus) + f" + {extra} critical" * bool(extra)
    line = f"{weapon.name}: {rolled}{added}"
    report.say(veil_if((bonus and blow.attacker.npc) or betrays_armour(target), line, ""))
    damage = past_armour(scene, target, rolled.total + bonus + extra, weapon, report)
    report.show("Damage", f"{damage}{' temporary' * weapon.stuns}")
    if mishap.unconscious:
        target.part(Body).unconscious = True
    if weapon.stuns:
        tire(scene, target, damage, report, stun=True)
    else:
        wound(scene, target, damage, report)
    befall(scene, target, mishap, next(iter(scene.state(target, FightState).held(target)), None), report)
    if weapon.tackles:
        scene.state(target, FightState).take_posture("prone")
        report.say(f"{target.name} is brought down.")
    show_status(target, report)


def _grazed(scene: Scene, target: Sheet, report: Report) -> bool:
    """Only players' characters get the save against the Tissue Compression Eliminator."""
    return not target.npc and bool(save(scene, target, "DEX", "to be only grazed", report).passed)
