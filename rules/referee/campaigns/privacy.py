"""`/privacy`: seeing, exporting and erasing what this server's file holds about one person."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rules.referee.campaigns.storage import free_room, may_free_room
from rules.referee.core.actions import Press, action, confirm
from rules.referee.core.ledger import KINDS, SERVER
from rules.referee.core.records import Campaign, Character
from rules.referee.core.replies import Button, File, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Entry, Search
from rules.referee.journal.log import FILE_ENTRIES, log_file, one_file_of, walk
from rules.referee.notes.records import CampaignNote
from rules.referee.transfer.documents import dump
from rules.referee.transfer.picture_files import Album
from rules.report import Report
from rules.text import code, listing, plural, shorten

_POLICY = (
    "Cloister keeps your Discord id with your characters, your rolls and changes, and the campaigns that you run. "
    "It reads a message only when someone keeps it as a note, and shares nothing. "
    "Each server and DM has a file of its own, so ask in each."
)
_NOUNS = {"active": "choice of character", "draft": "half-made character", "npc": "saved NPC"}


def show(session: Session) -> Reply:
    owned = session.transaction.records(owner=session.caller.user)
    names = [record.name for address, record in owned.items() if address.kind == Character.kind]
    others = Counter(address.kind for address in owned if address.kind != Character.kind)
    entries = sum(1 for _ in islice(_entries(session, 0), FILE_ENTRIES + 1))
    running = _running(session)
    report = Report("What Cloister holds about you here", [_POLICY])
    report.show("Characters", shorten(", ".join(names), 500) or "none")
    report.show("Campaigns that you run", shorten(", ".join(each.name for each in running), 500) or "none")
    report.show("Journal entries", f"{FILE_ENTRIES:,} or more" if entries > FILE_ENTRIES else f"{entries:,}")
    if others:
        report.show("Other records", listing(f"{_NOUNS.get(kind, kind)} ({count})" for kind, count in others.items()))
    controls: list[Button | Menu] = []
    if owned or entries or running:
        controls += [_export.button("Export", 0), _ask.button("Erase", style="danger")]
    if may_free_room(session):
        report.show("Storage", session.transaction.space())
        controls.append(free_room.button("Free room"))
    return Reply(report, private=True, controls=controls)


@action("mydata")
def _export(session: Session, press: Press) -> Reply:
    user = session.caller.user
    entries, more = one_file_of(_entries(session, press.number()))
    owned = session.transaction.records(owner=user)
    running = [each.name for each in _running(session)]
    album = Album.of(session.transaction, owned.values())

    def write() -> bytes:
        records = [{"kind": address.kind, **json.loads(record.body)} for address, record in owned.items()]
        return dump({"user": user, "gamemaster of": running, "records": records})

    report = Report("Your data")
    files = [File("my-records.json", write), log_file("my-journal", entries, reader=user, gm=False)]
    if album.pictures:
        files.append(File("my-pictures.zip", album.zipped))
    if album.left_out:
        report.say(f"There is no room here for {plural(album.left_out, 'more picture')}.")
    controls: list[Button | Menu] = [_export.button("Export older entries", entries[-1].id)] if more else []
    return Reply(report, private=True, controls=controls, files=files)


@action("erase?")
def _ask(session: Session, press: Press) -> Reply:
    consequence = (
        "Your characters, notes and journal entries go for good, and you stop being a gamemaster. "
        f"Afterwards nobody here can {code('/undo')} anything earlier."
    )
    yes = _erase.button("Erase for good", session.caller.user, style="danger")
    return confirm("Erase all that is stored about you here?", consequence, yes)


@action("erase")
def _erase(session: Session, press: Press) -> Reply:
    user = session.caller.user
    if press.number() != user:
        return show(session)
    owned = session.transaction.records(owner=user)
    for address in owned:
        if model := session.ledger.get(KINDS[address.kind], address.scope, address.key):
            session.ledger.remove(model)
    for address, record in session.transaction.records(CampaignNote.kind, holding=str(user)).items():
        if CampaignNote.from_record(record).quoted == user:
            session.ledger.place(address, None)
    for campaign in _running(session):
        campaign.gms.remove(user)
    characters = [address.key for address in owned if address.kind == Character.kind]
    session.transaction.erase(user, characters)
    session.log.undoable = False
    report = Report("Erased", [f"{plural(len(characters), 'character')} and all your journal entries are gone."])
    return Reply(report, private=True, replace=True)


def _running(session: Session) -> list[Campaign]:
    return [campaign for campaign in session.ledger.all(Campaign, SERVER) if session.caller.user in campaign.gms]


def _entries(session: Session, before: int) -> Iterator[Entry]:
    search = Search(actor=session.caller.user, before=before or None, limit=1000)
    return walk(session.transaction, search)
