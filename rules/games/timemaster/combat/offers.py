"""What the book lets a fighter do at each step of a round."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rules.data import read_toml
from rules.errors import Refusal
from rules.games.timemaster import PACKAGE, state
from rules.games.timemaster.character.skills import SKILLS, TALENTS, knows, level
from rules.games.timemaster.checks.modifiers import MODIFIERS
from rules.games.timemaster.checks.results import check_able
from rules.games.timemaster.combat.actions import ACTIONS, least_distance, pace_objection, pace_to_close
from rules.games.timemaster.combat.ammunition import shots_left
from rules.games.timemaster.combat.attacks.limits import objections
from rules.games.timemaster.combat.attacks.to_hit import Attempt
from rules.games.timemaster.combat.counters import Unit, counter, flies
from rules.games.timemaster.combat.ranges import CONTACT, range_choices
from rules.games.timemaster.combat.rules import prepare_attack
from rules.games.timemaster.combat.steps import INITIATIVE, can_act
from rules.games.timemaster.combat.weapons import WEAPONS, choose, weapon_for_skill
from rules.games.timemaster.health import body
from rules.games.timemaster.state import FightState, RoundState, SequenceOfPlay
from rules.plugin.combat.ammunition import shortage, within_supply
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.offers import ActionOffer, AttackOptions, CheckOffer, Moment, Offer, OfferRules
from rules.plugin.model.fight import Fight, Slot
from rules.plugin.model.lazy import Lazy
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.spots import cell_of
from rules.plugin.parsing.modifiers import read_modifiers
from rules.text import plural

_DATA = read_toml(PACKAGE, "data/actions.toml")


class Offers(OfferRules):
    covers = ("target behind cover",)
    closes_unasked = True

    def declares(self, fight: Fight, slot: Slot) -> bool:
        return slot.rank[0] < INITIATIVE and not fight.part(SequenceOfPlay).tactical

    def step(self, fight: Fight, slot: Slot) -> str:
        sequence = fight.part(SequenceOfPlay)
        other = "role_playing" if sequence.tactical else "declare" if self.declares(fight, slot) else "initiative"
        return str(_DATA["steps"][sequence.doing_in(slot.rank[0]) or other])

    def offer(self, moment: Moment) -> Offer:
        sheet = moment.fighter.sheet
        sequence = moment.fight.part(SequenceOfPlay)
        if not can_act(moment.fighter):
            return Offer(hint="Cannot act this round.")
        if body.is_broken(sheet) or sheet.part(Unit).routed:
            return Offer(hint="Will not fight, and makes for safety.")
        if moment.slot is None or self.declares(moment.fight, moment.slot):
            return _declaring(moment)
        doing = sequence.doing_in(moment.slot.rank[0])
        if doing == "talent":
            return Offer(checks=[] if moment.fighter.part(RoundState).attacks else list(_talents(sheet)))
        if doing in ("missile", "defence", "melee"):
            return _attacking(moment, once=doing == "defence" or flies(sheet))
        if sequence.tactical and doing is None:
            return replace(_declaring(moment), attack=_attacking(moment, once=False).attack)
        return Offer(actions=[ActionOffer("Move")] if sequence.tactical and not cell_of(moment.fighter) else ())

    def attack_options(self, scene: Scene, request: AttackRequest) -> AttackOptions:
        attempt, _ = prepare_attack(scene, request)
        weapon = attempt.weapon
        return AttackOptions(
            ranges=range_choices(weapon, airborne=flies(request.target)),
            contact=CONTACT if weapon.melee else "",
            modifiers=Lazy(_suggested(scene, request, attempt)),
            objection=_objection(scene, attempt),
        )

    def shots(self, scene: Scene, sheet: Sheet, weapon: str | None) -> tuple[int, int] | None:
        chosen = choose(sheet, weapon)
        left = shots_left(scene, sheet, chosen)
        return None if left is None or not scene.fighting(sheet) else (within_supply(sheet, chosen, left), chosen.ammo)

    def weapon_for(self, sheet: Sheet) -> str | None:
        trained = [skill.name for skill in SKILLS if skill.use in ("melee", "missile") and level(sheet, skill.name)]
        best_first = sorted(trained, key=lambda name: -level(sheet, name))
        return next(filter(None, map(weapon_for_skill, best_first)), None)


def _declaring(moment: Moment) -> Offer:
    fighter, sheet = moment.fighter, moment.fighter.sheet
    lasting = fighter.part(FightState)
    if holder := state.holder_of(moment.fight, fighter):
        hint = "Held: with the initiative, try to break free."
        return (
            Offer(actions=[ActionOffer("Break hold")], hint=hint)
            if lasting.grip
            else Offer(True, (), [holder.id], hint)
        )
    on_foot = not counter(sheet) and not state.is_mounted(sheet)
    dry = any(shortage(sheet, gun) for gun in WEAPONS.carried(sheet) if gun.name == lasting.last_fired)
    talents = list(_talents(sheet))
    allowed = {
        "Reload": lasting.last_fired in lasting.fired and lasting.to_reload and not dry,
        "Let go": any(state.holder_of(moment.fight, each) is fighter for each in moment.fight.fighters),
        "Gallop": state.is_mounted(sheet) and not sheet.condition(body.BLOWN, body.WINDED),
        "Move": True,
        "Run": on_foot,
        "Rest": sheet.part(body.Body).stamina_lost,
        "Flee": on_foot,
        "Sprint": on_foot and not pace_objection(moment.scene, sheet, "sprint"),
        "Talent": talents,
        "Wait": True,
    }
    if cell_of(fighter):
        allowed = {name: allows for name, allows in allowed.items() if not ACTIONS.find(name).pace}
    hint = "Reloading goes on unless another action is declared." if lasting.reloading else ""
    return Offer(True, [ActionOffer(name) for name, allows in allowed.items() if allows], hint=hint, checks=talents)


def _talents(sheet: Sheet) -> Iterator[CheckOffer]:
    """Those that are rolled, and that the character has the Willpower for."""
    for talent in TALENTS:
        if knows(sheet, talent) and talent.base:
            with suppress(Refusal):
                check_able(sheet, talent, 0)
                yield CheckOffer(talent.name, opposed=bool(talent.versus) or talent.has_subject, action="Talent")


def _attacking(moment: Moment, *, once: bool) -> Offer:
    sheet = moment.fighter.sheet
    turn = moment.fighter.part(RoundState)
    left = turn.allowed - turn.attacks
    if left <= 0 or (once and moment.attacks_made):
        return Offer()
    weapon = moment.weapon or turn.weapon
    if weapon and shots_left(moment.scene, sheet, choose(sheet, weapon)) == 0:
        return Offer(hint="The weapon is empty: declare Reload next round.")
    return Offer(True, hint=sheet.secret(f"{plural(left, 'attack')} left this round.", "") if turn.attacks else "")


def _objection(scene: Scene, attempt: Attempt) -> str:
    """A melee may be declared at anyone who can be reached this round. A step allows only its own form."""
    sequence = state.sequence_of(scene)
    weapon = attempt.weapon
    one, other = scene.fighter(attempt.attacker), scene.fighter(attempt.target)
    if weapon.melee and sequence.doing is None:
        least = least_distance(scene.fight, one, other) if scene.fight and one and other else None
        gap = attempt.request.distance or least
        left = None if pace_to_close(attempt.attacker, gap) else gap
        attempt = replace(attempt, request=replace(attempt.request, distance=left))
    if sequence.doing and not weapon.aerial and weapon.melee != (sequence.doing == "melee"):
        return f"This step is not for {'melee' if weapon.melee else 'missiles'}."
    return next(iter(objections(scene, attempt)), "")


def _suggested(scene: Scene, request: AttackRequest, attempt: Attempt) -> Iterator[str]:
    """Those that the attack would accept and count, and does not have already."""
    lists = _DATA["suggested"]
    for text in (*lists["single"], *lists["melee" if attempt.weapon.melee else "missile"], *lists["battle"]):
        (modifier,) = read_modifiers(text, MODIFIERS)
        try:
            tried, _ = prepare_attack(scene, replace(request, modifiers=(*request.modifiers, modifier)))
        except Refusal:
            continue
        if tried.uses(modifier.name) and not attempt.uses(modifier.name) and not _objection(scene, tried):
            yield text
