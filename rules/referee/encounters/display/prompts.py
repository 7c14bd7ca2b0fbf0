"""The short message that opens each turn: who acts, what they may do, and what comes next."""

from collections.abc import Iterator, Sequence

from rules.plugin.model.fight import FOES, Fighter
from rules.referee.core.replies import Button, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Attack, Offers
from rules.referee.encounters.controls import actions
from rules.referee.encounters.controls.choosing import most_due_first, unit_of
from rules.referee.encounters.controls.offered import TurnControls
from rules.referee.encounters.display.render import (
    declaration,
    fighter_line,
    names,
    redact_hidden,
    show_brief,
    show_next,
)
from rules.referee.encounters.lookup import players_of, run_by, side_is_down, unclaimed
from rules.referee.encounters.records import MAX_UNTOLD, Encounter
from rules.referee.encounters.turns.order import awaited, hidden_run, is_declaring
from rules.referee.encounters.turns.turn_tokens import turn_token
from rules.report import Report
from rules.text import bold, code, for_players, is_veiled, veil_if

NEWS = "news"
"""The key in an entry's memo for what happened on the way to its turn."""
HINTED_AT_MOST = 6


def prompt(session: Session, fight: Encounter, news: Report | None = None, *, run: int = 0) -> Reply:
    """`news` holds whatever happened on the way to this turn, and `run` what `hidden_run` gave before it.

    A run of hidden turns is one turn to the players, even across rounds. The gamemaster gets each of them privately.
    """
    report = redact_hidden(fight, news or Report(""))
    hidden = hidden_run(fight)
    if hidden and run and session.gm:
        if hidden != run:
            report.say(f"Round {hidden} begins.")
        fight.untold = list(filter(None, map(for_players, report.lines)))[:MAX_UNTOLD]
        return private_prompt(session, fight, report)
    if any(map(is_veiled, report.lines)):
        session.log.memo[NEWS] = list(report.lines)
    report.title = report.title or _title(fight)
    controls = TurnControls(session, fight)
    if not (hidden or (fight.turn.key and side_is_down(session, fight))):
        seen = [fighter for fighter in controls.offers.in_turn if not fighter.hidden]
        report.say(*_instructions(session, fight, controls.offers, seen))
    report.say(*_reminders(session, fight, controls.offers))
    # Details is always there, so that it never gives away that something is hidden.
    details = actions.DETAILS.button("Details", session.entry_id, turn_token(session, fight))
    return Reply(
        show_next(session, fight, show_brief(session, fight, report)),
        controls=[*controls.public(), details],
        ping=players_of(awaited(session, fight)),
        then=[private_prompt(session, fight)] if hidden and session.gm else [],
    )


def private_prompt(
    session: Session, fight: Encounter, news: Report | None = None, focus: Fighter | None = None
) -> Reply:
    """The turn as the person asking sees it, with the controls for one of their own and that one's group."""
    controls = TurnControls(session, fight)
    own = most_due_first(fight, controls.offers, run_by(session, controls.offers.in_turn))
    unit = unit_of(focus or own[0], own) if own else []
    report = Report(f"{names(unit)}: to {'declare' if controls.offers.declaring else 'act'}" if unit else "This turn")
    report.say(*(news.lines if news else ()), *_instructions(session, fight, controls.offers, unit))
    show_next(session, fight, show_brief(session, fight, report, private=True), private=True)
    return Reply(report, private=True, controls=controls.private(own, unit[0] if unit else None))


def with_what_follows(
    session: Session, fight: Encounter, actors: Sequence[Fighter], reply: Reply, again: Sequence[Button] = ()
) -> Reply:
    """Give the result of an attack or an action the controls for whatever can be done next."""
    if session.secret:
        return reply
    controls = TurnControls(session, fight)
    acted_in_turn = [fighter for fighter in actors if fighter.id in fight.turn.up]
    if not acted_in_turn:
        reply.controls += controls.ending()
    elif reply.private:
        own = most_due_first(fight, controls.offers, run_by(session, controls.offers.in_turn))
        reply.controls += [*again, *controls.private(own)]
    else:
        reply.controls += [*again, *controls.public()]
        if session.gm and all(fighter.hidden for fighter in acted_in_turn):
            reply.then.append(private_prompt(session, fight))
    reply.controls.sort(key=lambda control: isinstance(control, Button))
    return reply


def _title(fight: Encounter) -> str:
    opening = fight.turn.declaring or (fight.pace == "live" and fight.turn.key in ("", *fight.past[:1]))
    return f"Round {fight.round} begins" if fight.round and opening else "Next turn"


def _instructions(session: Session, fight: Encounter, offers: Offers, fighters: list[Fighter]) -> Iterator[str]:
    """What this turn is for, and how these fighters stand."""
    if not fight.fighters:
        yield f"Nobody is here. Use {code('/encounter join')} or {code('/encounter add')}."
    elif is_declaring(fight):
        yield "Declare in any order: choose a target or an action. Nothing is rolled until the round is resolved."
    elif not fight.turn.key:
        yield "Nobody can act this round."
    elif step := session.game().offers.step(fight, offers.slots[0]):
        yield step
    if offers.declaring and not is_declaring(fight):
        yield "Nothing is rolled yet. Choose, then press Next."
    if len(fighters) == 1:
        yield fighter_line(session, fight, fighters[0])
        yield from filter(None, [_hint(offers, fighters[0])])
    elif not is_declaring(fight):
        for index, fighter in enumerate(fighters):
            hint = _hint(offers, fighter) if index < HINTED_AT_MOST else ""
            yield from _under_name(fighter, declaration(fighter), hint)


def _hint(offers: Offers, fighter: Fighter) -> str:
    """The game's hint, and for someone who has an attack and nobody to make it on, the reason."""
    offer = offers.to(fighter)
    if not offer.attack or offers.targets([fighter], 1) or not (targets := offers.opponents(fighter)):
        return offer.hint
    reason = fighter.sheet.secret(offers.objection(Attack(fighter.sheet, [targets[0].sheet])), "")
    return f"{offer.hint} {reason}" if for_players(offer.hint) else reason


def _under_name(fighter: Fighter, *notes: str) -> list[str]:
    """A line for each note. Players miss the whole line if they miss the note."""
    name = bold(fighter.sheet.name)
    return [veil_if(not for_players(note), f"{name} · {note}", "") for note in notes if note]


def _reminders(session: Session, fight: Encounter, offers: Offers) -> Iterator[str]:
    if fight.round <= 1 and (left := unclaimed(offers.in_turn)):
        yield f"The gamemaster plays {names(left)}, whom no player has taken."
    if side := side_is_down(session, fight):
        who = "Every foe in sight is" if side == FOES else "The party is"
        yield f"{who} down. End finishes the fight."
