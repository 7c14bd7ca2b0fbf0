"""`/attack`, `/stance`, `/damage` and `/heal`."""

from collections.abc import Callable
from dataclasses import replace

from rules.data import NamedRow
from rules.errors import Refusal
from rules.games.timemaster.character.abilities import word
from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.checks.action_table import General
from rules.games.timemaster.checks.modifiers import applied
from rules.games.timemaster.combat.ammunition import use_ammunition
from rules.games.timemaster.combat.attack import personal_attack, personal_odds, strike_check
from rules.games.timemaster.combat.battle.clash import clash, close_ranks
from rules.games.timemaster.combat.battle.counters import Unit, counter, degrade, flies
from rules.games.timemaster.combat.battle.heavy import lay_gun, open_fire
from rules.games.timemaster.combat.stances import STANCES, set_stance
from rules.games.timemaster.combat.to_hit import Attempt, take_aim
from rules.games.timemaster.combat.weapons import SKY_RANGES, WEAPONS, attacks_allowed, choose, read_distance
from rules.games.timemaster.health import body
from rules.games.timemaster.health.harm import Harm, suffer
from rules.games.timemaster.health.horses import note_riding
from rules.games.timemaster.health.recovery import heal_wounds, regain_stamina
from rules.games.timemaster.state import Stance, Turn, is_tactical, kept
from rules.names import Catalog, fold
from rules.plugin.combat.refusals import already_down, unable
from rules.plugin.contract.checks import Check
from rules.plugin.contract.combat import AttackRequest, CombatRules, attack_report
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import named
from rules.report import Report
from rules.text import code, plural

MAX_ASSAILANTS = 3


class Combat(CombatRules):
    ranges = ("10 ft", "20 ft", "30 ft", "50 ft", "100 ft", "100 yards", "200 yards", "500 yards", *SKY_RANGES)
    stances = STANCES
    damage_kinds = Catalog(
        "kind of damage",
        [
            NamedRow(
                name="wounds",
                aliases=("wound", "wound box", "wound boxes"),
                about="Wound boxes; for an aircraft, points of MR.",
            ),
            NamedRow(
                name="stamina",
                aliases=("STA", "current Stamina", "Stamina points", "Stamina loss"),
                about="Current Stamina.",
            ),
            NamedRow(
                name="willpower", aliases=("WPR", "current Willpower", "Willpower points"), about="Current Willpower."
            ),
        ],
    )

    def to_hit(self, scene: Scene, request: AttackRequest) -> Check:
        attempt, carry_out = _prepare(scene, request)
        if carry_out is personal_attack:
            return personal_odds(scene, attempt)
        return strike_check(attempt, General(attempt.strike))

    def attack(self, scene: Scene, request: AttackRequest) -> Report:
        attempt, carry_out = _prepare(scene, request)
        report = attack_report(request.attacker, attempt.targets, attempt.weapon.name)
        carry_out(scene, attempt, report)
        _count_attack(scene, attempt, report)
        _count_assailants(scene, attempt, report)
        use_ammunition(scene, attempt, report)
        note_riding(scene, attempt, report)
        return report

    def stance(self, scene: Scene, sheet: Sheet, stance: str, report: Report) -> None:
        """Luck, a melee skill and a seat are set apart from each other, so that one command need not repeat all."""
        for piece in stance.split(","):
            report.say(set_stance(sheet, fold(piece)))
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
            unit.routed, unit.destroyed, unit.mr_lost = False, False, max(0, unit.mr_lost - amount)
        elif kind == "willpower":
            body.set_willpower(sheet, body.willpower(sheet) + amount)
        elif kind == "stamina":
            regain_stamina(sheet, amount)
            sheet.lift(body.UNCONSCIOUS)
        else:
            heal_wounds(sheet, amount)


def _prepare(scene: Scene, request: AttackRequest) -> tuple[Attempt, Callable[[Scene, Attempt, Report], None]]:
    everyone = (request.attacker, request.target, *request.others)
    _check_able(request.attacker)
    for target in everyone[1:]:
        if body.is_dead(target) or target.part(Unit).destroyed:
            raise already_down(target, SHEET.status(target).condition)
    distance = read_distance(request.range)
    weapon = choose(request.attacker, request.weapon, distance)
    if distance and distance.in_hexes and not (weapon.aerial or flies(request.target)):
        raise Refusal("A hex on the ground is 5 feet to 100 yards, by the map. Give the range in feet or yards.")
    if not weapon.heavy and not any(map(counter, everyone)):
        return take_aim(scene, request, weapon, distance), personal_attack
    if is_tactical(scene) and not named(request.modifiers, "tactical"):
        request = replace(request, modifiers=(*request.modifiers, applied("tactical")))
    if weapon.melee or any(modifier.kind == "troop melee" for modifier in request.modifiers):
        return close_ranks(request, WEAPONS.find("Unarmed").model_copy(update={"name": "Melee"})), clash
    return lay_gun(request, weapon, distance), open_fire


def _check_able(sheet: Sheet) -> None:
    status = SHEET.status(sheet)
    if status.out or sheet.part(Unit).routed:
        raise unable(sheet, status.condition, "attack")
    if sheet.condition(body.ENTANGLED):
        raise Refusal(f"{sheet.name} is bound and helpless. Wait, or cut them free with {code('/condition remove')}.")
    if body.is_broken(sheet):
        raise Refusal(f"{sheet.name} has too little Willpower to fight. An hour's {code('/rest')} brings 10 back.")


def _count_attack(scene: Scene, attempt: Attempt, report: Report) -> None:
    """An attack out of turn stands, since the table may know better; but the bot says what the book allows."""
    attacker, weapon = attempt.attacker, attempt.weapon
    turn = kept(scene, attacker, Turn)
    # A master of Martial Arts may mix blows and shurikens.
    mixed = turn.attacks and turn.form != ("melee" if weapon.melee else "missile") and attempt.skill != "Martial Arts"
    turn.form, turn.skill = ("melee", attempt.skill) if weapon.melee else ("missile", "")
    turn.attacks += 1
    turn.allowed = 1 if attempt.uses("burst") or attempt.uses("aiming") else attacks_allowed(attacker, weapon)
    turn.exerted = turn.exerted or weapon.melee or weapon.blow == "thrown"
    if turn.stopped:
        report.say(f"By the book {attacker.name} is {turn.stopped}, and could not act this round.")
    elif mixed:
        report.say("By the book a round allows only one of talent, missile and melee.")
    elif turn.attacks > turn.allowed:
        allowed = plural(turn.allowed, "attack")
        report.say(attacker.secret(f"By the book {attacker.name} has only {allowed} this round.", ""))


def _count_assailants(scene: Scene, attempt: Attempt, report: Report) -> None:
    target, fighter = attempt.targets[0], scene.fighting(attempt.attacker)
    assailants = kept(scene, target, Turn).assailants
    if fighter and attempt.weapon.melee and not counter(target) and fighter.id not in assailants:
        assailants.append(fighter.id)
        if len(assailants) > MAX_ASSAILANTS and word(target, "Size") != "large":
            report.say(f"By the book only {MAX_ASSAILANTS} can strike at one person in a round.")
