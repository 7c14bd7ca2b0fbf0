"""`/campaign export` and `/campaign import`."""

from rules.referee.campaigns.managing import establish
from rules.referee.core.ledger import KINDS
from rules.referee.core.records import Character, encounter_scope
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Search
from rules.referee.journal.log import walk
from rules.referee.transfer.campaign_files import MAX_ENTRIES, MAX_UNPACKED, Archive
from rules.referee.transfer.campaign_writer import Export
from rules.referee.transfer.packed_log import PackedLog
from rules.referee.transfer.picture_files import Album
from rules.report import Report
from rules.text import code, mention, plural

_COMPRESS_OVER = 2**20
_ENTRY_OVERHEAD = 200


def export(session: Session) -> Reply:
    campaign = session.need_gm("export the campaign")
    stored = session.transaction.records(campaign=session.campaign_key)
    records = {address: record for address, record in stored.items() if KINDS[address.kind].travels}
    album = Album.of(session.transaction, [campaign.record(), *records.values()])
    size = album.size + sum(len(record.body.encode()) for record in records.values())
    report = Report(f"{campaign.name}, exported")
    log = PackedLog()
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
    if album.left_out:
        report.say(
            f"The file has no room for {plural(album.left_out, 'picture')}, to be uploaded again after an import."
        )
    whole = Export(campaign.record(), session.caller.channel, records, album.pictures, log)
    if size > _COMPRESS_OVER:
        file = File(f"{campaign.name}.gz", whole.compressed)
    else:
        file = File(f"{campaign.name}.json", whole.plain)
    return Reply(report, private=True, files=[file])


def import_archive(session: Session, archive: Archive) -> Reply:
    """The encounter of the channel that exported it carries on here. Undo does not reach back past an import."""
    characters = sum(isinstance(model, Character) for _, model in archive.records)
    campaign = establish(session, archive.campaign)
    session.characters.check_room(characters)
    key = session.campaign_key
    moved = {archive.channel: session.caller.channel}
    for kept, model in archive.records:
        if kept.encounter is None:
            session.ledger.put(model, key, kept.key)
        else:
            channel = moved.get(kept.encounter, kept.encounter)
            own_key = channel if kept.key == str(kept.encounter) else kept.key
            session.ledger.put(model, encounter_scope(key, channel), own_key)
    for picture in archive.pictures:
        session.transaction.put_picture(picture)
    session.transaction.add_history(key, archive.log, len(archive.log))
    session.log.undoable = False
    lines = [_contents(characters, len(archive.log)), f"{mention(session.caller.user)} is the gamemaster."]
    return Reply(Report(f"{campaign.name} arrives", lines, footer=session.game().name))


def _contents(characters: int, entries: int) -> str:
    return f"{plural(characters, 'character')} and {plural(entries, 'log entry', 'log entries')}."
