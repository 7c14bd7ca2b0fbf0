"""Keeps what hidden combatants do, and what is done to them, out of public replies."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.plugin.model.sheet import Sheet
from rules.referee.core.hiding import hidden_fighters
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.text import veil


def is_hidden(session: Session, sheet: Sheet) -> bool:
    """Whether an encounter hides them: this channel's or, if they are not in that, another's."""
    if not sheet.npc or not session.campaign_key:
        return False
    if fighter := session.fighter(sheet):
        return fighter.hidden
    elsewhere = hidden_fighters(session.transaction, session.campaign_key, session.encounter_scope)
    return any(each.character == session.key(sheet) for each in elsewhere)


def is_unmet(session: Session, sheet: Sheet) -> bool:
    """Whether this is an NPC that is not in the players' sight here."""
    fighter = session.fighter(sheet) if sheet.npc else None
    return sheet.npc and (fighter is None or fighter.hidden)


def guard_roller(session: Session, sheet: Sheet | None, *, named: bool) -> None:
    """Make a roll secret if its roller is hidden, or is an NPC out of sight whom the gamemaster did not name."""
    if sheet and session.gm and (is_hidden(session, sheet) if named else is_unmet(session, sheet)):
        session.secret = True


def apart_from_hidden(
    session: Session, sheets: Sequence[Character], reply_for: Callable[[Sequence[Character]], Reply]
) -> Reply:
    """Deal with those in sight as if nobody else were named. The hidden get a private reply of their own."""
    hidden = [sheet for sheet in sheets if is_hidden(session, sheet)]
    seen = [sheet for sheet in sheets if not any(sheet is each for each in hidden)]
    if not seen:
        return replace(reply_for(hidden), private=True)
    reply = reply_for(seen)
    if hidden:
        actor = session.log.character
        aside = replace(reply_for(hidden), private=True)
        reply.then.append(aside)
        told = (aside.report.title, *aside.report.lines, *aside.report.fields.values())
        session.log.report = replace(reply.report, lines=[*reply.report.lines, *(veil(line, "") for line in told)])
        session.log.character = actor
    return reply
