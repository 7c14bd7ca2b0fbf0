"""What the referee writes in a journal entry, and reading it back for a button."""

import json
from dataclasses import dataclass, field, fields, replace
from typing import Any

from rules.errors import Refusal
from rules.plugin.model.story import Beat
from rules.referee.core.session import Session
from rules.referee.core.store import DamagedRecord, Entry
from rules.report import Report

_STORED = tuple(each.name for each in fields(Report) if each.name != "values")


@dataclass
class Note:
    """The body of an entry."""

    report: Report
    """With its veils, so that it holds the players' view and the gamemaster's."""
    chance: bool = False
    """Whether dice or cards decided it."""
    memo: dict[str, Any] = field(default_factory=dict)
    story: list[Beat] = field(default_factory=list)

    def dump(self) -> str:
        report = {name: value for name in _STORED if (value := getattr(self.report, name)) or name == "title"}
        body = {"report": report, "chance": self.chance, "memo": self.memo}
        if self.story:
            body["story"] = [beat.model_dump(exclude_defaults=True) for beat in self.story]
        return json.dumps(body, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def of(cls, entry: Entry) -> "Note":
        try:
            body = json.loads(entry.body)
            story = [Beat.model_construct(**beat) for beat in body.get("story", ())]
            report = Report(**{name: value for name, value in body["report"].items() if name in _STORED})
            return cls(report, body["chance"], body["memo"], story)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise DamagedRecord(f"journal entry {entry.id} cannot be read") from error


def recall(session: Session, entry_id: int, *, live: bool = True) -> tuple[Entry, Note]:
    """The entry behind a button. With `live`, it must belong to the campaign that is here now, and still stand."""
    entry = session.transaction.entry(entry_id)
    if entry is None or entry.channel != session.caller.channel:
        raise Refusal("What that button belongs to is no longer stored. Run the command again.")
    if not live:
        session.enter(entry.campaign)
    elif entry.campaign != session.campaign_key:
        raise Refusal("That button belongs to a campaign that is no longer in this channel. Run the command again.")
    elif entry.undone:
        raise Refusal("What that button belongs to has been undone. Run the command again.")
    return entry, Note.of(entry)


def rewrite(session: Session, entry: Entry, note: Note) -> None:
    """Save a changed memo, as when a button works only once. `/undo` does not take it back."""
    session.transaction.amend(replace(entry, body=note.dump()))
