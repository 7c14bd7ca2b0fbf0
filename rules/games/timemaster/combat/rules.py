"""`/attack`, `/stance`, `/damage` and `/heal`."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.character.skills import SKILLS, level
from rules.games.timemaster.checks.action_table import General
from rules.games.timemaster.checks.modifiers import applied
from rules.games.timemaster.combat.ammunition import use_ammunition
from rules.games.timemaster.combat.attacks.battle import clash, clash_attempt, heavy_attempt, open_fire
from rules.games.timemaster.combat.attacks.limits import note_attack, objections
from rules.games.timemaster.combat.attacks.personal import personal_attack, personal_odds, strike_check
from rules.games.timemaster.combat.attacks.to_hit import Attempt, personal_attempt
from rules.games.timemaster.combat.counters import Unit, counter, degrade, flies
from rules.games.timemaster.combat.ranges import HEXES, SCALE, SKY_RANGES
from rules.games.timemaster.combat.weapons import WEAPONS, weapon_in_use
from rules.games.timemaster.health import body
from rules.games.timemaster.health.harm import Harm, suffer
from rules.games.timemaster.health.recovery import heal_wounds, regain_stamina
from rules.games.timemaster.state import MAX_LUCK, RoundState, Stance, sequence_of
from rules.names import Catalog, fold
from rules.plugin.contract.checks import Check
from rules.plugin.contract.combat import AttackRequest, CombatRules, attack_report
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import named
from rules.report import Report
from rules.text import code, quote

MELEE_USES = ("unarmed", "melee")
MELEE_SKILLS = Catalog("melee skill", [skill for skill in SKILLS if skill.use in MELEE_USES])
_LUCK = re.compile(r"(?:(?:spend )?luck ?([0-9]{0,6})|([0-9]{1,6})(?: luck)?)(?: points?)?")

STANCES = ("luck 1", "luck 2", "melee", "mounted", "driving", "none", *(skill.name for skill in MELEE_SKILLS))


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
        report = attack_report(request.attacker, attempt.request.targets, attempt.weapon.name)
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


def set_stance(scene: Scene, sheet: Sheet, words: str) -> str:
    stance = sheet.part(Stance)
    if words == "none":
        del sheet.parts[Stance.key]
        return "No standing defence."
    if words in ("mounted", "driving"):
        stance.seat = "mounted" if words == "mounted" else "driving"
        return f"{words.capitalize()}: wounds call for a check to stay in control."
    if words.startswith("flying ") and flies(craft := scene.character(words.removeprefix("flying "))):
        stance.craft = scene.key(craft)
        return f"Flies {craft.name}, whose MR counts in a dogfight."
    if luck := _LUCK.fullmatch(words):
        points = int(luck[1] or luck[2] or 1)
        if sheet.npc or points > MAX_LUCK:
            raise Refusal(f"Only a player's character spends Luck, and {MAX_LUCK} points at most. Try luck 1.")
        sheet.number("LCK")
        stance.luck = points
        return f"Spends {points} Luck for good against each missile, fall or blast, hit or miss."
    trained = [skill for skill in MELEE_SKILLS if level(sheet, skill.name)]
    skill = next(iter(trained), None) if words in ("melee", "parry") else MELEE_SKILLS.get(words)
    if skill is None or skill not in trained:
        raise Refusal(
            f"{quote(words)} is no stance for {sheet.name}. "
            "Give luck 1, luck 2, a melee skill on the sheet, mounted, driving, flying and a craft's name, or none."
        )
    stance.skill = skill.name
    return f"Defends in melee with {skill.name}, in any round spent on nothing else."
