"""`/note import`: a gamemaster's prep, from one Markdown file."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from rules.errors import Refusal
from rules.names import MAX_NAME, fold
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.notes.notebook import Notebook
from rules.referee.notes.records import MAX_NOTES, MAX_TEXT, CampaignNote
from rules.referee.notes.writing import check_room, unused_name
from rules.report import Report
from rules.text import code, listing, plural, shorten
from rules.uploads.markdown import read_sections
from rules.uploads.text import read_text

_PART = " (part 999)"


class Draft(NamedTuple):
    name: str
    text: str


def read_prep(data: bytes, filename: str) -> list[Draft]:
    """A note to each heading that has text under it. It takes time: keep it off the event loop."""
    sections = read_sections(read_text(data), most=2 * MAX_NOTES)
    uses = Counter(fold(each.heading) for each in sections)
    seen = Counter[str]()
    drafts: list[Draft] = []
    for heading, parent, text in sections:
        name = f"{parent}: {heading}" if parent and uses[fold(heading)] > 1 else heading
        name = name or " ".join(PurePosixPath(filename).stem.replace("_", " ").split()) or "Prep"
        name = shorten(name, MAX_NAME)
        for piece in _pieces(text):
            seen[fold(name)] += 1
            part = seen[fold(name)]
            drafts.append(Draft(name if part == 1 else f"{name[: MAX_NAME - len(_PART)]} (part {part})", piece))
    if not 0 < len(drafts) <= MAX_NOTES:
        raise Refusal(f"That file has {len(drafts):,} headings with text under them. Send from 1 to {MAX_NOTES:,}.")
    return drafts


def import_prep(session: Session, drafts: list[Draft], *, secret: bool) -> Reply:
    """A note of the same name is rewritten if no player has seen it. Otherwise the new one is numbered."""
    session.need_gm("import notes")
    notebook = Notebook(session)
    names: dict[str, list[str]] = {"Added": [], "Rewritten": [], "Unchanged": []}
    taken: set[str] = set()
    for name, text in drafts:
        listed = None if fold(name) in taken else notebook.exact(name)
        note = notebook.open(listed.key) if listed else None
        if note and note.text == text:
            outcome = "Unchanged"
        elif note and note.hidden and not (note.readers or note.owner):
            outcome = "Rewritten"
            note.text = text
        else:
            outcome = "Added"
            note = CampaignNote(name=unused_name(notebook, name, taken), text=text, hidden=secret)
            session.ledger.put(note, session.campaign_key)
        taken.add(fold(note.name))
        names[outcome].append(note.name)
    check_room(session, len(names["Added"]))
    who = f"New ones are secret until {code('/note reveal')}." if secret else "Everyone can read the new ones."
    report = Report(f"{plural(len(drafts), 'note')} imported", [who])
    session.log.report = Report(report.title)
    for outcome, alike in names.items():
        if alike:
            report.show(outcome, f"{len(alike):,}: {shorten(listing(alike), 600)}")
    return Reply(report, private=True)


def _pieces(text: str) -> Iterator[str]:
    """Text that is too long for one note is cut between paragraphs, lines or words."""
    while len(text) > MAX_TEXT:
        gaps = (text.rfind(gap, MAX_TEXT // 2, MAX_TEXT) for gap in ("\n\n", "\n", " "))
        cut = next((at for at in gaps if at > 0), MAX_TEXT)
        yield text[:cut].rstrip()
        text = text[cut:].lstrip()
    yield text
