"""Play by post: nudging or skipping whoever is awaited."""

from rules.errors import Refusal
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.display.prompts import prompt
from rules.referee.encounters.display.render import in_sight, names
from rules.referee.encounters.lookup import named, need_fight, players_of
from rules.referee.encounters.turns.declaring import with_awaited
from rules.referee.encounters.turns.order import awaited, is_declaring
from rules.referee.encounters.turns.plans import forget_plan
from rules.report import Report
from rules.text import code

SKIPPED = "skipped"


def nudge(session: Session) -> Reply:
    fight = need_fight(session, "nudge the players")
    if not players_of(awaited(session, fight)):
        raise Refusal(f"No player is awaited. Go on with {code('/encounter next')} or {code('/encounter resolve')}.")
    return prompt(session, fight, Report("The table is waiting"))


def skip(session: Session, name: str | None) -> Reply:
    """With no name, everyone who is awaited."""
    fight = need_fight(session, "skip a player")
    if not is_declaring(fight):
        raise Refusal(f"Nobody is declaring just now. Pass a turn with {code('/encounter next')}.")
    skipped = named(session, fight, name) if name else awaited(session, fight)
    if not skipped:
        raise Refusal(f"Everyone has declared. Go on with {code('/encounter resolve')}.")
    for fighter in skipped:
        forget_plan(fighter)
        fighter.declared = SKIPPED
    shown = in_sight(skipped)
    return with_awaited(session, fight, Reply(Report(f"{names(shown)} skipped this round"), private=shown[0].hidden))
