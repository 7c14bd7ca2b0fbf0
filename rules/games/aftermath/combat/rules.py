"""Attacks, stances, and damage done off the dice."""

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character.gear import DAMAGE_TYPES
from rules.games.aftermath.character.lists import STANCES
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.rolls import Rolls, note_success
from rules.games.aftermath.combat.hit import land
from rules.games.aftermath.combat.hit_location import locate
from rules.games.aftermath.combat.misses import miss
from rules.games.aftermath.combat.situation import jam
from rules.games.aftermath.combat.to_hit import Attack, grappled_penalty, prepare_attack
from rules.games.aftermath.combat.weapons import SCALE
from rules.games.aftermath.health.harm import check_shock, cripple, mend, split, strike
from rules.games.aftermath.state import Body, FightState, Stance
from rules.plugin.combat.ammunition import draw_ammunition
from rules.plugin.contract.checks import Check, forestalled, resolve
from rules.plugin.contract.combat import AttackRequest, CombatRules, attack_report
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report

_LETTERS = {name: letter for letter, name in DAMAGE_TYPES.items()}


class Combat(CombatRules):
    scale = SCALE
    ranges = ("own hex", "adjacent", "long")
    stances = tuple(stance.name for stance in STANCES)
    damage_kinds = load_catalog(PACKAGE, "data/charts.toml", "kind_of_damage", NamedRow)

    def to_hit(self, scene: Scene, request: AttackRequest) -> Check:
        return prepare_attack(scene, request).check

    def attack(self, scene: Scene, request: AttackRequest) -> Report:
        attacker, target = request.attacker, request.target
        attack = prepare_attack(scene, request)
        _commit(scene, attack)
        report = attack_report(attacker, request.targets, attack.weapon.name)
        rolls = Rolls(scene, report)
        held = grappled_penalty(attacker, attack.weapon, attack.chance)
        if attack.amount("engaged") and not rolls.save(attacker, "DFT", "to fire while engaged", bonus=held):
            report.lead(f"{attacker.name} is too hard pressed to shoot.")
            return forestalled(report, attack.check, "no shot")
        verdict = resolve(scene, attack.check, report, attacker)
        if verdict.passed:
            note_success(scene, attacker, attack.weapon.skill)
            report.show("Damage", land(rolls, attack, critical=verdict.grade.critical))
            report.show("Status", SHEET.status_text(target))
        else:
            miss(rolls, attack, verdict)
        if attack.weapon.shoots:
            rounds = attack.amount("rounds") or 1
            draw_ammunition(attacker, attack.weapon.row, rounds, report)
            if attack.weapon.numbers.shots and scene.fighting(attacker):
                fired = scene.state(attacker, FightState).fired
                fired[attack.weapon.name] = fired.get(attack.weapon.name, 0) + rounds
        return report

    def stance(self, scene: Scene, sheet: Sheet, stance: str, report: Report) -> None:
        named_stance = STANCES.find(stance)
        for name, value in named_stance.sets.items():
            setattr(sheet.part(Stance), name, value)
        report.say(named_stance.about).show("Stance", named_stance.name)

    def damage(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        rolls = Rolls(scene, report)
        if kind == "critical":
            cripple(rolls, sheet, locate(rolls, sheet), amount)
            check_shock(rolls, sheet, amount)
        else:
            strike(rolls, sheet, amount, _LETTERS[kind])

    def heal(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        SHEET.vitals.need_patient(sheet)
        if kind == "critical":
            mend(sheet, critical=amount)
        else:
            lethal, subdual = split(amount, _LETTERS[kind])
            mend(sheet, lethal=lethal, subdual=subdual)


def _commit(scene: Scene, attack: Attack) -> None:
    """Refuse an attack that cannot be made, or give up the defence that making it costs."""
    attacker = attack.request.attacker
    turn = scene.state(attacker, FightState)
    stance = attacker.part(Stance)
    SHEET.vitals.need_able(attacker, "attack")
    if reason := jam(scene, attacker, attack.weapon):
        raise Refusal(reason)
    if stance.guard == "defend":
        stance.guard = ""
    turn.forget("doing", "left", "run_up")
    attack.weapon.item.numbers.pop("dropped", None)
    if scene.fighting(attacker) and not attack.amount("secondary"):
        turn.attacks += 1
        attacker.part(Body).fought = True
    if attack.weapon.numbers.missile and (target := scene.fighter(attack.request.target)):
        turn.shot_at = target.id
    turn.unguarded = turn.unguarded or bool(attack.amount("secondary"))
