"""Freeing room in a server's file, from the button in `/privacy`."""

import time

from rules.errors import Refusal
from rules.referee.core.actions import Press, action, confirm
from rules.referee.core.ledger import SERVER
from rules.referee.core.records import Campaign
from rules.referee.core.replies import MENU_OPTIONS, Button, Menu, Reply
from rules.referee.core.session import Session
from rules.report import Report
from rules.text import code

_DAY = 24 * 60 * 60
_AGES = {365: "a year", 30: "a month", 1: "a day"}
"""How much of the log can be kept, in days."""
_ENDS_UNDO = f"Afterwards nobody here can {code('/undo')} anything earlier."
_EXPORT_FIRST = f"{code('/campaign export')} keeps a copy."


def may_free_room(session: Session) -> bool:
    store_key = session.caller.store_key
    return store_key is not None and (session.caller.manager or store_key.folder == "dms")


@action("room")
def free_room(session: Session, press: Press) -> Reply:
    _need_right(session)
    lines = [
        f"What is deleted here, such as a character or a picture, takes room for as long as {code('/undo')} could "
        "bring it back. Each of these ends undo for earlier changes, and asks before it acts."
    ]
    report = Report("Free room", lines).show("Storage", session.transaction.space())
    ages = [(f"Entries older than {age}", str(days)) for days, age in _AGES.items()]
    controls: list[Button | Menu] = [_ask_undo.button("Forget undo history"), _ask_log.menu("Shorten the log", ages)]
    if ended := [each for each in session.ledger.all(Campaign, SERVER) if not each.channels]:
        choices = [(each.name, session.ledger.key(each)) for each in reversed(ended)]
        controls.append(_ask_campaign.menu("Delete an ended campaign", choices[:MENU_OPTIONS]))
    return Reply(report, private=True, controls=controls)


@action("room undo?")
def _ask_undo(session: Session, press: Press) -> Reply:
    _need_right(session)
    yes = _trim.button("Forget for good", 0, style="danger")
    return confirm("Forget this server's undo history?", f"The log stays. {_ENDS_UNDO}", yes)


@action("room log?")
def _ask_log(session: Session, press: Press) -> Reply:
    _need_right(session)
    days = int(press.values[0])
    yes = _trim.button("Delete for good", int(time.time()) - days * _DAY, style="danger")
    consequence = f"They go from every campaign on this server. {_EXPORT_FIRST} {_ENDS_UNDO}"
    return confirm(f"Delete log entries older than {_AGES[days]}?", consequence, yes)


@action("room campaign?")
def _ask_campaign(session: Session, press: Press) -> Reply:
    key = press.values[0]
    campaign = _ended_campaign(session, key)
    yes = _delete_campaign.button("Delete for good", key, style="danger")
    consequence = f"Its characters and its log go with it. {_ENDS_UNDO}"
    return confirm(f"Delete {campaign.name}?", consequence, yes)


@action("room trim")
def _trim(session: Session, press: Press) -> Reply:
    _need_right(session)
    before = press.number()
    session.transaction.trim(before=before)
    return _freed(
        session, "The older log entries and the undo history are gone." if before else "Undo history is gone."
    )


@action("room campaign")
def _delete_campaign(session: Session, press: Press) -> Reply:
    key = press.args[0]
    campaign = _ended_campaign(session, key)
    for address in session.transaction.records(campaign=key):
        session.ledger.place(address, None)
    session.ledger.remove(campaign)
    session.transaction.trim(campaign=key)
    return _freed(session, f"{campaign.name} is deleted.")


def _freed(session: Session, what: str) -> Reply:
    session.log.undoable = False
    return Reply(Report("Room freed", [what]), private=True, replace=True, controls=[free_room.button("Show storage")])


def _ended_campaign(session: Session, key: str) -> Campaign:
    _need_right(session)
    campaign = session.ledger.get(Campaign, SERVER, key)
    if campaign is None or campaign.channels:
        raise Refusal("That campaign has been deleted or taken up again. Press Free room for the list as it stands.")
    return campaign


def _need_right(session: Session) -> None:
    if not may_free_room(session):
        raise Refusal("Only someone with Manage Server can free room. Ask one of them.")
