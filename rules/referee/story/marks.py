"""Gathers what a command adds to the story, as it goes into the journal."""

from rules.plugin.model.fight import Fight
from rules.plugin.model.story import Beat
from rules.referee.core.secrecy import veil_hidden
from rules.referee.core.session import Session
from rules.report import Report
from rules.text import as_typed, bold, is_veiled, veil_if

NARRATOR = "Narrator"
MOST_BEATS = 100
"""In one entry."""


def speech(speaker: str, words: str) -> str:
    return f"{bold(speaker)}: “{as_typed(words)}”"


def mark_narration(session: Session, report: Report, say: str | None) -> None:
    """Mark the `say:` of a roll, and the roll itself if it was notable and is what the reply is about."""
    if say:
        actor = session.log.character
        session.tell("said", speech(actor.name, say) if actor else speech(NARRATOR, say))
    result = report.fields.get("Result")
    if result and any(each is report for each in session.log.notable):
        session.tell("roll", veil_if(is_veiled(result), f"{report.title}, {result}", ""))


def beats_of(session: Session, fight: Fight | None) -> list[Beat]:
    """With the names of this fight's hidden combatants veiled."""
    beats = session.log.story[:MOST_BEATS] if session.campaign_key else []
    for beat in beats:
        beat.text = veil_hidden(fight, Report(beat.text)).title
    return beats
