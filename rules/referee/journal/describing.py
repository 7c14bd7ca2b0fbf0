"""What `/undo` and `/redo` say. A record describes itself through `Stored.noun`, `title` and `restored`."""

from collections.abc import Iterator, Sequence

from rules.referee.core.hiding import hidden_fighters
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Entry, Search
from rules.referee.encounters.records import Encounter
from rules.referee.journal.entries import Note
from rules.referee.journal.fighter_lines import encounter_lines
from rules.referee.journal.log import summary
from rules.referee.journal.restoring import Restored, refresh_encounter
from rules.referee.maps.records import Fog
from rules.report import Report
from rules.text import for_players, listing, mention, shorten

MAX_LINES, MAX_PASSED = 12, 3
UNDONE, REDONE = "Undone", "Redone"
DEED = "deed"
"""In a memo: what to call an entry whose title is only a name."""
_LOOKED_AT = 50


def reply_for(session: Session, verb: str, entry: Entry, restored: Sequence[Restored]) -> Reply:
    """Say what the entry was, and how things stand. It is as private as the entry.

    Its own words tell how things stood after it, so they are repeated only for a roll, or for want of any others.
    """
    private = entry.visibility != "public"
    for_gm = private and session.gm
    note = Note.of(entry)
    original = note.report
    original.fields.pop("Status", None)  # it is out of date
    known = restored if for_gm else _known_to_players(session, original, restored)
    lines = [line for each in known for line in _describe(each)]
    for _, was, now in restored:
        if isinstance(was, Encounter | None) and isinstance(now, Encounter | None) and (was or now):
            lines += encounter_lines(session, was, now, for_gm=for_gm)
    if lines and original.lines[1:]:
        original.lines = []  # run together, its figures would bury the ones that stand
    report = Report(f"{verb}: {note.memo.get(DEED, original.title)}")
    if (note.chance or not lines) and (gist := summary(original, gm=for_gm)):
        report.say(f"Taken back: {gist}" if verb == UNDONE else gist)
    if entry.actor != session.caller.user:
        report.say(f"It was done by {mention(entry.actor)}.")
    report.say(*_first_lines(lines))
    if entry.visibility == "secret":
        session.log.visibility = "gm"
    reply = Reply(report, private=private)
    refresh_encounter(session, reply)
    return reply


def passed_over(session: Session, entry: Entry) -> list[str]:
    """A line on what the table has seen here since the entry, and that an undo of it leaves standing."""
    if not entry.campaign:
        return ["Passed over: any rolls since, which are not kept outside a campaign."]
    search = Search(entry.campaign, channel=entry.channel, after=entry.id, limit=_LOOKED_AT)
    later = [each for each in session.transaction.entries(search) if each.visibility == "public" and not each.undone]
    notes = [note for note in map(Note.of, later) if not note.memo.keys() & {"undid", "redid"}]
    titles = [shorten(for_players(note.report.title), 60) for note in notes[:MAX_PASSED]]
    if len(notes) > MAX_PASSED:
        titles.append("others")
    return [f"Passed over: {listing(titles)}."] if titles else []


def _describe(restored: Restored) -> list[str]:
    _, was, now = restored
    model = now or was
    if isinstance(model, Fog) and not (was and now):
        return [f"Fog is {'on' if now else 'off'}."]
    if model is None or not model.noun:
        return []
    if model.container:
        was, now = was or type(model)(), now or type(model)()
    if was and now:
        return now.restored(was)
    return [f"{model.title()} is {'back' if now else 'deleted'}."]


def _first_lines(lines: list[str]) -> list[str]:
    return lines if len(lines) <= MAX_LINES else [*lines[:MAX_LINES], "…and more."]


def _known_to_players(session: Session, original: Report, restored: Sequence[Restored]) -> Iterator[Restored]:
    """Secrets are left out and not veiled, since a veil brings a Details button that would hint at them.

    A hidden record is known if it fights in the open, or if the entry named it to the players.
    """
    encounters = [model for each in restored for model in (each.was, each.now) if isinstance(model, Encounter)]
    if session.fight:
        encounters.append(session.fight)
    fighters = [fighter for encounter in encounters for fighter in encounter.fighters]
    if session.campaign_key:
        fighters += hidden_fighters(session.transaction, session.campaign_key)
    in_sight = {fighter.character for fighter in fighters if not fighter.hidden}
    unseen = {fighter.character for fighter in fighters if fighter.hidden}
    seen = original.view(gm=False)
    said = "\n".join([seen.title, *seen.lines, *seen.fields.values()])
    for each in restored:
        models = [model for model in (each.was, each.now) if model and not isinstance(model, Encounter)]
        secret = any(getattr(model, "hidden", False) for model in models)
        named = any((name := getattr(model, "name", "")) and name in said for model in models)
        if each.address.key not in unseen and (not secret or named or each.address.key in in_sight):
            yield each
