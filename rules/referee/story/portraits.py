"""Portraits on replies. A sheet's `portrait` is a link, or the name of a stored picture."""

from rules.referee.core import pictures
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.hiding import is_hidden

_FILE = "portrait.jpg"


def show_roller(session: Session, reply: Reply) -> None:
    """Put the portrait of whoever rolled on the reply, unless it would give away someone hidden."""
    sheet = session.log.character
    if not (sheet and sheet.portrait and (session.log.step or session.dice.used)):
        return
    if reply.private or not is_hidden(session, sheet):
        reply.report.thumbnail = reply.report.thumbnail or sheet.portrait


def attach_portrait(session: Session, reply: Reply) -> None:
    """Send a stored picture along with the reply whose thumbnail names it."""
    if not reply.report.thumbnail.startswith(pictures.PREFIX):
        return
    data = session.transaction.picture(reply.report.thumbnail)
    reply.report.thumbnail = f"attachment://{_FILE}" if data else ""
    if data:
        reply.files.append(File(_FILE, data))
