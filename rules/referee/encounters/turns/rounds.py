"""Starting an encounter, passing the turn, and ending it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.errors import Refusal
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.secrecy import details
from rules.referee.core.session import Session
from rules.referee.encounters.combatants.joining import Placing, enlist
from rules.referee.encounters.combatants.recruits import recruit
from rules.referee.encounters.controls.actions import JOIN_BUTTON
from rules.referee.encounters.controls.offered import TurnControls
from rules.referee.encounters.display.prompts import prompt
from rules.referee.encounters.display.render import in_sight, names, redact_hidden, show_brief, show_turn
from rules.referee.encounters.lookup import need_fight, run_by, unclaimed
from rules.referee.encounters.records import Encounter, Pace, Turn
from rules.referee.encounters.turns.advance import advance, run_on
from rules.referee.encounters.turns.order import awaited, hidden_run, is_declaring
from rules.referee.encounters.turns.turn_tokens import retire_token
from rules.referee.maps.making import lay_out_first
from rules.referee.maps.saved import put_away
from rules.referee.maps.showing import add_map
from rules.referee.story.fights import tell_ending
from rules.referee.things.spoils import offer_spoils
from rules.report import Report
from rules.text import code, plural

SUMMED_UP_AT_MOST = 20


def start(session: Session, pace: Pace = "live", surprised: str | None = None, *, party: bool = False) -> Reply:
    fight = _open(session, pace, surprised or "")
    report = Report("An encounter begins" + (", played by post" if pace == "post" else ""))
    if surprised:
        report.say(f"The {surprised} are surprised.")
    if party:
        _enlist_party(session, fight, report)
    report.say(
        f"Players: press Join. Gamemaster: {code('/encounter add')}, then {code('/encounter next')} opens round 1."
    )
    return Reply(report, controls=[JOIN_BUTTON])


def start_first_fight(session: Session, newcomers: Sequence[Character] = ()) -> Reply:
    """An encounter between the party and the game's `Starter.foes`, ready for its first turn."""
    fight = _open(session, "live", "")
    fight.first = True
    report = Report("A first fight")
    for sheet in newcomers:
        enlist(session, fight, sheet, report)
    _enlist_party(session, fight, report)
    for name, count in _no_more_than(session.game().starter.foes, len(fight.fighters)):
        for foe in recruit(session, name, count):
            enlist(session, fight, foe, report, Placing(group=count > 1 and session.game().starter.grouped))
    lay_out_first(session)
    if left := unclaimed(fight.fighters):
        whom = "the party" if len(left) == sum(not each.sheet.npc for each in fight.fighters) else names(left)
        report.say(f"The gamemaster plays the foes, and {whom} too until a player takes them.")
    report.say("The gamemaster opens round 1 with Next.")
    controls = [JOIN_BUTTON, *TurnControls(session, fight).public()]
    return add_map(session, Reply(show_brief(session, fight, report), controls=controls))


def pass_turn(session: Session, *, tapped: bool = False) -> Reply:
    """The gamemaster always may. A player may end their own turn, or their share of one."""
    fight = need_fight(session)
    if not session.gm and (reply := _finish_share(session, fight)):
        return reply
    report, run = Report(""), hidden_run(fight)
    if fight.fighters:
        advance(session, fight, report)
    if tapped:
        run_on(session, fight, report)
    return prompt(session, fight, report, run=run)


def end(session: Session) -> Reply:
    fight, turns = need_fight(session, "end an encounter"), session.game().turns
    report = Report("The encounter is over", footer=plural(fight.round, "round"))
    if fight.round:
        turns.end_round(session, fight, report)
    turns.end_fight(session, fight, report)
    tell_ending(session, fight)
    status = session.game().sheet.status_text
    party = [fighter.sheet for fighter in fight.fighters if not fighter.sheet.npc][:SUMMED_UP_AT_MOST]
    report.say(*(f"{sheet.name}: {status(sheet)}" for sheet in party))
    extras = session.ledger.all(Character, session.encounter_scope)
    for extra in extras:
        session.ledger.remove(extra)
    retire_token(session, fight)
    put_away(session, report)
    session.ledger.remove(fight)
    # Details is always there, so that it never gives away that something was hidden.
    reply = Reply(redact_hidden(fight, report), controls=[details.button("Details", session.entry_id)])
    return offer_spoils(session, fight, extras, reply)


def _no_more_than(foes: Sequence[tuple[str, int]], party: int) -> Iterable[tuple[str, int]]:
    """A first fight does not outnumber a small party. Those listed last are left out."""
    singly = [name for name, count in foes for _ in range(count)]
    return Counter(singly[: party or None]).items()


def _open(session: Session, pace: Pace, surprised: str) -> Encounter:
    session.need_gm("start an encounter")
    if session.fight is not None:
        raise Refusal(f"An encounter is under way here. Finish it with {code('/encounter end')}, or use a thread.")
    fight = Encounter(pace=pace, surprised=surprised, turn=Turn(id=session.entry_id))
    session.loaded_fight = session.ledger.put(fight, session.encounter_scope, session.caller.channel)
    return fight


def _enlist_party(session: Session, fight: Encounter, report: Report) -> None:
    """Each player's active character."""
    for sheet in session.party():
        if sheet.game == session.game().id and session.characters.playing(sheet.owner) is sheet:
            enlist(session, fight, sheet, report)
    if fight.fighters:
        report.say(f"In it already: {names(fight.fighters)}.")


def _finish_share(session: Session, fight: Encounter) -> Reply | None:
    """None once nobody else is awaited."""
    waiting = [] if is_declaring(fight) else awaited(session, fight)
    own = run_by(session, waiting)
    if not own:
        session.need_gm("pass a turn that is not yours")
    if len(own) == len(waiting):
        return None
    fight.turn.finished += [fighter.id for fighter in own]
    session.log.character = own[0].sheet
    if hidden_run(fight):
        return prompt(session, fight, Report("Next turn"))
    others = names(in_sight(awaited(session, fight)))
    report = show_turn(session, fight, Report(f"{names(own)}: done", [f"Still to act: {others}."]))
    return Reply(report, controls=TurnControls(session, fight).public())
