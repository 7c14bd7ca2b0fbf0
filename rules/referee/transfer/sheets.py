"""`/character import` and `/character export`."""

from rules.errors import Refusal
from rules.plugin.model.sheet import Sheet
from rules.referee.core import pictures
from rules.referee.core.actions import Press, action, confirm
from rules.referee.core.records import Character
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.journal.entries import recall, rewrite
from rules.referee.transfer.picture_files import read_pictures, written_pictures
from rules.referee.transfer.sheet_files import Party, sheet_document, write_sheet
from rules.report import Report
from rules.text import bold, code, listing, plural, shorten

_LISTED = 15


def export(session: Session, character: str | None) -> Reply:
    sheet = session.characters.actor(character)
    report = Report(f"{sheet.name}, exported", [f"{code('/character import')} reads this file on any server."])
    uploaded = list(filter(None, map(session.transaction.picture, pictures.named_in(sheet.portrait))))
    return Reply(report, private=True, files=[File(f"{sheet.name}.json", write_sheet(sheet, uploaded))])


def usual_game(session: Session) -> str | None:
    session.need_store()
    return session.campaign.game if session.campaign else None


def import_party(session: Session, party: Party) -> Reply:
    """Store the sheets, asking first if any would replace a character."""
    taken = [old.name for sheet in party.sheets if (old := _namesake(session, sheet))]
    if not taken:
        return _store(session, party)
    session.log.memo = {
        "sheets": [sheet_document(sheet) for sheet in party.sheets],
        "ignored": party.ignored,
        "pictures": written_pictures(party.pictures),
    }
    yes = _replace.button("Replace", session.entry_id, style="danger")
    whom = listing(taken) if len(taken) <= 3 else plural(len(taken), "character")
    return confirm(f"Replace {whom}?", f"The file's version takes over. {code('/undo')} can put it back.", yes)


@action("replace")
def _replace(session: Session, press: Press) -> Reply:
    entry, note = recall(session, press.number())
    if entry.actor != session.caller.user or not note.memo:
        raise Refusal(f"That import is not waiting on you. Run {code('/character import')} again.")
    party = Party([Sheet.model_validate(each) for each in note.memo["sheets"]], note.memo["ignored"])
    party.pictures = read_pictures(note.memo.get("pictures", ()))
    note.memo = {}
    rewrite(session, entry, note)
    return _store(session, party).in_place()


def _namesake(session: Session, sheet: Sheet) -> Character | None:
    """The character that this one would replace, which must be the importer's to edit."""
    roster = session.characters
    label = session.ledger.labels(Character, roster.scope).exact(sheet.name)
    if label and not roster.may_play(label):
        raise Refusal(f"The name {label.name} is taken by a character that is not yours. Rename yours in the file.")
    return roster.by_key(label.key) if label else None


def _store(session: Session, party: Party) -> Reply:
    roster = session.characters
    user = session.caller.user
    olds = [_namesake(session, sheet) for sheet in party.sheets]
    roster.check_room(sum(old is None for old in olds))
    portraits = {sheet.portrait for sheet in party.sheets}
    for data in party.pictures:
        if pictures.name_of(data) in portraits:
            session.transaction.put_picture(data)
    stored = []
    for sheet, old in zip(party.sheets, olds, strict=True):
        roster.take_from_hidden(sheet.name)
        sheet.npc = session.gm and (sheet.npc or bool(old and old.npc))
        character = Character.of(sheet, old.owner if old else user)
        stored.append(session.ledger.put(character, roster.scope, session.ledger.key(old) if old else None))
    roster.activate(stored[0], user)
    session.log.character = stored[0]
    session.log.visibility = "gm" if any(each.npc for each in stored) else "public"
    report = _read_back(party, stored)
    report.say(*session.game(sheet=stored[0]).sheet.doubts(stored[0].stats))
    if (campaign := session.campaign) and stored[0].game != campaign.game:
        report.say(f"This campaign plays {campaign.game}, so a {stored[0].game} character cannot join its fights.")
    return Reply(report, private=True)


def _read_back(party: Party, stored: list[Character]) -> Report:
    """Show what was imported, and what was ignored."""
    report = Report(f"Imported {stored[0].name if len(stored) == 1 else plural(len(stored), 'character')}")
    for sheet in stored[:_LISTED]:
        stats = ", ".join(f"{name} {value}" for name, value in sheet.stats.items())
        kind = f"{sheet.game}{' NPC' if sheet.npc else ''}, {plural(len(sheet.stats), 'stat')}"
        report.say(f"{bold(sheet.name)} ({kind}): {shorten(stats, 2000 // min(len(stored), _LISTED))}")
    if len(stored) > _LISTED:
        report.say(f"And {len(stored) - _LISTED:,} more: see {code('/character list')}.")
    if party.ignored:
        report.show("Not read as stats", shorten("; ".join(dict.fromkeys(party.ignored)), 500))
    return report.show("Active", stored[0].name)
