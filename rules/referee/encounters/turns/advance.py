"""Moves the encounter on: turn by turn, and round by round."""

from collections.abc import Iterator
from contextlib import suppress

from rules.errors import Refusal
from rules.plugin.contract.conditions import pass_time
from rules.plugin.model.fight import Fighter, Slot
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Offers, planned_attack
from rules.referee.encounters.combat.strikes import held_back
from rules.referee.encounters.combatants.effects import expire
from rules.referee.encounters.display.render import in_sight
from rules.referee.encounters.records import Encounter, Turn
from rules.referee.encounters.turns.declarations import hand_over
from rules.referee.encounters.turns.order import next_turn, standing
from rules.referee.encounters.turns.plans import Plan, forget_plan, has_plan
from rules.referee.encounters.turns.turn_tokens import retire_token
from rules.referee.moving.declared import make_due_moves
from rules.referee.moving.offered import may_move
from rules.report import Report
from rules.text import veil


def advance(session: Session, fight: Encounter, report: Report) -> None:
    """Pass to the next turn. It opens one round at most, so a round in which nobody can act still counts."""
    if fight.round:
        end_turn(session, fight, report)
        if _begin_next_turn(session, fight, report):
            return
        close_round(session, fight, report)
    open_round(session, fight, report)
    if not fight.turn.declaring:
        _begin_next_turn(session, fight, report)


def run_on(session: Session, fight: Encounter, report: Report) -> None:
    """Pass the turns that leave nothing to choose, as far as the start of the next round."""
    this_round = fight.round
    while fight.round == this_round and _has_run_itself(session, fight):
        report.say(*[line for line in _forgone(session, fight) if line not in report.lines])
        advance(session, fight, report)


def _has_run_itself(session: Session, fight: Encounter) -> bool:
    offers = Offers(session, fight)
    if not offers.slots or offers.declaring or not session.game().turns.runs_itself(fight, offers.slots[0]):
        return False
    movers = [each for each in in_sight(offers.in_turn) if not each.part(Plan).moved]
    if any(may_move(session, offers, each) for each in movers):
        return False
    return not any(_has_a_choice(offers, each) for each in offers.in_turn)


def _has_a_choice(offers: Offers, fighter: Fighter) -> bool:
    offer = offers.to(fighter)
    return bool(offer.actions or offer.checks or offers.targets([fighter], 1) or offers.other_weapons(fighter, 1))


def _forgone(session: Session, fight: Encounter) -> Iterator[str]:
    """Why the attacks that were declared for a turn that is passed cannot be made in it."""
    offers = Offers(session, fight)
    for fighter in offers.in_turn:
        offer = offers.to(fighter)
        if has_plan(fighter) and (offer.attack or offer.hint):
            with suppress(Refusal):
                yield held_back(session, fighter.sheet, offers.objection(planned_attack(session, fighter)))


def end_turn(session: Session, fight: Encounter, report: Report) -> None:
    """What has been declared in it takes effect."""
    report.say(*fight.untold)
    fight.untold = []
    if Offers(session, fight).declaring:
        for fighter in fight.fighters if fight.turn.declaring else fight.among(fight.turn.up):
            hand_over(session, fighter, report)


def open_round(session: Session, fight: Encounter, report: Report) -> None:
    fight.round += 1
    fight.past = []
    _move_on(session, fight, Turn(declaring=fight.pace == "post"), report)
    session.game().turns.begin_round(session, fight, report)


def begin_turn(session: Session, fight: Encounter, turn: list[Slot], report: Report) -> None:
    up = [fighter.id for fighter in standing(session, fight, turn)]
    first, *rest = turn
    fight.past += [slot.key for slot in turn]
    _move_on(session, fight, Turn(key=first.key, merged=[slot.key for slot in rest], rank=first.rank, up=up), report)
    for slot in turn:
        session.game().turns.begin_slot(session, fight, slot, report)
    if session.ground and not Offers(session, fight).declaring:
        make_due_moves(session, fight, turn, report)


def close_round(session: Session, fight: Encounter, report: Report) -> None:
    game = session.game()
    game.turns.end_round(session, fight, report)
    for fighter in fight.fighters:
        forget_plan(fighter)
        if fighter.sheet.conditions:
            _run_conditions(session, fight, fighter, report)


def _begin_next_turn(session: Session, fight: Encounter, report: Report) -> bool:
    """Returns whether the round had one left. By post, the book's own steps for declaring pass at once."""
    while turn := next_turn(session, fight):
        begin_turn(session, fight, turn, report)
        if fight.pace != "post" or not Offers(session, fight).declaring:
            return True
    return False


def _run_conditions(session: Session, fight: Encounter, fighter: Fighter, report: Report) -> None:
    game, own = session.game(), Report("")
    pass_time(session, game.afflictions, fighter.sheet, game.turns.seconds_left(fight), own)
    report.say(*(veil(line, "") if fighter.hidden else line for line in own.lines))


def _move_on(session: Session, fight: Encounter, turn: Turn, report: Report) -> None:
    retire_token(session, fight)
    turn.id = session.entry_id
    fight.turn = turn
    expire(fight, report)
