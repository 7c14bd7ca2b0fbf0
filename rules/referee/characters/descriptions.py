"""`/character describe`: a sheet's notes, description and portrait."""

import re
from dataclasses import dataclass

from rules.errors import Refusal
from rules.plugin.model.sheet import MAX_DESCRIPTION, Sheet
from rules.referee.core import pictures
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Answer, Blank, Form, Reply
from rules.referee.core.session import Session
from rules.report import Report
from rules.text import code, listing, quote

MAX_NOTES, MAX_LINK = 4000, 500

_LINK = re.compile(r"https?://(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}(?::[0-9]{1,5})?(?:[/?#][!-~]*)?")
_UPLOADED = "uploaded"
"""Stands in the form for a stored picture."""


@dataclass(frozen=True)
class Description:
    """None leaves a part as it is."""

    notes: str | None = None
    portrait: str | None = None
    public: str | None = None


def describe(session: Session, given: Description, picture: bytes, character: str | None) -> Answer:
    sheet = session.log.character = session.characters.actor(character)
    if picture and given.portrait:
        raise Refusal(f"Give {code('portrait:')} or {code('picture:')}, and not both.")
    if picture:
        sheet.portrait = session.transaction.put_picture(picture)
    elif given == Description():
        return _form(session, sheet)
    return _write(sheet, given, uploaded=bool(picture))


def checked_portrait(link: str) -> str:
    if link and pictures.named_in(link) != {link} and (len(link) > MAX_LINK or not _LINK.fullmatch(link)):
        raise Refusal(f"{quote(link)} is not a link to a picture. Give one that starts with https.")
    return link


@action("describe")
def _described(session: Session, press: Press) -> Reply:
    roster = session.characters
    sheet = session.log.character = roster.playable(roster.by_key(press.args[0]))
    return _write(sheet, Description(*(value.strip() for value in press.values)))


def _form(session: Session, sheet: Sheet) -> Form:
    portrait = _UPLOADED if pictures.named_in(sheet.portrait) else sheet.portrait
    blanks = (
        Blank("Notes", sheet.notes, "For the gamemaster alone" if sheet.npc else "", long=True, required=False),
        Blank("Portrait", portrait, "A link. To upload one, use the command's picture option", required=False),
        Blank("Description", sheet.description, "What anyone who meets them sees", long=True, required=False),
    )
    return _described.form(sheet.name, blanks, session.ledger.key(sheet))


def _write(sheet: Sheet, given: Description, *, uploaded: bool = False) -> Reply:
    if given.notes is not None:
        sheet.notes = _within(given.notes, MAX_NOTES, "Those notes have")
    if given.public is not None:
        sheet.description = _within(given.public, MAX_DESCRIPTION, "That description has")
    if given.portrait is not None and given.portrait != _UPLOADED:
        sheet.portrait = checked_portrait(given.portrait)
    parts = {
        "notes": given.notes,
        "description": given.public,
        "portrait": sheet.portrait if uploaded else given.portrait,
    }
    saved = listing([part for part, text in parts.items() if text is not None])
    lines = [f"See it on the {code('/sheet')}."]
    return Reply(Report(f"{sheet.name}: {saved} saved", lines, thumbnail=sheet.portrait), private=True)


def _within(text: str, limit: int, subject: str) -> str:
    if len(text) > limit:
        raise Refusal(f"{subject} {len(text):,} characters. Shorten the text to {limit:,}.")
    return text
