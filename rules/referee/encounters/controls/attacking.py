"""Answers the controls that declare or make an attack."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.errors import Refusal
from rules.plugin.model.fight import Fighter
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.attacks import make_attacks, use_every_shot
from rules.referee.encounters.combat.offers import Attack, Offers, planned_attack
from rules.referee.encounters.combat.positions import nearness, remember_range, targets_for
from rules.referee.encounters.controls import actions
from rules.referee.encounters.controls.aiming import ask_range, drafted_attack
from rules.referee.encounters.controls.choosing import candidates, declared_on_offer, unit_of
from rules.referee.encounters.controls.draft import Draft
from rules.referee.encounters.controls.repeating import remembered_attacks
from rules.referee.encounters.lookup import fighter_of, run_by
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.declarations import declare_attack
from rules.referee.encounters.turns.declaring import Declaring
from rules.referee.encounters.turns.turn_tokens import need_turn
from rules.text import code, for_gm, for_players

_GONE = f"That target is no longer here. Choose another, or use {code('/attack')}."


@action(actions.ATTACK.name)
def _attack(session: Session, press: Press) -> Reply:
    fight = need_turn(session, press.args[0])
    target = next((each for each in fight.fighters if each.character == press.values[0]), None)
    if target is None:
        raise Refusal(_GONE)
    return _carry_out(session, fight, Draft(press.args[0], _meant(session, fight, press.arg(1)), str(target.id)))


def _meant(session: Session, fight: Encounter, who: str) -> str:
    """A player who is up and uses the menu under another player's reply means their own character."""
    if session.gm or not who.isdigit() or not run_by(session, Offers(session, fight).in_turn):
        return who
    others = [each for each in fight.among([int(who)]) if not (each.sheet.npc or run_by(session, [each]))]
    return actions.OWN if others else who


@action(actions.AS_DECLARED.name)
def _as_declared(session: Session, press: Press) -> Reply:
    return _carry_out(session, need_turn(session, press.args[0]), Draft(press.args[0], press.arg(1)))


@action(actions.STRIKE.name)
def _strike(session: Session, press: Press) -> Reply:
    return _carry_out(session, need_turn(session, press.args[0]), Draft(*press.args))


@action(actions.ATTACK_AGAIN.name)
def _again(session: Session, press: Press) -> Reply:
    return make_attacks(session, _repeated(session, press))


@action(actions.EVERY_SHOT.name)
def _every_shot(session: Session, press: Press) -> Reply:
    return use_every_shot(session, _repeated(session, press))


def _repeated(session: Session, press: Press) -> list[Attack]:
    fight = need_turn(session, press.args[0])
    attacks = _allowed(session, Offers(session, fight), remembered_attacks(session, press.number(1)))
    if any(each.prepare(session).needs_range for each in attacks):
        raise Refusal("Someone has moved since that attack. Choose the target from the menu, and give the range.")
    return attacks


def _carry_out(session: Session, fight: Encounter, draft: Draft) -> Reply:
    """Ask for a range if one is needed; or else declare the attacks, or make them."""
    offers = Offers(session, fight)
    fighters = candidates(session, fight, offers, draft.who)
    if draft.who in (actions.FOES_IN_SIGHT, actions.ALL_FOES):
        attacks = _at_will(session, fight, offers, fighters)
    else:
        attacks = _by_one_unit(session, fight, offers, fighters, draft)
        draft = replace(draft, who=str(fighter_of(fight, attacks[0].attacker).id))
    if lacking := [each for each in attacks if each.prepare(session).needs_range]:
        if not draft.answer:
            return ask_range(session, lacking, draft)
        distance = session.game().combat.scale.read(draft.answer)
        for each in lacking:
            remember_range(session, each.attacker, each.targets[0], distance)
        attacks = _allowed(session, offers, attacks)
    if not offers.declaring:
        return make_attacks(session, attacks)
    declarers = [fighter_of(fight, each.attacker) for each in attacks]
    declaring = Declaring(session, fight, declarers)
    for fighter, attack in zip(declarers, attacks, strict=True):
        declare_attack(session, fighter, attack)
    return declaring.reply()


def _by_one_unit(
    session: Session, fight: Encounter, offers: Offers, fighters: list[Fighter], draft: Draft
) -> list[Attack]:
    """The attacks of the first who can make the one asked for, and of the rest of their group."""
    if draft.target:
        target = next((each for each in fight.among([int(draft.target)]) if not each.hidden), None)
        if target is None:
            raise Refusal(_GONE)
        opposed = [each for each in fighters if any(target is other for other in targets_for(session, fight, each))]
        if not opposed:
            raise Refusal(f"{target.sheet.name} is not a standing opponent of yours. Choose another target.")
        attacks = _allowed(session, offers, [drafted_attack(session, each, target, draft) for each in opposed])
    else:
        attacks = [_as_planned(session, each) for each in fighters if declared_on_offer(session, offers, each)]
        if not attacks:
            raise Refusal(f"You have no declared attack to make now. Choose a target, or use {code('/attack')}.")
    unit = unit_of(fighter_of(fight, attacks[0].attacker), fighters)
    return [each for each in attacks if any(each.attacker is member.sheet for member in unit)]


def _at_will(session: Session, fight: Encounter, offers: Offers, foes: list[Fighter]) -> list[Attack]:
    """Each attacks whom they declared, or else the nearest. Among those equally near, they spread out."""
    attacks, chosen = [], Counter[int]()
    for foe in foes:
        if declared_on_offer(session, offers, foe):
            attacks.append(_as_planned(session, foe))
        elif not (offers.declaring and foe.declared):
            open_to = offers.targets([foe], len(fight.fighters))
            ranked = [(nearness(session, foe, each), chosen[each.id], each.id) for each in open_to]
            for target in fight.among([min(ranked)[2]] if ranked else []):
                chosen[target.id] += 1
                attacks.append(Attack(foe.sheet, [target.sheet]))
    if not attacks:
        raise Refusal("Every foe has orders already." if offers.declaring else "No foe has an attack to make now.")
    return attacks


def _as_planned(session: Session, fighter: Fighter) -> Attack:
    """Someone is at hand to be asked, so a range that has lapsed since the declaration is not used."""
    attack = planned_attack(session, fighter)
    return replace(attack, aim=replace(attack.aim, fallback_range=None))


def _allowed(session: Session, offers: Offers, attacks: Sequence[Attack]) -> list[Attack]:
    """Those that are on offer. If none is, the first one's reason is the refusal."""
    objections = [offers.objection(each) for each in attacks]
    allowed = [each for each, objection in zip(attacks, objections, strict=True) if not objection]
    if not allowed:
        view = for_gm if session.gm else for_players
        raise Refusal(view(objections[0]) if objections else _GONE)
    return allowed
