"""The people of the story: speaking as them, and bringing an NPC before the players."""

from rules.errors import Refusal
from rules.names import checked_name
from rules.plugin.model.sheet import Sheet
from rules.referee.characters.met import Met, met_keys
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.hiding import is_hidden, is_unmet
from rules.referee.journal.describing import DEED
from rules.referee.story.marks import NARRATOR, speech
from rules.report import Report
from rules.text import as_typed, bold, code, list_items, shorten, veil

_GIST = 120


def say(session: Session, words: str, character: str | None) -> Reply:
    if not words:
        raise Refusal(f"There is nothing to say. Put the words in {code('text:')}.")
    sheet = _speaker(session, character)
    report = Report(NARRATOR, [f"“{as_typed(words)}”"])
    if sheet and is_hidden(session, sheet):
        report.title = veil(sheet.name, "Someone unseen")
    elif sheet:
        report.title = sheet.name
        introduce(session, sheet)
    session.tell("said", speech(report.title, words))
    session.log.memo[DEED] = f"what {report.title} said" if sheet else "narration"
    session.log.character = sheet
    session.log.step = True
    session.log.visibility = "public"
    return Reply(report)


def present(session: Session, name: str, description: str | None, portrait: bytes) -> Reply:
    """`/npc introduce`. A name that is nobody's, and like nobody's, makes an NPC with no figures."""
    session.need_gm("introduce an NPC")
    roster = session.characters
    if roster.begins_a_name(name):
        sheet = roster.find(name)
    elif any(map(roster.begins_a_name, list_items(name))):
        raise Refusal("That reads as a list of names. Introduce one NPC at a time.")
    else:
        sheet = roster.add(Character(name=checked_name(name), game=session.game().id, npc=True))
    if not sheet.npc:
        raise Refusal(f"{sheet.name} is a player's character. Name an NPC, or someone new.")
    if is_hidden(session, sheet):
        raise Refusal(f"{sheet.name} is hidden in an encounter. First use {code('/encounter reveal')}.")
    sheet.description = description or sheet.description
    if portrait:
        sheet.portrait = session.transaction.put_picture(portrait)
    introduce(session, sheet)
    session.log.memo[DEED] = f"meeting {sheet.name}"
    session.log.character = sheet
    return Reply(likeness(sheet))


def likeness(sheet: Sheet) -> Report:
    """All that players may know of an NPC."""
    return Report(sheet.name, [sheet.description or "You know no more of them."], thumbnail=sheet.portrait)


def introduce(session: Session, sheet: Sheet) -> None:
    """Let players name this NPC from here on. One that belongs to an encounter is known only while it lasts."""
    if not sheet.npc or not session.campaign_key or is_met(session, sheet):
        return
    address = session.ledger.address(sheet)
    if address.scope == session.campaign_key:
        session.ledger.put(Met(), address.scope, address.key)
        gist = shorten(" ".join(sheet.description.split()), _GIST)
        session.tell("met", f"{bold(sheet.name)}: {gist}" if gist else bold(sheet.name))


def is_met(session: Session, sheet: Sheet) -> bool:
    return session.key(sheet) in met_keys(session.transaction, session.campaign_key)


def _speaker(session: Session, character: str | None) -> Character | None:
    """A gamemaster who names nobody narrates, and does not give away the last NPC that they made."""
    roster = session.characters
    if session.gm and character and not roster.suggest(character):
        raise Refusal(f"Nobody here has that name. Bring in someone new with {code('/npc introduce')}.")
    if character or not session.gm:
        return roster.actor(character)
    active = roster.active()
    return None if active and is_unmet(session, active) and not is_met(session, active) else active
