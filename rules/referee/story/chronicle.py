"""An adventure as a Markdown file, holding what its reader may see."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from rules.errors import Refusal
from rules.plugin.model.story import BeatKind
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Button, File, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Search, story_key
from rules.referee.journal.log import walk
from rules.referee.notes.records import CampaignNote
from rules.referee.story.standing import standing
from rules.referee.story.telling import EVENING_GAP, Told, told_in
from rules.report import Report
from rules.text import BOLD, plain, plural

MOST_LINES, MOST_CHARACTERS = 10_000, 2_000_000

_LEAD: dict[BeatKind, str] = {"note": "Note", "met": "Met", "roll": "Roll"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]")
_NUMBERED = re.compile(r"^([0-9]+)([.)])")


def chronicle(session: Session, adventure: int | None) -> Reply:
    """By default the present adventure or, if that has only just opened, the one before."""
    campaign = session.need_campaign()
    number = adventure or campaign.adventure
    if number > campaign.adventure:
        raise Refusal(f"This is adventure {campaign.adventure}. Choose that or an earlier one.")
    title, told, whole = _adventure(session, number)
    if not told and not adventure and number > 1:
        return chronicle(session, number - 1)
    if not told:
        raise Refusal(f"Adventure {number} has nothing to tell. Fights, notes and what is said make the story.")
    heading = f"{campaign.name}: {plain(title)}"
    keys = {each.about for each in told if each.kind == "note"}
    notes = {key: note for key in keys if (note := session.ledger.read(CampaignNote, session.campaign_key, key))}
    now = Report("", standing(session) if number == campaign.adventure else []).view(gm=session.gm).lines
    report = Report(heading, [f"The chronicle, in {plural(len(told), 'line')}."])
    if not whole:
        report.say("It is too long for one file, so its start is left out.")
    if session.gm:
        report.say("Yours holds secrets too. A player's has only what they may see.")
    file = File(f"{heading}.md", lambda: ("\n\n".join(_blocks(heading, told, notes, now)) + "\n").encode())
    controls: list[Button | Menu] = [export_chronicle.button("The one before", number - 1)] if number > 1 else []
    return Reply(report, private=True, controls=controls, files=[file])


@action("chronicle")
def export_chronicle(session: Session, press: Press) -> Reply:
    return chronicle(session, int(press.arg(0) or 0))


def _adventure(session: Session, number: int) -> tuple[str, list[Told], bool]:
    """Its title, its lines oldest first, and whether that is all of them."""
    title = f"Adventure {number}"
    reading = session.need_campaign().adventure
    found: list[Told] = []
    room = MOST_CHARACTERS
    for entry in walk(session.transaction, Search(character=story_key(session.campaign_key), limit=500)):
        session.breathe()
        for told in reversed(list(told_in(session, entry))):
            if told.kind == "adventure" and told.about.isdecimal():
                if int(told.about) <= number:
                    return told.text if int(told.about) == number else title, found[::-1], True
                reading = int(told.about) - 1
            elif reading == number:
                found.append(told)
                room -= len(told.text)
        if len(found) >= MOST_LINES or room < 0:
            return title, found[::-1], False
    return title, found[::-1], True


def _blocks(heading: str, told: list[Told], notes: Mapping[str, CampaignNote], now: list[str]) -> Iterator[str]:
    yield f"# {_markdown(heading)}"
    unquoted = dict(notes)
    last = None
    for each in told:
        if last is None or each.at - last >= EVENING_GAP:
            day = datetime.fromtimestamp(each.at, UTC)
            yield f"## {day:%A} {day.day} {day:%B %Y}"
        last = each.at
        lead = f"*{_LEAD[each.kind]}:* " if each.kind in _LEAD else ""
        yield lead + _markdown(" ".join(each.text.split()))
        if each.kind == "note" and (note := unquoted.pop(each.about, None)):
            lines = [*note.text.splitlines(), *(["(A picture.)"] if note.picture else [])]
            yield "\n".join(f"> {_markdown(line.strip())}  " if line.strip() else ">" for line in lines)
    if now:
        yield "## How things stand"
        yield "\n".join(f"- {_markdown(line)}" for line in now)


def _markdown(text: str) -> str:
    """Users' text stays text."""
    escaped = _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
    return plain(escaped.replace(BOLD, "**"))
