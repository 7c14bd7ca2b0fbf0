"""An attack from start to finish, and damage done off the dice."""

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.levels import level_of
from rules.games.fasa.checks.ratings import save
from rules.games.fasa.checks.rolls import attempt
from rules.games.fasa.combat.armour import has_secret_armour, past_armour
from rules.games.fasa.combat.defences import STANCES, choose_defence, defence_against, parries
from rules.games.fasa.combat.mishaps import Mishap, apply_mishap, fumble, roll_mishap
from rules.games.fasa.combat.movement import lunge, sidestep
from rules.games.fasa.combat.to_hit import BANDS, SCALE, Attack, prepare_attack
from rules.games.fasa.combat.turns import pay_for_attack
from rules.games.fasa.health.body import VITALS, Body, is_machine
from rules.games.fasa.health.injury import kill, mend, show_status, tire, wake_if_recovered, wound
from rules.games.fasa.state import FightState
from rules.plugin.combat.ammunition import draw_ammunition, shortage
from rules.plugin.contract.checks import Check, forestalled, show_grade
from rules.plugin.contract.combat import AttackRequest, CombatRules, attack_report
from rules.plugin.model.results import CRITICAL_FAILURE, CRITICAL_SUCCESS, Damage, Grade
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
        attack = prepare_attack(scene, request)
        return attack.check(scene, dodged=defence_against(scene, attack) == "dodge")

    def attack(self, scene: Scene, request: AttackRequest) -> Report:
        attack = prepare_attack(scene, request)
        refuse_if_unable(attack)
        report = attack_report(attack.attacker, request.targets, attack.weapon.name)
        if not pay_for_attack(scene, attack, report):
            report.lead(f"{attack.attacker.name} is too weak to attack.")
            return forestalled(report, attack.check(scene), "too weak to attack")
        if attack.weapon.shoots:
            if short := shortage(attack.attacker, attack.weapon):
                report.say(f"By the book, {short}")
            draw_ammunition(attack.attacker, attack.weapon, 1, report)
        defence = choose_defence(scene, attack, report)
        if defence == "duck":
            _duck(scene, attack, report)
        elif defence == "dodge" and save(scene, attack.target, "DEX", "to dodge", report, attack.side).passed:
            forestalled(report, attack.check(scene, dodged=True), "dodged").lead(f"{attack.target.name} dodges.")
            sidestep(scene, attack, report)
        else:
            _roll_to_hit(scene, attack, defence, report)
        if attack.weapon.tackles:
            scene.state(attack.attacker, FightState).take_posture("prone")
            landed = lunge(scene, attack)
            report.say(f"{attack.attacker.name} ends up prone{f' in {landed}' if landed else ''}.")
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
        wake_if_recovered(sheet, report)


def refuse_if_unable(attack: Attack) -> None:
    """A missing score is named before any die is rolled, so that a refusal never hangs on the dice."""
    attacker = attack.attacker
    attack.target.number("END")
    if attack.weapon.sort == "body":
        attacker.number("STR")
    VITALS.need_able(attacker)
    if "Defence" in attacker.part(Body).faults and attack.weapon.sort == "energy":
        raise Refusal(f"{attacker.name}'s weapon is out of order. Mend it with {code('/fasa repair')}.")


def _duck(scene: Scene, attack: Attack, report: Report) -> None:
    """The save alone decides it: what is not ducked hits."""
    ducked = save(scene, attack.target, "DEX", "to duck", report, attack.side).passed
    forestalled(report, attack.check(scene), "ducked")
    if ducked:
        report.lead(f"{attack.target.name} ducks.")
        report.say(f"Squares that it flies on: {scene.dice.die(6)}")
    else:
        show_grade(report, Grade(True, remark="not ducked"))
        _hit(scene, attack, report, critical=False)


def _roll_to_hit(scene: Scene, attack: Attack, defence: str, report: Report) -> None:
    grade = attempt(scene, attack.attacker, attack.check(scene, dodged=defence == "dodge"), report)
    if grade == CRITICAL_FAILURE:
        fumble(scene, attack, report)
    elif grade.passed and defence == "parry" and parries(scene, attack, report):
        report.lead(f"{attack.target.name} parries the blow.")
        show_status(attack.target, report.show("Damage", Damage(0, remark="parried")))
    elif grade.passed:
        _hit(scene, attack, report, critical=grade == CRITICAL_SUCCESS)


def _hit(scene: Scene, attack: Attack, report: Report, *, critical: bool) -> None:
    target, weapon = attack.target, attack.weapon
    mishap, extra = roll_mishap(scene, "critical-hit", weapon, report) if critical else (Mishap(), 0)
    if mishap.killed or (weapon.kills and not is_machine(target) and not _grazed(scene, target, report)):
        kill(target)
        show_status(target, report.show("Damage", Damage(0, remark="killed outright")))
        return
    rolled = weapon.roll(scene.dice)
    bonus = level_of(attack.attacker.number("STR")) + attack.side.level if weapon.sort == "body" else 0
    added = "".join(
        f" + {points} {why}" for points, why in ((bonus, "for STR and skill"), (extra, "critical")) if points
    )
    line = f"{weapon.name}: {rolled}{added}"
    report.say(veil_if((bonus and attack.attacker.npc) or has_secret_armour(target), line, ""))
    damage = past_armour(scene, target, rolled.total + bonus + extra, weapon, report)
    report.show("Damage", Damage(damage, f"{damage} temporary" if weapon.stuns else ""))
    if mishap.unconscious:
        target.part(Body).unconscious = True
    if weapon.stuns:
        tire(scene, target, damage, report, stun=True)
    else:
        wound(scene, target, damage, report)
    apply_mishap(scene, target, mishap, next(iter(scene.state(target, FightState).held(target)), None), report)
    if weapon.tackles:
        scene.state(target, FightState).take_posture("prone")
        report.say(f"{target.name} is brought down.")
    show_status(target, report)


def _grazed(scene: Scene, target: Sheet, report: Report) -> bool:
    """Only players' characters get the save against the Tissue Compression Eliminator."""
    return not target.npc and bool(save(scene, target, "DEX", "to be only grazed", report).passed)
