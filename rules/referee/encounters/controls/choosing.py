"""Works out which fighters a press is for."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.plugin.model.fight import FOES, Fighter
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Offers, planned_attack
from rules.referee.encounters.controls import actions
from rules.referee.encounters.lookup import character_of, run_by
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.order import is_declaring
from rules.referee.encounters.turns.plans import has_plan
from rules.text import code


def candidates(session: Session, fight: Encounter, offers: Offers, who: str) -> list[Fighter]:
    """Those whom a control could mean, the one who is most due to act first."""
    if who.isdigit():
        chosen = fight.among([int(who)])
        session.characters.playable(character_of(chosen[0]) if chosen else None)
        found = unit_of(chosen[0], offers.in_turn)
    elif who == actions.OWN:
        found = _seen_if_any(own_in_turn(session, fight, offers))
    else:
        session.need_gm("give the foes their orders")
        found = [each for each in offers.in_turn if each.sheet.npc and (who == actions.NPCS or each.side == FOES)]
        found = found if who == actions.ALL_FOES else _seen_if_any(found)
    if not found:
        raise Refusal(f"They can do nothing more in this turn. See whose it is with {code('/encounter show')}.")
    return most_due_first(fight, offers, found)


def own_in_turn(session: Session, fight: Encounter, offers: Offers) -> list[Fighter]:
    """Those in turn that the person pressing plays. A gamemaster can stand in for a player who is up."""
    if own := run_by(session, offers.in_turn):
        return own
    if is_declaring(fight):
        raise Refusal(f"You have nobody here who can declare. Use {code('/encounter join')}.")
    if not session.gm:
        raise Refusal(f"It is not your turn. To act out of turn, use {code('/attack')} or {code('/encounter act')}.")
    return offers.in_turn


def most_due_first(fight: Encounter, offers: Offers, fighters: Sequence[Fighter]) -> list[Fighter]:
    """Those who have yet to declare, or have attacked least."""
    if offers.declaring:
        return sorted(fighters, key=lambda fighter: bool(fighter.declared))
    return sorted(fighters, key=lambda fighter: fight.turn.attacked.count(fighter.id))


def unit_of(fighter: Fighter, among: Sequence[Fighter]) -> list[Fighter]:
    """The fighter, with the rest of their group. Its hidden members do not act with those in sight."""
    if not fighter.group:
        return [each for each in among if each is fighter]
    return [each for each in among if each.group == fighter.group and each.hidden == fighter.hidden]


def declared_on_offer(session: Session, offers: Offers, fighter: Fighter) -> bool:
    """Whether the attack that they declared can be made now."""
    if offers.declaring or not has_plan(fighter):
        return False
    try:
        return not offers.objection(planned_attack(session, fighter))
    except Refusal:
        return False


def _seen_if_any(fighters: list[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if not fighter.hidden] or fighters
