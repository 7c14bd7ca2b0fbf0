"""`/attack`, stances, and injuries dealt or healed by hand."""

import re

from rules.data import NamedRow
from rules.errors import Refusal
from rules.games.gallifrey.character.sheet import ASPECTS, SHEET
from rules.games.gallifrey.checks import MODIFIERS, check_played_card
from rules.games.gallifrey.combat import exchange
from rules.games.gallifrey.combat.exchange import Blow, Side
from rules.games.gallifrey.combat.sides import draws_card, sides, with_cards
from rules.games.gallifrey.combat.terms import aim_of, by_range, chosen, terms_in_force
from rules.games.gallifrey.health.body import DEFEATED, injure, injuries_text, mend
from rules.games.gallifrey.state import DEFEATS, DEPTHS, Body, Depth, Stance
from rules.names import MAX_NAME, Catalog
from rules.plugin.combat.distance import Distance, Scale, Unit
from rules.plugin.contract.checks import Check, resolve
from rules.plugin.contract.combat import AttackRequest, CombatRules, attack_report
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import counted_line, named
from rules.report import Report
from rules.text import bold, code, shorten

_RESOLUTIONS = {"simple": exchange.simple, "dramatic": exchange.dramatic, "climactic": exchange.climactic}
_UNTOLD = ("escalation", "draw", "opposing card", "opposing edge", "aspect")
"""The kinds of modifier that no score or aim names."""
_STANCES = Catalog[NamedRow](
    "stance", [*map(MODIFIERS.find, DEFEATS), *(NamedRow(name=name) for name in (*ASPECTS, "none"))]
)


class _AnyRange(Scale):
    """Range counts for nothing in this game, so words that are no distance are taken as they stand."""

    def read(self, text: str) -> Distance:
        try:
            return super().read(text)
        except Refusal:
            return Distance(None, self.units[0], shorten(text.strip(), MAX_NAME))


class Combat(CombatRules):
    scale = _AnyRange([Unit("square", "squares")])
    stances = tuple(stance.name for stance in _STANCES)
    damage_kinds = Catalog("kind of damage", [NamedRow(name="injuries", aliases=("injury", "wounds"))])

    def to_hit(self, scene: Scene, request: AttackRequest) -> Check:
        depth = _depth(scene, request)
        return _check(depth, *sides(scene, with_cards(scene, request), depth))

    def attack(self, scene: Scene, request: AttackRequest) -> Report:
        _refuse_impossible(request)
        depth = _depth(scene, request)
        report = attack_report(request.attacker, request.targets)
        report.footer = f"{depth.title()} combat"
        if request.distance and not by_range(request):
            report.say(f"Range counts for nothing in this game. A hard shot takes {code('modifier:-1')}.")
        attacker, defender = sides(scene, with_cards(scene, request, report), depth)
        verdict = resolve(scene, _check(depth, attacker, defender), report)
        del report.fields["Chance"]
        blows = _RESOLUTIONS[depth](attacker, defender)
        for blow in blows:
            _land(blow, report, on_target=blow.victim is request.target)
        if not blows and verdict.passed is None:
            report.say("They are evenly matched. A Time Card, an Edge or another Aspect can break the tie.")
        return report if blows else report.lead("Nobody is hurt, and the fight goes on.")

    def stance(self, scene: Scene, sheet: Sheet, stance: str, report: Report) -> None:
        for word in re.findall(r"[^\s,;]+", stance):
            choice = _STANCES.find(word).name
            if choice == "none":
                sheet.parts[Stance.key] = Stance()
            sheet.part(Stance).take(choice)
        held = sheet.part(Stance)
        aim = aim_of(scene, sheet)
        report.say(f"{sheet.name} attacks with {held.active}, defends with {held.passive} and fights to {aim}.")
        report.show("Stance", f"{held.active}, {held.passive}, {aim}")

    def damage(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        injure(sheet, amount, report)

    def heal(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        mend(sheet, amount)
        sheet.part(Body).defeat = None


def _refuse_impossible(request: AttackRequest) -> None:
    check_played_card(request.modifiers)
    if draws_card(request) and named(request.modifiers, "Time Card"):
        raise Refusal(f"An attack takes one Time Card. Leave out either {code('card:true')} or that modifier.")
    if request.others:
        raise Refusal("A fight here is one against one. Attack each target in turn.")
    SHEET.vitals.need_able(request.attacker, "attack")


def _depth(scene: Scene, request: AttackRequest) -> Depth:
    return chosen(request.modifiers, DEPTHS) or terms_in_force(scene).depth or "simple"


def _check(depth: Depth, attacker: Side, defender: Side) -> Check:
    contest = exchange.totals(attacker, defender) if depth == "dramatic" else exchange.strike(attacker, defender)
    working = []
    for side in (attacker, defender):
        aim = f"fights to {side.aim}" if side.able else "cannot fight back"
        working.append(f"{bold(side.sheet.name)} {aim}{', with an Edge' if side.edge else ''}")
        if depth != "simple" or side is attacker:
            working.append(f"Attack: {side.attack}")
        if depth != "simple" or side is defender:
            working.append(f"Defence: {side.defence}")
        if depth == "dramatic":
            working.append(side.sheet.secret(f"Total: {side.total}", ""))
    working += counted_line(each for each in attacker.attacking if each.row and each.kind in _UNTOLD)
    return Check(attacker.active, contest.target, contest, working, secret=defender.sheet.npc)


def _land(blow: Blow, report: Report, *, on_target: bool) -> None:
    victim = blow.victim
    was_up = SHEET.vitals.can_act(victim)
    injure(victim, blow.injuries, report, blow.defeat)
    outcome = f" and is {DEFEATED[blow.defeat]}" if blow.defeat and victim.part(Body).defeat else ""
    if victim.part(Body).dead:
        outcome = " and is killed"
    report.lead(f"{victim.name} takes {injuries_text(blow.injuries) if blow.injuries else 'no injury'}{outcome}.")
    if was_up and not SHEET.vitals.can_act(victim) and not victim.part(Body).dead:
        report.lead("That puts them out of the fight.")
    if on_target:
        report.show("Damage", injuries_text(blow.injuries)).show("Status", SHEET.status_text(victim))
    else:
        report.show("Attacker", SHEET.status_text(victim))
