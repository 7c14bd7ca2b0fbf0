"""`/campaign export` and `/campaign import`."""

from dataclasses import replace

from rules.referee.campaigns.managing import establish
from rules.referee.core.ledger import KINDS
from rules.referee.core.records import Character, encounter_scope
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Entry, Search
from rules.referee.journal.log import walk
from rules.referee.transfer.campaign_files import (
    COMPRESS_OVER,
    MAX_ENTRIES,
    MAX_UNPACKED,
    Archive,
    compressed,
    write_archive,
)
from rules.report import Report
from rules.text import code, mention, plural

_ENTRY_OVERHEAD = 200


def export(session: Session) -> Reply:
    campaign = session.need_gm("export the campaign")
    stored = session.transaction.records(campaign=session.campaign_key)
    records = {address: record for address, record in stored.items() if KINDS[address.kind].travels}
    size = sum(len(record.body.encode()) for record in records.values())
    report = Report(f"{campaign.name}, exported")
    log: list[Entry] = []
    for entry in walk(session.transaction, Search(session.campaign_key, limit=500)):
        if len(log) == MAX_ENTRIES or size > MAX_UNPACKED * 0.7:
            report.say(f"The log is too long to travel whole. {code('/log export:true')} gives the older part.")
            break
        if entry.visibility != "none":
            log.append(entry)
            size += len(entry.body.encode()) + _ENTRY_OVERHEAD
    characters = sum(address.kind == Character.kind for address in records)
    report.say(_contents(characters, len(log)), "It holds NPCs and secret rolls, so keep it from the players.")
    report.say(f"Own tables and saved NPCs stay with the server; {code('/table export')} moves a table.")
    record, channel, large = campaign.record(), session.caller.channel, size > COMPRESS_OVER

    def write() -> bytes:
        data = write_archive(record, channel, records, log[::-1])
        return compressed(data) if large else data

    return Reply(report, private=True, files=[File(f"{campaign.name}.{'gz' if large else 'json'}", write)])


def import_archive(session: Session, archive: Archive) -> Reply:
    """The encounter of the channel that exported it carries on here. Undo does not reach back past an import."""
    characters = sum(isinstance(model, Character) for _, model in archive.records)
    campaign = establish(session, archive.campaign)
    session.characters.check_room(characters)
    key, moved = session.campaign_key, {archive.channel: session.caller.channel}
    for kept, model in archive.records:
        if kept.encounter is None:
            session.ledger.put(model, key, kept.key)
        else:
            channel = moved.get(kept.encounter, kept.encounter)
            own_key = channel if kept.key == str(kept.encounter) else kept.key
            session.ledger.put(model, encounter_scope(key, channel), own_key)
    for entry in archive.log:
        session.transaction.breathe()
        session.transaction.journal(replace(entry, id=session.transaction.next_id(), campaign=key), {})
    session.log.undoable = False
    lines = [_contents(characters, len(archive.log)), f"{mention(session.caller.user)} is the gamemaster."]
    return Reply(Report(f"{campaign.name} arrives", lines, footer=session.game().name))


def _contents(characters: int, entries: int) -> str:
    return f"{plural(characters, 'character')} and {plural(entries, 'log entry', 'log entries')}."
