"""`/attack`, `/stance`, `/damage` and `/heal`."""

from collections.abc import Callable
from dataclasses import replace

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.checks.action_table import General
from rules.games.timemaster.checks.modifiers import applied
from rules.games.timemaster.combat.ammunition import use_ammunition
from rules.games.timemaster.combat.attacks.limits import note_attack, objections
from rules.games.timemaster.combat.attacks.personal import personal_attack, personal_odds, strike_check
from rules.games.timemaster.combat.attacks.to_hit import Attempt, personal_attempt
from rules.games.timemaster.combat.battle.clash import clash, clash_attempt
from rules.games.timemaster.combat.battle.counters import Unit, counter, degrade, flies
from rules.games.timemaster.combat.battle.heavy import heavy_attempt, open_fire
from rules.games.timemaster.combat.ranges import HEXES, SCALE, SKY_RANGES
from rules.games.timemaster.combat.stances import STANCES, set_stance
from rules.games.timemaster.combat.weapons import WEAPONS, weapon_in_use
from rules.games.timemaster.health import body
from rules.games.timemaster.health.harm import Harm, suffer
from rules.games.timemaster.health.recovery import heal_wounds, regain_stamina
from rules.games.timemaster.state import RoundState, Stance, sequence_of
from rules.names import fold
from rules.plugin.contract.checks import Check
from rules.plugin.contract.combat import AttackRequest, CombatRules, attack_report
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import named
from rules.report import Report
from rules.text import code


class Combat(CombatRules):
    ranges = ("10 ft", "20 ft", "30 ft", "50 ft", "100 ft", "100 yards", "200 yards", "500 yards", *SKY_RANGES)
    scale = SCALE
    stances = STANCES
    damage_kinds = load_catalog(PACKAGE, "data/health.toml", "kind_of_damage", NamedRow)

    def to_hit(self, scene: Scene, request: AttackRequest) -> Check:
        attempt, carry_out = prepare_attack(scene, request)
        if carry_out is personal_attack:
            return personal_odds(scene, attempt)
        return strike_check(attempt, General(attempt.strike))

    def attack(self, scene: Scene, request: AttackRequest) -> Report:
        attempt, carry_out = prepare_attack(scene, request)
        report = attack_report(request.attacker, attempt.targets, attempt.weapon.name)
        bent = objections(scene, attempt)
        note_attack(scene, attempt)
        carry_out(scene, attempt, report)
        use_ammunition(scene, attempt, report)
        return report.say(*bent)

    def stance(self, scene: Scene, sheet: Sheet, stance: str, report: Report) -> None:
        """Luck, a melee skill and a seat are set apart from each other, so that one command need not repeat all."""
        for piece in stance.split(","):
            report.say(set_stance(scene, sheet, fold(piece)))
        report.show("Stance", ", ".join(sheet.part(Stance).words) or "none")

    def damage(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        if flies(sheet):
            degrade(sheet, amount, report)
        elif counter(sheet):
            raise Refusal(f"{sheet.name} is a counter, and has no wounds. Use {code('/timemaster battle morale')}.")
        elif kind == "willpower":
            body.set_willpower(sheet, body.willpower(sheet) - amount)
        else:
            suffer(scene, sheet, Harm(stamina=amount) if kind == "stamina" else Harm(wounds=amount), report)

    def heal(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        if counter(sheet):
            unit = sheet.part(Unit)
            unit.routed = unit.destroyed = False
            unit.mr_lost = max(0, unit.mr_lost - amount)
        elif kind == "willpower":
            body.set_willpower(sheet, body.willpower(sheet) + amount)
        elif kind == "stamina":
            regain_stamina(sheet, amount)
            sheet.lift(body.UNCONSCIOUS)
        else:
            heal_wounds(sheet, amount)


def prepare_attack(scene: Scene, request: AttackRequest) -> tuple[Attempt, Callable[[Scene, Attempt, Report], None]]:
    everyone = (request.attacker, request.target, *request.others)
    _check_able(request.attacker)
    for target in request.targets:
        SHEET.vitals.need_target(target)
        if target.part(Unit).destroyed:  # not dead, since healing puts a counter back in play
            raise Refusal(f"{target.name} is already out of the battle. Choose another target.")
    distance = request.distance
    weapon = weapon_in_use(request, scene.state(request.attacker, RoundState).form)
    if distance and distance.unit == HEXES and not (weapon.aerial or flies(request.target)):
        raise Refusal("A hex on the ground is 5 feet to 100 yards, by the map. Give the range in feet or yards.")
    if not weapon.heavy and not any(map(counter, everyone)):
        return personal_attempt(scene, request, weapon), personal_attack
    scale = "tactical" if sequence_of(scene).tactical else "skirmish" if sequence_of(scene).skirmish else ""
    if scale and not named(request.modifiers, scale):
        request = replace(request, modifiers=(*request.modifiers, applied(scale)))
    if weapon.melee or any(modifier.kind == "troop melee" for modifier in request.modifiers):
        return clash_attempt(request, WEAPONS.rows.find("Unarmed").model_copy(update={"name": "Melee"})), clash
    return heavy_attempt(scene, request, weapon), open_fire


def _check_able(sheet: Sheet) -> None:
    SHEET.vitals.need_able(sheet, "attack")
    if sheet.condition(body.ENTANGLED):
        raise Refusal(f"{sheet.name} is bound and helpless. Wait, or cut them free with {code('/condition remove')}.")
