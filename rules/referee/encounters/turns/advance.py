"""Moves the encounter on: turn by turn, and round by round."""

from rules.plugin.contract.conditions import pass_time
from rules.plugin.model.fight import Fighter, Slot
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.combatants.effects import expire
from rules.referee.encounters.records import Encounter, Turn
from rules.referee.encounters.turns.declarations import hand_over
from rules.referee.encounters.turns.order import next_turn, slots, standing
from rules.referee.encounters.turns.plans import Plan, forget_plan
from rules.referee.encounters.turns.turn_tokens import retire_token
from rules.referee.moving.declared import make_due_moves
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
    while session.ground and fight.round == this_round and _has_run_itself(session, fight):
        advance(session, fight, report)


def _has_run_itself(session: Session, fight: Encounter) -> bool:
    slot = next((each for each in slots(session, fight) if each.key == fight.turn.key), None)
    if slot is None or not session.game().turns.runs_itself(fight, slot):
        return False
    up = fight.among(fight.turn.up)
    return all(fighter.part(Plan).moved for fighter in [each for each in up if not each.hidden] or up)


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
